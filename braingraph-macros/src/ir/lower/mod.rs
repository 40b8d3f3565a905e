//! From the model to a program. This is where the language gets its meaning.
//!
//! A function is asked for by its [`Job`], and written once, later. So a brain gets only the
//! functions that it needs.

mod arguments;
mod best;
mod calls;
mod choices;
mod clean_up;
mod completion;
mod conditions;
mod cooldown;
mod deadline;
mod embed;
mod entry;
mod exit;
mod forks;
mod fragments;
mod idle;
mod memory;
mod plan;
mod regions;
mod repair;
mod search;
mod sequence;
mod signal;
mod steps;
mod tick;
mod transition;
mod values;
mod writer;

use std::collections::BTreeMap;

pub use fragments::Source;
use plan::Plan;
use values::{DELIVERY, FINISHING, LEFT_OVER, ROUTE, STATE, STATUS, TARGET, TOP};

use super::{
    Expr, FragmentId, Function, FunctionId, Heat, Inlining, Interface, Op, Piece, PlaceId, Program,
    Role, SiteId, ThreadId, Type,
};
use crate::model::{Model, ROOT, RuleId, StateId, StepKind};

/// The user's Rust, in the order of [`Program::fragments`].
pub type Sources<'a> = Vec<Source<'a>>;

/// The program of a brain that has no errors.
pub fn brain(model: &Model) -> (Program, Sources<'_>) {
    let mut lowerer = Lowerer::new(model, true);
    lowerer.program.interface = Some(lowerer.interface());
    lowerer.finish()
}

/// The user's Rust of a brain that has errors, so that the compiler and the editor still see it.
pub fn outline(model: &Model) -> (Program, Sources<'_>) {
    let mut lowerer = Lowerer::new(model, false);
    if model.usable_context().is_some() {
        for (id, rule) in model.rules.iter().enumerate() {
            if !rule.is_polled() {
                lowerer.function(Job::TryOn(id));
            } else if lowerer.binds(id) {
                lowerer.function(Job::TryBound(id));
            }
        }
        for site in lowerer.plan.sites.concat() {
            if let StepKind::WaitOn { .. } = lowerer.kind_at(site) {
                lowerer.function(Job::TryWait(site));
            }
        }
    }
    lowerer.finish()
}

/// What a function is for. Those that give a `bool` say whether a transition was made.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Job {
    Sweep(StateId),
    Leaf(StateId),
    Regions(StateId),
    Gate(StateId),
    Advance(StateId),
    Search(StateId),
    GoOn(StateId),
    Resume(ThreadId),
    Turn(ThreadId),
    CutOff(ThreadId),
    Fire(RuleId),
    FireArm(RuleId, usize),
    TryBound(RuleId),
    Enter(StateId),
    EnterBelow(StateId),
    EnterBare(usize),
    Leave(StateId),
    LeaveBelow(StateId),
    Complete(StateId),
    Conclude(StateId),
    Hear(StateId),
    TryOn(RuleId),
    TryWait(SiteId),
    Settle,
    FinishAll,
    Force,
    TakeStaged,
    Mend,
}

struct Lowerer<'a> {
    model: &'a Model,
    /// Whether the model passed its checks, so that code may rely on them.
    is_valid: bool,
    plan: Plan,
    fragments: BTreeMap<Piece, FragmentId>,
    sources: Sources<'a>,
    jobs: Vec<Job>,
    functions: BTreeMap<Job, FunctionId>,
    program: Program,
}

impl<'a> Lowerer<'a> {
    fn new(model: &'a Model, is_valid: bool) -> Self {
        let mut program = Program::default();
        let mut lowerer = Self {
            model,
            is_valid,
            plan: Plan::new(model, &mut program),
            fragments: BTreeMap::new(),
            sources: Vec::new(),
            jobs: Vec::new(),
            functions: BTreeMap::new(),
            program,
        };
        lowerer.declare_fragments();
        lowerer
    }

    fn finish(mut self) -> (Program, Sources<'a>) {
        while let Some(&job) = self.jobs.get(self.program.functions.len()) {
            let function = self.define(job);
            self.program.functions.push(function);
        }
        (self.program, self.sources)
    }

    fn interface(&mut self) -> Interface {
        let mut interface = Interface {
            mend: match self.program.owed_place() {
                Some(_) => self.call(Job::Mend, []),
                None => Expr::Bool(false),
            },
            has_started: !Expr::At(self.region(ROOT), PlaceId(0)..PlaceId(1)),
            gate: self.condition(self.model.states[ROOT].gate),
            hear: self.call_hear(ROOT),
            cool: self.cool(),
            is_finished: self.is_done(ROOT),
            is_committed: self.is_committed_below(ROOT),
            may_be_idle: self.may_be_idle(),
            // A brain and a `routine!` each have only some of these.
            sweep: values::swept::STILL.into(),
            enter: Expr::Unit,
            leave: Expr::Unit,
            settle: Expr::Bool(false),
            finish: Expr::Bool(false),
            force: Expr::Unit,
            turn: values::flow::FAILED.into(),
        };
        if self.model.exported.is_some() {
            (interface.turn, interface.leave) = self.exported();
            return interface;
        }
        Interface {
            sweep: Expr::Sweep(self.function(Job::Sweep(ROOT)), None),
            enter: self.call(Job::Enter(ROOT), [values::route_to(ROOT)]),
            leave: self.call(Job::Leave(ROOT), []),
            settle: self.call(Job::Settle, []),
            finish: self.call(Job::FinishAll, []),
            force: self.call(Job::Force, [TOP.into(), TARGET.into()]),
            ..interface
        }
    }

    fn function(&mut self, job: Job) -> FunctionId {
        *self.functions.entry(job).or_insert_with(|| {
            self.jobs.push(job);
            FunctionId(self.jobs.len() - 1)
        })
    }

    fn call<const N: usize>(&mut self, job: Job, arguments: [Expr; N]) -> Expr {
        Expr::Call(self.function(job), arguments.into())
    }

    /// Runs a fragment. That of a routine works on the variables of its `caller`.
    fn rust_for(&self, caller: Option<SiteId>, piece: Piece) -> Expr {
        let id = self.fragments[&piece];
        let variables = self.program.fragments[id.0].variables.iter();
        let slots = variables.map(|&variable| self.planned(Role::Variable(caller, variable)));
        Expr::Rust(id, slots.collect())
    }

    fn rust(&self, piece: Piece) -> Expr {
        self.rust_for(None, piece)
    }

    /// Runs a block, if it is written.
    fn run(&self, piece: Piece) -> Option<Op> {
        self.fragments.get(&piece).map(|_| Op::Do(self.rust(piece)))
    }

    #[rustfmt::skip]
    fn define(&mut self, job: Job) -> Function {
        use Heat::{EachTick, OnChange, OnRequest};
        use Type::{Bool, Flow, Swept, Unit};

        let model = self.model;
        let of = |verb: &str, state: StateId| {
            let mut name = model.states[state].label().to_ascii_lowercase();
            name.retain(|character| character.is_ascii_alphanumeric());
            format!("{verb}_{name}_{state}")
        };
        let of_thread = |verb: &str, ThreadId(id)| match model.states.get(id) {
            Some(_) => of(verb, id),
            None => format!("{verb}_branch_{id}"),
        };
        let (name, heat, output, body) = match job {
            Job::Sweep(id) => (of("sweep", id), EachTick, Swept, self.sweep(id)),
            Job::Leaf(id) => (of("tick", id), EachTick, Swept, self.leaf(id)),
            Job::Regions(id) => (of("regions", id), OnRequest, Bool, self.regions(id)),
            Job::Gate(id) => (of("gate", id), EachTick, Bool, self.gate(id)),
            Job::Advance(id) => (of("advance", id), EachTick, Unit, self.advance(id)),
            Job::Search(id) => (of("search", id), EachTick, Bool, self.shared_search(id)),
            Job::GoOn(id) => (of("go_on", id), OnChange, Bool, self.go_on(id)),
            Job::Resume(id) => (of_thread("resume", id), OnChange, Flow, self.resume(id)),
            Job::Turn(id) => (of_thread("turn", id), OnChange, Flow, self.turn_of(id)),
            Job::CutOff(id) => (of_thread("cut_off", id), OnChange, Unit, self.cut_off(id)),
            Job::Fire(rule) => (format!("fire_{rule}"), OnChange, Unit, self.result(rule)),
            Job::FireArm(rule, arm) => (format!("fire_{rule}_{arm}"), OnChange, Unit, self.fire_arm(rule, arm)),
            Job::TryBound(rule) => (format!("try_{rule}"), OnChange, Bool, self.try_bound(rule)),
            Job::Enter(id) => (of("enter", id), OnChange, Unit, self.enter(id)),
            Job::EnterBelow(id) => (of("enter_below", id), OnChange, Unit, self.enter_below(id)),
            Job::EnterBare(region) => (format!("enter_in_{region}"), OnChange, Unit, entry::enter_bare(region)),
            Job::Leave(id) => (of("leave", id), OnChange, Unit, self.leave(id)),
            Job::LeaveBelow(id) => (of("leave_below", id), OnChange, Unit, self.leave_below(id)),
            Job::Complete(id) => (of("complete", id), OnChange, Bool, self.complete(id)),
            Job::Conclude(id) => (of("conclude", id), OnChange, Bool, self.conclude(id)),
            Job::Hear(id) => (of("hear", id), OnRequest, Bool, self.hear(id)),
            Job::TryOn(rule) => (format!("try_on_{rule}"), OnRequest, Bool, self.try_on(rule)),
            Job::TryWait(site) => (format!("try_wait_{site:?}"), OnRequest, Unit, self.try_wait(site)),
            Job::Settle => ("settle_all".into(), OnRequest, Bool, self.settle()),
            Job::FinishAll => ("finish_all".into(), OnRequest, Bool, self.finish_all()),
            Job::Force => ("force_to".into(), OnRequest, Unit, self.force()),
            Job::TakeStaged => ("take_staged".into(), OnRequest, Unit, self.take_staged()),
            Job::Mend => ("mend_all".into(), OnChange, Bool, self.mend()),
        };
        let inputs = match job {
            Job::GoOn(_) => vec![(STATUS, Type::Status), (LEFT_OVER, Type::Nanos)],
            Job::Resume(_) => vec![(STATUS, Type::Status), (LEFT_OVER, Type::Nanos), (FINISHING, Bool)],
            Job::TryBound(_) => vec![(values::FIRES, Bool)],
            Job::Turn(_) => vec![(FINISHING, Bool)],
            Job::Enter(id) if model.states[id].children.is_empty() => Vec::new(),
            Job::Enter(_) | Job::EnterBelow(_) => vec![(ROUTE, Type::Route)],
            Job::EnterBare(_) => vec![(STATE, Type::Index)],
            Job::Hear(_) | Job::TryOn(_) | Job::TryWait(_) => vec![(DELIVERY, Type::Delivery)],
            Job::Force => vec![(TOP, Type::Index), (TARGET, Type::Index)],
            Job::TakeStaged => vec![(TARGET, Type::Index)],
            _ => Vec::new(),
        };
        let takes_steps = matches!(job, Job::Sweep(_) | Job::Leaf(_) | Job::Regions(_));
        let region = match job {
            Job::Sweep(id) | Job::Hear(id) => model.parallel_parent(id).map(|_| id),
            _ => None,
        };
        Function { name, inputs, output, takes_steps, region, heat, inlining: Inlining::Allowed, body }
    }
}
