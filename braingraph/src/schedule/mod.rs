//! Which agents tick in a frame, and the time that each is owed. It knows no brain and no game.
//!
//! Each agent has one [`Turn`]. `turns` moves agents from one to another, and `pick` finds those
//! that are due.

pub mod bits;
pub mod id;
mod pick;
pub mod records;
pub mod rows;
mod sleep;
mod state;
mod turns;

pub use records::Turn;
pub use state::Schedule;
