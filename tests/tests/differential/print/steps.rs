//! Sequences.

use std::fmt::Display;

use super::{Printer, code};
use crate::chart::{Arm, Item, Listener, Picker, Sink, Step, StepKind, Type};

impl Printer<'_> {
    pub fn steps(&mut self, head: impl Display, item: Option<Item>, steps: &[Step]) {
        self.nest(head, item, |this| {
            for step in steps {
                this.step(step);
            }
        });
    }

    fn step(&mut self, step: &Step) {
        let item = Some(Item::Step(step.tag));
        match &step.kind {
            StepKind::Rust(block) => self.line(block, item),
            StepKind::Run => {
                let tag = code::mentioning(step.tag, step.mentions_params);
                return self.statement(step, format_args!("run c.command({tag})"));
            }
            StepKind::Let(value) => return self.statement(step, code::value("value", *value)),
            StepKind::Try(value) => {
                let to_result = if step.tag.is_multiple_of(2) {
                    ".ok_or(0)"
                } else {
                    ""
                };
                return self.statement(
                    step,
                    format_args!("{}{to_result}?", code::value("option", *value)),
                );
            }
            StepKind::Call(routine, values) => {
                let values: Vec<_> = values
                    .iter()
                    .map(|&value| code::value("value", value))
                    .collect();
                return self
                    .statement(step, format_args!("call R{routine}({})", values.join(", ")));
            }
            StepKind::Return(None) => self.line("return;", item),
            StepKind::Return(Some(value)) => self.line(
                format_args!("return {};", code::value("value", *value)),
                item,
            ),
            StepKind::Fail => self.line("fail;", item),
            StepKind::Defer(block) => {
                self.line(format_args!("c.defer({});", block.tag), item);
                self.line(code::defer(block), item);
            }
            StepKind::Race(branches) => self.branches("race", item, branches),
            StepKind::Join(branches) => self.branches("join", item, branches),
            StepKind::Timeout(time, body) => self.steps(format_args!("timeout {time}"), item, body),
            StepKind::For(variable, body) => {
                let head = format!(
                    "for {} in {}",
                    code::declaration(*variable),
                    list(step, variable.ty)
                );
                self.steps(head, item, body);
            }
            StepKind::WaitOn(listener) => self.line(wait_on(listener), item),
            StepKind::Wait(time) => self.line(format_args!("wait {time};"), item),
            StepKind::WaitBetween(low, high) => {
                self.line(format_args!("wait {low}..{high};"), item);
            }
            StepKind::WaitUntil(condition) => {
                self.line(format_args!("wait until {condition};"), item);
            }
            StepKind::If(condition, then, otherwise) => {
                self.steps(format_args!("if {condition}"), item, then);
                if !otherwise.is_empty() {
                    self.steps("else", None, otherwise);
                }
            }
            StepKind::Repeat(count, body) => {
                let count = code::echo(count, step.mentions_params);
                self.steps(format_args!("repeat {count}"), item, body);
            }
            StepKind::Loop(None, body) => self.steps("loop", item, body),
            StepKind::Loop(Some(condition), body) => {
                self.steps(format_args!("while {condition}"), item, body);
            }
            StepKind::Break => self.line("break;", item),
            StepKind::Pick(picker, arms) => {
                let head = match picker {
                    Picker::Choose => "choose",
                    Picker::NoRepeat => "choose no_repeat",
                    Picker::Best => "best",
                };
                self.nest(head, item, |this| arms.iter().for_each(|arm| this.arm(arm)));
            }
            StepKind::Goto(target) => self.line(format_args!("goto {target};"), item),
        }
        if let Some(otherwise) = &step.otherwise {
            self.steps("else", None, otherwise);
        }
    }

    /// A step that may have a sink, and ends in a semicolon or an `else`.
    fn statement(&mut self, step: &Step, text: impl Display) {
        let item = Some(Item::Step(step.tag));
        let sink = step.sink.map(code::sink).unwrap_or_default();
        let Some(otherwise) = &step.otherwise else {
            return self.line(format_args!("{sink}{text};"), item);
        };
        self.steps(format_args!("{sink}{text} else"), item, otherwise);
        if matches!(step.sink, Some(Sink::Let(_))) {
            self.text.insert(self.text.len() - 1, ';');
        }
    }

    fn branches(&mut self, head: &str, item: Option<Item>, branches: &[Vec<Step>]) {
        self.nest(head, item, |this| {
            for branch in branches {
                match &branch[..] {
                    [step] if can_be_branch(step) => this.step(step),
                    steps => this.steps("", None, steps),
                }
            }
        });
    }

    fn arm(&mut self, arm: &Arm) {
        let guard = code::guard(arm.condition.as_ref());
        let weight = code::echo(code::number(arm.weight), arm.mentions_params);
        let cooldown = arm
            .cooldown
            .map(|time| format!(" cooldown {time}"))
            .unwrap_or_default();
        self.steps(
            format_args!("{weight}{guard}{cooldown} =>"),
            Some(Item::Arm(arm.tag)),
            &arm.steps,
        );
    }
}

fn can_be_branch(step: &Step) -> bool {
    !matches!(step.kind, StepKind::Rust(_) | StepKind::Defer(_))
        && !matches!(step.sink, Some(Sink::Let(_)))
}

/// The list of a `for`, which gives references or values.
fn list(step: &Step, ty: Type) -> String {
    let argument = if step.mentions_params {
        "p.pause"
    } else {
        "()"
    };
    let adapter = match ty {
        Type::U8 if step.tag.is_multiple_of(2) => "",
        Type::U8 => ".to_vec()",
        Type::U64 => ".iter().copied().map(u64::from)",
    };
    format!("c.list({argument}){adapter}")
}

fn wait_on(listener: &Listener) -> String {
    let (signals, guard) = (&listener.signals, code::guard(listener.condition.as_ref()));
    match &listener.effect {
        Some(effect) => format!("wait on heard @ {signals:?}{guard} => {effect}"),
        None => format!("wait on {signals:?}{guard};"),
    }
}
