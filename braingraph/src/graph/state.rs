use core::ops::Range;

use super::Graph;

/// A state, or the root.
#[derive(Debug)]
pub struct State {
    /// Its place in [`Graph::states`].
    pub index: usize,
    /// Its name, without any `r#`.
    pub name: &'static str,
    /// The names that it had before, from `#[brain(was = "…")]`.
    pub was: &'static [&'static str],
    /// Its doc comment.
    pub doc: &'static str,
    /// The source line of its name.
    pub line: u32,
    /// What it holds.
    pub kind: StateKind,
    /// Whether it is `committed`.
    pub committed: bool,
    /// The state that it is written in. Only the root has none.
    pub parent: Option<usize>,
    /// The states written inside it, at any depth.
    pub descendants: Range<usize>,
    /// The innermost region that it lies in or is. Outside all parallel states this is zero.
    pub region: usize,
    /// Its arguments, in [`Graph::variables`].
    pub arguments: &'static [usize],
    /// Its `let`s, in [`Graph::variables`].
    pub lets: &'static [usize],
    /// What follows `cooldown`.
    pub cooldown: Option<&'static str>,
    /// Its `initial` lines. A single child gets one even if none was written.
    pub initial: &'static [Initial],
    /// Its gate, in [`Graph::conditions`].
    pub gate: Option<usize>,
    /// Its `enter` block, with the braces.
    pub enter: Option<&'static str>,
    /// Its `exit` block, with the braces.
    pub exit: Option<&'static str>,
    /// Its `tick` block, with the braces, after `(dt) ` if it names the time step.
    pub tick: Option<&'static str>,
    /// Its rules, in [`Graph::rules`].
    pub rules: Range<usize>,
    #[doc(hidden)]
    pub __non_exhaustive: (),
}

/// What a state holds.
#[derive(Debug)]
#[non_exhaustive]
pub enum StateKind {
    /// No children, sequence or embedded brain.
    Plain,
    /// Children, of which one is active at a time.
    Composite,
    /// Regions, which are all active together.
    Parallel,
    /// Nothing: entering it makes its parent done.
    Final,
    /// A sequence: its outermost steps, in [`Graph::steps`].
    Sequence(&'static [usize]),
    /// Another brain.
    Embed(Embed),
}

/// An `initial` line.
#[derive(Debug)]
pub struct Initial {
    /// Where entry goes on, in [`Graph::states`].
    pub target: usize,
    /// The target as written if it has arguments, such as `Combat(by).Alarm`. Otherwise empty.
    pub label: &'static str,
    /// What follows `if`, in [`Graph::conditions`].
    pub condition: Option<usize>,
    #[doc(hidden)]
    pub __non_exhaustive: (),
}

/// An `embed` line.
#[derive(Debug)]
pub struct Embed {
    /// The embedded brain's tables.
    pub graph: &'static Graph,
    /// The expression for its params.
    pub params: Option<&'static str>,
    #[doc(hidden)]
    pub __non_exhaustive: (),
}

impl State {
    /// Whether it is a `final` state.
    pub const fn is_final(&self) -> bool {
        matches!(self.kind, StateKind::Final)
    }

    /// Whether the state at `index` is this one, or is written inside it.
    pub const fn contains(&self, index: usize) -> bool {
        self.index <= index && index < self.descendants.end
    }

    /// The tables of the brain that it embeds.
    pub const fn embedded(&self) -> Option<&'static Graph> {
        match &self.kind {
            StateKind::Embed(embed) => Some(embed.graph),
            _ => None,
        }
    }
}
