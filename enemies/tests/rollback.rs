//! The game under `ggrs`'s sync test, which rolls back in every frame and compares checksums.

use std::hash::{DefaultHasher, Hash, Hasher};

use enemies::arena::Arena;
use enemies::game::{Signal, Vec2};
use enemies::horde::{Detail, Horde};
use enemies::scenario::Scenario;
use ggrs::{Config, GgrsError, GgrsRequest, PredictRepeatLast, SessionBuilder};

const FRAMES_ROLLED_BACK: usize = 4;

struct Rollback;

impl Config for Rollback {
    /// Whether the player shouts, which sends one of the enemies to the end of the floor.
    type Input = bool;
    type InputPredictor = PredictRepeatLast;
    /// The arena, and its crowd's save.
    type State = (Arena, String);
    type Address = ();
}

/// How a saved state is brought back.
type Restore = fn(&mut Arena, Arena, &str);

fn from_clone(arena: &mut Arena, saved: Arena, _: &str) {
    *arena = saved;
}

fn all_but_the_crowd(arena: &mut Arena, mut saved: Arena, _: &str) {
    std::mem::swap(&mut saved.minds.crowd, &mut arena.minds.crowd);
    *arena = saved;
}

fn from_save(arena: &mut Arena, saved: Arena, crowd: &str) {
    all_but_the_crowd(arena, saved, crowd);
    let mut json = serde_json::Deserializer::from_str(crowd);
    arena.minds.crowd.load(&mut json).unwrap();
}

fn advance(arena: &mut Arena, shouts: bool) {
    arena.step(&mut ());
    // It is still in the mail when the frame is saved.
    if shouts {
        let (last, at) = (arena.world.ids().last().unwrap(), Vec2::default());
        let to = arena.minds.agent(last);
        arena
            .minds
            .crowd
            .mailbox()
            .post(to, Signal::PlayerSpotted { at });
    }
}

fn sync_test(mut arena: Arena, frames: u32, restore: Restore) -> Result<Arena, GgrsError> {
    let builder = SessionBuilder::<Rollback>::new().with_num_players(1)?;
    let mut session = builder
        .with_check_distance(FRAMES_ROLLED_BACK)
        .start_synctest_session()?;
    for frame in 0..frames {
        session.add_local_input(0, shouts(frame))?;
        for request in session.advance_frame()? {
            match request {
                GgrsRequest::SaveGameState { cell, frame } => {
                    let crowd = serde_json::to_string(&arena.minds.crowd.save()).unwrap();
                    let checksum = checksum(&arena, &crowd);
                    cell.save(frame, Some((arena.clone(), crowd)), Some(checksum));
                }
                GgrsRequest::LoadGameState { cell, .. } => {
                    let (saved, crowd) = cell.load().unwrap();
                    restore(&mut arena, saved, &crowd);
                }
                GgrsRequest::AdvanceFrame { inputs } => advance(&mut arena, inputs[0].0),
            }
        }
    }
    Ok(arena)
}

fn shouts(frame: u32) -> bool {
    frame % 37 == 20
}

fn checksum(arena: &Arena, crowd: &str) -> u128 {
    let mut hasher = DefaultHasher::new();
    (
        crowd,
        format!("{:?}{:?}", arena.world, arena.minds.director),
    )
        .hash(&mut hasher);
    hasher.finish().into()
}

/// It passes, and ends as a game that was never rolled back does.
fn assert_in_sync(name: &str, mut plain: Arena, frames: u32, restore: Restore) {
    let rolled_back = sync_test(plain.clone(), frames, restore);
    let rolled_back = rolled_back.unwrap_or_else(|error| panic!("{name}: {error}"));
    (0..frames).for_each(|frame| advance(&mut plain, shouts(frame)));
    let [one, other] = [rolled_back, plain].map(|arena| {
        checksum(
            &arena,
            &serde_json::to_string(&arena.minds.crowd.save()).unwrap(),
        )
    });
    assert_eq!(one, other, "{name}");
}

#[test]
fn each_scenario_stays_in_sync_when_its_crowd_is_loaded_from_a_save() {
    for scenario in Scenario::ALL {
        assert_in_sync(scenario.name(), scenario.set_up(7), 200, from_save);
    }
}

#[test]
fn a_tiered_horde_under_a_cap_stays_in_sync_by_clone_and_by_save() {
    let mut horde = Horde::new(24, 7, Detail::Tiered).into_arena();
    horde.minds.crowd.set_cap(Some(12));
    assert_in_sync("clone", horde.clone(), 50, from_clone);
    assert_in_sync("save", horde, 50, from_save);
}

#[test]
fn the_sync_test_fails_if_the_crowd_is_not_rolled_back() {
    let outcome = sync_test(Scenario::Grunt.set_up(7), 200, all_but_the_crowd);
    assert!(matches!(outcome, Err(GgrsError::MismatchedChecksum { .. })));
}
