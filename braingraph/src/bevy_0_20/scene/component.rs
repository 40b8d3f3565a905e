//! How a scene puts one of the plugin's components on an entity.

use bevy_ecs::component::ComponentMutability;
use bevy_ecs::entity::EntityMapper;
use bevy_ecs::prelude::*;
use bevy_ecs::reflect::{ReflectComponent, ReflectComponentFns};
use bevy_reflect::{FromReflect, PartialReflect, TypePath};

use crate::bevy_0_20::BrainError;

/// A component that may name things of the world that it was saved from.
pub trait InScene: Component + FromReflect + TypePath + Clone {
    /// The same, with the entities of the world that it is going to.
    fn mapped(self, _mapper: &mut dyn EntityMapper) -> Result<Self, BrainError> {
        Ok(self)
    }

    /// The same, with that world's indexes.
    fn resolved(self, _world: &World) -> Result<Self, BrainError> {
        Ok(self)
    }

    /// Follows its writing over the one that the entity had.
    fn after_overwrite(_entity: &mut EntityWorldMut<'_>) {}

    /// Follows a failure to bring it into the world.
    fn after_refusal(_entity: &mut EntityWorldMut<'_>) {}
}

/// `Component::map_entities` cannot serve: it would ask serde of every brain, and cannot fail.
pub fn reflect_component<C: InScene>() -> ReflectComponent {
    ReflectComponent::new(ReflectComponentFns {
        insert: |entity, value, _| {
            let component = downcast::<C>(value).resolved(entity.world());
            or_report(entity, component, |entity, it| _ = entity.insert(it));
        },
        apply_or_insert_mapped: |entity, value, _, mapper, _| {
            let component = downcast::<C>(value).mapped(mapper);
            let component = component.and_then(|it| it.resolved(entity.world()));
            or_report(entity, component, assign_or_insert);
        },
        copy: |from, to, source, target, _| {
            let component = from.get::<C>(source).expect("the source has the component");
            let component = component.clone().resolved(to);
            let insert = |entity: &mut EntityWorldMut<'_>, it| _ = entity.insert(it);
            or_report(&mut to.entity_mut(target), component, insert);
        },
        map_entities: |value, mapper| {
            let component = value.downcast_mut::<C>().expect("it is of this type");
            match component.clone().mapped(mapper) {
                Ok(mapped) => *component = mapped,
                Err(error) => log::warn!("{error}"),
            }
        },
        ..ReflectComponentFns::new::<C>()
    })
}

/// Panics as Bevy's own functions do. A scene looks these up by the value's type.
fn downcast<C: InScene>(value: &dyn PartialReflect) -> C {
    C::from_reflect(value).unwrap_or_else(|| {
        panic!(
            "`{}` is not `{}`",
            value.reflect_type_path(),
            C::type_path()
        )
    })
}

/// Inserting over a `Mind` would run the old one's `exit` blocks.
fn assign_or_insert<C: InScene>(entity: &mut EntityWorldMut<'_>, component: C) {
    if C::Mutability::MUTABLE && entity.contains::<C>() {
        (ReflectComponentFns::new::<C>().apply)(entity.into(), &component);
        C::after_overwrite(entity);
    } else {
        entity.insert(component);
    }
}

fn or_report<C: InScene>(
    entity: &mut EntityWorldMut<'_>,
    component: Result<C, BrainError>,
    put: impl FnOnce(&mut EntityWorldMut<'_>, C),
) {
    match component {
        Ok(component) => put(entity, component),
        Err(error) => {
            C::after_refusal(entity);
            entity.world_scope(|world| error.report(world));
        }
    }
}
