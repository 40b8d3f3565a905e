//! `Reflect` for a component that is shown whole, through its serde form.
//!
//! Bevy's derive would ask a `TypePath` of each brain, and put this module's version in saved files.

/// The type path is `braingraph::` and `$name`.
macro_rules! reflect_opaque {
    ([$($generics:tt)*] $type:ty, $name:expr) => {
        const _: () = {
            use alloc::{boxed::Box, format};
            use core::{any::Any, fmt};

            use bevy_reflect::utility::{GenericTypeInfoCell, GenericTypePathCell};
            use bevy_reflect::{
                ApplyError, FromReflect, GetTypeRegistration, OpaqueInfo, PartialReflect, Reflect,
                ReflectCloneError, ReflectDeserialize, ReflectFromPtr, ReflectFromReflect,
                ReflectMut, ReflectOwned, ReflectRef, ReflectSerialize, TypeInfo, TypePath,
                TypeRegistration, Typed,
            };

            impl<$($generics)*> TypePath for $type {
                fn type_path() -> &'static str {
                    static CELL: GenericTypePathCell = GenericTypePathCell::new();
                    CELL.get_or_insert::<Self, _>(|| format!("braingraph::{}", $name))
                }

                fn short_type_path() -> &'static str {
                    &Self::type_path()["braingraph::".len()..]
                }
            }

            impl<$($generics)*> Typed for $type {
                fn type_info() -> &'static TypeInfo {
                    static CELL: GenericTypeInfoCell = GenericTypeInfoCell::new();
                    CELL.get_or_insert::<Self, _>(|| TypeInfo::Opaque(OpaqueInfo::new::<Self>()))
                }
            }

            impl<$($generics)*> GetTypeRegistration for $type {
                fn get_type_registration() -> TypeRegistration {
                    let mut registration = TypeRegistration::of::<Self>();
                    registration.register_type_data::<ReflectFromPtr, Self>();
                    registration.register_type_data::<ReflectFromReflect, Self>();
                    registration.register_type_data::<ReflectSerialize, Self>();
                    registration.register_type_data::<ReflectDeserialize, Self>();
                    registration.insert($crate::bevy_0_20::scene::component::reflect_component::<Self>());
                    registration
                }
            }

            impl<$($generics)*> FromReflect for $type {
                fn from_reflect(value: &dyn PartialReflect) -> Option<Self> {
                    value.try_downcast_ref().cloned()
                }
            }

            impl<$($generics)*> PartialReflect for $type {
                fn get_represented_type_info(&self) -> Option<&'static TypeInfo> { Some(Self::type_info()) }
                fn into_partial_reflect(self: Box<Self>) -> Box<dyn PartialReflect> { self }
                fn as_partial_reflect(&self) -> &dyn PartialReflect { self }
                fn as_partial_reflect_mut(&mut self) -> &mut dyn PartialReflect { self }
                fn try_into_reflect(self: Box<Self>) -> Result<Box<dyn Reflect>, Box<dyn PartialReflect>> { Ok(self) }
                fn try_as_reflect(&self) -> Option<&dyn Reflect> { Some(self) }
                fn try_as_reflect_mut(&mut self) -> Option<&mut dyn Reflect> { Some(self) }
                fn reflect_ref(&self) -> ReflectRef<'_> { ReflectRef::Opaque(self) }
                fn reflect_mut(&mut self) -> ReflectMut<'_> { ReflectMut::Opaque(self) }
                fn reflect_owned(self: Box<Self>) -> ReflectOwned { ReflectOwned::Opaque(self) }
                fn reflect_clone(&self) -> Result<Box<dyn Reflect>, ReflectCloneError> { Ok(Box::new(self.clone())) }
                fn debug(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result { fmt::Debug::fmt(self, f) }

                fn try_apply(&mut self, value: &dyn PartialReflect) -> Result<(), ApplyError> {
                    *self = Self::from_reflect(value).ok_or_else(|| ApplyError::MismatchedTypes {
                        from_type: value.reflect_type_path().into(),
                        to_type: Self::type_path().into(),
                    })?;
                    Ok(())
                }
            }

            impl<$($generics)*> Reflect for $type {
                fn into_any(self: Box<Self>) -> Box<dyn Any> { self }
                fn as_any(&self) -> &dyn Any { self }
                fn as_any_mut(&mut self) -> &mut dyn Any { self }
                fn into_reflect(self: Box<Self>) -> Box<dyn Reflect> { self }
                fn as_reflect(&self) -> &dyn Reflect { self }
                fn as_reflect_mut(&mut self) -> &mut dyn Reflect { self }

                fn set(&mut self, value: Box<dyn Reflect>) -> Result<(), Box<dyn Reflect>> {
                    *self = value.take()?;
                    Ok(())
                }
            }
        };
    };
}

pub(super) use reflect_opaque;
