//! The arguments and the `let`s of a state.

use proc_macro2::TokenStream;

use super::keywords::expression_length;
use super::parser::Parser;
use super::step_start::gives_result;
use super::tree::{Notes, Variable};
use crate::tokens::extent::Until;
use crate::tokens::{self, Cursor};

impl Parser<'_> {
    /// All that stands in the parentheses after a state's name.
    pub fn state_arguments(&mut self, input: &mut Cursor) -> Vec<Variable> {
        let mut arguments = Vec::new();
        while !input.is_empty() {
            let argument = self.annotated(input, |parser, input, notes| {
                let mut variable = parser.variable(input, notes, str::to_owned)?;
                if input.eat_operator("=") {
                    variable.value = Some(parser.value(input, Some(&variable.ty)));
                }
                Some(variable)
            });
            let is_broken = matches!(argument, Some(None));
            arguments.extend(argument.flatten());
            if is_broken || !input.eat_operator(",") && !input.is_empty() {
                if !is_broken {
                    self.expected(input, "`,` between arguments");
                }
                self.gave_up = true;
                break;
            }
        }
        arguments
    }

    /// What follows `let` among the lines of a state.
    pub fn state_let(&mut self, input: &mut Cursor, notes: Notes) -> Option<Variable> {
        let Some(mut variable) = self.variable(input, notes, |it| format!("let {it} = …;"))
        else {
            self.skip_line(input);
            return None;
        };
        if !input.eat_operator("=") {
            self.expected(input, "`=` and a value: a variable has one from the start");
        } else if gives_result(input.rest()) {
            self.error(input.span(), "a state's `let` has its value at entry, so it cannot wait for one: move it into the `sequence`");
        } else {
            let length = expression_length(input.rest(), Until::End);
            let is_tried = length > 1 && tokens::is_punct(&input.rest()[length - 1], '?');
            let mut value = self.value(input, Some(&variable.ty));
            if is_tried {
                self.error(input.previous_span(), "entering a state cannot fail: move this `let` into the `sequence`, or make it an argument");
                value.code.tokens = TokenStream::new();
                self.otherwise(input);
                input.blame();
            }
            self.semicolon(input);
            variable.value = Some(value);
            return Some(variable);
        }
        self.gave_up = true;
        self.skip_line(input);
        None
    }
}
