//! Hearing what a brain does, and why.
//!
//! Give a call an [`Observer`] with `.observe(&mut observer)`. Any `FnMut(Event<'_>)` is one.
//! A call without an observer is compiled separately, and holds none of the reporting.
//!
//! ```
//! use braingraph::observer::{Event, EventKind};
//! # use std::time::Duration;
//! # use braingraph::prelude::*;
//!
//! brain! {
//!     Door(pushed: &mut bool);
//!     initial Shut;
//!     state Shut { when *pushed => Open; }
//!     state Open { after 2s => Shut; }
//! }
//!
//! let mut log = Vec::new();
//! // A closure must name the type of its argument.
//! let mut observer = |event: Event<'_>| {
//!     if let EventKind::Transition { from, to, cause, .. } = event.kind {
//!         log.push(format!("{} -> {}: {}", from.name, to.name, cause.label()));
//!     }
//! };
//! Door::new().observe(&mut observer).tick(&mut true, Duration::ZERO);
//! assert_eq!(log, ["Shut -> Open: when *pushed"]);
//! ```

use core::fmt::Debug;
use core::time::Duration;

use crate::Status;
use crate::graph::{Condition, Graph, Rule, State, Step};

/// Hears of everything that happens in a call, in order.
pub trait Observer {
    /// Takes one event.
    fn event(&mut self, event: Event<'_>);

    /// Return `true` to hear only of [`Entered`](EventKind::Entered), [`Exited`](EventKind::Exited)
    /// and [`Transition`](EventKind::Transition). The other events, which are far more, are then
    /// not made. It is asked before a call begins.
    fn wants_only_transitions(&self) -> bool {
        false
    }
}

impl<F: FnMut(Event<'_>)> Observer for F {
    fn event(&mut self, event: Event<'_>) {
        self(event);
    }
}

/// One thing that happened, and the brain that it happened in.
#[derive(Debug, Clone, Copy)]
#[non_exhaustive]
pub struct Event<'a> {
    /// The brain that was called, or one embedded in it.
    pub scope: &'a Scope<'a>,
    /// What happened.
    pub kind: EventKind<'a>,
}

/// A brain, and the way to it from the brain that was called.
#[derive(Debug, Clone, Copy)]
#[non_exhaustive]
pub struct Scope<'a> {
    /// The brain's tables.
    pub graph: &'static Graph,
    /// Where it is embedded, unless it is the brain that was called.
    pub host: Option<Host<'a>>,
}

/// Where a brain is embedded, or a `routine!` is called.
#[derive(Debug, Clone, Copy)]
#[non_exhaustive]
pub struct Host<'a> {
    /// The brain that embeds it, which may be embedded too.
    pub scope: &'a Scope<'a>,
    /// That brain's state with the `embed` line, or whose sequence led to the `call`.
    pub state: &'static State,
    /// The `call` through which a `routine!` was reached.
    pub call: Option<&'static Step>,
}

/// What happened.
#[derive(Debug, Clone, Copy)]
#[non_exhaustive]
pub enum EventKind<'a> {
    /// A state, or the root, was entered. Its `enter` block runs next.
    Entered(&'static State),
    /// A state, or the root, was left. Its `exit` block has run.
    Exited(&'static State),
    /// A transition begins. Its exits, its effect and its entries follow.
    #[non_exhaustive]
    Transition {
        /// The innermost active state that it leaves. If it leaves a parallel state, that one.
        from: &'static State,
        /// Its target. Entry may go on below it.
        to: &'static State,
        /// What set it off.
        cause: Cause,
    },
    /// A reaction matched. Its block runs next.
    Reaction(&'static Rule),
    /// A `when` rule holds: its condition is true and its target is already active.
    Held(&'static Rule),
    /// A rule was not tried.
    #[non_exhaustive]
    PassedOver {
        /// The rule.
        rule: &'static Rule,
        /// Why not.
        reason: PassReason,
    },
    /// The time of an `after` or a `for` was checked.
    #[non_exhaustive]
    Timer {
        /// The rule.
        rule: &'static Rule,
        /// How much longer it must wait: zero once the time has come.
        left: Duration,
    },
    /// An operand of a condition was evaluated. Those cut off by `&&` or `||` are not reported.
    #[non_exhaustive]
    Operand {
        /// The condition, whose own event follows those of its operands.
        condition: &'static Condition,
        /// The operand's place in [`Condition::operands`].
        index: usize,
        /// Its value, before any `!`.
        value: bool,
    },
    /// A condition was evaluated.
    #[non_exhaustive]
    Condition {
        /// The condition.
        condition: &'static Condition,
        /// Its value.
        value: bool,
    },
    /// A sequence came to a step.
    Step(&'static Step),
    /// The context was told to start, poll or cancel a command.
    #[non_exhaustive]
    Command {
        /// The state whose sequence runs it.
        state: &'static State,
        /// The command.
        command: &'a dyn Debug,
        /// The call, and its answer.
        action: CommandAction,
    },
    /// A `choose` or a `best` weighed its arms.
    #[non_exhaustive]
    Choice {
        /// The step.
        step: &'static Step,
        /// Each arm's weight or score, or `None` where its condition was false.
        weights: &'a [Option<f64>],
        /// The arm that `no_repeat` passed over.
        passed_over: Option<usize>,
        /// The arm that was picked, or `None` if none was eligible.
        picked: Option<usize>,
    },
    /// A `best` rule scored its arms.
    #[non_exhaustive]
    Scores {
        /// The rule.
        rule: &'static Rule,
        /// Each arm's score with any margin, or `None` where the arm was not eligible.
        scores: &'a [Option<f64>],
        /// The arm that was picked, or `None` if none was eligible.
        picked: Option<usize>,
    },
    /// A state became done.
    #[non_exhaustive]
    Done {
        /// The state. The root stands for a brain that has finished.
        state: &'static State,
        /// Whether its sequence ended by failing.
        failed: bool,
    },
    /// A signal, sent or raised, is about to be matched against the `on` rules.
    Signal(&'a dyn Debug),
    /// No rule matched the signal, and it was dropped.
    Unhandled(&'a dyn Debug),
}

/// What set a transition off.
#[derive(Debug, Clone, Copy)]
#[non_exhaustive]
pub enum Cause {
    /// A rule fired.
    Rule(&'static Rule),
    /// A sequence came to a `goto`.
    Goto(&'static Step),
    /// The game called `force`.
    Forced,
}

impl Cause {
    /// The cause in the terms of the source, such as `after p.search` or `goto Winded`.
    pub fn label(self) -> &'static str {
        match self {
            Self::Rule(rule) => rule.label,
            Self::Goto(step) => step.label,
            Self::Forced => "force",
        }
    }
}

/// Why a rule was not tried.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum PassReason {
    /// An earlier `when` of the same state holds.
    Holding,
    /// A `committed` state below is active and not done.
    Committed,
    /// The time of an `after` had come, but the sequence that it would cut short had just ended.
    Ended,
    /// Its target, or a state on the way there, has a `cooldown` and is not ready.
    Cooling,
}

/// A call of [`Execute`](crate::Execute), and its answer.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum CommandAction {
    /// `start`.
    Started(Status),
    /// `poll`.
    Polled(Status),
    /// `cancel`.
    Cancelled,
}
