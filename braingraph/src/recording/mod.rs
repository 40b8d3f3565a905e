//! A flight recorder: what every agent did and why, to be looked at after the game has ended.
//!
//! Call [`Recorder::frame`] before each frame, and give the recorder to the brains as their observer.
//!
//! ```
//! use braingraph::prelude::*;
//! use braingraph::recording::{LoneView, Recorder};
//! use std::time::Duration;
//!
//! brain! {
//!     Guard(distance: &mut f32);
//!     initial Watch;
//!     state Watch { when *distance < 8.0 => Alarm; }
//!     final state Alarm;
//! }
//!
//! let (mut guard, mut distance, dt) = (Guard::new(), 20.0, Duration::from_millis(16));
//! let (mut recorder, ring) = Recorder::ring(Duration::from_secs(30), 4 << 20);
//! while !guard.is_finished() {
//!     recorder.frame(dt, |game| {
//!         game.lone(LoneView::new("guard", &mut guard, &mut (), &mut distance));
//!     });
//!     distance -= 0.1;
//!     guard.observe(&mut recorder.observer("guard")).tick(&mut distance, dt);
//! }
//! let bug_report: Vec<u8> = ring.to_bytes();
//! assert!(bug_report.starts_with(b"BrainRec"));
//! ```
//!
//! The feature `devtools` opens a recording, in the debugger's page and over MCP. The repository's
//! `docs/recordings.md` is the manual.

// Each file uses only those before it:
//
// format, brains, event, sample, tables, picture    what is stored
// calls, track                                      one agent's changes, which the live debugger shares
// entries, agents, level                            a whole game's
// block, ring, recorder                             where they go
mod agents;
pub(crate) mod block;
pub(crate) mod brains;
pub(crate) mod calls;
mod entries;
pub(crate) mod event;
pub(crate) mod format;
mod level;
pub(crate) mod picture;
mod recorder;
mod ring;
pub(crate) mod sample;
pub(crate) mod tables;
pub(crate) mod track;

pub use recorder::Recorder;
pub use ring::Ring;

pub use crate::view::{Bounds, CrowdView, Details, Geometry, LoneView, Role, Scene, Shape, Tour};
