//! Game enemy AI as code.
//!
//! An enemy is a [`brain!`] block: states, rules and ability sequences, compiled to a `match` that
//! never allocates. A brain only decides. It sees the game through a context of your own type, and
//! hands work back as commands, through [`Execute`].
//!
//! ```
//! use braingraph::prelude::*;
//! use std::time::Duration;
//!
//! pub struct Body { distance: f32 }
//!
//! brain! {
//!     pub Guard(c: &mut Body);
//!     initial Watch;
//!
//!     state Watch { when c.distance < 8.0 => Chase; }
//!     state Chase {
//!         tick(dt) { c.distance -= 3.0 * dt.as_secs_f32(); }
//!         when c.distance > 8.0 for 2s => Watch;
//!     }
//! }
//!
//! let (mut guard, mut body) = (Guard::new(), Body { distance: 5.0 });
//! guard.tick(&mut body, Duration::from_millis(16));
//! assert!(guard.is_in(GuardState::Chase));
//! ```
//!
//! | To | See |
//! |---|---|
//! | Write a brain | [`brain!`] |
//! | Run one | [`Call`], and [`Report`] for what came of it |
//! | Write code for any brain | [`Brain`], [`Think`], [`Listen`] and [`Observation`] |
//! | Run thousands, by level of detail | [`crowd`] |
//! | Skip frames under a scheduler of your own | [`pace`] |
//! | Hear what a brain does, and why | [`observer`] |
//! | Read or draw its structure | [`graph`] and [`diagram`] |
//! | See its variables, and where its sequences stand | [`inspect`] |
//! | Reach params and blackboards by name | [`record`] |
//! | Test one without a game | [`testing`] |
//! | Find what a test never reached | [`coverage`] |
//!
//! | Feature | Adds |
//! |---|---|
//! | `std` (default) | Without it the crate is `no_std`, and needs `alloc`. |
//! | `serde` | `#[brain(serde)]`: saves, and params from any serde format. It works without `std`. |
//! | `tuning` | Params from a TOML file that is reloaded when it changes. |
//! | `review` | A test call that keeps a page with a brain's diagram current, and tells what changed. |
//! | `recording` | A flight recorder, which writes what agents do to a file or keeps the last seconds. It needs no server. |
//! | `devtools` | A debugger page and an MCP server, for the running game or for a recording. |
//! | `bevy_0_20` | A plugin that runs brains as components of Bevy 0.20. It needs the newer Rust that Bevy does. |
//! | `bevy_0_20_asset` | That plugin's params from Bevy's `AssetServer`, with its hot reloading. |
//! | `bevy_0_20_reflect` | That plugin's brains in scenes and saved worlds, with their entities remapped. |
//!
//! What these pages leave out is there for generated code, and any release may change it. Only the
//! macros implement [`Brain`], [`Think`], [`Listen`], [`BrainState`] and [`record::Record`].
#![no_std]
#![cfg_attr(docsrs, feature(doc_cfg))]
#![allow(
    clippy::inline_always,
    reason = "a tick must fold into one `match`, in debug builds too"
)]

extern crate alloc;
#[cfg(feature = "std")]
extern crate std;

#[cfg(feature = "bevy_0_20")]
pub mod bevy_0_20;
mod brain;
mod call;
mod command;
pub mod coverage;
pub mod crowd;
#[cfg(feature = "serde")]
mod crowd_save;
#[cfg(feature = "devtools")]
pub mod devtools;
pub mod diagram;
pub mod graph;
pub mod inspect;
mod observation;
pub mod observer;
pub mod pace;
#[cfg(feature = "recording")]
mod probe;
mod raise;
pub mod record;
#[cfg(feature = "recording")]
pub mod recording;
mod report;
#[cfg(feature = "review")]
pub mod review;
#[doc(hidden)]
pub mod runtime;
#[cfg(feature = "serde")]
#[doc(hidden)]
pub mod save;
mod schedule;
#[cfg(feature = "serde")]
pub mod serde_state;
#[cfg(feature = "serde")]
#[doc(hidden)]
pub mod serial;
#[cfg(feature = "recording")]
mod std_prelude;
mod suggest;
pub mod testing;
#[cfg(feature = "tuning")]
pub mod tuning;
#[cfg(feature = "recording")]
mod view;

pub use brain::{Active, Brain, BrainState, Listen, Think};
/// Declares a blackboard that stands alone, such as one that a whole level shares.
///
/// Its fields are written as in a brain's `blackboard`. The struct is `Clone + Debug + Default`, and
/// a [`Record`](record::Record). With `#[brain(serde)]` it can be saved, and written by name.
///
/// ```
/// braingraph::blackboard! {
///     /// What every enemy in the level knows.
///     pub Level { alarm: bool, lull: std::time::Duration = 2s }
/// }
///
/// assert_eq!(Level::default().lull.as_secs(), 2);
/// ```
pub use braingraph_macros::blackboard;
/// Declares a brain: its type, an enum of its states, and structs for its params and blackboard.
///
/// ```
/// use braingraph::prelude::*;
/// use std::time::Duration;
///
/// pub struct Body { distance: f32, stunned: bool }
///
/// #[derive(Debug, Clone)]
/// pub enum Signal { Died }
///
/// brain! {
///     pub Guard(c: &mut Body);
///     signals Signal;
///     params p { sight: f32 = 8.0 }
///     blackboard bb { shouts: u32 }
///
///     gate !c.stunned;
///     initial Watch;
///     on Signal::Died => Dead;
///
///     state Watch { when c.distance < p.sight => Alarm; }
///     state Alarm {
///         sequence { repeat 3 { bb.shouts += 1; wait 500ms; } }
///         done => Watch;
///     }
///     final state Dead;
/// }
///
/// let (mut guard, params) = (Guard::new(), GuardParams::default());
/// let mut body = Body { distance: 5.0, stunned: false };
///
/// guard.with(&params).tick(&mut body, Duration::from_millis(16));
/// assert_eq!(guard.blackboard().shouts, 1);
///
/// guard.with(&params).signal(&mut body, Signal::Died);
/// assert_eq!(guard.state(), Some(GuardState::Dead));
/// ```
///
/// | Part | Keywords |
/// |---|---|
/// | Declarations | `signals`, `commands`, `params`, `blackboard`, `random` |
/// | States | `state`, with `final`, `committed` or `parallel` before it, and any arguments: `state Chase(foe: Entity)` |
/// | In a state | `let`, `cooldown`, `initial`, `enter`, `exit`, `tick`, `gate`, `sequence`, `embed` |
/// | Rules | `on`, `when … for`, `after`, `done`, `failed`, `best margin`; `=> Chase(foe)`, `=> history`, `=> deep history` |
/// | In a condition | `in State`, `ready State`, `let Pattern = …` |
/// | Steps | `run`, `wait`, `wait until`, `wait on`, `if`, `repeat`, `loop`, `while`, `for`, `break`, `choose`, `best`, `let`, `fail`, `goto` |
/// | Steps at once, and clean-up | `race`, `join`, `timeout`, `defer` |
/// | Routines | `routine`, `call`, `return` |
/// | Variants | `variant`, with `replace` and `extend` in it |
///
/// | Generated | Is |
/// |---|---|
/// | `Guard` | One enemy's mind: a [`Brain`], with `new`, `observe` and the methods of [`Call`]. If it has params, `.with(&params)` comes first. |
/// | `GuardState` | The enum of its states: a [`BrainState`]. |
/// | `GuardParams`, `GuardBlackboard` | Structs with public fields, where they are declared: each a [`Record`](record::Record). |
///
/// The repository's `docs/language.md` is the reference, and `docs/tutorial.md` the place to start.
pub use braingraph_macros::brain;
/// Declares a routine outside any brain, which any brain whose context fits can `call`.
///
/// ```
/// use braingraph::prelude::*;
/// use std::time::Duration;
///
/// routine! {
///     /// Rings once a second, and gives the new total.
///     pub Ring(rings: &mut u32, times: u32) -> u32;
///     sequence {
///         repeat times { *rings += 1; wait 1s; }
///         return *rings;
///     }
/// }
///
/// brain! {
///     Tower(rings: &mut u32);
///     blackboard bb { total: u32 }
///     state Noon { sequence { bb.total = call Ring(12); } }
/// }
///
/// let (mut tower, mut rings) = (Tower::new(), 0);
/// for _ in 0..13 {
///     tower.tick(&mut rings, Duration::from_secs(1));
/// }
/// assert_eq!(tower.blackboard().total, 12);
/// ```
///
/// After the header come any of `commands`, `signals` and `random`, and one `sequence`.
pub use braingraph_macros::routine;
pub use call::Call;
pub use command::{Answer, Execute, Status};
pub use observation::{Observation, Observed, Unobserved};
pub use observer::Observer;
pub use raise::{MAX_RAISED, Out};
pub use report::Report;
#[cfg(feature = "serde")]
#[doc(inline)]
pub use save::loaded::{LoadError, Loaded};
#[cfg(feature = "serde")]
#[doc(inline)]
pub use serial::duration as serde_duration;

/// What a file with a brain in it needs: `use braingraph::prelude::*;`.
pub mod prelude {
    pub use crate::{Brain, BrainState, Execute, Listen, Status, Think, brain, routine};
}
