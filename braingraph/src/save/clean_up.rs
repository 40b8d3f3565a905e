//! Cutting off a sequence that was edited since the save, with the code that the brain has now.
//!
//! Variables that were alive together may share a cell after the edit. So they stay in the plan, and
//! each `defer` is lent those that it names just before it runs.

use alloc::collections::VecDeque;
use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;
use core::hash::{Hash, Hasher};

use super::Layout;
use super::fingerprint::{fingerprint, matches};
use super::format::{CleanUp, Task, Variable};
use super::store::Store;
use super::value::{Error, Value};
use crate::graph::{self, State, StepKind};
use crate::runtime::layout::Held;

/// What is left to do for one state.
#[derive(Debug, Clone)]
pub struct Plan {
    state: &'static str,
    jobs: VecDeque<Job>,
    variables: Vec<Variable>,
    /// The job that was handed out last. It may have changed variables that later ones name.
    running: Option<Job>,
}

#[derive(Debug, Clone)]
struct Job {
    task: Task,
    /// The guests that lead to the instance that does it.
    path: Vec<usize>,
    /// For a command, the state of that instance. For a `defer`, its site.
    at: usize,
    /// Each variable that the `defer` names, with its place in the plan's list.
    lent: Vec<(usize, usize)>,
}

/// A repair, whatever the type of the commands.
pub enum Next {
    Cancel(usize, Value),
    Defer(usize),
    Guest(usize),
}

pub fn bad_command(state: &State, error: &Error) -> String {
    format!("the command that `{}` was running: {error}", state.name)
}

pub fn is_named(variable: &graph::Variable, name: &str) -> bool {
    variable.name == name || variable.was.contains(&name)
}

/// Finds who does each task now. A `defer` that nothing can run is dropped, and such a command is an error.
///
/// The `unset` variables of states get their values only after the clean-up, so no `defer` can name one.
pub fn plan(
    brain: &mut dyn Store,
    state: &State,
    tasks: Vec<Task>,
    mut variables: Vec<Variable>,
    unset: &[usize],
) -> Result<Option<Plan>, String> {
    let mut owners = Vec::new();
    if !tasks.is_empty() {
        list_owners(brain, state.index, &[], &mut owners);
    }
    let mut jobs = VecDeque::new();
    for task in tasks {
        let (Task::Cancel { routine, .. } | Task::Defer { routine, .. }) = &task;
        // Steps may have moved into or out of a `routine!`, so the others are asked after its own.
        let own = owners.iter().filter(|it| it.is(routine.as_deref()));
        let mut asked = own.chain(owners.iter().filter(|it| !it.is(routine.as_deref())));
        match &task {
            Task::Cancel { command, .. } => {
                let mut first_error = None;
                let owner = asked.find(|owner| {
                    let loaded = reach(brain, &owner.path).map(|it| it.set_command(None, command));
                    loaded.is_some_and(|it| {
                        it.map_err(|error| _ = first_error.get_or_insert(error))
                            .is_ok()
                    })
                });
                match (owner, first_error) {
                    (Some(owner), _) => jobs.push_back(Job {
                        task,
                        path: owner.path.clone(),
                        at: owner.state,
                        lent: Vec::new(),
                    }),
                    (None, error) => {
                        return Err(error.map(|it| bad_command(state, &it)).unwrap_or_default());
                    }
                }
            }
            Task::Defer {
                fingerprint,
                variables: named,
                ..
            } => {
                if named.iter().any(|&index| index >= variables.len()) {
                    return Err(format!(
                        "a `defer` of `{}` names a variable that is missing",
                        state.name
                    ));
                }
                jobs.extend(asked.find_map(|owner| {
                    let unset = if owner.path.is_empty() { unset } else { &[] };
                    owner.defer(
                        reach(brain, &owner.path)?,
                        fingerprint,
                        named,
                        &variables,
                        unset,
                    )
                }));
            }
        }
    }
    // Only a value that has loaded as its type is kept, so that a scene can find the entities in it.
    for (index, variable) in variables.iter_mut().enumerate() {
        if !(jobs.iter()).any(|job: &Job| job.lent.iter().any(|it| it.1 == index)) {
            variable.value = Value::Unit;
        }
    }
    Ok((!jobs.is_empty()).then_some(Plan {
        state: state.name,
        jobs,
        variables,
        running: None,
    }))
}

/// The brain, or a `routine!` that the state reaches.
struct Owner {
    path: Vec<usize>,
    layout: &'static Layout,
    state: usize,
}

fn list_owners(store: &dyn Store, state: usize, path: &[usize], owners: &mut Vec<Owner>) {
    let layout = store.__layout();
    owners.push(Owner {
        path: path.into(),
        layout,
        state,
    });
    for id in layout.sites_of(state).map(|site| layout.guest_at(site)) {
        if let Some(guest) = store.guest(id) {
            list_owners(guest, Layout::ROUTINE, &[path, &[id]].concat(), owners);
        }
    }
}

pub fn reach<'a>(brain: &'a mut dyn Store, path: &[usize]) -> Option<&'a mut dyn Store> {
    path.iter()
        .try_fold(brain, |store, &id| store.guest_mut(id))
}

impl Owner {
    fn is(&self, routine: Option<&str>) -> bool {
        let graph = self.layout.graph;
        routine.map_or(self.path.is_empty(), |id| {
            graph.id == id || graph.was.contains(&id)
        })
    }

    /// The first of its `defer`s that has this text, and whose variables load from those `named`.
    fn defer(
        &self,
        store: &mut dyn Store,
        text: &str,
        named: &[usize],
        variables: &[Variable],
        unset: &[usize],
    ) -> Option<Job> {
        let layout = self.layout;
        layout.sites_of(self.state).find_map(|at| {
            let (step, site) = (layout.step(at), &layout.sites[at]);
            if !matches!(step.kind, StepKind::Defer)
                || !matches(layout.graph, step.label, text)
                || site.names.iter().any(|id| unset.contains(id))
            {
                return None;
            }
            let mut lent = Vec::new();
            for &id in site
                .names
                .iter()
                .filter(|&&id| is_of_sequence(layout, at, id))
            {
                let is_it = |&&index: &&usize| {
                    is_named(&layout.graph.variables[id], &variables[index].name)
                };
                let index = *named.iter().find(is_it)?;
                store
                    .set_variable(site.caller, id, &variables[index].value)
                    .ok()?;
                lent.push((id, index));
            }
            let task = Task::Defer {
                routine: layout.graph.exported.map(|_| layout.graph.id.into()),
                fingerprint: fingerprint(step.label),
                variables: lent.iter().map(|it| it.1).collect(),
            };
            Some(Job {
                task,
                path: self.path.clone(),
                at,
                lent,
            })
        })
    }
}

/// Whether a variable in scope at a site ends with the sequence, and is not one of a state.
fn is_of_sequence(layout: &Layout, site: usize, variable: usize) -> bool {
    let states = layout.graph.states.len();
    let fork = |&site: &usize| Some(layout.forks[layout.sites[site].thread.checked_sub(states)?]);
    let mut held = core::iter::successors(Some(site), fork).flat_map(|site| layout.held(site));
    held.any(|held| matches!(held, Held::Variable(_, id) if id == variable))
}

impl Plan {
    pub fn saved(&self) -> CleanUp {
        CleanUp {
            state: self.state.into(),
            tasks: self.jobs.iter().map(|job| job.task.clone()).collect(),
            variables: self.variables.clone(),
        }
    }

    /// Gets the next job ready, and says what the brain itself must do for it.
    pub fn next(&mut self, brain: &mut dyn Store) -> Option<Next> {
        if let Some(job) = self.running.take() {
            let store = reach(brain, &job.path)?;
            for &(id, index) in &job.lent {
                if let Ok(value) = store.variable(store.__layout().sites[job.at].caller, id) {
                    self.variables[index].value = value;
                }
            }
        }
        let job = loop {
            let job = self.jobs.pop_front()?;
            let store = reach(brain, &job.path)?;
            let mut lent = job.lent.iter();
            if lent.all(|&(id, index)| {
                let caller = store.__layout().sites[job.at].caller;
                store
                    .set_variable(caller, id, &self.variables[index].value)
                    .is_ok()
            }) {
                break self.running.insert(job);
            }
        };
        let mut next = match &job.task {
            Task::Cancel { command, .. } => Next::Cancel(job.at, command.clone()),
            Task::Defer { .. } => Next::Defer(job.at),
        };
        for (depth, &guest) in job.path.iter().enumerate().rev() {
            reach(brain, &job.path[..=depth])?.owe(next);
            next = Next::Guest(guest);
        }
        Some(next)
    }
}

/// A brain may derive these. Values are compared as they print, so that NaN equals itself.
impl PartialEq for Plan {
    fn eq(&self, other: &Self) -> bool {
        format!("{self:?}") == format!("{other:?}")
    }
}

impl Eq for Plan {}

impl Hash for Plan {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        (self.state, self.jobs.len()).hash(hasher);
    }
}
