//! The sample game's brains, unchanged, in a headless Bevy app.
//!
//! ```text
//! cargo run -p enemies --features bevy --example bevy                           # print three fights
//! cargo run -p enemies --features bevy,devtools --example bevy -- --debug 7777  # watch them
//! ```
//!
//! After the port, `--paused` waits in the debugger before the first frame.
//!
//! Read [`app`] first, and then `adapter.rs`. The squad's adapter is in `troopers.rs`.
#![allow(
    clippy::needless_pass_by_value,
    reason = "Bevy's systems take their params by value"
)]

mod adapter;
#[cfg(feature = "devtools")]
mod debug;
mod fight;
mod rules;
mod timeline;
mod troopers;

use std::error::Error;

use bevy_app::{App, FixedUpdate, TaskPoolPlugin};
use bevy_ecs::prelude::*;
use bevy_time::{Fixed, Time, TimePlugin};
use braingraph::bevy_0_20::{AdapterMut, BrainPlugin, BrainSystems, RunsIn};
use enemies::arena::FRAME;
use enemies::brains::{Boss, Elite, Grunt, Guard, Hero, Villager};

use crate::adapter::{Fighters, Target};
use crate::fight::Fight;
use crate::troopers::{AttackTokens, Troopers};

/// The game, with nobody in it.
fn app() -> App {
    let mut app = App::new();
    // The guards and the elite share tokens, so the same one must always have the first pick.
    let turns = (
        BrainSystems::tick_of::<Guard>(),
        BrainSystems::tick_of::<Elite>(),
        BrainSystems::tick_of::<Villager>(),
    );
    app.add_plugins((TaskPoolPlugin::default(), TimePlugin, rules::plugin))
        .add_plugins((
            brain::<Hero, Fighters>(),
            brain::<Grunt, Fighters>(),
            brain::<Boss, Fighters>(),
        ))
        .add_plugins((
            brain::<Guard, Troopers>(),
            brain::<Elite, Troopers>(),
            brain::<Villager, Troopers>(),
        ))
        .configure_sets(FixedUpdate, turns.chain())
        .init_resource::<AttackTokens>()
        .insert_resource(Time::<Fixed>::from_duration(FRAME));
    app
}

/// Two adapters and one signal type serve all six brains.
fn brain<B: RunsIn<A>, A: AdapterMut>() -> BrainPlugin<B, A> {
    BrainPlugin::new()
        .in_schedule(FixedUpdate)
        .require::<Target>()
}

fn main() -> Result<(), Box<dyn Error>> {
    match &std::env::args().skip(1).collect::<Vec<_>>()[..] {
        [] => {
            for fight in Fight::ALL {
                println!("{}", fight.play(&mut app())?);
            }
            Ok(())
        }
        #[cfg(feature = "devtools")]
        [flag, port] if flag == "--debug" => debug::run(port.parse()?, false),
        #[cfg(feature = "devtools")]
        [flag, port, paused] if flag == "--debug" && paused == "--paused" => {
            debug::run(port.parse()?, true)
        }
        _ => {
            Err("give no argument, or `--debug PORT [--paused]` with the feature `devtools`".into())
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_grunt_makes_its_whole_round() {
        let timeline = Fight::Grunt.play(&mut app()).unwrap();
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
        insta::assert_snapshot!(Fight::Boss.play(&mut app()).unwrap());
    }

    #[test]
    fn the_squad_answers_a_call_and_shares_its_tokens() {
        #[derive(Resource, Default)]
        struct MostTokens(usize);

        let mut app = app();
        app.init_resource::<MostTokens>().add_systems(
            bevy_app::Last,
            |tokens: Res<AttackTokens>, mut most: ResMut<MostTokens>| {
                most.0 = most.0.max(tokens.0.holders().count());
            },
        );
        let timeline = Fight::Squad.play(&mut app).unwrap();
        for (who, what) in [
            ("guard 1", "-> Search"),
            ("guard 1", "-> Alarm"),
            ("guard 2", "HelpWanted"),
            ("elite", "HelpWanted"),
            ("villager", "-> Flee"),
        ] {
            let has_row = |row: &str| row.contains(who) && row.contains(what);
            assert!(timeline.lines().any(has_row), "{who} {what}\n{timeline}");
        }
        assert_eq!(app.world().resource::<MostTokens>().0, 2);
        assert_eq!(
            app.world().resource::<AttackTokens>().0.holders().count(),
            0
        );
        insta::assert_snapshot!(timeline);
    }
}
