//! Reading, setting, reverting and saving a kind's params.

use serde_json::Value;

use super::fields::{Change, Fields};
use super::operation::Operation;
use crate::devtools::error::{Error, Result};
use crate::devtools::live::Live;
use crate::devtools::params::{self, Param, file_of, read_kind};
use crate::devtools::session::{Backend, Session};
use crate::std_prelude::*;

requests! {
    /// Gives a kind's params, with their defaults and which are unsaved. It needs no agent.
    pub struct GetParams {
        /// The kind, from `status`.
        pub kind: String,
        /// In a recording, the moment to look at. The default is its end.
        pub time: Option<f64>,
    }

    /// Sets a param for all the agents of a kind, until the game exits or `save_params` keeps it.
    /// Give `kind` or `agent`.
    pub struct SetParam {
        /// The kind.
        pub kind: Option<String>,
        /// The id or name of any agent of the kind. If it has params of its own, those are set.
        pub agent: Option<String>,
        /// The param. Dots reach into a struct of params: `perception.patrols`.
        pub name: String,
        /// The new value, as JSON or as the text that is shown for it: `1.5`, `"400ms"`, `"Some(3)"`.
        pub value: Value,
    }

    /// Takes a kind's params back to what they were before their unsaved edits, or to the brain's
    /// defaults. No file changes.
    pub struct RevertParams {
        /// The kind.
        pub kind: String,
        /// One param, such as `perception.patrols`, or a struct of them. The default is all.
        pub name: Option<String>,
        /// True goes to the brain's defaults, which is an edit that can be saved like any other.
        pub to_default: Option<bool>,
    }

    /// Writes a kind's unsaved params into the file that the game has named for it, and keeps the
    /// rest of that file. If the game has named none, it gives TOML to copy.
    pub struct SaveParams {
        /// The kind.
        pub kind: String,
        /// True saves a param even if someone has changed it in the file since it was edited here.
        pub overwrite: Option<bool>,
    }
}

answers! {
    /// A kind's params.
    pub struct KindParams {
        /// The kind.
        pub kind: String,
        /// The file that `save_params` writes, if the game has named one.
        pub file: Option<String>,
        /// Its params.
        pub params: Fields,
    }

    /// What came of saving.
    pub struct SavedParams {
        /// The kind's file, if the game has named one.
        pub file: Option<String>,
        /// The params that were written to it.
        pub written: Vec<String>,
        /// If there is no file, the text for one: each param that differs from its default.
        pub toml: Option<String>,
    }
}

fn kind_params(live: &mut Live<'_>, kind: String) -> Result<KindParams> {
    let unsaved = &live.control.unsaved;
    let params = read_kind(&mut live.game, &kind, |it| {
        Ok(Fields::of_params(it, unsaved, Some(&kind)))
    })?;
    let file = file_of(&mut live.game, &kind).map(|it| it.display().to_string());
    Ok(KindParams { kind, file, params })
}

/// Or else a recording would show what an edit leads to before the edit.
fn record_edit(live: &mut Live<'_>) {
    if let Some(recorder) = &mut live.watcher.recorder {
        recorder.read_level_now();
    }
}

impl Operation for GetParams {
    type Answer = KindParams;

    fn answer(self, session: &mut Session<'_>) -> Result<KindParams> {
        let (time, graph) = (session.time(self.time)?, session.kind(&self.kind)?);
        match &mut session.0 {
            Backend::Live(live) => kind_params(live, self.kind),
            Backend::Recorded(recording) => Ok(KindParams {
                params: Fields::fixed(graph.params, &recording.params(&self.kind, time)?),
                kind: self.kind,
                file: None,
            }),
        }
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
                        Change::make(params, "param", &self.name, &self.value)
                            .inspect(|_| source.edited())
                    });
                }
                kind
            }
            _ => return Err(Error::invalid("give either `kind` or `agent`")),
        };
        record_edit(live);
        (live.control.unsaved).edit(&mut live.game, &kind, |params| {
            Change::make(params, "param", &self.name, &self.value)
        })
    }
}

impl Operation for RevertParams {
    type Answer = KindParams;

    fn answer(self, session: &mut Session<'_>) -> Result<KindParams> {
        session.kind(&self.kind)?;
        let live = session.live()?;
        record_edit(live);
        let (game, unsaved) = (&mut live.game, &mut live.control.unsaved);
        let mut targets = read_kind(game, &self.kind, |it| Param::defaults(it))?;
        if let Some(name) = &self.name
            && !targets.iter().any(|it| it.is_under(name))
        {
            let names: Vec<_> = targets.iter().map(|it| &it.name).collect();
            return Err(Error::unknown("param", name, &names));
        }
        if self.to_default != Some(true) {
            let edits = unsaved.of(&self.kind).iter();
            targets = edits.map(|it| it.saved.clone()).collect();
        }
        targets.retain(|it| self.name.as_ref().is_none_or(|name| it.is_under(name)));
        unsaved.edit(game, &self.kind, |params| {
            targets.iter().try_for_each(|it| it.put(params))
        })?;
        kind_params(live, self.kind)
    }
}

impl Operation for SaveParams {
    type Answer = SavedParams;

    fn answer(self, session: &mut Session<'_>) -> Result<SavedParams> {
        session.kind(&self.kind)?;
        let (live, kind) = (session.live()?, &self.kind);
        let (game, unsaved) = (&mut live.game, &mut live.control.unsaved);
        let Some(path) = file_of(game, kind) else {
            return Ok(SavedParams {
                file: None,
                written: Vec::new(),
                toml: Some(read_kind(game, kind, |it| params::to_toml(it, kind))?),
            });
        };
        let written = read_kind(game, kind, |it| {
            params::write_file(it, unsaved.of(kind), &path, self.overwrite == Some(true))
        })?;
        unsaved.clear(kind);
        Ok(SavedParams {
            file: Some(path.display().to_string()),
            written,
            toml: None,
        })
    }
}
