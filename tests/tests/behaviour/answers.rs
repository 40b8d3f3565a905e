//! Commands that answer.

use braingraph::prelude::*;

use crate::rig::Rig;
use crate::sequence_rig::sequence;

#[test]
fn answer_is_called_once_right_after_done() {
    sequence!(c, { let n: usize = run "find"; c.say(n); });
    let mut rig = Rig::<Test>::new();
    assert_eq!(rig.ticks(1), ["+A start:find", "poll:find"]);
    assert_eq!(
        rig.answer("find", Status::Done).ticks(1),
        ["poll:find answer:find 4 done", ""]
    );
    assert_eq!(
        Rig::<Test>::new().answer("find", Status::Done).tick(0),
        "+A start:find answer:find 4 done"
    );
}

#[test]
fn no_answer_fails_the_step_and_a_failed_or_cancelled_command_is_not_asked() {
    sequence!(c, { let n: usize = run "find" else { c.say("else"); fail; }; c.say(n); });
    let running = Rig::<Test>::running;
    assert_eq!(
        running().set("silent").answer("find", Status::Done).tick(1),
        "poll:find answer:find else failed done"
    );
    assert_eq!(
        running().answer("find", Status::Failed).tick(1),
        "poll:find else failed done"
    );
    assert_eq!(running().stop(), "cancel:find exit -A");
}

#[test]
fn an_answer_goes_into_a_mut_variable_which_a_failure_leaves_alone() {
    sequence!(c, {
        let mut n: usize = 0;
        n = run "find";
        c.say(n);
        n = run "no" else {}
        c.say(n);
    });
    let mut rig = Rig::<Test>::running();
    rig.answer("find", Status::Done)
        .answer("no", Status::Failed);
    assert_eq!(rig.tick(1), "poll:find answer:find 4 start:no 4 done");
}

#[test]
fn an_answer_that_is_not_copy_goes_into_the_blackboard() {
    sequence!(c, { bb.path = run "find"; } blackboard bb { path: String });
    let mut rig = Rig::<Test>::running();
    assert_eq!(
        rig.answer("find", Status::Done).tick(1),
        "poll:find answer:find done"
    );
    assert_eq!(rig.brain.blackboard().path, "find");
}

#[test]
fn a_generic_context_gets_the_bounds_of_its_brain_and_of_its_routines() {
    use crate::rig::{Game, Name};

    trait Speaker {
        fn speak(&mut self, text: &str);
    }
    impl Speaker for Game {
        fn speak(&mut self, text: &str) {
            self.say(text);
        }
    }
    routine! {
        Measure<C>(c: &mut C) -> usize;
        commands Name;
        sequence { let n: usize = run "measure"; return n; }
    }
    brain! {
        Generic<C: Speaker>(c: &mut C);
        commands Name;
        blackboard bb { path: String }
        state A {
            sequence {
                bb.path = run "find";
                let n: usize = call Measure();
                c.speak(&format!("{}{n}", bb.path));
            }
        }
    }
    let mut rig = Rig::<Generic>::running();
    rig.answer("find", Status::Done)
        .answer("measure", Status::Done);
    assert_eq!(
        rig.tick(1),
        "poll:find answer:find start:measure answer:measure find7"
    );
}
