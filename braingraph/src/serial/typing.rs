//! Slips that come from a keyboard's locale or a word processor, and are hard to see.

use serde::de::Error;

/// The likely reason why `text`, which was refused, is not a number or a duration.
pub fn cause(text: &str) -> Option<&'static str> {
    let has_comma_in_number = || {
        text.as_bytes()
            .windows(3)
            .any(|w| w[0].is_ascii_digit() && w[1] == b',' && w[2].is_ascii_digit())
    };
    if text.contains(['\u{A0}', '\u{2007}', '\u{202F}']) {
        Some("a no-break space: remove it, or type an ordinary space")
    } else if text.contains(['\u{200B}', '\u{2060}', '\u{FEFF}']) {
        Some("an invisible character: type it again")
    } else if text.contains(['“', '”', '„', '‘', '’', '«', '»']) {
        Some("curly quotes: use straight ones (\")")
    } else if text.contains(['\u{2212}', '\u{2013}', '\u{2014}']) {
        Some("a typographic dash: for minus, type `-`")
    } else if has_comma_in_number() {
        Some(
            "a comma in a number: write decimals with a point, as in 0.5, and thousands with no mark",
        )
    } else {
        None
    }
}

/// An error that names the [`cause`], if one is found.
pub fn error<E: Error>(text: &str) -> Option<E> {
    cause(text).map(|cause| E::custom(format_args!("\"{text}\" has {cause}")))
}
