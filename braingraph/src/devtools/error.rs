//! Why a request was refused.

use core::fmt::{self, Display};

use serde::Serialize;

use crate::crowd::CrowdError;
use crate::std_prelude::*;
use crate::view::AgentKey;
use crate::view::source::Refusal;
use crate::view::text::clip;
use crate::{record, suggest};

pub(super) type Result<T> = core::result::Result<T, Error>;

/// A request that was not carried out.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Error {
    /// The sort of error.
    pub code: ErrorCode,
    /// What went wrong, and what to do about it.
    pub message: String,
    /// For a wrong name, the one that was probably meant.
    pub nearest: Option<String>,
}

/// The sort of an [`Error`].
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum ErrorCode {
    /// An argument does not fit.
    Invalid,
    /// The token is missing or wrong.
    Unauthorized,
    /// The `Host` or the `Origin` is foreign.
    Forbidden,
    /// Nothing has this name.
    NotFound,
    /// The body is over 1 MiB.
    TooLarge,
    /// The game has not made this possible, or it is a recording.
    Unsupported,
    /// Too many requests are waiting.
    Busy,
    /// The game has dropped its [`Devtools`](super::Devtools).
    Closed,
    /// The game has stopped calling in.
    Timeout,
    /// Someone has changed in the file a param that was to be saved.
    Conflict,
}

impl Error {
    pub(crate) fn new(code: ErrorCode, message: impl Display) -> Self {
        Self {
            code,
            message: clip(message),
            nearest: None,
        }
    }

    pub(super) fn invalid(message: impl Display) -> Self {
        Self::new(ErrorCode::Invalid, message)
    }

    pub(super) fn gone(agent: &AgentKey) -> Self {
        let message = format!("there is no agent `{agent}`: it may have been despawned");
        Self::new(ErrorCode::NotFound, message)
    }

    pub(super) fn ambiguous(agents: usize, name: &str, id: impl Display) -> Self {
        Self::invalid(format_args!(
            "{agents} agents are named `{name}`: give an id, such as `{id}`"
        ))
    }

    pub(super) fn not_editable(to: &str) -> Self {
        Self::new(
            ErrorCode::Unsupported,
            format_args!("to {to}, add `#[brain(serde)]` to the brain"),
        )
    }

    /// There is no `what` of this name. Offers the nearest, or else the first few that there are.
    pub(super) fn unknown(what: &str, name: &str, known: &[impl AsRef<str>]) -> Self {
        const LISTED: usize = 20;

        let names = known.iter().map(AsRef::as_ref);
        let error = Self::new(
            ErrorCode::NotFound,
            format_args!("there is no {what} `{name}`"),
        );
        let mut error = error.suggesting(suggest::nearest(name, names.clone()));
        if error.nearest.is_none() && !known.is_empty() {
            let listed = names.take(LISTED).collect::<Vec<_>>().join("`, `");
            let more = if known.len() > LISTED { ", …" } else { "" };
            error.message = format!("{}; there are `{listed}`{more}", error.message);
        }
        error
    }

    /// A value did not deserialize. Serde quotes a wrong name first, and then the right ones.
    pub(super) fn misfit(what: &str, error: impl Display) -> Self {
        let text = error.to_string();
        // The wrong name is the client's own text, and may hold quotes, so the list is found from the end.
        let parts = text
            .strip_prefix("unknown ")
            .and_then(|it| it.split_once('`')?.1.rsplit_once("`, expected "));
        let nearest = parts.and_then(|(wrong, known)| {
            suggest::nearest(wrong, known.split('`').skip(1).step_by(2))
        });
        Self::invalid(format_args!("{what}: {text}")).suggesting(nearest)
    }

    fn suggesting(mut self, nearest: Option<&str>) -> Self {
        if let Some(nearest) = nearest {
            self.message = format!("{}: did you mean `{nearest}`?", self.message);
            self.nearest = Some(nearest.into());
        }
        self
    }
}

impl From<record::Error> for Error {
    fn from(error: record::Error) -> Self {
        match error {
            record::Error::BadValue { name, message } => {
                Self::misfit(&format!("bad value for `{name}`"), message)
            }
            record::Error::ReadOnly { .. } => Self::new(ErrorCode::Unsupported, error),
            _ => Self::invalid(error),
        }
    }
}

impl From<CrowdError> for Error {
    fn from(error: CrowdError) -> Self {
        match error {
            CrowdError::Stale(_) | CrowdError::BodyGone(_) => Self::new(ErrorCode::NotFound, error),
            _ => Self::invalid(error),
        }
    }
}

impl From<Refusal> for Error {
    fn from(refusal: Refusal) -> Self {
        let unsupported = |message: fmt::Arguments<'_>| Self::new(ErrorCode::Unsupported, message);
        match refusal {
            Refusal::Gone(agent) => Self::gone(&agent),
            #[cfg(feature = "bevy_0_20")]
            Refusal::NoContext(agent) => {
                unsupported(format_args!("`{agent}` lacks part of its context"))
            }
            Refusal::NoSignals(remedy) => unsupported(format_args!(
                "this agent cannot be sent signals: derive `Deserialize` for the signal type, and {remedy}"
            )),
            Refusal::BadSignal(error) => Self::misfit("bad signal", error),
            Refusal::Crowd(error) => error.into(),
        }
    }
}

impl Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl core::error::Error for Error {}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_suggestion_comes_from_serdes_list_and_never_from_the_client() {
        let nearest = |text| Error::misfit("bad signal", text).nearest;
        assert_eq!(
            nearest("unknown variant `Ded`, expected `Hit` or `Died`").as_deref(),
            Some("Died")
        );
        assert_eq!(
            nearest("unknown variant `Foo` `Fooo`, expected `Hit` or `Died`"),
            None
        );
    }
}
