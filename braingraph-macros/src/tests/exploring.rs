//! The warnings that come from playing a brain. The `diagnostics` test shows where they point.

use std::fmt::Write;

use super::mistakes;

fn check(body: &str, expected: &[&str]) {
    let head = "B(c: &mut C); signals out: S; commands K; random 4; blackboard bb { v: u8 }";
    mistakes::check(&format!("{head} {body}"), expected);
}

#[test]
fn a_rule_that_pulls_the_brain_back_is_churn() {
    let guard = |pull: &str, onward: &str, attack: &str| {
        format!(
            "initial Idle; when {pull} => Chase; state Idle;
             state Chase {{ tick {{ c.approach(); }} exit {{ c.halt(); }} {onward} }} {attack}"
        )
    };
    let (onward, attack) = (
        "when c.near => Attack;",
        "state Attack { sequence { run K; } done => Chase; }",
    );
    let story = "while `c.sees` and `c.near` hold, the state changes on every tick: \
                 `Attack` → `Chase` (`when c.sees`) → `Attack` (`when c.near`)";
    check(&guard("c.sees", onward, attack), &[story]);
    check(
        &guard("c.sees()", "when c.distance() < 2.0 => Attack;", attack),
        &["every tick"],
    );
    check(
        &guard("c.d < 9", "when 2 >= c.d => Attack;", attack),
        &["every tick"],
    );
    for (pull, onward, attack) in [
        ("c.far()", "when c.near() => Attack;", attack),
        ("c.sees", "when c.lost() => Attack;", attack),
        ("c.d > 5", "when c.d < 2 => Attack;", attack),
        ("!c.within(5)", "when c.within(2) => Attack;", attack),
        ("c.mode == Hunt", "when c.mode == Kill => Attack;", attack),
        ("c.hungry", "when c.stuffed => Idle;", ""),
        ("c.sees && !in Attack", onward, attack),
        ("c.sees", "when c.near for 1s => Attack;", attack),
        (
            "c.sees",
            onward,
            "committed state Attack { sequence { run K; } done => Chase; }",
        ),
        ("c.sees", onward, "state Attack { cooldown 1s; }"),
        (
            "c.sees",
            onward,
            "state Attack { enter { c.near = false; } }",
        ),
        (
            "c.has_target()",
            onward,
            "state Attack { enter { c.clear_target(); } }",
        ),
        (
            "c.sees && bb.v == 0",
            onward,
            "state Attack { enter { bb.v = 1; } }",
        ),
    ] {
        check(&guard(pull, onward, attack), &[]);
    }
}

#[test]
fn two_conditions_are_churn_only_if_they_are_known_to_overlap() {
    for (pull, onward, is_churn) in [
        ("c.sees_player()", "c.in_range()", true),
        ("c.hears_noise()", "c.can_see()", true),
        ("c.has_target()", "c.dist <= 2.0", true),
        ("let Some(it) = c.foe()", "c.in_melee() && c.armed", true),
        ("c.ammo == 0", "c.reloaded()", false),
        ("c.is_night()", "c.is_day()", false),
        ("c.under_fire()", "c.is_safe()", false),
        ("c.tired", "c.energy >= 1.0", false),
        ("c.dist > 30.0", "c.at_home()", false),
        ("c.sees", "c.dist > 30.0", false),
        ("c.sees", "c.out_of_range()", false),
        ("!c.sees", "c.near", false),
        ("c.in_melee()", "c.in_bow_range()", false),
    ] {
        check(
            &format!(
                "initial Idle; when {pull} => A; state Idle;
                 state A {{ when {onward} => Z; }} state Z {{ after 1s => Idle; }}"
            ),
            if is_churn { &["every tick"] } else { &[] },
        );
    }
}

#[test]
fn one_condition_that_drives_a_whole_cycle_is_churn() {
    for (there, back, expected) in [
        ("c.x", "when c.x => A;", &["Negate one"][..]),
        ("c.x && c.y", "when c.y => A;", &["every tick"]),
        ("c.d < 2", "when 2 > c.d => A;", &["every tick"]),
        (
            "let Some(it) = c.foe()",
            "when c.foe().is_some() => A;",
            &["every tick"],
        ),
        ("c.x", "sequence { goto A; }", &["`Z` (`when c.x`)"]),
        ("c.x", "sequence { #[allow(flip_flop)] goto A; }", &[]),
        ("c.x", "#[allow(churn)] when c.x => A;", &[]),
        ("c.x", "when c.y => A;", &[]),
        ("c.d > 2", "when c.d <= 2 => A;", &[]),
        ("c.d == 2", "when 2 != c.d => A;", &[]),
        ("c.foe.is_some()", "when c.foe.is_none() => A;", &[]),
        ("random()", "when random() => A;", &[]),
        ("c.x", "sequence { run K; } done => A;", &[]),
        ("c.x", "sequence { wait 1s; } done => A;", &[]),
        ("c.x", "sequence { c.eat(); } done => A;", &[]),
        ("bb.v < 3", "tick { bb.v += 1; } when bb.v < 3 => A;", &[]),
        ("c.x", "when c.y => Z; after 1s => A;", &[]),
    ] {
        check(
            &format!("initial A; state A {{ when {there} => Z; }} state Z {{ {back} }}"),
            expected,
        );
    }
}

#[test]
fn raised_signals_that_chase_each_other_are_churn() {
    for (answer, expected) in [
        (
            "=> { out.raise(S::Ping); }",
            &["`on S::Pong` → `on S::Ping` → `on S::Pong`"][..],
        ),
        (
            "=> { out.raise(S::Ping); out.raise(S::Ping); }",
            &["chase each other"],
        ),
        ("=> { out.raise(S::Other); }", &[]),
        ("=> { if c.x { out.raise(S::Ping); } }", &[]),
        ("if bb.v < 3 => { bb.v += 1; out.raise(S::Ping); }", &[]),
    ] {
        check(
            &format!("on S::Ping => {{ out.raise(S::Pong); }} on S::Pong {answer} state A;"),
            expected,
        );
    }
}

#[test]
fn what_no_play_takes_is_starved_and_is_told_once() {
    let others = "state Y { after 1s => A; } state Z { sequence { wait 1s; } done => A; }";
    // A host's transition can enter an embedded brain, which then acts before it searches.
    check(
        &format!(
            "initial A; state A {{ when c.x => Y; when !c.x => Z; sequence {{ wait 1s; }} }} {others}"
        ),
        &[],
    );
    for (body, expected) in [
        (
            "when c.x => Y; when c.y && c.x => Z;",
            &["`when c.x` in `A` comes first, so move this rule above"][..],
        ),
        ("when c.x && c.y => Y; when c.x => Z;", &[]),
        (
            "when c.x => Y; when c.y => { c.f(); } when c.y && c.x => Z;",
            &[],
        ),
        (
            "when c.d < 2 => Y; when c.d >= 2 => Y; after 1s => Z;",
            &["`after 1s` can never fire"],
        ),
        (
            "when c.x => Y; #[allow(shadowed_rule)] when c.y && c.x => Z;",
            &[],
        ),
        (
            "when c.x => Y; #[allow(starved)] when c.y && c.x => Z;",
            &[],
        ),
        (
            "gate c.x; when !c.x => Y; on S::A => Z;",
            &["the gate of `A`"],
        ),
        ("on S::A => Y; when in Y => Z;", &["never matches"]),
        ("on S::A(n) if n > 1 => Y; on S::B(n) if n > 1 => Z;", &[]),
        (
            "sequence { wait 1s; } failed => Y; done => Z;",
            &["never fails"],
        ),
        (
            "sequence { loop { wait 1s; } } on S::A => Y; done => Z;",
            &["never ends"],
        ),
        (
            "sequence { if c.x { if !c.x { goto Y; } } } done => Z;",
            &["`if !c.x` never leads here"],
        ),
        (
            "sequence { if c.x { c.f(); if !c.x { goto Y; } } } done => Z;",
            &[],
        ),
        (
            "sequence { if c.x { wait 1s; if !c.x { goto Y; } } } done => Z;",
            &[],
        ),
        (
            "sequence { best { 2 => goto Y, 1 => goto Z } }",
            &["the arm `1` is never picked"],
        ),
        ("sequence { best { 2 if c.x => goto Y, 1 => goto Z } }", &[]),
        (
            "sequence { repeat 3 { if c.x { goto Y; } c.f(); } } done => Z;",
            &[],
        ),
        (
            "on S::A => Y; on S::B => Z; initial P if c.x; initial Q if c.x; initial R; state P; state Q; state R;",
            &["`Q` is never entered"],
        ),
    ] {
        check(
            &format!("initial A; state A {{ {body} }} {others}"),
            expected,
        );
    }
    check(
        "parallel state P { best { c.x() => L; c.y() => R; } state L; state R; }",
        &["the region `L` is always active"],
    );
    check(
        "initial A; state A { when in Forced => {} } #[allow(unreachable_state)] state Forced { after 1s => A; }",
        &[],
    );
}

#[test]
fn an_ending_that_nothing_takes_is_told_with_the_way_there() {
    for (rules, expected) in [
        (
            "done Arrived => Rest;",
            &["`Rest` → `Walk` (`after 1s`) → `GaveUp` (`when c.stuck`)"][..],
        ),
        ("done Arrived => Rest; done => Rest;", &[]),
        ("done Arrived => Rest; after 9s => Rest;", &[]),
        ("on S::A => Rest;", &[]),
    ] {
        let go = "state Go { when c.there => Arrived; when c.stuck => GaveUp; }";
        let walk = format!("initial Go; {rules} {go} final state Arrived; final state GaveUp;");
        check(
            &format!("initial Rest; state Rest {{ after 1s => Walk; }} state Walk {{ {walk} }}"),
            expected,
        );
    }
}

#[test]
fn a_failure_that_is_left_or_cannot_come_is_no_mistake() {
    for (body, expected) in [
        ("sequence { run K; } after 1s => A;", &[][..]),
        ("sequence { run K; } after 1s => {}", &["`run K` can fail"]),
        (
            "sequence { choose { 1 if c.x => {} 1 if !c.x => {} } }",
            &[],
        ),
        (
            "sequence { best { c.f() if c.d < 2 => {} 1 if c.d >= 2 => {} } run K; }",
            &["`run K` can fail"],
        ),
        (
            "sequence { choose { 1 if c.x => {} 1 if !c.y => {} } }",
            &["`choose` can fail"],
        ),
        ("sequence { if c.x { choose { 1 if c.x => {} } } }", &[]),
    ] {
        check(&format!("state A {{ {body} }}"), expected);
    }
}

/// Six regions of four states, of which the last has a starved rule.
fn regions(extra: &str) -> String {
    let mut text = "parallel state P {".to_owned();
    for region in 0..6 {
        write!(text, "state R{region} {{ initial S{region}0; {extra}").unwrap();
        for state in 0..4 {
            let (flag, next) = (
                format!("c.x{region}{state}"),
                format!("S{region}{}", (state + 1) % 4),
            );
            let starved =
                format!("when {flag} && c.y => {next};").repeat(usize::from(region * state == 15));
            write!(
                text,
                "state S{region}{state} {{ when {flag} => {next}; {starved} }}"
            )
            .unwrap();
        }
        text += "}";
    }
    text + "}"
}

#[test]
fn regions_are_explored_apart_unless_they_interact() {
    check(&regions(""), &["can never fire"]);
    // These can all leave the others, and together they are past the limit of work.
    let entangled = regions("on S::A => P;");
    check(&entangled, &[]);
    check(
        &format!("initial P; {entangled} state Lost;"),
        &["`Lost` cannot be reached"],
    );
    check(
        "parallel state P { state L { initial A; state A { on S::A => Z; } state Z; } state R { when in Z => {} } }",
        &[],
    );
}
