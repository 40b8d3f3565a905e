//! Printing tokens on one line, as a person would write them.
//!
//! The compiler's own printing varies with its version and with the source's layout, and a label
//! must vary with neither. `prettyplease` would do, but only for code that parses, and it would
//! add to every user's clean build.

use proc_macro2::{Delimiter, Group, TokenStream, TokenTree};

use super::extent;
use super::token::{delimiter, is_keyword, is_punct, operator, word};

/// The label of an expression, a pattern or a block.
pub fn expression(tokens: &TokenStream) -> String {
    print(&Vec::from_iter(tokens.clone()), false)
}

/// The label of a type or a header, where each `<` opens generics.
pub fn ty(tokens: &TokenStream) -> String {
    print(&Vec::from_iter(tokens.clone()), true)
}

fn print(tokens: &[TokenTree], is_type: bool) -> String {
    let mut printer = Printer {
        text: String::new(),
        last: Last::Prefix,
        is_type,
        generics_end: 0,
        in_closure_head: false,
    };
    let mut at = 0;
    while at < tokens.len() {
        at += printer.next(tokens, at);
    }
    printer.text
}

/// What was printed last.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Last {
    /// Something that the next token clings to, such as `!` or `.`.
    Prefix,
    /// The end of an operand, which a call's parentheses cling to.
    Operand,
    /// Something with a space after it, such as `,`, `+` or `if`.
    Separator,
}

struct Printer {
    text: String,
    last: Last,
    is_type: bool,
    /// Where the outermost `<…>` that is open ends.
    generics_end: usize,
    in_closure_head: bool,
}

impl Printer {
    /// Writes `text`, with a space before it unless it `clings` or the last token does.
    fn write(&mut self, text: &str, clings: bool, kind: Last) {
        if !clings && self.last != Last::Prefix {
            self.text.push(' ');
        }
        self.text.push_str(text);
        self.last = kind;
    }

    /// Prints what begins at `at`, and gives its length in tokens.
    fn next(&mut self, tokens: &[TokenTree], at: usize) -> usize {
        match &tokens[at] {
            TokenTree::Literal(literal) => self.write(&literal.to_string(), false, Last::Operand),
            TokenTree::Ident(ident) => {
                let word = ident.to_string();
                let is_lifetime = at > 0 && is_punct(&tokens[at - 1], '\'');
                let spaced = is_lifetime || is_keyword(&word);
                self.write(
                    &word,
                    false,
                    if spaced {
                        Last::Separator
                    } else {
                        Last::Operand
                    },
                );
            }
            TokenTree::Group(group) => self.group(group, self.is_type || at < self.generics_end),
            TokenTree::Punct(_) if is_doc_comment(&tokens[at..]) => return 2,
            TokenTree::Punct(_) => return self.punctuation(tokens, at),
        }
        1
    }

    fn group(&mut self, group: &Group, is_type: bool) {
        let is_call = self.last == Last::Operand;
        let mut tokens = Vec::from_iter(group.stream());
        let commas = tokens.iter().filter(|token| is_punct(token, ',')).count();
        let is_lone_tuple = group.delimiter() == Delimiter::Parenthesis && !is_call && commas == 1;
        tokens.pop_if(|last| is_punct(last, ',') && !is_lone_tuple);

        let inner = print(&tokens, is_type);
        match group.delimiter() {
            Delimiter::Brace if inner.is_empty() => self.write("{}", false, Last::Separator),
            Delimiter::Brace => self.write(&format!("{{ {inner} }}"), false, Last::Separator),
            Delimiter::Bracket => self.write(&format!("[{inner}]"), is_call, Last::Operand),
            _ => self.write(&format!("({inner})"), is_call, Last::Operand),
        }
    }

    fn punctuation(&mut self, tokens: &[TokenTree], at: usize) -> usize {
        let rest = &tokens[at..];
        let after_operand = self.last == Last::Operand;
        if is_punct(&rest[0], '<') && at >= self.generics_end && self.opens_generics(tokens, at) {
            self.generics_end = at + extent::angles(rest);
        }
        let in_generics = at < self.generics_end;

        let mut text = operator(rest).unwrap_or("?");
        if in_generics && text.starts_with(['<', '>']) || self.in_closure_head && text == "||" {
            text = &text[..1];
        }
        let after = &rest[text.len()..];
        let (clings, kind) = match text {
            "<" if in_generics => (after_operand, Last::Prefix),
            ">" if in_generics => (true, Last::Operand),
            "," if in_generics && after.first().is_some_and(|next| is_punct(next, '>')) => {
                return 1;
            }
            "," | ";" | ":" => (true, Last::Separator),
            "." => (true, Last::Prefix),
            "?" if !self.is_type => (true, Last::Operand),
            ".." | "..=" if operator(after) == Some("=>") => (after_operand, Last::Separator),
            "::" | ".." | "..=" => (after_operand, Last::Prefix),
            "!" if after_operand => (true, Last::Operand),
            "|" if self.in_closure_head => {
                self.in_closure_head = false;
                (true, Last::Separator)
            }
            "|" if !after_operand && !self.text.ends_with('}') => {
                self.in_closure_head = true;
                (false, Last::Prefix)
            }
            "'" | "#" | "$" | "?" => (false, Last::Prefix),
            "!" | "-" | "*" | "&" | "&&" if !after_operand => (false, Last::Prefix),
            _ => (false, Last::Separator),
        };
        self.write(text, clings, kind);
        text.len()
    }

    /// Tells `Vec<u8>` and `f::<T>` from `a < b`. A wrong guess costs only spaces.
    fn opens_generics(&self, tokens: &[TokenTree], at: usize) -> bool {
        let is_type_name = |name: String| {
            name.starts_with(char::is_uppercase) && name.contains(char::is_lowercase)
        };
        self.is_type
            || self.last != Last::Operand
            || word(&tokens[at - 1..]).is_some_and(is_type_name)
                && tokens[at..].iter().any(|token| is_punct(token, '>'))
    }
}

fn is_doc_comment(tokens: &[TokenTree]) -> bool {
    let [hash, TokenTree::Group(group), ..] = tokens else {
        return false;
    };
    is_punct(hash, '#')
        && delimiter(&tokens[1..]) == Some(Delimiter::Bracket)
        && word(&Vec::from_iter(group.stream())).is_some_and(|word| word == "doc")
}

#[cfg(test)]
mod tests {
    use super::*;

    fn label(source: &str) -> String {
        expression(&source.parse().unwrap())
    }

    #[test]
    fn well_written_code_comes_out_as_it_went_in() {
        for source in [
            "c.in_range(p.melee) && !c.busy()",
            "c.get::<Vec<Hp>>().len() as f32 > -1.5 * *x",
            "a < b && c > d || a << 2 >= v[0].1",
            "Signal::Hit { from, .. } | Signal::Roll(n @ 1..=6)",
            "c.all().any(|e| e.hp < 3 | 4) || matches!(x?, Some(_))",
            "{ let v: Vec<u8> = vec![1; 2]; if let Some(x) = f(&mut v) { *c += (x,).0; } else {} }",
            "<T as Trait>::f(move || 1, &&x, ::core::f32::MAX)",
        ] {
            assert_eq!(label(source), source);
        }
        let header = "Grunt<'a, C: Enemy<Id = u8> + ?Sized>(c: &mut Ctx<'a, C>) where C: Send";
        assert_eq!(ty(&header.parse().unwrap()), header);
    }

    #[test]
    fn layout_comments_and_trailing_commas_change_nothing() {
        assert_eq!(
            label("! c . near :: < A , > (\n a ,/* why */ - 1 ,\n)&&!{ /// Why.\n x=-y }"),
            "!c.near::<A>(a, -1) && !{ x = -y }"
        );
    }
}
