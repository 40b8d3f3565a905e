//! Breakpoints, as clients see them.

use crate::std_prelude::*;

answers! {
    /// A state whose entry pauses the game.
    pub struct Breakpoint {
        /// The kind of agent.
        pub kind: String,
        /// The state's id.
        pub state: String,
        /// The one agent that it is for, if not for all.
        pub agent: Option<String>,
    }

    /// An entry that paused the game.
    pub struct Hit {
        /// Who entered.
        pub agent: String,
        /// Its kind.
        pub kind: String,
        /// The state's id.
        pub state: String,
        /// When.
        pub time: f64,
    }
}
