//! The generated crate's side: plays the scripts on a compiled brain, and prints the traces.

use braingraph::Report;
use braingraph::observer::{Event, EventKind};
use braingraph::prelude::*;
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::shared::script::{Call, FORCING, Subject, play};
use crate::shared::world::World;

/// `OBSERVED` is a constant, so that each brain is compiled one way only.
#[derive(Clone)]
struct Compiled<B: Brain, const OBSERVED: bool> {
    brain: B,
    params: B::Params,
    reload: fn(&B) -> B,
}

pub fn print_traces<B: Listen<World, u8>, const OBSERVED: bool>(seed: u64, reload: fn(&B) -> B) {
    for forcing in FORCING {
        let (brain, params) = Default::default();
        let trace = play(
            Compiled::<B, OBSERVED> {
                brain,
                params,
                reload,
            },
            seed,
            forcing,
        );
        println!("{}", trace.join("\n"));
    }
}

pub fn through_json<B: Serialize + DeserializeOwned>(brain: &B) -> B {
    serde_json::from_str(&serde_json::to_string(brain).unwrap()).unwrap()
}

pub fn through_postcard<B: Serialize + DeserializeOwned>(brain: &B) -> B {
    postcard::from_bytes(&postcard::to_allocvec(brain).unwrap()).unwrap()
}

/// The types of a call with an observer and of one without share no public trait.
macro_rules! make {
    ($call:expr, $on:expr, $world:expr) => {
        match $call {
            Call::Tick(dt) => $on.tick($world, dt),
            Call::Signal(signal) => $on.signal($world, signal),
            Call::Start => $on.start($world),
            Call::Stop => $on.stop($world),
            Call::Force(place) => $on.force($world, B::State::ALL[place]),
        }
    };
}

impl<B: Listen<World, u8>, const OBSERVED: bool> Subject for Compiled<B, OBSERVED> {
    fn state_count(&self) -> usize {
        B::State::ALL.len()
    }

    fn call(&mut self, call: Call, world: &mut World) -> Report {
        let mut lent = self.brain.with(&self.params);
        if OBSERVED {
            let trace = world.trace();
            let mut observer = |event: Event<'_>| trace.borrow_mut().extend(describe(event.kind));
            make!(call, lent.observe(&mut observer), world)
        } else {
            make!(call, lent, world)
        }
    }

    fn reset(&mut self) {
        self.brain.reset();
    }

    fn reload(&mut self) {
        self.brain = (self.reload)(&self.brain);
    }

    fn view(&self) -> (Option<String>, Vec<String>, bool) {
        let name = |state: B::State| state.to_string();
        let active = self.brain.active().map(name).collect();
        (
            self.brain.state().map(name),
            active,
            self.brain.is_finished(),
        )
    }
}

pub fn describe(kind: EventKind<'_>) -> Option<String> {
    match kind {
        EventKind::Entered(state) => Some(format!("entered {}", state.name)),
        EventKind::Exited(state) => Some(format!("exited {}", state.name)),
        EventKind::Transition { to, .. } => Some(format!("going to {}", to.name)),
        EventKind::Done { state, failed, .. } => {
            Some(format!("done {}, failed: {failed}", state.name))
        }
        EventKind::Signal(signal) => Some(format!("signal {signal:?}")),
        EventKind::Unhandled(signal) => Some(format!("unhandled {signal:?}")),
        _ => None,
    }
}
