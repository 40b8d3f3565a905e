//! From Rust's `Debug` text to a [`Literal`].

use super::literal::Literal;
use crate::serial::duration_text;
use crate::std_prelude::*;

/// Parsing and reading recurse once for each level, on the game's stack.
pub const MOST_LEVELS: usize = 32;

type Parsed<T> = Result<T, String>;

pub fn parse(text: &str) -> Parsed<Literal> {
    let mut parser = Parser { rest: text };
    let value = parser.value(MOST_LEVELS)?;
    if parser.rest.trim().is_empty() {
        Ok(value)
    } else {
        Err(parser.expected("the end"))
    }
}

struct Parser<'a> {
    rest: &'a str,
}

impl<'a> Parser<'a> {
    fn value(&mut self, levels: usize) -> Parsed<Literal> {
        let too_deep = || format!("a value may nest {MOST_LEVELS} levels deep at most");
        let levels = levels.checked_sub(1).ok_or_else(too_deep)?;
        for quote in ['"', '\''] {
            if self.eat(quote) {
                return self.text(quote);
            }
        }
        if self.eat('[') {
            return self.items(']', levels);
        }
        if let Some(group) = self.group(levels)? {
            return Ok(group);
        }
        let word = self.word()?;
        if let Some(scalar) = scalar(word) {
            return Ok(scalar);
        }
        if !word.starts_with(|c: char| c.is_alphabetic() || c == '_') {
            return Err(format!("`{word}` is not a number or a duration"));
        }
        let mut name = word;
        while let Some(rest) = self.rest.strip_prefix("::") {
            self.rest = rest;
            name = self.word()?;
        }
        Ok(match (name, self.group(levels)?) {
            (_, None) => Literal::Word(name.into()),
            ("Some", Some(Literal::List(mut items))) if items.len() == 1 => {
                Literal::Some(items.remove(0).into())
            }
            (_, Some(content)) => Literal::Named(name.into(), content.into()),
        })
    }

    fn group(&mut self, levels: usize) -> Parsed<Option<Literal>> {
        if self.eat('(') {
            self.items(')', levels).map(Some)
        } else if self.eat('{') {
            self.items('}', levels).map(Some)
        } else {
            Ok(None)
        }
    }

    /// Braces hold a map, or a set if the first item has no colon.
    fn items(&mut self, close: char, levels: usize) -> Parsed<Literal> {
        let (mut items, mut entries) = (Vec::new(), Vec::new());
        while !self.eat(close) {
            let item = self.value(levels)?;
            if close == '}' && items.is_empty() && self.eat(':') {
                entries.push((item, self.value(levels)?));
            } else if entries.is_empty() {
                items.push(item);
            } else {
                return Err(self.expected("`:`"));
            }
            if !self.eat(',') && !self.rest.starts_with(close) {
                return Err(self.expected(&format!("`,` or `{close}`")));
            }
        }
        Ok(if close == '}' && items.is_empty() {
            Literal::Map(entries)
        } else {
            Literal::List(items)
        })
    }

    fn text(&mut self, quote: char) -> Parsed<Literal> {
        let (mut text, mut letters) = (String::new(), self.rest.chars());
        loop {
            match letters.next() {
                None => return Err(format!("a closing {quote} is missing")),
                Some('\\') => text.push(escaped(&mut letters).ok_or("an escape is not Rust's")?),
                Some(letter) if letter == quote => break,
                Some(letter) => text.push(letter),
            }
        }
        self.rest = letters.as_str();
        Ok(Literal::Text(text))
    }

    fn word(&mut self) -> Parsed<&'a str> {
        let is_end = |c: char| !c.is_alphanumeric() && !"_.+-".contains(c);
        let (word, rest) = (self.rest).split_at(self.rest.find(is_end).unwrap_or(self.rest.len()));
        if word.is_empty() {
            return Err(self.expected("a value"));
        }
        self.rest = rest;
        Ok(word)
    }

    fn eat(&mut self, mark: char) -> bool {
        self.rest = self.rest.trim_start();
        let rest = self.rest.strip_prefix(mark);
        rest.map(|rest| self.rest = rest).is_some()
    }

    fn expected(&self, what: &str) -> String {
        match self.rest.trim().chars().take(20).collect::<String>() {
            found if found.is_empty() => format!("expected {what}, but the text ends"),
            found => format!("expected {what} before `{found}`"),
        }
    }
}

fn scalar(word: &str) -> Option<Literal> {
    let is_numeric = word.starts_with(|c: char| c.is_ascii_digit() || "+-.".contains(c));
    match word {
        "true" | "false" => Some(Literal::Bool(word == "true")),
        "None" => Some(Literal::None),
        "null" => Some(Literal::Null),
        "inf" | "-inf" | "NaN" => word.parse().ok().map(Literal::Float),
        _ if is_numeric => {
            let digits = word.replace('_', "");
            let float = || digits.parse().ok().filter(|it: &f64| it.is_finite());
            (digits.parse().ok().map(Literal::Unsigned))
                .or_else(|| {
                    digits
                        .parse()
                        .ok()
                        .filter(|it| *it < 0)
                        .map(Literal::Negative)
                })
                .or_else(|| float().map(Literal::Float))
                // The type is left to say that a duration cannot be negative.
                .or_else(|| {
                    duration_text::parse(word.trim_start_matches('-'))
                        .map(|_| Literal::Word(word.into()))
                })
        }
        _ => None,
    }
}

fn escaped(letters: &mut core::str::Chars<'_>) -> Option<char> {
    Some(match letters.next()? {
        'n' => '\n',
        'r' => '\r',
        't' => '\t',
        '0' => '\0',
        'u' => {
            let (digits, rest) = letters.as_str().strip_prefix('{')?.split_once('}')?;
            *letters = rest.chars();
            char::from_u32(u32::from_str_radix(digits, 16).ok()?)?
        }
        letter @ ('\\' | '"' | '\'') => letter,
        _ => return None,
    })
}
