//! Zones and walls.

use enemies::arena::{Arena, Pawn};
use enemies::capabilities::Sensor;
use enemies::game::{Ability, Actor, Kind, News, Terrain, Zone};

use crate::rig::{FAR, HERO, Log, POST, face_off, pass, signals};

fn wall(height: f32) -> Terrain {
    Terrain::open(2.0 * POST).with_wall(POST + 0.5, height)
}

#[test]
fn the_chase_zone_lies_inside_the_vision_zone_and_both_look_ahead() {
    for (gap, chase, vision) in [
        (3.9, true, true),
        (4.1, false, true),
        (9.1, false, false),
        (-0.9, true, true),
        (-1.2, false, true),
        (-3.0, false, false),
    ] {
        let (mut world, grunt) = face_off(Kind::Grunt, gap);
        let pawn = Pawn::new(&mut world, grunt);
        assert_eq!(
            (pawn.in_chase_zone(), pawn.in_vision_zone()),
            (chase, vision),
            "at {gap}"
        );
        assert_eq!(pawn.seen_target().is_some(), vision);
    }
}

#[test]
fn a_wall_above_the_eyes_stops_sight_and_blows() {
    for (height, clear) in [(1.0, true), (1.8, false)] {
        let (mut world, grunt) = face_off(Kind::Grunt, 1.0);
        world.terrain = wall(height);
        assert_eq!(Pawn::new(&mut world, grunt).sees_target(), clear);
        world[grunt].begin(Ability::Slash);
        pass(&mut world, 800);
        assert_eq!(signals(&mut world[HERO]).len(), usize::from(clear));
    }
}

#[test]
fn only_the_hero_gets_over_a_wall_and_only_over_a_low_one() {
    for (height, crosses) in [(1.8, true), (3.0, false)] {
        let (mut world, grunt) = face_off(Kind::Grunt, 3.0);
        world.terrain = wall(height);
        world[grunt].motion.head_for(POST + 5.0, 3.0);
        world[HERO].motion.head_for(POST - 5.0, 3.0);
        pass(&mut world, 4000);
        assert!(world[grunt].motion.position.x < POST + 0.5);
        assert_eq!(world[HERO].motion.position.x < POST, crosses);
    }
}

#[test]
fn set_up_warns_of_a_vision_zone_inside_the_chase_zone() {
    for (vision, warns) in [
        (None, false),
        (Some(Zone::new(2.0, 2.0)), true),
        (Some(Zone::new(3.0, 3.0)), true),
        (Some(Zone::new(4.0, 2.0)), false),
        (Some(Zone::new(7.0, 7.0)), false),
    ] {
        let mut ambusher = Actor::new(Kind::Ambusher, 1.0);
        ambusher.senses.vision = vision;
        let mut arena = Arena::new(face_off(Kind::Grunt, FAR).0);
        arena.spawn(ambusher);
        let mut log = Log::new();
        arena.deliver_news(&mut log);
        assert_eq!(
            log.has(Kind::Ambusher, News::UselessVision),
            warns,
            "{vision:?}"
        );
        assert_eq!(
            log.timeline
                .to_string()
                .contains("warning: its vision zone"),
            warns
        );
    }
}
