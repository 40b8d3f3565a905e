//! The same grunt with `seldom_state`, on the Bevy that it is made for.
//!
//! It is written for speed. Its triggers read the entity directly, and are no systems.
//! Its states are sparse sets, so a transition moves no table row. Signals skip the machine.

use peer_app::{App, Update};
use peer_ecs as bevy_ecs;
use peer_ecs::prelude::*;
use seldom_state::prelude::*;
use seldom_state::set::StateSet;

use crate::AGENTS;
use crate::by_hand::Params;
use crate::game::Game;
use crate::workload::{self, Action, Body, FRAME, Senses, Signal};

macro_rules! states {
    ($($name:ident),*) => {$(
        #[derive(Component, Clone)]
        #[component(storage = "SparseSet")]
        struct $name;
    )*};
}

states!(Patrol, Search, Chase, Slash, Recover, Flee, Dead);

#[derive(Component, Default)]
struct Grunt {
    senses: Senses,
    sum: u32,
    clock: u32,
    /// A chase that follows a recovery acts from the next frame.
    rests: bool,
}

impl Grunt {
    fn act(&mut self, action: Action) {
        let (senses, sum) = (&self.senses, &mut self.sum);
        Body { senses, sum }.act(action);
    }
}

struct When<F>(F);

impl<F: Fn(&Grunt) -> bool + Send + Sync + 'static> EntityTrigger for When<F> {
    type Out = bool;

    fn init(&mut self, _: &mut World) {}

    fn check(&mut self, entity: Entity, world: &World) -> Result<bool> {
        Ok((world.get::<Grunt>(entity)).is_some_and(|it| !it.senses.stunned && self.0(it)))
    }
}

fn edit(change: fn(&mut Grunt)) -> impl Fn(&mut EntityCommands) {
    move |entity| _ = entity.queue(move |mut it: EntityWorldMut| change(&mut it.get_mut().unwrap()))
}

fn machine() -> StateMachine {
    type Unaware = OneOfState<(Patrol, Search)>;
    type Engaged = OneOfState<(Chase, Slash, Recover)>;

    let Params {
        search,
        recovery,
        fright,
    } = Params::default();
    let after = |time| When(move |it: &Grunt| it.clock >= time);
    StateMachine::default()
        .with_state::<Patrol>()
        .with_state::<Slash>()
        .with_state::<Dead>()
        .trans::<Unaware, _>(When(|it: &Grunt| it.senses.sees_player), Chase)
        .trans::<Search, _>(after(search), Patrol)
        .trans::<Engaged, _>(When(|it: &Grunt| it.senses.low_health), Flee)
        .trans::<Engaged, _>(When(|it: &Grunt| !it.senses.sees_player), Search)
        .trans::<Chase, _>(When(|it: &Grunt| it.senses.in_range), Slash)
        .trans::<Slash, _>(When(|it: &Grunt| !it.senses.in_range), Recover)
        .trans::<Recover, _>(after(recovery), Chase)
        .trans::<Flee, _>(after(fright), Search)
        .on_exit::<Chase>(edit(|it| it.act(Action::Halt)))
        .on_exit_from::<Slash, NotState<Recover>>(edit(|it| it.act(Action::CancelSlash)))
        .on_enter::<OneOfState<(Search, Recover, Flee)>>(edit(|it| it.clock = 0))
        .on_enter::<Search>(edit(|it| it.act(Action::LookAround)))
        .on_enter::<Slash>(edit(|it| {
            it.act(Action::Face);
            it.act(Action::StartSlash);
        }))
        .on_enter_to::<Recover, Chase>(edit(|it| it.rests = true))
}

fn advance(mut grunts: Query<&mut Grunt, Or<(With<Search>, With<Recover>, With<Flee>)>>) {
    for mut grunt in grunts.iter_mut().filter(|it| !it.senses.stunned) {
        grunt.clock += FRAME.subsec_nanos();
    }
}

fn keep<S: Component>(action: Action) -> impl Fn(Query<&mut Grunt, With<S>>) {
    move |mut grunts| {
        for mut grunt in grunts.iter_mut().filter(|it| !it.senses.stunned) {
            if !std::mem::take(&mut grunt.rests) {
                grunt.act(action);
            }
        }
    }
}

struct Level {
    app: App,
    agents: Vec<Entity>,
}

pub fn game() -> Box<dyn Game> {
    let mut app = App::new();
    let acts = (
        keep::<Patrol>(Action::Wander),
        keep::<Chase>(Action::Approach),
        keep::<Flee>(Action::RunAway),
    );
    app.add_plugins(StateMachinePlugin::default().schedule(Update))
        .add_systems(
            Update,
            (
                advance.before(StateSet::Transition),
                acts.after(StateSet::Transition),
            ),
        );
    let bundles = (0..AGENTS).map(|_| (machine(), Patrol, Grunt::default()));
    let agents = app.world_mut().spawn_batch(bundles).collect();
    Box::new(Level { app, agents })
}

fn hear(mut entity: EntityWorldMut, signal: Signal) {
    let is_unaware = entity.contains::<Patrol>() || entity.contains::<Search>();
    match signal {
        Signal::Damaged if is_unaware => _ = entity.remove::<(Patrol, Search)>().insert(Chase),
        Signal::Died if !entity.contains::<Dead>() => {
            let halts = entity.contains::<Chase>().then_some(Action::Halt);
            let cancels = entity.contains::<Slash>().then_some(Action::CancelSlash);
            for action in halts.or(cancels).into_iter().chain([Action::Collapse]) {
                entity.get_mut::<Grunt>().unwrap().act(action);
            }
            entity
                .remove::<(Patrol, Search, Chase, Slash, Recover, Flee)>()
                .insert(Dead);
        }
        Signal::Damaged | Signal::Died => {}
    }
}

impl Game for Level {
    fn sense(&mut self, senses: &[Senses]) {
        for (&agent, &senses) in self.agents.iter().zip(senses) {
            self.app.world_mut().get_mut::<Grunt>(agent).unwrap().senses = senses;
        }
    }

    fn deliver(&mut self, events: &[(usize, workload::Event)]) {
        for &(agent, event) in events {
            let mut entity = self.app.world_mut().entity_mut(self.agents[agent]);
            match event {
                workload::Event::Signal(signal) => hear(entity, signal),
                workload::Event::Respawn => _ = entity.remove::<Dead>().insert(Patrol),
            }
        }
    }

    fn update(&mut self) {
        self.app.update();
    }

    fn sums(&self) -> Vec<u32> {
        let sum = |&agent| self.app.world().get::<Grunt>(agent).unwrap().sum;
        self.agents.iter().map(sum).collect()
    }
}
