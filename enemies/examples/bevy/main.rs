//! The sample game's brains, unchanged, in a headless Bevy app.
//!
//! ```text
//! cargo run -p enemies --features bevy --example bevy                           # print two duels
//! cargo run -p enemies --features bevy,devtools --example bevy -- --debug 7777  # watch them
//! ```
//!
//! Read [`app`] first, and then `adapter.rs`.
#![allow(
    clippy::needless_pass_by_value,
    reason = "Bevy's systems take their params by value"
)]

mod adapter;
#[cfg(feature = "devtools")]
mod debug;
mod duel;
mod rules;
mod timeline;

use std::error::Error;

use bevy_app::{App, FixedUpdate, TaskPoolPlugin};
use bevy_time::{Fixed, Time, TimePlugin};
use braingraph::bevy_0_20::{BrainPlugin, RunsIn};
use enemies::arena::FRAME;
use enemies::brains::{Boss, Grunt, Hero};

use crate::adapter::{Fighters, Target};
use crate::duel::Duel;

/// The game, with nobody in it.
fn app() -> App {
    let mut app = App::new();
    app.add_plugins((TaskPoolPlugin::default(), TimePlugin, rules::plugin))
        .add_plugins((fighter::<Hero>(), fighter::<Grunt>(), fighter::<Boss>()))
        .insert_resource(Time::<Fixed>::from_duration(FRAME));
    app
}

/// One adapter and one signal type serve all three brains.
fn fighter<B: RunsIn<Fighters>>() -> BrainPlugin<B, Fighters> {
    BrainPlugin::new()
        .in_schedule(FixedUpdate)
        .require::<Target>()
}

fn main() -> Result<(), Box<dyn Error>> {
    match &std::env::args().skip(1).collect::<Vec<_>>()[..] {
        [] => {
            for duel in [Duel::Grunt, Duel::Boss] {
                println!("{}", duel.play()?);
            }
            Ok(())
        }
        #[cfg(feature = "devtools")]
        [flag, port] if flag == "--debug" => debug::run(port.parse()?),
        _ => Err("give no argument, or `--debug PORT` with the feature `devtools`".into()),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_grunt_makes_its_whole_round() {
        let timeline = Duel::Grunt.play().unwrap();
        let mut entered = timeline.split("-> ").skip(1);
        for state in [
            "Patrol", "Chase", "Combat", "Dazed", "Search", "GoHome", "Patrol",
        ] {
            assert!(
                entered.any(|row| row.starts_with(state)),
                "{state}\n{timeline}"
            );
        }
        insta::assert_snapshot!(timeline);
    }

    #[test]
    fn the_boss_fights_to_the_end() {
        insta::assert_snapshot!(Duel::Boss.play().unwrap());
    }
}
