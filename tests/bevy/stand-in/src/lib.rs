//! Lets the manual say `use bevy::prelude::*`, as a game does, without the umbrella crate's build
//! time and newer Rust. `tests/bevy/umbrella` runs the same examples against the real one.
#![cfg(feature = "bevy")]

pub use bevy_app as app;
pub use bevy_asset as asset;
pub use bevy_ecs as ecs;
pub use bevy_reflect as reflect;
pub use bevy_state as state;
pub use bevy_time as time;

/// The part of Bevy's prelude that needs no renderer.
pub mod prelude {
    pub use bevy_app::prelude::*;
    pub use bevy_asset::prelude::*;
    pub use bevy_ecs::prelude::*;
    pub use bevy_state::prelude::*;
    pub use bevy_time::prelude::*;

    /// Threads, time, and a loop that runs until the app exits.
    #[derive(Debug)]
    pub struct MinimalPlugins;

    impl Plugin for MinimalPlugins {
        fn build(&self, app: &mut App) {
            app.add_plugins((
                TaskPoolPlugin::default(),
                bevy_time::TimePlugin,
                bevy_app::ScheduleRunnerPlugin::default(),
            ));
        }
    }
}
