use super::Callee;
#[cfg(doc)]
use super::Graph;

/// A step of a sequence or a routine.
#[derive(Debug)]
pub struct Step {
    /// Its place in [`Graph::steps`].
    pub index: usize,
    /// The state whose sequence holds it, in [`Graph::states`]. In a routine, the root.
    pub state: usize,
    /// The routine that holds it, in [`Graph::routines`].
    pub routine: Option<usize>,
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
        /// What its `let` declares, in [`Graph::variables`].
        variable: Option<usize>,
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
    /// `let` with an expression.
    Let {
        /// What it declares, in [`Graph::variables`].
        variable: usize,
        /// The steps after `else`.
        otherwise: Option<&'static [usize]>,
        #[doc(hidden)]
        __non_exhaustive: (),
    },
    /// `for` with a typed item.
    For {
        /// The item, in [`Graph::variables`].
        variable: usize,
        /// The steps of one pass.
        body: &'static [usize],
        #[doc(hidden)]
        __non_exhaustive: (),
    },
    /// `race`.
    Race {
        /// The steps of each branch, in written order.
        branches: &'static [&'static [usize]],
        /// The steps after `else`.
        otherwise: Option<&'static [usize]>,
        #[doc(hidden)]
        __non_exhaustive: (),
    },
    /// `join`.
    Join {
        /// The steps of each branch, in written order.
        branches: &'static [&'static [usize]],
        /// The steps after `else`.
        otherwise: Option<&'static [usize]>,
        #[doc(hidden)]
        __non_exhaustive: (),
    },
    /// `timeout`.
    Timeout {
        /// The steps that must end in time.
        body: &'static [usize],
        /// The steps after `else`.
        otherwise: Option<&'static [usize]>,
        #[doc(hidden)]
        __non_exhaustive: (),
    },
    /// `defer`.
    Defer,
    /// `wait on`.
    WaitOn {
        /// What follows `if`.
        condition: Option<usize>,
        #[doc(hidden)]
        __non_exhaustive: (),
    },
    /// `call`.
    Call {
        /// What it runs.
        callee: Callee,
        /// What its `let` declares, in [`Graph::variables`].
        variable: Option<usize>,
        /// The steps after `else`.
        otherwise: Option<&'static [usize]>,
        #[doc(hidden)]
        __non_exhaustive: (),
    },
    /// `return`.
    Return,
    /// `fail`.
    Fail,
}

impl StepKind {
    /// The steps that an `if` runs for true, that a loop runs in one pass, or that a `timeout` limits.
    #[inline]
    pub const fn body(&self) -> Option<&'static [usize]> {
        match *self {
            Self::If { then: body, .. }
            | Self::Repeat(body)
            | Self::Loop { body, .. }
            | Self::For { body, .. }
            | Self::Timeout { body, .. } => Some(body),
            _ => None,
        }
    }

    /// The branches of a `race` or a `join`. Other steps have none.
    #[inline]
    pub const fn branches(&self) -> &'static [&'static [usize]] {
        match *self {
            Self::Race { branches, .. } | Self::Join { branches, .. } => branches,
            _ => &[],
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
            | Self::Let { otherwise, .. }
            | Self::Race { otherwise, .. }
            | Self::Join { otherwise, .. }
            | Self::Timeout { otherwise, .. }
            | Self::Call { otherwise, .. }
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
    /// What follows `cooldown`.
    pub cooldown: Option<&'static str>,
    /// What it runs, in [`Graph::steps`].
    pub steps: &'static [usize],
    #[doc(hidden)]
    pub __non_exhaustive: (),
}
