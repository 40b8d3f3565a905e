//! Step 3 of a tick: one state's polled rules, in written order.

use super::Lowerer;
use super::values::{ZERO_CLOCK, passed_over, report};
use crate::ir::{Builtin, Event, Expr, GuestId, Local, Op, Piece, Request, Role};
use crate::model::{Duration, ROOT, RuleId, StateId, Trigger};

/// Whether an earlier `when` of this state holds.
const HOLDING: Local = Local("holding", 0);
/// Whether a `committed` state below is busy.
const COMMITTED: Local = Local("committed", 0);

impl Lowerer<'_> {
    pub(super) fn polled_rules(&self, id: StateId) -> Vec<RuleId> {
        // A brain whose root is done is finished, so the root's `done` rules are never tried.
        let rules = self.model.rules_of(id);
        let rules =
            rules.filter(|(_, rule)| rule.is_polled() && !(id == ROOT && rule.awaits_completion()));
        rules.map(|(id, _)| id).collect()
    }

    /// The search of a composite state, which the ticks of all its leaves call.
    pub(super) fn shared_search(&mut self, id: StateId) -> Vec<Op> {
        let mut ops = self.search(id, &Expr::Bool(true));
        ops.push(Op::Return(Expr::Bool(false)));
        ops
    }

    /// Tries a state's polled rules, and returns `moved` after a transition.
    pub(super) fn search(&mut self, id: StateId, moved: &Expr) -> Vec<Op> {
        let (model, rules) = (self.model, self.polled_rules(id));
        let mut ops = Vec::new();
        let can_yield = |&rule: &RuleId| model.yields_to_committed(&model.rules[rule]);
        let committed = rules
            .iter()
            .any(can_yield)
            .then(|| self.is_committed_below(id));
        let committed = committed.filter(|it| !matches!(it, Expr::Any(none) if none.is_empty()));
        let may_be_committed = committed.is_some();
        ops.extend(committed.map(|busy| Op::Let(COMMITTED, busy)));
        if rules.iter().any(|&rule| model.can_hold(&model.rules[rule])) {
            ops.push(Op::Let(HOLDING, Expr::Bool(false)));
        }

        let mut may_be_held = false;
        for (at, &rule_id) in rules.iter().enumerate() {
            let rule = &model.rules[rule_id];
            let prelude = self.before_deadline(rule_id, &rules[at + 1..], moved);
            let mut op = self.attempt(rule_id, moved, prelude);
            if may_be_held && model.yields_to_holding(rule) {
                op = Op::If(
                    HOLDING.into(),
                    vec![passed_over(rule_id, "Holding")],
                    vec![op],
                );
            }
            if may_be_committed && model.yields_to_committed(rule) {
                let passed = vec![passed_over(rule_id, "Committed")];
                op = Op::If(COMMITTED.into(), passed, vec![op]);
            }
            ops.push(op);
            may_be_held |= model.can_hold(rule);
        }
        ops
    }

    /// Tries one polled rule, and returns `moved` if it makes a transition. The `prelude` comes
    /// between its matching and its firing.
    pub(super) fn attempt(&mut self, id: RuleId, moved: &Expr, prelude: Vec<Op>) -> Op {
        let (rule, mut result) = (&self.model.rules[id], prelude);
        result.extend(self.set(Role::Fired(id), Expr::Bool(true)));
        result.extend(self.set(Role::Span(id), ZERO_CLOCK));
        if rule.target.is_some() {
            result.extend(self.fire(id));
            result.push(Op::Return(moved.clone()));
        } else {
            result.extend(self.result(id));
        }

        let trigger = match &rule.trigger {
            Trigger::When(span) => return self.when(id, span.as_ref(), result),
            Trigger::After(time) => self.has_reached(id, Role::Age(rule.state), time),
            Trigger::Done(Some(name)) => match self.model.child_named(rule.state, name) {
                Some(child) => self.is_active(child),
                None => Expr::Guest(GuestId(rule.state), Request::EndedAs(id)),
            },
            Trigger::Done(None) => self.is_done(rule.state),
            Trigger::Failed => self.has_failed(rule.state),
            Trigger::On(_) | Trigger::Best => Expr::Bool(false),
        };
        let is_fresh = self
            .slot(Role::Fired(id))
            .map_or(Expr::Bool(true), |fired| !fired);
        let test = Expr::All(vec![is_fresh, trigger, self.condition(rule.condition)]);
        Op::when(test, result)
    }

    fn when(&self, id: RuleId, span: Option<&Duration>, mut result: Vec<Op>) -> Op {
        let rule = &self.model.rules[id];
        let mut is_true = self.condition(rule.condition);
        if let Some(time) = span {
            // The condition was sampled in step 2, and the span is idle if it was false.
            is_true = !Builtin::IsIdle.of([self.planned(Role::Span(id))]);
            result = vec![Op::when(self.has_reached(id, Role::Span(id), time), result)];
        }
        if let Some(target) = rule.target_state().filter(|_| self.model.can_hold(rule)) {
            let hold = vec![
                Op::Set(HOLDING.into(), Expr::Bool(true)),
                report(Event::Held, id),
            ];
            result = vec![Op::If(self.is_active(target), hold, result)];
        }
        Op::when(is_true, result)
    }

    fn has_reached(&self, rule: RuleId, clock: Role, time: &Duration) -> Expr {
        const NANOS: Local = Local("nanos", 0);

        let clock = self.planned(clock);
        let ops = vec![
            Op::Let(NANOS, self.nanos(Piece::Time(rule), time)),
            Op::Report(
                Event::Timer,
                vec![Expr::index(rule), clock.clone(), NANOS.into()],
            ),
        ];
        Expr::After(ops, Box::new(Builtin::HasReached.of([clock, NANOS.into()])))
    }
}
