//! Steps 2 to 4 of a tick. A *sweep* finds a region's active leaf, and does all that the leaf and
//! the states around it do.

use super::values::{VALUE, pace, swept};
use super::{Job, Lowerer};
use crate::ir::{Builtin, Expr, GuestId, Op, Pace, Piece, PlaceId, Request, Role, Steps};
use crate::model::{Kind, ROOT, StateId, StepKind};

impl Lowerer<'_> {
    /// The sweep of the region that begins at `head`: the root, or a child of a parallel state.
    pub(super) fn sweep(&mut self, head: StateId) -> Vec<Op> {
        let (model, region) = (self.model, self.region(head));
        let mut arms = Vec::new();
        for id in head..model.states[head].descendants.end {
            let state = &model.states[id];
            if self.region(id) == region && !state.is_composite() && !state.finishes_brain() {
                let leaf = Expr::Sweep(self.function(Job::Leaf(id)), None);
                let first = self.subtree(id).start;
                let end = match state.kind {
                    Kind::Parallel => PlaceId(first.0 + 1),
                    _ => self.subtree(id).end,
                };
                arms.push((first..end, vec![Op::Return(leaf)]));
            }
        }
        if head != ROOT {
            return vec![Op::Dispatch(
                region,
                arms,
                vec![Op::Return(swept::STILL.into())],
            )];
        }
        let owed = self.program.owed_place().map(|place| (place, swept::OWED));
        for (place, outcome) in [(PlaceId(0), swept::UNSTARTED)].into_iter().chain(owed) {
            arms.push((
                place..PlaceId(place.0 + 1),
                vec![Op::Return(outcome.into())],
            ));
        }
        vec![Op::Dispatch(
            region,
            arms,
            vec![Op::Return(swept::FINISHED.into())],
        )]
    }

    /// A tick while `leaf` is active. The root's gate is read here, and so not by a finished brain.
    pub(super) fn leaf(&mut self, leaf: StateId) -> Vec<Op> {
        let model = self.model;
        let in_region = |&id: &StateId| model.states[id].region == model.states[leaf].region;
        let path: Vec<_> = model.lineage(leaf).take_while(in_region).collect();
        let is_outermost = path.contains(&ROOT);

        let mut ops = Vec::new();
        if is_outermost {
            let is_shut = !self.condition(model.states[ROOT].gate);
            ops.push(Op::During(
                Steps::Whole,
                vec![Op::return_if(is_shut, swept::SUSPENDED)],
            ));
        }
        ops.push(self.along(&path, Steps::Advance));
        ops.push(self.along(&path, Steps::Search));
        if is_outermost && self.may_raise_in_search(&path) {
            let raised = Op::return_if(Builtin::HasRaised.of([]), swept::INTERRUPTED);
            ops.push(Op::During(Steps::Whole, vec![raised]));
        }
        ops.push(self.along(&path, Steps::Act));
        ops.push(Op::Return(swept::STILL.into()));
        ops
    }

    /// One step for the states of `path`, from the outside in, as far as the gates allow.
    fn along(&mut self, path: &[StateId], step: Steps) -> Op {
        let mut below = Vec::new();
        for &id in path {
            let mut ops = self.turn(id, step);
            ops.append(&mut below);
            let mut tests = Vec::from_iter(self.was_not_entered(id));
            if self.slot(Role::Gate(id)).is_some() {
                tests.push(self.call(Job::Gate(id), []));
            }
            below = if tests.is_empty() {
                ops
            } else {
                vec![Op::when(Expr::All(tests), ops)]
            };
        }
        Op::During(step, below)
    }

    /// What one state does in a step: first its own part, then that of what it holds.
    fn turn(&mut self, id: StateId, step: Steps) -> Vec<Op> {
        let state = &self.model.states[id];
        let (request, moved) = match step {
            Steps::Advance => (Request::Advance, swept::STILL),
            Steps::Search => (Request::Search, swept::MOVED_IN_SEARCH),
            Steps::Act | Steps::Whole => (Request::Act, swept::MOVED_IN_ACT),
        };
        let mut ops = match step {
            Steps::Advance => self.advance(id),
            Steps::Search if !state.is_composite() => self.search(id, &moved.into()),
            Steps::Search if self.polled_rules(id).is_empty() => Vec::new(),
            Steps::Search => vec![Op::return_if(self.call(Job::Search(id), []), moved)],
            Steps::Act | Steps::Whole => Vec::from_iter(
                self.run(Piece::Tick(id))
                    .map(|block| Op::Tick(id, vec![block])),
            ),
        };
        if step == Steps::Advance && state.is_composite() && !ops.is_empty() {
            ops = vec![Op::Do(self.call(Job::Advance(id), []))];
        }

        let held = match state.kind {
            Kind::Parallel => Expr::Sweep(self.function(Job::Regions(id)), Some(step)),
            Kind::Embed(_) if step == Steps::Advance => {
                ops.push(pace(Pace::ClockTime, [Expr::index(id)]));
                Expr::Guest(GuestId(id), request)
            }
            Kind::Embed(_) => self.ask_guest(id, request),
            Kind::Sequence(_) if step == Steps::Act => {
                let times = self.has_step(id, StepKind::may_count_time);
                ops.extend(times.then(|| pace(Pace::ClockTime, [Expr::index(id)])));
                ops.push(self.act(id));
                return ops;
            }
            Kind::Sequence(_) | Kind::Composite | Kind::Plain | Kind::Final => return ops,
        };
        ops.push(match step {
            Steps::Advance => Op::Do(held),
            _ => Op::return_if(held, moved),
        });
        ops
    }

    /// Step 2 for one state.
    pub(super) fn advance(&mut self, id: StateId) -> Vec<Op> {
        let mut ops = Vec::new();
        if let Some(age) = self.slot(Role::Age(id)) {
            ops.push(pace(Pace::ClockTime, [Expr::index(id)]));
            ops.push(Op::Do(Builtin::Advance.of([age])));
        }
        for rule_id in self.model.states[id].rules.clone() {
            if let Some(span) = self.slot(Role::Span(rule_id)) {
                ops.push(Op::Let(VALUE, self.test(rule_id)));
                ops.push(pace(Pace::SpanTime, [Expr::index(rule_id), span.clone()]));
                ops.push(Op::Do(Builtin::Sample.of([span, VALUE.into()])));
            }
        }
        ops
    }

    /// Reads a gate, at most once a tick for each entry of its state.
    pub(super) fn gate(&self, id: StateId) -> Vec<Op> {
        let known = self.planned(Role::Gate(id));
        let read = vec![
            Op::Let(VALUE, self.condition(self.model.states[id].gate)),
            Op::Set(known.clone(), Builtin::Some.of([VALUE.into()])),
            Op::when(
                !Expr::from(VALUE),
                vec![pace(Pace::Suspended, [Expr::index(id)])],
            ),
        ];
        vec![
            Op::when(!Builtin::IsSome.of([known.clone()]), read),
            Op::Return(Builtin::OrDefault.of([known])),
        ]
    }

    /// Whether step 3 can raise a signal on `path` and yet make no transition.
    fn may_raise_in_search(&self, path: &[StateId]) -> bool {
        let model = self.model;
        path.iter().any(|&id| {
            let mut rules = model.rules_of(id);
            let reacts = rules.any(|(id, rule)| {
                rule.is_polled() && rule.target.is_none() || self.may_finish_in_vain(id)
            });
            reacts && model.declarations.out.is_some()
                || matches!(model.states[id].kind, Kind::Parallel | Kind::Embed(_))
        })
    }
}
