//! The game never waits for a client, and nothing grows without bound.

use std::thread;
use std::time::Duration;

use braingraph::crowd::CrowdObserver;
use braingraph::devtools::ops::{GetStatus, ListAgents, Step};
use braingraph::devtools::{Config, Devtools, ErrorCode};

use crate::rig::{Fighter, Rig, explain, set_param};

fn forget(rig: &Rig) -> u64 {
    rig.game
        .crowd
        .params::<Fighter>("fighter")
        .unwrap()
        .forget
        .as_secs()
}

fn observed(rig: &Rig) -> usize {
    let agents = rig.game.crowd.agents();
    agents
        .filter(|it| CrowdObserver::<usize>::watches(&rig.devtools, it.id()))
        .count()
}

#[test]
fn a_change_from_another_thread_waits_for_the_games_call() {
    let mut rig = Rig::new(1);
    let client = rig.devtools.client();
    let sender = thread::spawn(move || client.send(set_param("fighter", "forget", "9s")));
    let asked = sender.join().unwrap().unwrap();
    assert_eq!(forget(&rig), 1);
    rig.run(1);
    assert_eq!(forget(&rig), 9);
    assert_eq!(asked.wait().unwrap().after, "9s");
}

#[test]
fn a_flood_is_refused_and_one_frame_takes_only_its_share() {
    let mut rig = Rig::new(1);
    let client = rig.devtools.client();
    let asked: Vec<_> = (0..64)
        .map(|_| client.send(GetStatus::new()).unwrap())
        .collect();
    assert_eq!(
        client.send(GetStatus::new()).unwrap_err().code,
        ErrorCode::Busy
    );
    rig.run(1);
    assert_eq!(
        asked.iter().filter(|it| it.try_take().is_some()).count(),
        16
    );
    client.send(GetStatus::new()).unwrap();
}

#[test]
fn only_so_many_requests_wait_for_later_frames() {
    let mut rig = Rig::new(1);
    let client = rig.devtools.client();
    let asked: Vec<_> = (0..70)
        .map(|_| {
            let asked = client.send(Step::new().frames(1000)).unwrap();
            rig.run(1);
            asked
        })
        .collect();
    assert_eq!(
        asked.iter().filter(|it| it.try_take().is_none()).count(),
        64
    );
}

#[test]
fn clients_that_vanish_or_never_read_cost_the_others_nothing() {
    let mut rig = Rig::new(1);
    let client = rig.devtools.client();
    drop(client.send(GetStatus::new()));
    let _unread = client.send(GetStatus::new());
    let asked = client.send(GetStatus::new()).unwrap();
    assert_eq!(rig.run(1), 1);
    assert_eq!(asked.try_take().unwrap().unwrap().agents, 1);
}

#[test]
fn a_request_to_a_stalled_game_times_out_and_is_never_applied() {
    let config = Config::default().timeout(Duration::from_millis(1));
    let mut rig = Rig::with(Devtools::without_server(&config), 1);
    // More than the queue holds: those that have timed out make room.
    for _ in 0..70 {
        let asked = rig
            .devtools
            .client()
            .send(set_param("fighter", "forget", "9s"));
        let error = asked.unwrap().wait().unwrap_err();
        assert_eq!(error.code, ErrorCode::Timeout);
        assert!(error.message.contains("has not called `Devtools::frame`"));
    }
    rig.run(10);
    assert_eq!(forget(&rig), 1);
}

#[test]
fn clients_learn_that_the_game_has_gone() {
    let rig = Rig::new(1);
    let client = rig.devtools.client();
    let asked = client.send(GetStatus::new()).unwrap();
    drop(rig);
    assert_eq!(asked.wait().unwrap_err().code, ErrorCode::Closed);
    assert_eq!(
        client.send(GetStatus::new()).unwrap_err().code,
        ErrorCode::Closed
    );
}

#[test]
fn of_a_large_crowd_only_the_last_few_that_were_asked_about_are_observed() {
    let mut rig = Rig::new(1000);
    rig.ask(ListAgents::default());
    rig.run(1);
    assert_eq!(observed(&rig), 0);
    rig.explain();
    rig.run(1);
    assert_eq!(observed(&rig), 1);
    for slot in 0..100 {
        rig.ask(explain(&format!("{slot}v1")));
    }
    rig.run(1);
    assert_eq!(observed(&rig), 32);
}

#[test]
fn with_no_client_a_large_crowds_frame_allocates_nothing() {
    let mut rig = Rig::new(1000);
    rig.run(2);
    let allocations = allocation_counter::measure(|| assert_eq!(rig.run(10), 10));
    assert_eq!(allocations.count_total, 0);
}

#[test]
fn the_service_can_be_shared_between_threads() {
    let rig = Rig::new(0);
    let devtools = &rig.devtools;
    let address = thread::scope(|scope| scope.spawn(|| devtools.address()).join());
    assert_eq!(address.unwrap(), None);
}
