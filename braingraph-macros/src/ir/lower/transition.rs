//! Transitions: the exits, the effect, the entries, and any completion.
//!
//! The *top* of a transition is the outermost state that it enters. Where the target lies outside
//! the source, the top is known here. Where it lies inside, the top depends on what is active.

use super::values::{ROUTE, TARGET, TOP, case, report, route_to};
use super::{Job, Lowerer};
use crate::ir::{Builtin, Event, Expr, Op, Piece, Referrer};
use crate::model::{History, ROOT, Reference, RuleId, StateId};

impl Lowerer<'_> {
    /// Makes a polled rule's transition.
    pub(super) fn fire(&mut self, id: RuleId) -> Vec<Op> {
        let (rule, states) = (&self.model.rules[id], &self.model.states);
        // One that only changes the place is less to write than a function.
        let is_bare = rule.effect.is_none()
            && self.has_bare_exit(rule.state)
            && rule.target_state().is_some_and(|target| {
                states[target].parent == states[rule.state].parent
                    && !states[target].is_final()
                    && self.has_bare_entry(target)
            });
        if is_bare {
            return self.result(id);
        }
        vec![Op::Do(self.call(Job::Fire(id), []))]
    }

    /// All that follows a rule's `=>`.
    pub(super) fn result(&mut self, id: RuleId) -> Vec<Op> {
        let (rule, effect) = (&self.model.rules[id], self.run(Piece::Effect(id)));
        let Some(target) = rule.target.as_ref().filter(|_| self.is_valid) else {
            let mut ops = self.arguments_of(id);
            ops.push(report(Event::Reaction, id));
            ops.extend(effect);
            return ops;
        };
        let mut ops = self.arguments_of(id);
        ops.extend(self.transition((Event::Rule, id), rule.state, target, rule.history, effect));
        ops
    }

    /// A condition that binds has evaluated the arguments itself.
    fn arguments_of(&self, id: RuleId) -> Vec<Op> {
        let target = self.model.rules[id]
            .target
            .as_ref()
            .filter(|_| !self.binds(id));
        target.map_or_else(Vec::new, |target| {
            self.evaluate_arguments(Referrer::Rule(id), target)
        })
    }

    /// `cause` is the rule or the `goto`. The arguments are evaluated already.
    pub(super) fn transition(
        &mut self,
        (event, cause): (Event, usize),
        source: StateId,
        reference: &Reference,
        history: Option<History>,
        effect: Option<Op>,
    ) -> Vec<Op> {
        let (target, fresh) = (reference.state, reference.fresh());
        let mut ops = vec![Op::Report(
            event,
            [cause, target, fresh].map(Expr::index).into(),
        )];
        if reference.given.is_empty() {
            ops.extend(self.keep_arguments(target));
        }
        let tops = self.possible_tops(source, fresh);
        let (exits, entries) = match tops[..] {
            [top] => (vec![self.make_room(top, source)], self.call_enter(top)),
            _ => self.by_top(&tops, source),
        };
        ops.extend(exits.into_iter().chain(effect));
        ops.extend(self.store_arguments(reference));
        let states = &self.model.states;
        if tops.iter().any(|&top| !states[top].children.is_empty()) {
            // After the exits, which may write the history.
            ops.push(Op::Let(ROUTE, self.route(target, history)));
        }
        ops.extend(history.and_then(|history| self.restore_arguments(target, history)));
        ops.push(entries);
        ops.extend(self.completion_by(target));
        ops
    }

    /// The transition to any state, whose top the runtime has found in the tables.
    pub(super) fn force(&mut self) -> Vec<Op> {
        let model = self.model;
        let (mut by_parent, mut regions, mut finals) = (Vec::new(), Vec::new(), Vec::new());
        let (mut kept, staged) = (Vec::new(), self.take_staged());
        let take =
            (!staged.is_empty()).then(|| Op::Do(self.call(Job::TakeStaged, [TARGET.into()])));
        for (id, state) in model.states.iter().enumerate() {
            kept.extend(self.keep_arguments(id).map(|op| case(id, vec![op])));
            if state.is_composite() {
                let mut ops = vec![self.call_leave_below(id)];
                ops.extend(take.clone());
                ops.extend(self.enter_inside(id));
                by_parent.push(case(id, ops));
            }
            if model.parallel_parent(id).is_some() {
                let mut ops = vec![self.call_leave(id)];
                ops.extend(take.clone());
                ops.push(self.call_enter(id));
                regions.push(case(id, ops));
            }
            finals.extend(self.completion_by(id).map(|op| case(id, vec![op])));
        }
        let region = vec![Op::Switch(TOP.into(), regions, Vec::new())];
        vec![
            Op::Switch(TARGET.into(), kept, Vec::new()),
            Op::Let(ROUTE, Builtin::RouteTo.of([TARGET.into()])),
            Op::Switch(Builtin::Parent.of([TOP.into()]), by_parent, region),
            Op::Switch(TARGET.into(), finals, Vec::new()),
        ]
    }

    /// Outermost first. The first of them that is not active is the top, or else the last.
    fn possible_tops(&self, source: StateId, target: StateId) -> Vec<StateId> {
        let model = self.model;
        let below_shared = model
            .lineage(target)
            .take_while(|&state| !model.contains(state, source));
        let mut path: Vec<_> = below_shared.collect();
        path.reverse();
        match path.first() {
            None => vec![target],
            Some(&top) if !model.contains(source, target) => vec![top],
            // A region is active whenever its parallel state is.
            Some(_) => {
                path.retain(|&top| top == target || model.parallel_parent(top).is_none());
                path
            }
        }
    }

    /// What finds the top and makes the exits, and what makes the entries.
    fn by_top(&mut self, tops: &[StateId], source: StateId) -> (Vec<Op>, Op) {
        let (mut found, mut exits, mut entries) = (None, Vec::new(), Vec::new());
        for &top in tops.iter().rev() {
            let this = Expr::index(top);
            found = Some(match found {
                Some(inner) => Expr::select(self.is_active(top), inner, this),
                None => this,
            });
            exits.push(case(top, vec![self.make_room(top, source)]));
            entries.push(case(top, vec![self.call_enter(top)]));
        }
        let mut ops = Vec::from_iter(found.map(|top| Op::Let(TOP, top)));
        ops.push(Op::Switch(TOP.into(), exits, Vec::new()));
        (ops, Op::Switch(TOP.into(), entries, Vec::new()))
    }

    /// Leaves what is active in the place of `top`. The `source`, being active, may tell which.
    fn make_room(&mut self, top: StateId, source: StateId) -> Op {
        let model = self.model;
        let parent = model.states[top].parent.unwrap_or(ROOT);
        let is_sibling = |&state: &StateId| model.states[state].parent == Some(parent);
        let occupant = match model.parallel_parent(top) {
            Some(_) => Some(top),
            None => model.lineage(source).find(is_sibling),
        };
        match occupant {
            Some(state) => self.call_leave(state),
            None => self.call_leave_below(parent),
        }
    }

    fn route(&self, target: StateId, history: Option<History>) -> Expr {
        let mut records = self.records(target).into_iter().map(|(_, record)| record);
        match history {
            None => route_to(target),
            Some(History::Shallow) => {
                let own = records.next().unwrap_or(Expr::Unit);
                Builtin::ShallowRoute.of([Expr::index(target), own])
            }
            Some(History::Deep) => {
                let all = Expr::Builtin(Builtin::List, records.collect());
                Builtin::DeepRoute.of([Expr::index(target), all])
            }
        }
    }

    /// Entering a final state makes its parent done.
    fn completion_by(&mut self, target: StateId) -> Option<Op> {
        let state = &self.model.states[target];
        let parent = state.parent.filter(|_| state.is_final())?;
        Some(Op::Do(self.call(Job::Complete(parent), [])))
    }
}
