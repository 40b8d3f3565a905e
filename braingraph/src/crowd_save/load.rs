//! The calls that load a crowd.

use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::fmt::{self, Debug};

use serde::de::DeserializeOwned;
use serde::{Deserialize, Deserializer};

use super::check::check;
use super::format::{Envelope, Save, VERSION};
use super::report::LoadReport;
use super::restore::restore;
use crate::crowd::{Crowd, CrowdError, Game};
use crate::save::envelope;
use crate::save::tree::Tree;

/// A crowd's save that has been read, and not yet loaded. Use it as a field of your own save.
///
/// Reading it fails only if the format cannot read past it. [`Crowd::load_saved`] and
/// [`Crowd::load_or_restart`] tell what else is wrong, so no format can drop the message.
#[derive(Clone)]
pub struct SavedCrowd(Envelope<Tree, Vec<Tree>>);

impl<'de> Deserialize<'de> for SavedCrowd {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Envelope::deserialize(deserializer).map(Self)
    }
}

impl SavedCrowd {
    fn open(&self) -> Result<Save, String> {
        let Envelope {
            version,
            saved_crowd,
            saved_brains,
        } = &self.0;
        if *version != VERSION {
            return Err(format!(
                "it is of format version {version}, and this build reads version {VERSION}"
            ));
        }
        let save: Save = saved_crowd.read()?;
        if save.brain_version != envelope::VERSION {
            return Err(format!(
                "its brains are of format version {}, and this build reads version {}",
                save.brain_version,
                envelope::VERSION
            ));
        }
        check(&save, saved_brains.len()).map(|()| save)
    }
}

impl Debug for SavedCrowd {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("SavedCrowd")
            .field("version", &self.0.version)
            .field("brains", &self.0.saved_brains.len())
            .finish_non_exhaustive()
    }
}

impl<G: Game<Body: DeserializeOwned>> Crowd<G>
where
    G::Signal<'static>: DeserializeOwned,
{
    /// Replaces the agents and the mail with those of a [`save`](Self::save), and goes on from there.
    ///
    /// Register the kinds first, in any order. No brain runs, not even the `exit`s of those replaced.
    ///
    /// # Errors
    ///
    /// [`CrowdError::NotLoaded`] names an agent whose kind is gone, or whose brain, body or mail does
    /// not load. Anything else is [`CrowdError::BadSave`]. The crowd is then as it was.
    pub fn load<'de>(&mut self, deserializer: impl Deserializer<'de>) -> Result<(), CrowdError> {
        let saved = SavedCrowd::deserialize(deserializer);
        self.load_saved(&saved.map_err(|error| CrowdError::BadSave {
            reason: error.to_string(),
        })?)
    }

    /// [`load`](Self::load), for a save that has been read as a part of something else.
    ///
    /// # Errors
    ///
    /// Those of `load`.
    pub fn load_saved(&mut self, saved: &SavedCrowd) -> Result<(), CrowdError> {
        let (crowd, report) = self.restored(saved)?;
        let agents = report.restarted.into_iter().chain(report.dropped);
        let first = agents.map(|it| (it.agent, it.reason)).min_by_key(|it| it.0);
        if let Some((agent, reason)) = first.or(report.dropped_mail.into_iter().next()) {
            return Err(CrowdError::NotLoaded { agent, reason });
        }
        *self = crowd;
        Ok(())
    }

    /// [`load_saved`](Self::load_saved), but an agent whose brain does not load gets a new one, and
    /// one whose kind is gone is dropped. The report lists them.
    ///
    /// # Errors
    ///
    /// [`CrowdError::BadSave`]. The crowd is then as it was.
    pub fn load_or_restart(
        &mut self,
        saved: &SavedCrowd,
    ) -> Result<LoadReport<G::Body>, CrowdError> {
        let report;
        (*self, report) = self.restored(saved)?;
        Ok(report)
    }

    fn restored(&self, saved: &SavedCrowd) -> Result<(Self, LoadReport<G::Body>), CrowdError> {
        let save = saved
            .open()
            .map_err(|reason| CrowdError::BadSave { reason })?;
        restore(self, &save, &saved.0.saved_brains)
    }
}
