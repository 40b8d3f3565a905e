use std::collections::BTreeSet;

use enemies::game::{Actor, Kind, News, Signal, Vec2};
use enemies::scenario::Scenario;

use crate::rig::{Log, POST, face_off, pass, signals};

#[test]
fn real_fights_raise_all_ten_signals() {
    let mut log = Log::new();
    Scenario::Encounter.play(1, &mut log).unwrap();
    Scenario::Squad.play(1, &mut log).unwrap();
    let name = |&(_, news): &_| match news {
        News::Signal(signal) => Some(match signal {
            Signal::Damaged { .. } => "Damaged",
            Signal::Parried => "Parried",
            Signal::Staggered => "Staggered",
            Signal::KnockedUp => "KnockedUp",
            Signal::Died => "Died",
            Signal::PlayerSpotted { .. } => "PlayerSpotted",
            Signal::AbilityEnded { .. } => "AbilityEnded",
            Signal::PhaseChanged { .. } => "PhaseChanged",
            Signal::Noise { .. } => "Noise",
            Signal::HelpWanted { .. } => "HelpWanted",
        }),
        _ => None,
    };
    let raised: BTreeSet<_> = log.news.iter().filter_map(name).collect();
    assert_eq!(raised.len(), 10, "only {raised:?}");
}

#[test]
fn an_enemy_that_spots_the_hero_tells_those_in_earshot_once() {
    let (mut world, lookout) = face_off(Kind::Grunt, 5.0);
    let near = world.spawn(Actor::new(Kind::Grunt, POST - 7.0));
    let far = world.spawn(Actor::new(Kind::Grunt, POST - 9.0));
    pass(&mut world, 1000);
    let at = Vec2::on_floor(POST + 5.0);
    assert_eq!(signals(&mut world[near]), [Signal::PlayerSpotted { at }]);
    assert_eq!(signals(&mut world[far]), []);
    assert_eq!(signals(&mut world[lookout]), []);
}
