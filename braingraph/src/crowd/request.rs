//! The calls that are made on one agent at a time, between two frames.

use super::game::{Game, Member};
use crate::{BrainState, Call, Observed, Report};

pub(crate) enum Request<'s, G: Game> {
    Start,
    Stop,
    Signal(G::Signal<'s>),
    /// With the state's place in the brain's tables.
    Force(usize),
}

impl<G: Game> Request<'_, G> {
    pub fn make<B: Member<G>>(
        self,
        mut call: Call<'_, B, Observed<'_>>,
        context: &mut G::Context<'_>,
    ) -> Report {
        match self {
            Self::Start => call.start(context),
            Self::Stop => call.stop(context),
            Self::Signal(signal) => call.signal(context, signal),
            Self::Force(index) => {
                let target = B::State::from_index(index).expect("the state is of this brain");
                call.force(context, target)
            }
        }
    }
}
