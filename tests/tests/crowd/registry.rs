use std::time::Duration;

use braingraph::crowd::CrowdError;

use crate::rig::{Body, Guard, GuardParams, GuardState, Hen, Rig};

fn watching_for(millis: u64) -> GuardParams {
    let watch = Duration::from_millis(millis);
    GuardParams { watch }
}

#[test]
fn one_brain_serves_several_kinds_each_with_its_params() {
    let mut rig = Rig::new();
    rig.crowd
        .register_as::<Guard>("idler", watching_for(50))
        .unwrap();
    let kinds: Vec<_> = rig
        .crowd
        .kinds()
        .map(|(id, graph)| (id, graph.name))
        .collect();
    assert_eq!(
        kinds,
        [
            ("Guard", "Guard"),
            ("critter.hen", "Hen"),
            ("idler", "Guard")
        ]
    );

    let agents = ["Guard", "idler"].map(|kind| rig.spawn(kind, 0));
    rig.frames(6);
    let dozes = agents.map(|agent| rig.agent(agent).is_in(GuardState::Doze));
    assert_eq!(dozes, [false, true]);
}

#[test]
fn an_unknown_id_suggests_the_nearest() {
    let mut rig = Rig::new();
    let mut message = |kind| rig.crowd.spawn(kind, 0).unwrap_err().to_string();
    assert_eq!(
        message("guard"),
        r#"no brain is registered as "guard"; did you mean "Guard"?"#
    );
    assert!(message("criter.hen").ends_with(r#"did you mean "critter.hen"?"#));
    assert_eq!(
        message("\x1b[2J"),
        r#"no brain is registered as "\u{1b}[2J""#
    );
    assert!(rig.crowd.is_empty());
}

#[test]
fn a_duplicate_id_is_an_error_and_the_first_stays() {
    let mut rig = Rig::new();
    let error = rig.crowd.register::<Guard>(watching_for(1)).unwrap_err();
    assert_eq!(
        error.to_string(),
        r#"a brain is already registered as "Guard""#
    );
    assert_eq!(rig.crowd.register_as::<Hen>("Guard", ()), Err(error));
    assert_eq!(
        rig.crowd.params::<Guard>("Guard").unwrap().watch.as_secs(),
        1
    );
}

#[test]
fn params_can_be_replaced_while_agents_run() {
    let mut rig = Rig::new();
    let guard = rig.spawn("Guard", 0);
    rig.frames(10);
    *rig.crowd.params_mut::<Guard>("Guard").unwrap() = watching_for(100);
    assert_eq!(
        rig.frames_until(|rig| rig.agent(guard).is_in(GuardState::Doze)),
        1
    );
}

#[test]
fn asking_for_the_wrong_brain_names_both() {
    let mut rig = Rig::new();
    let guard = rig.spawn("Guard", 0);
    let errors = [
        rig.crowd.params::<Hen>("Guard").err(),
        rig.crowd.params_mut::<Hen>("Guard").err(),
        rig.crowd.brain_mut::<Hen>(guard).err(),
        rig.crowd.spawn_from("Guard", 0, Hen::new()).err(),
    ];
    for error in errors.map(Option::unwrap) {
        assert!(matches!(error, CrowdError::WrongBrain { .. }));
        assert_eq!(error.to_string(), "the brain is `Guard`, not `Hen`");
    }
    assert!(rig.agent(guard).brain::<Hen>().is_none());
    assert_eq!(rig.crowd.len(), 1);
}

#[test]
fn an_agent_spawned_from_a_brain_goes_on_where_it_was() {
    let mut first = Rig::new();
    let guard = first.spawn("Guard", 0);
    first.frames(41);
    let saved = first.agent(guard).brain::<Guard>().unwrap().clone();

    let mut rig = Rig::new();
    rig.town.bodies.push(Body::default());
    let guard = rig.crowd.spawn_from("Guard", 0, saved).unwrap();
    assert_eq!(
        rig.frames_until(|rig| rig.agent(guard).is_in(GuardState::Doze)),
        60
    );
    assert!(rig.log().is_empty(), "no `enter` ran");
}
