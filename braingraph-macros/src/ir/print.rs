//! A program as text, for people and for snapshots.

use std::fmt::{self, Display, Formatter};
use std::ops::Range;

use super::{Expr, Function, Inlining, Local, Op, PlaceId, Program, SlotId, Tag};

impl Display for Program {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        for fragment in &self.fragments {
            let (piece, ty, access) = (fragment.piece, fragment.ty, fragment.access);
            let params = if fragment.uses_params { ", params" } else { "" };
            let bindings = fragment.pattern.map_or("", |_| ", bindings");
            let variables = fragment
                .variables
                .iter()
                .map(|it| format!(", variable {it}"));
            let variables = variables.collect::<Vec<_>>().concat();
            writeln!(
                f,
                "rust {piece:?}: {ty:?} ({access:?}{params}{bindings}{variables})"
            )?;
        }
        for (id, place) in self.places.iter().enumerate() {
            writeln!(
                f,
                "place {id}: thread {:?} at {:?}",
                place.thread, place.point
            )?;
        }
        for slot in &self.slots {
            let (role, storage, index) = (slot.role, slot.role.storage(), slot.index);
            writeln!(
                f,
                "slot {role:?}: {storage:?}[{index}] for lifetime {}",
                slot.lifetime.0
            )?;
        }
        let mut functions = self.functions.iter();
        functions.try_for_each(|function| f.write_str(&self.function(function)))
    }
}

fn name(Local(name, number): Local) -> String {
    match number {
        0 => name.to_owned(),
        _ => format!("{name}_{number}"),
    }
}

fn span(range: &Range<usize>) -> String {
    match range.len() {
        1 => range.start.to_string(),
        _ => format!("{range:?}"),
    }
}

fn places(range: &Range<PlaceId>) -> String {
    span(&(range.start.0..range.end.0))
}

fn indent(text: &str) -> String {
    text.lines().flat_map(|line| ["    ", line, "\n"]).collect()
}

impl Program {
    fn function(&self, function: &Function) -> String {
        if function.inlining == Inlining::Done {
            return String::new();
        }
        let inputs: Vec<_> = function.inputs.iter().map(|input| name(input.0)).collect();
        let (name, inputs, output) = (&function.name, inputs.join(", "), function.output);
        let head = format!(
            "fn {name}({inputs}) -> {output:?}, inlined: {:?}",
            function.inlining
        );
        format!("\n{}", self.nested(&head, &function.body))
    }

    fn tag(&self, tag: Tag) -> String {
        match tag {
            Tag::Region(region) => format!("region {region}"),
            Tag::Branch(slot) => format!("[{:?}]", self.slots[slot.0].role),
        }
    }

    fn nested(&self, head: &str, ops: &[Op]) -> String {
        let body: String = ops.iter().map(|op| self.op(op)).collect();
        match body.lines().count() {
            0 => format!("{head}: nothing\n"),
            1 if !head.starts_with("fn") => format!("{head}: {body}"),
            _ => format!("{head}\n{}", indent(&body)),
        }
    }

    fn cases<'a>(&self, head: &str, cases: impl Iterator<Item = (String, &'a Vec<Op>)>) -> String {
        let cases: String = cases.map(|(case, ops)| self.nested(&case, ops)).collect();
        format!("{head}\n{}", indent(&cases))
    }

    fn op(&self, op: &Op) -> String {
        let show = |expr| self.expr(expr);
        let other = |rest| [("else".to_owned(), rest)];
        match op {
            Op::Do(value) => format!("{}\n", show(value)),
            Op::Let(local, value) => format!("let {} = {}\n", name(*local), show(value)),
            Op::Set(target, value) => format!("{} = {}\n", show(target), show(value)),
            Op::Go(region, place) => format!("{} goes to {}\n", self.tag(*region), place.0),
            Op::If(test, yes, no) => {
                let no = (!no.is_empty()).then(|| self.nested("else", no));
                self.nested(&format!("if {}", show(test)), yes) + &no.unwrap_or_default()
            }
            Op::IfSome(local, value, yes, no) => {
                let head = format!("if some {} = {}", name(*local), show(value));
                self.nested(&head, yes) + &self.nested("else", no)
            }
            Op::Bind(_, condition, fired, held) => {
                self.nested(&format!("bind {}", show(condition)), fired) + &self.nested("or", held)
            }
            Op::Switch(value, arms, rest) => {
                let arms = arms.iter().map(|(numbers, ops)| (span(numbers), ops));
                self.cases(&format!("switch {}", show(value)), arms.chain(other(rest)))
            }
            Op::Dispatch(region, arms, rest) => {
                let arms = arms
                    .iter()
                    .map(|(at, ops)| (format!("at {}", places(at)), ops));
                self.cases(
                    &format!("dispatch {}", self.tag(*region)),
                    arms.chain(other(rest)),
                )
            }
            Op::During(steps, ops) => self.nested(&format!("during {steps:?}"), ops),
            Op::Tick(state, ops) => self.nested(&format!("tick of {state}"), ops),
            Op::Hear(pattern, guard, ops) => {
                let pattern = self.fragments[pattern.0].piece;
                self.nested(&format!("hear {pattern:?} if {}", show(guard)), ops)
            }
            Op::Repair(kinds) => self.cases(
                "repair",
                kinds.iter().map(|(kind, ops)| ((*kind).to_owned(), ops)),
            ),
            Op::Blocks(entry, blocks) => {
                let blocks = blocks
                    .iter()
                    .map(|it| (format!("block {}", it.id.0), &it.body));
                self.cases(&format!("from block {}", show(entry)), blocks)
            }
            Op::Jump(block) => format!("jump {}\n", block.0),
            Op::Return(value) => format!("return {}\n", show(value)),
            Op::Report(event, news) => format!("report {event:?}({})\n", self.list(news, ", ")),
        }
    }

    fn list(&self, exprs: &[Expr], separator: &str) -> String {
        let exprs: Vec<_> = exprs.iter().map(|expr| self.expr(expr)).collect();
        exprs.join(separator)
    }

    fn expr(&self, expr: &Expr) -> String {
        let show = |expr| self.expr(expr);
        match expr {
            Expr::Unit => "()".to_owned(),
            Expr::Bool(value) => value.to_string(),
            Expr::Number(value) => value.to_string(),
            Expr::Constant(constant) => constant.1.to_owned(),
            Expr::Local(local) => name(*local),
            Expr::Slot(SlotId(slot)) => format!("[{:?}]", self.slots[*slot].role),
            Expr::Rust(fragment, inputs) => {
                format!(
                    "`{:?}`({})",
                    self.fragments[fragment.0].piece,
                    self.list(inputs, ", ")
                )
            }
            Expr::Field(step) => format!("field of step {step}"),
            Expr::Take(step, origin) => format!("take {origin:?} for step {step}"),
            Expr::Part(tuple, index) => format!("{}.{index}", name(*tuple)),
            Expr::Call(id, inputs) => {
                format!("{}({})", self.functions[id.0].name, self.list(inputs, ", "))
            }
            Expr::Sweep(id, steps) => format!("{}({steps:?})", self.functions[id.0].name),
            Expr::Builtin(builtin, inputs) => format!("{builtin:?}({})", self.list(inputs, ", ")),
            Expr::At(region, range) => format!("{} at {}", self.tag(*region), places(range)),
            Expr::ByPlace(region, arms, rest) => {
                let arms = arms
                    .iter()
                    .map(|(at, value)| [places(at), show(value)].join(": ") + ", ");
                let arms: String = arms.collect();
                format!("by {} {{ {arms}else: {} }}", self.tag(*region), show(rest))
            }
            Expr::Guest(state, request) => format!("guest {state:?} {request:?}"),
            Expr::Not(inner) => format!("!{}", show(inner)),
            Expr::All(parts) => format!("({})", self.list(parts, " && ")),
            Expr::Any(parts) => format!("({})", self.list(parts, " || ")),
            Expr::Is(value, constant) => format!("({} is {})", show(value), constant.1),
            Expr::Select(parts) => {
                let [test, yes, no] = parts.each_ref().map(show);
                format!("({test} ? {yes} : {no})")
            }
            Expr::After(ops, value) => {
                let ops: String = ops.iter().map(|op| self.op(op)).collect();
                format!("{{ {}{} }}", ops.replace('\n', "; "), show(value))
            }
        }
    }
}
