#[cfg(doc)]
use super::Graph;

/// A trigger, `=>`, and a result.
#[derive(Debug)]
pub struct Rule {
    /// Its place in [`Graph::rules`].
    pub index: usize,
    /// The state that it is written in, in [`Graph::states`].
    pub state: usize,
    /// All that stands before `=>`, such as `when !c.sees_player() for p.forget`.
    pub label: &'static str,
    /// Its doc comment.
    pub doc: &'static str,
    /// The source line of its keyword.
    pub line: u32,
    /// What it waits for.
    pub trigger: Trigger,
    /// What follows `when` or `if`, in [`Graph::conditions`].
    pub condition: Option<usize>,
    /// Where it goes. A reaction goes nowhere, and the targets of a `best` are in its arms.
    pub target: Option<Target>,
    /// The arms of a `best`, in written order. Other rules have none.
    pub arms: &'static [BestArm],
    /// Its effect or reaction block, with the braces.
    pub effect: Option<&'static str>,
    #[doc(hidden)]
    pub __non_exhaustive: (),
}

/// What a rule waits for, apart from its condition.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Trigger {
    /// `on`, with its pattern.
    On(&'static str),
    /// `when`, with the duration after `for`.
    When(Option<&'static str>),
    /// `after`, with its duration.
    After(&'static str),
    /// `done`, with the final state that it names.
    Done(Option<&'static str>),
    /// `failed`.
    Failed,
    /// `best`, with what follows `margin`.
    Best(Option<&'static str>),
}

/// An arm of a `best` rule.
#[derive(Debug)]
pub struct BestArm {
    /// All that stands before `=>`, such as `c.hunger() if c.has_food()`.
    pub label: &'static str,
    /// What follows `if`, in [`Graph::conditions`].
    pub condition: Option<usize>,
    /// Where it goes.
    pub target: Target,
    #[doc(hidden)]
    pub __non_exhaustive: (),
}

/// Where a transition goes.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Target {
    /// The state, in [`Graph::states`].
    pub state: usize,
    /// The target as written if it has arguments, such as `Combat(by).Alarm`. Otherwise empty.
    pub label: &'static str,
    /// Whether entry goes on to what was active when that state was last left.
    pub history: Option<History>,
    #[doc(hidden)]
    pub __non_exhaustive: (),
}

/// How much a history transition restores.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum History {
    /// `history`: the child.
    Shallow,
    /// `deep history`: the leaves.
    Deep,
}

/// A `bool` expression.
#[derive(Debug)]
pub struct Condition {
    /// Its place in [`Graph::conditions`].
    pub index: usize,
    /// The whole expression.
    pub label: &'static str,
    /// The source line where it begins.
    pub line: u32,
    /// Empty if the label is the only operand.
    #[doc(hidden)]
    pub __operands: &'static [&'static str],
}

impl Condition {
    /// What `&&`, `||` and `!` join, from left to right and without the `!`.
    pub const fn operands(&self) -> &[&'static str] {
        if self.__operands.is_empty() {
            core::slice::from_ref(&self.label)
        } else {
            self.__operands
        }
    }
}
