//! The crate that the script `scenes` builds.
#![cfg(test)]

#[path = "../tests/bevy/scenes.rs"]
mod scenes;

mod world_file {
    use std::any::TypeId;

    use bevy::asset::{AssetPath, LoadFromPath};
    use bevy::ecs::entity::EntityHashMap;
    use bevy::prelude::*;
    use bevy_world_serialization::DynamicWorldBuilder;
    use bevy_world_serialization::serde::WorldDeserializer;
    use serde::de::DeserializeSeed;

    struct NoAssets;

    impl LoadFromPath for NoAssets {
        fn load_from_path_erased(&mut self, _: TypeId, path: AssetPath<'static>) -> UntypedHandle {
            panic!("no test saves an asset, and here is {path}")
        }
    }

    pub fn save(world: &World, entities: &[Entity]) -> String {
        let registry = world.resource::<AppTypeRegistry>().read();
        let builder = DynamicWorldBuilder::from_world(world, &registry);
        let saved = builder.extract_entities(entities.iter().copied()).build();
        saved.serialize(&registry).unwrap()
    }

    pub fn load(world: &mut World, text: &str, map: &mut EntityHashMap<Entity>) {
        let registry = world.resource::<AppTypeRegistry>().clone();
        let reader = WorldDeserializer {
            type_registry: &registry.read(),
            load_from_path: &mut NoAssets,
        };
        let mut ron = ron::Deserializer::from_str(text).unwrap();
        let saved = reader.deserialize(&mut ron).unwrap();
        saved.write_to_world(world, map).unwrap();
    }
}
