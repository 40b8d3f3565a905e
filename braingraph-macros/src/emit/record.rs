//! A struct with named fields: a brain's params, or a blackboard.

use proc_macro2::{Ident, TokenStream};
use quote::{ToTokens, quote_spanned};
use syn::Attribute;
use syn::ext::IdentExt;
use syn::spanned::Spanned;

use super::attributes::{STRUCT_TRAITS, docs, passed_on};
use super::names::{at, crate_path, option};
use crate::model::{Field, Fields, Header};
use crate::tokens::label;

pub struct FieldsType<'a> {
    pub header: &'a Header,
    pub record: &'a Fields,
    pub name: Ident,
    /// The doc comment, if the user wrote none.
    pub summary: String,
    pub is_params: bool,
    /// Whether the defaults can be compiled without adding noise to an error.
    pub is_sound: bool,
}

impl FieldsType<'_> {
    pub fn definition(&self) -> TokenStream {
        let (visibility, name) = (&self.header.visibility, &self.name);
        let record_docs = docs(&self.record.notes, &self.summary);
        if let Some(base) = &self.record.alias_of {
            return code!(#record_docs #visibility type #name = #base;);
        }
        let attributes = passed_on(self.header, STRUCT_TRAITS);
        let fields = self.record.fields.iter().map(|field| {
            let (docs, attributes) = (
                docs(&field.notes, "A field with no doc comment."),
                &field.attributes,
            );
            let (name, ty) = (&field.name, &field.ty);
            let public = field
                .visibility
                .is_empty()
                .then(|| quote_spanned!(name.span()=> pub));
            let visibility = &field.visibility;
            quote_spanned!(name.span()=> #docs #(#attributes)* #public #visibility #name: #ty)
        });
        code! {
            #record_docs
            #[derive(::core::clone::Clone)]
            #attributes
            #visibility struct #name { #(#fields,)* }
        }
    }

    /// Makes something of each field and its key, under the field's `cfg`s.
    fn each(&self, make: impl Fn(&Field, String) -> TokenStream) -> TokenStream {
        let is_cfg = |attribute: &&Attribute| attribute.path().is_ident("cfg");
        let parts = self.record.fields.iter().map(|field| {
            let (cfgs, part) = (
                field.attributes.iter().filter(is_cfg),
                make(field, field.name.unraw().to_string()),
            );
            (!part.is_empty()).then(|| code!(#(#cfgs)* #part))
        });
        code!(#(#parts)*)
    }

    /// The same, for the fields that have no `#[serde(skip)]`.
    fn each_stored(&self, make: impl Fn(&Field, String) -> TokenStream) -> TokenStream {
        self.each(|field, key| {
            if field.skip {
                code!()
            } else {
                make(field, key)
            }
        })
    }

    /// A slice of `graph::Field`.
    pub fn table(&self) -> TokenStream {
        let rows = self.each(|field, key| {
            let (doc, ty) = (field.notes.doc(), label::ty(&field.ty.to_token_stream()));
            let default = option(field.default.as_ref().map(|default| &default.code.label));
            let was = &field.was;
            code!(__graph::Field { name: #key, was: &[#(#was),*], doc: #doc, ty: #ty, default: #default, __non_exhaustive: () },)
        });
        code!(&[#rows])
    }

    /// `table` is an expression for what [`Self::table`] gives.
    pub fn impls(&self, table: &TokenStream) -> TokenStream {
        if self.record.alias_of.is_some() {
            return TokenStream::new();
        }
        let (krate, name) = (crate_path(self.header), &self.name);
        let defaults = self.each(|field, _| {
            let (name, value) = (&field.name, self.default_value(field));
            code!(#name: #value,)
        });
        let arms = self.each(|field, key| {
            let value = borrowed(field);
            code!(#key => ::core::option::Option::Some(#value),)
        });
        let label = name.unraw().to_string();
        let write = self.header.serde.map(|_| {
            let nested = self.each_stored(|field, key| {
                let value = borrowed(field);
                if field.with.is_some() {
                    return code!();
                }
                code!(#key => #krate::record::stored::Nested(#value).record(),)
            });
            code! {
                fn stored(&self) -> ::core::option::Option<&dyn #krate::record::stored::Stored> {
                    ::core::option::Option::Some(self)
                }

                fn nested(&self, name: &str) -> ::core::option::Option<&dyn #krate::record::Record> {
                    use #krate::record::stored::NotRecord as _;
                    match name { #nested _ => ::core::option::Option::None }
                }

                fn write(
                    &mut self,
                    name: &str,
                    value: &mut #krate::serial::AnyFormat<'_, '_>,
                ) -> ::core::option::Option<::core::result::Result<(), #krate::serial::AnyError>> {
                    ::core::option::Option::Some(#krate::serial::Keyed::read_field(self, name, value, #krate::serial::Reading::Lenient))
                }
            }
        });
        let serde = self.header.serde.map(|_| self.serde_impls());
        code! {
            #[automatically_derived]
            impl ::core::default::Default for #name {
                fn default() -> Self {
                    Self { #defaults }
                }
            }

            // A derive would report a field with no `Debug` a second time.
            #[automatically_derived]
            impl ::core::fmt::Debug for #name {
                fn fmt(&self, f: &mut ::core::fmt::Formatter<'_>) -> ::core::fmt::Result {
                    __runtime::debug_record(#label, self, f)
                }
            }

            #[automatically_derived]
            impl #krate::record::Record for #name {
                fn fields(&self) -> &'static [__graph::Field] { #table }

                fn find(&self, name: &str) -> ::core::option::Option<&dyn ::core::fmt::Debug> {
                    match name { #arms _ => ::core::option::Option::None }
                }

                #write
            }

            #serde
        }
    }

    fn default_value(&self, field: &Field) -> TokenStream {
        match &field.default {
            _ if !self.is_sound => code!(__runtime::missing()),
            None => quote_spanned!(at(field.ty.span())=> ::core::default::Default::default()),
            Some(default) => super::values::value_or_time(default),
        }
    }

    fn serde_impls(&self) -> TokenStream {
        let (krate, name, is_strict) = (crate_path(self.header), &self.name, self.is_params);
        let label = name.unraw().to_string();
        let keys = self.each_stored(|_, key| code!(#key,));
        let skipped = self.each(|field, key| if field.skip { code!(#key,) } else { code!() });
        // One at a time, since a `cfg` covers one item of a list.
        let most_old_names = self.record.fields.iter().map(|field| field.was.len()).max();
        let old_keys: TokenStream = (0..most_old_names.unwrap_or(0))
            .map(|index| {
                self.each_stored(|field, _| {
                    field
                        .was
                        .get(index)
                        .map(|old| code!(#old,))
                        .unwrap_or_default()
                })
            })
            .collect();
        let lookups = self.each_stored(|field, key| {
            let was = &field.was;
            code!(#key #(| #was)* => ::core::option::Option::Some(#key),)
        });
        let writes = self.each_stored(|field, key| write_field(field, &key));
        let reads = self.each_stored(|field, key| read_field(field, &key));
        let traits = serde_traits(
            self.header,
            name,
            &code!(__serial::save(self, serializer)),
            &code!(__serial::load(
                ::core::default::Default::default(),
                deserializer
            )),
        );
        code! {
            const _: () = {
                use #krate::serial::{self as __serial, Fallback as _};

                #[doc(hidden)]
                #[automatically_derived]
                impl __serial::Keyed for #name {
                    const NAME: &'static str = #label;
                    const KEYS: &'static [&'static str] = &[#keys];
                    const SKIPPED: &'static [&'static str] = &[#skipped];
                    const ACCEPTED: &'static [&'static str] = &[#keys #old_keys __serial::NONE_KEY];
                    const IS_STRICT: bool = #is_strict;

                    fn key_for(name: &str) -> ::core::option::Option<&'static str> {
                        match name { #lookups _ => ::core::option::Option::None }
                    }

                    fn write_fields<__W: __serial::FieldWriter>(&self, writer: &mut __W) -> ::core::result::Result<(), __W::Error> {
                        #writes
                        ::core::result::Result::Ok(())
                    }

                    fn read_value<'de, __D: __serial::serde::Deserializer<'de>>(
                        &mut self,
                        key: &str,
                        value: __D,
                        __context: __serial::Context<'_>,
                    ) -> ::core::result::Result<(), __D::Error> {
                        match key { #reads _ => ::core::result::Result::Err(__serial::not_stored::<Self, _>(key)) }
                    }
                }

                #traits
            };
        }
    }
}

fn codec(field: &Field) -> TokenStream {
    let value = borrowed(field);
    quote_spanned!(at(field.ty.span())=> __serial::Of(#value).codec())
}

/// A statement that gives the field to `writer`.
fn write_field(field: &Field, key: &str) -> TokenStream {
    let Some(module) = &field.with else {
        let codec = codec(field);
        let value = quote_spanned!(at(field.ty.span())=> &#codec);
        return code!({ writer.field(#key, #value)?; });
    };
    let (ty, value) = (&field.ty, borrowed(field));
    let serialize = quote_spanned!(at(module.span())=> #module::serialize);
    code!({
        struct __With<'a>(&'a #ty);

        impl __serial::serde::Serialize for __With<'_> {
            fn serialize<__S: __serial::serde::Serializer>(&self, serializer: __S) -> ::core::result::Result<__S::Ok, __S::Error> {
                #serialize(self.0, serializer)
            }
        }

        writer.field(#key, &__With(#value))?;
    })
}

/// A match arm that sets the field from `value`.
fn read_field(field: &Field, key: &str) -> TokenStream {
    let (name, value, context) = (&field.name, code!(value), code!(__context));
    let read = if let Some(module) = &field.with {
        quote_spanned!(at(module.span())=> #module::deserialize(#value))
    } else {
        let codec = codec(field);
        quote_spanned!(at(field.ty.span())=> #codec.read(#value, #context))
    };
    code!(#key => {
        self.#name = #read?;
        ::core::result::Result::Ok(())
    })
}

/// `&self.name`, spanned so that a trait which its type lacks is marked where the type is written.
fn borrowed(field: &Field) -> TokenStream {
    let mut name = field.name.clone();
    name.set_span(at(field.ty.span()));
    quote_spanned!(name.span()=> &self.#name)
}

/// `Serialize` and `Deserialize`, with these bodies.
pub fn serde_traits(
    header: &Header,
    name: &Ident,
    serialize: &TokenStream,
    deserialize: &TokenStream,
) -> TokenStream {
    let krate = crate_path(header);
    let serde = code!(#krate::serial::serde);
    code! {
        #[automatically_derived]
        impl #serde::Serialize for #name {
            fn serialize<__S: #serde::Serializer>(&self, serializer: __S) -> ::core::result::Result<__S::Ok, __S::Error> {
                #serialize
            }
        }

        #[automatically_derived]
        impl<'de> #serde::Deserialize<'de> for #name {
            fn deserialize<__D: #serde::Deserializer<'de>>(deserializer: __D) -> ::core::result::Result<Self, __D::Error> {
                #deserialize
            }
        }
    }
}
