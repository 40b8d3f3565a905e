//! Time, in whole nanoseconds that saturate.

use core::time::Duration;

/// The longest duration that is told from a longer one: about 146 years.
const MAX_NANOS: u64 = u64::MAX >> 2;

/// Where a clock saturates. One step past it is still below [`Clock::IDLE`].
const FULL: u64 = u64::MAX >> 1;

/// The bit of a cooldown that skips its next tick.
const SKIP: u64 = FULL + 1;

/// A state's age, the span of a `for`, or what is left of a `wait` or a cooldown.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Clock(pub u64);

impl Clock {
    /// A clock that counts all of its next advance.
    pub const ZERO: Self = Self(0);

    /// A clock that skips its next advance, since that time passed before it was set.
    pub const IDLE: Self = Self(u64::MAX - MAX_NANOS);

    /// The clock of a state that is entered now, before or after this tick's time has passed.
    #[inline]
    pub fn new(after_advance: bool) -> Self {
        if after_advance {
            Self::ZERO
        } else {
            Self::IDLE
        }
    }

    /// Counts up by `dt`.
    #[inline(always)]
    pub fn advance(&mut self, dt: Duration) {
        // One test of the top bit catches both an idle clock and a full one.
        self.0 += dt.nanos();
        if self.0 > FULL {
            super::cold();
            self.0 = if self.0 >= Self::IDLE.0 { 0 } else { FULL };
        }
    }

    /// Extends a span on a tick when its condition is true, and forgets it otherwise.
    #[inline(always)]
    pub fn sample(&mut self, condition: bool, dt: Duration) {
        if condition {
            self.advance(dt);
        } else {
            *self = Self::IDLE;
        }
    }

    /// Whether it has not advanced since it was set. For a span: whether the condition is false.
    #[inline(always)]
    pub fn is_idle(self) -> bool {
        self.0 > FULL
    }

    /// The time on it, unless it is idle.
    #[cfg(feature = "serde")]
    pub(crate) fn time(self) -> Option<u64> {
        (!self.is_idle()).then_some(self.0)
    }

    /// A clock with this time on it, if it counts so far.
    #[cfg(feature = "serde")]
    pub(crate) fn at(nanos: u64) -> Option<Self> {
        (nanos <= FULL).then_some(Self(nanos))
    }

    /// A wait of `nanos`, of which the time left over from the last wait has already passed.
    #[inline(always)]
    pub fn countdown(nanos: u64, left_over: u64) -> Self {
        Self(nanos.saturating_sub(left_over))
    }

    /// A cooldown that begins now. Before this tick's time has passed, it skips its next tick.
    #[inline(always)]
    pub fn cooldown(nanos: u64, has_advanced: bool) -> Self {
        Self(if has_advanced || nanos == 0 {
            nanos
        } else {
            nanos | SKIP
        })
    }

    /// Adds to what is left of a wait or a cooldown.
    #[inline]
    pub(crate) fn lengthen(&mut self, nanos: u64) {
        self.0 = self.0 & SKIP | (self.0 & !SKIP).saturating_add(nanos).min(FULL);
    }

    /// What is left of a cooldown, and whether it skips its next tick.
    pub(crate) fn cooling(self) -> Option<(u64, bool)> {
        (self.0 != 0).then_some((self.0 & !SKIP, self.0 > FULL))
    }

    /// Lets `dt` pass in a cooldown.
    #[inline(always)]
    pub fn cool(&mut self, dt: Duration) {
        if self.0 != 0 {
            self.0 = if self.0 > FULL {
                self.0 & !SKIP
            } else {
                self.0.saturating_sub(dt.nanos())
            };
        }
    }

    /// Counts down by `dt`. When the wait ends, gives the time left over.
    #[inline(always)]
    pub fn count_down(&mut self, dt: Duration) -> Option<u64> {
        let dt = dt.nanos();
        if dt >= self.0 {
            return Some(dt - self.0);
        }
        self.0 -= dt;
        None
    }
}

/// The length of `wait low..high`, for one draw.
pub fn between(low: u64, high: u64, draw: u32) -> u64 {
    let extra = (u128::from(high.saturating_sub(low)) * u128::from(draw)) >> u32::BITS;
    u64::try_from(extra).map_or(high, |extra| low + extra)
}

/// A type that can stand for a duration.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a duration",
    label = "expected a `Duration`, or seconds as `f32` or `f64`",
    note = "a fixed time is written with its unit, as in `2s` or `250ms`"
)]
pub trait IntoNanos {
    /// The duration in nanoseconds, up to the longest that is counted.
    fn nanos(self) -> u64;
}

impl IntoNanos for Duration {
    #[inline(always)]
    fn nanos(self) -> u64 {
        const PER_SECOND: u64 = 1_000_000_000;
        const TOO_LONG: u64 = MAX_NANOS / PER_SECOND;
        let part = u64::from(self.subsec_nanos());
        match self.as_secs() {
            0 => part,
            TOO_LONG.. => MAX_NANOS,
            seconds => seconds * PER_SECOND + part,
        }
    }
}

impl IntoNanos for f64 {
    #[inline]
    fn nanos(self) -> u64 {
        round(self * 1e9).min(MAX_NANOS)
    }
}

impl IntoNanos for f32 {
    // An `f32` has too few digits for nanoseconds: `0.3` would be 300,000,012 of them.
    #[inline]
    fn nanos(self) -> u64 {
        let micros = round(f64::from(self) * 1e6);
        micros.saturating_mul(1000).min(MAX_NANOS)
    }
}

#[inline]
#[expect(
    clippy::cast_possible_truncation,
    clippy::cast_sign_loss,
    reason = "the cast saturates, and takes NaN and negatives to zero, as durations should"
)]
fn round(value: f64) -> u64 {
    (value + 0.5) as u64
}
