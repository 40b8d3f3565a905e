//! Planning what a brain remembers: its places, and its slots with their lifetimes.

use std::collections::BTreeMap;
use std::ops::Range;

use super::Lowerer;
use crate::ir::{
    Expr, Lifetime, LifetimeId, Op, Place, PlaceId, Point, Program, Region, Role, Slot, SlotId,
};
use crate::model::{Action, Choice, History, Model, ROOT, StateId, StepId, StepKind, Trigger};

/// The lifetime of what outlives states.
const WHOLE: LifetimeId = LifetimeId(0);

pub struct Memory {
    /// The first place of each state, and then the end of the last state's.
    first_places: Vec<PlaceId>,
    slots: BTreeMap<Role, SlotId>,
}

struct Planner<'a> {
    model: &'a Model,
    program: &'a mut Program,
    memory: Memory,
}

impl Memory {
    pub fn plan(model: &Model, program: &mut Program) -> Self {
        program.regions = model.regions;
        program.route_length = 1;
        program.lifetimes.push(Lifetime::default());
        let memory = Self {
            first_places: Vec::new(),
            slots: BTreeMap::new(),
        };
        let mut planner = Planner {
            model,
            program,
            memory,
        };
        planner.state(ROOT, WHOLE);
        planner.histories();
        planner.scratch();

        let places = &mut planner.program.places;
        planner.memory.first_places.push(PlaceId(places.len()));
        places.extend(model.header.serde.map(|_| Place {
            state: ROOT,
            point: Point::Owed,
        }));
        planner.memory
    }
}

impl Planner<'_> {
    fn add(&mut self, role: Role, lifetime: LifetimeId) {
        let slots = &mut self.program.slots;
        self.memory.slots.entry(role).or_insert_with(|| {
            let index = 0;
            slots.push(Slot {
                role,
                lifetime,
                index,
            });
            SlotId(slots.len() - 1)
        });
    }

    fn lifetime(&mut self, outer: LifetimeId, is_parallel: bool) -> LifetimeId {
        let lifetimes = &mut self.program.lifetimes;
        let (id, inner) = (LifetimeId(lifetimes.len()), Vec::new());
        lifetimes.push(Lifetime { inner, is_parallel });
        lifetimes[outer.0].inner.push(id);
        id
    }

    fn state(&mut self, id: StateId, outer: LifetimeId) {
        let (model, state) = (self.model, &self.model.states[id]);
        let stay = self.lifetime(outer, state.is_parallel());
        for (rule_id, rule) in model.rules_of(id) {
            // A rule that leaves its state needs no flag to fire only once.
            let outlives_firing = match rule.trigger {
                Trigger::After(_) => {
                    self.add(Role::Age(id), stay);
                    rule.target.is_none() || model.leads_inwards(rule)
                }
                Trigger::When(Some(_)) => {
                    self.add(Role::Span(rule_id), stay);
                    false
                }
                Trigger::Done(_) | Trigger::Failed => rule.target.is_none(),
                Trigger::When(None) | Trigger::On(_) => false,
            };
            if outlives_firing {
                self.add(Role::Fired(rule_id), stay);
            }
        }

        let mut points = vec![Point::Start];
        if let Some(steps) = state.sequence() {
            self.steps(steps, stay, stay, &mut points);
            points.extend([Point::Done, Point::Failed]);
            // Only a sequence with commands is ever finished by an `after`.
            let runs = points.iter().any(|it| matches!(it, Point::Running(_)));
            points.retain(|point| runs || !matches!(point, Point::Before(_)));
            points.sort();
        }
        let places = &mut self.program.places;
        self.memory.first_places.push(PlaceId(places.len()));
        places.extend(points.into_iter().map(|point| Place { state: id, point }));

        for &child in &state.children {
            self.state(child, stay);
        }
    }

    fn steps(
        &mut self,
        steps: &[StepId],
        stay: LifetimeId,
        outer: LifetimeId,
        points: &mut Vec<Point>,
    ) {
        for &id in steps {
            let (step, mut lifetime) = (&self.model.steps[id], outer);
            match &step.kind {
                StepKind::Run { .. } => {
                    points.extend([Point::Before(id), Point::Running(id)]);
                    if self.model.declarations.commands.is_some() {
                        self.add(Role::Command(step.state), stay);
                    }
                }
                StepKind::Action(Action::Wait(_) | Action::WaitBetween(..)) => {
                    points.extend([Point::Before(id), Point::Waiting(id)]);
                    self.add(Role::Wait(step.state), stay);
                }
                StepKind::WaitUntil(_) | StepKind::Loop { .. } => points.push(Point::Testing(id)),
                StepKind::Repeat { .. } => {
                    lifetime = self.lifetime(outer, false);
                    self.add(Role::Passes(id), lifetime);
                }
                StepKind::Choice { kind, .. } => {
                    if *kind == Choice::NoRepeat {
                        self.add(Role::Pick(id), WHOLE);
                    }
                }
                StepKind::Action(Action::Rust(_) | Action::Break)
                | StepKind::If { .. }
                | StepKind::Goto(_)
                | StepKind::Action(Action::Defer(_) | Action::Return(_) | Action::Fail)
                | StepKind::Let { .. }
                | StepKind::For { .. }
                | StepKind::Fork { .. }
                | StepKind::Timeout { .. }
                | StepKind::WaitOn { .. }
                | StepKind::Call { .. } => {}
            }
            for body in step.kind.bodies() {
                self.steps(body, stay, lifetime, points);
            }
        }
    }

    fn histories(&mut self) {
        let model = self.model;
        for rule in &model.rules {
            let (Some(id), Some(history)) = (rule.target_state(), rule.history) else {
                continue;
            };
            let state = &model.states[id];
            self.add(Role::History(id, state.region), WHOLE);
            if history == History::Deep {
                self.program.route_length = model.regions;
                for below in state.descendants.clone() {
                    self.add(Role::History(id, model.states[below].region), WHOLE);
                }
            }
        }
    }

    fn scratch(&mut self) {
        let model = self.model;
        for (id, state) in model.states.iter().enumerate().skip(1) {
            if state.gate.is_some() {
                self.add(Role::Gate(id), WHOLE);
            }
            if model.can_become_done(id) {
                self.add(Role::Pending(state.region), WHOLE);
            }
            if !state.is_parallel() {
                continue;
            }
            self.add(Role::Entered(id), WHOLE);
            // One region's end can set off this state's `done`, and that can move another region.
            let mut rules = model.rules_of(id);
            if rules.any(|(_, rule)| rule.awaits_completion() && model.leads_inwards(rule)) {
                for below in state.descendants.clone() {
                    self.add(Role::Entered(below), WHOLE);
                }
            }
        }
    }
}

impl Lowerer<'_> {
    pub(super) fn slot(&self, role: Role) -> Option<Expr> {
        self.memory.slots.get(&role).copied().map(Expr::Slot)
    }

    /// A slot that the plan is sure to have.
    pub(super) fn planned(&self, role: Role) -> Expr {
        Expr::Slot(self.memory.slots[&role])
    }

    /// Sets a slot, if the brain has it.
    pub(super) fn set(&self, role: Role, value: impl Into<Expr>) -> Option<Op> {
        Some(Op::Set(self.slot(role)?, value.into()))
    }

    /// The records that are kept of a state for `history`, each with its region.
    pub(super) fn records(&self, id: StateId) -> Vec<(usize, Expr)> {
        let kept = Role::History(id, 0)..Role::History(id + 1, 0);
        let record = |(role, &slot): (&Role, &SlotId)| match *role {
            Role::History(_, region) => Some((region, Expr::Slot(slot))),
            _ => None,
        };
        self.memory.slots.range(kept).filter_map(record).collect()
    }

    pub(super) fn region(&self, id: StateId) -> Region {
        Region(self.model.states[id].region)
    }

    /// The places of a state and of all that lies in it.
    pub(super) fn subtree(&self, id: StateId) -> Range<PlaceId> {
        let first = &self.memory.first_places;
        first[id]..first[self.model.states[id].descendants.end]
    }

    /// The places of a state's own points from `first` on, up to but without `end`.
    pub(super) fn points(&self, id: StateId, first: Point, end: Point) -> Range<PlaceId> {
        self.place(id, first)..self.place(id, end)
    }

    /// The place of a state's point, or else of the next that it has.
    pub(super) fn place(&self, id: StateId, point: Point) -> PlaceId {
        let first = &self.memory.first_places;
        let own = &self.program.places[first[id].0..first[id + 1].0];
        PlaceId(first[id].0 + own.partition_point(|place| place.point < point))
    }

    pub(super) fn is_active(&self, id: StateId) -> Expr {
        Expr::At(self.region(id), self.subtree(id))
    }

    pub(super) fn is_running(&self, id: StateId) -> Expr {
        let places = self.points(id, Point::Running(0), Point::Waiting(0));
        Expr::At(self.region(id), places)
    }

    pub(super) fn go(&self, id: StateId, point: Point) -> Op {
        Op::Go(self.region(id), self.place(id, point))
    }
}
