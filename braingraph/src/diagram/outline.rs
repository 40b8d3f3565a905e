//! A sequence as the lines of its state's box.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use super::chart::Line;
use crate::graph::{Arm, Graph, StepKind};

/// A step shares a line with its body if they fit in this many characters.
const INLINE_WIDTH: usize = 56;
/// A box shows no more of a line than this.
const MAX_WIDTH: usize = 80;
/// A box shows no more lines than this.
const MAX_LINES: usize = 24;
/// Both formats drop leading spaces, so depth needs a mark that can be seen.
const INDENT: &str = "· ";

/// A step, an arm or an `else`, with what is nested in it.
struct Item {
    head: String,
    body: Option<Vec<Item>>,
}

/// The lines for `steps`. Whatever the box has no room for follows as a detail.
pub(super) fn outline(graph: &Graph, steps: &[usize]) -> Vec<Line> {
    let mut texts = Vec::new();
    lay_out(&items(graph, steps), 0, &mut texts);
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

fn items(graph: &Graph, steps: &[usize]) -> Vec<Item> {
    let arm_item = |arm: &Arm| Item {
        head: format!("{} =>", arm.label),
        body: Some(items(graph, arm.steps)),
    };

    let mut list = Vec::new();
    for step in steps.iter().map(|&index| &graph.steps[index]) {
        let (body, otherwise) = match step.kind {
            StepKind::Rust
            | StepKind::Wait
            | StepKind::WaitUntil(_)
            | StepKind::Break
            | StepKind::Goto(_) => (None, None),
            StepKind::Run { otherwise } => (None, otherwise),
            StepKind::If {
                then, otherwise, ..
            } => (Some(items(graph, then)), otherwise),
            StepKind::Repeat(body) | StepKind::Loop { body, .. } => {
                (Some(items(graph, body)), None)
            }
            StepKind::Choose { arms, otherwise } | StepKind::Best { arms, otherwise } => {
                (Some(arms.iter().map(arm_item).collect()), otherwise)
            }
        };
        list.push(Item {
            head: step.label.into(),
            body,
        });
        list.extend(otherwise.map(|steps| Item {
            head: "else".into(),
            body: Some(items(graph, steps)),
        }));
    }
    list
}

fn lay_out(items: &[Item], depth: usize, texts: &mut Vec<String>) {
    let indent = INDENT.repeat(depth);
    for item in items {
        if let Some(text) = item.on_one_line() {
            texts.push(format!("{indent}{text}"));
        } else {
            texts.push(format!("{indent}{}", item.head));
            lay_out(item.body.as_deref().unwrap_or_default(), depth + 1, texts);
        }
    }
}

impl Item {
    /// The item with its body, if that is short and has nothing nested in it.
    fn on_one_line(&self) -> Option<String> {
        let head = &self.head;
        let text = match self.body.as_deref() {
            None => return Some(head.clone()),
            Some([]) => return Some(format!("{head} {{}}")),
            Some(body) if body.iter().any(|item| item.body.is_some()) => return None,
            Some([only]) if head.ends_with("=>") => format!("{head} {}", only.head),
            Some(body) => {
                let steps: Vec<_> = body.iter().map(|item| item.head.as_str()).collect();
                format!("{head} {{ {} }}", steps.join("; "))
            }
        };
        (text.chars().count() <= INLINE_WIDTH).then_some(text)
    }
}
