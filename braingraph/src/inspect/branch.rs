//! Where a sequence, or a branch in it, has paused.

use alloc::vec::Vec;
use core::fmt::{self, Debug};
use core::time::Duration;

use crate::graph::{self, Graph, Routine, Step, StepKind};
use crate::runtime::Instance;
use crate::runtime::layout::{Held, Layout, Point, Role};

/// Steps that are taken one after another: a sequence, a branch, or the steps of a `timeout`.
#[derive(Debug)]
#[non_exhaustive]
pub struct Branch<'a> {
    /// Its stack of calls, outermost first. There is one frame at least. The last is at the step
    /// that has paused, and each other one at a `call`.
    pub frames: Vec<Frame<'a>>,
    /// What it waits for.
    pub pause: Pause<'a>,
}

/// A branch's own steps, or those of a routine that it has called.
#[non_exhaustive]
pub struct Frame<'a> {
    /// The tables that hold `step`: the brain's, or those of a `routine!`.
    pub graph: &'static Graph,
    /// The step that it is at.
    pub step: &'static Step,
    /// The live variables that it declared, oldest first. Those from around a branch are in the
    /// frame that waits for the branch.
    pub variables: Vec<Variable<'a>>,
    /// Its pending `defer`s, oldest first. They run in the reverse order.
    pub defers: Vec<&'static Step>,
}

/// What a branch waits for.
#[derive(Debug)]
#[non_exhaustive]
pub enum Pause<'a> {
    /// The end of this command.
    Command(&'a dyn Debug),
    /// The end of a `wait`, with the time left.
    Time(Duration),
    /// The condition of a `wait until`.
    Condition,
    /// The signal of a `wait on`.
    Signal,
    /// Only its next turn: it is at the head of a loop, or its `wait on` has the signal.
    Turn,
    /// The branches of a `race`, a `join` or a `timeout`.
    #[non_exhaustive]
    Branches {
        /// In written order. One that has ended is `None`.
        branches: Vec<Option<Branch<'a>>>,
        /// The time left of a `timeout`.
        left: Option<Duration>,
    },
}

/// A live variable. It shows as `name: value`.
#[derive(Clone, Copy)]
#[non_exhaustive]
pub struct Variable<'a> {
    /// Its name and type.
    pub declared: &'static graph::Variable,
    /// Its value.
    pub value: &'a dyn Debug,
}

impl<'a> Variable<'a> {
    pub(super) fn of(instance: &'a dyn Instance, caller: Option<usize>, id: usize) -> Option<Self> {
        let layout = instance.__layout();
        Some(Self {
            declared: &layout.graph.variables[id],
            value: instance.__variable(layout.slot(Role::Variable(caller, id))?)?,
        })
    }
}

impl<'a> Branch<'a> {
    /// `None` for a thread that is at no step.
    pub(super) fn of(instance: &'a dyn Instance, thread: usize) -> Option<Self> {
        let (layout, point) = (instance.__layout(), instance.point(thread)?);
        let (site, left) = (point.site()?, |role| {
            instance.left(role).map(Duration::from_nanos)
        });
        let mut frames = frames(instance, site);
        let pause = match point {
            Point::Running(_) => {
                Pause::Command(instance.__command(layout.slot(Role::Command(thread))?)?)
            }
            Point::Waiting(_) => Pause::Time(left(Role::Wait(thread))?),
            Point::Hearing(_) => Pause::Signal,
            Point::Forked(_) => Pause::Branches {
                branches: layout
                    .branches(site)
                    .map(|it| Self::of(instance, it))
                    .collect(),
                left: left(Role::Timeout(site)),
            },
            Point::Calling(_) => {
                let called = Self::of(instance.__guest(layout.guest_at(site))?, Layout::ROUTINE)?;
                frames.extend(called.frames);
                called.pause
            }
            _ if matches!(layout.step(site).kind, StepKind::WaitUntil(_)) => Pause::Condition,
            _ => Pause::Turn,
        };
        Some(Self { frames, pause })
    }

    pub(super) fn list_variables(&self, list: &mut Vec<Variable<'a>>) {
        list.extend(self.frames.iter().flat_map(|frame| &frame.variables));
        if let Pause::Branches { branches, .. } = &self.pause {
            for branch in branches.iter().flatten() {
                branch.list_variables(list);
            }
        }
    }
}

fn frames(instance: &dyn Instance, site: usize) -> Vec<Frame<'_>> {
    let layout = instance.__layout();
    let new = || Frame {
        graph: layout.graph,
        step: layout.step(site),
        variables: Vec::new(),
        defers: Vec::new(),
    };
    let (mut frames, mut frame) = (Vec::new(), new());
    for held in layout.held(site) {
        match held {
            Held::Variable(caller, id) => {
                frame.variables.extend(Variable::of(instance, caller, id));
            }
            Held::Defer(defer) => frame.defers.push(layout.step(defer)),
            Held::Call(call) => {
                frame.step = layout.step(call);
                frames.push(core::mem::replace(&mut frame, new()));
            }
            Held::Passes(_) => {}
        }
    }
    frames.push(frame);
    frames
}

impl Frame<'_> {
    /// The routine that holds its step, of either kind.
    pub fn routine(&self) -> Option<&'static Routine> {
        let graph = self.graph;
        self.step
            .routine
            .map(|id| &graph.routines[id])
            .or(graph.exported.as_ref())
    }
}

impl Debug for Frame<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let defers: Vec<_> = self.defers.iter().map(|step| step.label).collect();
        f.debug_struct("Frame")
            .field("step", &self.step.label)
            .field("variables", &self.variables)
            .field("defers", &defers)
            .finish_non_exhaustive()
    }
}

impl Debug for Variable<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: ", self.declared.name)?;
        self.value.fmt(f)
    }
}
