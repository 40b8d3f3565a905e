//! The state of play along one path through a program. The next path replays the choices of the last
//! up to its last fork, and there goes another way.

use super::memory::{Memory, Value};
use super::merge::Seen;
use super::operands::{Literal, Operands};
use super::signals::Signals;
use super::steady::Steady;
use super::{Move, Reached};
use crate::ir::lower::Source;
use crate::ir::{BlockId, Local, Program, Steps, Tag, ThreadId};
use crate::model::{Model, Query, StateId, StepKind};

/// What ends a list of operations early.
pub enum Exit {
    Jump(BlockId),
    Return(Value),
    /// The path leads nowhere new, or is not certain enough, or there is no work left.
    Abandon,
}

pub type Run<T = ()> = Result<T, Exit>;

pub struct Machine<'a> {
    pub model: &'a Model,
    pub program: &'a Program,
    pub sources: &'a [Source<'a>],
    pub operands: &'a Operands,
    pub signals: Signals<'a>,
    /// How many operations it may still run.
    pub work: usize,
    /// The regions that stand still in this round.
    pub frozen: Vec<StateId>,
    pub reached: Reached,
    /// For each condition, what it belongs to.
    pub is_of_rule: Vec<bool>,
    pub is_gate: Vec<bool>,

    /// Its keys are the slots, then the regions, and then the embedded brains.
    pub memory: Memory,
    /// The operands that have been read, and that nothing can have changed since.
    pub known: Vec<Literal>,
    /// The patterns that the present signal has been tried against, and whether it fits each.
    pub heard: Vec<(usize, bool)>,
    /// Whether raised signals wait. `None` if they may.
    pub is_waiting: Option<bool>,
    pub last_move: Option<Move>,
    pub lists: Vec<Vec<Value>>,
    pub locals: Vec<(Local, Value)>,
    /// The steps of a tick that the present sweep takes. `Whole` stands for steps 2 and 3.
    pub steps: Steps,
    /// What is kept while conditions are held steady.
    pub steady: Option<Steady>,
    pub seen: Seen,
    /// A hash of the calls that are under way, and of the part of the call that they serve.
    pub callers: u64,
    /// Whether a list is half evaluated, which `seen` could not tell.
    pub is_in_list: bool,
    /// Whether any condition asks `ready`.
    pub asks_ready: bool,
    /// The way taken at each fork of the path, and how many there are.
    forks: Vec<(usize, usize)>,
    next_fork: usize,
}

impl<'a> Machine<'a> {
    pub fn new(
        model: &'a Model,
        program: &'a Program,
        sources: &'a [Source<'a>],
        operands: &'a Operands,
        work: usize,
    ) -> Self {
        let mut reached = Reached {
            states: vec![false; model.states.len()],
            ways_in: vec![None; model.states.len()],
            rules: vec![false; model.rules.len()],
            steps: vec![false; model.steps.len()],
            failures: vec![false; model.states.len()],
            rule_arms: Vec::new(),
            step_arms: Vec::new(),
        };
        let mut is_gate = vec![false; model.conditions.len()];
        let mut is_of_rule = is_gate.clone();
        for gate in model.states.iter().filter_map(|state| state.gate) {
            is_gate[gate] = true;
        }
        for rule in &model.rules {
            if let Some(condition) = rule.condition {
                is_of_rule[condition] = true;
            }
            reached.rule_arms.push(vec![false; rule.arms.len()]);
        }
        for step in &model.steps {
            reached.step_arms.push(match &step.kind {
                StepKind::Choice { arms, .. } => vec![false; arms.len()],
                _ => Vec::new(),
            });
        }
        let mut queries = model.conditions.iter().flat_map(|it| &it.queries);
        Self {
            model,
            program,
            sources,
            operands,
            signals: Signals::new(model, program, sources),
            work,
            frozen: Vec::new(),
            reached,
            is_of_rule,
            is_gate,
            memory: Memory::default(),
            known: Vec::new(),
            heard: Vec::new(),
            is_waiting: Some(false),
            last_move: None,
            lists: Vec::new(),
            locals: Vec::new(),
            steps: Steps::Whole,
            steady: None,
            seen: Seen::default(),
            callers: 0,
            is_in_list: false,
            asks_ready: queries.any(|it| it.0 == Query::Ready),
            forks: Vec::new(),
            next_fork: 0,
        }
    }

    /// Calls `play` once for each path from `start`.
    pub fn each_path(&mut self, start: &Memory, play: &mut dyn FnMut(&mut Self) -> Run) {
        self.forks.clear();
        while self.spend(PATH_WORK).is_ok() {
            self.memory.clone_from(start);
            self.known.clear();
            self.heard.clear();
            self.lists.clear();
            self.locals.clear();
            (self.is_waiting, self.last_move, self.next_fork) = (Some(false), None, 0);
            self.is_in_list = false;
            _ = play(self);
            loop {
                match self.forks.pop() {
                    None => return,
                    Some((way, ways)) if way + 1 < ways => break self.forks.push((way + 1, ways)),
                    Some(_) => {}
                }
            }
        }
    }

    /// Goes each of so many ways, one on each path.
    pub fn fork(&mut self, ways: usize) -> usize {
        if self.next_fork == self.forks.len() {
            self.forks.push((0, ways));
        }
        self.next_fork += 1;
        self.forks[self.next_fork - 1].0
    }

    /// Whether the last path has been here, with the same choices.
    pub fn is_replaying(&self) -> bool {
        self.next_fork < self.forks.len()
    }

    pub fn spend(&mut self, work: usize) -> Run {
        if self.work <= work {
            self.work = 0;
            return Err(Exit::Abandon);
        }
        self.work -= work;
        Ok(())
    }

    pub fn key(&self, tag: Tag) -> usize {
        match tag {
            Tag::Branch(slot) => slot.0,
            Tag::Region(region) => self.program.slots.len() + region,
        }
    }

    pub fn place(&self, tag: Tag) -> usize {
        self.memory.get(self.key(tag))
    }

    /// Puts a state's region in the state's first place.
    pub fn go_to(&mut self, state: StateId) {
        let (mut places, tag) = (&*self.program.places, self.program.threads[state].tag);
        if let Some(owed) = self.program.owed_place() {
            places = &places[..owed.0];
        }
        let first = places.partition_point(|place| place.thread < ThreadId(state));
        self.memory.set(self.key(tag), first);
    }
}

/// Copying and comparing memory costs about as much as this many operations.
const PATH_WORK: usize = 10;
