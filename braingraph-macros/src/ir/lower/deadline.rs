//! A command that has ended beats an `after`.
//!
//! Before such a rule leaves a sequence, that is *finished*: its command is polled, and if the
//! command has ended, the sequence goes on as far as it can without beginning a command or a wait.

use super::values::{STATUS, flow, passed_over, status, swept};
use super::{Job, Lowerer};
use crate::ir::{Builtin, Expr, Local, Op, Request, Role};
use crate::model::{ROOT, RuleId, StateId, Trigger};

const FLOW: Local = Local("flow", 0);

impl Lowerer<'_> {
    fn is_deadline(&self, id: RuleId) -> bool {
        let rule = &self.model.rules[id];
        matches!(rule.trigger, Trigger::After(_)) && rule.target.is_some()
    }

    /// What comes before a rule fires. `later` are the polled rules after it in its state.
    pub(super) fn before_deadline(
        &mut self,
        id: RuleId,
        later: &[RuleId],
        moved: &Expr,
    ) -> Vec<Op> {
        let (model, rule) = (self.model, &self.model.rules[id]);
        let Some(target) = rule.target_state().filter(|_| self.is_deadline(id)) else {
            return Vec::new();
        };
        let mut ops = Vec::from_iter(self.finish_own(id, later, moved));

        let parallels = || {
            let around = model.lineage(rule.state).skip(1);
            around.filter(|&state| model.states[state].is_parallel())
        };
        let outermost = parallels().last().unwrap_or(rule.state);
        for other in outermost..model.states[outermost].descendants.end {
            let is_left = model.can_be_active_together(other, rule.state)
                && !model.are_side_by_side(other, target);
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

    pub(super) fn finish_sequence(&mut self, id: StateId) -> Vec<Op> {
        let command = self.planned(Role::Command(id));
        let inputs = [STATUS.into(), Expr::Number(0), Expr::Bool(true)];
        vec![
            Op::Let(STATUS, Builtin::Poll.of([Expr::index(id), command])),
            Op::return_if(Expr::from(STATUS).is(status::RUNNING), flow::PAUSED),
            Op::Return(self.call(Job::Resume(id), inputs)),
        ]
    }

    /// If the rule's own sequence ends, the rule is passed over, and so are the state's other
    /// deadlines. Its `done` and `failed` rules have had their turn.
    fn finish_own(&mut self, id: RuleId, later: &[RuleId], moved: &Expr) -> Option<Op> {
        let state = self.model.rules[id].state;
        self.slot(Role::Command(state))?;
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
            self.slot(Role::Command(id))?;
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
            Op::Let(FLOW, self.call(Job::Finish(id), [])),
            Op::when(Expr::from(FLOW).is(flow::MOVED), moved),
            Op::when(Expr::from(FLOW).is(flow::ENDED), ended),
        ]
    }
}
