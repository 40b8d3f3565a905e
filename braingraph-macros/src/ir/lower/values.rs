//! The locals and constants that several parts of the lowering agree on.

use crate::ir::{Builtin, Constant, Event, Expr, Local, Op, Pace};
use crate::model::StateId;

/// For each region, a state for entry to go on to. Below that, `initial` decides.
pub const ROUTE: Local = Local("route", 0);
/// The outermost state that a transition enters.
pub const TOP: Local = Local("top", 0);
pub const TARGET: Local = Local("target", 0);
pub const STATE: Local = Local("state", 0);
pub const DELIVERY: Local = Local("delivery", 0);
/// Whether a transition has been made.
pub const MOVED: Local = Local("moved", 0);
/// How the command that a sequence waited for has ended.
pub const STATUS: Local = Local("status", 0);
/// The part of this tick that came after the end of a `wait`.
pub const LEFT_OVER: Local = Local("left_over", 0);
/// Whether an `after` is about to leave the sequence, which may then begin no command or wait.
pub const FINISHING: Local = Local("finishing", 0);
/// How a thread's turn has ended.
pub const FLOW: Local = Local("flow", 0);
/// Whether a rule fires if its condition, which binds, is true.
pub const FIRES: Local = Local("fires", 0);
pub const WEIGHTS: Local = Local("weights", 0);
pub const PICK: Local = Local("pick", 0);
pub const VALUE: Local = Local("value", 0);

pub const IDLE_CLOCK: Constant = Constant("Clock", "IDLE");
pub const ZERO_CLOCK: Constant = Constant("Clock", "ZERO");

pub mod status {
    use super::Constant;

    pub const RUNNING: Constant = Constant("Status", "Running");
    pub const DONE: Constant = Constant("Status", "Done");
}

/// How a thread's turn ended.
pub mod flow {
    use super::Constant;

    pub const PAUSED: Constant = Constant("Flow", "Paused");
    pub const DONE: Constant = Constant("Flow", "Done");
    pub const FAILED: Constant = Constant("Flow", "Failed");
    pub const BROKE: Constant = Constant("Flow", "Broke");
    pub const RETURNED: Constant = Constant("Flow", "Returned");
    pub const MOVED: Constant = Constant("Flow", "Moved");
}

/// How a sweep ended.
pub mod swept {
    use super::Constant;

    pub const STILL: Constant = Constant("Swept", "Still");
    pub const MOVED_IN_SEARCH: Constant = Constant("Swept", "MovedInSearch");
    pub const MOVED_IN_ACT: Constant = Constant("Swept", "MovedInAct");
    pub const INTERRUPTED: Constant = Constant("Swept", "Interrupted");
    pub const SUSPENDED: Constant = Constant("Swept", "Suspended");
    pub const UNSTARTED: Constant = Constant("Swept", "Unstarted");
    pub const OWED: Constant = Constant("Swept", "Owed");
    pub const FINISHED: Constant = Constant("Swept", "Finished");
}

pub fn route_to(target: StateId) -> Expr {
    Builtin::RouteTo.of([Expr::index(target)])
}

/// Reports an event about one row of the tables.
pub fn report(event: Event, row: usize) -> Op {
    Op::Report(event, vec![Expr::index(row)])
}

pub fn pace<const N: usize>(what: Pace, arguments: [Expr; N]) -> Op {
    Op::Report(Event::Pace(what), arguments.into())
}

/// Begins a `wait` or a `timeout`, towards which the time left over counts.
pub fn begin_wait(clock: Expr, nanos: Expr) -> [Op; 2] {
    let countdown = Builtin::Countdown.of([nanos, LEFT_OVER.into()]);
    [
        Op::Set(clock.clone(), countdown),
        pace(Pace::WaitBegins, [clock]),
    ]
}

pub fn passed_over(rule: usize, reason: &'static str) -> Op {
    let reason = Constant("PassReason", reason).into();
    Op::Report(Event::PassedOver, vec![Expr::index(rule), reason])
}

/// Notes in the local [`MOVED`] whether `step` made a transition.
pub fn note_move(step: Expr) -> Op {
    Op::when(step, vec![Op::Set(MOVED.into(), Expr::Bool(true))])
}

/// The arm of a `Switch` for one number.
pub fn case(number: usize, body: Vec<Op>) -> (std::ops::Range<usize>, Vec<Op>) {
    (number..number + 1, body)
}

/// Whether the local [`FLOW`] is one of these.
pub fn flow_is(flows: &[Constant]) -> Expr {
    Expr::Any(flows.iter().map(|&it| Expr::from(FLOW).is(it)).collect())
}
