//! The brain that most tests run, and its context, made both in parallel and one at a time.

use std::sync::Mutex;
use std::time::Duration;

use bevy::prelude::*;
use braingraph::bevy_0_20::{Adapter, AdapterMut, BrainCommands};
use braingraph::prelude::*;
use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, PartialEq, Deserialize)]
pub enum Signal {
    Note(u32),
    Alarm,
    /// Sends a note to the peer.
    Relay(u32),
    /// Sends the same back to the peer, for ever.
    Ping,
    Vanish,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Swing;

brain! {
    #[brain(serde)]
    pub Sentry(c: &mut Ctx<'_>);
    signals Signal;
    commands Swing;
    params p { sight: f32 = 5.0, rest: Duration = 1s }
    blackboard bb { notes: u32 }

    gate !c.body.stunned;
    initial Watch;
    tick(dt) {
        c.body.ticks.push(dt);
        c.body.sight = p.sight;
        if let Some(signal) = c.body.outbox.take() { c.tell_peer(signal); }
        if c.body.doomed { c.despawn(); }
    }
    on Signal::Note(n) => { bb.notes += 1; c.say(format!("note {n}")); }
    on Signal::Relay(n) => { c.tell_peer(Signal::Note(n)); }
    on Signal::Ping => { c.say("ping"); c.tell_peer(Signal::Ping); }
    on Signal::Vanish => { c.despawn(); }

    state Watch {
        enter { c.say("+Watch"); }
        on Signal::Alarm => Fight;
        when c.body.distance < p.sight => Fight;
    }
    state Fight {
        initial Attack;
        exit { c.say("-Fight"); }
        state Attack { sequence { run Swing else {} } done => Rest; }
        state Rest { after p.rest => Watch; }
    }
}

#[derive(Component, Clone)]
#[expect(clippy::struct_excessive_bools, reason = "each test sets its own")]
pub struct Body {
    pub distance: f32,
    pub stunned: bool,
    /// It despawns itself in its next tick.
    pub doomed: bool,
    /// A swing despawns it as it begins.
    pub explodes: bool,
    pub has_swung: bool,
    /// Whom it signals: itself, if nobody else.
    pub peer: Option<Entity>,
    /// Sent in its next tick.
    pub outbox: Option<Signal>,
    pub ticks: Vec<Duration>,
    /// The param, as of its last tick.
    pub sight: f32,
}

impl Default for Body {
    fn default() -> Self {
        Self {
            distance: 100.0,
            stunned: false,
            doomed: false,
            explodes: false,
            has_swung: false,
            peer: None,
            outbox: None,
            ticks: Vec::new(),
            sight: 0.0,
        }
    }
}

/// What the brains have said. It outlives their entities.
#[derive(Resource, Default)]
pub struct Log(pub Mutex<Vec<String>>);

impl Log {
    pub fn say(&self, word: impl Into<String>) {
        self.0.lock().unwrap().push(word.into());
    }
}

pub struct Ctx<'a> {
    me: Entity,
    pub body: Mut<'a, Body>,
    log: &'a Log,
    commands: Commands<'a, 'a>,
}

impl Ctx<'_> {
    pub fn say(&self, word: impl Into<String>) {
        self.log.say(word);
    }

    fn tell_peer(&mut self, signal: Signal) {
        let peer = self.body.peer.unwrap_or(self.me);
        self.commands.entity(peer).signal(signal);
    }

    fn despawn(&mut self) {
        self.commands.entity(self.me).despawn();
    }
}

impl Execute<Swing> for Ctx<'_> {
    fn start(&mut self, _: &Swing) -> Status {
        self.say("start");
        if self.body.explodes {
            self.despawn();
        }
        Status::Running
    }

    fn poll(&mut self, _: &Swing) -> Status {
        if self.body.has_swung {
            Status::Done
        } else {
            Status::Running
        }
    }

    fn cancel(&mut self, _: &Swing) {
        self.say("cancel");
    }
}

pub struct Parallel;

impl Adapter for Parallel {
    type Data = (Entity, &'static mut Body);
    type Param = (Res<'static, Log>, ParallelCommands<'static, 'static>);
    type Context<'w, 's> = Ctx<'w>;
    type Signal = Signal;

    fn lend(
        (me, body): (Entity, Mut<Body>),
        (log, commands): &(Res<Log>, ParallelCommands),
        think: impl FnOnce(&mut Ctx<'_>),
    ) {
        commands.command_scope(|commands| {
            think(&mut Ctx {
                me,
                body,
                log,
                commands,
            });
        });
    }
}

pub struct Serial;

impl AdapterMut for Serial {
    type Data = (Entity, &'static mut Body);
    type Param = (ResMut<'static, Log>, Commands<'static, 'static>);
    type Context<'w, 's> = Ctx<'w>;
    type Signal = Signal;

    fn lend(
        (me, body): (Entity, Mut<Body>),
        (log, commands): &mut (ResMut<Log>, Commands),
        think: impl FnOnce(&mut Ctx<'_>),
    ) {
        let commands = commands.reborrow();
        think(&mut Ctx {
            me,
            body,
            log,
            commands,
        });
    }
}

brain! {
    /// Shares the sentry's adapters and signals.
    pub Clerk(c: &mut Ctx<'_>);
    signals Signal;
    state Sit {
        exit { c.say("-Sit"); }
        on Signal::Note(n) => { c.say(format!("filed {n}")); }
    }
}
