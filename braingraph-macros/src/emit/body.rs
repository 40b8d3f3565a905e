//! Writing a program's functions, operations and expressions.

use std::ops::Range;

use proc_macro2::{Ident, Literal, TokenStream};

use super::Emitter;
use super::names::{number, numbered, report, word};
use crate::ir::{
    Constant, Event, Expr, Function, FunctionId, Inlining, Local, Op, Pace, Steps, Type,
};

/// Writes the code of one method.
pub struct Body<'e> {
    pub emitter: &'e Emitter<'e>,
    /// Whether the method is one of the brain's own, and not one of `__Code`.
    pub is_on_instance: bool,
    /// Whether the method is forced into its callers.
    pub is_inlined: bool,
}

pub fn local(Local(name, number): Local) -> Ident {
    match number {
        0 => word(name),
        _ => numbered(name, number),
    }
}

pub fn range(range: &Range<usize>) -> TokenStream {
    let (first, last) = (number(range.start), number(range.end - 1));
    if range.len() == 1 {
        code!(#first)
    } else {
        code!(#first..=#last)
    }
}

impl Emitter<'_> {
    pub fn function(&self, function: &Function) -> Option<TokenStream> {
        let inline = match function.inlining {
            Inlining::Always => code!(#[inline(always)]),
            Inlining::InRelease => code!(#[cfg_attr(not(debug_assertions), inline(always))]),
            Inlining::Allowed => code!(#[inline]),
            Inlining::Done => return None,
        };
        let body = Body {
            emitter: self,
            is_on_instance: false,
            is_inlined: function.inlining != Inlining::Allowed,
        };
        let (name, output) = (word(&function.name), self.ty(function.output));
        let steps = function
            .takes_steps
            .then(|| code!(<__Steps: __runtime::Steps>));
        let inputs = function.inputs.iter().map(|&(name, ty)| {
            let (name, ty) = (local(name), self.ty(ty));
            code!(mut #name: #ty)
        });
        // The steps after an endless loop are written too.
        let allow = (function.output == Type::Flow).then(|| code!(#[allow(unreachable_code)]));
        let body = match &function.body[..] {
            [ops @ .., Op::Return(value)] => {
                let (ops, value) = (body.ops(ops), body.expr(value));
                code!(#ops #value)
            }
            ops => body.ops(ops),
        };
        Some(code!(#inline #allow fn #name #steps(&mut self, #(#inputs),*) -> #output { #body }))
    }
}

impl Body<'_> {
    pub fn brain(&self) -> TokenStream {
        if self.is_on_instance {
            code!(self)
        } else {
            code!(self.brain)
        }
    }

    pub fn ops(&self, ops: &[Op]) -> TokenStream {
        let mut written = TokenStream::new();
        for op in ops {
            written.extend(self.op(op));
        }
        written
    }

    fn op(&self, op: &Op) -> TokenStream {
        match op {
            Op::Do(value) => {
                let value = self.expr(value);
                code!(#value;)
            }
            Op::Let(name, value) => {
                let (name, value) = (local(*name), self.expr(value));
                code!(let mut #name = #value;)
            }
            Op::Set(target, value) => self.set(target, &self.expr(value)),
            Op::Go(tag, place) => {
                let (tag, place) = (self.tag(*tag), self.emitter.place(*place));
                code!(#tag = #place;)
            }
            Op::If(test, yes, no) => {
                let (test, yes) = (self.expr(test), self.ops(yes));
                let no = (!no.is_empty()).then(|| self.ops(no)).into_iter();
                code!(if #test { #yes } #(else { #no })*)
            }
            Op::IfSome(name, value, yes, no) => {
                let (name, value) = (local(*name), self.expr(value));
                let (yes, no) = (self.ops(yes), self.ops(no));
                code!(match #value { __Some(#name) => { #yes } __None => { #no } })
            }
            Op::Switch(_, arms, rest) if arms.is_empty() => self.ops(rest),
            Op::Switch(value, arms, rest) => {
                let (value, rest) = (self.expr(value), self.ops(rest));
                let patterns = arms.iter().map(|arm| range(&arm.0));
                let bodies = arms.iter().map(|arm| self.ops(&arm.1));
                code!(match #value { #(#patterns => { #bodies })* _ => { #rest } })
            }
            Op::Dispatch(tag, arms, rest) => self.dispatch(*tag, arms, rest),
            Op::During(steps, ops) => {
                let (flag, ops) = (word(&format!("{steps:?}").to_uppercase()), self.ops(ops));
                code!(if __Steps::#flag { #ops })
            }
            Op::Tick(state, ops) => {
                let (state, ops) = (number(*state), self.ops(ops));
                code!('tick: {
                    if __Observation::ON && !__events::tick_time(self.observation, #state, &mut self.dt) { break 'tick; }
                    #ops
                })
            }
            Op::Bind(rule, condition, fired, held) => self.bind(*rule, condition, fired, held),
            Op::Hear(pattern, guard, ops) => self.hear(*pattern, guard, ops),
            Op::Repair(kinds) => self.repair(kinds),
            // In written order in one loop, each jump becomes a plain branch once optimised.
            Op::Blocks(entry, blocks) => {
                let ids = blocks.iter().map(|block| number(block.id.0));
                let bodies = blocks.iter().map(|block| self.ops(&block.body));
                let entry = self.expr(entry);
                code! {
                    let mut block: u32 = #entry;
                    loop { #(if block == #ids { 'block: { #bodies } })* }
                }
            }
            Op::Jump(id) => {
                let id = number(id.0);
                code!(block = #id; break 'block;)
            }
            Op::Return(value) => {
                let value = self.expr(value);
                code!(return #value;)
            }
            Op::Report(event, arguments) => self.report(*event, arguments),
        }
    }

    fn report(&self, event: Event, arguments: &[Expr]) -> TokenStream {
        let name = match event {
            Event::Pace(pace) => return self.pace(pace, arguments),
            Event::PassedOver => "passed_over".to_owned(),
            _ => format!("{event:?}").to_lowercase(),
        };
        let brain = matches!(event, Event::Rule | Event::Goto).then(|| code!(self.brain,));
        let arguments = self.list(arguments);
        report(&code!(self), &name, &code!(#brain #arguments))
    }

    fn pace(&self, pace: Pace, arguments: &[Expr]) -> TokenStream {
        let list = self.list(arguments);
        let (name, arguments) = match pace {
            Pace::ClockTime => ("clock_time", code!(#list, &mut self.dt)),
            Pace::SpanTime => ("span_time", code!(#list, &mut self.dt)),
            Pace::WaitBegins => ("wait_begins", code!(&mut #list)),
            Pace::CooldownBegins => ("cooldown_begins", code!(&mut #list)),
            Pace::Waiting => ("waiting", list),
            Pace::Cooling => ("cooling", list),
            Pace::Suspended => ("suspended", list),
        };
        report(&code!(self), name, &arguments)
    }

    pub fn list(&self, exprs: &[Expr]) -> TokenStream {
        let exprs = exprs.iter().map(|expr| self.expr(expr));
        code!(#(#exprs),*)
    }

    /// An expression that can stand beside any operator, or begin a statement.
    pub fn expr(&self, expr: &Expr) -> TokenStream {
        match expr {
            Expr::Unit => code!({}),
            Expr::Bool(value) => code!(#value),
            Expr::Number(value) => {
                let value = Literal::u64_unsuffixed(*value);
                code!(#value)
            }
            Expr::Constant(value) => constant(*value),
            Expr::Local(name) => {
                let name = local(*name);
                code!(#name)
            }
            Expr::Slot(slot) => self.slot(*slot),
            Expr::Field(step) => self.field(*step),
            Expr::Rust(fragment, inputs) => self.call_fragment(*fragment, inputs),
            Expr::Take(step, origin) => self.take(*step, *origin),
            Expr::Part(tuple, index) => {
                let (tuple, index) = (local(*tuple), number(*index));
                code!(#tuple.#index)
            }
            Expr::Call(function, arguments) => {
                let (method, arguments) = (self.method(*function), self.list(arguments));
                code!(#method(#arguments))
            }
            Expr::Sweep(function, steps) => {
                let (method, steps) = (self.method(*function), steps_type(*steps));
                code!(#method::<#steps>())
            }
            Expr::Builtin(builtin, arguments) => self.builtin(*builtin, arguments),
            Expr::At(tag, places) => {
                let yes = [(places.clone(), Expr::Bool(true))];
                self.by_place(*tag, &yes, &Expr::Bool(false))
            }
            Expr::ByPlace(tag, arms, rest) => self.by_place(*tag, arms, rest),
            Expr::Guest(guest, request) => self.request(*guest, *request),
            Expr::Not(inner) => {
                let inner = self.expr(inner);
                code!(!#inner)
            }
            Expr::All(parts) => {
                let parts = parts.iter().map(|part| self.expr(part));
                code!((#(#parts)&&*))
            }
            Expr::Any(parts) => {
                let parts = parts.iter().map(|part| self.expr(part));
                code!((#(#parts)||*))
            }
            Expr::Is(value, expected) => {
                let (value, expected) = (self.expr(value), constant(*expected));
                code!((match #value { #expected => true, _ => false }))
            }
            Expr::Select(parts) => {
                let [test, yes, no] = parts.each_ref().map(|part| self.expr(part));
                code!((if #test { #yes } else { #no }))
            }
            Expr::After(ops, value) => {
                let (ops, value) = (self.ops(ops), self.expr(value));
                code!(({ #ops #value }))
            }
        }
    }

    /// A method that may not be inlined needs its `self` in memory. A copy made at the call keeps
    /// the original in registers on the ticks that never get there.
    fn method(&self, id: FunctionId) -> TokenStream {
        let function = &self.emitter.program.functions[id.0];
        let name = word(&function.name);
        if self.is_inlined && function.inlining == Inlining::Allowed {
            code!(self.fork().#name)
        } else {
            code!(self.#name)
        }
    }
}

fn constant(Constant(ty, name): Constant) -> TokenStream {
    let (ty, name) = (word(ty), word(name));
    code!(__runtime::#ty::#name)
}

fn steps_type(steps: Option<Steps>) -> TokenStream {
    let name = steps.map(|steps| word(&format!("{steps:?}")));
    name.map_or_else(|| code!(__Steps), |name| code!(__runtime::sweep::#name))
}
