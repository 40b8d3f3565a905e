//! A live debugger for people and an MCP server for coding agents, served from the running game.
//!
//! [`Devtools::start`] opens the server. Once a frame, [`Devtools::frame`] answers what has been
//! asked since, on the game's own thread, and says whether the game should play the frame.
//!
//! ```
//! use braingraph::devtools::{Config, Devtools, LoneView, ops};
//! use braingraph::prelude::*;
//! use std::time::Duration;
//!
//! brain! {
//!     Guard(distance: &mut f32);
//!     params p { sight: f32 = 8.0 }
//!     initial Watch;
//!     state Watch { when *distance < p.sight => Alarm; }
//!     final state Alarm;
//! }
//!
//! let (mut guard, mut params, mut distance) = (Guard::new(), GuardParams::default(), 20.0);
//! let mut devtools = Devtools::start(Config::port(0))?;
//!
//! // The page and MCP ask over HTTP. Rust asks through a client, from any thread.
//! let dt = Duration::from_millis(16);
//! let asked = devtools.client().send(ops::Explain::new("guard"))?;
//! for _ in 0..2 {
//!     let plays = devtools.frame(dt, |game| {
//!         game.lone(LoneView::new("guard", &mut guard, &mut params, &mut distance));
//!     });
//!     if plays {
//!         guard.with(&params).observe(&mut devtools.observer("guard")).tick(&mut distance, dt);
//!     }
//! }
//! assert_eq!(asked.wait()?.states[1].rules[0].verdict, ops::Verdict::False);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! A crowd is shown with a [`CrowdView`], and given the [`Devtools`] itself as its observer. The
//! repository's `docs/debugger.md` and `docs/mcp.md` describe the two faces.

// `server` -> `client` -> (the game's thread) `service` -> `ops` -> `host` and `watch`
mod client;
mod config;
mod control;
mod error;
mod host;
pub mod ops;
mod page;
mod place;
mod scene;
mod server;
mod service;
mod session;
mod text;
mod watch;

pub use client::{Client, Pending};
pub use config::Config;
pub use error::{Error, ErrorCode};
pub use host::{CrowdView, Details, LoneView, Tour};
pub use scene::{Bounds, Geometry, Role, Scene, Shape};
pub use service::Devtools;

/// What an engine's plugin needs, to show its entities.
#[cfg(feature = "bevy_0_20")]
pub(crate) mod internal {
    pub(crate) use super::host::{Host, Key, Subject};
    pub(crate) use super::text::signal as parse_signal;
    pub(crate) use super::watch::{Recorder, Watched};
}

/// What `std`'s prelude would bring to a crate that was not `no_std`.
mod prelude {
    pub use alloc::borrow::ToOwned;
    pub use alloc::boxed::Box;
    pub use alloc::format;
    pub use alloc::string::{String, ToString};
    pub use alloc::vec::Vec;
}
