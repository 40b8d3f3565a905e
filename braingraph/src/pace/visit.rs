//! One call of a brain that is owed time: how much each state gets, and what the call shows of the next.
//!
//! Deadlines are learnt from the ticks themselves. So a duration is read only where a lone brain
//! would read it, after the rules that may guard it.

use core::mem::{discriminant, take};
use core::ops::Range;
use core::time::Duration;

use super::marks::{FirstTurn, Key, Mark, Marks, Reason, Start};
use super::timing::Timing;
use crate::graph::{Rule, State, StateKind};
use crate::observer::Scope;

/// Times are nanoseconds after the time that the brain had reached when the call began.
#[derive(Debug, Default)]
#[expect(clippy::struct_excessive_bools, reason = "the facts are independent")]
pub struct Visit {
    pub(crate) timing: Timing,
    pub(crate) marks: Marks,
    /// The present.
    pub(crate) now: u64,
    /// Whether a state that is entered now may be owed less than its brain.
    pub(super) needs_marks: bool,
    /// The length of the frame that ends now. A call between two frames has none.
    pub(super) frame: u64,
    /// The time that the present tick plays.
    pub(super) piece: Range<u64>,
    pub(super) length: Duration,
    /// Whether what happens in this piece is a timer's doing, and so happened at the piece's end.
    /// Anything else is only noticed now, and so counts from now.
    pub(super) is_timed: bool,
    /// Whether this piece has done something that lets other rules be tried.
    pub(super) has_moved: bool,
    /// Whether it has done or read anything but the time.
    pub(super) was_busy: bool,
    /// Whether it has entered a state that has a `tick` block.
    pub(super) has_new_block: bool,
    /// That of the state whose sequence has its turn.
    pub(super) start: Start,
}

impl Visit {
    /// Makes it ready for a call, but for its marks.
    #[inline(always)]
    pub(crate) fn reset(&mut self, owed: u64, timing: Timing) {
        (self.now, self.timing, self.frame, self.piece) = (owed, timing, 0, 0..0);
        (
            self.is_timed,
            self.has_moved,
            self.was_busy,
            self.has_new_block,
        ) = Default::default();
        (self.needs_marks, self.start) = (true, Start::default());
    }

    /// When the frame that ends now began.
    #[inline]
    pub(super) fn frame_start(&self) -> u64 {
        self.now - self.frame
    }

    #[inline]
    fn start_of(&self, scope: &Scope<'_>, state: &'static State) -> Start {
        if self.marks.is_empty() {
            return Start::default();
        }
        Start::of(&self.marks, scope, state, self.frame)
    }

    /// The part of this piece that comes after `start`.
    #[inline]
    fn share(&self, start: u64) -> u64 {
        self.piece.end.saturating_sub(start.max(self.piece.start))
    }

    /// Notes a timer that counts from `start`, and has `left` to go.
    #[inline]
    fn add_deadline(&mut self, start: u64, left: u64) {
        let deadline = start.max(self.piece.end).saturating_add(left);
        self.timing.deadline = self.timing.deadline.min(deadline);
    }

    pub(super) fn mark(&mut self, key: Key, reason: Reason, from: u64) {
        let is_replaced =
            |old: &Mark| old.key == key && discriminant(&old.reason) == discriminant(&reason);
        self.marks.retain(|old| !is_replaced(old));
        // The latest entry of a state comes first.
        self.marks.insert(0, Mark { key, reason, from });
    }

    /// Whether every state gets all of this piece, and that is some time.
    #[inline(always)]
    pub(crate) fn is_undivided(&self) -> bool {
        self.marks.is_empty() && !self.piece.is_empty()
    }

    /// `None` if the block has no time in this piece, and so is left out.
    pub(crate) fn tick_time(&self, scope: &Scope<'_>, state: &'static State) -> Option<u64> {
        let start = self.start_of(scope, state);
        let time = self.share(start.tick);
        if start.turn() == Some(FirstTurn::Now) {
            return Some(time.max(self.frame.min(self.now.saturating_sub(start.tick))));
        }
        (time > 0 || self.frame == 0 && self.piece.end == self.now).then_some(time)
    }

    pub(crate) fn clock_time(&mut self, scope: &Scope<'_>, state: &'static State) -> u64 {
        self.start = self.start_of(scope, state);
        self.share(self.start.clocks)
    }

    /// A condition that was false may have come true only now, so its span begins now.
    pub(crate) fn span_time(&mut self, scope: &Scope<'_>, rule: &Rule, was_false: bool) -> u64 {
        if was_false && self.piece.end < self.now {
            self.mark(span_key(scope, rule), Reason::Resumed, self.now);
        }
        self.share(self.timer_start(scope, rule))
    }

    #[inline]
    fn timer_start(&self, scope: &Scope<'_>, rule: &Rule) -> u64 {
        if self.marks.is_empty() {
            return 0;
        }
        let key = span_key(scope, rule);
        let span = self.marks.iter().find(|mark| mark.key == key);
        let state = self.start_of(scope, &scope.graph.states[rule.state]);
        state.clocks.max(span.map_or(0, |mark| mark.from))
    }

    /// An `after` or a `for` has been tried.
    #[inline]
    pub(crate) fn timer(&mut self, scope: &Scope<'_>, rule: &Rule, left: u64) {
        match left {
            0 => self.was_busy = true,
            _ => self.add_deadline(self.timer_start(scope, rule), left),
        }
    }

    #[inline]
    pub(crate) fn waiting(&mut self, left: u64) {
        self.add_deadline(self.start.clocks, left);
    }

    /// Gives the time that a new `wait` will be given, though it passed before the wait began.
    #[inline]
    pub(crate) fn wait_delay(&self) -> u64 {
        // A sequence that has had no turn yet began when its state was entered.
        if self.is_timed
            || self.start.entry == Some(Reason::Entered(FirstTurn::Now)) && self.piece.is_empty()
        {
            return 0;
        }
        (self.now).saturating_sub(self.piece.end.max(self.start.clocks))
    }

    /// The same for a cooldown.
    pub(crate) fn cooldown_delay(&mut self) -> u64 {
        // One that begins between frames skips the next piece, which must then be an empty one.
        self.timing.is_unsure = true;
        if self.is_timed {
            return 0;
        }
        self.now - self.piece.end
    }

    pub(crate) fn cooling(&mut self, left: u64) {
        self.add_deadline(0, left);
    }

    pub(crate) fn suspended(&mut self, scope: &Scope<'_>, state: &State) {
        self.was_busy = true;
        self.mark(Key::of(scope, state), Reason::Suspended, self.frame_start());
    }

    #[inline]
    pub(crate) fn entered(&mut self, scope: &Scope<'_>, state: &'static State) {
        self.has_moved = true;
        let has_sequence = matches!(state.kind, StateKind::Sequence(_));
        self.timing.has_new_sequence |= has_sequence;
        self.has_new_block |= state.tick.is_some();
        self.timing.needs_next_frame |= has_sequence || state.tick.is_some();
        if self.needs_marks {
            self.mark_entry(scope, state);
            // The root's mark is enough for all else that a call between frames enters.
            self.needs_marks = self.frame > 0 || state.parent.is_some() || scope.host.is_some();
        }
    }

    fn mark_entry(&mut self, scope: &Scope<'_>, state: &'static State) {
        let start = self.start_of(scope, state);
        let (reason, from) = if self.is_timed {
            (Reason::EnteredByTimer(FirstTurn::Ahead), self.piece.end)
        } else {
            (Reason::Entered(FirstTurn::Ahead), self.frame_start())
        };
        // The mark of a state that was entered with it is enough.
        let is_covered = start.turn() == Some(FirstTurn::Ahead)
            && start.tick >= from
            && (self.is_timed || start.clocks >= self.now);
        if !is_covered {
            self.mark(Key::of(scope, state), reason, from);
        }
    }

    /// The states that have been entered so far have their first turn in this piece.
    #[inline]
    pub(crate) fn acting(&mut self) {
        self.timing.needs_next_frame = false;
        let turn = if take(&mut self.timing.has_new_sequence) {
            FirstTurn::Now
        } else {
            FirstTurn::Plain
        };
        for mark in &mut self.marks {
            match mark.reason {
                Reason::Entered(FirstTurn::Ahead) => mark.reason = Reason::Entered(turn),
                Reason::EnteredByTimer(FirstTurn::Ahead) => {
                    (mark.reason, mark.from) = (Reason::EnteredByTimer(turn), self.piece.start);
                }
                _ => {}
            }
        }
    }

    /// A step may have changed what a rule reads, such as its duration.
    #[inline]
    pub(crate) fn took_step(&mut self) {
        self.was_busy = true;
    }

    /// A state has become done, or a reaction has fired.
    #[inline]
    pub(crate) fn moved(&mut self) {
        self.has_moved = true;
    }
}

fn span_key(scope: &Scope<'_>, rule: &Rule) -> Key {
    Key::of(scope, &scope.graph.states[rule.state]).and(rule.label)
}
