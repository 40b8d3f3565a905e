//! Playing owed time, in pieces that end at the brain's deadlines.
//!
//! Each piece is an ordinary tick. A deadline has three:
//!
//! | Piece | Is there so that |
//! |---|---|
//! | Up to a frame before it | The states act for their time, before a timer leaves them. |
//! | That last frame | The timer fires, as it would in a lone brain. |
//! | An empty one, if something happened | New states begin their sequences, and show their timers. |

use core::time::Duration;

use super::marks::{FirstTurn, Key, Mark, Reason, Start};
use super::timing::{NO_DEADLINE, Timing};
use super::visit::Visit;
use crate::observer::Observer;
use crate::runtime::IntoNanos;
use crate::{Brain, Call, Observed, Report, Think};

/// The most ticks in one visit. Time that is still owed then is carried to the next frame.
const MOST_PIECES: usize = 256;

/// The most ticks within one frame's worth of time, so that a timer of next to no length cannot
/// hold up all others.
const MOST_IN_A_FRAME: u32 = 8;

/// The mark that `Timing::is_new` stands for.
const NEW: Mark = Mark {
    key: Key::ROOT,
    reason: Reason::Entered(FirstTurn::Ahead),
    from: 0,
};

/// A brain with its params, and whoever listens.
pub(crate) struct Subject<'a, 'o, B: Brain> {
    pub brain: &'a mut B,
    pub params: &'a B::Params,
    pub observer: Option<&'a mut (dyn Observer + 'o)>,
}

impl<B: Brain> Subject<'_, '_, B> {
    /// Plays the visit's present piece.
    #[inline(never)]
    fn tick<C: ?Sized>(&mut self, visit: &mut Visit, context: &mut C) -> Report
    where
        B: Think<C>,
    {
        let length = visit.length;
        self.call(visit).tick(context, length)
    }

    #[inline]
    fn call<'c>(&'c mut self, visit: &'c mut Visit) -> Call<'c, B, Observed<'c>> {
        let observer = self.observer.as_deref_mut().map(|it| it as _);
        Call {
            brain: self.brain,
            params: self.params,
            observation: Observed::paced(B::GRAPH, observer, visit),
        }
    }
}

impl Visit {
    /// Makes a call between two frames, such as a signal. The owed time stays owed.
    pub(crate) fn between_frames<B: Brain>(
        &mut self,
        mut subject: Subject<'_, '_, B>,
        call: impl FnOnce(Call<'_, B, Observed<'_>>) -> Report,
    ) -> Report {
        if self.timing.is_new {
            self.mark(Key::ROOT, NEW.reason, 0);
        }
        let report = call(subject.call(self));
        (self.timing.needs_next_frame, self.timing.is_idle) = (true, false);
        self.timing.is_new = self.marks.contains(&NEW);
        self.marks.retain(|mark| *mark != NEW);
        report
    }

    /// Before a signal, plays the owed time if a timer may have run out in it. The signal could
    /// otherwise leave that timer's state, and undo what has already happened to a near agent.
    pub(crate) fn catch_up<B: Think<C>, C: ?Sized>(
        &mut self,
        subject: &mut Subject<'_, '_, B>,
        context: &mut C,
    ) -> Report {
        /// Stands for the length of the last frame, which only sets the length of some pieces.
        const FRAME: u64 = 1_000_000_000 / 60;

        let is_overdue = self.timing.deadline().is_some_and(|it| it <= self.now);
        if !(B::HAS_CLOCKS && is_overdue && self.now > 0) {
            return Report::NOTHING;
        }
        (self.frame, self.needs_marks) = (FRAME.min(self.now), true);
        let report = self.play_in_pieces(subject, context);
        self.end(report, false);
        self.reset(self.now, self.timing);
        report
    }

    /// Plays the owed time, and then a frame of `dt`. Afterwards `now` is what is still owed.
    #[inline(always)]
    pub(crate) fn play<B: Think<C>, C: ?Sized>(
        &mut self,
        mut subject: Subject<'_, '_, B>,
        context: &mut C,
        dt: Duration,
    ) -> Report {
        let (owed, timing) = (self.now, self.timing);
        self.frame = dt.nanos();
        self.now = owed.saturating_add(self.frame);
        // A tick that plays just one frame is that of a lone brain.
        self.needs_marks = owed > 0;
        let is_usual = self.marks.is_empty()
            && !(timing.is_unsure | timing.is_new | timing.was_suspended)
            && timing.deadline > self.now;
        let report = if is_usual || owed == 0 {
            if !is_usual {
                self.marks.clear();
            }
            self.piece.end = self.now;
            self.length = if owed == 0 {
                dt
            } else {
                Duration::from_nanos(self.now)
            };
            self.timing = Timing::FORGOTTEN;
            subject.tick(self, context)
        } else {
            self.play_in_pieces(&mut subject, context)
        };
        self.end(report, subject.brain.may_be_idle());
        report
    }

    #[inline(never)]
    fn play_in_pieces<B: Think<C>, C: ?Sized>(
        &mut self,
        subject: &mut Subject<'_, '_, B>,
        context: &mut C,
    ) -> Report {
        let mut cutter = Cutter::new(self.begin() && B::HAS_CLOCKS);
        let mut report = Report::NOTHING;
        for _ in 0..MOST_PIECES {
            cutter.cut(self);
            self.begin_piece();
            report = report.then(subject.tick(self, context));
            if report.finished || self.piece.end == self.now && !cutter.follows_at_end(self) {
                break;
            }
        }
        report
    }

    /// Says whether the timers have to be learnt before any time is played.
    fn begin(&mut self) -> bool {
        let owed = self.frame_start();
        if self.timing.is_new {
            self.mark(Key::ROOT, NEW.reason, 0);
        }
        if self.timing.was_suspended {
            self.mark(Key::ROOT, Reason::Suspended, owed);
        }
        let mut is_unsure = self.timing.is_unsure;
        for mark in &mut self.marks {
            match mark.reason {
                Reason::Suspended => mark.from = owed,
                Reason::Entered(_) => is_unsure |= mark.from < owed,
                Reason::EnteredByTimer(_) | Reason::Resumed => {}
            }
        }
        is_unsure
    }

    fn begin_piece(&mut self) {
        (self.length, self.start) = (
            Duration::from_nanos(self.piece.end - self.piece.start),
            Start::default(),
        );
        (self.has_moved, self.was_busy, self.has_new_block) = (false, false, false);
        self.timing.deadline = NO_DEADLINE;
        let is_probe = self.piece == (0..0) && self.now > 0;
        let is_ahead = |mark: &Mark| mark.reason == NEW.reason;
        if is_probe && self.timing.has_new_sequence && !self.marks.iter().any(is_ahead) {
            // It was entered in a tick of one frame, which leaves no marks.
            self.mark(Key::ROOT, Reason::EnteredByTimer(FirstTurn::Ahead), 0);
        }
        if !self.marks.is_empty() {
            let (start, frame) = (self.piece.start, self.frame);
            self.marks.retain(|mark| {
                match &mut mark.reason {
                    Reason::Entered(turn) | Reason::EnteredByTimer(turn) => match turn {
                        FirstTurn::Ahead => return true,
                        FirstTurn::Now => *turn = FirstTurn::Past,
                        FirstTurn::Past | FirstTurn::Plain => {}
                    },
                    // A gate that is still closed says so again.
                    Reason::Suspended | Reason::Resumed => mark.reason = Reason::Resumed,
                }
                mark.from.saturating_add(frame) > start || mark.from >= start
            });
        }
        self.acting();
    }

    /// Counts all times from the end of what has been played.
    #[inline(always)]
    fn end(&mut self, report: Report, may_be_idle: bool) {
        let timing = &mut self.timing;
        timing.was_suspended = report.suspended;
        if report.finished {
            (timing.deadline, timing.needs_next_frame) = (NO_DEADLINE, false);
            (self.has_moved, self.was_busy, self.piece.end) = (false, false, self.now);
        }
        let played = self.piece.end;
        self.now -= played;
        timing.advance(played);
        (timing.is_unsure, timing.is_new) = (self.has_moved, false);
        timing.needs_next_frame |= self.now > 0;
        timing.is_idle = may_be_idle
            && !(self.has_moved || self.was_busy || timing.was_suspended || self.now > 0);
        if !self.marks.is_empty() {
            self.keep_marks_after(played);
        }
    }

    fn keep_marks_after(&mut self, played: u64) {
        self.marks.retain(|mark| {
            let is_ahead = self.now > 0 && mark.from >= played;
            mark.from = mark.from.saturating_sub(played);
            is_ahead || mark.reason == Reason::Suspended
        });
    }
}

/// Decides where the pieces of one visit end.
struct Cutter {
    is_unsure: bool,
    is_first: bool,
    has_followed: bool,
    /// A time, and the number of pieces since then, for as long as that is less than a frame ago.
    recent: (u64, u32),
}

impl Cutter {
    #[inline]
    fn new(is_unsure: bool) -> Self {
        Self {
            is_unsure,
            is_first: true,
            has_followed: false,
            recent: (0, 0),
        }
    }

    /// A deadline at the very end of a visit has its empty piece too, or what it begins would be a
    /// frame late. But there is no time left then to give a new `tick` block.
    #[inline]
    fn follows_at_end(&self, visit: &Visit) -> bool {
        visit.is_timed && visit.has_moved && !visit.has_new_block && self.recent.1 < MOST_IN_A_FRAME
    }

    #[inline]
    fn cut(&mut self, visit: &mut Visit) {
        let (start, frame) = (visit.piece.end, visit.frame.max(1));
        let deadline = visit.timing.deadline;
        if start - self.recent.0 >= frame {
            self.recent = (start, 0);
        }
        self.recent.1 += 1;
        let is_crowded = self.recent.1 > MOST_IN_A_FRAME;
        // What was only noticed counts from now. One empty piece then learns the other timers.
        let follows = visit.has_moved && (visit.is_timed || !self.has_followed);
        self.has_followed = follows;

        let end;
        (end, visit.is_timed) = if self.is_first && self.is_unsure || follows && !is_crowded {
            (start, visit.is_timed)
        } else if deadline > visit.now {
            (visit.now, false)
        } else if self.is_first || deadline.saturating_sub(start) > frame {
            // The first piece is the one that notices what has happened in the world.
            (deadline.saturating_sub(frame).max(start), false)
        } else if is_crowded {
            (start.saturating_add(frame).min(visit.now), true)
        } else {
            (deadline.max(start), true)
        };
        self.is_first = false;
        visit.piece = start..end;
    }
}
