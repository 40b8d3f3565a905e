//! Planning what a brain remembers: its places, and its slots with their lifetimes.

mod steps;

use std::collections::BTreeMap;

use crate::ir::{
    Guest, GuestId, Lifetime, LifetimeId, Place, PlaceId, Point, Program, Role, Site, SiteId, Slot,
    SlotId, Tag, Thread, ThreadId,
};
use crate::model::{History, Model, ROOT, StateId, StepId, Trigger};

/// The lifetime of what outlives states.
const WHOLE: LifetimeId = LifetimeId(0);

#[derive(Default)]
pub struct Plan {
    /// The first place of each thread, and then the end of the last thread's.
    pub first_places: Vec<PlaceId>,
    pub slots: BTreeMap<Role, SlotId>,
    /// The site of each routine's step, for each call.
    pub called_sites: BTreeMap<(SiteId, StepId), SiteId>,
    /// The site of each arm that has a cooldown.
    pub arm_sites: BTreeMap<(SiteId, usize), SiteId>,
    /// The threads of each `race`, `join` and `timeout`.
    pub branches: BTreeMap<SiteId, Vec<ThreadId>>,
    /// The sites of each state's sequence, in the order in which they are written out.
    pub sites: Vec<Vec<SiteId>>,
}

struct Planner<'a> {
    model: &'a Model,
    program: &'a mut Program,
    plan: Plan,
    /// The points of each thread.
    points: Vec<Vec<Point>>,
}

impl Plan {
    pub fn new(model: &Model, program: &mut Program) -> Self {
        program.regions = model.regions;
        program.route_length = 1;
        program.lifetimes.push(Lifetime::default());
        for (state, written) in model.states.iter().enumerate() {
            let (fork, tag) = (None, Tag::Region(written.region));
            program.threads.push(Thread { state, fork, tag });
        }
        program
            .sites
            .extend((0..model.steps.len()).map(|step| Site {
                step,
                thread: ThreadId(ROOT),
                caller: None,
                holder: None,
                arm: None,
            }));
        let mut planner = Planner {
            model,
            program,
            plan: Self::default(),
            points: vec![vec![Point::Start]; model.states.len()],
        };
        planner.plan.sites.resize(model.states.len(), Vec::new());
        planner.state(ROOT, WHOLE);
        planner.histories();
        planner.scratch();
        planner.places();
        planner.plan
    }
}

impl Planner<'_> {
    fn add(&mut self, role: Role, lifetime: LifetimeId) -> SlotId {
        let slots = &mut self.program.slots;
        *self.plan.slots.entry(role).or_insert_with(|| {
            let index = 0;
            slots.push(Slot {
                role,
                lifetime,
                index,
            });
            SlotId(slots.len() - 1)
        })
    }

    fn places(&mut self) {
        let places = &mut self.program.places;
        for (thread, points) in self.points.iter_mut().enumerate() {
            let thread = ThreadId(thread);
            points.sort();
            self.plan.first_places.push(PlaceId(places.len()));
            places.extend(points.iter().map(|&point| Place { thread, point }));
        }
        self.plan.first_places.push(PlaceId(places.len()));
        places.extend(self.model.header.serde.map(|_| Place {
            thread: ThreadId(ROOT),
            point: Point::Owed,
        }));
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
        for &variable in state.arguments.iter().chain(&state.lets) {
            self.add(Role::Variable(None, variable), stay);
        }
        if state
            .arguments
            .iter()
            .any(|&it| model.variables[it].value.is_some())
        {
            self.add(Role::Given(id), stay);
        }
        if state.cooldown.is_some() {
            self.add(Role::Cooldown(id), WHOLE);
        }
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
                Trigger::When(None) | Trigger::On(_) | Trigger::Best => false,
            };
            if outlives_firing {
                self.add(Role::Fired(rule_id), stay);
            }
        }

        if let Some(steps) = state.sequence() {
            self.sequence(id, steps, stay);
        }
        self.program.guests.extend(state.embed().map(|_| Guest {
            id: GuestId(id),
            state: id,
            call: None,
        }));
        for &child in &state.children {
            self.state(child, stay);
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
            for restored in model.restored_by(id, history) {
                for &variable in &model.states[restored].arguments {
                    self.add(Role::Remembered(variable), WHOLE);
                }
            }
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
