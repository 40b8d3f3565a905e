//! Limits far above real use. They keep the macro's stack and the build's time in bounds.

pub const STATES: usize = 4096;
pub const STATE_DEPTH: usize = 32;
pub const STEP_DEPTH: usize = 128;
pub const ARMS: usize = 255;
pub const BRACKET_DEPTH: usize = 256;
/// With each call of a routine written out.
pub const STEPS: usize = 16_384;
