//! Pausing, stepping and breakpoints.

use super::Operation;
use crate::devtools::error::{Error, Result};
use crate::devtools::place::state_ids;
use crate::devtools::prelude::*;
use crate::devtools::session::{Session, Wait};

const MOST_STEPS: u32 = 3600;
const MOST_BREAKPOINTS: usize = 64;

requests! {
    /// Tells whether the game is paused and by which breakpoint, its time, and its kinds of agent.
    pub struct GetStatus {}

    /// Pauses or resumes the game. All else can still be read and changed while it is paused.
    pub struct SetPaused {
        /// True pauses, and false resumes.
        pub paused: bool,
    }

    /// Pauses the game and plays some frames, at the game's own pace. Answers when they have been
    /// played, or a breakpoint is hit.
    pub struct Step {
        /// From 1, the default, to 3600.
        pub frames: Option<u32>,
    }

    /// Sets or clears a breakpoint, which pauses the game after a frame in which an agent entered a
    /// state. `status` then tells which agent it was.
    pub struct SetBreakpoint {
        /// The kind of agent.
        pub kind: String,
        /// The state, such as `Chase`, or `Hunt/Chase` in an embedded brain.
        pub state: String,
        /// Only for the agent with this id or name.
        pub agent: Option<String>,
        /// False clears it. The default is true.
        pub enabled: Option<bool>,
    }
}

answers! {
    /// How the game stands.
    pub struct Status {
        /// Whether the debugger has it paused.
        pub paused: bool,
        /// How many frames have been played.
        pub frame: u64,
        /// Their sum, in seconds.
        pub time: f64,
        /// How many agents there are.
        pub agents: usize,
        /// The kinds of agent.
        pub kinds: Vec<Kind>,
        /// The breakpoints that are set.
        pub breakpoints: Vec<Breakpoint>,
        /// The breakpoint that paused the game.
        pub hit: Option<Hit>,
    }

    /// A brain with a set of params.
    pub struct Kind {
        /// Its id.
        pub kind: String,
        /// The brain's name.
        pub brain: &'static str,
    }

    /// A state whose entry pauses the game.
    pub struct Breakpoint {
        /// The kind of agent.
        pub kind: String,
        /// The state's id.
        pub state: String,
        /// The one agent that it is for, if not for all.
        pub agent: Option<String>,
    }

    /// An entry that paused the game.
    pub struct Hit {
        /// Who entered.
        pub agent: String,
        /// Its kind.
        pub kind: String,
        /// The state's id.
        pub state: String,
        /// When.
        pub time: f64,
    }
}

fn status(session: &mut Session<'_>) -> Status {
    let kinds = session.kinds().into_iter();
    let breakpoints = session.recorder.breakpoints.iter();
    Status {
        paused: session.control.is_paused,
        frame: session.control.frame,
        time: session.recorder.now.as_secs_f64(),
        agents: session.guide.population(),
        kinds: kinds
            .map(|(kind, graph)| Kind {
                kind,
                brain: graph.name,
            })
            .collect(),
        breakpoints: breakpoints.map(|(it, _)| it.clone()).collect(),
        hit: session.control.hit.clone(),
    }
}

impl Operation for GetStatus {
    type Answer = Status;

    fn answer(self, session: &mut Session<'_>) -> Result<Status> {
        Ok(status(session))
    }
}

impl Operation for SetPaused {
    type Answer = Status;

    fn answer(self, session: &mut Session<'_>) -> Result<Status> {
        session.control.set_paused(self.paused);
        Ok(status(session))
    }
}

impl Operation for Step {
    type Answer = Status;

    fn begin(&self, session: &mut Session<'_>) -> Result<Wait> {
        let frames = self.frames.unwrap_or(1);
        if !(1..=MOST_STEPS).contains(&frames) {
            let message = format!("`frames` is from 1 to {MOST_STEPS}, not {frames}");
            return Err(Error::invalid(message));
        }
        session.control.step(frames);
        Ok(Wait::STEPS)
    }

    fn answer(self, session: &mut Session<'_>) -> Result<Status> {
        Ok(status(session))
    }
}

impl Operation for SetBreakpoint {
    type Answer = Status;

    fn answer(self, session: &mut Session<'_>) -> Result<Status> {
        let Self {
            kind,
            state,
            agent,
            enabled,
        } = self;
        let mut breakpoint = Breakpoint { kind, state, agent };
        // One that is set can be cleared even after its agent or its kind has gone.
        let set = &mut session.recorder.breakpoints;
        let known = set.iter().position(|(it, _)| *it == breakpoint);
        if let (Some(index), Some(false)) = (known, enabled) {
            set.remove(index);
            return Ok(status(session));
        }

        let graph = session.kind(&breakpoint.kind)?;
        let states = state_ids(graph);
        if !states.contains(&breakpoint.state) {
            return Err(Error::unknown("state", &breakpoint.state, &states));
        }
        if let Some(agent) = &mut breakpoint.agent {
            let (key, kind) = (session.agent(agent)?, &breakpoint.kind);
            if session.guide.read(&key, |subject| subject.kind != kind)? {
                return Err(Error::invalid(format!(
                    "`{agent}` is not of the kind `{kind}`"
                )));
            }
            *agent = key.to_string();
        }
        let set = &mut session.recorder.breakpoints;
        set.retain(|(it, _)| *it != breakpoint);
        if enabled != Some(false) {
            if set.len() == MOST_BREAKPOINTS {
                let message = format!("there are {MOST_BREAKPOINTS} breakpoints: clear one first");
                return Err(Error::invalid(message));
            }
            set.push((breakpoint, graph));
        }
        Ok(status(session))
    }
}
