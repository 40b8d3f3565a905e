//! The pieces of Rust in a block.

use super::keywords::{at_keyword_and_operand, expression_length};
use super::parser::Parser;
use super::step_start::gives_result;
use super::stray::{outer_return, stray};
use super::tree::Code;
use crate::tokens::extent::Until;
use crate::tokens::{self, Cursor, label};

impl Parser<'_> {
    /// The next `length` tokens, as they are.
    pub fn verbatim(&self, input: &mut Cursor, length: usize) -> Code {
        let first = input.span();
        let tokens = input.take(length);
        Code {
            label: label::expression(&tokens),
            tokens,
            first,
            last: input.previous_span(),
            lint_levels: self.lint_levels.clone(),
        }
    }

    /// The next `length` tokens, which must be plain Rust.
    pub fn rust(&mut self, input: &mut Cursor, length: usize) -> Code {
        let mut code = self.verbatim(input, length);
        let mistake = stray(code.tokens.clone()).map(|it| (it.span, it.message));
        let mistake = mistake.or_else(|| {
            let message = "this is plain Rust, from which `return` cannot end the routine: make it a step, as in `if condition { return; }`";
            self.enclosing.as_ref()?;
            Some((outer_return(code.tokens.clone())?, message.to_owned()))
        });
        if let Some((span, message)) = mistake {
            self.error(span, message);
            self.skip_tokens(std::mem::take(&mut code.tokens));
        }
        code
    }

    pub fn expression(&mut self, input: &mut Cursor, until: Until, what: &str) -> Code {
        let length = expression_length(input.rest(), until);
        if length == 0 {
            self.expected(input, what);
        }
        self.rust(input, length)
    }

    pub fn condition(&mut self, input: &mut Cursor, until: Until) -> Code {
        // In `1 if run cooldown 2s => …`, `run` is the user's own name.
        if gives_result(input.rest())
            && at_keyword_and_operand(input)
            && tokens::word(input.ahead(1)).is_none_or(|it| it != "cooldown")
        {
            self.error(input.span(), "a step is no condition: take its result first, as in `let x: Type = call …;`, or its failure with `else`");
            input.skip(1);
            let mut code = self.expression(input, until, "a condition");
            self.skip_tokens(std::mem::take(&mut code.tokens));
            return code;
        }
        self.expression(input, until, "a condition")
    }

    /// `if cond`, where that comes next. No other word can, so a misspelling is taken too.
    pub fn guard(&mut self, input: &mut Cursor) -> Option<Code> {
        let has_operand = at_keyword_and_operand(input);
        if has_operand && input.at_word("when") && !ends_with_arrow(input) {
            self.error(
                input.span(),
                "a condition is added with `if` here, not `when`",
            );
            input.skip(1);
        } else {
            self.keyword(input, &["if"], has_operand && !input.at_word("on"))?;
        }
        Some(self.condition(input, Until::End))
    }

    pub fn block(&mut self, input: &mut Cursor, example: &str) -> Option<Code> {
        if input.at_braces() {
            return Some(self.rust(input, 1));
        }
        self.braces(input, example);
        None
    }
}

/// Whether the line ahead is a rule of its own.
fn ends_with_arrow(input: &Cursor) -> bool {
    let condition = expression_length(input.ahead(1), Until::End);
    tokens::operator(input.ahead(1 + condition)) != Some(";")
}
