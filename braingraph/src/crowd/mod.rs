//! Many agents of many kinds, each ticked as often as it deserves.
//!
//! Implement [`Game`] to say how a context is made. A [`Crowd`] then owns the brains and their
//! params, and [`Crowd::with`] lends it the world for the calls that run them.
//!
//! ```
//! use braingraph::crowd::{Agent, Crowd, Game, Mailbox, Tier};
//! use braingraph::prelude::*;
//! use std::time::Duration;
//!
//! struct Level { player: f32, wolves: Vec<f32> }
//! struct Ctx<'a> { x: &'a mut f32, player: f32 }
//!
//! brain! {
//!     Wolf(c: &mut Ctx<'_>);
//!     params p { speed: f32 = 2.0 }
//!     state Hunt { tick(dt) { *c.x += (c.player - *c.x).signum() * p.speed * dt.as_secs_f32(); } }
//! }
//!
//! impl Game for Level {
//!     type World<'a> = Level;
//!     type Body = usize;
//!     type Context<'a> = Ctx<'a>;
//!     type Signal<'a> = ();
//!
//!     fn lend(level: &mut Level, wolf: usize, _: &mut Mailbox<()>, think: impl FnOnce(&mut Ctx<'_>)) {
//!         think(&mut Ctx { x: &mut level.wolves[wolf], player: level.player });
//!     }
//!     fn tier(level: &Level, wolf: Agent<'_, Level>) -> Tier {
//!         Tier(((level.wolves[wolf.body()] - level.player).abs() / 50.0) as u8)
//!     }
//! }
//!
//! let mut level = Level { player: 0.0, wolves: vec![10.0, 900.0] };
//! let mut crowd = Crowd::<Level>::new();
//! crowd.register::<Wolf>(WolfParams::default())?;
//! crowd.spawn("Wolf", 0)?;
//! crowd.spawn("Wolf", 1)?;
//!
//! let ticks: usize = (0..60).map(|_| crowd.with(&mut level).frame(Duration::from_millis(16)).ticked).sum();
//! assert_eq!(ticks, 60 + 1); // the far wolf thought once
//! # Ok::<(), braingraph::crowd::CrowdError>(())
//! ```

// `schedule` decides who ticks when, and `pace` how an agent's time is played. Here, each file uses
// only those before it:
//
// error, report, mail, trace, observer, any_brain, copies    plain data
// game, agent, stage, request                                what a game gives and sees
// every_frame, grouping, pool, registry                      the brains of each kind
// state, kinds, controls                                     `Crowd`
// call, frame                                                `CrowdCall`
mod agent;
mod any_brain;
mod call;
mod controls;
mod copies;
pub(crate) mod error;
mod every_frame;
mod frame;
mod game;
mod grouping;
mod kinds;
mod mail;
mod observer;
mod pool;
mod registry;
mod report;
mod request;
mod stage;
mod state;
mod trace;

pub use call::CrowdCall;
pub use error::CrowdError;
pub use game::{Agent, Game, Member};
pub use mail::Mailbox;
pub use observer::{CrowdObserver, LastLook};
pub use report::CrowdReport;
pub use state::Crowd;
pub use trace::Transition;

#[cfg(feature = "serde")]
pub use crate::crowd_save::{CrowdSave, LoadReport, SavedCrowd, Unloaded};
pub use crate::pace::tiers::Tier;
pub use crate::schedule::id::AgentId;
