//! What `inspect` and `Debug` show of a running brain.

use std::time::Duration;

use braingraph::inspect::{Branch, Pause, Sequence, View};
use braingraph::prelude::*;

#[derive(Debug, Clone)]
pub struct Walk(u8);
#[derive(Debug, Clone)]
pub struct Ping;
pub struct Body;

impl Execute<Walk> for Body {
    fn start(&mut self, _: &Walk) -> Status {
        Status::Running
    }
    fn poll(&mut self, walk: &Walk) -> Status {
        if walk.0 == 0 {
            Status::Done
        } else {
            Status::Running
        }
    }
    fn cancel(&mut self, _: &Walk) {}
}

routine! {
    Go(c: &mut Body, to: u8);
    commands Walk;
    sequence { defer { let _ = to; } run Walk(to); }
}

brain! {
    Guard(c: &mut Body);
    signals Ping;
    routine Patrol(first: u8) { for post: u8 in first..9 { call Go(post + 1); } }
    state Watch {
        sequence {
            let mood: char = 'm';
            join {
                timeout 5s { call Patrol(3); }
                { let gone: u8 = 1; assert_eq!(gone, 1); }
                wait 2s;
                wait on Ping;
                wait until mood == 'x';
            }
        }
    }
}

brain! {
    Post(c: &mut Body);
    signals Ping;
    initial Manned;
    state Manned { embed Guard; when false => Empty; }
    state Empty { sequence {} }
}

fn outline(branch: &Branch<'_>) -> String {
    let frames = branch.frames.iter().map(|frame| {
        let routine = frame.routine().map_or("", |routine| routine.name);
        format!(
            "{routine}{:?} {} +{} > ",
            frame.variables,
            frame.step.label,
            frame.defers.len()
        )
    });
    let pause = match &branch.pause {
        Pause::Branches { branches, left, .. } => {
            let branches = branches
                .iter()
                .map(|it| it.as_ref().map_or("ended".into(), outline));
            format!("{left:?} ({})", branches.collect::<Vec<_>>().join(" | "))
        }
        other => format!("{other:?}"),
    };
    frames.collect::<String>() + &pause
}

fn manned() -> Post {
    let mut post = Post::new();
    post.tick(&mut Body, Duration::ZERO);
    post.tick(&mut Body, Duration::from_millis(500));
    post
}

fn watch(post: &Post) -> String {
    let host = View::of(post);
    let guard = host.embedded(host.active().next().unwrap()).unwrap();
    match guard.sequence(guard.active().next().unwrap()) {
        Some(Sequence::Paused(branch)) => outline(&branch),
        other => panic!("{other:?}"),
    }
}

#[test]
fn each_branch_shows_its_calls_variables_and_what_it_waits_for() {
    let mut post = manned();
    assert_eq!(
        watch(&post),
        "[mood: 'm'] join +0 > None (\
         [] timeout 5s +0 > Some(4.5s) ([] call Patrol(3) +0 > \
         Patrol[first: 3, post: 3] call Go(post + 1) +0 > Go[to: 4] run Walk(to) +1 > Command(Walk(4))) \
         | ended | [] wait 2s +0 > Time(1.5s) | [] wait on Ping +0 > Signal \
         | [] wait until mood == 'x' +0 > Condition)"
    );
    post.signal(&mut Body, Ping);
    assert!(watch(&post).contains("wait on Ping +0 > Turn"));
}

#[test]
fn only_active_states_show_anything() {
    let (manned_row, empty) = (&Post::GRAPH.states[1], &Post::GRAPH.states[2]);
    assert_eq!(View::of(&Post::new()).active().count(), 0);

    let mut post = manned();
    assert!(View::of(&post).sequence(empty).is_none());
    assert!(!View::of(&post).is_in(&Guard::GRAPH.states[1]));
    post.force(&mut Body, PostState::Empty);
    assert!(View::of(&post).embedded(manned_row).is_none());
    assert!(matches!(
        View::of(&post).sequence(empty),
        Some(Sequence::Unstarted)
    ));
    post.tick(&mut Body, Duration::ZERO);
    assert!(matches!(
        View::of(&post).sequence(empty),
        Some(Sequence::Done)
    ));
    assert_eq!(format!("{post:?}"), "Post { active: [Empty], .. }");
}

#[test]
fn debug_shows_variables_and_embedded_brains() {
    assert_eq!(
        format!("{:?}", manned()),
        "Post { active: [Manned], embedded: {Manned: Guard { active: [Watch], \
         variables: {Watch: [mood: 'm', first: 3, post: 3, to: 4]}, .. }}, .. }"
    );
}

#[test]
fn states_show_their_variables_and_cooldowns() {
    routine! {
        Shove(c: &mut ());
        sequence { best { 1.0 => { wait 1s; } 2.0 cooldown 7s => { wait 1s; } } }
    }
    brain! {
        Boxer(c: &mut ());
        initial Fight(4);
        state Fight(foe: u8) {
            let next: u8 = foe + 1;
            cooldown 5s;
            sequence {
                let last: u8 = next + 1;
                best { 1.0 cooldown 3s => { call Shove() else {} } } else {}
                wait until last == 0;
            }
            after 2s => Rest;
        }
        state Rest { after 9s => Fight(1); }
    }
    let (mut boxer, fight) = (Boxer::new(), &Boxer::GRAPH.states[1]);
    boxer.tick(&mut (), Duration::ZERO);
    assert_eq!(
        format!("{boxer:?}"),
        "Boxer { active: [Fight], variables: {Fight: [foe: 4, next: 5, last: 6]}, .. }"
    );
    assert_eq!(View::of(&boxer).own_variables(fight).len(), 2);
    assert_eq!(View::of(&boxer).cooldown(fight), None);

    for _ in 0..3 {
        boxer.tick(&mut (), Duration::from_secs(1));
    }
    let view = View::of(&boxer);
    assert!(view.variables(fight).is_empty());
    assert_eq!(view.cooldown(fight), Some(Duration::from_secs(4)));
    let arms = view.arm_cooldowns(fight);
    let arms: Vec<_> = arms
        .iter()
        .map(|it| (it.graph.name, it.arm, it.left.as_secs()))
        .collect();
    assert_eq!(arms, [("Boxer", 0, 1), ("Shove", 1, 5)]);
}
