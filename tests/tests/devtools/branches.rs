//! Branches and routines: where they stand, and how they are drawn.

use braingraph::brain;
use braingraph::devtools::ops::{
    ChartStep, GetAgent, GetChart, GetStatus, GetTimeline, SendSignal, SetBreakpoint,
};

use crate::prison::Prison;
use crate::rig::{Body, DT, FIRST, Rig, Signal, force, operands};
use crate::warden::WardenState;

brain! {
    #[allow(dead_end)]
    Greeter(c: &mut Body);
    signals Signal;
    state Greet {
        sequence {
            for guest: u32 in 4..6 {
                defer { c.distance += 1.0; }
                join { wait 125ms; wait on Signal::Hit { amount } if amount == guest; }
            }
        }
    }
}

#[test]
fn a_join_in_a_for_shows_the_item_and_only_the_branch_that_goes_on() {
    let mut rig = Rig::new(0);
    rig.game
        .crowd
        .register_as::<Greeter>("greeter", ())
        .unwrap();
    rig.spawn("greeter");
    rig.run(4);
    rig.ask(SendSignal::new(FIRST, r#"{"Hit": {"amount": 1}}"#));
    assert_eq!(
        rig.explain().summary[1..],
        [
            "Greet is at `wait on Signal::Hit { amount } if amount == guest`, in branch 2 of `join`: `amount == guest` was false.",
            "Greet has `guest = 4`.",
        ]
    );
}

fn searching() -> Prison {
    let mut prison = Prison::new();
    prison.ask(force("warden", "Search"));
    prison.run(3);
    prison
}

#[test]
fn each_branch_has_its_step_its_calls_and_its_time_left() {
    let mut prison = searching();
    let why = prison.explain();
    assert_eq!(
        why.summary[1..],
        [
            "Search is running the command Knock, in `timeout patience` with 1.75s left, in `call Knock(2s)`, in branch 1 of `race`.",
            "Search is at `wait until c.near`, in `call Listen(rooms)`, in branch 2 of `race`: `c.near` was false.",
            "Search is at `wait 1s` with 0.75s left, in branch 3 of `race`.",
            "Search has `rooms = 3`, `patience = 2s`, `knocks = 1`, `turns = 3`, `knocks = 3`.",
        ]
    );
    assert_eq!(operands(why.running[1].condition.as_ref()), [Some(false)]);
    assert!(why.running.iter().all(|it| it.since == Some(0.125)));
    let report = prison.ask(GetAgent::new("warden"));
    assert_eq!(
        (report.running, report.variables),
        (why.running, why.variables)
    );

    prison.run(6);
    prison.says("Search is running the command Shout, in branch 3 of `race`.");
    prison.yard.near = true;
    prison.run(1);
    assert_eq!(prison.explain().running, []);
}

#[test]
fn the_branches_are_known_even_if_nothing_was_heard() {
    let mut prison = Prison::new();
    prison.warden.force(&mut prison.yard, WardenState::Search);
    prison.warden.tick(&mut prison.yard, DT);
    let running = prison.ask(GetAgent::new("warden")).running;
    let places: Vec<_> = running
        .iter()
        .map(|it| (it.label.unwrap(), it.since))
        .collect();
    assert_eq!(
        places,
        [
            ("run Cmd::Knock", None),
            ("wait until c.near", None),
            ("wait 1s", None)
        ]
    );
}

#[test]
fn the_chart_has_a_line_for_every_step_that_a_branch_is_at() {
    let mut prison = searching();
    let root = prison.ask(GetChart::new("Warden")).root;
    let text = |steps: &[ChartStep]| -> Vec<_> {
        steps
            .iter()
            .map(|it| "  ".repeat(it.depth) + it.label)
            .collect()
    };
    let search = &root.children[2].steps;
    assert_eq!(
        text(search),
        [
            "let rooms: u32 = 3",
            "race",
            "  call Knock(2s)",
            "  call Listen(rooms)",
            "  branch",
            "    wait 1s",
            "    run Cmd::Shout"
        ]
    );
    let labels: Vec<_> = root.routines.iter().map(|it| it.label).collect();
    assert_eq!(labels, ["Listen(turns: u32)", "Knock(patience: Duration)"]);

    let lines: Vec<_> = root
        .routines
        .iter()
        .flat_map(|it| &it.steps)
        .chain(search)
        .collect();
    let drawn = |id: &String| -> Vec<_> {
        lines
            .iter()
            .filter(|it| it.id.as_ref() == Some(id))
            .map(|it| it.label)
            .collect()
    };
    let running = prison.explain().running;
    assert_eq!(running[0].step.as_deref(), Some("Knock@2"));
    for branch in running {
        assert_eq!(drawn(&branch.step.unwrap()), [branch.label.unwrap()]);
        for outer in branch.within {
            assert_eq!(drawn(&outer.step), [outer.label]);
        }
    }
}

#[test]
fn the_chart_has_arguments_lets_cooldowns_and_the_arms_of_a_best() {
    let root = Prison::new().ask(GetChart::new("Warden")).root;
    let (calm, combat) = (&root.children[0], &root.children[1]);
    assert_eq!(calm.rules[0].target_label, Some("Combat(foe)"));
    let arms: Vec<_> = calm.rules[1]
        .arms
        .iter()
        .map(|it| (it.label, &*it.target))
        .collect();
    assert_eq!(arms, [("c.hunger if c.near", "Eat"), ("0.5", "Work")]);
    let declared = combat.arguments.iter().chain(&combat.lets);
    assert_eq!(
        declared
            .map(|it| (it.name, it.ty, it.mutable, it.value))
            .collect::<Vec<_>>(),
        [
            ("foe", "u32", false, None),
            ("range", "f32", true, Some("1.5")),
            ("hits", "u32", true, Some("0"))
        ]
    );
    assert_eq!(combat.children[1].cooldown, Some("4s"));
}

#[test]
fn a_routine_is_no_state_in_the_timeline() {
    let mut prison = searching();
    prison.run(20);
    let spans = prison.ask(GetTimeline::new("warden")).spans;
    let states: Vec<_> = spans.iter().map(|it| &it.state).collect();
    assert_eq!(states, ["Work", "Calm", "Search"]);
}

#[test]
fn a_best_rule_hits_a_breakpoint_and_is_the_cause_in_the_timeline() {
    let mut prison = Prison::new();
    prison.run(1);
    prison.ask(SetBreakpoint::new("warden", "Eat"));
    (prison.yard.near, prison.yard.hunger) = (true, 1.0);
    prison.run(3);
    assert_eq!(prison.ask(GetStatus::new()).hit.unwrap().state, "Eat");
    let last = prison
        .ask(GetTimeline::new("warden"))
        .transitions
        .pop()
        .unwrap();
    assert_eq!(
        (&*last.from, &*last.to, last.cause),
        ("Work", "Eat", "best margin 0.25")
    );
}
