//! What steps and routines become in the model.

use crate::model::{self, Callee, Model, ROOT, Sink, StepKind};
use crate::{Configuration, Diagnostics, checks, ir, lints, syntax};

/// The model of a `routine!` if `source` begins with `Exported`, and else of a `brain!`.
pub fn analyse(source: &str) -> (Model, Diagnostics) {
    let mut diagnostics = Diagnostics::default();
    let (mut configuration, _) = Configuration::split(quote::quote!(@[false]));
    let parse = if source.starts_with("Exported") {
        syntax::parse_routine
    } else {
        syntax::parse
    };
    let mut tree = parse(
        source.parse().unwrap(),
        &mut configuration,
        &mut diagnostics,
    )
    .unwrap();
    checks::tree(&mut tree, &mut diagnostics);
    let model = model::build(tree, &mut diagnostics);
    checks::model(&model, &mut diagnostics);
    if !diagnostics.has_errors() {
        let (program, sources) = ir::lower::brain(&model);
        lints::run(&model, &program, &sources, &mut diagnostics);
    }
    (model, diagnostics)
}

pub fn brain(routines: &str, steps: &str) -> String {
    format!(
        "B(c: &mut C); signals S; commands K; random 4; blackboard bb {{ v: u8 }} {routines} \
         state A {{ sequence {{ {steps} }} }}"
    )
}

pub fn valid(source: &str) -> Model {
    let (model, diagnostics) = analyse(source);
    let errors: Vec<_> = diagnostics.errors.iter().map(ToString::to_string).collect();
    assert_eq!(errors, [""; 0], "{source}");
    model
}

fn labels(model: &Model) -> Vec<&str> {
    model.steps.iter().map(|step| &*step.label).collect()
}

#[test]
fn rust_that_begins_with_a_keyword_stays_rust() {
    for statement in [
        "call(x);",
        "call.x();",
        "call::go();",
        "call!(x);",
        "call = 3;",
        "timeout.reset();",
        "timeout(x);",
        "timeout!{ x }",
        "timeout(x).y = P { x };",
        "timeout *= 2;",
        "race.x();",
        "join(a);",
        "join { a: 1 }.go();",
        "defer!(x);",
        "defer(|| x);",
        "fail();",
        "fail = true;",
        "fail!();",
        "bb.v = run(3);",
        "bb.v = run;",
        "bb.v = call.x;",
        "bb.v = run as u8;",
        "bb.v = run - 1;",
        "for x in xs { f(x); }",
        "for a::B(x) in xs { f(x); }",
        "{ let a = [fail; 3]; match race { join { a } => fail, _ => fail } }",
        "{ if x { return; } }",
    ] {
        let model = valid(&brain("", statement));
        assert!(
            matches!(&model.steps[..], [step] if matches!(step.kind, StepKind::Action(model::Action::Rust(_)))),
            "{statement}"
        );
    }
    valid("routine(c: &mut C); state routine;");
}

#[test]
fn on_is_a_keyword_only_before_a_pattern() {
    let is_signal = |step: &str| {
        matches!(
            valid(&brain("", step)).steps[0].kind,
            StepKind::WaitOn { .. }
        )
    };
    for time in [
        "on",
        "on.x",
        "on * 2",
        "on(1, 2)",
        "on[0]",
        "on::X",
        "on..on",
        "on as f32",
        "on - if a { b } else { d }",
    ] {
        assert!(!is_signal(&format!("wait {time};")), "{time}");
    }
    for pattern in [
        "S::A",
        "_",
        "3 | 4",
        "S::B { x } if x > 1",
        "(A, _)",
        "(A, B) if ok",
        "&x => { f(x); }",
        "pair @ (A, B)",
    ] {
        assert!(is_signal(&format!("wait on {pattern};")), "{pattern}");
    }
}

#[test]
fn a_label_is_the_step_without_the_steps_in_it() {
    let model = valid(&brain(
        "",
        "let mut a: u8 = c.f()? else { fail; }; bb.v = run K::A; for x: u8 in 0..a { race { call m::Go(2s, x,); } }
         timeout 1s { defer { c.g(); } best { 1 => wait on S::A(y) if y => { a = 1; }, 2 => wait on S::B, 3 => fail } }",
    ));
    assert_eq!(
        labels(&model),
        [
            "let mut a: u8 = c.f()?",
            "fail",
            "bb.v = run K::A",
            "for x: u8 in 0..a",
            "race",
            "call m::Go(2s, x)",
            "timeout 1s",
            "defer { c.g(); }",
            "best",
            "wait on S::A(y) if y => { a = 1; }",
            "wait on S::B",
            "fail",
        ]
    );
}

#[test]
fn an_assignment_finds_the_innermost_variable() {
    let model = valid(&brain(
        "",
        "let mut a: u8 = 0; if x { let mut a: u8 = run K else { a = run K; fail; }; a = run K; } a = run K;",
    ));
    let assigned = model.steps.iter().filter_map(|step| match step.kind {
        StepKind::Run {
            sink: Some(Sink::Variable(id)),
            ..
        } => Some(id),
        _ => None,
    });
    assert_eq!(assigned.collect::<Vec<_>>(), [0, 1, 0]);
}

#[test]
fn the_steps_of_routines_come_first() {
    let model = valid(&brain(
        r#"#[cfg(no)] routine Walk() { fail; }
           routine Walk(#[brain(was = "n")] mut far: u8) { far = call Pick(); c.all(|x| { return x; }); }
           routine Pick() -> u8 { return 1; }"#,
        "call Walk(2); call Talk();",
    ));
    let owners: Vec<_> = model
        .steps
        .iter()
        .map(|it| (it.state, it.routine))
        .collect();
    assert_eq!(
        owners,
        [
            (ROOT, Some(0)),
            (ROOT, Some(0)),
            (ROOT, Some(1)),
            (1, None),
            (1, None)
        ]
    );
    assert_eq!(
        (model.states[ROOT].steps.len(), &model.states[1].steps),
        (0, &(3..5))
    );
    assert_eq!(model.variables[model.routines[0].arguments[0]].was, ["n"]);
    assert!(matches!(
        model.steps[0].kind,
        StepKind::Call {
            callee: Callee::Routine(1),
            ..
        }
    ));
    assert!(matches!(
        model.steps[4].kind,
        StepKind::Call {
            callee: Callee::External(_),
            ..
        }
    ));
}

#[test]
fn an_exported_routine_is_a_root_with_one_sequence() {
    let model = valid(
        "Exported<C>(c: &mut C, mut n: u8) -> u8 where C: P; commands K; sequence { n = run K; return n; }",
    );
    let routine = model.exported.as_ref().unwrap();
    assert_eq!(
        (&routine.arguments[..], routine.output.is_some()),
        (&[0][..], true)
    );
    assert_eq!(model.states[1].label(), "Exported");
    assert_eq!(model.states[1].sequence(), Some(&[0, 1][..]));
}

#[test]
fn half_typed_code_reaches_the_model() {
    let (model, _) = analyse(&brain(
        "routine Go(a: u8, b: u8) -> u8 { return c.; }",
        "let a: u8 = c. call Go(c.); for x: u8 in c. { } timeout c. { } wait on S:: if c. => { c. } c. race { run c. }",
    ));
    assert!(model.is_sound);
    assert_eq!(
        labels(&model),
        [
            "return c.",
            "let a: u8 = c.",
            "call Go(c.)",
            "for x: u8 in c.",
            "timeout c.",
            "wait on S:: if c. => { c. }",
            "c.",
            "race",
            "run c.",
        ]
    );
    let StepKind::Call { arguments, .. } = &model.steps[2].kind else {
        panic!("the call was replaced");
    };
    let values: Vec<_> = arguments
        .values
        .iter()
        .map(|it| it.code.tokens.to_string())
        .collect();
    assert_eq!(values, ["c .", ""]);
}
