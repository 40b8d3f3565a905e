//! Runs the operations of a program along one path. The next path replays the choices of the last
//! up to its last fork, and there goes another way.

use std::ops::Range;

use super::memory::{Memory, Value, mix};
use super::merge::Seen;
use super::operands::{Literal, Operands};
use super::signals::Signals;
use super::steady::Steady;
use super::{Move, Reached};
use crate::ir::lower::Source;
use crate::ir::{
    Block, BlockId, Expr, FunctionId, Local, Op, Point, Program, Steps, Tag, ThreadId,
};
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

    pub fn local(&mut self, local: Local) -> Option<&mut Value> {
        let (locals, mut at) = (&*self.locals, self.locals.len());
        while at > 0 {
            at -= 1;
            if locals[at].0.0.len() == local.0.len() && locals[at].0 == local {
                return Some(&mut self.locals[at].1);
            }
        }
        None
    }

    pub fn call(&mut self, from: &Expr, id: FunctionId, arguments: &[Expr]) -> Run<Value> {
        let function = &self.program.functions[id.0];
        if function.region.is_some_and(|it| self.frozen.contains(&it)) {
            self.unseen_rust();
            return Ok(Value::of(false));
        }
        let (depth, mut at) = (self.locals.len(), 0);
        // No input has its name until all are evaluated.
        while at < arguments.len() {
            let value = self.value(&arguments[at])?;
            self.locals.push((Local("", 0), value));
            at += 1;
        }
        while at > 0 {
            at -= 1;
            self.locals[depth + at].0 = function.inputs[at].0;
        }
        let callers = self.callers;
        self.callers = mix(callers, std::ptr::from_ref(from).addr() as u64);
        let result = self.all(&function.body);
        self.callers = callers;
        self.locals.truncate(depth);
        match result {
            Ok(()) => Ok(Value::Open),
            Err(Exit::Return(value)) => Ok(value),
            Err(exit) => Err(exit),
        }
    }

    /// Runs operations, and leaves their locals in scope.
    pub fn all(&mut self, mut ops: &[Op]) -> Run {
        while let [op, rest @ ..] = ops {
            self.op(op)?;
            ops = rest;
        }
        Ok(())
    }

    fn scope(&mut self, ops: &[Op]) -> Run {
        if let [] = ops {
            return Ok(());
        }
        let depth = self.locals.len();
        let result = self.all(ops);
        self.locals.truncate(depth);
        result
    }

    fn op(&mut self, op: &Op) -> Run {
        if self.work <= 1 {
            return self.spend(1);
        }
        self.work -= 1;
        let next: &[Op] = match op {
            Op::Do(expr) => return self.value(expr).map(drop),
            Op::Let(local, expr) => {
                let value = self.value(expr)?;
                self.locals.push((*local, value));
                return Ok(());
            }
            Op::Set(target, expr) => return self.set(target, expr),
            Op::Go(tag, place) => {
                let found = self.program.places[place.0];
                if let Point::Failed = found.point {
                    self.reached.failures[self.program.threads[found.thread.0].state] = true;
                }
                self.memory.set(self.key(*tag), place.0);
                return Ok(());
            }
            Op::If(test, yes, no) => either(self.truth(test)?, yes, no),
            // The local would be open, as is any that is not in scope.
            Op::IfSome(_, option, some, none) => match self.value(option)? {
                Value::None => none,
                Value::Open => either(self.guess(2)? == 0, some, none),
                _ => some,
            },
            Op::Switch(number, arms, rest) => {
                let number = self.number(number)?;
                let arm = self.find(number, arms.len(), &|at| arms[at].0.clone());
                arm.map_or(rest, |at| &arms[at].1)
            }
            Op::Dispatch(tag, arms, rest) => {
                let range = &|at: usize| arms[at].0.start.0..arms[at].0.end.0;
                let arm = self.find(self.place(*tag), arms.len(), range);
                arm.map_or(rest, |at| &arms[at].1)
            }
            Op::During(steps, ops) => match (self.steps, steps) {
                (Steps::Whole, Steps::Advance | Steps::Search)
                | (Steps::Advance, Steps::Advance)
                | (Steps::Search, Steps::Search)
                | (Steps::Act, Steps::Act) => ops,
                _ => &[],
            },
            Op::Bind(_, condition, fired, tested) => match condition {
                Expr::Rust(_, inputs) if self.truth(condition)? => {
                    either(self.truth(&inputs[inputs.len() - 1])?, fired, tested)
                }
                _ => &[],
            },
            Op::Hear(pattern, guard, ops) => {
                either(self.fits(pattern.0)? && self.truth(guard)?, ops, &[])
            }
            Op::Repair(_) => &[],
            Op::Blocks(entry, blocks) => return self.blocks(entry, blocks),
            Op::Jump(block) => return Err(Exit::Jump(*block)),
            Op::Return(expr) => return Err(Exit::Return(self.value(expr)?)),
            Op::Report(event, arguments) => return self.report(*event, arguments),
        };
        self.scope(next)
    }

    /// The arm whose range holds `number`. Long lists are nearly always in order.
    pub fn find(
        &mut self,
        number: usize,
        arms: usize,
        range: &dyn Fn(usize) -> Range<usize>,
    ) -> Option<usize> {
        let (mut low, mut high) = (0, arms);
        while low < high {
            let middle = low + (high - low) / 2;
            match range(middle) {
                found if number < found.start => high = middle,
                found if number >= found.end => low = middle + 1,
                _ => return Some(middle),
            }
        }
        _ = self.spend(arms / 2);
        (0..arms).find(|&at| range(at).contains(&number))
    }

    fn blocks(&mut self, entry: &Expr, blocks: &[Block]) -> Run {
        let (mut id, mut last) = (self.number(entry)?, 0);
        loop {
            // Most jumps go a little way forwards.
            let mut at = last;
            while blocks[at].id.0 != id {
                at = (at + 1) % blocks.len();
            }
            self.spend(at.abs_diff(last) / 8)?;
            if at < last {
                // A pass of a loop that begins as an earlier one did can do nothing new.
                self.merge(std::ptr::from_ref(&blocks[at]).addr())?;
            }
            match self.scope(&blocks[at].body) {
                Err(Exit::Jump(next)) => (id, last) = (next.0, at),
                result => return result,
            }
        }
    }
}

/// Copying and comparing memory costs about as much as this many operations.
const PATH_WORK: usize = 10;

fn either<'a>(test: bool, yes: &'a [Op], no: &'a [Op]) -> &'a [Op] {
    if test { yes } else { no }
}
