//! `choose` and `best`.

use braingraph::prelude::*;

use crate::rig::{Game, Name, Rig, ms};

brain! {
    Dice(c: &mut Game);
    params p { weight: f32 = 2.0 }
    random c.draw();
    state A {
        sequence {
            choose {
                1 if !c.is("no a") => { c.say("a"); }
                p.weight => { c.say("b"); }
                c.read("weight", 1_u8) if !c.is("no c") => { c.say("c"); }
            }
        }
        failed => { c.say("failed"); }
    }
}

fn drawing<B: Think<Game>>(draws: &[u32]) -> Rig<B> {
    let mut rig = Rig::new();
    rig.game.draws.extend(draws);
    rig.start();
    rig
}

#[test]
fn choose_draws_once_and_walks_the_arms_in_order() {
    const QUARTER: u32 = 1 << 30;
    let edges = [
        (0, "a"),
        (QUARTER - 1, "a"),
        (QUARTER, "b"),
        (3 * QUARTER - 1, "b"),
        (3 * QUARTER, "c"),
        (u32::MAX, "c"),
    ];
    for (draw, arm) in edges {
        assert_eq!(
            drawing::<Dice>(&[draw]).tick(1),
            format!("weight? draw {arm}")
        );
    }
}

#[test]
fn a_weight_is_read_only_if_its_condition_is_true() {
    assert_eq!(drawing::<Dice>(&[u32::MAX]).set("no c").tick(1), "draw b");
}

#[test]
fn with_no_finite_weight_above_zero_choose_fails_and_draws_nothing() {
    for weight in [0.0, -1.0, f32::NAN, f32::INFINITY] {
        let mut rig = drawing::<Dice>(&[]);
        rig.params.weight = weight;
        assert_eq!(rig.set("no a").set("no c").tick(1), "failed", "{weight}");
    }
}

brain! {
    Varied(c: &mut Game);
    random c.draw();
    state A {
        sequence {
            loop {
                choose no_repeat { 1 => { c.say("a"); } 1 if !c.is("no b") => { c.say("b"); } }
            }
        }
    }
}

#[test]
fn no_repeat_passes_over_its_last_pick_while_another_arm_is_eligible() {
    let mut rig = drawing::<Varied>(&[0; 4]);
    assert_eq!(rig.ticks(1), ["draw a", "draw b", "draw a"]);
    assert_eq!(rig.set("no b").tick(1), "draw a");
}

#[test]
fn the_last_pick_outlives_its_state_but_not_stop_or_reset() {
    let mut rig = drawing::<Varied>(&[0; 5]);
    rig.tick(1);
    rig.force(VariedState::A);
    assert_eq!(rig.ticks(1), ["draw b", "draw a"]);
    rig.stop();
    assert_eq!(rig.tick(1), "+A draw a");
    rig.brain.reset();
    assert_eq!(rig.tick(1), "+A draw a");
}

#[test]
fn best_takes_the_highest_eligible_score_and_the_first_on_a_tie() {
    brain! {
        Judge(c: &mut Game);
        params p { a: f32, b: f64 }
        state A {
            sequence {
                best {
                    p.a => { c.say("a"); }
                    p.b => { c.say("b"); }
                    9 if c.is("c") => { c.say("c"); }
                } else { c.say("none"); }
            }
        }
    }
    let cases = [
        (1.0, 2.0, "b"),
        (2.0, 2.0, "a"),
        (-2.0, -1.0, "b"),
        (f32::INFINITY, 1.0, "a"),
        (f32::NAN, f64::NEG_INFINITY, "b"),
        (f32::NAN, f64::NAN, "none"),
    ];
    for (a, b, arm) in cases {
        let mut rig = drawing::<Judge>(&[]);
        rig.params = JudgeParams { a, b };
        assert_eq!(rig.tick(1), arm, "{a} against {b}");
    }
    assert_eq!(drawing::<Judge>(&[]).set("c").tick(1), "c");
}

#[test]
fn the_else_of_a_choice_does_not_take_the_failure_of_an_arm() {
    brain! {
        Arms(c: &mut Game);
        commands Name;
        random 0;
        state A {
            sequence { choose { 1 if c.is("x") => run "x"; } else { c.say("else"); } }
            failed => { c.say("failed"); }
        }
    }
    assert_eq!(drawing::<Arms>(&[]).tick(1), "else");
    let mut rig = drawing::<Arms>(&[]);
    assert_eq!(
        rig.set("x").answer("x", Status::Failed).tick(1),
        "start:x failed"
    );
}

#[test]
fn a_hundred_thousand_draws_match_the_weights() {
    brain! {
        Tally(rng: &mut fastrand::Rng);
        blackboard bb { picks: [u32; 4] }
        random rng.u32(..);
        state A {
            sequence {
                repeat 100_000 {
                    choose {
                        6 => { bb.picks[0] += 1; }
                        0 => { bb.picks[1] += 1; }
                        3.5 => { bb.picks[2] += 1; }
                        0.5 => { bb.picks[3] += 1; }
                    }
                }
            }
        }
    }
    let mut brain = Tally::new();
    brain.tick(&mut fastrand::Rng::with_seed(1), ms(1));
    let picks = brain.blackboard().picks;
    assert_eq!(picks.iter().sum::<u32>(), 100_000);
    for (count, share) in picks.into_iter().zip([0.6, 0.0, 0.35, 0.05]) {
        let expected: f64 = 100_000.0 * share;
        let deviation = (expected * (1.0 - share)).sqrt();
        assert!(
            (f64::from(count) - expected).abs() <= 4.0 * deviation,
            "{picks:?}"
        );
    }
}
