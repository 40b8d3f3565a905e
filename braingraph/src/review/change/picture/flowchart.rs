//! Writes the picture as a Mermaid flowchart, since a state diagram cannot colour an arrow.

use std::collections::BTreeMap;
use std::format;
use std::string::String;
use std::vec::Vec;

use super::text::{escaped, label};

/// What Mermaid takes by default.
const MAX_TEXT_SIZE: usize = 50_000;
const MAX_ARROWS: usize = 500;

/// More labels than this side by side would make the picture too wide for a page.
const LABELS_IN_A_ROW: usize = 2;

#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum Mark {
    Same,
    Added,
    Removed,
    Changed,
}

/// A box, or with children a frame.
pub(super) struct Node {
    /// What arrows call it. They never end at a frame, which Mermaid 11 draws badly.
    pub key: String,
    pub title: String,
    pub mark: Mark,
    pub lines: Vec<String>,
    pub children: Vec<Self>,
}

pub(super) struct Arrow {
    pub from: String,
    /// A reaction has none.
    pub to: Option<String>,
    pub mark: Mark,
    pub lines: Vec<String>,
}

pub(super) struct Chart {
    pub nodes: Vec<Node>,
    pub arrows: Vec<Arrow>,
}

impl Mark {
    pub fn signed(self, text: &str) -> String {
        let sign = match self {
            Self::Same => "",
            Self::Added => "+ ",
            Self::Removed => "− ",
            Self::Changed => "~ ",
        };
        format!("{sign}{text}")
    }

    /// The fill of a box, and the style of its border or of an arrow. Both suit a dark page too.
    fn style(self) -> (&'static str, &'static str) {
        match self {
            Self::Same => ("#f6f8fa", "stroke:#8c959f,stroke-width:1px"),
            Self::Added => ("#dafbe1", "stroke:#2da44e,stroke-width:3px"),
            Self::Removed => (
                "#ffebe9",
                "stroke:#e5484d,stroke-width:3px,stroke-dasharray:6 4",
            ),
            Self::Changed => ("#fff8c5", "stroke:#bf8700,stroke-width:3px"),
        }
    }
}

impl Node {
    pub fn new(key: &str, title: &str, mark: Mark, lines: Vec<String>) -> Self {
        let (key, title, children) = (key.into(), title.into(), Vec::new());
        Self {
            key,
            title,
            mark,
            lines,
            children,
        }
    }
}

impl Chart {
    /// `None` if it is more than Mermaid takes.
    pub fn text(&self) -> Option<String> {
        let mut writer = Writer {
            arrows: &self.arrows,
            lines: Vec::new(),
            ids: BTreeMap::new(),
            stacked: Vec::new(),
        };
        writer.nodes(&self.nodes);
        let Writer {
            mut lines,
            ids,
            stacked,
            ..
        } = writer;

        let mut links = Vec::new();
        for (index, arrow) in self.arrows.iter().enumerate() {
            // A longer line puts its label in a lower row.
            let earlier = self.arrows[..index]
                .iter()
                .filter(|it| it.from == arrow.from);
            let line = "-".repeat(3 + earlier.count() / LABELS_IN_A_ROW);
            links.push((
                format!("n{} {line} r{index}", ids.get(&*arrow.from)?),
                arrow.mark,
            ));
            if let Some(to) = &arrow.to {
                links.push((format!("r{index} --> n{}", ids.get(&**to)?), arrow.mark));
            }
        }
        let count = links.len() + stacked.len();
        for (index, (link, mark)) in links.into_iter().enumerate() {
            lines.extend([link, format!("linkStyle {index} {}", mark.style().1)]);
        }
        lines.extend(stacked);

        let text = format!("flowchart TB\n  {}\n", lines.join("\n  "));
        (count < MAX_ARROWS && text.encode_utf16().count() <= MAX_TEXT_SIZE).then_some(text)
    }
}

struct Writer<'a> {
    arrows: &'a [Arrow],
    lines: Vec<String>,
    ids: BTreeMap<&'a str, usize>,
    /// Unseen links, which put the boxes that have no arrow below each other.
    stacked: Vec<String>,
}

impl<'a> Writer<'a> {
    fn nodes(&mut self, nodes: &'a [Node]) {
        let mut above = None;
        for node in nodes {
            let id = self.lines.len();
            if !node.children.is_empty() {
                self.lines
                    .push(format!("subgraph n{id} [\"{}\"]", escaped(&node.title)));
                // Mermaid turns a frame sideways if no arrow crosses it.
                self.lines.push("direction TB".into());
                self.nodes(&node.children);
                self.lines.extend([
                    "end".into(),
                    format!("style n{id} fill:none,stroke:#8c959f"),
                ]);
                continue;
            }
            self.state(id, node);
            let touches = |it: &Arrow| it.from == node.key || it.to.as_ref() == Some(&node.key);
            if !self.arrows.iter().any(touches) {
                self.stacked
                    .extend(above.replace(id).map(|above| format!("n{above} ~~~ n{id}")));
            }
        }
    }

    /// Each label is a box on its arrow, so that it has the colour too. It lies in its state's frame.
    fn state(&mut self, id: usize, node: &'a Node) {
        self.ids.insert(&node.key, id);
        let (fill, stroke) = node.mark.style();
        self.lines.extend([
            format!(
                "n{id}(\"{}\")",
                label(&node.mark.signed(&node.title), &node.lines)
            ),
            format!("style n{id} fill:{fill},color:#1f2328,{stroke}"),
        ]);
        for (
            index,
            Arrow {
                from, mark, lines, ..
            },
        ) in self.arrows.iter().enumerate()
        {
            if let Some((first, rest)) = lines.split_first().filter(|_| *from == node.key) {
                self.lines.extend([
                    format!("r{index}[\"{}\"]", label(&mark.signed(first), rest)),
                    format!(
                        "style r{index} fill:{},color:#1f2328,stroke:none",
                        mark.style().0
                    ),
                ]);
            }
        }
    }
}
