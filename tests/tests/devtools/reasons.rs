//! What a transition led to, `initial if`, stuns, and the lines of other files.

use std::time::Duration;

use braingraph::devtools::ops::{self, ArmVerdict, Operation};
use braingraph::devtools::{Config, Devtools, ErrorCode, LoneView};
use braingraph::prelude::*;

use crate::rig::{Body, DT, FIRST, Rig, Signal, Swing};

brain! {
    #[allow(unreachable_state)]
    Duellist(c: &mut Body);
    signals Signal;
    commands Swing;
    random 0;
    initial Stalk;
    on Signal::Wave => Attack;
    on Signal::Rest => Rest;
    state Stalk { after 250ms => Attack; }
    state Attack {
        sequence { choose { 1 if c.sees => { c.tier = 0; timeout 100ms { run Swing; } else {} } 1 if !c.sees => wait 100ms; } }
        done => Stalk;
    }
    state Rest {
        initial Limp if c.hurt;
        initial Look if c.sees;
        initial Doze;
        state Limp;
        state Look;
        state Doze { embed crate::rig::Dozer(crate::rig::DozerParams::default()); }
    }
}

struct Duel(Devtools, Duellist, Body);

impl Duel {
    fn new() -> Self {
        Self(
            Devtools::without_server(&Config::default()),
            Duellist::new(),
            Body::default(),
        )
    }

    fn run(&mut self, frames: usize) {
        let Self(devtools, brain, body) = self;
        for _ in 0..frames {
            assert!(devtools.frame(DT, |game| game.lone(LoneView::new(
                "it",
                brain,
                &mut (),
                body
            ))));
            brain.observe(&mut devtools.observer("it")).tick(body, DT);
        }
    }

    fn ask<O: Operation>(&mut self, operation: O) -> O::Answer {
        let Self(devtools, brain, body) = self;
        let answer = devtools.ask(operation, |game| {
            game.lone(LoneView::new("it", brain, &mut (), body).signals::<Signal>());
        });
        answer.unwrap()
    }

    /// The explanation of each transition to this state.
    fn transitions_to(&mut self, state: &str) -> Vec<ops::Explanation> {
        let all = self
            .ask(ops::GetTimeline::new("it"))
            .transitions
            .into_iter();
        let numbers: Vec<_> = all
            .filter(|it| it.to == state)
            .map(|it| it.number)
            .collect();
        numbers
            .into_iter()
            .map(|it| self.ask(ops::Explain::new("it").transition(it)))
            .collect()
    }
}

#[test]
fn a_transition_shows_the_choice_that_it_led_to_and_not_the_one_before() {
    let mut duel = Duel::new();
    for sees in [true, false, true] {
        duel.2.sees = sees;
        duel.run(3);
    }
    // A signal enters the state between two ticks.
    duel.run(2);
    duel.2.sees = false;
    duel.ask(ops::SendSignal::new("it", "Wave"));
    duel.run(2);

    let attacks = duel.transitions_to("Attack");
    let picked = |why: &ops::Explanation| {
        assert!((why.choices[0].time - why.time).abs() <= DT.as_secs_f64());
        why.choices[0]
            .arms
            .iter()
            .position(|it| it.verdict == ArmVerdict::Picked)
    };
    assert_eq!(
        attacks[..3].iter().map(picked).collect::<Vec<_>>(),
        [Some(0), Some(1), Some(0)]
    );
    assert_eq!(picked(attacks.last().unwrap()), Some(1));
    assert!(
        attacks[1].summary.ends_with(&[
            "- `1 if c.sees => run Swing` was not eligible, as `c.sees` was false.".into(),
            "- `1 if !c.sees => wait 100ms` was picked.".into(),
        ]),
        "{:#?}",
        attacks[1].summary
    );
}

#[test]
fn an_entry_says_which_initial_lines_it_read() {
    let mut duel = Duel::new();
    duel.run(1);
    duel.2.sees = true;
    duel.ask(ops::SendSignal::new("it", "Rest"));
    duel.2.hurt = true;
    duel.run(2);
    for why in [
        duel.transitions_to("Rest").remove(0),
        duel.ask(ops::Explain::new("it")),
    ] {
        let lines: Vec<_> = why
            .initials
            .iter()
            .map(|it| (&*it.target, it.condition.value))
            .collect();
        assert_eq!(lines, [("Limp", Some(false)), ("Look", Some(true))]);
        let says = |it: &String| {
            it.starts_with("`initial Limp if c.hurt`") && it.contains("was not taken")
        };
        assert!(why.summary.iter().any(says), "{:#?}", why.summary);
    }
}

#[test]
fn a_line_of_a_brain_from_another_file_names_that_file() {
    let mut duel = Duel::new();
    duel.ask(ops::SendSignal::new("it", "Rest"));
    duel.run(2);
    let summary = duel.ask(ops::Explain::new("it")).summary.join("\n");
    assert!(
        summary.contains("`when p.deep => Doze/Deep` ("),
        "{summary}"
    );
    assert_eq!(summary.matches("rig.rs, line ").count(), 1, "{summary}");
    assert!(!summary.contains("reasons.rs"));
}

#[test]
fn stuns_are_on_the_timeline() {
    let mut rig = Rig::new(1);
    for (stunned, frames) in [(false, 2), (true, 4), (false, 2), (true, 1)] {
        rig.body().stunned = stunned;
        rig.run(frames);
    }
    let stuns = rig.ask(ops::GetTimeline::new(FIRST)).suspensions;
    let stuns: Vec<_> = stuns
        .iter()
        .map(|it| (&*it.state, it.from, it.to))
        .collect();
    assert_eq!(stuns, [("", 0.375, Some(0.875)), ("", 1.125, None)]);
}

#[test]
fn a_despawned_agent_shows_its_kinds_params_as_they_are_now() {
    let mut rig = Rig::new(1);
    rig.run(2);
    let game = &mut rig.game;
    let id = game.crowd.agents().next().unwrap().id();
    game.crowd.with(&mut game.bodies).despawn(id).unwrap();
    rig.ask(ops::SetParam::new("forget", "3s").agent(FIRST));
    let report = rig.report();
    assert_eq!(
        report.params.fields[1].value,
        format!("{:?}", Duration::from_secs(3))
    );
    assert!(report.params.editable && !report.blackboard.editable);
}

#[test]
fn a_new_level_is_a_new_run_and_a_running_game_has_no_other_time() {
    let mut rig = Rig::new(1);
    let first = rig.ask(ops::GetStatus::new()).run;
    rig.run(2);
    assert_eq!(rig.ask(ops::GetStatus::new()).run, first);
    rig.devtools.forget();
    assert_ne!(rig.ask(ops::GetStatus::new()).run, first);
    let error = rig.try_ask(ops::Explain::new(FIRST).time(0.1)).unwrap_err();
    assert_eq!(error.code, ErrorCode::Unsupported);
}
