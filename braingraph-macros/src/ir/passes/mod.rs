//! Changes to a program that leave its meaning alone.

mod flatten;
mod fold;
mod inline;
mod share;

use super::Program;

/// Up to this many states, the root included, a tick is one function with an arm for each kind of
/// place. Above it each leaf has a function, since the time to check a function grows with the
/// square of its length.
pub const FLAT_STATES: usize = 48;

pub fn run(program: &mut Program, states: usize) {
    share::run(program);
    if states <= FLAT_STATES {
        flatten::run(program);
    }
    fold::run(program);
    inline::run(program, states);
}
