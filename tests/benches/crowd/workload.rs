//! A cheap brain in a cheap world, so that what is measured is the crowd.

use std::hint::black_box;
use std::time::Duration;

use braingraph::crowd::{Agent, Crowd, CrowdError, Game, Mailbox, Tier};
use braingraph::prelude::*;

pub const FRAME: Duration = Duration::from_nanos(16_666_667);
/// How many agents are due in each frame of [`Layout::Fixed`].
const DUE: u32 = 1000;

pub struct Body {
    pub tier: Tier,
    pub steps: u32,
}

brain! {
    Sentry(body: &mut Body);
    initial Walk;
    state Walk { tick { body.steps += 1; } when body.steps.is_multiple_of(64) => Rest; }
    state Rest { exit { body.steps += 1; } after 500ms => Walk; }
}

pub struct Field;

impl Game for Field {
    type World<'a> = [Body];
    type Body = u32;
    type Context<'a> = Body;
    type Signal<'a> = ();

    #[inline]
    fn lend(bodies: &mut [Body], at: u32, _: &mut Mailbox<()>, think: impl FnOnce(&mut Body)) {
        think(&mut bodies[at as usize]);
    }

    #[inline]
    fn tier(bodies: &[Body], agent: Agent<'_, Self>) -> Tier {
        bodies[agent.body() as usize].tier
    }
}

/// How the agents are put in tiers.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Layout {
    /// One tier, whose period is such that 1,000 are due however many there are.
    Fixed,
    /// 1,000 tick in every frame, and the rest in every sixtieth.
    Near,
    /// All tick in every frame.
    All,
    /// The same without a crowd: a loop over brains and bodies.
    Loop,
}

pub struct Workload {
    crowd: Crowd<Field>,
    /// The brains of [`Layout::Loop`].
    loose: Vec<Sentry>,
    bodies: Vec<Body>,
    /// Enough for about a million ticks.
    pub frames: u32,
}

impl Workload {
    pub fn new(layout: Layout, agents: u32) -> Result<Self, CrowdError> {
        let (near, period) = match layout {
            Layout::Fixed => (0, u16::try_from(agents / DUE).unwrap_or(u16::MAX)),
            Layout::Near => (DUE, 60),
            Layout::All | Layout::Loop => (agents, 1),
        };
        let body = |at| Body {
            tier: Tier((at >= near).into()),
            steps: at,
        };
        let mut workload = Self {
            crowd: Crowd::with_tiers(&[1, period])?,
            loose: Vec::new(),
            bodies: (0..agents).map(body).collect(),
            frames: 1_000_000 / (near + (agents - near) / u32::from(period)),
        };
        // Every agent that is due ticks, as one with real senses would.
        workload.crowd.set_sleep(false);
        workload.crowd.register::<Sentry>(())?;
        for at in 0..agents {
            if layout == Layout::Loop {
                workload.loose.push(Sentry::new());
            } else {
                workload.crowd.spawn("Sentry", at)?;
            }
        }
        // Every brain starts before anything is measured.
        for _ in 0..period {
            workload.frame();
        }
        Ok(workload)
    }

    #[inline]
    fn frame(&mut self) -> usize {
        let dt = black_box(FRAME);
        for (brain, body) in self.loose.iter_mut().zip(&mut self.bodies) {
            brain.tick(body, dt);
        }
        self.loose.len() + self.crowd.with(&mut self.bodies).frame(dt).ticked
    }
}

/// Plays the frames, and gives the number of ticks. Callgrind counts what is inside this function.
#[inline(never)]
pub fn play(workload: &mut Workload) -> usize {
    let mut ticks = 0;
    for _ in 0..workload.frames {
        ticks += workload.frame();
    }
    ticks
}
