//! Reading and writing params and blackboards.

use serde_json::{Value, json};

use super::operation::Operation;
use crate::devtools::error::{Error, Result};
use crate::devtools::live::Live;
use crate::devtools::session::{Backend, Session};
use crate::devtools::text;
use crate::graph;
use crate::record::{self, Record, SetField};
use crate::std_prelude::*;
use crate::view::text::debug;

requests! {
    /// Sets a param for all the agents of a kind, until the game exits. Give `kind` or `agent`.
    pub struct SetParam {
        /// The kind.
        pub kind: Option<String>,
        /// The id or name of any agent of the kind. If it has params of its own, those are set.
        pub agent: Option<String>,
        /// The param. Dots reach into a struct of params: `perception.patrols`.
        pub name: String,
        /// The new value, as serde reads it. A duration is text, such as `"400ms"`.
        pub value: Value,
    }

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
        /// The field.
        pub name: String,
        /// The new value, as serde reads it. A duration is text, such as `"400ms"`.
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

    /// Params, or a blackboard.
    pub struct Fields {
        /// Whether they can be set, which takes `#[brain(serde)]`.
        pub editable: bool,
        /// In written order.
        pub fields: Vec<Field>,
    }

    /// A param, or a field of a blackboard.
    pub struct Field {
        /// Its name.
        pub name: &'static str,
        /// Its type, as written.
        #[serde(rename = "type")]
        pub ty: &'static str,
        /// Its doc comment.
        pub doc: &'static str,
        /// Its `Debug` text.
        pub value: String,
    }

    /// A field that was set.
    pub struct Change {
        /// Its name.
        pub name: String,
        /// Its `Debug` text before.
        pub before: String,
        /// Its `Debug` text now.
        pub after: String,
    }
}

impl Field {
    pub(super) fn all(fields: &[graph::Field], values: &[String]) -> Vec<Self> {
        let fields = fields.iter().zip(values).map(|(field, value)| Self {
            name: field.name,
            ty: field.ty,
            doc: field.doc,
            value: value.clone(),
        });
        fields.collect()
    }
}

impl Fields {
    /// Those of the past, which cannot be set.
    pub(super) fn fixed(fields: &[graph::Field], values: &[String]) -> Self {
        Self {
            editable: false,
            fields: Field::all(fields, values),
        }
    }

    pub(super) fn of(record: &mut dyn Record) -> Self {
        // No value can be read from no text, so this changes nothing, and how it fails tells.
        let editable = record.fields().first().is_some_and(|field| {
            let tried = record.set_field(field.name, &mut serde_json::Deserializer::from_str(""));
            !matches!(tried, Err(record::Error::ReadOnly { .. }))
        });
        let value = |field: &graph::Field| record.find(field.name).map(debug).unwrap_or_default();
        let values: Vec<_> = record.fields().iter().map(value).collect();
        let fields = Field::all(record.fields(), &values);
        Self { editable, fields }
    }
}

fn set(record: &mut dyn Record, what: &str, path: &str, value: &Value) -> Result<Change> {
    /// Serde recurses once for each, on the game's stack.
    const MOST_DOTS: usize = 16;

    let mut keys = path.splitn(MOST_DOTS, '.');
    let (name, keys) = (keys.next().unwrap_or_default(), keys.collect::<Vec<_>>());
    let Some(before) = record.find(name).map(debug) else {
        let names: Vec<_> = record.fields().iter().map(|field| field.name).collect();
        return Err(Error::unknown(what, name, &names));
    };
    text::leniently(value, |value| {
        let nested = keys
            .iter()
            .rfold(value.clone(), |inner, &key| json!({ key: inner }));
        Ok(record.set_field(name, nested)?)
    })?;
    let after = debug(record.field(name)?);
    Ok(Change {
        name: name.into(),
        before,
        after,
    })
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

impl Operation for SetParam {
    type Answer = Change;

    fn answer(self, session: &mut Session<'_>) -> Result<Change> {
        if let Some(kind) = &self.kind {
            session.kind(kind)?;
        }
        let live = session.live()?;
        let kind = match (self.kind, self.agent) {
            (Some(kind), None) => kind,
            (None, Some(agent)) => {
                let key = live.present_or_despawned(&agent)?;
                let samples = &live.history(&key)?.log.samples;
                let kind = samples.identity.kind.clone();
                if !samples.own_params.is_empty() {
                    return live.game.source_of(&key, |source| {
                        let params = source.own_params(&key).ok_or_else(|| Error::gone(&key))?;
                        set(params, "param", &self.name, &self.value).inspect(|_| source.edited())
                    });
                }
                kind
            }
            _ => return Err(Error::invalid("give either `kind` or `agent`")),
        };
        // Lone brains of one kind may each have a copy.
        let mut first = None;
        live.game.sources(|source| {
            if let Some(params) = source.params(&kind) {
                let change = set(params, "param", &self.name, &self.value);
                first.get_or_insert(change.inspect(|_| source.edited()));
            }
        });
        first.unwrap_or_else(|| Err(Error::invalid(format!("the kind `{kind}` has gone"))))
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
            set(record, "field", &self.name, &self.value)
        })
    }
}
