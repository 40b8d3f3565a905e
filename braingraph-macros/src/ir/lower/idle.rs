//! Where a tick may have nothing to do but let time pass, so that a scheduler can skip it.

use std::ops::Range;

use super::Lowerer;
use crate::ir::{Expr, GuestId, PlaceId, Point, Request, Role, ThreadId};
use crate::model::{Code, Kind, ROOT, StateId, Trigger};
use crate::tokens;

/// Places, and what else must hold in them. They are in order.
type Arms = Vec<(Range<PlaceId>, Expr)>;

impl Lowerer<'_> {
    /// Whether no active state polls anything. The last tick tells the rest: see `pace::Visit`.
    pub(super) fn may_be_idle(&self) -> Expr {
        self.region_may_be_idle(ROOT, false)
    }

    /// Below a gate, a clock runs only while the gate is open, and so someone has to read that.
    fn region_may_be_idle(&self, head: StateId, is_gated: bool) -> Expr {
        let mut arms = Arms::new();
        self.add_state(head, is_gated, &mut arms);
        self.by_place(ThreadId(head), arms)
    }

    fn add_state(&self, id: StateId, is_gated: bool, arms: &mut Arms) {
        let (model, state) = (self.model, &self.model.states[id]);
        let is_gated = is_gated || state.gate.is_some();
        let own = self.only(ThreadId(id), Point::Start);
        if self.polls(id, is_gated) {
            for child in model.final_children(id).filter(|_| id == ROOT) {
                add(arms, self.subtree(child), Expr::Bool(true));
            }
            return;
        }
        // Such a rule reads its condition in every tick for which its state is done.
        let mut rules = model.rules_of(id);
        let polls_when_done =
            id != ROOT && rules.any(|(_, it)| it.awaits_completion() && it.condition.is_some());
        let unless_done = |parts: Vec<Expr>| {
            let is_done = polls_when_done.then(|| !self.is_done(id));
            Expr::All(is_done.into_iter().chain(parts).collect())
        };
        match &state.kind {
            Kind::Plain | Kind::Final => add(arms, own, Expr::Bool(true)),
            Kind::Composite => {
                for &child in &state.children {
                    if !(polls_when_done && model.states[child].is_final()) {
                        self.add_state(child, is_gated, arms);
                    }
                }
            }
            Kind::Parallel => {
                let regions = state.children.iter();
                let regions = regions.map(|&it| self.region_may_be_idle(it, is_gated));
                add(arms, own, unless_done(regions.collect()));
            }
            Kind::Embed(embed) => {
                if !is_gated && embed.params.as_ref().is_none_or(|it| self.is_steady(it)) {
                    let guest = Expr::Guest(GuestId(id), Request::MayBeIdle);
                    add(arms, own, unless_done(vec![guest]));
                }
            }
            Kind::Sequence(_) => self.add_thread(ThreadId(id), is_gated, polls_when_done, arms),
        }
    }

    /// Whether a state's own blocks and rules need each tick.
    fn polls(&self, id: StateId, is_gated: bool) -> bool {
        let mut rules = self.model.rules_of(id);
        self.model.states[id].tick.is_some()
            || rules.any(|(_, rule)| match &rule.trigger {
                Trigger::When(_) | Trigger::Best => true,
                Trigger::After(time) => is_gated || !self.is_steady(&time.code),
                Trigger::On(_) | Trigger::Done(_) | Trigger::Failed => false,
            })
    }

    fn add_thread(&self, thread: ThreadId, is_gated: bool, polls_when_done: bool, arms: &mut Arms) {
        let first = &self.plan.first_places;
        for place in first[thread.0].0..first[thread.0 + 1].0 {
            let test = match self.program.places[place].point {
                Point::Hearing(_) => Expr::Bool(true),
                Point::Waiting(_) if !is_gated => Expr::Bool(true),
                Point::Done | Point::Failed if !polls_when_done => Expr::Bool(true),
                Point::Calling(site) if !is_gated => {
                    Expr::Guest(self.guest_at(site), Request::MayBeIdle)
                }
                Point::Forked(site) if !is_gated || self.slot(Role::Timeout(site)).is_none() => {
                    let branches = self.plan.branches[&site].iter().map(|&branch| {
                        let mut arms = vec![(PlaceId(0)..PlaceId(1), Expr::Bool(true))];
                        self.add_thread(branch, is_gated, false, &mut arms);
                        self.by_place(branch, arms)
                    });
                    Expr::All(branches.collect())
                }
                _ => continue,
            };
            add(arms, PlaceId(place)..PlaceId(place + 1), test);
        }
    }

    fn by_place(&self, thread: ThreadId, arms: Arms) -> Expr {
        if arms.is_empty() {
            return Expr::Bool(false);
        }
        Expr::ByPlace(self.tag(thread), arms, Box::new(Expr::Bool(false)))
    }

    /// Whether `code` gives the same value for as long as the brain and its params stay the same.
    fn is_steady(&self, code: &Code) -> bool {
        let context = self.model.usable_context();
        tokens::is_arithmetic(&code.tokens)
            && !context.is_some_and(|it| tokens::uses(&code.tokens, &it.name))
    }
}

/// Adds an arm, or widens the last one.
fn add(arms: &mut Arms, places: Range<PlaceId>, test: Expr) {
    match (arms.last_mut(), &test) {
        (Some((last, Expr::Bool(true))), Expr::Bool(true)) if last.end == places.start => {
            last.end = places.end;
        }
        _ => arms.push((places, test)),
    }
}
