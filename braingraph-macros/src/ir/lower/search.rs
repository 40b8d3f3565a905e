//! Step 3 of a tick: one state's polled rules, in written order.

use proc_macro2::Ident;

use super::values::{ZERO_CLOCK, passed_over, report};
use super::{Job, Lowerer};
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
        let rule = &self.model.rules[id];
        let is_fresh = self
            .slot(Role::Fired(id))
            .map_or(Expr::Bool(true), |fired| !fired);
        let is_open = self.is_open(id);
        let mut tests = match &rule.trigger {
            Trigger::Best => return self.best(id, &hold(id), moved),
            Trigger::When(span) => {
                return Op::when(is_open, vec![self.when(id, span.as_ref(), moved)]);
            }
            Trigger::After(time) => vec![
                is_open,
                is_fresh,
                self.has_reached(id, Role::Age(rule.state), time),
            ],
            Trigger::Done(name) => vec![is_fresh, self.is_done_as(id, name.as_ref()), is_open],
            Trigger::Failed => vec![is_fresh, self.has_failed(rule.state), is_open],
            Trigger::On(_) => vec![Expr::Bool(false)],
        };
        // Finishing may run Rust, so a deadline's bindings are made after it.
        if !self.binds(id) || self.is_deadline(id) {
            tests.push(self.test(id));
        }
        let mut ops = prelude;
        ops.extend(self.take_effect(id, moved));
        Op::when(Expr::All(tests), ops)
    }

    fn is_done_as(&self, id: RuleId, name: Option<&Ident>) -> Expr {
        let state = self.model.rules[id].state;
        match name.map(|name| self.model.child_named(state, name)) {
            None => self.is_done(state),
            Some(Some(child)) => self.is_active(child),
            Some(None) => Expr::Guest(GuestId(state), Request::EndedAs(id)),
        }
    }

    /// Notes that a rule has fired.
    pub(super) fn use_up(&self, id: RuleId) -> Vec<Op> {
        let fired = self.set(Role::Fired(id), Expr::Bool(true));
        fired
            .into_iter()
            .chain(self.set(Role::Span(id), ZERO_CLOCK))
            .collect()
    }

    /// Fires a rule. One whose condition binds evaluates that now, and fires only if it is true.
    fn take_effect(&mut self, id: RuleId, moved: &Expr) -> Vec<Op> {
        let target = self.model.rules[id].target.as_ref();
        let end = Vec::from_iter(target.map(|_| Op::Return(moved.clone())));
        if self.binds(id) {
            return vec![Op::when(
                self.call(Job::TryBound(id), [Expr::Bool(true)]),
                end,
            )];
        }
        let result = if target.is_some() {
            self.fire(id)
        } else {
            self.result(id)
        };
        [self.use_up(id), result, end].concat()
    }

    fn when(&mut self, id: RuleId, span: Option<&Duration>, moved: &Expr) -> Op {
        let (rule, mut result) = (&self.model.rules[id], self.take_effect(id, moved));
        let target = rule.target_state().filter(|_| self.model.can_hold(rule));
        let is_held = target.map_or(Expr::Bool(false), |target| self.is_active(target));
        let is_true = match span {
            Some(time) => {
                result = vec![Op::when(self.has_reached(id, Role::Span(id), time), result)];
                // The condition was sampled in step 2, and the span is idle if it was false.
                !Builtin::IsIdle.of([self.planned(Role::Span(id))])
            }
            None if self.binds(id) => {
                return Op::If(is_held, vec![Op::when(self.test(id), hold(id))], result);
            }
            None => self.test(id),
        };
        if target.is_some() {
            result = vec![Op::If(is_held, hold(id), result)];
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

fn hold(rule: RuleId) -> Vec<Op> {
    vec![
        Op::Set(HOLDING.into(), Expr::Bool(true)),
        report(Event::Held, rule),
    ]
}
