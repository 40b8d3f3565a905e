//! A sleeper is shown as it is, and looking at it does not wake it.

use std::time::Duration;

use braingraph::devtools::ops::{GetBlackboard, ListAgents};
use braingraph::prelude::*;

use crate::rig::{Body, DT, FIRST, Rig, explain, set_param};

brain! {
    #[brain(serde)]
    Napper(c: &mut Body);
    params p { nap: Duration = 10s }
    blackboard bb { naps: u32 }
    initial Nap;
    state Nap { after p.nap => Up { bb.naps += 1; } }
    final state Up;
}

/// So many nappers, which have fallen asleep.
fn asleep(nappers: usize) -> Rig {
    let mut rig = Rig::new(0);
    let crowd = &mut rig.game.crowd;
    crowd.register::<Napper>(NapperParams::default()).unwrap();
    for _ in 0..nappers {
        rig.spawn("Napper");
    }
    rig.run(8);
    assert_eq!(sleepers(&rig), nappers);
    rig
}

fn sleepers(rig: &Rig) -> usize {
    rig.game.crowd.agents().filter(|it| it.is_asleep()).count()
}

#[test]
fn looking_leaves_the_crowd_as_it_was() {
    let mut rig = asleep(3);
    let text = |rig: &Rig| format!("{:?}", rig.game.crowd.agents().collect::<Vec<_>>());
    let before = text(&rig);
    let report = rig.report();
    assert!(report.params.editable && report.blackboard.editable);
    rig.explain();
    rig.ask(ListAgents::default());
    rig.ask(GetBlackboard::new().agent(FIRST));
    assert_eq!((sleepers(&rig), text(&rig)), (3, before));
    let game = &mut rig.game;
    assert_eq!(game.crowd.with(&mut game.bodies).frame(DT).ticked, 0);
}

#[test]
fn a_sleepers_timer_counts_down() {
    let mut rig = asleep(1);
    assert_eq!(rig.rule("after p.nap").time_left, Some(9.125));
    rig.run(16);
    assert_eq!(rig.rule("after p.nap").time_left, Some(7.125));
    assert_eq!(rig.report().details[0].value, "this agent is asleep");
    rig.run(56);
    assert_eq!(rig.rule("after p.nap").time_left, Some(0.125));
    rig.run(1);
    assert!(rig.report().agent.finished);
}

#[test]
fn an_unwatched_sleeper_is_explained_at_once() {
    let mut rig = asleep(100);
    let asked = rig.devtools.client().send(explain(FIRST)).unwrap();
    rig.run(1);
    let summary = asked.try_take().unwrap().unwrap().summary;
    assert!(summary[1].starts_with("It is asleep"), "{summary:?}");
}

#[test]
fn an_edit_reaches_sleepers() {
    let mut rig = asleep(3);
    rig.ask(set_param("Napper", "nap", "500ms"));
    rig.run(1);
    assert!(rig.game.crowd.agents().all(|it| it.is_in(NapperState::Up)));
}
