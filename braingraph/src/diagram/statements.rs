//! Cuts Rust text from the tables into lines, one for each statement.
//!
//! The macro prints all source in one canonical form, so spacing can be relied on. A wrong guess
//! about a brace only moves a line break: no text but braces and separators is ever left out.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

/// Both formats drop leading spaces, so depth needs a mark that can be seen.
pub(super) const INDENT: &str = "· ";

/// The words that begin a statement whose braces hold a block.
const CONTROL: &[&str] = &["if", "else", "for", "while", "loop", "match", "defer"];

/// The statements of a block that is given with its braces. An empty one gives `{}`.
#[inline]
pub(super) fn block(text: &str) -> Vec<String> {
    let inside = text.strip_prefix('{').and_then(|it| it.strip_suffix('}'));
    let mut lines = statements(inside.unwrap_or(text));
    if lines.is_empty() {
        lines.push("{}".into());
    }
    lines
}

/// A line for each statement, and for each one nested in it.
#[inline]
pub(super) fn statements(text: &str) -> Vec<String> {
    let mut cutter = Cutter::default();
    cutter.cut(text, true);
    cutter.lines
}

/// A declaration, with a line for each field if it ends in a struct literal.
#[inline]
pub(super) fn fields(text: &str) -> Vec<String> {
    let all: Vec<_> = pieces(text).collect();
    let Some((last, head)) = all.split_last() else {
        return Vec::new();
    };
    let Some(inside) = inside(last, '{').filter(|it| !it.is_empty() && !holds_statements(it))
    else {
        return statements(text);
    };
    let mut lines = Vec::from([head.concat().trim_end().into()]);
    let inner: Vec<_> = pieces(inside).collect();
    for field in inner.split(|&piece| piece == ",") {
        let nested = fields(field.concat().trim());
        lines.extend(nested.iter().map(|line| format!("{INDENT}{line}")));
    }
    lines
}

#[derive(Default)]
struct Cutter {
    lines: Vec<String>,
    line: String,
    depth: usize,
}

impl Cutter {
    /// `is_block` tells statements from what stands in parentheses or in a struct literal.
    #[inline]
    fn cut(&mut self, text: &str, is_block: bool) {
        let mut is_arm = false;
        for piece in pieces(text) {
            if let Some(body) = inside(piece, '{').filter(|body| self.is_block(body, is_block)) {
                self.nest(body, !is_block);
            } else if let Some(body) = "([{".chars().find_map(|open| inside(piece, open)) {
                let (open, close) = piece.split_at((piece.len() - body.len()) / 2);
                self.line += open;
                self.cut(body, false);
                self.line += &close[body.len()..];
            } else if is_block && (piece == ";" || piece == "," && is_arm) {
                // After a block, the separator would be a line of its own.
                if !self.line.trim().is_empty() {
                    self.line += piece;
                }
                self.end_line();
            } else {
                self.line += piece;
                is_arm |= self.line.ends_with("=>");
            }
        }
        if is_block {
            self.end_line();
        }
    }

    /// Whether the braces around `body`, which follow the line so far, hold a block.
    #[inline]
    fn is_block(&self, body: &str, in_block: bool) -> bool {
        let head = self.line.trim();
        let first = head.split(' ').next().unwrap_or(head);
        let last = head.rsplit([' ', ':']).next().unwrap_or(head);
        let is_struct = last.starts_with(char::is_uppercase) && last.contains(char::is_lowercase);
        let is_control = in_block && CONTROL.contains(&first) && !is_struct;
        !body.is_empty() && (is_control || holds_statements(body))
    }

    /// The indent stands for the braces, unless they would leave a parenthesis hanging.
    #[inline]
    fn nest(&mut self, body: &str, keeps_braces: bool) {
        if keeps_braces || self.line.trim().is_empty() {
            self.line.push('{');
        }
        self.end_line();
        self.depth += 1;
        self.cut(body, true);
        self.depth -= 1;
        if keeps_braces {
            self.line.push('}');
        }
    }

    #[inline]
    fn end_line(&mut self) {
        let line = core::mem::take(&mut self.line);
        if !line.trim().is_empty() {
            self.lines.push(INDENT.repeat(self.depth) + line.trim());
        }
    }
}

/// Whether `text` has a statement or a `match` arm, in braces of its own or not.
#[inline]
fn holds_statements(text: &str) -> bool {
    let all: Vec<_> = pieces(text).collect();
    all.windows(2).any(|pair| pair == ["=", ">"])
        || (all.iter()).any(|&it| it == ";" || inside(it, '{').is_some_and(holds_statements))
}

/// What stands in `piece`, if it is a group that begins with `open`.
#[inline]
fn inside(piece: &str, open: char) -> Option<&str> {
    let rest = piece.strip_prefix(open)?.strip_suffix([')', ']', '}'])?;
    let padded = rest.strip_prefix(' ').and_then(|it| it.strip_suffix(' '));
    Some(padded.unwrap_or(rest))
}

/// `text` as whole groups in brackets, and the tokens between them.
#[inline]
fn pieces(mut text: &str) -> impl Iterator<Item = &str> {
    core::iter::from_fn(move || {
        let (mut end, mut depth) = (0, 0_usize);
        while let Some(first) = text[end..].chars().next() {
            match first {
                '(' | '[' | '{' => depth += 1,
                ')' | ']' | '}' => depth = depth.saturating_sub(1),
                _ => {}
            }
            end += token_length(&text[end..]);
            if depth == 0 {
                break;
            }
        }
        let (piece, rest) = text.split_at(end);
        text = rest;
        (end > 0).then_some(piece)
    })
}

/// The length of the literal, the word or the one character that `text` begins with.
#[inline]
fn token_length(text: &str) -> usize {
    let rest = text.trim_start_matches(|c: char| c.is_alphanumeric() || c == '_');
    let word = text.len() - rest.len();
    let after_hashes = rest.trim_start_matches('#');
    if matches!(&text[..word], "r" | "br" | "cr")
        && let Some(body) = after_hashes.strip_prefix('"')
    {
        let closing = format!("\"{}", &rest[..rest.len() - after_hashes.len()]);
        let after = body.split_once(&closing).map_or("", |(_, after)| after);
        return text.len() - after.len();
    }

    let mut chars = text.chars();
    let first = chars.next();
    let is_character = matches!(chars.clone().next(), Some('\\')) || chars.clone().nth(1) == first;
    if word > 0 {
        return word;
    } else if first == Some('"') || first == Some('\'') && is_character {
        while let Some(c) = chars.next().filter(|&c| Some(c) != first) {
            if c == '\\' {
                chars.next();
            }
        }
    }
    text.len() - chars.as_str().len()
}

#[cfg(test)]
mod tests {
    use super::{block, fields};

    #[test]
    fn nested_blocks_are_indented() {
        let text = "{ if let Hit { by } = s { f(by) } else { g([0; 2]); } \
            match x { A => f(1, 2), B => { g(); } } c.each(|e| { f(e); }); P { x: 1 } }";
        let lines = "if let Hit { by } = s\n· f(by)\nelse\n· g([0; 2]);\n\
            match x\n· A => f(1, 2),\n· B =>\n· · g();\nc.each(|e| {\n· f(e);\n});\nP { x: 1 }";
        assert_eq!(block(text).join("\n"), lines);
        assert_eq!(block("{}"), ["{}"]);
    }

    #[test]
    fn literals_are_never_cut() {
        for statement in [
            r#"a = "; } \"; {";"#,
            r##"a = r#"\"; {"#;"##,
            r"a = ('{', b';', '\'', '狼');",
            r#"a = '"';"#,
            "let a: &'static [&'a u8] = r#in;",
        ] {
            let text = alloc::format!("{{ {statement} f(); }}");
            assert_eq!(block(&text), [statement, "f();"]);
        }
    }

    #[test]
    fn a_struct_literal_has_a_line_for_each_field() {
        assert_eq!(
            fields("a: A = A { b: f(1, 2), c: C { d: 1 }, ..A::NEW }"),
            [
                "a: A = A",
                "· b: f(1, 2)",
                "· c: C",
                "· · d: 1",
                "· ..A::NEW"
            ]
        );
    }
}
