//! From tokens to a tree.
//!
//! The parser never stops at a mistake. It reports it, assumes what was most likely meant, and
//! goes on, so that one build shows every mistake and the user's Rust still reaches the editor.

mod attributes;
mod best;
mod choice;
mod code;
mod conditional;
mod configuration;
mod declaration;
mod duration;
mod embed;
mod fork;
mod header;
mod keywords;
pub mod limit;
mod number;
mod options;
mod parser;
mod routine;
mod rule;
mod state;
mod state_variable;
mod statement;
mod step;
mod step_start;
mod stray;
mod target;
mod tree;
mod variable;
mod variant;
mod variant_tree;
mod wait;

pub use configuration::Configuration;
pub use keywords::DECLARATIONS;
use parser::Parser;
use proc_macro2::{Span, TokenStream};
use routine::Enclosing;
pub use target::CODE_AS_TARGET;
pub use tree::{
    Action, Arguments, Arm, BestArm, Call, Choice, Code, Context, Declarations, Duration, Embed,
    Field, Fields, Fork, Header, History, Initial, Notes, Routine, Rule, Segment, Signature, Sink,
    State, StatePath, Step, StepKind, Tick, Trigger, Value, Variable, Variant,
};

use crate::Diagnostics;
use crate::tokens::{Cursor, normalize};

/// A whole block.
#[derive(Clone)]
pub struct Brain {
    pub header: Header,
    pub declarations: Declarations,
    pub root: State,
    pub routines: Vec<Routine>,
    /// The signature of a `routine!`. Its steps are the sequence of the root's only child.
    pub exported: Option<Routine>,
    pub variants: Vec<Variant>,
    /// The words that were skipped to get past mistakes. What one of them would have declared is
    /// not reported as missing.
    pub skipped: Vec<String>,
    /// The names of the states that a `cfg` has removed.
    pub compiled_out: Vec<String>,
    pub compiled_out_routines: Vec<String>,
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
    let input = cursor(tokens, diagnostics)?;
    block(input, Parser::new(configuration, diagnostics))
}

/// The input of `routine!`, as a brain with one state.
pub fn parse_routine(
    tokens: TokenStream,
    configuration: &mut Configuration,
    diagnostics: &mut Diagnostics,
) -> Option<Brain> {
    let input = cursor(tokens, diagnostics)?;
    let mut parser = Parser::new(configuration, diagnostics);
    parser.exported = Some(Signature::default());
    block(input, parser)
}

fn block(mut input: Cursor, mut parser: Parser) -> Option<Brain> {
    let header = parser.header(&mut input);
    let (header, notes) = parser.begin(header)?;
    let mut root = State::new(header.name.clone(), notes);
    if let Some(signature) = &mut parser.exported {
        signature.is_doubtful |= header.context.is_none();
        parser.enclosing = Some(Enclosing::new(&header.name, signature));
    }
    parser.state_body(&mut input, &mut root);
    let exported = parser.export(&mut root);
    parser.configuration.is_decided().then_some(Brain {
        is_sound: header.context.is_some() && !parser.gave_up,
        header,
        declarations: parser.declarations,
        root,
        routines: parser.routines,
        exported,
        variants: parser.variants,
        compiled_out_routines: parser.compiled_out_routines,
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
        alias_of: None,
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
