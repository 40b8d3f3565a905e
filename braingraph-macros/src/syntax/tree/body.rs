//! States and rules, as they were written.

use proc_macro2::{Ident, Span};
use syn::Path;

use super::code::{Code, Duration};
use super::notes::Notes;
use super::step::Step;

/// A state as written, with whatever the checks will refuse. A span is that of the keyword.
pub struct State {
    pub notes: Notes,
    pub name: Ident,
    pub is_final: Option<Span>,
    pub committed: Option<Span>,
    pub parallel: Option<Span>,
    pub initial: Vec<Initial>,
    pub gate: Option<Code>,
    pub enter: Option<Code>,
    pub exit: Option<Code>,
    pub tick: Option<Tick>,
    pub rules: Vec<Rule>,
    pub children: Vec<State>,
    pub sequence: Option<Vec<Step>>,
    pub embed: Option<Embed>,
    /// The keyword of each line in it.
    pub lines: Vec<(&'static str, Span)>,
}

pub struct Initial {
    pub keyword: Span,
    pub target: Ident,
    pub condition: Option<Code>,
}

pub struct Tick {
    pub dt: Option<Ident>,
    pub block: Code,
}

pub struct Embed {
    pub brain: Path,
    pub params: Option<Code>,
}

impl State {
    pub fn new(name: Ident, notes: Notes) -> Self {
        Self {
            notes,
            name,
            is_final: None,
            committed: None,
            parallel: None,
            initial: Vec::new(),
            gate: None,
            enter: None,
            exit: None,
            tick: None,
            rules: Vec::new(),
            children: Vec::new(),
            sequence: None,
            embed: None,
            lines: Vec::new(),
        }
    }

    /// Where the first line with this keyword is.
    pub fn line(&self, keyword: &str) -> Option<Span> {
        let line = self.lines.iter().find(|line| line.0 == keyword);
        line.map(|line| line.1)
    }
}

pub struct Rule {
    pub notes: Notes,
    pub keyword: Span,
    pub trigger: Trigger,
    /// What follows `when` or `if`.
    pub condition: Option<Code>,
    pub target: Option<Target>,
    pub effect: Option<Code>,
}

pub enum Trigger {
    /// With its pattern.
    On(Code),
    /// With what follows `for`.
    When(Option<Duration>),
    After(Duration),
    /// With the final state that it names.
    Done(Option<Ident>),
    Failed,
}

pub struct Target {
    pub name: Ident,
    pub history: Option<History>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum History {
    Shallow,
    Deep,
}

impl Rule {
    /// All that stands before `=>`.
    pub fn label(&self) -> String {
        let condition = self.condition.as_ref().map(|code| &*code.label);
        let head = match &self.trigger {
            Trigger::When(span) => {
                let span = span
                    .as_ref()
                    .map(|span| format!(" for {}", span.code.label));
                let (condition, span) = (condition.unwrap_or_default(), span.unwrap_or_default());
                return format!("when {condition}{span}");
            }
            Trigger::On(pattern) => format!("on {}", pattern.label),
            Trigger::After(duration) => format!("after {}", duration.code.label),
            Trigger::Done(Some(name)) => format!("done {name}"),
            Trigger::Done(None) => "done".to_owned(),
            Trigger::Failed => "failed".to_owned(),
        };
        match condition {
            Some(condition) => format!("{head} if {condition}"),
            None => head,
        }
    }
}
