//! Working on Rust without parsing it.
//!
//! The user's Rust goes to the compiler as the tokens it came in. So half-typed code still gets
//! completion in an editor, and mistakes in it get the compiler's own messages.

mod constants;
mod cursor;
pub mod extent;
pub mod label;
mod normalize;
pub mod pattern;
mod scanner;
pub mod shape;
mod token;

pub use constants::parse_with_constants;
pub use cursor::Cursor;
pub use normalize::normalize;
pub use token::{
    delimiter, ends_with_macro_name, find_ident, is_arithmetic, is_keyword, is_punct,
    is_ready_query, mentions, operator, pattern_end, stream, uses, word,
};
