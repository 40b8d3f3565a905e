//! Planning a sequence: its sites, its threads, and what each of its steps remembers.

use super::{Planner, WHOLE};
use crate::ir::{Guest, GuestId, LifetimeId, Point, Role, Site, SiteId, Tag, Thread, ThreadId};
use crate::model::{Action, Callee, Choice, Sink, StateId, StepId, StepKind};

/// Where a step stands.
#[derive(Clone, Copy)]
struct Scope {
    thread: ThreadId,
    caller: Option<SiteId>,
    holder: Option<SiteId>,
    lifetime: LifetimeId,
    /// The lifetime of the thread's own command and wait, which it has none of while in a fork.
    pause: LifetimeId,
    /// The lifetime of the state.
    stay: LifetimeId,
}

impl Planner<'_> {
    pub(super) fn sequence(&mut self, id: StateId, steps: &[StepId], stay: LifetimeId) {
        if let Some(routine) = &self.model.exported {
            for &variable in &routine.arguments {
                self.add(Role::Variable(None, variable), stay);
            }
            self.add(Role::LeftOver, WHOLE);
            if routine.output.is_some() {
                self.add(Role::Output(None), WHOLE);
            }
        }
        let scope = Scope {
            thread: ThreadId(id),
            caller: None,
            holder: None,
            lifetime: stay,
            pause: self.lifetime(stay, false),
            stay,
        };
        self.steps(steps, scope);
        self.points[id].extend([Point::Done, Point::Failed]);
    }

    fn steps(&mut self, steps: &[StepId], mut scope: Scope) {
        for &id in steps {
            let site = self.site(id, scope);
            self.step(site, scope);
            let kind = &self.model.steps[id].kind;
            let variable = match (kind, kind.sink()) {
                (StepKind::Let { variable, .. }, _) | (_, Some(Sink::Let(variable))) => {
                    Some(*variable)
                }
                _ => None,
            };
            if let Some(variable) = variable {
                scope = self.inside(site, scope);
                self.add(Role::Variable(scope.caller, variable), scope.lifetime);
            } else if let StepKind::Action(Action::Defer(_)) = kind {
                scope.holder = Some(site);
            }
        }
    }

    fn site(&mut self, step: StepId, scope: Scope) -> SiteId {
        let Scope {
            thread,
            caller,
            holder,
            ..
        } = scope;
        let (site, sites) = (
            Site {
                step,
                thread,
                caller,
                holder,
                arm: None,
            },
            &mut self.program.sites,
        );
        let mut id = SiteId(step);
        if let Some(caller) = caller {
            id = SiteId(sites.len());
            sites.push(site);
            self.plan.called_sites.insert((caller, step), id);
        } else {
            sites[step] = site;
        }
        self.plan.sites[self.program.threads[thread.0].state].push(id);
        id
    }

    fn arm_site(&mut self, choice: SiteId, index: usize) -> SiteId {
        let (sites, arm) = (&mut self.program.sites, Some(index));
        let id = SiteId(sites.len());
        sites.push(Site {
            arm,
            ..sites[choice.0]
        });
        self.plan.arm_sites.insert((choice, index), id);
        self.add(Role::ArmCooldown(id), WHOLE);
        id
    }

    /// The scope of what runs while the effect of `holder` lasts.
    fn inside(&mut self, holder: SiteId, outer: Scope) -> Scope {
        Scope {
            holder: Some(holder),
            lifetime: self.lifetime(outer.lifetime, false),
            ..outer
        }
    }

    fn step(&mut self, site: SiteId, scope: Scope) {
        let (model, thread) = (self.model, scope.thread);
        let kind = &model.steps[self.program.sites[site.0].step].kind;
        let mut points: &[fn(SiteId) -> Point] = &[];
        match kind {
            StepKind::Run { .. } => {
                points = &[Point::Before, Point::Running];
                if model.declarations.commands.is_some() {
                    self.add(Role::Command(thread), scope.pause);
                }
            }
            StepKind::Action(Action::Wait(_) | Action::WaitBetween(..)) => {
                points = &[Point::Before, Point::Waiting];
                self.add(Role::Wait(thread), scope.pause);
            }
            StepKind::WaitUntil(_) => points = &[Point::Testing],
            StepKind::WaitOn { .. } => points = &[Point::Before, Point::Hearing, Point::Heard],
            StepKind::Goto(_) => points = &[Point::Before],
            StepKind::Loop { body, .. } => {
                points = &[Point::Testing];
                self.add(Role::Began(site), scope.stay);
                self.steps(body, scope);
            }
            StepKind::If { then, .. } => self.steps(then, scope),
            StepKind::Repeat { body, .. } | StepKind::For { body, .. } => {
                let inside = self.inside(site, scope);
                self.add(Role::Passes(site), inside.lifetime);
                if let StepKind::For { variable, .. } = *kind {
                    self.add(Role::Variable(scope.caller, variable), inside.lifetime);
                }
                self.steps(body, inside);
            }
            StepKind::Choice { kind, arms, .. } => {
                if *kind == Choice::NoRepeat {
                    self.add(Role::Pick(site), WHOLE);
                }
                for (index, arm) in arms.iter().enumerate() {
                    let own = arm.cooldown.as_ref().map(|_| self.arm_site(site, index));
                    let holder = own.or(scope.holder);
                    self.steps(&arm.steps, Scope { holder, ..scope });
                }
            }
            StepKind::Fork { branches, .. } => {
                points = &[Point::Before, Point::Forked];
                self.fork(site, branches, scope);
            }
            StepKind::Timeout { body, .. } => {
                points = &[Point::Before, Point::Forked];
                let lifetime = self.fork(site, std::slice::from_ref(body), scope);
                self.add(Role::Timeout(site), lifetime);
            }
            StepKind::Call { callee, .. } => {
                if let Callee::External(_) = callee {
                    points = &[Point::Calling];
                }
                self.call(site, callee, scope);
            }
            StepKind::Let { .. }
            | StepKind::Action(
                Action::Rust(_)
                | Action::Break
                | Action::Defer(_)
                | Action::Return(_)
                | Action::Fail,
            ) => {}
        }
        self.points[thread.0].extend(points.iter().map(|point| point(site)));
        self.steps(kind.otherwise().unwrap_or_default(), scope);
    }

    fn fork(&mut self, site: SiteId, branches: &[Vec<StepId>], outer: Scope) -> LifetimeId {
        let together = self.lifetime(outer.lifetime, true);
        self.add(Role::LeftOver, WHOLE);
        for (index, steps) in branches.iter().enumerate() {
            let thread = ThreadId(self.program.threads.len());
            let lifetime = self.lifetime(together, false);
            let tag = Tag::Branch(self.add(Role::Branch(thread), lifetime));
            let (state, fork) = (
                self.program.threads[outer.thread.0].state,
                Some((site, index)),
            );
            self.program.threads.push(Thread { state, fork, tag });
            self.points.push(Vec::new());
            self.plan.branches.entry(site).or_default().push(thread);

            let pause = self.lifetime(lifetime, false);
            self.steps(
                steps,
                Scope {
                    thread,
                    lifetime,
                    pause,
                    ..outer
                },
            );
        }
        together
    }

    /// A routine of this brain is written out in place. A `routine!` is an instance of its own.
    fn call(&mut self, site: SiteId, callee: &Callee, outer: Scope) {
        let Callee::Routine(id) = *callee else {
            self.program.guests.push(Guest {
                id: GuestId(self.model.states.len() + site.0),
                state: self.program.threads[outer.thread.0].state,
                call: Some(site),
            });
            return;
        };
        let (routine, mut inside) = (&self.model.routines[id], self.inside(site, outer));
        inside.caller = Some(site);
        for &variable in &routine.arguments {
            self.add(Role::Variable(inside.caller, variable), inside.lifetime);
        }
        if routine.output.is_some() {
            self.add(Role::Output(Some(id)), WHOLE);
        }
        self.steps(&routine.steps, inside);
    }
}
