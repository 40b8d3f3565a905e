//! A command that has ended beats an `after`.
//!
//! Before such a rule leaves a sequence, that is *finished*: its command is polled, and if the
//! command has ended, the sequence goes on as far as it can without beginning a command or a wait.

use super::memory::FIRST;
use super::values::{FLOW, flow, flow_is, passed_over, swept};
use super::{Job, Lowerer};
use crate::ir::{Builtin, Expr, Op, Point, Request, Role, ThreadId};
use crate::model::{ROOT, RuleId, StateId, StepKind, Trigger};

impl Lowerer<'_> {
    pub(super) fn is_deadline(&self, id: RuleId) -> bool {
        let rule = &self.model.rules[id];
        matches!(rule.trigger, Trigger::After(_)) && rule.target.is_some()
    }

    /// Whether it can finish sequences and then not fire, since its bindings are made after that.
    pub(super) fn may_finish_in_vain(&self, id: RuleId) -> bool {
        self.is_deadline(id) && self.binds(id)
    }

    /// What comes before a rule fires. `later` are the polled rules after it in its state.
    pub(super) fn before_deadline(
        &mut self,
        id: RuleId,
        later: &[RuleId],
        moved: &Expr,
    ) -> Vec<Op> {
        let (model, rule) = (self.model, &self.model.rules[id]);
        let Some(target) = rule.target.as_ref().filter(|_| self.is_deadline(id)) else {
            return Vec::new();
        };
        self.program.moves_threads_in_search |= self.may_finish_in_vain(id);
        let mut ops = Vec::from_iter(self.finish_own(id, later, moved));

        let parallels = || {
            let around = model.lineage(rule.state).skip(1);
            around.filter(|&state| model.states[state].is_parallel())
        };
        let outermost = parallels().last().unwrap_or(rule.state);
        for other in outermost..model.states[outermost].descendants.end {
            let is_left = model.can_be_active_together(other, rule.state)
                && !model.are_side_by_side(other, target.fresh());
            let is_finished_above = other == rule.state && model.states[other].embed().is_none();
            if !is_left || is_finished_above {
                continue;
            }
            // A `goto` in another region ends the search of the parallel state that holds both.
            let shared = model.meeting_point(other, rule.state);
            let ended = parallels().filter(|&parallel| model.contains(shared, parallel));
            let ended = ended.filter_map(|it| self.set(Role::Entered(it), Expr::Bool(true)));
            let mut won: Vec<_> = ended.collect();
            won.push(Op::Return(moved.clone()));
            ops.extend(self.finish_other(other, won));
        }
        ops
    }

    /// Finishes every sequence, for the `after` of a host.
    pub(super) fn finish_all(&mut self) -> Vec<Op> {
        let mut ops = Vec::new();
        for id in ROOT..self.model.states.len() {
            ops.extend(self.finish_other(id, vec![Op::Return(Expr::Bool(true))]));
        }
        ops.push(Op::Return(Expr::Bool(false)));
        ops
    }

    /// Whether a state's sequence is ever finished. A `routine!` is, when its caller is.
    pub(super) fn can_be_finished(&self, id: StateId) -> bool {
        let may_run =
            |kind: &StepKind| matches!(kind, StepKind::Run { .. }) || kind.calls_external();
        self.model.exported.is_some() || self.has_step(id, may_run)
    }

    /// Whether a state's sequence may be waiting for commands.
    fn is_running(&self, id: StateId) -> Expr {
        self.is_at(ThreadId(id), Point::Forked(FIRST)..Point::Waiting(FIRST))
    }

    /// If the rule's own sequence ends, the rule is passed over, and so are the state's other
    /// deadlines. Its `done` and `failed` rules have had their turn.
    fn finish_own(&mut self, id: RuleId, later: &[RuleId], moved: &Expr) -> Option<Op> {
        let state = self.model.rules[id].state;
        self.can_be_finished(state).then_some(())?;
        let mut ended = vec![
            passed_over(id, "Ended"),
            Op::return_if(self.call(Job::Complete(state), []), moved.clone()),
        ];
        for &rule in later {
            if !self.is_deadline(rule) && !self.model.rules[rule].awaits_completion() {
                ended.push(self.attempt(rule, moved, Vec::new()));
            }
        }
        ended.push(Op::Return(swept::INTERRUPTED.into()));
        let finish = self.finish_then(state, vec![Op::Return(moved.clone())], ended);
        Some(Op::when(self.is_running(state), finish))
    }

    /// Any other sequence that ends is only done. `won` follows a `goto` that it reaches.
    fn finish_other(&mut self, id: StateId, won: Vec<Op>) -> Option<Op> {
        let (mut tests, finish) = if self.model.states[id].embed().is_some() {
            let moves = self.ask_guest(id, Request::Finish);
            (vec![self.is_active(id)], vec![Op::when(moves, won)])
        } else {
            self.can_be_finished(id).then_some(())?;
            let done = self.become_done(id);
            (vec![self.is_running(id)], self.finish_then(id, won, done))
        };
        // Step 2 has read each gate that matters here.
        let gates = self.model.lineage(id);
        let gates = gates.filter_map(|state| self.slot(Role::Gate(state)));
        tests.extend(gates.map(|gate| Builtin::OrDefault.of([gate])));
        Some(Op::when(Expr::All(tests), finish))
    }

    fn finish_then(&mut self, id: StateId, moved: Vec<Op>, ended: Vec<Op>) -> Vec<Op> {
        vec![
            Op::Let(FLOW, self.call(Job::Turn(ThreadId(id)), [Expr::Bool(true)])),
            Op::when(flow_is(&[flow::MOVED]), moved),
            Op::when(flow_is(&[flow::DONE, flow::FAILED]), ended),
        ]
    }
}
