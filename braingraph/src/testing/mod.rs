//! Testing a brain without a game.
//!
//! [`Commands`] stands in for the part of a game that carries commands out. Each command runs until
//! the test ends it or the brain cancels it.
//!
//! ```
//! use braingraph::prelude::*;
//! use braingraph::testing::Commands;
//! use std::time::Duration;
//!
//! #[derive(Debug, Clone, PartialEq)]
//! enum Ability { Punch, Kick }
//!
//! brain! {
//!     Ogre(c: &mut Commands<Ability>);
//!     commands Ability;
//!     state Combo { sequence { run Ability::Punch; run Ability::Kick; } done => Combo; }
//! }
//!
//! let (mut ogre, mut commands) = (Ogre::new(), Commands::new());
//! ogre.tick(&mut commands, Duration::ZERO);
//! assert_eq!(commands.running(), [Ability::Punch]);
//!
//! commands.finish(&Ability::Punch);
//! ogre.tick(&mut commands, Duration::ZERO);
//! ogre.stop(&mut commands);
//! assert_eq!(commands.cancelled(), [Ability::Kick]);
//! ```
//!
//! A fake context keeps one in a field, and passes the methods of [`Execute`](crate::Execute) and
//! [`Answer`](crate::Answer) on to it.

mod commands;
mod reply;

pub use commands::Commands;
