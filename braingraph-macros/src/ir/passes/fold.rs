//! Works out what is constant, and drops what can then never run. That leaves rustc less to check,
//! and a debug build less to do.

use std::mem::{replace, take};
use std::ops::Range;

use crate::ir::{Expr, Op, PlaceId, Program, Tag};

pub fn run(program: &mut Program) {
    let folder = Folder { known: None };
    for function in &mut program.functions {
        function.body = folder.ops(take(&mut function.body));
    }
    if let Some(interface) = &mut program.interface {
        for part in interface.parts_mut() {
            folder.expr(part);
        }
    }
}

pub struct Folder {
    /// The places that one region is known to be among.
    pub known: Option<(Tag, Range<PlaceId>)>,
}

impl Folder {
    pub fn ops(&self, ops: Vec<Op>) -> Vec<Op> {
        let mut folded = Vec::with_capacity(ops.len());
        for mut op in ops {
            self.inside(&mut op);
            match op {
                Op::If(Expr::Bool(true), taken, _) | Op::If(Expr::Bool(false), _, taken) => {
                    folded.extend(taken);
                }
                Op::If(Expr::At(..), yes, no) if yes.is_empty() && no.is_empty() => {}
                Op::During(_, body) if body.is_empty() => {}
                Op::Do(Expr::Unit | Expr::Bool(_)) => {}
                op => folded.push(op),
            }
            if matches!(folded.last(), Some(Op::Return(_) | Op::Jump(_))) {
                break;
            }
        }
        folded
    }

    fn body(&self, body: &mut Vec<Op>) {
        *body = self.ops(take(body));
    }

    fn inside(&self, op: &mut Op) {
        match op {
            Op::Do(value) | Op::Let(_, value) | Op::Set(_, value) | Op::Return(value) => {
                self.expr(value);
            }
            Op::If(test, yes, no) | Op::IfSome(_, test, yes, no) | Op::Bind(_, test, yes, no) => {
                self.expr(test);
                self.body(yes);
                self.body(no);
            }
            Op::Switch(value, arms, rest) => {
                self.expr(value);
                for (_, body) in arms {
                    self.body(body);
                }
                self.body(rest);
            }
            Op::Dispatch(_, arms, rest) => {
                for (_, body) in arms {
                    self.body(body);
                }
                self.body(rest);
            }
            Op::During(_, body) | Op::Tick(_, body) => self.body(body),
            Op::Hear(_, guard, body) => {
                self.expr(guard);
                self.body(body);
            }
            Op::Repair(kinds) => {
                for (_, body) in kinds {
                    self.body(body);
                }
            }
            Op::Blocks(_, blocks) => {
                for block in blocks {
                    self.body(&mut block.body);
                }
            }
            Op::Report(_, arguments) => self.each(arguments),
            Op::Go(..) | Op::Jump(_) => {}
        }
    }

    fn each(&self, exprs: &mut [Expr]) {
        for expr in exprs {
            self.expr(expr);
        }
    }

    pub fn expr(&self, expr: &mut Expr) {
        *expr = match replace(expr, Expr::Unit) {
            Expr::At(region, places) => self.at(region, places),
            Expr::All(parts) => self.join(parts, true, Expr::All),
            Expr::Any(parts) => self.join(parts, false, Expr::Any),
            Expr::Not(mut inner) => {
                self.expr(&mut inner);
                match *inner {
                    Expr::Bool(value) => Expr::Bool(!value),
                    Expr::Not(twice) => *twice,
                    inner => !inner,
                }
            }
            Expr::Select(mut parts) => {
                self.each(&mut *parts);
                match *parts {
                    [Expr::Bool(true), taken, _] | [Expr::Bool(false), _, taken] => taken,
                    [test, yes, no] => Expr::select(test, yes, no),
                }
            }
            Expr::Builtin(builtin, mut arguments) => {
                self.each(&mut arguments);
                Expr::Builtin(builtin, arguments)
            }
            Expr::Rust(fragment, mut inputs) => {
                self.each(&mut inputs);
                Expr::Rust(fragment, inputs)
            }
            Expr::After(ops, mut value) => {
                self.expr(&mut value);
                Expr::After(self.ops(ops), value)
            }
            other => other,
        };
    }

    fn at(&self, region: Tag, places: Range<PlaceId>) -> Expr {
        let known = self.known.as_ref().filter(|known| known.0 == region);
        match known {
            _ if places.is_empty() => Expr::Bool(false),
            Some((_, known)) if known.end <= places.start || places.end <= known.start => {
                Expr::Bool(false)
            }
            Some((_, known)) if places.start <= known.start && known.end <= places.end => {
                Expr::Bool(true)
            }
            _ => Expr::At(region, places),
        }
    }

    /// Folds `&&`, whose `neutral` part is true, or `||`. What stands before a part that decides
    /// the whole is still evaluated, since it may be the user's.
    fn join(&self, parts: Vec<Expr>, neutral: bool, join: fn(Vec<Expr>) -> Expr) -> Expr {
        let mut kept = Vec::new();
        for mut part in parts {
            self.expr(&mut part);
            match part {
                Expr::Bool(value) if value == neutral => {}
                Expr::Bool(_) => {
                    while let Some(Expr::At(..) | Expr::Slot(_)) = kept.last() {
                        kept.pop();
                    }
                    kept.push(part);
                    break;
                }
                part => kept.push(part),
            }
        }
        match kept.len() {
            0 => Expr::Bool(neutral),
            1 => kept.remove(0),
            _ => join(kept),
        }
    }
}
