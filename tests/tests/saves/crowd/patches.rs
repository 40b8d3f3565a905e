//! Loading a crowd into a game that has changed.

use std::time::Duration;

use braingraph::crowd::{Crowd, CrowdError, Member, SavedCrowd};
use braingraph::prelude::*;

use super::camp::{
    Camp, Ctx, Drip, Guard, KINDS, PERIODS, Run, Signal, Sleeper, SleeperParams, busy, crowd, load,
};
use crate::formats::Way;

brain! {
    #[brain(serde, was = "Sleeper")]
    Watcher(c: &mut Ctx<'_>);
    signals Signal;
    initial Nap;
    state Nap { when c.body.is_stunned => Up; after 2s => Up; }
    state Up { enter { c.say("up"); } }
}

brain! {
    #[brain(serde, was = "Sleeper")]
    Nested(c: &mut Ctx<'_>);
    signals Signal;
    initial Home;
    state Home { enter { c.say("home"); } state Nap { after 2s => Up; } }
    state Up { enter { c.say("up"); } }
}

brain! {
    #[brain(serde, id = "Sleeper")]
    NoNap(c: &mut Ctx<'_>);
    signals Signal;
    state Up { enter { c.say("new"); } tick {} }
}

brain! {
    #[brain(id = "Sleeper")]
    Unsaved(c: &mut Ctx<'_>);
    signals Signal;
    state Up { enter { c.say("new"); } tick {} }
}

/// A near, a far and a never polled sleeper, 1.6 seconds into naps of two, loaded as `B`s.
fn napping_as<B: Member<Camp>>(params: B::Params) -> Run {
    let mut run = Run::new(crowd(&PERIODS, KINDS));
    for tier in [0, 3, 4] {
        run.spawn("Sleeper", tier);
    }
    run.camp.bodies[1].friend = None;
    run.play(100);
    assert!(run.crowd.agents().all(braingraph::crowd::Agent::is_asleep));
    let mut patched = Crowd::<Camp>::with_tiers(&PERIODS).unwrap();
    patched.register::<B>(params).unwrap();
    load(&mut patched, &run.json()).unwrap();
    run.with(patched)
}

#[test]
fn sleepers_sleep_on_if_nothing_has_changed() {
    let mut run = napping_as::<Sleeper>(SleeperParams::default());
    assert!(run.play(20).iter().all(|report| report.ticked == 0));
}

#[test]
fn a_shorter_param_wakes_them() {
    let mut run = napping_as::<Sleeper>(SleeperParams {
        nap: Duration::from_secs(1),
    });
    run.play(1);
    assert_eq!(run.count("up"), 3);
}

#[test]
fn a_new_rule_wakes_them_under_their_brains_new_name() {
    let mut run = napping_as::<Watcher>(());
    run.camp
        .bodies
        .iter_mut()
        .for_each(|body| body.is_stunned = true);
    run.play(1);
    assert_eq!(run.count("up"), 3);
    assert!(run.crowd.agents().all(|agent| agent.kind() == "Watcher"));
}

#[test]
fn a_new_parent_is_entered_at_once_and_the_time_slept_is_kept() {
    let mut run = napping_as::<Nested>(());
    run.play(1);
    assert_eq!(run.count("home"), 3);
    run.play(22);
    assert_eq!(run.count("up"), 0);
    run.play(4);
    let is_up = |body| run.camp.log.contains(&(body, "up", Duration::ZERO));
    assert!(is_up(0) && is_up(2));
}

#[test]
fn two_kinds_that_have_become_one_both_load() {
    let mut run = Run::mixed(0);
    run.crowd.register::<Watcher>(()).unwrap();
    for kind in ["Sleeper", "Watcher", "Watcher", "Sleeper"] {
        run.spawn(kind, 0);
    }
    run.play(3);
    let mut merged = run.with(Crowd::<Camp>::with_tiers(&PERIODS).unwrap());
    merged.crowd.register::<Watcher>(()).unwrap();
    load(&mut merged.crowd, &run.json()).unwrap();
    merged.play(130);
    let bodies: Vec<_> = merged.camp.log.iter().map(|entry| entry.0).collect();
    assert_eq!(bodies, [0, 3, 1, 2]);
}

/// A crowd with one agent, whose kind `Sleeper` is what `register` makes it.
fn patched(register: fn(&mut Crowd<Camp>)) -> Crowd<Camp> {
    let mut crowd = Crowd::<Camp>::with_tiers(&PERIODS).unwrap();
    crowd.register::<Guard>(()).unwrap();
    crowd.register::<Drip>(()).unwrap();
    register(&mut crowd);
    crowd.spawn("Drip", 0).unwrap();
    crowd
}

#[test]
fn an_agent_that_does_not_load_is_named_in_every_format_and_the_crowd_is_as_it_was() {
    let cases = [
        (patched(|_| ()), "no brain is registered as \"Sleeper\""),
        (
            patched(|it| it.register::<Unsaved>(()).unwrap()),
            "`Unsaved` is not `#[brain(serde)]`",
        ),
        (patched(|it| it.register::<NoNap>(()).unwrap()), "`Nap`"),
    ];
    let run = busy();
    for (mut crowd, cause) in cases {
        let before = serde_json::to_string(&crowd.save()).unwrap();
        for way in Way::all() {
            let error = crowd.load_saved(&way.pass(&run.crowd.save())).unwrap_err();
            let message = error.to_string();
            assert!(matches!(error, CrowdError::NotLoaded { agent, .. } if agent == run.agents[1]));
            assert!(
                message.starts_with("agent 1v1 cannot be loaded: ") && message.contains(cause),
                "{message}"
            );
        }
        assert_eq!(serde_json::to_string(&crowd.save()).unwrap(), before);
    }
}

#[test]
fn the_game_can_restart_them_instead() {
    let mut run = busy();
    run.crowd.set_cap(None);
    run.crowd.set_agent_paused(run.agents[13], true).unwrap();
    let saved: SavedCrowd = serde_json::from_str(&run.json()).unwrap();
    let mut loaded = run.with(patched(|it| it.register::<NoNap>(()).unwrap()));
    let report = loaded.crowd.load_or_restart(&saved).unwrap();

    let restarted: Vec<_> = report
        .restarted
        .iter()
        .map(|it| (it.agent, it.body))
        .collect();
    assert_eq!(
        restarted,
        [1, 4, 10, 13].map(|body| (run.agents[body], Some(body)))
    );
    assert!(report.dropped.is_empty() && report.dropped_mail.is_empty());
    assert_eq!(loaded.crowd.len(), run.crowd.len());
    loaded.play(1);
    assert_eq!((loaded.count("new"), loaded.count("died")), (3, 1));
    assert!(loaded.crowd.agent(run.agents[13]).unwrap().is_paused());
}

#[test]
fn the_agents_of_a_kind_that_is_gone_are_dropped_for_good() {
    let run = busy();
    let mut loaded = run.with(patched(|_| ()));
    let report = loaded
        .crowd
        .load_or_restart(&serde_json::from_str(&run.json()).unwrap())
        .unwrap();
    let dropped: Vec<_> = report
        .dropped
        .iter()
        .map(|it| (it.kind.as_str(), it.body))
        .collect();
    assert_eq!(dropped, [1, 4, 10, 13].map(|body| ("Sleeper", Some(body))));

    assert_eq!(loaded.play(1)[0].undelivered, 1);
    assert_eq!(loaded.spawn("Drip", 0).to_string(), "1v2");
    assert_eq!(
        loaded.crowd.agent(run.agents[1]).unwrap_err(),
        CrowdError::Stale(run.agents[1])
    );
}

#[test]
fn a_signal_that_is_gone_is_an_error_or_is_dropped() {
    let run = busy();
    let (json, mut crowd) = (
        run.json().replace("\"Died\"", "\"Fled\""),
        patched(|it| it.register::<Sleeper>(SleeperParams::default()).unwrap()),
    );
    let message = load(&mut crowd, &json).unwrap_err().to_string();
    assert!(
        message.starts_with("agent 12v1 cannot be loaded: in a signal for it, ")
            && message.contains("Fled"),
        "{message}"
    );
    let report = crowd
        .load_or_restart(&serde_json::from_str(&json).unwrap())
        .unwrap();
    assert!(
        report
            .dropped_mail
            .iter()
            .map(|it| it.0)
            .eq([run.agents[12]])
    );
}

#[test]
fn a_brain_without_serde_fails_the_save_unless_it_is_skipped() {
    let mut crowd = patched(|it| it.register::<Unsaved>(()).unwrap());
    crowd.save().check().unwrap();
    let agent = crowd.spawn("Sleeper", 1).unwrap();
    crowd.spawn("Guard", 2).unwrap();
    let message = "agent 1v1 cannot be saved: `Unsaved` is not `#[brain(serde)]`";
    assert_eq!(
        serde_json::to_string(&crowd.save())
            .unwrap_err()
            .to_string(),
        message
    );
    assert_eq!(crowd.save().check().unwrap_err().to_string(), message);

    let json = serde_json::to_string(&crowd.save().skip_unsaved_brains()).unwrap();
    assert!(matches!(
        load(&mut crowd, &json),
        Err(CrowdError::NotLoaded { .. })
    ));
    let report = crowd
        .load_or_restart(&serde_json::from_str(&json).unwrap())
        .unwrap();
    assert!(report.restarted.iter().map(|it| it.agent).eq([agent]));
    assert_eq!(crowd.len(), 3);
}
