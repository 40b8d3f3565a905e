//! The text of a game's values, of bounded length.

use core::fmt::{self, Debug, Display, Write};

use crate::std_prelude::*;

/// The most bytes of one value that are kept. A blackboard may hold a whole map.
const LONGEST: usize = 2000;

/// The text of `value`. Formatting stops at the limit, so a huge value costs the game little.
pub fn clip(value: impl Display) -> String {
    let mut text = String::new();
    clip_into(&mut text, value);
    text
}

/// The same, in place of what `text` holds.
#[inline]
pub fn clip_into(text: &mut String, value: impl Display) {
    struct Clipped<'a>(&'a mut String);

    impl Write for Clipped<'_> {
        fn write_str(&mut self, text: &str) -> fmt::Result {
            if self.0.len() + text.len() <= LONGEST {
                self.0.push_str(text);
                return Ok(());
            }
            for letter in text.chars() {
                if self.0.len() >= LONGEST {
                    return Err(fmt::Error);
                }
                self.0.push(letter);
            }
            Ok(())
        }
    }

    text.clear();
    if write!(Clipped(text), "{value}").is_err() {
        text.push('…');
    }
}

pub fn debug(value: &dyn Debug) -> String {
    clip(format_args!("{value:?}"))
}
