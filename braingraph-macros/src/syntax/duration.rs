//! Durations, and the unit literals `2s` and `250ms`.

use proc_macro2::{Delimiter, TokenStream, TokenTree};
use quote::ToTokens;
use syn::Type;

use super::keywords::expression_length;
use super::number::{Number, unit_meant};
use super::parser::Parser;
use super::tree::{Duration, Value};
use crate::tokens::Cursor;
use crate::tokens::extent::Until;

impl Parser<'_> {
    pub fn duration(&mut self, input: &mut Cursor, until: Until) -> Duration {
        self.maybe_duration(input, until, true)
    }

    /// An expression, or a unit literal, for a place of the type `ty` if that is known.
    pub fn value(&mut self, input: &mut Cursor, ty: Option<&Type>) -> Value {
        let last_word = ty.to_token_stream().into_iter().last();
        let is_duration = last_word.is_some_and(|word| word.to_string() == "Duration");
        self.maybe_duration(input, Until::End, is_duration)
    }

    /// An expression that may be a unit literal. If it `must_be` a duration, an integer is refused.
    fn maybe_duration(&mut self, input: &mut Cursor, until: Until, must_be: bool) -> Duration {
        let length = expression_length(input.rest(), until);
        // As in `wait(1s);`.
        if let ([TokenTree::Group(group), ..], 1) = (input.rest(), length)
            && group.delimiter() == Delimiter::Parenthesis
            && let mut inside = Cursor::inside(group)
            && let [TokenTree::Literal(_)] = inside.rest()
        {
            input.skip(1);
            return self.maybe_duration(&mut inside, until, must_be);
        }
        let number = match (input.rest(), length) {
            ([TokenTree::Literal(literal), ..], 1) => Number::new(literal),
            _ => None,
        };
        let spaced_unit = input
            .ahead(1)
            .first()
            .and_then(|next| unit_meant(&next.to_string()));
        let Some(number) = number.filter(|number| {
            !number.is_rust() || must_be && (!number.is_float || spaced_unit.is_some())
        }) else {
            let what = if must_be {
                "a duration, such as `2s` or `250ms`"
            } else {
                "a value"
            };
            let code = self.expression(input, until, what);
            return Duration { code, nanos: None };
        };

        let mut code = self.verbatim(input, 1);
        let nanos = number.nanos();
        if nanos.is_none() {
            input.skip(usize::from(spaced_unit.is_some()));
            self.error(code.first, number.mend(spaced_unit));
            code.tokens = TokenStream::new();
        }
        Duration { code, nanos }
    }
}
