//! A sequence as the lines of its state's box.

use alloc::boxed::Box;
use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use super::chart::Line;
use crate::graph::{Arm, Graph, Step, StepKind};

/// A box shows no more of a line than this. A step shares a line with its body if they fit.
const MAX_WIDTH: usize = 80;
/// A box shows no more lines than this.
const MAX_LINES: usize = 24;
/// Both formats drop leading spaces, so depth needs a mark that can be seen.
const INDENT: &str = "· ";

/// A step or an arm, with what is nested in it.
struct Item {
    head: String,
    body: Option<Vec<Item>>,
    /// The `else` that follows it.
    otherwise: Option<Box<Item>>,
}

/// The lines for `steps`. Whatever the box has no room for follows as a detail.
#[inline]
pub(super) fn outline(graph: &Graph, steps: &[usize]) -> Vec<Line> {
    let mut texts = Vec::new();
    for item in items(graph, steps) {
        item.lay_out(0, &mut texts);
    }
    if texts.is_empty() {
        texts.push("sequence {}".into());
    }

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

#[inline]
fn items(graph: &Graph, steps: &[usize]) -> Vec<Item> {
    let item = |&index: &usize| Item::step(graph, &graph.steps[index]);
    steps.iter().map(item).collect()
}

impl Item {
    #[inline]
    fn step(graph: &Graph, step: &Step) -> Self {
        let block = |head: String, steps| Self {
            head,
            body: Some(items(graph, steps)),
            otherwise: None,
        };
        let arm = |arm: &Arm| block(format!("{} =>", arm.label), arm.steps);
        let body = match step.kind {
            StepKind::Choose { arms, .. } | StepKind::Best { arms, .. } => {
                Some(arms.iter().map(arm).collect())
            }
            _ => step.kind.body().map(|steps| items(graph, steps)),
        };
        let otherwise = step.kind.otherwise();
        Self {
            head: step.label.into(),
            body,
            otherwise: otherwise.map(|steps| Box::new(block("else".into(), steps))),
        }
    }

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
        let head = &self.head;
        let text = match self.body.as_deref() {
            None => head.clone(),
            Some([]) => format!("{head} {{}}"),
            Some([first, ..]) if first.is_arm() => return None,
            Some([only]) if self.is_arm() => format!("{head} {}", only.on_one_line()?),
            Some(body) => {
                let steps: Option<Vec<_>> = body.iter().map(Self::on_one_line).collect();
                format!("{head} {{ {} }}", steps?.join("; "))
            }
        };
        match &self.otherwise {
            Some(otherwise) => Some(format!("{text} {}", otherwise.on_one_line()?)),
            None => Some(text),
        }
    }

    #[inline]
    fn is_arm(&self) -> bool {
        self.head.ends_with("=>")
    }
}
