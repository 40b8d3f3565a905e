//! Disabling components of the game's own hide an entity, whenever they were registered.

use bevy::prelude::*;
use braingraph::bevy_0_20::{Adapter, BrainCommands, BrainPlugin, Mind};
use braingraph::prelude::*;

use crate::rig::{STEP, rig, sentries};
use crate::sentry::{Log, Sentry, SentryState, Signal};

#[derive(Component)]
pub struct Pooled;

pub fn pooling(app: &mut App) {
    app.world_mut().register_disabling_component::<Pooled>();
}

#[test]
fn a_hidden_agent_has_no_context_in_either_order_of_plugins() {
    for mut rig in [rig((pooling, sentries())), rig((sentries(), pooling))] {
        let sentry = rig.spawn((Mind::<Sentry>::new(), Pooled));
        rig.signal(sentry, Signal::Note(1));
        rig.command(sentry, |it| _ = it.force::<Sentry>(SentryState::Rest));
        rig.frames(2);
        assert_eq!(rig.said(), "Note(1) lost: NoContext");

        rig.command(sentry, |it| _ = it.remove::<Pooled>());
        rig.signal(sentry, Signal::Note(2));
        rig.frames(1);
        assert_eq!(rig.said(), "+Watch, note 2");
        assert_eq!(rig.body(sentry).ticks, [STEP]);
    }
}

#[test]
fn an_agent_is_hidden_before_the_first_frame() {
    let mut app = App::new();
    app.init_resource::<Log>()
        .add_plugins((sentries(), pooling));
    let mut commands = app.world_mut().commands();
    let mut sentry = commands.spawn((Mind::<Sentry>::new(), Pooled));
    let sentry = sentry.signal(Signal::Note(1)).id();
    app.world_mut().flush();
    let mind = app.world().get::<Mind<Sentry>>(sentry).unwrap();
    assert_eq!(mind.state(), None);
}

#[derive(Component)]
struct Sheep;

/// It names `Pooled`, so by Bevy's rule it sees hidden agents. It does not see hidden sheep.
struct Shepherds;

impl Adapter for Shepherds {
    type Data = Has<Pooled>;
    type Param = (Query<'static, 'static, &'static Sheep>, Res<'static, Log>);
    type Context<'w, 's> = (usize, &'w Log);
    type Signal = Signal;

    fn lend(
        _: bool,
        (sheep, log): &(Query<&Sheep>, Res<Log>),
        think: impl FnOnce(&mut (usize, &Log)),
    ) {
        think(&mut (sheep.iter().count(), log));
    }
}

brain! {
    Shepherd(c: &mut (usize, &Log));
    signals Signal;
    state Count {
        on Signal::Alarm => { c.1.say(format!("{} sheep", c.0)); }
        exit { c.1.say(format!("left {}", c.0)); }
    }
}

#[test]
fn an_adapters_queries_follow_bevys_rules_in_a_signal_and_a_stop() {
    let mut rig = rig((BrainPlugin::<Shepherd, Shepherds>::new(), pooling));
    rig.spawn(Sheep);
    rig.spawn((Sheep, Pooled));
    let shepherd = rig.spawn((Mind::<Shepherd>::new(), Pooled));
    rig.signal(shepherd, Signal::Alarm);
    rig.world().despawn(shepherd);
    assert_eq!(rig.said(), "1 sheep, left 1");
}
