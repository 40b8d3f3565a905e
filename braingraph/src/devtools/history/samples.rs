//! The last that was read of an agent, beside its states.

use alloc::collections::BTreeMap;
use alloc::sync::Arc;
use core::time::Duration;

use super::rows::{Numbers, items};
use crate::graph::{self, Step};
use crate::recording::sample::{self, Identity, Status};
use crate::std_prelude::*;
use crate::view::place::{Path, Place};

#[derive(Debug, Default)]
pub struct Samples {
    pub identity: Identity,
    pub status: Status,
    pub branches: Vec<Branch>,
    pub cooldowns: Vec<Cooldown>,
    pub variables: Vec<Variable>,
    /// The text of each field. Each transition keeps a share of it.
    pub blackboard: Arc<[String]>,
    pub own_params: Vec<String>,
    pub details: Vec<(String, String)>,
    pub details_time: Duration,
}

#[derive(Debug)]
pub struct Branch {
    /// Each `call`, `race`, `join` and `timeout` on the way to `last`.
    pub within: Vec<PausedStep>,
    pub last: PausedStep,
    pub command: Option<String>,
}

#[derive(Debug)]
pub struct PausedStep {
    pub place: Place,
    pub step: &'static Step,
    pub branch: Option<usize>,
    pub countdown: Option<Countdown>,
}

#[derive(Debug)]
pub struct Cooldown {
    pub place: Place,
    pub arm: Option<(usize, usize)>,
    pub countdown: Countdown,
}

#[derive(Debug)]
pub struct Variable {
    pub place: Place,
    pub declared: &'static graph::Variable,
    pub value: String,
}

#[derive(Debug, Clone, Copy)]
pub struct Countdown {
    pub deadline: Duration,
    /// The time of the agent's clocks when it was read. A gate holds it there.
    pub read_at: Duration,
}

impl Countdown {
    fn new(deadline: u64, read_at: Duration) -> Self {
        let deadline = Duration::from_nanos(deadline);
        Self { deadline, read_at }
    }
}

/// The time left of each, at one moment.
#[derive(Debug, Clone, Default)]
pub struct Cooldowns {
    pub states: BTreeMap<Place, Duration>,
    pub arms: BTreeMap<(Path, usize), Duration>,
}

impl Cooldowns {
    pub fn arm(&self, place: &Place, step: &Step, arm: usize) -> Option<Duration> {
        self.arms.get(&(place.path(step.index), arm)).copied()
    }
}

pub fn branches(row: &[u8], numbers: Numbers<'_>, clock: Duration) -> Option<Vec<Branch>> {
    let step = |it: sample::PausedStep| {
        let place = numbers.place(&it.state)?;
        Some(PausedStep {
            step: place.tables().steps.get(it.step)?,
            place,
            branch: it.branch,
            countdown: it.deadline.map(|it| Countdown::new(it, clock)),
        })
    };
    let branch = |it: Option<sample::Branch>| {
        let sample::Branch { steps, command } = it?;
        let mut within: Vec<_> = steps.into_iter().map(step).collect::<Option<_>>()?;
        let last = within.pop()?;
        Some(Branch {
            within,
            last,
            command,
        })
    };
    items(row).map(branch).collect()
}

pub fn cooldowns(row: &[u8], numbers: Numbers<'_>, clock: Duration) -> Option<Vec<Cooldown>> {
    let cooldown = |it: Option<sample::Cooldown>| {
        let sample::Cooldown {
            state,
            arm,
            deadline,
        } = it?;
        Some(Cooldown {
            place: numbers.place(&state)?,
            arm,
            countdown: Countdown::new(deadline, clock),
        })
    };
    items(row).map(cooldown).collect()
}

pub fn variables(row: &[u8], numbers: Numbers<'_>) -> Option<Vec<Variable>> {
    let variable = |it: Option<sample::Variable>| {
        let sample::Variable {
            state,
            index,
            value,
        } = it?;
        let place = numbers.place(&state)?;
        let declared = place.tables().variables.get(index)?;
        Some(Variable {
            place,
            declared,
            value,
        })
    };
    items(row).map(variable).collect()
}
