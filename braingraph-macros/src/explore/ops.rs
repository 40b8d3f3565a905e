//! Runs functions and operations.

use std::ops::Range;

use super::machine::{Exit, Machine, Run};
use super::memory::{Value, mix};
use crate::ir::{Block, Expr, FunctionId, Local, Op, Point, Steps};

impl Machine<'_> {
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
        if ops.is_empty() {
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
            Op::Tick(_, ops) => ops,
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

fn either<'a>(test: bool, yes: &'a [Op], no: &'a [Op]) -> &'a [Op] {
    if test { yes } else { no }
}
