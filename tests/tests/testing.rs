//! `braingraph::testing`, as a game's tests use it.

use std::time::Duration;

use braingraph::Answer;
use braingraph::prelude::*;
use braingraph::testing::Commands;

use self::Cmd::{Look, Walk};

#[derive(Debug, Clone, PartialEq)]
enum Cmd {
    Walk(u8),
    Look,
}

brain! {
    Walker(c: &mut Commands<Cmd>);
    commands Cmd;
    initial Go;
    state Go { sequence { run Walk(1); run Look; } failed => Lost; }
    final state Lost;
}

fn started(commands: &[Cmd]) -> Commands<Cmd> {
    let mut record = Commands::new();
    for command in commands {
        assert_eq!(record.start(command), Status::Running);
    }
    record
}

fn walking() -> (Walker, Commands<Cmd>) {
    let (mut walker, mut commands) = (Walker::new(), Commands::new());
    walker.tick(&mut commands, Duration::ZERO);
    (walker, commands)
}

#[test]
fn a_command_runs_until_the_test_ends_it() {
    let (mut walker, mut commands) = walking();
    walker.tick(&mut commands, Duration::from_secs(60));
    assert_eq!(commands.running(), [Walk(1)]);

    commands.finish(&Walk(1));
    assert_eq!(commands.running(), []);
    walker.tick(&mut commands, Duration::ZERO);
    assert_eq!(commands.running(), [Look]);

    commands.fail(&Look);
    walker.tick(&mut commands, Duration::ZERO);
    assert!(walker.is_in(WalkerState::Lost));
    assert_eq!(commands.started(), [Walk(1), Look]);
    assert_eq!(commands.cancelled(), []);
}

#[test]
fn a_brain_may_cancel_a_command_before_it_hears_of_its_end() {
    let (mut walker, mut commands) = walking();
    commands.finish(&Walk(1));
    walker.stop(&mut commands);
    assert_eq!(commands.cancelled(), [Walk(1)]);

    // The ending that was never heard does not go to the next walk.
    walker.tick(&mut commands, Duration::ZERO);
    walker.tick(&mut commands, Duration::ZERO);
    assert_eq!(commands.running(), [Walk(1)]);
}

#[test]
fn equal_commands_each_get_an_ending_of_their_own() {
    let mut commands = started(&[Look, Look, Look, Look]);
    commands.fail(&Look);
    commands.finish_with(&Look, 7_u8);
    commands.cancel(&Look);
    let polls = [(); 3].map(|()| commands.poll(&Look));
    assert_eq!(polls, [Status::Failed, Status::Done, Status::Running]);
    assert_eq!(commands.running(), [Look]);
}

#[test]
fn each_command_keeps_its_own_result_in_a_clone_too() {
    let mut commands = started(&[Walk(1), Walk(2), Look]);
    commands.finish_with(&Walk(2), vec!["door"]);
    commands.finish_with(&Walk(1), 1.5_f32);
    commands.finish(&Look);

    for mut commands in [commands.clone(), commands] {
        commands.poll(&Walk(1));
        assert_eq!(commands.answer(&Walk(1)), Some(1.5_f32));
        commands.poll(&Walk(2));
        assert_eq!(commands.answer(&Walk(2)), Some(vec!["door"]));
        commands.poll(&Look);
        assert_eq!(commands.answer(&Look), None::<u8>);
    }
}

#[test]
fn a_command_need_not_equal_itself() {
    let mut commands = Commands::new();
    commands.start(&f32::NAN);
    commands.finish(&f32::NAN);
    assert_eq!(commands.poll(&f32::NAN), Status::Done);
}

#[test]
#[should_panic(expected = "cannot fail `Look`: it is already done, and a command gets one ending")]
fn the_test_cannot_end_a_command_twice() {
    let mut commands = started(&[Look]);
    commands.finish(&Look);
    commands.fail(&Look);
}

#[test]
#[should_panic(expected = "cannot finish `Walk(1)`: it was already cancelled")]
fn the_test_cannot_end_a_cancelled_command() {
    let (mut walker, mut commands) = walking();
    walker.stop(&mut commands);
    commands.finish(&Walk(1));
}

#[test]
#[should_panic(expected = "cannot cancel `Walk(1)`: it has already failed")]
fn a_brain_cannot_cancel_a_command_that_has_ended() {
    let (mut walker, mut commands) = walking();
    let mut copy = walker.clone();
    commands.fail(&Walk(1));
    walker.tick(&mut commands, Duration::ZERO);
    copy.stop(&mut commands);
}

#[test]
#[should_panic(expected = "cannot poll `Walk(2)`: it was never started. Running now: [Walk(1)]")]
fn a_command_that_never_started_is_named_with_those_that_run() {
    started(&[Walk(1)]).poll(&Walk(2));
}

#[test]
#[should_panic(expected = "asks `Look` for a `f32`, but `finish_with` gave a `f64`")]
fn a_result_of_the_wrong_type_is_named() {
    let mut commands = started(&[Look]);
    commands.finish_with(&Look, 1.5);
    commands.poll(&Look);
    let _: Option<f32> = commands.answer(&Look);
}

#[test]
#[should_panic(expected = "cannot answer `Look`: it has one answer")]
fn a_command_answers_once() {
    let mut commands = started(&[Look]);
    commands.finish_with(&Look, 1_u8);
    commands.poll(&Look);
    let _: [Option<u8>; 2] = [commands.answer(&Look), commands.answer(&Look)];
}
