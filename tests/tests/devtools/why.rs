//! The why is what the observer heard, and nothing is evaluated for it.

use braingraph::devtools::ops::{ArmVerdict, PassedOver, SendSignal, Verdict};
use serde_json::json;

use crate::rig::{FIRST, Rig, explain, operands, set_param};

const ATTACK: &str = "when c.sees && c.distance < p.melee";
const FORGET: &str = "when !c.sees for p.forget";

fn in_state(state: &str) -> Rig {
    let mut rig = Rig::new(1);
    rig.run(1);
    rig.force(state);
    rig
}

#[test]
fn the_false_operand_is_named_with_its_source_line() {
    let mut rig = in_state("Chase");
    rig.body().sees = true;
    rig.run(1);

    let rule = rig.rule(ATTACK);
    assert_eq!(rule.verdict, Verdict::False);
    assert_eq!(operands(rule.condition.as_ref()), [Some(true), Some(false)]);
    let line = include_str!("rig.rs").lines().nth(rule.line as usize - 1);
    assert!(line.unwrap().contains(ATTACK));
    let summary = rig.explain().summary.join("\n");
    assert!(
        summary.contains("`c.distance < p.melee` was false"),
        "{summary}"
    );
}

#[test]
fn an_operand_that_was_cut_off_is_not_evaluated_whatever_it_gave_before() {
    let mut rig = in_state("Chase");
    rig.body().sees = true;
    rig.run(1);
    rig.body().sees = false;
    rig.run(1);
    assert_eq!(
        operands(rig.rule(ATTACK).condition.as_ref()),
        [Some(false), None]
    );
}

#[test]
fn explaining_evaluates_nothing() {
    let mut rig = Rig::new(1);
    rig.run(3);
    rig.body().sees = true;
    assert_eq!(rig.rule("when c.look()").verdict, Verdict::False);
    assert_eq!(rig.body().looks.get(), 3);
}

#[test]
fn a_span_tells_its_time_left_until_it_is_broken() {
    let mut rig = in_state("Chase");
    rig.run(4);
    let rule = rig.rule(FORGET);
    assert_eq!(
        (rule.verdict, rule.time_left),
        (Verdict::Timing, Some(0.625))
    );

    rig.body().sees = true;
    rig.run(1);
    let rule = rig.rule(FORGET);
    assert_eq!((rule.verdict, rule.time_left), (Verdict::False, None));
}

#[test]
fn a_state_that_is_entered_again_has_no_verdicts_from_before() {
    let mut rig = in_state("Chase");
    rig.run(2);
    rig.force("Chase");
    let rule = rig.rule(ATTACK);
    assert_eq!((rule.verdict, rule.time), (Verdict::NotEvaluated, None));
    assert_eq!(operands(rule.condition.as_ref()), [None, None]);
}

#[test]
fn a_rule_that_is_passed_over_says_for_what() {
    let mut rig = in_state("Calm");
    rig.run(1);
    rig.body().hurt = true;
    rig.run(2);
    assert_eq!(rig.rule("when c.hurt").verdict, Verdict::Held);
    let second = rig.rule("when c.sees");
    assert_eq!(second.passed_over_for, Some(PassedOver::Holding));
    assert_eq!(operands(second.condition.as_ref()), [None]);

    rig.force("Busy");
    rig.run(1);
    assert_eq!(
        rig.rule("when c.hurt").passed_over_for,
        Some(PassedOver::Committed)
    );
}

#[test]
fn a_signal_rule_awaits_and_then_tells_of_its_guard() {
    const HIT: &str = "on Signal::Hit { amount } if amount > 0";
    let mut rig = in_state("Idle");
    assert_eq!(rig.rule(HIT).verdict, Verdict::Awaiting);
    for (amount, verdict) in [
        (0, Verdict::False),
        (1, Verdict::Reacted),
        (0, Verdict::False),
    ] {
        let signal = json!({ "Hit": { "amount": amount } });
        rig.ask(SendSignal::new(FIRST, signal));
        assert_eq!(rig.rule(HIT).verdict, verdict);
    }
}

#[test]
fn each_arm_of_the_last_choice_has_its_reason() {
    use ArmVerdict::{BadWeight, ConditionFalse, Eligible, NoRepeat, Picked};
    let verdicts = |rig: &mut Rig| -> Vec<_> {
        let choice = rig.explain().choices.remove(0);
        choice.arms.iter().map(|arm| arm.verdict).collect()
    };
    let mut rig = in_state("Pick");
    rig.run(1);
    assert_eq!(
        verdicts(&mut rig),
        [ConditionFalse, BadWeight, Picked, Eligible]
    );
    let arm = rig.explain().choices.remove(0).arms.remove(0);
    assert_eq!(operands(arm.condition.as_ref()), [Some(false), None]);
    let waiting = rig.report().running.remove(0);
    assert_eq!(waiting.label, Some("wait until c.hurt"));
    assert_eq!(operands(waiting.condition.as_ref()), [Some(false)]);

    rig.force("Pick");
    rig.run(1);
    rig.force("Idle");
    assert_eq!(
        verdicts(&mut rig),
        [ConditionFalse, BadWeight, NoRepeat, Picked]
    );
}

#[test]
fn a_gate_is_named_while_it_is_false() {
    let mut rig = Rig::new(1);
    for stunned in [true, false, true] {
        rig.body().stunned = stunned;
        rig.run(1);
        let report = rig.report();
        let gates: Vec<_> = report.suspended_by.iter().map(|it| it.gate.label).collect();
        assert_eq!(gates, Vec::from_iter(stunned.then_some("!c.stunned")));
        assert_eq!(report.agent.suspended, stunned);
        assert!(
            rig.explain()
                .states
                .iter()
                .all(|it| it.suspended == stunned)
        );
    }
}

#[test]
fn the_verdicts_of_a_suspended_state_are_said_to_be_old() {
    let mut rig = Rig::new(1);
    for stunned in [false, true] {
        rig.body().stunned = stunned;
        rig.run(2);
        let summary = rig.explain().summary;
        let line = summary
            .iter()
            .find(|line| line.contains("did not fire"))
            .unwrap();
        assert_eq!(
            line.contains("is not being tried. When it last was, at "),
            stunned,
            "{line}"
        );
    }
}

#[test]
fn an_embedded_brain_is_explained_inside_its_host() {
    let mut rig = in_state("Sleep");
    rig.run(1);
    let ids: Vec<_> = rig.explain().states.into_iter().map(|it| it.id).collect();
    assert_eq!(ids, ["", "Sleep", "Sleep/", "Sleep/Light"]);
    let rule = rig.rule("when p.deep");
    assert_eq!((&*rule.id, rule.verdict), ("Sleep/#0", Verdict::False));

    rig.ask(set_param("fighter", "dozer.deep", true));
    rig.run(1);
    assert_eq!(rig.report().agent.leaves, ["Sleep/Deep"]);
}

#[test]
fn in_a_large_crowd_the_answer_waits_for_the_agents_own_tick() {
    let mut rig = Rig::new(100);
    rig.body().tier = 3;
    rig.run(31);
    let looks = rig.body().looks.get();
    let asked = rig.devtools.client().send(explain(FIRST)).unwrap();
    let why = (0..32).find_map(|_| {
        rig.run(1);
        asked.try_take()
    });
    assert_eq!(
        why.unwrap().unwrap().states[1].rules[0].verdict,
        Verdict::False
    );
    assert_eq!(rig.body().looks.get(), looks + 1);
}

#[test]
fn a_paused_game_says_that_it_has_not_heard() {
    let mut rig = Rig::new(100);
    rig.run(1);
    rig.devtools.set_paused(true);
    let asked = rig.devtools.client().send(explain(FIRST)).unwrap();
    rig.run(1);
    let why = asked.try_take().unwrap().unwrap();
    assert_eq!(why.states[1].rules[0].verdict, Verdict::NotEvaluated);
    assert!(why.summary[1].starts_with("Nothing has been heard"));
}
