//! Mistakes that the plugin finds while the game runs.

use alloc::format;
use alloc::string::{String, ToString};
use core::any::type_name;
use core::fmt::{self, Display};

use bevy_ecs::prelude::*;
use bevy_ecs::system::SystemParamValidationError;

use crate::crowd::CrowdError;

/// A mistake that the game can go on from. Each is logged as a warning, and triggered as an event.
#[derive(Event, Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub enum BrainError {
    /// No kind is registered under this id.
    #[non_exhaustive]
    UnknownKind {
        /// The id that was asked for.
        kind: String,
        /// The registered id that is most like it, if any is.
        nearest: Option<String>,
    },
    /// An entity was given a brain that has no [`BrainPlugin`](super::BrainPlugin).
    #[non_exhaustive]
    NoPlugin {
        /// The entity.
        entity: Entity,
        /// The brain's name.
        brain: &'static str,
    },
    /// A brain could not be started or forced, because the entity lacks part of its context.
    #[non_exhaustive]
    NoContext {
        /// The entity.
        entity: Entity,
        /// The brain's name.
        brain: &'static str,
        /// The type of the adapter's `Data`.
        needs: &'static str,
    },
    /// `force` made no transition, since a state on the way has an argument with no default.
    #[non_exhaustive]
    MissingArgument {
        /// The entity.
        entity: Entity,
        /// The state that was to be forced.
        state: &'static str,
        /// The state that has the argument: that one, or one around it.
        owner: &'static str,
        /// The argument's name.
        argument: &'static str,
    },
    /// A brain's agents cannot tick, because a system param of their adapter is missing.
    #[non_exhaustive]
    MissingParam {
        /// The brain's name.
        brain: &'static str,
        /// Its type, and what Bevy says of it.
        message: String,
    },
    /// A params file could not be loaded. The last good values stay.
    #[cfg(feature = "tuning")]
    BadFile(crate::tuning::Error),
    /// A scene's brain, or its own params, did not pass through serde. They are left out, since
    /// their entities would be those of another world.
    #[cfg(feature = "bevy_0_20_reflect")]
    #[non_exhaustive]
    NotRemapped {
        /// The brain's name.
        brain: &'static str,
        /// What serde says of it.
        message: String,
    },
}

impl BrainError {
    /// `P` is the adapter's whole `Param`. Only with its feature `debug` can Bevy name a part of it.
    pub(super) fn missing_param<P>(
        brain: &'static str,
        error: &SystemParamValidationError,
    ) -> Self {
        // Without that feature, all names are equal.
        let has_names = error.param != SystemParamValidationError::invalid::<()>("").param;
        let message = if has_names {
            error.to_string()
        } else {
            format!(
                "{}, in `{}{}`",
                error.message,
                type_name::<P>(),
                error.field
            )
        };
        Self::MissingParam { brain, message }
    }

    pub(super) fn report(self, world: &mut World) {
        log::warn!("{self}");
        world.trigger(self);
    }

    pub(super) fn report_later(self, commands: &mut Commands<'_, '_>) {
        commands.queue(|world: &mut World| self.report(world));
    }
}

impl Display for BrainError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::UnknownKind { kind, nearest } => {
                let (kind, nearest) = (kind.clone(), nearest.clone());
                CrowdError::UnknownKind { kind, nearest }.fmt(f)
            }
            Self::NoPlugin { entity, brain } => {
                write!(
                    f,
                    "`{brain}` will not run on {entity}: add a `BrainPlugin` for it"
                )
            }
            Self::NoContext {
                entity,
                brain,
                needs,
            } => write!(
                f,
                "`{brain}` cannot run on {entity} until it has a context, which is made from `{needs}`"
            ),
            Self::MissingArgument {
                entity,
                state,
                owner,
                argument,
            } => write!(
                f,
                "`{state}` cannot be forced on {entity}, as the argument `{argument}` of `{owner}` has no default"
            ),
            Self::MissingParam { brain, message } => write!(f, "`{brain}` cannot run: {message}"),
            #[cfg(feature = "tuning")]
            Self::BadFile(error) => error.fmt(f),
            #[cfg(feature = "bevy_0_20_reflect")]
            Self::NotRemapped { brain, message } => {
                write!(
                    f,
                    "the entities in a scene's `{brain}` cannot be remapped: {message}"
                )
            }
        }
    }
}

impl core::error::Error for BrainError {}
