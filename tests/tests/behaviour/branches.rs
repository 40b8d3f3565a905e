//! `race`, `join` and `fail`.

use braingraph::prelude::*;

use crate::rig::Rig;
use crate::sequence_rig::sequence;

#[test]
fn a_race_ends_as_its_first_branch_does_and_cuts_off_the_rest_in_reverse() {
    sequence!(c, { race { run "a"; run "b"; run "c"; } c.say("next"); });
    let running = Rig::<Test>::running;
    assert_eq!(
        Rig::<Test>::new().ticks(1),
        ["+A start:a start:b start:c", "poll:a poll:b poll:c"]
    );
    assert_eq!(
        running().answer("b", Status::Done).tick(1),
        "poll:a poll:b cancel:c cancel:a next done"
    );
    assert_eq!(
        running().answer("a", Status::Failed).tick(1),
        "poll:a cancel:c cancel:b failed done"
    );
    assert_eq!(
        Rig::<Test>::new().answer("b", Status::Done).tick(1),
        "+A start:a start:b cancel:a next done"
    );
}

#[test]
fn a_join_is_done_when_all_branches_are_and_fails_as_soon_as_one_does() {
    sequence!(c, { join { run "a"; { run "b"; c.say("b"); } run "c"; } });
    let mut rig = Rig::<Test>::running();
    assert_eq!(
        rig.answer("b", Status::Done).tick(1),
        "poll:a poll:b b poll:c"
    );
    assert_eq!(rig.answer("c", Status::Done).tick(1), "poll:a poll:c");
    assert_eq!(rig.answer("a", Status::Done).tick(1), "poll:a done");
    assert_eq!(
        Rig::<Test>::running().answer("b", Status::Failed).tick(1),
        "poll:a poll:b cancel:c cancel:a failed done"
    );
}

#[test]
fn an_else_takes_any_failure_from_inside_but_not_its_own() {
    sequence!(c, {
        race { run "a"; join { run "b"; if true { fail; } } } else { c.say("race"); }
        join { fail; run "c"; } else { c.say("join"); fail; }
    });
    assert_eq!(
        Rig::<Test>::new().tick(0),
        "+A start:a start:b cancel:b cancel:a race join failed done"
    );
}

#[test]
fn break_cuts_off_all_that_it_leaves() {
    sequence!(c, {
        loop { join { run "a"; race { run "b"; { wait 1ms; break; } } run "c"; } }
        c.say("next");
    });
    assert_eq!(
        Rig::<Test>::running().tick(1),
        "poll:a poll:b cancel:b cancel:c cancel:a next done"
    );
}

#[test]
fn goto_cuts_off_its_own_branch_in_its_place_among_the_others() {
    sequence!(c, { join { run "a"; { defer { c.say("own"); } wait 1ms; goto B; } run "c"; } });
    assert_eq!(
        Rig::<Test>::running().tick(1),
        "poll:a cancel:c own cancel:a exit -A +B"
    );
}

#[test]
fn branches_share_the_variables_around_them() {
    sequence!(c, {
        let mut n: u8 = 0;
        race { loop { n += 1; } wait until n == 3; }
        c.say(n);
    });
    assert_eq!(Rig::<Test>::running().ticks(1), ["", "3 done"]);
}

#[test]
fn a_loop_begins_one_pass_a_tick_although_its_branch_starts_again() {
    sequence!(c, { repeat 2 { race { loop { c.say("pass"); } if true {} } } });
    assert_eq!(Rig::<Test>::new().tick(0), "+A pass done");
}

#[test]
fn left_over_time_passes_into_each_branch_and_out_of_the_last_to_end() {
    sequence!(c, {
        wait 6ms;
        join { { wait 13ms; c.say("first"); } { wait 7ms; c.say("second"); } }
        wait 9ms;
    });
    let mut rig = Rig::<Test>::running();
    // The branches end at 19 and 13 ms, so the last `wait` ends at 28.
    assert_eq!(rig.ticks(10), ["", "first second"]);
    assert_eq!(rig.ticks(4), ["", "done"]);
}

#[test]
fn before_an_after_only_branches_whose_commands_have_ended_go_on() {
    sequence!(c, {
        race { wait until c.ask("until"); wait 10ms; { run "a"; c.say("a"); } run "b"; }
        c.say("next");
        race { run "c"; run "d"; }
    } after 10ms => B;);
    let running = Rig::<Test>::running;
    assert_eq!(
        running().tick(10),
        "poll:a poll:b cancel:b cancel:a exit -A +B"
    );
    assert_eq!(
        running().answer("a", Status::Done).tick(10),
        "poll:a a cancel:b next exit -A +B"
    );
}
