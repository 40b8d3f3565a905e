//! Walking along an expression, which is operands and operators by turns.

use proc_macro2::{Delimiter, TokenStream, TokenTree};
use syn::Type;
use syn::parse::{ParseStream, Parser};

use super::token::{
    self, angles, delimiter, is_block_like, is_keyword, is_punct, operator, stream, word,
};

/// What else ends an expression.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Until {
    /// Nothing.
    End,
    /// Braces, as after `if`: they are not a struct literal's.
    Braces,
    /// `..`.
    Range,
    /// The end of a leading block, `match`, `if` or `for`, as in a statement.
    Statement,
}

/// The words that begin a line of the language around the Rust.
pub struct LineStarts {
    pub words: &'static [&'static str],
    /// Those of them that braces follow.
    pub before_braces: &'static [&'static str],
    /// Those that Rust reserves, so that they name no member.
    pub reserved: &'static [&'static str],
}

impl LineStarts {
    pub const NONE: Self = Self {
        words: &[],
        before_braces: &[],
        reserved: &[],
    };
}

/// What a walk along one expression found.
pub struct Scan {
    pub length: usize,
    /// Where each `as`, `..` and binary operator stands, but for those that an operand holds.
    pub joints: Vec<usize>,
}

pub fn scan(tokens: &[TokenTree], until: Until, starts: &LineStarts) -> Scan {
    let mut scanner = Scanner {
        tokens,
        at: 0,
        until,
        starts,
        open: Vec::new(),
        joints: Vec::new(),
        in_last_operand: false,
    };
    let mut next = Next::Operand;
    loop {
        next = match next {
            Next::Operand => scanner.operand(),
            Next::Operator => scanner.operator(),
            Next::Nothing => break,
        };
    }
    Scan {
        length: scanner.at.min(tokens.len()),
        joints: scanner.joints,
    }
}

enum Next {
    Operand,
    Operator,
    Nothing,
}

/// A keyword whose block is still to come.
#[derive(PartialEq, Eq)]
enum Open {
    If,
    Other,
}

struct Scanner<'a> {
    tokens: &'a [TokenTree],
    at: usize,
    until: Until,
    starts: &'a LineStarts,
    open: Vec<Open>,
    joints: Vec<usize>,
    /// Whether a closure, `return`, `break` or `..b` has begun, which holds all that follows.
    in_last_operand: bool,
}

impl<'a> Scanner<'a> {
    fn rest(&self) -> &'a [TokenTree] {
        self.tokens.get(self.at..).unwrap_or_default()
    }

    fn pass(&mut self, count: usize, next: Next) -> Next {
        self.at += count;
        next
    }

    fn pass_joint(&mut self, count: usize, next: Next) -> Next {
        if self.open.is_empty() && !self.in_last_operand {
            self.joints.push(self.at);
        }
        self.pass(count, next)
    }

    fn begin_last_operand(&mut self) {
        self.in_last_operand |= self.open.is_empty();
    }

    /// Passes the next token, and all up to and with the first for which `is_end` holds.
    fn pass_through(&mut self, is_end: impl Fn(&[TokenTree]) -> bool) -> Next {
        let rest = self.rest();
        let stop = (1..rest.len()).find(|&at| is_end(&rest[at..]) || is_punct(&rest[at], ';'));
        match stop {
            Some(at) if is_end(&rest[at..]) => self.pass(at + 1, Next::Operand),
            _ => self.pass(stop.unwrap_or(rest.len()), Next::Nothing),
        }
    }

    fn operand(&mut self) -> Next {
        let rest = self.rest();
        match rest.first() {
            None => Next::Nothing,
            Some(TokenTree::Group(group)) if group.delimiter() == Delimiter::Brace => {
                let is_body = self.until == Until::Braces && self.at + 1 == self.tokens.len();
                if is_body { Next::Nothing } else { self.block() }
            }
            Some(TokenTree::Group(_) | TokenTree::Literal(_)) => self.pass(1, Next::Operator),
            Some(TokenTree::Ident(ident)) => self.word(&ident.to_string()),
            Some(TokenTree::Punct(_)) => match operator(rest).unwrap_or_default() {
                ".." | "..=" if self.until == Until::Range => Next::Nothing,
                range @ (".." | "..=") if self.at == 0 => {
                    self.pass_joint(range.len(), Next::Operand)
                }
                range @ (".." | "..=") => {
                    self.begin_last_operand();
                    self.pass(range.len(), Next::Operand)
                }
                prefix @ ("!" | "-" | "*" | "&" | "&&" | "::") => {
                    self.pass(prefix.len(), Next::Operand)
                }
                "<" | "<<" => self.pass(angles(rest), Next::Operator),
                "|" | "||" => {
                    let next = self.pass_through(|tokens| is_punct(&tokens[0], '|'));
                    if operator(self.rest()) != Some("->") {
                        self.begin_last_operand();
                    }
                    next
                }
                // A closure's return type, and the block that it then must have.
                "->" if self.at > 0 && is_punct(&self.tokens[self.at - 1], '|') => {
                    self.pass_through(|tokens| delimiter(tokens) == Some(Delimiter::Brace));
                    Next::Operator
                }
                // A label has a `:`, except after `break` and `continue`.
                "'" => {
                    let has_colon = rest.get(2).is_some_and(|token| is_punct(token, ':'));
                    self.pass(2 + usize::from(has_colon), Next::Operand)
                }
                _ => Next::Nothing,
            },
        }
    }

    fn word(&mut self, word: &str) -> Next {
        match word {
            "if" => self.open.push(Open::If),
            "match" | "while" => self.open.push(Open::Other),
            "for" => {
                self.open.push(Open::Other);
                return self.pass_through(|tokens| token::word(tokens).is_some_and(|w| w == "in"));
            }
            "let" => {
                self.at += token::pattern_end(self.rest());
                if operator(self.rest()) != Some("=") {
                    return Next::Nothing;
                }
            }
            "ready"
                if token::is_ready_query(self.rest()) && !self.begins_line(&self.rest()[1..]) =>
            {
                return self.pass(2, Next::Operator);
            }
            "else" => return Next::Nothing,
            "raw" if self.is_raw_borrow() => {}
            "return" | "break" => self.begin_last_operand(),
            _ if is_keyword(word) => {}
            _ => return self.pass(1, Next::Operator),
        }
        self.pass(1, Next::Operand)
    }

    fn block(&mut self) -> Next {
        self.at += 1;
        let ends_statement = self.until == Until::Statement
            && self.open.is_empty()
            && is_block_like(self.tokens)
            && !matches!(operator(self.rest()), Some("." | "?"));
        if ends_statement {
            Next::Nothing
        } else {
            Next::Operator
        }
    }

    fn operator(&mut self) -> Next {
        let rest = self.rest();
        match rest.first() {
            Some(TokenTree::Group(group)) if group.delimiter() == Delimiter::Brace => self.braces(),
            Some(TokenTree::Group(_)) => self.pass(1, Next::Operator),
            Some(TokenTree::Ident(ident)) if ident == "as" => {
                self.pass_joint(1 + cast_type(&rest[1..]), Next::Operator)
            }
            Some(TokenTree::Punct(_)) => match operator(rest).unwrap_or_default() {
                ".." | "..=" if self.until == Until::Range => Next::Nothing,
                "?" => self.pass(1, Next::Operator),
                "!" if self.follows_path() && delimiter(&rest[1..]).is_some() => {
                    self.pass(2, Next::Operator)
                }
                "" | ";" | "," | ":" | "=>" | "->" | "!" | "#" | "'" | "@" | "$" | "~" => {
                    Next::Nothing
                }
                "." if self.begins_line(&rest[1..]) => self.pass(1, Next::Nothing),
                "." => self.pass(1 + member(&rest[1..]), Next::Operator),
                "::" => self.pass(2 + member(&rest[2..]), Next::Operator),
                binary => self.pass_joint(binary.len(), Next::Operand),
            },
            _ => Next::Nothing,
        }
    }

    /// Braces after an operand: the block of an open keyword, or a struct literal.
    fn braces(&mut self) -> Next {
        match self.open.pop() {
            Some(Open::If) if word(&self.rest()[1..]).is_some_and(|word| word == "else") => {
                self.pass(2, Next::Operand)
            }
            Some(_) => self.block(),
            None if self.until != Until::Braces && self.follows_path() => {
                self.pass(1, Next::Operator)
            }
            None => Next::Nothing,
        }
    }

    /// Whether the word after a `.` is no member, but the next line, as in `c. after 1s`.
    fn begins_line(&self, tokens: &[TokenTree]) -> bool {
        let Some(first) = word(tokens).filter(|word| self.starts.words.contains(&&**word)) else {
            return false;
        };
        match tokens.get(1) {
            Some(TokenTree::Ident(next)) => {
                let next = next.to_string();
                self.starts.reserved.contains(&&*first)
                    || !is_keyword(&next) && !self.starts.words.contains(&&*next)
            }
            Some(TokenTree::Group(group)) => {
                self.starts.before_braces.contains(&&*first)
                    && group.delimiter() == Delimiter::Brace
                    && self.until != Until::Braces
                    && self.open.is_empty()
            }
            next => matches!(next, Some(TokenTree::Literal(_))),
        }
    }

    fn is_raw_borrow(&self) -> bool {
        let kind = word(&self.rest()[1..]).unwrap_or_default();
        matches!(&*kind, "const" | "mut") && self.at > 0 && is_punct(&self.tokens[self.at - 1], '&')
    }

    fn follows_path(&self) -> bool {
        match &self.tokens[..self.at] {
            [before @ .., dot, TokenTree::Ident(_)] => {
                let ends_range = before.last().is_some_and(|first| is_punct(first, '.'));
                !is_punct(dot, '.') || ends_range
            }
            [.., last] => matches!(last, TokenTree::Ident(_)) || is_punct(last, '>'),
            [] => false,
        }
    }
}

/// What follows `.` or `::`.
fn member(tokens: &[TokenTree]) -> usize {
    match tokens.first() {
        Some(TokenTree::Ident(ident)) => usize::from(!is_keyword(&ident.to_string())),
        Some(TokenTree::Literal(_)) => 1,
        _ => angles(tokens),
    }
}

/// The type after `as`. If that has a mistake, its first word.
fn cast_type(tokens: &[TokenTree]) -> usize {
    let end = tokens.iter().position(|token| is_punct(token, ';'));
    let line = &tokens[..end.unwrap_or(tokens.len())];
    let measure = |input: ParseStream| {
        Type::without_plus(input)?;
        Ok(line.len() - input.parse::<TokenStream>()?.into_iter().count())
    };
    let measured = measure.parse2(stream(line));
    measured.unwrap_or_else(|_| member(tokens))
}
