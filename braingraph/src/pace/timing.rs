//! What a brain's last tick has shown of its next.

use core::time::Duration;

/// When a brain next needs a tick. Each duration is the time until its next timer runs out.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum NextTick {
    /// In the next frame, since a state has been entered and has not acted, or time is still owed.
    NextFrame,
    /// Whenever it should look at the world again: it has conditions, `tick` blocks or commands.
    Polling(Option<Duration>),
    /// Not before that timer, a signal, or a change of the brain or its params.
    Idle(Option<Duration>),
}

/// Stands for a deadline where there is none.
pub(crate) const NO_DEADLINE: u64 = u64::MAX;

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
#[expect(clippy::struct_excessive_bools, reason = "the facts are independent")]
pub(crate) struct Timing {
    /// Nanoseconds from the time that the brain has reached to the end of its first timer.
    pub deadline: u64,
    /// Whether a timer may be missing from that. Only a tick that has tried the rules knows them all.
    pub is_unsure: bool,
    pub needs_next_frame: bool,
    /// Whether a sequence has yet to have its first turn.
    pub has_new_sequence: bool,
    pub is_idle: bool,
    /// The commonest [marks](super::marks) are flags: the root was entered at the time that the
    /// brain has reached, and its gate was closed at the last tick.
    pub is_new: bool,
    pub was_suspended: bool,
}

impl Timing {
    /// That of a brain of which nothing is known.
    pub const UNKNOWN: Self = Self {
        deadline: NO_DEADLINE,
        is_unsure: true,
        needs_next_frame: false,
        has_new_sequence: false,
        is_idle: false,
        is_new: false,
        was_suspended: false,
    };

    /// That at the start of a tick, which then tells all anew.
    pub const FORGOTTEN: Self = Self {
        is_unsure: false,
        ..Self::UNKNOWN
    };

    pub const FINISHED: Self = Self {
        is_unsure: false,
        is_idle: true,
        ..Self::UNKNOWN
    };

    /// The nanoseconds to the first timer, or zero if a tick has yet to tell.
    #[inline]
    pub fn deadline(self) -> Option<u64> {
        if self.is_unsure {
            return Some(0);
        }
        (self.deadline != NO_DEADLINE).then_some(self.deadline)
    }

    pub fn next_tick(self, owed: u64) -> NextTick {
        let left = |deadline: u64| Duration::from_nanos(deadline.saturating_sub(owed));
        let deadline = self.deadline().map(left);
        if self.needs_next_frame {
            NextTick::NextFrame
        } else if self.is_idle {
            NextTick::Idle(deadline)
        } else {
            NextTick::Polling(deadline)
        }
    }

    /// Counts the deadline from `nanos` later.
    #[inline]
    pub fn advance(&mut self, nanos: u64) {
        if self.deadline != NO_DEADLINE {
            self.deadline = self.deadline.saturating_sub(nanos);
        }
    }

    /// Notes that the brain has been changed from outside.
    #[inline]
    pub fn forget_timers(&mut self) {
        (self.is_unsure, self.is_idle) = (true, false);
    }
}
