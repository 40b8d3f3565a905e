//! The debugger, over entities.

use bevy::ecs::entity_disabling::Disabled;
use bevy::prelude::*;
use braingraph::bevy_0_20::{
    BrainCommands, BrainPlugin, DevtoolsPlugin, Mind, Params, ParamsOverride, Tier, agent_id,
};
use braingraph::devtools::ops::{self, Operation};
use braingraph::devtools::{Client, Config, Devtools, Error, ErrorCode};
use serde_json::{Value, json};

use crate::hidden::{Pooled, pooling};
use crate::params::{sight, sights};
use crate::rig::{Rig, STEP, log_transition, rig, sentries};
use crate::sentry::{Body, Clerk, Ctx, Log, Parallel, Sentry, SentryState, Signal};

pub fn plugin(config: &Config) -> (DevtoolsPlugin, Client) {
    let devtools = Devtools::without_server(config);
    let client = devtools.client();
    (DevtoolsPlugin::new(devtools), client)
}

struct Game(Rig, Client);

fn game(config: &Config, sentries: BrainPlugin<Sentry, Parallel>) -> Game {
    let (plugin, client) = plugin(config);
    let plugin = plugin.signals::<Signal>().details(|entity, details| {
        details.add(
            "distance",
            entity.get::<Body>().map_or(0.0, |it| it.distance),
        );
    });
    let sentries = sentries.kind("keen", sight(2.0));
    Game(
        rig((sentries, plugin, BrainPlugin::<Clerk, Parallel>::new())),
        client,
    )
}

fn usual_game() -> Game {
    game(&Config::default(), sentries())
}

impl Game {
    /// Plays frames until the request, which is given as a client would give it, is answered.
    fn try_ask<O: Operation + serde::de::DeserializeOwned>(
        &mut self,
        request: Value,
    ) -> Result<O::Answer, Error> {
        let pending = self.1.send(serde_json::from_value::<O>(request).unwrap())?;
        let answer = (0..200).find_map(|_| {
            self.0.frames(1);
            pending.try_take()
        });
        answer.expect("no answer")
    }

    fn ask<O: Operation + serde::de::DeserializeOwned>(&mut self, request: Value) -> O::Answer {
        self.try_ask::<O>(request).unwrap()
    }

    fn named(&mut self, name: &'static str) -> Entity {
        let sentry = self.0.sentry();
        self.0.command(sentry, |it| _ = it.insert(Name::new(name)));
        sentry
    }
}

#[test]
fn every_brain_is_listed_by_its_entitys_name() {
    let mut game = usual_game();
    let (twin, other_twin, nameless) = (game.named("twin"), game.named("twin"), game.0.sentry());
    game.0.command(other_twin, |it| {
        it.insert((Mind::<Clerk>::new(), Disabled));
    });
    game.0
        .command(nameless, |it| _ = it.insert(Tier(2)).insert_brain("keen"));

    let list = game.ask::<ops::ListAgents>(json!({}));
    let row = |it: &ops::AgentRow| format!("{} {} {} {:?}", it.id, it.name, it.kind, it.tier);
    let mut rows: Vec<_> = list.agents.iter().map(row).collect();
    let mut expected = [
        format!("{twin}/Sentry twin Sentry None"),
        format!("{other_twin}/Sentry twin Sentry None"),
        format!("{other_twin}/Clerk twin Clerk None"),
        format!("{nameless}/Sentry keen {nameless} keen Some(2)"),
    ];
    rows.sort();
    expected.sort();
    assert_eq!(rows, expected);
    assert_eq!(game.ask::<ops::GetStatus>(json!({})).agents, 4);

    let error = game
        .try_ask::<ops::GetAgent>(json!({"agent": "twin"}))
        .unwrap_err();
    assert!(
        error
            .message
            .starts_with("3 agents are named `twin`: give an id"),
        "{error}"
    );
    let report = game.ask::<ops::GetAgent>(json!({"agent": agent_id::<Sentry>(other_twin)}));
    let details: Vec<_> = report.details.iter().map(|it| &it.value).collect();
    assert_eq!(details, ["this entity is disabled", "100"]);
}

#[test]
fn it_says_why_also_of_one_agent_among_more_than_are_watched() {
    for watched in [0, 64] {
        let mut game = game(&Config::default().watch_up_to(watched), sentries());
        let (sentry, _) = (game.named("gate"), game.named("wall"));
        game.0.frames(1);
        let why = game.ask::<ops::Explain>(json!({"agent": "gate"}));
        let rule = &why.states.last().unwrap().rules[1];
        assert_eq!(rule.verdict, ops::Verdict::False);

        game.0.body(sentry).distance = 0.0;
        game.0.frames(1);
        let entered = game.0.time().elapsed_secs_f64();
        let timeline = game.ask::<ops::GetTimeline>(json!({"agent": "gate"}));
        let last = timeline.transitions.last().unwrap();
        assert_eq!(
            (&*last.from, last.cause),
            ("Watch", "when c.body.distance < p.sight")
        );
        assert!((last.time - entered).abs() < 1e-9);

        let found = game.ask::<ops::ListAgents>(json!({"search": "wall"}));
        assert_eq!(found.agents[0].watched, watched > 0);
    }
}

#[test]
fn a_force_and_a_signal_run_in_the_context_and_give_events_and_commands() {
    let mut game = usual_game();
    let sentry = game.named("gate");
    game.ask::<ops::SetPaused>(json!({"paused": true}));
    game.0.0.add_observer(log_transition::<Sentry>);

    let outcome = game.ask::<ops::SendSignal>(json!({"agent": "gate", "signal": "Alarm"}));
    assert_eq!(outcome.states, ["Fight", "Attack"]);
    assert_eq!(game.0.said(), "[Watch] [Fight, Attack] on Signal::Alarm");
    game.ask::<ops::ForceState>(json!({"agent": "gate", "state": "Watch"}));
    assert_eq!(
        game.0.said(),
        "-Fight, +Watch, [Attack, Fight] [Watch] force"
    );

    game.ask::<ops::SendSignal>(json!({"agent": "gate", "signal": "Vanish"}));
    assert!(game.0.world().get_entity(sentry).is_err());
}

#[test]
fn a_call_that_cannot_be_made_says_why() {
    let (plugin, client) = plugin(&Config::default());
    let mut game = Game(rig((plugin, sentries())), client);
    let sentry = game.named("gate");
    let error = game.try_ask::<ops::SendSignal>(json!({"agent": "gate", "signal": "Alarm"}));
    assert!(
        error
            .unwrap_err()
            .message
            .contains("`DevtoolsPlugin::signals`")
    );

    game.0.command(sentry, |it| _ = it.remove::<Body>());
    let error = game.try_ask::<ops::ForceState>(json!({"agent": "gate", "state": "Rest"}));
    assert!(
        error
            .unwrap_err()
            .message
            .ends_with("lacks part of its context")
    );
}

#[test]
fn an_edit_goes_to_the_params_that_the_agent_uses() {
    let mut game = usual_game();
    let agents @ [_, keen, own] = ["usual", "sharp", "own"].map(|name| game.named(name));
    game.0.command(keen, |it| _ = it.insert_brain("keen"));
    game.0.command(own, |it| {
        it.insert(ParamsOverride::<Sentry>(sight(3.0)));
    });
    let report = game.ask::<ops::GetAgent>(json!({"agent": "own"}));
    assert!(report.has_own_params && report.params.fields[0].value == "3.0");

    game.ask::<ops::SetParam>(json!({"kind": "Sentry", "name": "sight", "value": 7}));
    assert_eq!(sights(&mut game.0, agents), ["7", "2", "3"]);
    game.ask::<ops::SetParam>(json!({"agent": "sharp", "name": "sight", "value": 8}));
    game.ask::<ops::SetParam>(json!({"agent": "own", "name": "sight", "value": 9}));
    assert_eq!(sights(&mut game.0, agents), ["7", "8", "9"]);
}

#[test]
fn an_edit_counts_as_a_change_and_a_look_does_not() {
    let mut game = usual_game();
    let sentry = game.named("gate");
    let notice = |params: Res<Params<Sentry>>, mind: Single<Ref<Mind<Sentry>>>, log: Res<Log>| {
        let changes = [("params", params.is_changed()), ("mind", mind.is_changed())];
        changes
            .into_iter()
            .filter(|it| it.1)
            .for_each(|it| log.say(it.0));
    };
    game.0.0.add_systems(Update, notice);
    game.0.frames(1);
    game.0.said();

    game.ask::<ops::GetAgent>(json!({"agent": "gate"}));
    let refused = json!({"agent": "gate", "name": "notes", "value": -1});
    assert!(game.try_ask::<ops::SetBlackboard>(refused).is_err());
    assert_eq!(game.0.said(), "");

    game.ask::<ops::SetParam>(json!({"agent": "gate", "name": "sight", "value": 1}));
    game.ask::<ops::SetBlackboard>(json!({"agent": "gate", "name": "notes", "value": 4}));
    assert_eq!(game.0.said(), "params, mind");
    assert_eq!(
        game.0
            .world()
            .get::<Mind<Sentry>>(sentry)
            .unwrap()
            .blackboard()
            .notes,
        4
    );
}

#[test]
fn a_pause_stops_time_and_a_step_is_one_tick_in_any_schedule() {
    for sentries in [sentries(), sentries().in_schedule(FixedUpdate)] {
        let mut game = game(&Config::default(), sentries);
        let sentry = game.0.spawn(Mind::<Sentry>::new());
        game.ask::<ops::SetPaused>(json!({"paused": true}));
        game.0.frames(3);
        assert_eq!(game.0.body(sentry).ticks, []);

        let step = game.1.send(ops::Step::new().frames(2)).unwrap();
        for dt in [STEP / 4, STEP * 3, STEP] {
            game.0.frame_of(dt);
        }
        assert!(step.try_take().unwrap().unwrap().paused);
        assert_eq!(game.0.body(sentry).ticks, [STEP; 2]);
        assert_eq!(game.0.time().elapsed(), STEP * 2);

        game.ask::<ops::SetPaused>(json!({"paused": false}));
        assert_eq!(game.0.body(sentry).ticks, [STEP; 3]);
    }
}

#[test]
fn the_games_own_pause_outlasts_the_debuggers() {
    let mut game = usual_game();
    game.ask::<ops::SetPaused>(json!({"paused": true}));
    assert!(!game.0.time().is_paused());
    game.0.time().pause();
    game.ask::<ops::SetPaused>(json!({"paused": false}));
    assert!(game.0.time().is_paused());
}

#[test]
fn a_breakpoint_pauses_after_the_frame_even_for_an_unwatched_agent() {
    let mut game = game(&Config::default().watch_up_to(0), sentries());
    let (_, sentry) = (game.0.sentry(), game.0.sentry());
    game.ask::<ops::SetBreakpoint>(json!({"kind": "Sentry", "state": "Attack"}));
    game.0.body(sentry).distance = 0.0;
    game.0.body(sentry).ticks.clear();
    game.0.frames(5);
    assert_eq!(game.0.body(sentry).ticks, [STEP]);
    assert_eq!(game.0.state(sentry), Some(SentryState::Attack));
    let status = game.ask::<ops::GetStatus>(json!({}));
    assert_eq!(status.hit.unwrap().agent, agent_id::<Sentry>(sentry));
}

#[test]
fn a_brain_that_goes_leaves_its_history_and_no_breakpoint() {
    let mut game = usual_game();
    let (gone, stays) = (game.named("gone"), game.named("stays"));
    for agent in ["gone", "stays"] {
        game.ask::<ops::SetBreakpoint>(
            json!({"kind": "Sentry", "state": "Attack", "agent": agent}),
        );
    }
    game.0.signal(gone, Signal::Alarm);
    game.0.command(gone, |it| _ = it.remove::<Mind<Sentry>>());

    let status = game.ask::<ops::GetStatus>(json!({}));
    assert_eq!((status.agents, status.breakpoints.len()), (1, 1));
    assert_eq!(status.hit.unwrap().agent, agent_id::<Sentry>(gone));
    game.0.signal(stays, Signal::Alarm);
    let last = game.ask::<ops::GetAgent>(json!({"agent": agent_id::<Sentry>(gone)}));
    assert_eq!(last.agent.states, ["Fight", "Attack"]);
    assert!(last.agent.despawned.is_some());
    let force = game.try_ask::<ops::ForceState>(json!({"agent": "gone", "state": "Watch"}));
    assert_eq!(force.unwrap_err().code, ErrorCode::NotFound);

    // A new brain on the same entity is a restart, so its stays follow those of the old one.
    game.0
        .command(stays, |it| _ = it.remove_brains().insert_brain("Sentry"));
    let timeline = game.ask::<ops::GetTimeline>(json!({"agent": "stays"}));
    let fight = timeline.spans.iter().find(|it| it.state == "Fight");
    assert!(fight.unwrap().to.is_some(), "{timeline:?}");
}

braingraph::brain! {
    #[brain(serde)]
    #[allow(unreachable_state, dead_end)]
    Tracker(c: &mut Ctx<'_>);
    initial Camp;
    state Camp;
    state Hunt(mut prey: u32);
}

#[test]
fn a_force_that_lacks_an_argument_is_an_error_and_the_debugger_can_give_it() {
    let (plugin, client) = plugin(&Config::default());
    let trackers = BrainPlugin::<Tracker, Parallel>::new().require::<Body>();
    let mut game = Game(rig((trackers, plugin)), client);
    let entity = game.0.spawn(Mind::<Tracker>::new());
    game.0.frames(1);
    game.0
        .command(entity, |it| _ = it.force::<Tracker>(TrackerState::Hunt));
    assert_eq!(
        game.0.said(),
        format!(
            "`Hunt` cannot be forced on {entity}, as the argument `prey` of `Hunt` has no default"
        )
    );

    let agent = agent_id::<Tracker>(entity);
    let changed = |game: &mut Game| {
        let mind = game.0.world().entity(entity).get_ref::<Mind<Tracker>>();
        mind.unwrap().last_changed()
    };
    let before = changed(&mut game);
    game.ask::<ops::ForceState>(json!({"agent": agent, "state": "Hunt", "arguments": {"prey": 4}}));
    assert_ne!(changed(&mut game), before);
    let edit = json!({"agent": agent, "state": "Hunt", "name": "prey", "value": 5});
    let change = game.ask::<ops::SetVariable>(edit);
    assert_eq!((&*change.before, &*change.after), ("4", "5"));
}

#[test]
fn it_does_not_run_an_agent_that_a_later_plugins_component_hides() {
    let (plugin, client) = plugin(&Config::default());
    let mut game = Game(rig((sentries(), plugin, pooling)), client);
    let sentry = game.0.spawn((Mind::<Sentry>::new(), Pooled));
    let request = json!({"agent": agent_id::<Sentry>(sentry), "state": "Rest"});
    assert!(game.try_ask::<ops::ForceState>(request.clone()).is_err());
    assert_eq!(game.0.state(sentry), None);

    game.0.command(sentry, |it| _ = it.remove::<Pooled>());
    game.ask::<ops::ForceState>(request);
    assert_eq!(game.0.state(sentry), Some(SentryState::Rest));
}
