//! A small side-scrolling game whose enemies are `brain!` blocks. It follows from a seed alone.
//!
//! | Module | Holds |
//! |---|---|
//! | [`brains`] | The enemies, the hero and the director. Start here. |
//! | [`capabilities`] | The traits through which a fighting brain sees the game. |
//! | [`game`] | The rules: bodies, abilities, zones and walls. |
//! | [`arena`] | The frame loop, and the adapters that put the game behind those traits. |
//! | [`scenario`] | The fights that the binary plays. |
//! | [`round`] | The encounter as the debugger plays it, with a grunt and the squad. |
//! | [`horde`] | A crowd of any size, with its frames timed. |
//! | [`params`] | TOML files that tune the brains while they run. |
//! | [`timeline`] | An observer that writes down what each brain did, and why. |
//! | [`show`] | What the recorder and the debugger are shown of an arena. |
//! | [`record`] | An arena under the recorder. |
//! | `debug` | With the feature `devtools`: an arena under the debugger. |
//!
//! ```
//! use enemies::scenario::Scenario;
//! use enemies::timeline::Timeline;
//!
//! let mut timeline = Timeline::default();
//! Scenario::Grunt.play(7, &mut timeline)?;
//! assert!(timeline.to_string().contains("on Signal::Parried"));
//! # Ok::<(), enemies::scenario::Stalemate>(())
//! ```

pub mod arena;
pub mod brains;
pub mod capabilities;
#[cfg(feature = "devtools")]
pub mod debug;
pub mod game;
pub mod horde;
pub mod params;
pub mod record;
pub mod round;
pub mod scenario;
pub mod show;
pub mod timeline;
