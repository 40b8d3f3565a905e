//! Sequences.

use std::fmt::Display;

use super::{Printer, code};
use crate::chart::{Arm, Item, Picker, Step, StepKind};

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
        let command = code::echo(step.tag, step.mentions_params);
        match &step.kind {
            StepKind::Rust(block) => self.line(block, item),
            StepKind::Run(None) => self.line(format_args!("run {command};"), item),
            StepKind::Run(Some(otherwise)) => {
                self.steps(format_args!("run {command} else"), item, otherwise);
            }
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
            StepKind::Pick(picker, arms, otherwise) => {
                let head = match picker {
                    Picker::Choose => "choose",
                    Picker::NoRepeat => "choose no_repeat",
                    Picker::Best => "best",
                };
                self.nest(head, item, |this| arms.iter().for_each(|arm| this.arm(arm)));
                if let Some(otherwise) = otherwise {
                    self.steps("else", None, otherwise);
                }
            }
            StepKind::Goto(target) => self.line(format_args!("goto S{target};"), item),
        }
    }

    fn arm(&mut self, arm: &Arm) {
        let weight = match arm.weight {
            weight if weight.is_nan() => "f32::NAN".into(),
            f32::INFINITY => "f32::INFINITY".into(),
            weight => format!("{weight:?}"),
        };
        let guard = code::guard(arm.condition.as_ref());
        let weight = code::echo(weight, arm.mentions_params);
        self.steps(format_args!("{weight}{guard} =>"), None, &arm.steps);
    }
}
