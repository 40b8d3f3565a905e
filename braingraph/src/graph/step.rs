#[cfg(doc)]
use super::Graph;

/// A step of a sequence.
#[derive(Debug)]
pub struct Step {
    /// Its place in [`Graph::steps`].
    pub index: usize,
    /// The state whose sequence holds it, in [`Graph::states`].
    pub state: usize,
    /// The step without the steps nested in it, such as `run Ability::Slash` or `repeat 2`.
    pub label: &'static str,
    /// The source line where it begins.
    pub line: u32,
    /// What it does.
    pub kind: StepKind,
    #[doc(hidden)]
    pub __non_exhaustive: (),
}

/// What a step does. Lists of steps index [`Graph::steps`], and conditions [`Graph::conditions`].
#[derive(Debug)]
#[non_exhaustive]
pub enum StepKind {
    /// A Rust statement.
    Rust,
    /// `run`.
    Run {
        /// The steps after `else`.
        otherwise: Option<&'static [usize]>,
        #[doc(hidden)]
        __non_exhaustive: (),
    },
    /// `wait` for a duration, fixed or drawn from a range.
    Wait,
    /// `wait until`, with its condition.
    WaitUntil(usize),
    /// `if`.
    If {
        /// What it tests.
        condition: usize,
        /// The steps for true.
        then: &'static [usize],
        /// The steps after `else`. For `else if`, that is one `if` step.
        otherwise: Option<&'static [usize]>,
        #[doc(hidden)]
        __non_exhaustive: (),
    },
    /// `repeat`, with its body.
    Repeat(&'static [usize]),
    /// `loop` or `while`.
    Loop {
        /// What `while` tests.
        condition: Option<usize>,
        /// The steps of one pass.
        body: &'static [usize],
        #[doc(hidden)]
        __non_exhaustive: (),
    },
    /// `break`.
    Break,
    /// `choose`, or `choose no_repeat`.
    Choose {
        /// The arms, in written order.
        arms: &'static [Arm],
        /// The steps after `else`.
        otherwise: Option<&'static [usize]>,
        #[doc(hidden)]
        __non_exhaustive: (),
    },
    /// `best`.
    Best {
        /// The arms, in written order.
        arms: &'static [Arm],
        /// The steps after `else`.
        otherwise: Option<&'static [usize]>,
        #[doc(hidden)]
        __non_exhaustive: (),
    },
    /// `goto`, with its target in [`Graph::states`].
    Goto(usize),
}

impl StepKind {
    /// The steps that an `if` runs for true, or that a loop runs in one pass.
    #[inline]
    pub const fn body(&self) -> Option<&'static [usize]> {
        match *self {
            Self::If { then: body, .. } | Self::Repeat(body) | Self::Loop { body, .. } => {
                Some(body)
            }
            _ => None,
        }
    }

    /// The arms of a `choose` or a `best`. Other steps have none.
    #[inline]
    pub const fn arms(&self) -> &'static [Arm] {
        match *self {
            Self::Choose { arms, .. } | Self::Best { arms, .. } => arms,
            _ => &[],
        }
    }

    /// The steps after `else`, if one is written.
    #[inline]
    pub const fn otherwise(&self) -> Option<&'static [usize]> {
        match *self {
            Self::Run { otherwise, .. }
            | Self::If { otherwise, .. }
            | Self::Choose { otherwise, .. }
            | Self::Best { otherwise, .. } => otherwise,
            _ => None,
        }
    }
}

/// An arm of `choose` or `best`.
#[derive(Debug)]
pub struct Arm {
    /// All that stands before `=>`, such as `3 if c.in_range(p.melee)`.
    pub label: &'static str,
    /// What follows `if`, in [`Graph::conditions`].
    pub condition: Option<usize>,
    /// What it runs, in [`Graph::steps`].
    pub steps: &'static [usize],
    #[doc(hidden)]
    pub __non_exhaustive: (),
}
