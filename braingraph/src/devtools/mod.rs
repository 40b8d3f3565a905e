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
//! repository's `docs/debugger.md` and `docs/mcp.md` describe the page and the tools.
//!
//! A [`Viewer`] serves both for a [`Recording`], with no game.

// Each module uses only those before it:
//
// declare, error, config, breakpoint, ticket           plain data
// value, params                                        typed values, edits and params files
// control                                              pauses, steps and unsaved edits
// history                                              an agent's log, from its record
// watch, live                                          a running game
// replay                                               a recording
// session, ops                                         what can be asked of either
// client, page, server                                 the way in from other threads
// waiting, service, viewer                             what a game or a tool holds
#[macro_use]
mod declare;
mod breakpoint;
mod client;
mod config;
mod control;
mod error;
mod history;
mod live;
pub mod ops;
mod page;
mod params;
mod replay;
mod server;
mod service;
mod session;
mod ticket;
mod value;
mod viewer;
mod waiting;
pub(crate) mod watch;

pub use client::{Client, Pending};
pub use config::Config;
pub use error::{Error, ErrorCode};
pub use replay::Recording;
pub use service::Devtools;
pub use viewer::Viewer;

pub use crate::view::{Bounds, CrowdView, Details, Geometry, LoneView, Role, Scene, Shape, Tour};
