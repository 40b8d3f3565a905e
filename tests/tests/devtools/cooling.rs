//! Cooldowns, scores, and the operands that are not plain Rust.

use braingraph::devtools::ops::{ArmVerdict, GetAgent, PassedOver, Verdict};
use serde_json::json;

use crate::prison::Prison;
use crate::rig::{explain, force, operands, rule};

const BEST: &str = "best margin 0.25";

#[test]
fn a_rule_whose_target_cools_says_for_how_long() {
    let mut prison = Prison::new();
    prison.ask(force("warden", "Lunge").arguments(json!({"foe": 7})));
    prison.ask(force("warden", "Chase"));
    prison.run(5);
    prison.says("was passed over, as Lunge is cooling for 3.50s more.");
    prison.says("`ready Lunge` was false, `in Chase` was not evaluated");
    let passed = rule(&prison.explain(), "when c.near");
    assert_eq!(passed.passed_over_for, Some(PassedOver::Cooling));
    let cooling = passed.cooling.unwrap();
    assert_eq!(
        (cooling.state.as_deref(), cooling.time_left),
        (Some("Lunge"), Some(3.5))
    );
    assert_eq!(prison.ask(GetAgent::new("warden")).cooling, [cooling]);

    // A past moment keeps the time that was left then.
    prison.ask(force("warden", "Chase"));
    prison.run(30);
    let past = prison.ask(explain("warden").transition(3));
    assert_eq!(
        rule(&past, "when c.near").cooling.unwrap().time_left,
        Some(3.5)
    );
    assert_eq!(prison.explain().cooling, []);
    prison.says("`ready Lunge` was true, `in Chase` was true, `hits > 8` was false");
}

#[test]
fn a_best_rule_shows_each_score_and_the_pick() {
    let mut prison = Prison::new();
    prison.run(2);
    prison.says(
        "holds, as its target is active: `c.hunger if c.near => Eat` was not eligible, as `c.near` was false; \
         `0.5 => Work` scored 0.75 and was picked.",
    );
    (prison.yard.near, prison.yard.hunger) = (true, 1.0);
    prison.run(2);
    let past = prison.ask(explain("warden").transition(1));
    let scores = |why| -> Vec<_> {
        rule(why, BEST)
            .arms
            .iter()
            .map(|it| (it.weight, it.verdict))
            .collect()
    };
    let (picked, eligible) = (ArmVerdict::Picked, ArmVerdict::Eligible);
    assert_eq!(scores(&past), [(Some(1.0), picked), (Some(0.75), eligible)]);
    let now = prison.explain();
    assert_eq!(scores(&now), [(Some(1.25), picked), (Some(0.5), eligible)]);

    prison.yard.near = false;
    prison.run(2);
    prison.says("=> Eat` was not eligible, as Eat is cooling for 1.88s more");
    assert_eq!(rule(&prison.explain(), BEST).arms[0].condition, None);
}

#[test]
fn the_pick_at_entry_is_told_from_a_transition() {
    let mut prison = Prison::new();
    prison.ask(force("warden", "Calm"));
    assert_eq!(rule(&prison.explain(), BEST).verdict, Verdict::Picked);
    prison.says("picked where to begin");
}

#[test]
fn an_arm_that_cools_is_not_said_to_have_a_false_condition() {
    let mut prison = Prison::new();
    prison.ask(force("warden", "Brawl"));
    prison.run(10);
    let arms = prison.explain().choices.remove(0).arms;
    assert_eq!(
        arms.iter().map(|it| it.verdict).collect::<Vec<_>>(),
        [
            ArmVerdict::Cooling,
            ArmVerdict::ConditionFalse,
            ArmVerdict::Picked
        ]
    );
    prison.says("cooldown 5s => {}` was not eligible, as it is cooling for 3.88s more");
}

#[test]
fn a_condition_that_binds_is_explained_operand_by_operand() {
    let mut prison = Prison::new();
    (prison.yard.foe, prison.yard.near) = (Some(7), true);
    prison.run(1);
    let why = rule(&prison.explain(), "when let Some(foe) = c.foe && !c.near");
    assert_eq!(operands(why.condition.as_ref()), [Some(true), Some(true)]);
    prison.says("`let Some(foe) = c.foe` was true, `c.near` was true");
}
