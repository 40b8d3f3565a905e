//! The arguments and `let`s of states.

use braingraph::prelude::*;

use crate::rig::{Game, Name, Rig};

brain! {
    Hunter(c: &mut Game);
    signals Name;
    initial Idle;
    on "fight" if c.ask("guard") => Fight(c.read("foe", 1)).Aim(c.read("part", 2)) { c.say("effect"); }
    on "default" => Fight(3);
    on "both" => Fight(4, 5);
    state Idle { exit { c.say("exit"); } }
    state Fight(foe: u8, mut anger: u8 = c.read("anger", foe * 10)) {
        let first: u8 = { c.say("first"); foe + 1 };
        let second: u8 = c.read("second", first + 1);
        initial Aim(foe + 100) if c.is("near");
        initial Circle;
        enter { c.say(format_args!("{foe},{anger},{first},{second}")); }
        on "rage" => { anger += 1; }
        on "again" => Fight;
        on "next" => Fight(foe + 1).Circle;
        on "aim" => Aim(anger);
        on "leave" => Idle { c.say(format_args!("left:{foe},{anger}")); }
        state Circle;
        state Aim(part: u8) { enter { c.say(format_args!("aim:{foe},{part}")); } }
    }
}

fn fighting() -> Rig<Hunter> {
    let mut rig = Rig::running();
    rig.signal("both");
    rig
}

#[test]
fn arguments_come_before_the_exits_and_lets_before_enter() {
    assert_eq!(
        Rig::<Hunter>::running().set("guard").signal("fight"),
        "guard? foe? part? exit -Idle effect anger? +Fight first second? 1,10,2,3 +Aim aim:1,2"
    );
}

#[test]
fn a_rule_that_does_not_fire_evaluates_no_argument() {
    assert_eq!(Rig::<Hunter>::running().signal("fight"), "guard?");
}

#[test]
fn a_default_is_evaluated_only_for_an_argument_that_is_left_out() {
    let mut rig = Rig::<Hunter>::running();
    assert_eq!(
        rig.signal("both"),
        "exit -Idle +Fight first second? 4,5,5,6 +Circle"
    );
    assert_eq!(
        rig.signal("default"),
        "-Circle -Fight anger? +Fight first second? 3,30,4,5 +Circle"
    );
}

#[test]
fn initial_gives_arguments() {
    assert_eq!(
        Rig::<Hunter>::running().set("near").signal("both"),
        "exit -Idle +Fight first second? 4,5,5,6 +Aim aim:4,104"
    );
}

#[test]
fn a_bare_target_restarts_with_its_present_arguments_and_new_lets() {
    let mut rig = fighting();
    rig.signal("rage");
    assert_eq!(
        rig.signal("again"),
        "-Circle -Fight +Fight first second? 4,6,5,6 +Circle"
    );
}

#[test]
fn a_state_on_the_way_is_entered_afresh_only_if_it_is_given_arguments() {
    let mut rig = fighting();
    assert_eq!(rig.signal("aim"), "-Circle +Aim aim:4,5");
    assert_eq!(
        rig.signal("next"),
        "-Aim -Fight anger? +Fight first second? 5,50,6,7 +Circle"
    );
}

#[test]
fn an_effect_sees_the_variables_of_the_states_just_left() {
    let mut rig = fighting();
    rig.signal("rage");
    assert_eq!(rig.signal("leave"), "-Circle -Fight left:4,6 +Idle");
}

#[test]
fn force_is_refused_where_it_would_need_an_argument() {
    let mut rig = Rig::<Hunter>::new();
    assert_eq!(rig.force(HunterState::Circle), "+Idle");
    assert!(rig.report.refused);

    let mut rig = fighting();
    assert_eq!(rig.force(HunterState::Aim), "");
    assert!(rig.report.refused && !rig.report.changed);
    assert_eq!(rig.force(HunterState::Circle), "-Circle +Circle");
    assert!(!rig.report.refused);
    assert_eq!(
        rig.force(HunterState::Fight),
        "-Circle -Fight +Fight first second? 4,5,5,6 +Circle"
    );
}

#[test]
fn regions_and_force_take_defaults_and_empty_parentheses_restore_them() {
    brain! {
        Test(c: &mut Game);
        signals Name;
        initial Idle;
        state Idle;
        parallel state Both(mut n: u8 = 1) {
            on "more" => { n += 1; }
            state Legs(pace: u8 = n + 10) { enter { c.say(pace); } on "legs" => Legs(7); on "all" => Both().Legs; }
            state Arms(grip: u8 = n + 20) { enter { c.say(grip); } }
        }
    }
    let mut rig = Rig::<Test>::running();
    assert_eq!(rig.force(TestState::Arms), "-Idle +Both +Legs 11 +Arms 21");
    rig.signal("more");
    assert_eq!(rig.signal("legs"), "-Legs +Legs 7");
    assert_eq!(
        rig.signal("all"),
        "-Arms -Legs -Both +Both +Legs 11 +Arms 21"
    );
}

#[test]
fn steps_read_change_and_pass_on_a_states_variables() {
    brain! {
        Test(c: &mut Game);
        commands Name;
        initial A(1);
        state A(mut n: usize) {
            sequence { c.say(n); n = run "four"; defer { c.say("defer"); } goto B(c.read("n", n), 20ms); }
        }
        state B(n: usize, pause: std::time::Duration) {
            gate n == 4;
            after pause => { c.say(n); }
        }
    }
    let mut rig = Rig::<Test>::new();
    assert_eq!(
        rig.answer("four", Status::Done).tick(0),
        "+A 1 start:four answer:four n? defer -A +B"
    );
    assert_eq!(rig.ticks(10), ["", "4"]);
}

#[test]
fn an_inner_variable_hides_an_outer_one() {
    brain! {
        Test(c: &mut Game);
        initial Outer(1);
        state Outer(n: u8) {
            exit { c.say(n); }
            state Inner(n: u32 = u32::from(n) + 1000) { exit { c.say(n); } }
        }
    }
    assert_eq!(Rig::<Test>::running().stop(), "1001 -Inner 1 -Outer");
}

brain! {
    Worker(c: &mut Game);
    signals Name;
    initial Rest;
    state Rest {
        on "shallow" => history Work(c.read("job", 1));
        on "deep" => deep history Work(c.read("job", 2));
    }
    state Work(mut job: u8) {
        initial Walk;
        enter { c.say(job); }
        exit { job += 10; }
        on "rest" => Rest;
        state Walk { on "dig" => Dig(3).Hole(4); }
        state Dig(site: u8) {
            initial Hole(0);
            enter { c.say(site); }
            state Hole(depth: u8) { enter { c.say(depth); } }
        }
    }
}

#[test]
fn history_restores_arguments_as_they_were_when_their_states_were_left() {
    let mut rig = Rig::<Worker>::running();
    assert_eq!(rig.signal("shallow"), "job? -Rest +Work 1 +Walk");
    rig.signal("dig");
    rig.signal("rest");
    assert_eq!(rig.signal("deep"), "job? -Rest +Work 11 +Dig 3 +Hole 4");
    rig.signal("rest");
    assert_eq!(rig.signal("shallow"), "job? -Rest +Work 21 +Dig 3 +Hole 0");
}
