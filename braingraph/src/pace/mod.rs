//! Ticking a brain in only some frames, without changing how its time runs.
//!
//! A [`Crowd`](crate::crowd::Crowd) does this for its agents. A game with a scheduler of its own
//! keeps a [`Pace`] beside each brain.
//!
//! ```
//! use braingraph::pace::{NextTick, Pace};
//! use braingraph::prelude::*;
//! use std::time::Duration;
//!
//! brain! {
//!     Poison(drops: &mut u32);
//!     state Drip { sequence { loop { wait 100ms; *drops += 1; } } }
//! }
//!
//! let (mut poison, mut pace, mut drops) = (Poison::new(), Pace::new(), 0);
//! let frame = Duration::from_millis(10);
//! poison.with(&()).paced(&mut pace).tick(&mut drops, frame);
//!
//! pace.skip(frame * 104);
//! poison.with(&()).paced(&mut pace).tick(&mut drops, frame);
//! assert_eq!(drops, 10);
//! assert_eq!(pace.next_tick(), NextTick::Idle(Some(frame * 5)));
//! ```

mod call;
pub(crate) mod marks;
pub(crate) mod pieces;
#[cfg(feature = "serde")]
pub(crate) mod stored;
pub(crate) mod tiers;
pub(crate) mod timing;
pub(crate) mod visit;

pub use call::{Pace, PacedCall};
pub use timing::NextTick;
