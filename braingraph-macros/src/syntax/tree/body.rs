//! States and rules, as they were written.

use proc_macro2::{Ident, Span};
use syn::Path;

use super::code::{Code, Duration};
use super::notes::Notes;
use super::step::{Arguments, Step, Variable};

/// A state as written, with whatever the checks will refuse. A span is that of the keyword.
#[derive(Clone)]
pub struct State {
    pub notes: Notes,
    pub name: Ident,
    pub is_final: Option<Span>,
    pub committed: Option<Span>,
    pub parallel: Option<Span>,
    pub arguments: Vec<Variable>,
    pub lets: Vec<Variable>,
    pub cooldown: Option<Duration>,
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

#[derive(Clone)]
pub struct Initial {
    pub keyword: Span,
    pub target: StatePath,
    pub condition: Option<Code>,
}

#[derive(Clone)]
pub struct Tick {
    pub dt: Option<Ident>,
    pub block: Code,
}

#[derive(Clone)]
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
            arguments: Vec::new(),
            lets: Vec::new(),
            cooldown: None,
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

    pub fn has_best(&self) -> bool {
        self.rules
            .iter()
            .any(|rule| matches!(rule.trigger, Trigger::Best))
    }

    /// The only child, where entry goes on to it though no line says so.
    pub fn implicit_initial(&self) -> Option<&Self> {
        let [only] = &self.children[..] else {
            return None;
        };
        (self.initial.is_empty() && self.parallel.is_none() && !self.has_best()).then_some(only)
    }

    /// Whether one of its arguments has no default.
    pub fn needs_arguments(&self) -> bool {
        self.arguments.iter().any(|it| it.value.is_none())
    }

    /// Where the first line with this keyword is.
    pub fn line(&self, keyword: &str) -> Option<Span> {
        let line = self.lines.iter().find(|line| line.0 == keyword);
        line.map(|line| line.1)
    }
}

#[derive(Clone)]
pub struct Rule {
    pub notes: Notes,
    pub keyword: Span,
    pub trigger: Trigger,
    /// What follows `when` or `if`.
    pub condition: Option<Code>,
    pub target: Option<Target>,
    pub effect: Option<Code>,
    /// What follows `margin` in a `best`.
    pub margin: Option<Code>,
    pub arms: Vec<BestArm>,
}

#[derive(Clone)]
pub struct BestArm {
    /// All that stands before `=>`.
    pub label: String,
    pub score: Code,
    pub condition: Option<Code>,
    /// `None` if it has a mistake that is already reported.
    pub target: Option<StatePath>,
}

#[derive(Clone)]
pub enum Trigger {
    /// With its pattern.
    On(Code),
    /// With what follows `for`.
    When(Option<Duration>),
    After(Duration),
    /// With the final state that it names.
    Done(Option<Ident>),
    Failed,
    Best,
}

#[derive(Clone)]
pub struct Target {
    pub path: StatePath,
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
            Trigger::Best => match &self.margin {
                Some(margin) => format!("best margin {}", margin.label),
                None => "best".to_owned(),
            },
        };
        match condition {
            Some(condition) => format!("{head} if {condition}"),
            None => head,
        }
    }
}

/// `A`, `A(x)` or `A(x).B`.
#[derive(Clone)]
pub struct StatePath {
    /// What stands before the last `.`, from the outside in.
    pub outer: Vec<Segment>,
    pub last: Segment,
}

#[derive(Clone)]
pub struct Segment {
    pub name: Ident,
    pub arguments: Option<Arguments>,
}

impl StatePath {
    pub fn bare(name: Ident) -> Self {
        Self {
            outer: Vec::new(),
            last: Segment {
                name,
                arguments: None,
            },
        }
    }

    pub fn label(&self) -> String {
        let segments = self.outer.iter().chain([&self.last]);
        let labels: Vec<_> = segments
            .map(|it| {
                it.name.to_string()
                    + &it
                        .arguments
                        .as_ref()
                        .map(Arguments::label)
                        .unwrap_or_default()
            })
            .collect();
        labels.join(".")
    }
}
