//! What the game is told of a crowd: lost agents, overruns and coverage.

use braingraph::coverage::Coverage;
use braingraph::prelude::*;

use crate::field::{DT, FAR, Field, NEVER, Plot, Poke};

brain! {
    Holder(c: &mut Plot);
    signals Poke;
    blackboard bb { token: u32 }
    initial Hold;
    state Hold { enter { bb.token = 4711; } exit { c.note(); } on Poke => Busy; }
    state Busy { tick(dt) { c.span += dt; } }
}

#[test]
fn the_game_sees_the_brain_of_each_lost_agent_once() {
    for is_grouped in [false, true] {
        let mut field = Field::of::<Holder>(&[0, FAR, 0, 0]);
        field.crowd.set_grouped::<Holder>("it", is_grouped).unwrap();
        for &agent in &field.agents[..2] {
            field.crowd.post(agent, Poke).unwrap();
        }
        field.frames(5);
        for plot in &mut field.land.plots {
            plot.is_gone = true;
        }
        assert_eq!((0..60).map(|_| field.frame(DT).lost).sum::<usize>(), 2);
        let sleeper = field.agents[2];
        field.call().signal(sleeper, Poke).unwrap_err();
        assert_eq!([(); 2].map(|()| field.call().despawn_lost()), [1, 0]);

        let lost = &field.land.lost;
        assert!(lost.iter().map(|it| it.0).eq(0..4) && field.crowd.is_empty());
        assert!(lost.iter().all(|it| it.1.contains("4711")), "{lost:?}");
        assert_eq!(field.land.plots[3].notes, [], "no `exit` runs");
    }
}

#[test]
fn sleepers_whose_bodies_are_gone_do_not_pile_up() {
    for tier in [0, 1, NEVER] {
        let mut field = Field::of::<Holder>(&[tier; 50]);
        for oldest in 0..3000 {
            field.land.plots[oldest].is_gone = true;
            field.spawn(tier);
            field.frames(1);
            assert!(field.crowd.len() <= 120, "{}", field.crowd.len());
        }
        assert_eq!(field.land.lost.len() + field.crowd.len(), 3050);
    }
}

brain! {
    #[allow(churn)]
    Echo(c: &mut Plot);
    signals out: Poke;
    state Shout { tick { if c.is_on { out.raise(Poke); } } on Poke => { out.raise(Poke); } }
}

#[test]
fn the_report_counts_overruns_in_ticks_and_in_the_mail() {
    for (is_grouped, trace_len) in [(false, 0), (true, 0), (false, 1)] {
        let mut field = Field::of::<Echo>(&[0, 0, FAR]);
        field.crowd.set_grouped::<Echo>("it", is_grouped).unwrap();
        field.crowd.set_trace_len(trace_len);
        assert_eq!(field.frame(DT).overruns, 0);
        for at in [0, 2] {
            field.land.plots[at].is_on = true;
        }
        field.crowd.wake(field.agents[2]).unwrap();
        field.crowd.post(field.agents[1], Poke).unwrap();
        assert_eq!([(); 2].map(|()| field.frame(DT).overruns), [3, 1]);
    }
}

#[test]
fn coverage_can_observe_a_crowd() {
    let (mut field, mut coverage) = (Field::of::<Holder>(&[0, FAR]), Coverage::new(Holder::GRAPH));
    field.call().observe(&mut coverage).frame(DT);
    assert!(!coverage.is_complete());
    field.crowd.post(field.agents[1], Poke).unwrap();
    field.call().observe(&mut coverage).frame(DT);
    assert!(coverage.is_complete());
}
