//! What a call reports.

/// What came of a call. It may be ignored.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
// A whole word is moved in one instruction, and six bytes through a call in a debug build.
#[repr(align(8))]
pub struct Report {
    /// A state was entered or left, in this brain or one embedded in it.
    pub changed: bool,
    /// The root's gate was false, so the tick did nothing.
    pub suspended: bool,
    /// The brain is finished, by this call or an earlier one.
    pub finished: bool,
    /// A signal, sent or raised, matched no rule and was dropped.
    pub unhandled: bool,
    /// More than [`MAX_RAISED`](crate::MAX_RAISED) signals were raised, and the rest were dropped.
    pub overrun: bool,
    /// `force` did nothing, since it would have had to invent a state's argument.
    pub refused: bool,
}

impl Report {
    /// The report of this call and a later one together.
    #[inline]
    pub(crate) fn then(self, later: Self) -> Self {
        Self {
            changed: self.changed | later.changed,
            unhandled: self.unhandled | later.unhandled,
            overrun: self.overrun | later.overrun,
            ..later
        }
    }
}

// For generated code, which cannot write the struct out.
#[doc(hidden)]
impl Report {
    pub const SUSPENDED: Self = Self {
        suspended: true,
        ..Self::NOTHING
    };
    pub const FINISHED: Self = Self {
        finished: true,
        ..Self::NOTHING
    };
    pub const NOTHING: Self = Self {
        changed: false,
        suspended: false,
        finished: false,
        unhandled: false,
        overrun: false,
        refused: false,
    };
}
