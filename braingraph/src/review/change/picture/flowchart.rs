//! Writes the picture as a Mermaid flowchart, since a state diagram cannot colour an arrow.

use std::collections::BTreeMap;
use std::format;
use std::string::{String, ToString};
use std::vec::Vec;

/// What Mermaid takes by default.
const MAX_TEXT_SIZE: usize = 50_000;
const MAX_ARROWS: usize = 500;

/// The diff has the rest of a longer box or line.
const MAX_LINES: usize = 10;
const MAX_LINE_LENGTH: usize = 120;

/// Mermaid breaks a line only at a space, and makes room for no more than about this many characters.
const WIDTH: usize = 26;

/// A character that is not seen.
const WORD_JOINER: char = '\u{2060}';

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
    pub to: String,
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
        let mut writer = Writer::default();
        self.nodes.iter().for_each(|node| writer.node(node));

        for (index, arrow) in self.arrows.iter().enumerate() {
            let (from, to) = (*writer.ids.get(&*arrow.from)?, *writer.ids.get(&*arrow.to)?);
            let (first, rest) = arrow.lines.split_first()?;
            let label = label(&arrow.mark.signed(first), rest);
            let (fill, stroke) = arrow.mark.style();
            // The label is a box on the arrow, so it has the colour too, and loops do not merge.
            writer.lines.extend([
                format!("n{from} --- r{index}[\"{label}\"] --> n{to}"),
                format!("style r{index} fill:{fill},color:#1f2328,stroke:none"),
                format!("linkStyle {},{} {stroke}", 2 * index, 2 * index + 1),
            ]);
        }
        let text = format!("flowchart TB\n  {}\n", writer.lines.join("\n  "));
        let fits =
            2 * self.arrows.len() < MAX_ARROWS && text.encode_utf16().count() <= MAX_TEXT_SIZE;
        fits.then_some(text)
    }
}

#[derive(Default)]
struct Writer<'a> {
    lines: Vec<String>,
    ids: BTreeMap<&'a str, usize>,
}

impl<'a> Writer<'a> {
    fn node(&mut self, node: &'a Node) {
        let id = self.lines.len();
        if node.children.is_empty() {
            let (fill, stroke) = node.mark.style();
            let label = label(&node.mark.signed(&node.title), &node.lines);
            self.ids.insert(&node.key, id);
            self.lines.push(format!("n{id}(\"{label}\")"));
            self.lines
                .push(format!("style n{id} fill:{fill},color:#1f2328,{stroke}"));
        } else {
            self.lines
                .push(format!("subgraph n{id} [\"{}\"]", escaped(&node.title)));
            node.children.iter().for_each(|child| self.node(child));
            self.lines.push("end".into());
            self.lines
                .push(format!("style n{id} fill:none,stroke:#8c959f"));
        }
    }
}

fn label(title: &str, lines: &[String]) -> String {
    let more = (lines.len() > MAX_LINES).then(|| format!("… and {} more", lines.len() - MAX_LINES));
    let lines = lines.iter().take(MAX_LINES).chain(&more);
    let rows = |text: &str| Vec::from_iter(rows(text).iter().map(|row| escaped(row))).join("<br>");
    let title = format!("<b>{}</b>", rows(title));
    Vec::from_iter([title].into_iter().chain(lines.map(|line| rows(line)))).join("<br>")
}

/// `text` in rows that fit a box, broken after a space or a mark where there is one.
fn rows(text: &str) -> Vec<String> {
    let mut chars: Vec<_> = text.chars().collect();
    if chars.len() > MAX_LINE_LENGTH {
        chars.splice(MAX_LINE_LENGTH - 1.., ['…']);
    }
    let (mut rows, mut rest) = (Vec::new(), &chars[..]);
    while rest.len() > WIDTH {
        let after = |marks: &str| {
            (rest[..WIDTH].iter().rposition(|c| marks.contains(*c))).filter(|at| *at > 3)
        };
        let (row, next) = rest.split_at(
            after(" ")
                .or_else(|| after("(.:_,"))
                .map_or(WIDTH, |at| at + 1),
        );
        rows.push(String::from_iter(row).trim_end().into());
        rest = next;
    }
    rows.push(String::from_iter(rest));
    rows
}

/// No one reads this text as a diff, so every mark that could mean something is given by its number.
fn escaped(text: &str) -> String {
    let mut escaped = String::new();
    for (index, c) in text.char_indices() {
        let follows_direction = text[..index].to_ascii_lowercase().ends_with("direction");
        if c.is_control() || matches!(c, '\u{2028}' | '\u{2029}') {
            escaped.push('\u{fffd}');
        } else if c.is_ascii_punctuation() && !"(),".contains(c) || c == ' ' && follows_direction {
            escaped.extend(["#", &u32::from(c).to_string(), ";"]);
        } else {
            escaped.push(c);
        }
        // Mermaid 11 looks for `\n`, `$$` and `fa:fa-` after it has put the marks back.
        if matches!(c, '\\' | '$') || text[index..].starts_with(":fa-") {
            escaped.push(WORD_JOINER);
        }
    }
    escaped
}
