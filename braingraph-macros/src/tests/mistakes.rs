//! The errors and warnings for steps and routines. The `diagnostics` test shows where they point.

use super::steps::{analyse, brain};

/// There must be one message for each of `expected`, which holds it.
pub fn check(source: &str, expected: &[&str]) {
    let (_, diagnostics) = analyse(source);
    let errors = diagnostics.errors.iter().map(ToString::to_string);
    let found: Vec<_> = errors
        .chain(diagnostics.warnings.into_iter().map(|it| it.message))
        .collect();
    let agree = found.len() == expected.len()
        && found
            .iter()
            .zip(expected)
            .all(|(message, part)| message.contains(part));
    assert!(agree, "{source:.400}\ngave {found:?}");
}

#[test]
fn an_exported_routine_holds_only_a_sequence() {
    for (body, message) in [
        ("", "has no steps"),
        ("params p { x: u8 } sequence {}", "as arguments"),
        ("state A { sequence { goto A; } } sequence {}", "no `state`"),
        ("on S::A => {} sequence {}", "`wait on`"),
        (
            "routine Other() {} sequence { call Other(); }",
            "of its own",
        ),
        ("sequence {} sequence {}", "twice"),
        ("sequence { goto A; }", "has no `goto`"),
        ("sequence { call Exported(); }", "cannot call itself"),
        ("sequence { wait on S::A; }", "needs a signal type"),
    ] {
        check(&format!("Exported(c: &mut C); {body}"), &[message]);
    }
    check(
        "Exported(c: &mut C) -> u8; sequence { wait 1s; }",
        &["can reach its end"],
    );
    check(
        "Exported<C>(c: &mut C, to: C); sequence {}",
        &["generic of the header"],
    );
    check(
        "Exported(c: &mut C, c: u8); sequence {}",
        &["duplicate argument", "first declared"],
    );
}

#[test]
fn a_mistake_gets_one_message() {
    for (routines, steps, message) in [
        ("#[cfg(no)] routine Go() {}", "call Go();", "compiled out"),
        ("", "race { #[cfg(no)] wait 1s; }", "compiled out"),
        ("routine Go() { call Go(); }", "", "cannot call itself: "),
        (
            "routine Go() -> u8 { return run K::A; }",
            "",
            "take the result first",
        ),
        ("routine Go() { defer { a || return; } }", "", "plain Rust"),
        ("routine Go {}", "call Go(1);", "parentheses"),
        ("routine Go(a) {}", "call Go(1);", "needs a type"),
        (
            r#"#[brain(was = "B")] routine A() {} routine B() {}"#,
            "",
            "present name",
        ),
        (
            "",
            r#"let a: u8 = 0; #[brain(was = "a")] let b: u8 = 0;"#,
            "present name",
        ),
        ("", r#"#[brain(was = "a")] run K;"#, "remove `was`"),
        ("", "call Go()?;", "remove `?`"),
        ("", "call Go::<u8>(1);", "no generics"),
        ("", "defer c.go();", "braces"),
        ("", "let d: Duration = 2;", "2s"),
        ("", "bb.v += run K;", "a result goes into"),
        ("", "{ for x: u8 in xs {} }", "a `for` with a type"),
        ("", "{ timeout 1s {} }", "`timeout` is a step"),
        ("", "{ defer { c.go() } }", "`defer` is a step"),
    ] {
        check(&brain(routines, steps), &[message]);
    }
}

#[test]
fn calls_are_bounded_in_number_and_depth() {
    let chain = |length: usize, calls: usize| {
        let routine = |at| {
            format!(
                "routine R{at}() {{ {} }}",
                format!("call R{}();", at + 1).repeat(calls)
            )
        };
        let routines: String = (0..length).map(routine).collect();
        brain(
            &format!("{routines} routine R{length}() {{}}"),
            "call R0();",
        )
    };
    check(&chain(13, 2), &[]);
    check(&chain(14, 2), &["at most 16384 steps"]);
    check(&chain(100, 2), &["at most 16384 steps"]);
    check(&chain(127, 1), &[]);
    check(&chain(128, 1), &["at most 128 deep"]);
    check(&chain(2000, 1), &["at most 128 deep"]);
}

#[test]
fn a_failure_is_followed_out_of_branches_and_routines() {
    let routines = "routine Sure() { run K else {} } routine Unsure() { if x { fail; } }";
    for (steps, warnings) in [
        ("call Sure(); let a: u8 = 1; wait on S::A;", &[][..]),
        (
            "race { run K; call Unsure(); } else {} timeout 1s { fail; } else {}",
            &[],
        ),
        ("call Unsure();", &["`call Unsure()` can fail"]),
        ("call Outside();", &["`call Outside()` can fail"]),
        ("join { wait 1s; run K; }", &["`run K` can fail"]),
        ("timeout 1s { wait 2s; }", &["`timeout 1s` can fail"]),
        (
            "for x: u8 in xs { let a: u8 = f(x)?; }",
            &["`let a: u8 = f(x)?` can fail"],
        ),
        ("call Unsure() else { fail; }", &["takes this failure"]),
    ] {
        check(&brain(routines, steps), warnings);
    }
    check("Exported(c: &mut C); commands K; sequence { run K; }", &[]);
}

#[test]
fn a_step_is_unreachable_after_one_that_cannot_go_on() {
    let routines = "routine Endless() { loop { wait 1s; } } routine Ends() { loop { return; } }";
    for (steps, warnings) in [
        ("race { call Endless(); call Ends(); }", &[][..]),
        ("timeout 1s { call Endless(); } else {}", &[]),
        ("loop { join { wait 1s; break; } }", &[]),
        (
            "loop { join { break; wait 1s; } }",
            &["an earlier branch always ends `join`"],
        ),
        ("call Endless();", &["past `call Endless()`"]),
        ("join { call Endless(); wait 1s; }", &["past `join`"]),
        (
            "race { { wait 2s; goto A; } { wait 1s; goto A; } }",
            &["past `race`"],
        ),
    ] {
        check(&brain(routines, &format!("{steps} wait 1s;")), warnings);
    }
    check(
        &brain("routine Go() { return; wait 1s; }", ""),
        &["past `return`"],
    );
}

#[test]
fn code_that_runs_between_two_rules_keeps_the_second_alive() {
    let regions = |step: &str| {
        format!(
            "B(c: &mut C); signals S; parallel state P {{ on S::A if *c => P;
             state L {{ sequence {{ {step} }} }} state R {{ on S::A if *c => R; }} }}"
        )
    };
    check(&regions("wait on S::A;"), &["can never fire"]);
    check(&regions("wait on S::A => { *c = true; }"), &[]);

    let deadline = |step: &str| {
        format!(
            "B(c: &mut C); commands K; routine Go() {{ {step} }}
             state A {{ sequence {{ call Go(); }} after 1s => A; after 2s => {{}} }}"
        )
    };
    check(&deadline("wait 1s;"), &["can never fire"]);
    check(&deadline("run K else {}"), &[]);
}
