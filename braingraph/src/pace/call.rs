//! The calls on a brain for a game that has a scheduler of its own.

use core::fmt;
use core::mem::take;
use core::time::Duration;

use super::marks::Marks;
use super::pieces::Subject;
use super::timing::{NextTick, Timing};
use super::visit::Visit;
use crate::observer::Observer;
use crate::runtime::IntoNanos;
use crate::{Brain, Call, Listen, Report, Think};

/// The time that one brain is owed, and when it next needs a tick.
///
/// Keep it beside the brain, and make every call on the brain through [`Call::paced`]. With the
/// `serde` feature it can be saved with the brain.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Pace {
    pub(crate) owed: u64,
    pub(crate) timing: Timing,
    pub(crate) marks: Marks,
}

impl Pace {
    /// The pace of a brain that is owed nothing.
    pub fn new() -> Self {
        Self {
            owed: 0,
            timing: Timing {
                needs_next_frame: true,
                ..Timing::UNKNOWN
            },
            marks: Marks::new(),
        }
    }

    /// Notes time that has passed without a tick: one frame, or many.
    #[inline]
    pub fn skip(&mut self, time: Duration) {
        self.owed = self.owed.saturating_add(time.nanos());
    }

    /// The time that has been skipped, and not yet played.
    pub fn owed(&self) -> Duration {
        Duration::from_nanos(self.owed)
    }

    /// When the brain next needs a tick, counted from the end of the skipped time.
    pub fn next_tick(&self) -> NextTick {
        self.timing.next_tick(self.owed)
    }

    /// Asks for a tick in the next frame. Call it after changing the brain or its params.
    pub fn wake(&mut self) {
        self.timing.forget_timers();
        self.timing.needs_next_frame = true;
    }

    #[inline]
    pub(crate) fn visit(&mut self, call: impl FnOnce(&mut Visit) -> Report) -> Report {
        let mut visit = Visit::default();
        visit.reset(self.owed, self.timing);
        visit.marks = take(&mut self.marks);
        let report = call(&mut visit);
        (self.owed, self.timing, self.marks) = (visit.now, visit.timing, visit.marks);
        report
    }
}

impl Default for Pace {
    fn default() -> Self {
        Self::new()
    }
}

/// A brain with its params and its [`Pace`]: what [`Call::paced`] returns.
#[must_use = "nothing runs until `tick`, `signal`, `start`, `stop` or `force` is called"]
pub struct PacedCall<'a, B: Brain> {
    subject: Subject<'a, 'a, B>,
    pace: &'a mut Pace,
}

impl<'a, B: Brain> Call<'a, B> {
    /// Makes the call one of a brain that does not tick in every frame. See [`pace`](crate::pace).
    #[inline]
    pub fn paced(self, pace: &'a mut Pace) -> PacedCall<'a, B> {
        let subject = Subject {
            brain: self.brain,
            params: self.params,
            observer: None,
        };
        PacedCall { subject, pace }
    }
}

impl<'a, B: Brain> PacedCall<'a, B> {
    /// Tells `observer` of everything that the call does.
    pub fn observe(mut self, observer: &'a mut dyn Observer) -> Self {
        self.subject.observer = Some(observer);
        self
    }

    /// Plays the time that has been skipped, and then this frame, which is `dt` long.
    ///
    /// That is one [tick](Call::tick), or more if timers run out on the way.
    #[inline]
    pub fn tick<C: ?Sized>(self, context: &mut C, dt: Duration) -> Report
    where
        B: Think<C>,
    {
        (self.pace).visit(|visit| visit.play(self.subject, context, dt))
    }

    /// See [`Call::signal`]. A state that it enters is owed none of the time that was skipped. If
    /// a timer has run out in that time, the time is played first.
    pub fn signal<C: ?Sized, S>(mut self, context: &mut C, signal: S) -> Report
    where
        B: Listen<C, S>,
    {
        self.pace.visit(|visit| {
            let earlier = visit.catch_up(&mut self.subject, context);
            earlier.then(visit.between_frames(self.subject, |mut it| it.signal(context, signal)))
        })
    }

    /// See [`Call::start`].
    pub fn start<C: ?Sized>(self, context: &mut C) -> Report
    where
        B: Think<C>,
    {
        (self.pace).visit(|it| it.between_frames(self.subject, |mut it| it.start(context)))
    }

    /// See [`Call::force`].
    pub fn force<C: ?Sized>(self, context: &mut C, state: B::State) -> Report
    where
        B: Think<C>,
    {
        (self.pace).visit(|it| it.between_frames(self.subject, |mut it| it.force(context, state)))
    }

    /// See [`Call::stop`]. The pace is then as new.
    pub fn stop<C: ?Sized>(self, context: &mut C) -> Report
    where
        B: Think<C>,
    {
        let Self { subject, pace } = self;
        let report = pace.visit(|it| it.between_frames(subject, |mut it| it.stop(context)));
        *pace = Pace::new();
        report
    }
}

impl<B: Brain> fmt::Debug for PacedCall<'_, B> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("PacedCall")
            .field("brain", self.subject.brain)
            .field("pace", self.pace)
            .finish_non_exhaustive()
    }
}
