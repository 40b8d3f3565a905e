//! What an observer hears.

use braingraph::observer::{Event, EventKind, Scope};
use braingraph::prelude::*;
use braingraph::{Call, Observed, Report};

use crate::rig::{Game, Name, Rig, ms};

fn describe(kind: EventKind<'_>) -> String {
    match kind {
        EventKind::Entered(state) => format!("entered {}", state.name),
        EventKind::Exited(state) => format!("exited {}", state.name),
        EventKind::Transition {
            from, to, cause, ..
        } => format!("{} to {}: {}", from.name, to.name, cause.label()),
        EventKind::Reaction(rule) => format!("reaction {}", rule.label),
        EventKind::Held(rule) => format!("held {}", rule.label),
        EventKind::PassedOver { rule, reason, .. } => format!("{reason:?} passes {}", rule.label),
        EventKind::Timer { rule, left, .. } => format!("{left:?} left of {}", rule.label),
        EventKind::Operand {
            condition,
            index,
            value,
            ..
        } => format!("operand {} {value}", condition.operands()[index]),
        EventKind::Condition {
            condition, value, ..
        } => format!("{} is {value}", condition.label),
        EventKind::Step(step) => format!("step {}", step.label),
        EventKind::Command {
            state,
            command,
            action,
            ..
        } => format!("{} {command:?} {action:?}", state.name),
        EventKind::Choice {
            weights,
            passed_over,
            picked,
            ..
        } => format!("{weights:?} without {passed_over:?} gives {picked:?}"),
        EventKind::Done { state, failed, .. } => format!("done {} failed={failed}", state.name),
        EventKind::Signal(signal) => format!("signal {signal:?}"),
        EventKind::Unhandled(signal) => format!("unhandled {signal:?}"),
        other => panic!("no description for {other:?}"),
    }
}

/// The way to an embedded brain, such as `Slot/Inner: `.
fn path(scope: &Scope<'_>) -> String {
    scope.host.map_or_else(String::new, |host| {
        format!(
            "{}{}/{}: ",
            path(host.scope),
            host.state.name,
            scope.graph.name
        )
    })
}

fn hear<B: Think<Game>>(
    rig: &mut Rig<B>,
    call: impl FnOnce(&mut Call<'_, B, Observed<'_>>, &mut Game) -> Report,
) -> Vec<String> {
    let mut lines = Vec::new();
    let mut observer = |event: Event<'_>| lines.push(path(event.scope) + &describe(event.kind));
    call(
        &mut rig.brain.with(&rig.params).observe(&mut observer),
        &mut rig.game,
    );
    lines
}

fn hear_tick<B: Think<Game>>(rig: &mut Rig<B>) -> Vec<String> {
    hear(rig, |call, game| call.tick(game, ms(10)))
}

#[test]
fn entries_exits_signals_and_the_cause_of_each_transition() {
    brain! {
        Moves(c: &mut Game);
        signals out: Name;
        initial A;
        on "go" => { out.raise("stray"); }
        state A { on "go" => B; state A1; }
        state B { sequence { goto End; } }
        final state End;
    }
    let rig = &mut Rig::<Moves>::new();
    assert_eq!(
        hear(rig, |call, game| call.signal(game, "go")),
        [
            "entered Moves",
            "entered A",
            "entered A1",
            r#"signal "go""#,
            r#"reaction on "go""#,
            r#"A1 to B: on "go""#,
            "exited A1",
            "exited A",
            "entered B",
            r#"signal "stray""#,
            r#"unhandled "stray""#,
        ]
    );
    assert_eq!(
        hear_tick(rig),
        [
            "step goto End",
            "B to End: goto End",
            "exited B",
            "entered End",
            "done Moves failed=false"
        ]
    );
    assert_eq!(
        hear(rig, |call, game| call.force(game, MovesState::B)),
        ["End to B: force", "exited End", "entered B"]
    );
    let stop = |call: &mut Call<'_, Moves, Observed<'_>>, game: &mut Game| call.stop(game);
    assert_eq!(hear(rig, stop), ["exited B", "exited Moves"]);
}

#[test]
fn a_condition_is_reported_operand_by_operand_from_its_one_evaluation() {
    brain! {
        Logic(c: &mut Game);
        params p { a: bool = true, b: bool, cut: bool }
        state A { when p.a && !(p.b && p.cut || !c.ask("x")) => {} }
    }
    let rig = &mut Rig::<Logic>::running();
    assert_eq!(
        hear_tick(rig),
        [
            "operand p.a true",
            "operand p.b false",
            r#"operand c.ask("x") false"#,
            r#"p.a && !(p.b && p.cut || !c.ask("x")) is false"#,
        ]
    );
    assert_eq!(rig.game.take_line(), "x?");
}

#[test]
fn why_a_rule_did_not_fire() {
    brain! {
        Reasons(c: &mut Game);
        initial Outer;
        when true => Away;
        state Away;
        committed state Outer {
            initial A;
            when true => A;
            when false => B;
            after 25ms => B;
            state A;
            state B;
        }
    }
    assert_eq!(
        hear_tick(&mut Rig::<Reasons>::running()),
        [
            "Committed passes when true",
            "operand true true",
            "true is true",
            "held when true",
            "Holding passes when false",
            "15ms left of after 25ms",
        ]
    );
}

#[test]
fn steps_commands_choices_and_the_end_of_a_sequence() {
    brain! {
        Acts(c: &mut Game);
        commands Name;
        random 0;
        state A { sequence { choose no_repeat { 1 => run "x"; 2.5 => run "y"; 3 if false => {} } } }
    }
    let rig = &mut Rig::<Acts>::new();
    rig.start();
    assert_eq!(
        hear_tick(rig),
        [
            "step choose no_repeat",
            "operand false false",
            "false is false",
            "[Some(1.0), Some(2.5), None] without None gives Some(0)",
            r#"step run "x""#,
            r#"A "x" Started(Running)"#,
        ]
    );
    assert_eq!(
        hear(rig, |call, game| call.force(game, ActsState::A))[1],
        r#"A "x" Cancelled"#
    );
    assert_eq!(
        hear_tick(rig)[3],
        "[Some(1.0), Some(2.5), None] without Some(0) gives Some(1)"
    );
    assert_eq!(
        hear_tick(rig.answer("y", Status::Failed)),
        [r#"A "y" Polled(Failed)"#, "done A failed=true"]
    );
}

#[test]
fn events_inside_embedded_brains_carry_the_way_to_them() {
    brain! {
        Inner(c: &mut Game);
        initial A;
        state A { when true => End; }
        final state End;
    }
    brain! {
        Middle(c: &mut Game);
        state Slot { embed Inner; }
    }
    brain! {
        Outer(c: &mut Game);
        state Top { embed Middle; }
    }
    assert_eq!(
        hear_tick(&mut Rig::<Outer>::new()),
        [
            "entered Outer",
            "entered Top",
            "Top/Middle: entered Middle",
            "Top/Middle: entered Slot",
            "Top/Middle: Slot/Inner: entered Inner",
            "Top/Middle: Slot/Inner: entered A",
            "Top/Middle: Slot/Inner: operand true true",
            "Top/Middle: Slot/Inner: true is true",
            "Top/Middle: Slot/Inner: A to End: when true",
            "Top/Middle: Slot/Inner: exited A",
            "Top/Middle: Slot/Inner: entered End",
            "Top/Middle: Slot/Inner: done Inner failed=false",
            "Top/Middle: done Slot failed=false",
        ]
    );
}

#[test]
fn done_is_heard_at_once_and_its_rule_after_the_raised_signal() {
    brain! {
        Caller(c: &mut Game);
        signals out: Name;
        state A { sequence { out.raise("stray"); } done => {} }
    }
    let mut rig = Rig::<Caller>::new();
    rig.start();
    let mut lines = hear_tick(&mut rig);
    lines.retain(|line| !line.starts_with("step"));
    assert_eq!(
        lines,
        [
            "done A failed=false",
            "signal \"stray\"",
            "unhandled \"stray\"",
            "reaction done"
        ]
    );
}

#[test]
fn an_after_that_an_ended_command_beats_is_passed_over_and_later_ones_in_silence() {
    brain! {
        Walker(c: &mut Game);
        commands Name;
        initial A;
        state A { sequence { run "x"; } after 10ms => B; after 50ms => B; }
        state B;
    }
    let mut rig = Rig::<Walker>::running();
    let mut lines = hear_tick(rig.answer("x", Status::Done));
    assert!(lines.remove(2).ends_with(" passes after 10ms"));
    assert_eq!(
        lines,
        [
            "0ns left of after 10ms",
            "A \"x\" Polled(Done)",
            "done A failed=false"
        ]
    );
}

#[test]
fn an_after_reports_an_ending_inside_its_state_but_no_step_that_it_stops_before() {
    brain! {
        Walkers(c: &mut Game);
        commands Name;
        initial Both;
        parallel state Both {
            after 10ms => Late;
            state A { sequence { run "x"; } done => {} }
            state B { sequence { run "x"; wait 1s; } }
        }
        state Late;
    }
    let mut rig = Rig::<Walkers>::running();
    assert_eq!(
        hear_tick(rig.answer("x", Status::Done)),
        [
            "0ns left of after 10ms",
            "A \"x\" Polled(Done)",
            "done A failed=false",
            "B \"x\" Polled(Done)",
            "Both to Late: after 10ms",
            "exited B",
            "exited A",
            "exited Both",
            "entered Late",
        ]
    );
}
