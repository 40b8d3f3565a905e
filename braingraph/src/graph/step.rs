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
    },
    /// `repeat`, with its body.
    Repeat(&'static [usize]),
    /// `loop` or `while`.
    Loop {
        /// What `while` tests.
        condition: Option<usize>,
        /// The steps of one pass.
        body: &'static [usize],
    },
    /// `break`.
    Break,
    /// `choose`, or `choose no_repeat`.
    Choose {
        /// The arms, in written order.
        arms: &'static [Arm],
        /// The steps after `else`.
        otherwise: Option<&'static [usize]>,
    },
    /// `best`.
    Best {
        /// The arms, in written order.
        arms: &'static [Arm],
        /// The steps after `else`.
        otherwise: Option<&'static [usize]>,
    },
    /// `goto`, with its target in [`Graph::states`].
    Goto(usize),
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
