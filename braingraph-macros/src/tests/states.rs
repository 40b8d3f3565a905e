//! What the variables, cooldowns, queries and `best` rules of states become in the model.

use super::mistakes::check;
use super::steps::valid;
use crate::model::{Logic, Model, Query, ROOT, Sink};
use crate::tokens::label;

fn brain(body: &str) -> String {
    format!("B(c: &mut C); signals S; commands K; random 4; {body}")
}

fn model(body: &str) -> Model {
    valid(&brain(body))
}

fn described(logic: &Logic) -> String {
    match logic {
        Logic::Operand { tokens, .. } => format!("`{}`", label::expression(tokens)),
        Logic::Query {
            index,
            negated,
            query,
        } => format!("{index}:{}query{query}", if *negated { "!" } else { "" }),
        Logic::Let {
            index,
            pattern,
            value,
            ..
        } => format!(
            "{index}:`{}`=`{}`",
            label::expression(pattern),
            label::expression(value)
        ),
        Logic::Not(inner) => format!("not {}", described(inner)),
        Logic::And(left, right) => format!("({} and {})", described(left), described(right)),
        Logic::Or(left, right) => format!("({} or {})", described(left), described(right)),
    }
}

#[test]
fn a_condition_splits_into_rust_queries_and_bindings() {
    for (written, expected) in [
        ("in A", "0:query0"),
        ("!ready A for 2s", "0:!query0"),
        (
            "a && !(in A || (ready A))",
            "(`a` and not (1:query0 or 2:query1))",
        ),
        ("let 1..=3 = c.n() && x", "(0:`1..=3`=`c.n()` and `x`)"),
        ("a && let P { x } = c. for 1s", "(`a` and 1:`P { x }`=`c.`)"),
        ("in A && c.", "(0:query0 and `c.`)"),
        ("ready for p.cooldown", "`ready`"),
        (
            "ready(x) || ready.x || c.ready",
            "((`ready(x)` or `ready.x`) or `c.ready`)",
        ),
        ("m!(ready A)", "`m!(ready A)`"),
        (
            "if let P(x) = y { x } else { z }",
            "`if let P(x) = y { x } else { z }`",
        ),
    ] {
        let model = model(&format!(
            "state A {{ cooldown 1s; when {written} => {{}} }}"
        ));
        assert_eq!(described(&model.conditions[0].logic), expected);
    }
}

#[test]
fn a_condition_knows_its_queries_and_what_it_binds() {
    let model = model(
        "state A { cooldown 1s; when let (a, None) = x && ready A && let P(b) | Q(b) = a => {} when in A => {} }",
    );
    let [binding, plain] = &model.conditions[..] else {
        panic!("two conditions")
    };
    assert!(binding.binds() && !plain.binds());
    assert_eq!(binding.bound_names(), ["a", "b"]);
    assert!(binding.queries[0].0 == Query::Ready && plain.queries[0].0 == Query::In);
    assert_eq!(model.other_mentions, ["A", "A"]);
}

#[test]
fn a_binding_with_no_value_yet_gets_one_error() {
    check(
        &brain("state A { when let Some(x) = => {} }"),
        &["expected a value"],
    );
}

#[test]
fn the_new_words_are_still_names() {
    for name in [
        "ready", "cooldown", "best", "variant", "margin", "replace", "extend",
    ] {
        let model = valid(&format!(
            "{name}({name}: &mut C); random 4; initial {name} if {name}.{name}; initial {name};
             state {name} {{
                 when {name} for {name}.{name} => {name};
                 after {name}.{name} if {name}.{name} as u8 > 0 => {name} {{ {name}.go(); }}
                 sequence {{
                     {name}.go(); {name}(1); wait {name}.{name};
                     if {name}.{name} {{}} if {name} {{}}
                     choose {{ {name} if {name} => {{}} {name}.{name} if {name}.{name} cooldown {name} => {{}} 1 if {name} cooldown 2s => {{}} }}
                 }}
             }}"
        ));
        assert!(model.conditions.iter().all(|it| it.queries.is_empty()));
        let arms = model.steps.iter().find_map(|step| match &step.kind {
            crate::model::StepKind::Choice { arms, .. } => Some(arms),
            _ => None,
        });
        let times: Vec<_> = arms
            .unwrap()
            .iter()
            .map(|arm| arm.cooldown.as_ref().map(|it| &*it.code.label))
            .collect();
        assert_eq!(times, [None, Some(name), Some("2s")]);
    }
}

#[test]
fn a_state_has_variables_that_its_descendants_can_assign() {
    let model = model(
        r#"initial A(1).Inner(c.);
        state A(x: u8, #[cfg(off)] gone: u8, #[brain(was = "z")] mut y: Duration = 2s) {
            #[brain(was = "old")] let mut n: u8 = c.;
            #[cfg(off)] let other: u8 = 0;
            #[cfg(off)] cooldown 1s;
            cooldown c.;
            state Inner(k: u8 = 0) { sequence { y = run K; n = run K; } }
        }"#,
    );
    let (state, initial) = (&model.states[1], &model.states[ROOT].initial[0].target);
    assert_eq!(
        (&state.arguments[..], &state.lets[..]),
        (&[0, 1][..], &[2][..])
    );
    assert_eq!(
        model.variables[1].value.as_ref().unwrap().nanos,
        Some(2_000_000_000)
    );
    assert_eq!(
        [&model.variables[1].was, &model.variables[2].was],
        [&["z"], &["old"]]
    );
    assert_eq!(model.variables[2].value.as_ref().unwrap().code.label, "c.");
    assert_eq!(state.cooldown.as_ref().unwrap().code.label, "c.");
    assert_eq!(model.target_label(initial), "A(1).Inner(c.)");
    assert!(matches!(
        model.steps[0].kind.sink(),
        Some(Sink::Variable(1))
    ));
    assert!(matches!(
        model.steps[1].kind.sink(),
        Some(Sink::Variable(2))
    ));
}

#[test]
fn a_best_rule_holds_and_stands_for_initial() {
    let model = model(
        "best margin c. { c. if c. => A(c.), #[cfg(off)] 3 => Gone; 2 => Z } state A(x: u8); state Z;",
    );
    let rule = &model.rules[0];
    assert_eq!(rule.label, "best margin c.");
    let arms: Vec<_> = rule
        .arms
        .iter()
        .map(|arm| (&*arm.score.label, arm.condition, arm.target.state))
        .collect();
    assert_eq!(arms, [("c.", Some(0), 1), ("2", None, 2)]);
    assert!(
        model.can_hold(rule) && model.yields_to_holding(rule) && model.yields_to_committed(rule)
    );
    assert!(model.states[ROOT].initial.is_empty());
}

#[test]
fn arguments_are_needed_just_where_a_state_may_be_entered() {
    let fight = |inner: &str, outer: &str| {
        brain(&format!(
            "initial F(1); {outer} state F(a: u8, b: u8 = 0) {{ state G(g: u8 = 0) {{ state H {{ {inner} tick {{}} }} }} }}"
        ))
    };
    for inner in [
        "on S => F;",
        "on S => G(1).H;",
        "on S => F(1, 2).G().H;",
        "sequence { goto H; }",
    ] {
        check(&fight(inner, ""), &[]);
    }
    check(&fight("on S => F().H;", ""), &["write `F(a).H`"]);
    check(&fight("", "on S => G(2).H;"), &["write `F(a).G(2).H`"]);
    check(&fight("", "on S => history F;"), &["write `F(a)`"]);
}

#[test]
fn the_warnings_know_cooldowns_and_variables() {
    let cool = "state Cool { cooldown 1s; after 1s => A; }";
    for (body, expected) in [
        ("when x => Cool; when x => A;", &[][..]),
        ("when x => A; when x => Cool;", &["can never fire"]),
        ("sequence { goto Cool; }", &["fails during a cooldown"]),
        ("sequence { wait until ready Cool; goto Cool; }", &[]),
        ("sequence { choose { 1 => goto Cool, 1 => wait 1s } }", &[]),
        (
            "sequence { choose { 1 => goto Cool } else { wait 1s; } wait 1s; }",
            &[],
        ),
        (
            "sequence { choose { 1 cooldown 2s => wait 1s } } on S => Cool;",
            &["`choose` can fail"],
        ),
        (
            "sequence { goto Cool; wait 1s; } failed => A;",
            &["cannot be reached"],
        ),
        (
            "when x => Cool; state In { let x: bool = y; when x => A; }",
            &[],
        ),
        (
            "when x => A; on S => Cool; state In { let x: bool = y; when x => A; }",
            &[],
        ),
    ] {
        check(
            &brain(&format!("initial A; state A {{ {body} }} {cool}")),
            expected,
        );
    }
    for (condition, line, expected) in [
        ("x", "", &["on every tick"][..]),
        ("let Some(t) = c.foe()", "", &["on every tick"]),
        ("x", "cooldown 1s;", &[]),
        ("in A", "", &["`when in A` can never fire"]),
        ("n > 0", "", &[]),
        ("c.odd()", "let m: u8 = c.count();", &[]),
    ] {
        check(
            &brain(&format!(
                "initial A; state A(n: u8 = 0) {{ when {condition} => Z(1); }} state Z(n: u8) {{ {line} when {condition} => A(0); }}"
            )),
            expected,
        );
    }
    check(
        &brain(
            "parallel state P { state L { initial Whole; state Whole { on S => Broken; } state Broken; } state R { when in Broken => {} } }",
        ),
        &[],
    );
}
