//! Decides which functions are forced into their callers.
//!
//! One call anywhere in a tick makes an optimised build keep the context in memory, and read the
//! params anew, on the ticks that do not make it too. But each copy costs time to compile.

use super::FLAT_STATES;
use crate::ir::{Heat, Inlining, Program};

/// Up to this many states, the root included, each arm gets its own copy of its transitions.
const INLINED_TRANSITIONS: usize = 16;

pub fn run(program: &mut Program, states: usize) {
    for function in &mut program.functions {
        function.inlining = match function.heat {
            _ if function.inlining == Inlining::Done => continue,
            Heat::EachTick if states <= FLAT_STATES => Inlining::Always,
            // A debug build gains nothing from copies of what is rare.
            Heat::OnChange if states <= INLINED_TRANSITIONS => Inlining::InRelease,
            Heat::EachTick | Heat::OnChange | Heat::OnRequest => Inlining::Allowed,
        };
    }
}
