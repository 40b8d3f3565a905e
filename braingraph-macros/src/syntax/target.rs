//! The places that name a state: `initial`, and the target of a rule or a `goto`.

use proc_macro2::{Delimiter, Ident, TokenTree};

use super::parser::Parser;
use super::tree::{Arguments, Initial, Segment, StatePath};
use crate::tokens::{self, Cursor};

pub const CODE_AS_TARGET: &str =
    "expected a state: to run code, put it in braces, as in `=> { … }`";

impl Parser<'_> {
    pub fn initial(&mut self, input: &mut Cursor) -> Option<Initial> {
        let keyword = input.previous_span();
        if input.at_word("state")
            && let [TokenTree::Ident(name), ..] = input.ahead(1)
        {
            self.error(
                keyword,
                format!("`initial` is a line of its own: write `initial {name};` above the state"),
            );
            // The state is read as the next line.
            return Some(Initial {
                keyword,
                target: StatePath::bare(name.clone()),
                condition: None,
            });
        }
        let Some(target) = self.state_path(input) else {
            self.skipped.push("initial".to_owned());
            self.skip_line(input);
            return None;
        };
        let condition = self.guard(input);
        self.semicolon(input);
        Some(Initial {
            keyword,
            target,
            condition,
        })
    }

    /// The name of a state that is referred to.
    pub fn state_name(&mut self, input: &mut Cursor) -> Option<Ident> {
        let start = input.span();
        let mut name = self.name(input, "the name of a state")?;
        let mut is_path = false;
        while input.eat_operator("::") || input.eat_operator(".") {
            name = self.name(input, "the name of a state")?;
            is_path = true;
        }
        if is_path {
            self.error(
                start,
                format!("names are unique in a brain, so write `{name}` alone"),
            );
        }
        Some(name)
    }

    /// `A`, `A(x)` or `A(x).B`.
    pub fn state_path(&mut self, input: &mut Cursor) -> Option<StatePath> {
        let start = input.span();
        let mut path = StatePath {
            outer: Vec::new(),
            last: self.segment(input)?,
        };
        let (mut colons, mut is_qualified) = (None, false);
        loop {
            let span = input.span();
            let has_colons = input.eat_operator("::");
            if !has_colons && !input.eat_operator(".") {
                break;
            }
            let next = self.segment(input)?;
            let previous = std::mem::replace(&mut path.last, next);
            if has_colons && previous.arguments.is_none() {
                is_qualified = true;
            } else {
                colons = colons.or(has_colons.then_some(span));
                path.outer.push(previous);
            }
        }
        let label = path.label();
        if is_qualified {
            self.error(
                start,
                format!("names are unique in a brain, so write `{label}` alone"),
            );
        } else if let Some(span) = colons {
            self.error(span, format!("states are joined with `.`: write `{label}`"));
        }
        Some(path)
    }

    fn segment(&mut self, input: &mut Cursor) -> Option<Segment> {
        let name = self.name(input, "the name of a state")?;
        let arguments = match input.rest() {
            [TokenTree::Group(group), ..] if group.delimiter() == Delimiter::Parenthesis => {
                let values = self.values(&mut Cursor::inside(group));
                Some(Arguments {
                    written: self.verbatim(input, 1),
                    values,
                })
            }
            _ => None,
        };
        Some(Segment { name, arguments })
    }
}

/// Whether what stands for a target is Rust, such as `c.jump()`, `Vec::new()` or `log!(…)`.
pub fn is_code(written: &[TokenTree]) -> bool {
    let is_lowercase = |name: &Ident| name.to_string().starts_with(char::is_lowercase);
    let is_member = |at: usize| match &written[at..] {
        [TokenTree::Ident(name), dot, ..] if at == 0 && tokens::is_punct(dot, '.') => {
            is_lowercase(name)
        }
        [colon, TokenTree::Ident(name), ..] => tokens::is_punct(colon, ':') && is_lowercase(name),
        _ => false,
    };
    let fits_path = |token: &TokenTree| match token {
        TokenTree::Group(group) => group.delimiter() == Delimiter::Parenthesis,
        TokenTree::Punct(punct) => matches!(punct.as_char(), '.' | ':'),
        TokenTree::Ident(_) => true,
        TokenTree::Literal(_) => false,
    };
    let has_group = (1..written.len()).any(|at| tokens::delimiter(&written[at..]).is_some());
    has_group && (!written.iter().all(fits_path) || (0..written.len()).any(is_member))
}
