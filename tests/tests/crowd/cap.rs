use crate::rig::{DT, Rig, Signal};

#[test]
fn a_cap_defers_agents_in_turn_and_owes_them_their_time() {
    let mut rig = Rig::new();
    let guards = rig.guards(100, 0);
    rig.crowd.set_cap(Some(30));
    assert_eq!(rig.frame().deferred, 70);
    for _ in 0..99 {
        assert_eq!(rig.frame().ticked, 30);
    }
    let ticks = rig.ticks(0..100);
    assert!(ticks.iter().all(|&ticks| ticks >= 25), "{ticks:?}");
    for guard in guards {
        assert!(rig.agent(guard).owed() < DT * 4);
        assert_eq!(rig.body(guard).lived + rig.agent(guard).owed(), DT * 100);
    }
}

#[test]
fn equals_get_equal_shares() {
    let mut rig = Rig::new();
    rig.guards(100, 0);
    rig.crowd.set_cap(Some(30));
    rig.frames(1000);
    let ticks = rig.ticks(0..100);
    assert!(
        ticks.iter().all(|ticks| ticks.abs_diff(300) <= 1),
        "{ticks:?}"
    );
}

#[test]
fn a_busy_first_tier_does_not_starve_the_last() {
    let mut rig = Rig::new();
    rig.guards(100, 0);
    rig.guards(60, 4);
    rig.crowd.set_cap(Some(10));
    rig.frames(620);
    assert!(rig.ticks(100..160).iter().all(|&ticks| ticks >= 10));
}

#[test]
fn a_woken_agent_goes_ahead_of_the_line() {
    let mut rig = Rig::new();
    let sleeper = rig.sleeper();
    rig.guards(1000, 0);
    rig.crowd.set_cap(Some(10));
    rig.frame();
    rig.crowd.post(sleeper, Signal::Ignored).unwrap();
    rig.frame();
    assert_eq!(rig.body(sleeper).ticks, 2);
}

#[test]
fn a_storm_of_signals_starves_nobody_even_under_a_cap_of_one() {
    for cap in [0, 1] {
        let mut rig = Rig::new();
        let noisy = rig.guards(5, 4);
        rig.guards(5, 0);
        rig.crowd.set_cap(Some(cap));
        for _ in 0..200 {
            for &guard in &noisy {
                rig.crowd.post(guard, Signal::Ignored).unwrap();
            }
            let report = rig.frame();
            assert_eq!((report.ticked, report.delivered), (1, 5));
        }
        assert!(rig.ticks(0..10).iter().all(|&ticks| ticks >= 15));
    }
}

#[test]
fn a_cap_that_is_not_reached_changes_nothing() {
    let mut rig = Rig::new();
    for tier in 0..5 {
        rig.guards(50, tier);
    }
    let mut capped = rig.clone();
    capped.crowd.set_cap(Some(250));
    assert_eq!(rig.frames(130), capped.frames(130));
    assert_eq!(rig.town, capped.town);
}

#[test]
fn lifting_the_cap_serves_the_whole_line() {
    let mut rig = Rig::new();
    rig.guards(600, 4);
    rig.crowd.set_cap(Some(1));
    rig.frames(10);
    rig.crowd.set_cap(None);
    let report = rig.frame();
    assert_eq!((report.ticked, report.deferred), (100, 0));
}

#[test]
fn an_agent_that_leaves_the_line_takes_no_turn() {
    let mut rig = Rig::new();
    let guards = rig.guards(5, 0);
    rig.crowd.set_cap(Some(1));
    rig.frame();
    rig.call().despawn(guards[1]).unwrap();
    rig.call().stop(guards[2]).unwrap();
    rig.crowd.set_agent_paused(guards[3], true).unwrap();
    rig.spawn("Guard", 0);
    rig.frame();
    assert_eq!(rig.ticks(0..6), [1, 0, 0, 0, 1, 0]);
}
