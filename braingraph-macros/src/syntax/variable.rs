//! The steps that give a variable or a field its value: `let`, `for`, and `place = run …`.

use proc_macro2::{Delimiter, TokenStream, TokenTree};
use quote::ToTokens;

use super::keywords::expression_length;
use super::parser::Parser;
use super::step_start::gives_result;
use super::tree::{Labelled, Notes, Sink, StepKind, Value, Variable};
use crate::tokens::extent::Until;
use crate::tokens::shape::Shape;
use crate::tokens::{self, Cursor, label};

impl Parser<'_> {
    /// `name: Type` or `mut name: Type`. `example` writes the whole form around those.
    pub fn variable(
        &mut self,
        input: &mut Cursor,
        notes: Notes,
        example: fn(&str) -> String,
    ) -> Option<Variable> {
        let is_mut = input.eat_word("mut");
        let what = format!("one name and its type, as in `{}`", example("name: Type"));
        if is_pattern(input) {
            self.expected(input, what);
            self.gave_up = true;
            return None;
        }
        let name = if is_mut {
            self.name(input, &what)
        } else {
            self.binding(input, &what)
        };
        // The later steps would each complain of the name, or of its type.
        self.gave_up |= name.is_none() || !input.at_operator(":");
        let name = name?;
        let ty = if input.eat_operator(":") {
            self.ty(input)?
        } else {
            let form = example(&format!("{}{name}: Type", if is_mut { "mut " } else { "" }));
            self.error(
                name.span(),
                format!("`{name}` is kept in the brain, so it needs a type: write `{form}`"),
            );
            syn::parse_quote!(())
        };
        Some(Variable {
            name,
            ty,
            is_mut,
            was: notes.was,
            value: None,
        })
    }

    /// What follows `let`.
    pub fn let_step(&mut self, input: &mut Cursor, notes: Notes) -> Option<Labelled> {
        if matches!(input.word().as_deref(), Some("Some" | "Ok")) && is_pattern(input) {
            self.diagnostics.error_on(
                input.take(2),
                "a `let` step takes no pattern: write `let name: Type = value? else { … };`",
            );
            self.gave_up = true;
            return None;
        }
        if input.at_word("_") && tokens::operator(input.ahead(1)) == Some("=") {
            let mend = if gives_result(input.ahead(2)) {
                "remove `let _ =`"
            } else {
                "write `_ = …;`"
            };
            self.error(
                input.span(),
                format!("a `let` step keeps its value: to drop it, {mend}"),
            );
            return None;
        }
        let variable = self.variable(input, notes, |it| format!("let {it} = …;"))?;
        let head = format!("let {}", variable_label(&variable));
        if !input.eat_operator("=") {
            self.expected(input, "`=` and a value: a variable has one from the start");
            self.gave_up = true;
            return None;
        }
        if gives_result(input.rest()) {
            return Some(self.result_into(input, &head, Sink::Let(Box::new(variable))));
        }

        if input.at_word("wait") && tokens::word(input.ahead(1)).is_some_and(|it| it == "on") {
            let name = &variable.name;
            self.error(input.span(), format!(
                "`wait on` gives no value: declare `let mut {name}` before it, and write `wait on Pattern => {{ {name} = …; }}`"
            ));
            self.gave_up = true;
            return None;
        }

        let length = expression_length(input.rest(), Until::End);
        let is_tried = length > 1 && tokens::is_punct(&input.rest()[length - 1], '?');
        let value = if is_tried {
            self.tried_value(input, length - 1)
        } else {
            self.value(input, Some(&variable.ty))
        };
        let otherwise = if is_tried {
            self.otherwise(input)
        } else {
            self.needless_else(input);
            None
        };
        let label = format!(
            "{head} = {}{}",
            value.code.label,
            if is_tried { "?" } else { "" }
        );
        Some((
            label,
            StepKind::Let {
                variable,
                value,
                is_tried,
                otherwise,
            },
        ))
    }

    /// The next `length` tokens, and the `?` after them.
    fn tried_value(&mut self, input: &mut Cursor, length: usize) -> Value {
        let is_operand = matches!(
            Shape::of(&input.rest()[..length]),
            Shape::Other | Shape::Struct
        );
        let mut code = self.rust(input, length);
        if !is_operand {
            self.error(
                input.span(),
                "a final `?` tries the whole value: put the value in parentheses, or give this part a `let` of its own",
            );
            code.tokens = TokenStream::new();
        }
        input.skip(1);
        Value { code, nanos: None }
    }

    fn needless_else(&mut self, input: &mut Cursor) {
        if input.at_word("else") {
            self.error(
                input.span(),
                "this `let` cannot fail: end its value with `?`, or remove the `else`",
            );
            self.otherwise(input);
        }
    }

    /// What follows `for`, where the item has a type.
    pub fn for_step(&mut self, input: &mut Cursor, notes: Notes) -> Option<Labelled> {
        let variable = self.variable(input, notes, |it| format!("for {it} in … {{ … }}"))?;
        if !input.eat_word("in") {
            self.expected(input, "`in`");
            return None;
        }
        let items = self.expression(input, Until::Braces, "the items, such as a list or a range");
        let label = format!("for {} in {}", variable_label(&variable), items.label);
        let body = self.loop_body(input, &label);
        Some((
            label,
            StepKind::For {
                variable,
                items,
                body,
            },
        ))
    }

    /// `place = run …` or `place = call …`, where the place is `length` tokens long.
    pub fn assignment(&mut self, input: &mut Cursor, length: usize) -> Labelled {
        let place = self.verbatim(input, length);
        input.skip(1);
        self.result_into(input, &place.label.clone(), Sink::Place(place))
    }

    fn result_into(&mut self, input: &mut Cursor, head: &str, sink: Sink) -> Labelled {
        let is_run = input.at_word("run");
        input.skip(1);
        let (label, kind) = if is_run {
            self.run(input, Some(sink))
        } else {
            self.call(input, Some(sink))
        };
        (format!("{head} = {label}"), kind)
    }
}

fn variable_label(variable: &Variable) -> String {
    let prefix = if variable.is_mut { "mut " } else { "" };
    format!(
        "{prefix}{}: {}",
        variable.name,
        label::ty(&variable.ty.to_token_stream())
    )
}

/// Whether more than a name stands where a variable is declared.
fn is_pattern(input: &Cursor) -> bool {
    let after = input.ahead(1);
    matches!(
        tokens::delimiter(after),
        Some(Delimiter::Parenthesis | Delimiter::Brace)
    ) || matches!(tokens::operator(after), Some("::" | "@"))
}

/// Whether the `for` ahead gives its item a type, which plain Rust cannot.
pub fn is_typed_for(tokens: &[TokenTree]) -> bool {
    let [TokenTree::Ident(word), rest @ ..] = tokens else {
        return false;
    };
    let rest = &rest[usize::from(tokens::word(rest).is_some_and(|word| word == "mut"))..];
    word == "for"
        && tokens::operator(rest.get(1..).unwrap_or_default()) == Some(":")
        && !matches!(rest[0], TokenTree::Punct(_))
}
