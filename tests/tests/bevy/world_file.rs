//! A saved world, by the calls that `bevy_world_serialization` makes. `tests/bevy/scenes` runs the
//! same tests through that crate.

use bevy::ecs::entity::{EntityHashMap, SceneEntityMapper};
use bevy::ecs::reflect::{AppTypeRegistry, ReflectComponent};
use bevy::ecs::relationship::RelationshipHookMode;
use bevy::prelude::*;
use bevy::reflect::serde::{ReflectDeserializer, ReflectSerializer};
use serde::de::DeserializeSeed;

/// A line for each entity, with a tab before each component.
pub fn save(world: &World, entities: &[Entity]) -> String {
    let registry = world.resource::<AppTypeRegistry>().read();
    let line = |&entity: &Entity| {
        let components = registry.iter_with_data::<ReflectComponent>();
        let components = components
            .filter_map(|(_, component)| component.reflect(world.entity(entity)))
            .map(|it| ron::to_string(&ReflectSerializer::new(it, &registry)).unwrap());
        let bits = entity.to_bits().to_string();
        [bits]
            .into_iter()
            .chain(components)
            .collect::<Vec<_>>()
            .join("\t")
    };
    entities.iter().map(line).collect::<Vec<_>>().join("\n")
}

pub fn load(world: &mut World, text: &str, map: &mut EntityHashMap<Entity>) {
    let registry = world.resource::<AppTypeRegistry>().clone();
    let registry = registry.read();
    let saved = |line: &str| Entity::from_bits(line.split('\t').next().unwrap().parse().unwrap());
    for line in text.lines() {
        map.entry(saved(line))
            .or_insert_with(|| world.spawn_empty().id());
    }
    for line in text.lines() {
        let entity = map[&saved(line)];
        for component in line.split('\t').skip(1) {
            let mut ron = ron::Deserializer::from_str(component).unwrap();
            let value = ReflectDeserializer::new(&registry)
                .deserialize(&mut ron)
                .unwrap();
            let id = value.get_represented_type_info().unwrap().type_id();
            let component = registry.get_type_data::<ReflectComponent>(id).unwrap();
            let info = component.register_component(world);
            let behavior = world.components().get_info(info).unwrap().clone_behavior();
            if matches!(
                behavior,
                bevy::ecs::component::ComponentCloneBehavior::Ignore
            ) {
                continue;
            }
            SceneEntityMapper::world_scope(map, world, |world, mapper| {
                let (entity, hooks) = (&mut world.entity_mut(entity), RelationshipHookMode::Skip);
                component.apply_or_insert_mapped(entity, &*value, &registry, mapper, hooks);
            });
        }
    }
}
