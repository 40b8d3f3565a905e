//! From a save to the threads of a sequence that was not edited.

use alloc::format;
use alloc::string::String;
use alloc::vec::IntoIter;

use crate::graph::{State, StepKind};
use crate::runtime::layout::{Held, Layout, Point, Role};
use crate::save::clean_up::{bad_command, is_named};
use crate::save::format::{At, Sequence, Thread, Variable};
use crate::save::sequence;
use crate::save::store::Store;

type Outcome<T = ()> = Result<T, String>;

struct Walk<'a> {
    state: &'a State,
    threads: IntoIter<Thread>,
    variables: IntoIter<Variable>,
}

pub fn misplaced(state: &State) -> String {
    format!("the sequence of `{}` cannot be where it says", state.name)
}

pub fn restore(brain: &mut dyn Store, state: &State, sequence: Sequence) -> Outcome {
    let Sequence {
        at,
        calls,
        repeats,
        threads,
        variables,
        ..
    } = sequence;
    let mut walk = Walk {
        state,
        threads: threads.into_iter(),
        variables: variables.into_iter(),
    };
    let own = Thread { at, calls, repeats };
    match rest(&own) {
        Some(point) => walk.need(brain.go(state.index, point))?,
        None => walk.paused(brain, state.index, state.index, &own)?,
    }
    walk.check(walk.threads.len() + walk.variables.len() == 0)
}

/// The point of a thread that is at no step.
fn rest(thread: &Thread) -> Option<Point> {
    let point = match thread.at {
        At::Start => Point::Start,
        At::Done => Point::Done,
        At::Failed => Point::Failed,
        _ => return None,
    };
    (thread.calls.is_empty() && thread.repeats.is_empty()).then_some(point)
}

impl Walk<'_> {
    fn need<T>(&self, value: Option<T>) -> Outcome<T> {
        value.ok_or_else(|| misplaced(self.state))
    }

    fn check(&self, is_possible: bool) -> Outcome {
        self.need(is_possible.then_some(()))
    }

    fn next(&mut self) -> Outcome<Thread> {
        let next = self.threads.next();
        self.need(next)
    }

    /// Puts a `thread`, of that `state` of `store`, at a step.
    fn paused(
        &mut self,
        store: &mut dyn Store,
        state: usize,
        thread: usize,
        saved: &Thread,
    ) -> Outcome {
        let layout = store.__layout();
        let (step, point): (_, fn(usize) -> Point) = match saved.at {
            At::Start | At::Done | At::Failed => return Err(misplaced(self.state)),
            At::Running { step, ref command } => {
                let loaded = store.set_command(Some(thread), command);
                loaded.map_err(|error| bad_command(self.state, &error))?;
                (step, Point::Running)
            }
            At::Waiting { step, .. } => (step, Point::Waiting),
            At::Testing { step } => (step, Point::Testing),
            At::Before { step } => (step, Point::Before),
            At::Hearing { step } => (step, Point::Hearing),
            At::Heard { step } => (step, Point::Heard),
            At::Forked { step, .. } => (step, Point::Forked),
            At::Calling { step } => (step, Point::Calling),
        };
        let mut caller = None;
        for &call in &saved.calls {
            caller = Some(self.need(sequence::site(layout, state, caller, call))?);
        }
        let site = self.need(sequence::site(layout, state, caller, step))?;
        self.check(!matches!(layout.step(site).kind, StepKind::Goto(_)))?;
        self.need(store.go(thread, point(site)))?;
        self.held(store, site, &saved.repeats)?;

        match saved.at {
            At::Waiting { left, .. } => self.need(store.set_clock(Role::Wait(thread), left)),
            At::Forked { left, .. } => {
                match left {
                    Some(left) => self.need(store.set_clock(Role::Timeout(site), left))?,
                    None => self.check(layout.slot(Role::Timeout(site)).is_none())?,
                }
                self.branches(store, state, site)
            }
            At::Calling { .. } => {
                let (guest, saved) = (
                    self.need(store.guest_mut(layout.guest_at(site)))?,
                    self.next()?,
                );
                self.paused(guest, Layout::ROUTINE, Layout::ROUTINE, &saved)
            }
            _ => Ok(()),
        }
    }

    /// Only a `join` outlasts a branch, and it does not outlast them all.
    fn branches(&mut self, store: &mut dyn Store, state: usize, site: usize) -> Outcome {
        let (layout, mut any_runs) = (store.__layout(), false);
        let is_join = matches!(layout.step(site).kind, StepKind::Join { .. });
        for branch in layout.branches(site) {
            let saved = self.next()?;
            if !is_join || rest(&saved) != Some(Point::Done) {
                self.paused(store, state, branch, &saved)?;
                any_runs = true;
            }
        }
        self.check(any_runs)
    }

    fn held(&mut self, store: &mut dyn Store, site: usize, repeats: &[u32]) -> Outcome {
        let (layout, state, mut repeats) = (store.__layout(), self.state.name, repeats.iter());
        for held in layout.held(site) {
            match held {
                Held::Variable(caller, id) => {
                    let declared = &layout.graph.variables[id];
                    let (name, saved) = (declared.name, self.variables.next());
                    let saved = saved.filter(|saved| is_named(declared, &saved.name));
                    let saved = saved
                        .ok_or_else(|| format!("the variable `{name}` of `{state}` is missing"))?;
                    let loaded = store.set_variable(caller, id, &saved.value);
                    loaded
                        .map_err(|error| format!("the variable `{name}` of `{state}`: {error}"))?;
                }
                Held::Passes(site) => {
                    let passes = *self.need(repeats.next())?;
                    // A `for` counts the pass that it is in.
                    let is_for = matches!(layout.step(site).kind, StepKind::For { .. });
                    self.check(!is_for || passes > 0)?;
                    self.need(store.set_passes(site, passes))?;
                }
                Held::Defer(_) | Held::Call(_) => {}
            }
        }
        self.check(repeats.next().is_none())
    }
}
