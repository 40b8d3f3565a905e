//! Reading and writing params and blackboards.

use serde_json::{Value, json};

use super::Operation;
use crate::devtools::error::{Error, Result};
use crate::devtools::prelude::*;
use crate::devtools::session::Session;
use crate::devtools::text;
use crate::record::{self, Record, SetField};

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
    pub(in crate::devtools) fn all(record: &dyn Record) -> Vec<Self> {
        let fields = record.fields().iter().map(|field| Self {
            name: field.name,
            ty: field.ty,
            doc: field.doc,
            value: record.find(field.name).map(text::debug).unwrap_or_default(),
        });
        fields.collect()
    }
}

impl Fields {
    pub(super) fn of(record: &mut dyn Record) -> Self {
        // No value can be read from no text, so this changes nothing, and how it fails tells.
        let editable = record.fields().first().is_some_and(|field| {
            let tried = record.set_field(field.name, &mut serde_json::Deserializer::from_str(""));
            !matches!(tried, Err(record::Error::ReadOnly { .. }))
        });
        let fields = Field::all(record);
        Self { editable, fields }
    }
}

fn set(record: &mut dyn Record, what: &str, path: &str, value: &Value) -> Result<Change> {
    /// Serde recurses once for each, on the game's stack.
    const MOST_DOTS: usize = 16;

    let mut keys = path.splitn(MOST_DOTS, '.');
    let (name, keys) = (keys.next().unwrap_or_default(), keys.collect::<Vec<_>>());
    let Some(before) = record.find(name).map(text::debug) else {
        let names: Vec<_> = record.fields().iter().map(|field| field.name).collect();
        return Err(Error::unknown(what, name, &names));
    };
    text::leniently(value, |value| {
        let nested = keys
            .iter()
            .rfold(value.clone(), |inner, &key| json!({ key: inner }));
        Ok(record.set_field(name, nested)?)
    })?;
    let after = text::debug(record.field(name)?);
    Ok(Change {
        name: name.into(),
        before,
        after,
    })
}

fn board_names(session: &mut Session<'_>) -> Vec<String> {
    let mut names = Vec::new();
    session
        .guide
        .boards(|boards| names.extend(boards.iter().map(|(name, _)| name.to_owned())));
    names
}

fn with_blackboard<T>(
    session: &mut Session<'_>,
    owner: (Option<String>, Option<String>),
    is_edit: bool,
    mut act: impl FnMut(&mut dyn Record) -> Result<T>,
) -> Result<T> {
    match owner {
        (Some(agent), None) => {
            let key = session.agent(&agent)?;
            session.guide.host_of(&key, |host| {
                if !is_edit {
                    return act(host.blackboard_to_show(&key)?);
                }
                let answer = act(host.blackboard(&key)?)?;
                host.edited();
                Ok(answer)
            })
        }
        (None, Some(name)) => {
            let mut result = None;
            session.guide.boards(|boards| {
                if let (None, Ok(board)) = (&result, boards.record_mut(&name)) {
                    result = Some(act(board));
                }
            });
            result.unwrap_or_else(|| Err(Error::unknown("board", &name, &board_names(session))))
        }
        _ => Err(Error::invalid("give either `agent` or `board`")),
    }
}

impl Operation for SetParam {
    type Answer = Change;

    fn answer(self, session: &mut Session<'_>) -> Result<Change> {
        let kind = match (self.kind, self.agent) {
            (Some(kind), None) => session.kind(&kind).map(|_| kind)?,
            (None, Some(agent)) => {
                let key = session.agent(&agent)?;
                let own = session.guide.host_of(&key, |host| {
                    let params = host.own_params(&key);
                    let change = params.map(|it| set(it, "param", &self.name, &self.value));
                    Ok(change.map(|change| change.inspect(|_| host.edited())))
                })?;
                if let Some(change) = own {
                    return change;
                }
                session
                    .guide
                    .read(&key, |subject| subject.kind.to_owned())?
            }
            _ => return Err(Error::invalid("give either `kind` or `agent`")),
        };
        // Lone brains of one kind may each have a copy.
        let mut first = None;
        session.guide.hosts(|host| {
            if let Some(params) = host.params(&kind) {
                let change = set(params, "param", &self.name, &self.value);
                first.get_or_insert(change.inspect(|_| host.edited()));
            }
        });
        first.unwrap_or_else(|| Err(Error::invalid(format!("the kind `{kind}` has gone"))))
    }
}

impl Operation for GetBlackboard {
    type Answer = Blackboards;

    fn answer(self, session: &mut Session<'_>) -> Result<Blackboards> {
        let blackboard = match (self.agent, self.board) {
            (None, None) => None,
            owner => Some(with_blackboard(session, owner, false, |it| {
                Ok(Fields::of(it))
            })?),
        };
        let boards = board_names(session);
        Ok(Blackboards { blackboard, boards })
    }
}

impl Operation for SetBlackboard {
    type Answer = Change;

    fn answer(self, session: &mut Session<'_>) -> Result<Change> {
        with_blackboard(session, (self.agent, self.board), true, |record| {
            set(record, "field", &self.name, &self.value)
        })
    }
}
