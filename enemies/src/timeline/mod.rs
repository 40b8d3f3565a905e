//! Writes down what each brain did and why, from the events of its observer.

mod note;
mod table;

use std::time::Duration;

use braingraph::Status;
use braingraph::graph::{State, StateKind};
use braingraph::observer::{CommandAction, Event, EventKind, Scope};

use crate::arena::{Spectator, Who};
use crate::game::{Kind, News};

/// A spectator that keeps a row for each transition, and for what bodies do in between.
///
/// Print it for a table. The default leaves the hero out.
#[derive(Debug, Clone, Default)]
pub struct Timeline {
    shows_hero: bool,
    rows: Vec<Row>,
}

/// One line of a timeline.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Row {
    /// When.
    pub time: Duration,
    /// Who.
    pub who: Who,
    /// What.
    pub entry: Entry,
}

/// What a row tells of. A state of an embedded brain is named `Host/State`.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Entry {
    /// A brain started, or changed state.
    Transition {
        /// The innermost state that it left. Empty at the start.
        from: String,
        /// The leaves that it came to: several if they lie in parallel regions.
        to: Vec<String>,
        /// The rule or `goto`, as it is written in the source.
        cause: &'static str,
    },
    /// Anything else, in plain words.
    Note(String),
}

impl Timeline {
    /// A timeline that has rows for the hero too.
    pub fn with_hero() -> Self {
        Self {
            shows_hero: true,
            rows: Vec::new(),
        }
    }

    /// Its rows, oldest first.
    pub fn rows(&self) -> &[Row] {
        &self.rows
    }

    fn shows(&self, who: Who) -> bool {
        self.shows_hero || !matches!(who, Who::Actor(_, Kind::Hero))
    }

    /// A transition names only its target. The entries that follow it say where it ends up.
    fn arrive_at(&mut self, leaf: String) {
        let latest = self
            .rows
            .iter_mut()
            .rev()
            .find_map(|row| match &mut row.entry {
                Entry::Transition { to, .. } => Some(to),
                Entry::Note(_) => None,
            });
        if let Some(to) = latest {
            to.push(leaf);
        }
    }
}

impl Spectator for Timeline {
    fn thought(&mut self, time: Duration, who: Who, Event { scope, kind, .. }: Event<'_>) {
        if !self.shows(who) {
            return;
        }
        let transition = |from, cause| Entry::Transition {
            from,
            to: Vec::new(),
            cause,
        };
        let entry = match kind {
            EventKind::Entered(state) if state.parent.is_none() && scope.host.is_none() => {
                transition(String::new(), "start")
            }
            EventKind::Entered(state) if is_leaf(state) => {
                return self.arrive_at(path(scope, state));
            }
            EventKind::Transition { from, cause, .. } => {
                transition(path(scope, from), cause.label())
            }
            EventKind::Reaction(rule) => Entry::Note(format!("reacts {}", rule.label)),
            // An actor's commands are abilities, and those come as news of its body.
            EventKind::Command {
                command,
                action: CommandAction::Started(status) | CommandAction::Polled(status),
                ..
            } if who == Who::Director => match status {
                Status::Running => return,
                Status::Done => Entry::Note(format!("{command:?} is done")),
                Status::Failed => Entry::Note(format!("{command:?} fails")),
            },
            _ => return,
        };
        self.rows.push(Row { time, who, entry });
    }

    fn news(&mut self, time: Duration, who: Who, news: News) {
        if let Some(entry) = note::of(news).filter(|_| self.shows(who)).map(Entry::Note) {
            self.rows.push(Row { time, who, entry });
        }
    }
}

fn is_leaf(state: &State) -> bool {
    state.descendants.is_empty() && !matches!(state.kind, StateKind::Embed(_))
}

fn path(scope: &Scope<'_>, state: &State) -> String {
    match scope.host {
        Some(host) => format!("{}/{}", path(host.scope, host.state), state.name),
        None => state.name.to_owned(),
    }
}
