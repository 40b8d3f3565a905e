//! From tokens to a tree.
//!
//! The parser never stops at a mistake. It reports it, assumes what was most likely meant, and
//! goes on, so that one build shows every mistake and the user's Rust still reaches the editor.

mod attributes;
mod choice;
mod code;
mod conditional;
mod configuration;
mod declaration;
mod duration;
mod header;
mod keywords;
mod limit;
mod number;
mod options;
mod parser;
mod rule;
mod state;
mod step;
mod step_start;
mod tree;

pub use configuration::Configuration;
pub use keywords::DECLARATIONS;
use parser::Parser;
use proc_macro2::{Span, TokenStream};
pub use tree::{
    Action, Arm, Choice, Code, Context, Declarations, Duration, Embed, Field, Fields, Header,
    History, Initial, Notes, Rule, State, Step, StepKind, Tick, Trigger,
};

use crate::Diagnostics;
use crate::tokens::{Cursor, normalize};

/// A whole block.
pub struct Brain {
    pub header: Header,
    pub declarations: Declarations,
    pub root: State,
    /// The words that were skipped to get past mistakes. What one of them would have declared is
    /// not reported as missing.
    pub skipped: Vec<String>,
    /// The names of the states that a `cfg` has removed.
    pub compiled_out: Vec<String>,
    /// False after a mistake that leaves the user's Rust with nothing to compile against.
    pub is_sound: bool,
}

/// The error for a line that names one of [`Brain::compiled_out`].
pub fn compiled_out_message(state: &str) -> String {
    format!("state `{state}` is compiled out by a `#[cfg]`: give this line the same `#[cfg]`")
}

/// `None` if the brain is compiled out, has a `cfg` that is undecided, or has not even a name.
pub fn parse(
    tokens: TokenStream,
    configuration: &mut Configuration,
    diagnostics: &mut Diagnostics,
) -> Option<Brain> {
    let mut input = cursor(tokens, diagnostics)?;
    let mut parser = Parser::new(configuration, diagnostics);

    let header = parser.header(&mut input);
    let (header, notes) = parser.begin(header)?;
    let mut root = State::new(header.name.clone(), notes);
    parser.state_body(&mut input, &mut root);
    parser.configuration.is_decided().then_some(Brain {
        is_sound: header.context.is_some() && !parser.gave_up,
        header,
        declarations: parser.declarations,
        root,
        skipped: parser.skipped,
        compiled_out: parser.compiled_out,
    })
}

/// The input of `blackboard!`: `pub Name { fields }`.
pub fn parse_blackboard(
    tokens: TokenStream,
    configuration: &mut Configuration,
    diagnostics: &mut Diagnostics,
) -> Option<(Header, Fields)> {
    let mut input = cursor(tokens, diagnostics)?;
    let mut parser = Parser::new(configuration, diagnostics);

    let header = parser.bare_header(&mut input);
    let (header, notes) = parser.begin(header)?;
    let mut record = Fields {
        notes,
        name: header.name.clone(),
        fields: Vec::new(),
    };
    if let Some(body) = parser.braces(&mut input, "pub Level { alarm: bool }") {
        parser.fields(&mut Cursor::inside(&body), &mut record.fields);
        if !input.is_empty() {
            parser.expected(
                &mut input,
                "nothing more: each blackboard has a `blackboard!` of its own",
            );
        }
    }
    parser
        .configuration
        .is_decided()
        .then_some((header, record))
}

fn cursor(tokens: TokenStream, diagnostics: &mut Diagnostics) -> Option<Cursor> {
    match normalize(tokens, limit::BRACKET_DEPTH) {
        Ok(tokens) => Some(Cursor::new(tokens, Span::call_site())),
        Err(span) => {
            diagnostics.error(
                span,
                format!("brackets nest more than {} deep here", limit::BRACKET_DEPTH),
            );
            None
        }
    }
}
