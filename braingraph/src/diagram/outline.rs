//! A sequence or a routine as the lines of its box.

use alloc::boxed::Box;
use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use super::chart::Line;
use super::reached::{Reached, mark};
use crate::graph::{Graph, Step, StepKind};

/// A box shows no more of a line than this. A step shares a line with its body if they fit.
const MAX_WIDTH: usize = 80;
/// A box shows no more lines than this.
const MAX_LINES: usize = 24;
/// Both formats drop leading spaces, so depth needs a mark that can be seen.
const INDENT: &str = "· ";

/// Writes the steps of one brain or `routine!`.
pub(super) struct Outline<'a> {
    pub graph: &'a Graph,
    pub reached: &'a dyn Reached,
}

/// A step, an arm, an `else` or a branch, with what is nested in it.
struct Item {
    form: Form,
    head: String,
    body: Option<Vec<Item>>,
    /// The `else` that follows it.
    otherwise: Option<Box<Item>>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Form {
    Step,
    Arm,
    /// A branch of several steps. Its head shows only where its braces do not.
    Branch,
}

impl Outline<'_> {
    /// The lines of a box. Whatever it has no room for follows as a detail.
    #[inline]
    pub fn lines(&self, steps: &[usize]) -> Vec<Line> {
        let mut texts = self.texts(steps);
        let hidden = texts.split_off(texts.len().min(MAX_LINES));
        let mut lines = Vec::new();
        for text in texts {
            match text.char_indices().nth(MAX_WIDTH) {
                Some((cut, _)) => {
                    lines.push(Line::Drawn(format!("{}…", &text[..cut])));
                    lines.push(Line::Detail(text));
                }
                None => lines.push(Line::Drawn(text)),
            }
        }
        if !hidden.is_empty() {
            lines.push(Line::Drawn("…".into()));
            lines.extend(hidden.into_iter().map(Line::Detail));
        }
        lines
    }

    /// Every line, whole.
    #[inline]
    pub fn texts(&self, steps: &[usize]) -> Vec<String> {
        let mut texts = Vec::new();
        for item in self.items(steps) {
            item.lay_out(0, &mut texts);
        }
        if texts.is_empty() {
            texts.push("sequence {}".into());
        }
        texts
    }

    #[inline]
    fn items(&self, steps: &[usize]) -> Vec<Item> {
        steps.iter().map(|&index| self.step(index)).collect()
    }

    #[inline]
    fn step(&self, index: usize) -> Item {
        let step = &self.graph.steps[index];
        // There is no `_` arm, so that a new kind of step cannot go undrawn.
        let body = match step.kind {
            StepKind::Choose { arms, .. } | StepKind::Best { arms, .. } => {
                Some((0..arms.len()).map(|arm| self.arm(step, arm)).collect())
            }
            StepKind::Race { branches, .. } | StepKind::Join { branches, .. } => {
                Some(branches.iter().map(|steps| self.branch(steps)).collect())
            }
            StepKind::If { then: body, .. }
            | StepKind::Repeat(body)
            | StepKind::Loop { body, .. }
            | StepKind::For { body, .. }
            | StepKind::Timeout { body, .. } => Some(self.items(body)),
            StepKind::Rust
            | StepKind::Run { .. }
            | StepKind::Let { .. }
            | StepKind::Call { .. }
            | StepKind::Wait
            | StepKind::WaitUntil(_)
            | StepKind::WaitOn { .. }
            | StepKind::Defer
            | StepKind::Break
            | StepKind::Return
            | StepKind::Fail
            | StepKind::Goto(_) => None,
        };
        let otherwise = |steps| Box::new(self.block(Form::Step, "else".into(), steps));
        let mark = mark(self.reached.step(self.graph, step));
        Item {
            form: Form::Step,
            head: format!("{mark}{}", step.label),
            body,
            otherwise: step.kind.otherwise().map(otherwise),
        }
    }

    #[inline]
    fn arm(&self, step: &Step, index: usize) -> Item {
        let arm = &step.kind.arms()[index];
        let mark = mark(self.reached.arm(self.graph, step, index));
        self.block(Form::Arm, format!("{mark}{} =>", arm.label), arm.steps)
    }

    #[inline]
    fn branch(&self, steps: &[usize]) -> Item {
        match *steps {
            [only] => self.step(only),
            _ => self.block(Form::Branch, "branch".into(), steps),
        }
    }

    #[inline]
    fn block(&self, form: Form, head: String, steps: &[usize]) -> Item {
        Item {
            form,
            head,
            body: Some(self.items(steps)),
            otherwise: None,
        }
    }
}

impl Item {
    #[inline]
    fn lay_out(&self, depth: usize, texts: &mut Vec<String>) {
        let indent = INDENT.repeat(depth);
        let line = self.on_one_line().map(|text| format!("{indent}{text}"));
        if let Some(line) = line.filter(|line| line.chars().count() <= MAX_WIDTH) {
            return texts.push(line);
        }
        texts.push(format!("{indent}{}", self.head));
        for item in self.body.iter().flatten() {
            item.lay_out(depth + 1, texts);
        }
        if let Some(otherwise) = &self.otherwise {
            otherwise.lay_out(depth, texts);
        }
    }

    /// The item with all that is nested in it, unless there are arms, which get a line each.
    #[inline]
    fn on_one_line(&self) -> Option<String> {
        let head = match self.form {
            Form::Branch => String::new(),
            Form::Step | Form::Arm => format!("{} ", self.head),
        };
        let text = match self.body.as_deref() {
            None => self.head.clone(),
            Some([]) => format!("{head}{{}}"),
            Some([first, ..]) if first.form == Form::Arm => return None,
            Some([only]) if self.form == Form::Arm => format!("{head}{}", only.on_one_line()?),
            Some(body) => {
                let steps: Option<Vec<_>> = body.iter().map(Self::on_one_line).collect();
                format!("{head}{{ {} }}", steps?.join("; "))
            }
        };
        match &self.otherwise {
            Some(otherwise) => Some(format!("{text} {}", otherwise.on_one_line()?)),
            None => Some(text),
        }
    }
}
