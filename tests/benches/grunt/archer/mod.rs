//! An enemy with a `race`, a `timeout` and a `call`, and its hand-written twin.
//! Both have the boss's body, and play the boss's inputs.

pub mod by_hand;
pub mod by_macro;
