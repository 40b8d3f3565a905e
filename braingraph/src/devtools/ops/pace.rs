//! Pausing, stepping and breakpoints.

use super::operation::Operation;
use crate::devtools::breakpoint::{Breakpoint, Hit};
use crate::devtools::error::{Error, Result};
use crate::devtools::live::Wait;
use crate::devtools::session::{Backend, Session};
use crate::std_prelude::*;
use crate::view::place::state_ids;

const MOST_STEPS: u32 = 3600;
const MOST_BREAKPOINTS: usize = 64;

requests! {
    /// Tells whether the game is paused and by which breakpoint, its time, and its kinds of agent.
    /// For a recording, it tells the times that are covered.
    pub struct GetStatus {}

    /// Pauses or resumes the game. All else can still be read and changed while it is paused.
    pub struct SetPaused {
        /// True pauses, and false resumes.
        pub paused: bool,
    }

    /// Pauses the game and plays some frames, at the game's own pace. Answers when they have been
    /// played, or a breakpoint is hit. Over MCP it also stops after 50 seconds, or when it is
    /// cancelled. `played` tells how far it came.
    pub struct Step {
        /// From 1, the default, to 3600.
        #[schemars(range(min = 1, max = MOST_STEPS))]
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
        /// Changes when agents' ids and transitions' numbers begin again, as in a new game or level.
        pub run: String,
        /// Set if this is a recording. The rest is then of its end.
        pub recording: Option<RecordingSpan>,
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
        /// In the answer to a step, how many of its frames were played.
        pub played: Option<u32>,
    }

    /// A brain with a set of params.
    pub struct Kind {
        /// Its id.
        pub kind: String,
        /// The brain's name.
        pub brain: &'static str,
    }

    /// What a recording covers.
    pub struct RecordingSpan {
        /// The time of its first frame.
        pub start: f64,
        /// The time of its last.
        pub end: f64,
        /// How many frames the game played between the two.
        pub frames: u64,
        /// Whether it lacks its end, as after a crash or on a full disk.
        pub cut_short: bool,
    }
}

fn status(session: &mut Session<'_>) -> Status {
    let kinds = session.kinds().into_iter();
    let kinds = kinds
        .map(|(kind, graph)| Kind {
            kind,
            brain: graph.name,
        })
        .collect();
    match &mut session.0 {
        Backend::Live(live) => Status {
            run: live.control.run.clone(),
            recording: None,
            paused: live.control.is_paused,
            frame: live.control.frame,
            time: live.watcher.now().as_secs_f64(),
            agents: live.game.population(),
            kinds,
            breakpoints: (live.watcher.breakpoints.iter().map(|(it, _)| it.clone())).collect(),
            hit: live.control.hit.clone(),
            played: None,
        },
        Backend::Recorded(recording) => {
            let ([start, end], [first, last]) = (recording.span(), recording.frames());
            Status {
                run: recording.run.clone(),
                recording: Some(RecordingSpan {
                    start: start.as_secs_f64(),
                    end: end.as_secs_f64(),
                    frames: last - first,
                    cut_short: recording.is_cut_short(),
                }),
                paused: true,
                frame: last,
                time: end.as_secs_f64(),
                agents: recording.population(end),
                kinds,
                breakpoints: Vec::new(),
                hit: None,
                played: None,
            }
        }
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
        session.live()?.control.set_paused(self.paused);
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
        session.live()?.control.step(frames);
        Ok(Wait::STEPS)
    }

    fn answer(self, session: &mut Session<'_>) -> Result<Status> {
        let played = Some(core::mem::take(
            &mut session.live()?.control.played_for_answer,
        ));
        Ok(Status {
            played,
            ..status(session)
        })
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
        let set = &mut session.live()?.watcher.breakpoints;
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
            let (key, kind) = (session.live()?.agent(agent)?, &breakpoint.kind);
            if session.live()?.game.read(&key, |it| it.kind != kind)? {
                return Err(Error::invalid(format!(
                    "`{agent}` is not of the kind `{kind}`"
                )));
            }
            *agent = key.to_string();
        }
        let set = &mut session.live()?.watcher.breakpoints;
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
