//! A sequence or a routine as the lines of its box, one for each step.

use alloc::format;
use alloc::vec::Vec;

use super::chart::Line;
use super::reached::{Reached, mark};
use super::statements::{INDENT, statements};
use crate::graph::{Graph, StepKind};

/// Tells a step from the other lines of its box.
const STEP: &str = "› ";

#[inline]
pub(super) fn outline(graph: &Graph, reached: &dyn Reached, steps: &[usize]) -> Vec<Line> {
    let mut outline = Outline {
        graph,
        reached,
        lines: Vec::new(),
    };
    outline.steps(steps, 0);
    if steps.is_empty() {
        outline.lines.push(Line::Drawn("sequence {}".into()));
    }
    outline.lines
}

struct Outline<'a> {
    graph: &'a Graph,
    reached: &'a dyn Reached,
    lines: Vec<Line>,
}

impl Outline<'_> {
    #[inline]
    fn steps(&mut self, steps: &[usize], depth: usize) {
        for &index in steps {
            self.step("", index, depth);
        }
    }

    #[inline]
    fn step(&mut self, prefix: &str, index: usize, depth: usize) {
        let step = &self.graph.steps[index];
        let missed = mark(self.reached.step(self.graph, step));
        let mut texts = statements(step.label).into_iter();
        let head = texts.next().unwrap_or_default();
        self.line(depth, &format!("{missed}{prefix}{head}"));
        texts.for_each(|text| self.line(depth, &text));
        let end_of_head = self.lines.len();

        // There is no `_` arm, so that a new kind of step cannot go undrawn.
        match step.kind {
            StepKind::Choose { arms, .. } | StepKind::Best { arms, .. } => {
                for (index, arm) in arms.iter().enumerate() {
                    let missed = mark(self.reached.arm(self.graph, step, index));
                    self.line(depth + 1, &format!("{missed}{} =>", arm.label));
                    self.steps(arm.steps, depth + 2);
                }
            }
            StepKind::Race { branches, .. } | StepKind::Join { branches, .. } => {
                for steps in branches {
                    if steps.len() != 1 {
                        self.line(depth + 1, "branch");
                    }
                    self.steps(steps, depth + 1 + usize::from(steps.len() != 1));
                }
            }
            StepKind::If { then: body, .. }
            | StepKind::Repeat(body)
            | StepKind::Loop { body, .. }
            | StepKind::For { body, .. }
            | StepKind::Timeout { body, .. } => self.steps(body, depth + 1),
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
            | StepKind::Goto(_) => {}
        }

        let is_if = |index: usize| matches!(self.graph.steps[index].kind, StepKind::If { .. });
        let is_one_line = self.lines.len() == end_of_head;
        match (step.kind.otherwise(), self.lines.last_mut()) {
            (None, _) => {}
            (Some([]), Some(Line::Drawn(line))) if is_one_line => *line += " else {}",
            (Some(&[next]), _) if is_if(index) && is_if(next) => self.step("else ", next, depth),
            (Some(steps), _) => {
                self.line(depth, if steps.is_empty() { "else {}" } else { "else" });
                self.steps(steps, depth + 1);
            }
        }
    }

    #[inline]
    fn line(&mut self, depth: usize, text: &str) {
        let indent = INDENT.repeat(depth);
        self.lines
            .push(Line::Drawn(format!("{STEP}{indent}{text}")));
    }
}
