//! Routines, and the steps `call` and `return`.

use proc_macro2::{Delimiter, Ident, TokenStream, TokenTree};
use syn::Type;
use syn::ext::IdentExt;

use super::parser::Parser;
use super::step_start::gives_result;
use super::tree::{
    Action, Arguments, Call, Labelled, Notes, Routine, Signature, Sink, State, StepKind, Value,
};
use crate::tokens::extent::{self, Until};
use crate::tokens::{self, Cursor, label};

/// The routine whose steps are being read.
#[derive(Clone)]
pub struct Enclosing {
    name: Ident,
    output: Option<Type>,
    is_doubtful: bool,
}

impl Enclosing {
    pub fn new(name: &Ident, signature: &Signature) -> Self {
        Self {
            name: name.clone(),
            output: signature.output.clone(),
            is_doubtful: signature.is_doubtful,
        }
    }
}

impl Parser<'_> {
    /// What follows `routine`.
    pub fn routine(&mut self, input: &mut Cursor, notes: Notes) {
        if self.state_depth > 0 && self.exported.is_none() {
            self.error(
                input.previous_span(),
                "a routine is for the whole brain: move it out of the state",
            );
        }
        let Some(name) = self.name(input, "a name, as in `routine Look(times: u32) { … }`")
        else {
            self.gave_up = true;
            return self.skip_line(input);
        };
        let mut signature = Signature::default();
        if let Some(group) = input.eat_group(Delimiter::Parenthesis) {
            self.parameters(&mut Cursor::inside(&group), &mut signature);
        } else {
            self.expected(
                input,
                format!("parentheses, as in `routine {name}() {{ … }}`"),
            );
            input.skip(extent::angles(input.rest()));
            self.gave_up |= input.eat_group(Delimiter::Parenthesis).is_some();
            signature.is_doubtful = true;
        }
        self.output(input, &mut signature);

        let outer = self.enclosing.replace(Enclosing::new(&name, &signature));
        let steps = self.steps(input, &format!("routine {name}() {{ … }}"));
        self.enclosing = outer;
        if self.is_discarding {
            self.compiled_out_routines.push(name.unraw().to_string());
        } else {
            self.routines.push(Routine {
                notes,
                name,
                signature,
                steps,
            });
        }
    }

    /// The arguments that a routine declares, up to the end of `input`.
    pub fn parameters(&mut self, input: &mut Cursor, signature: &mut Signature) {
        while !input.is_empty() {
            let argument = self.annotated(input, |parser, input, notes| {
                let variable = parser.variable(input, notes, str::to_owned)?;
                if input.eat_operator("=") {
                    parser.error(input.previous_span(), "only a state's argument has a default: remove it, and give the value in each `call`");
                    parser.value(input, None);
                    signature.is_doubtful = true;
                }
                Some(variable)
            });
            let is_broken = matches!(argument, Some(None));
            signature.arguments.extend(argument.flatten());
            if !is_broken && (input.eat_operator(",") || input.is_empty()) {
                continue;
            }
            if !is_broken {
                self.expected(input, "`,` between arguments");
            }
            self.gave_up = true;
            signature.is_doubtful = true;
            return;
        }
    }

    /// `-> Type`, where that comes next. Gives what it read.
    pub fn output(&mut self, input: &mut Cursor, signature: &mut Signature) -> TokenStream {
        if !input.at_operator("->") {
            return TokenStream::new();
        }
        let length = extent::output(input.ahead(2));
        let written = tokens::stream(&input.rest()[..2 + length]);
        input.skip(2);
        let output = self.ty_of_length(input, length);
        signature.is_doubtful |= output.is_none();
        signature.output = output;
        written
    }

    /// Makes the one state of a `routine!`, and moves the sequence from the root into it.
    pub fn export(&mut self, root: &mut State) -> Option<Routine> {
        let signature = self.exported.take()?;
        let name = root.name.clone();
        if root.sequence.is_none() && !self.diagnostics.has_errors() {
            self.error(
                name.span(),
                format!("`{name}` has no steps: add `sequence {{ … }}`"),
            );
        }
        let notes = Notes {
            levels: root.notes.levels.clone(),
            ..Notes::default()
        };
        let mut body = State::new(name.clone(), notes);
        body.sequence = Some(root.sequence.take().unwrap_or_default());
        body.lines = std::mem::take(&mut root.lines);
        root.children.push(body);
        Some(Routine {
            notes: root.notes.clone(),
            name,
            signature,
            steps: Vec::new(),
        })
    }

    /// What follows `call`.
    pub fn call(&mut self, input: &mut Cursor, sink: Option<Sink>) -> Labelled {
        let start = input.span();
        let written = input.take(extent::path(input.rest()));
        let mut path = syn::parse2(written.clone()).ok();
        let group = match input.rest() {
            [TokenTree::Group(group), ..] if group.delimiter() == Delimiter::Parenthesis => {
                Some(group.clone())
            }
            _ => None,
        };
        let name = label::expression(&written);
        if path.is_none() {
            self.error(
                start,
                "expected a routine, with no generics, as in `call Look(2);`",
            );
            input.skip(extent::angles(input.rest()));
            input.skip(usize::from(
                group.is_none() && tokens::delimiter(input.rest()).is_some(),
            ));
        } else if group.is_none() {
            self.diagnostics.error_on(
                &written,
                format!("a call has parentheses: write `call {name}()`"),
            );
            path = None;
        }
        let values = group
            .as_ref()
            .map(|group| self.values(&mut Cursor::inside(group)));
        let arguments = Arguments {
            written: self.verbatim(input, usize::from(group.is_some())),
            values: values.unwrap_or_default(),
        };
        if input.eat_operator("?") {
            self.error(
                input.previous_span(),
                "remove `?`: a `call` fails if its routine does",
            );
        }
        let otherwise = self.otherwise(input);
        let label = format!("call {name}{}", arguments.label());
        (
            label,
            StepKind::Call(Call {
                path,
                arguments,
                sink,
                otherwise,
            }),
        )
    }

    pub fn values(&mut self, input: &mut Cursor) -> Vec<Value> {
        let mut values = Vec::new();
        while !input.is_empty() {
            if let Some(name) = input.word()
                && let Some(sign @ (":" | "=")) = tokens::operator(input.ahead(1))
            {
                self.error(input.span(), format!("arguments go by their order, and not by name: remove `{name}` and the `{sign}`"));
                input.skip(2);
            }
            values.push(self.value(input, None));
            if !input.eat_operator(",") && !input.is_empty() {
                self.expected(input, "`,` between arguments");
                let rest = input.rest().iter();
                input.skip(1 + rest.take_while(|it| !tokens::is_punct(it, ',')).count());
            }
        }
        values
    }

    /// What follows `return`. One that is refused stands as `fail`, which does not go on either.
    pub fn return_step(&mut self, input: &mut Cursor) -> Labelled {
        let span = input.previous_span();
        let refused = ("return".to_owned(), StepKind::Action(Action::Fail));
        let routine = self.enclosing.clone();
        if gives_result(input.rest()) {
            self.error(
                input.span(),
                "take the result first, as in `let x: Type = run …; return x;`",
            );
            input.skip(1);
            input.skip(extent::expression(input.rest(), Until::End));
            return refused;
        }
        let has_value = !(input.is_empty() || input.at_operator(";") || input.at_operator(","));
        let output = routine.as_ref().and_then(|routine| routine.output.as_ref());
        let value = has_value.then(|| self.value(input, output));
        let Some(Enclosing {
            name,
            output,
            is_doubtful,
        }) = routine
        else {
            self.error(
                span,
                "`return` ends only a routine: leave with `goto`, or skip the rest with `if`",
            );
            return refused;
        };
        match (&value, output) {
            (Some(_), Some(_)) | (None, None) => {
                let label = value.as_ref().map(|it| format!("return {}", it.code.label));
                return (
                    label.unwrap_or(refused.0),
                    StepKind::Action(Action::Return(value)),
                );
            }
            _ if is_doubtful => {}
            (Some(value), None) => self.error(
                value.code.first,
                format!(
                    "`{name}` has no result: write `return;`, or add `-> Type` after its arguments"
                ),
            ),
            (None, Some(_)) => self.error(
                span,
                format!("`{name}` has a result: write `return value;`, or `fail;`"),
            ),
        }
        refused
    }
}
