//! Perception, as a table over every configuration, state and zone.

use enemies::arena::{FRAME, Pawn};
use enemies::brains::PerceptionState::{self, Alert, Chase, Idle, Patrol};
use enemies::brains::{Perception, PerceptionParams};
use enemies::game::{Ability, Facing, Impact, Kind, News, Pose, Zone};

use crate::rig::{FAR, Solo, breaking};

/// The chase zone reaches 3 m. These are no vision zone, one inside that, and one around it.
const NONE: Option<Zone> = None;
const INSIDE: Option<Zone> = Some(Zone::new(2.0, 2.0));
const AROUND: Option<Zone> = Some(Zone::new(7.0, 7.0));

const NEAR: f32 = 1.0;
const WATCHED: f32 = 5.0;
/// In every zone there is; in the chase zone but not `INSIDE`; only in `AROUND`; in none.
const GAPS: [f32; 4] = [NEAR, 2.5, WATCHED, FAR];

/// Stands for `Idle` or `Patrol`, as configured.
const REST: PerceptionState = PerceptionState::Rest;

/// The vision zone, `alerts`, the state (`None` for a new brain), and the next at each of `GAPS`.
type Row = (
    Option<Zone>,
    bool,
    Option<PerceptionState>,
    [PerceptionState; 4],
);

#[rustfmt::skip]
const TABLE: [Row; 24] = [
    (AROUND, true,  None,        [Chase, Chase, Alert, REST]),
    (AROUND, true,  Some(REST),  [Chase, Chase, Alert, REST]),
    (AROUND, true,  Some(Alert), [Chase, Chase, Alert, REST]),
    (AROUND, true,  Some(Chase), [Chase, Chase, Chase, REST]),
    (AROUND, false, None,        [Chase, Chase, REST,  REST]),
    (AROUND, false, Some(REST),  [Chase, Chase, REST,  REST]),
    (AROUND, false, Some(Alert), [Chase, Chase, Alert, REST]),
    (AROUND, false, Some(Chase), [Chase, Chase, Chase, REST]),
    (NONE,   true,  None,        [Chase, Chase, REST,  REST]),
    (NONE,   true,  Some(REST),  [Chase, Chase, REST,  REST]),
    (NONE,   true,  Some(Alert), [Chase, Chase, REST,  REST]),
    (NONE,   true,  Some(Chase), [Chase, Chase, REST,  REST]),
    (NONE,   false, None,        [Chase, Chase, REST,  REST]),
    (NONE,   false, Some(REST),  [Chase, Chase, REST,  REST]),
    (NONE,   false, Some(Alert), [Chase, Chase, REST,  REST]),
    (NONE,   false, Some(Chase), [Chase, Chase, REST,  REST]),
    (INSIDE, true,  None,        [Chase, Chase, REST,  REST]),
    (INSIDE, true,  Some(REST),  [Chase, Chase, REST,  REST]),
    (INSIDE, true,  Some(Alert), [Chase, Chase, REST,  REST]),
    (INSIDE, true,  Some(Chase), [Chase, Chase, REST,  REST]),
    (INSIDE, false, None,        [Chase, Chase, REST,  REST]),
    (INSIDE, false, Some(REST),  [Chase, Chase, REST,  REST]),
    (INSIDE, false, Some(Alert), [Chase, Chase, REST,  REST]),
    (INSIDE, false, Some(Chase), [Chase, Chase, REST,  REST]),
];

fn watcher(patrols: bool, alerts: bool, gap: f32) -> Solo<Perception> {
    let mut solo = Solo::new(Kind::Ambusher, gap);
    solo.params = PerceptionParams {
        patrols,
        alerts,
        alert_pose: Pose::Gaping,
        ability: Ability::Chomp,
    };
    solo
}

#[test]
fn every_case_goes_where_the_table_says_and_stays_there() {
    for (patrols, rest) in [(false, Idle), (true, Patrol)] {
        for (vision, alerts, from, outcomes) in TABLE {
            for (gap, to) in GAPS.into_iter().zip(outcomes) {
                let case = format!("{vision:?}, alerts {alerts}, {rest}, from {from:?} at {gap}");
                let mut solo = watcher(patrols, alerts, gap);
                solo.actor().senses.vision = vision;
                let pawn = &mut Pawn::new(&mut solo.world, solo.enemy);
                let mut call = solo.brain.with(&solo.params);
                if let Some(state) = from {
                    call.force(pawn, state);
                }
                let changed = call.tick(pawn, FRAME).changed;
                assert_eq!(changed, from != Some(to), "{case}");
                assert!(
                    (0..10).all(|_| !call.tick(pawn, FRAME).changed),
                    "flip-flop: {case}"
                );
                assert_eq!(
                    solo.brain.state(),
                    Some(if to == REST { rest } else { to }),
                    "{case}"
                );
            }
        }
    }
}

#[test]
fn a_lost_chase_goes_straight_to_rest_and_a_new_sighting_alerts_again() {
    let mut solo = watcher(false, true, FAR);
    for gap in [FAR, WATCHED, NEAR, WATCHED, FAR, WATCHED] {
        solo.place_hero(gap);
        solo.run(40);
    }
    assert_eq!(solo.path(), ["Idle", "Alert", "Chase", "Idle", "Alert"]);
}

#[test]
fn alert_keeps_facing_the_hero_and_poses_only_while_it_lasts() {
    let mut solo = watcher(false, true, WATCHED);
    for (gap, facing) in [(-WATCHED, Facing::Left), (WATCHED, Facing::Right)] {
        solo.place_hero(gap);
        solo.step();
        assert_eq!(solo.actor().motion.facing, facing);
        assert_eq!(solo.actor().pose, Pose::Gaping);
    }
    solo.place_hero(FAR);
    solo.step();
    assert_eq!(solo.actor().pose, Pose::Plain);
}

#[test]
fn leaving_the_chase_cancels_the_ability() {
    let mut solo = watcher(false, true, NEAR);
    solo.run(100);
    solo.place_hero(FAR);
    solo.step();
    assert!(
        solo.log
            .has(Kind::Ambusher, News::Cancelled(Ability::Chomp))
    );
    assert_eq!(solo.actor().casting.casts().count(), 0);
}

#[test]
fn the_ability_is_restarted_after_a_hit() {
    let mut solo = watcher(false, true, NEAR);
    solo.run(100);
    solo.hit(breaking(Impact::Light));
    solo.run(200);
    assert_eq!(solo.abilities(), [Ability::Chomp]);
    solo.run(100);
    assert_eq!(solo.abilities(), [Ability::Chomp; 2]);
    assert_eq!(solo.path(), ["Chase"]);
}
