//! Reading and writing blackboards.

use serde_json::Value;

use super::fields::{Change, Fields};
use super::operation::Operation;
use crate::devtools::error::{Error, Result};
use crate::devtools::live::Live;
use crate::devtools::session::{Backend, Session};
use crate::record::Record;
use crate::std_prelude::*;

requests! {
    /// Reads the blackboard of an `agent`, or a shared `board`, and lists the shared boards.
    pub struct GetBlackboard {
        /// The agent's id or name.
        pub agent: Option<String>,
        /// The name of a shared board.
        pub board: Option<String>,
        /// In a recording, the moment to look at. The default is its end.
        pub time: Option<f64>,
    }

    /// Sets a field in the blackboard of an `agent`, or in a shared `board`.
    pub struct SetBlackboard {
        /// The agent's id or name.
        pub agent: Option<String>,
        /// The name of a shared board.
        pub board: Option<String>,
        /// The field. Dots reach into it, and leave its other parts as they are: `last_seen.x`.
        pub name: String,
        /// The new value, as JSON or as the text that is shown for it: `1.5`, `"400ms"`, `"Some(3)"`.
        pub value: Value,
    }
}

answers! {
    /// A blackboard, and where there are others.
    pub struct Blackboards {
        /// The one that was asked for.
        pub blackboard: Option<Fields>,
        /// The names of the shared boards.
        pub boards: Vec<String>,
    }
}

fn board_names(live: &mut Live<'_>) -> Vec<String> {
    let mut names = Vec::new();
    live.game
        .boards(|boards| names.extend(boards.iter().map(|(name, _)| name.to_owned())));
    names
}

fn with_blackboard<T>(
    live: &mut Live<'_>,
    owner: (Option<String>, Option<String>),
    is_edit: bool,
    mut act: impl FnMut(&mut dyn Record) -> Result<T>,
) -> Result<T> {
    match owner {
        (Some(agent), None) => {
            let key = live.agent(&agent)?;
            live.game.source_of(&key, |source| {
                if !is_edit {
                    return act(source.blackboard_to_show(&key)?);
                }
                let answer = act(source.blackboard(&key)?)?;
                source.edited();
                Ok(answer)
            })
        }
        (None, Some(name)) => {
            let mut result = None;
            live.game.boards(|boards| {
                if let (None, Ok(board)) = (&result, boards.record_mut(&name)) {
                    result = Some(act(board));
                }
            });
            result.unwrap_or_else(|| Err(Error::unknown("board", &name, &board_names(live))))
        }
        _ => Err(Error::invalid("give either `agent` or `board`")),
    }
}

impl Operation for GetBlackboard {
    type Answer = Blackboards;

    fn answer(self, session: &mut Session<'_>) -> Result<Blackboards> {
        let time = session.time(self.time)?;
        let is_live =
            |live: &mut Live<'_>| self.agent.as_ref().is_none_or(|it| live.agent(it).is_ok());
        let is_live = session.live().is_ok_and(is_live);
        let blackboard = match (&mut session.0, self.agent, self.board) {
            (_, None, None) => None,
            (_, Some(_), Some(_)) => return Err(Error::invalid("give either `agent` or `board`")),
            (Backend::Recorded(recording), None, Some(board)) => {
                let (fields, values) = recording.board(&board, time)?;
                Some(Fields::fixed(&fields, &values))
            }
            (_, Some(agent), None) if !is_live => {
                let log = session.history(&agent, time, None)?.log;
                Some(Fields::fixed(
                    log.root.graph.blackboard,
                    &log.samples.blackboard,
                ))
            }
            (_, agent, board) => Some(with_blackboard(
                session.live()?,
                (agent, board),
                false,
                |it| Ok(Fields::of(it)),
            )?),
        };
        let boards = match &mut session.0 {
            Backend::Live(live) => board_names(live),
            Backend::Recorded(recording) => recording.board_names(time),
        };
        Ok(Blackboards { blackboard, boards })
    }
}

impl Operation for SetBlackboard {
    type Answer = Change;

    fn answer(self, session: &mut Session<'_>) -> Result<Change> {
        with_blackboard(session.live()?, (self.agent, self.board), true, |record| {
            Change::make(record, "field", &self.name, &self.value)
        })
    }
}
