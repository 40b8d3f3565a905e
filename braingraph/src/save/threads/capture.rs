//! From a sequence's threads to a save.

use alloc::collections::BTreeMap;
use alloc::string::String;
use alloc::vec::Vec;

use crate::graph::State;
use crate::runtime::Instance;
use crate::runtime::layout::{Held, Layout, Point, Role};
use crate::save::fingerprint::fingerprint;
use crate::save::format::{At, Sequence, Task, Thread, Variable};
use crate::save::sequence;
use crate::save::store::Store;
use crate::save::value::Error;

/// Where each variable of one instance is in the save's list.
type Listed = BTreeMap<(Option<usize>, usize), usize>;

#[derive(Default)]
struct Walk {
    threads: Vec<Thread>,
    variables: Vec<Variable>,
    /// The walk meets them in the reverse of the order in which they are done.
    tasks: Vec<Task>,
}

/// `None` for a state with no sequence.
pub fn capture(brain: &dyn Store, state: &State) -> Result<Option<Sequence>, Error> {
    let Some(fingerprint) = sequence::fingerprint(brain.__layout().graph, state) else {
        return Ok(None);
    };
    let mut walk = Walk::default();
    walk.thread(brain, state.index, &mut Listed::new())?;
    let Thread { at, calls, repeats } = walk.threads.remove(0);
    if let (At::Running { .. }, [_]) = (&at, &walk.tasks[..]) {
        walk.tasks.clear();
    }
    walk.tasks.reverse();
    Ok(Some(Sequence {
        fingerprint,
        at,
        calls,
        repeats,
        threads: walk.threads,
        variables: walk.variables,
        clean_up: walk.tasks,
    }))
}

fn routine(layout: &Layout) -> Option<String> {
    layout.graph.exported.map(|_| layout.graph.id.into())
}

impl Walk {
    fn thread(
        &mut self,
        store: &dyn Store,
        thread: usize,
        listed: &mut Listed,
    ) -> Result<(), Error> {
        let (layout, instance): (_, &dyn Instance) = (store.__layout(), store);
        let point = instance.point(thread).unwrap_or(Point::Done);
        let (mut calls, mut step, mut repeats) = (Vec::new(), 0, Vec::new());
        if let Some(site) = point.site() {
            (calls, step) = sequence::name(layout, site);
            repeats = self.held(store, site, listed)?;
        }
        let at = match point {
            Point::Start => At::Start,
            Point::Done => At::Done,
            Point::Failed => At::Failed,
            Point::Testing(_) => At::Testing { step },
            Point::Before(_) => At::Before { step },
            Point::Heard(_) => At::Heard { step },
            Point::Hearing(_) => At::Hearing { step },
            Point::Calling(_) => At::Calling { step },
            Point::Forked(site) => At::Forked {
                step,
                left: instance.left(Role::Timeout(site)),
            },
            Point::Waiting(_) => At::Waiting {
                step,
                left: instance.left(Role::Wait(thread)).unwrap_or(0),
            },
            Point::Running(_) => {
                let command = store.command(thread)?;
                self.tasks.push(Task::Cancel {
                    routine: routine(layout),
                    command: command.clone(),
                });
                At::Running { step, command }
            }
        };
        self.threads.push(Thread { at, calls, repeats });
        match point {
            Point::Forked(site) => layout
                .branches(site)
                .try_for_each(|it| self.thread(store, it, listed)),
            Point::Calling(site) => store.guest(layout.guest_at(site)).map_or(Ok(()), |guest| {
                self.thread(guest, Layout::ROUTINE, &mut Listed::new())
            }),
            _ => Ok(()),
        }
    }

    /// Lists the variables and `defer`s that a thread holds at a site, and gives its counts.
    fn held(
        &mut self,
        store: &dyn Store,
        site: usize,
        listed: &mut Listed,
    ) -> Result<Vec<u32>, Error> {
        let (layout, mut repeats) = (store.__layout(), Vec::new());
        for held in layout.held(site) {
            match held {
                Held::Variable(caller, id) => {
                    let name = layout.graph.variables[id].name;
                    let value = store
                        .variable(caller, id)
                        .map_err(|error| error.inside(name))?;
                    listed.insert((caller, id), self.variables.len());
                    self.variables.push(Variable {
                        name: name.into(),
                        value,
                    });
                }
                Held::Passes(site) => repeats.extend(
                    layout
                        .slot(Role::Passes(site))
                        .map(|it| store.__counters()[it]),
                ),
                Held::Defer(site) => {
                    let (caller, names) =
                        (layout.sites[site].caller, layout.sites[site].names.iter());
                    self.tasks.push(Task::Defer {
                        routine: routine(layout),
                        fingerprint: fingerprint(layout.step(site).label),
                        variables: names
                            .filter_map(|&id| listed.get(&(caller, id)).copied())
                            .collect(),
                    });
                }
                Held::Call(_) => {}
            }
        }
        Ok(repeats)
    }
}
