//! The real game under the debugger.

use braingraph::devtools::{Config, Devtools, ops};
use enemies::scenario::Scenario;
use enemies::{debug::frame, show::show};

use crate::rig::explain;

#[test]
fn a_game_that_is_watched_and_questioned_plays_as_one_that_is_not() {
    let mut devtools = Devtools::without_server(&Config::default());
    let (mut plain, mut watched) = (Scenario::Encounter.set_up(3), Scenario::Encounter.set_up(3));
    let mut brains_that_chose = Vec::new();
    for round in 0..3000 {
        plain.step(&mut ());
        frame(&mut watched, &mut devtools);
        if round % 25 != 0 {
            continue;
        }
        let mut game = |game: &mut braingraph::devtools::Tour<'_>| show(&mut watched, game);
        for row in devtools
            .ask(ops::ListAgents::default(), &mut game)
            .unwrap()
            .agents
        {
            let why = devtools.ask(explain(&row.id), &mut game).unwrap();
            brains_that_chose.extend(why.choices.first().map(|_| row.brain));
            let report = devtools.ask(ops::GetAgent::new(row.id), &mut game).unwrap();
            // What was heard agrees with what the brain holds.
            assert!(report.states.iter().all(|state| state.age_is_exact));
            assert!(report.states.iter().map(|state| &state.id).eq(&row.states));
        }
    }
    assert_eq!(format!("{:?}", watched.world), format!("{:?}", plain.world));
    assert!(brains_that_chose.contains(&"Boss"), "{brains_that_chose:?}");
}
