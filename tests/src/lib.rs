//! What the tests share, and the manual's examples as doctests.

pub mod measure;
mod scratch;

pub use scratch::Scratch;

macro_rules! pages {
    ($($(#[$needs:meta])? $name:ident: $path:literal,)*) => {
        /// The pages whose Rust is compiled and run, from the top of the repository.
        pub const PAGES: &[&str] = &[$($path),*];

        $(
            $(#[$needs])?
            #[cfg(doctest)]
            #[doc = include_str!(concat!("../../", $path))]
            mod $name {}
        )*
    };
}

pages! {
    readme: "README.md",
    #[cfg(feature = "bevy")]
    bevy: "docs/bevy.md",
    crowds: "docs/crowds.md",
    #[cfg(feature = "devtools")]
    debugger: "docs/debugger.md",
    diagnostics: "docs/diagnostics.md",
    diagrams: "docs/diagrams.md",
    game: "docs/game.md",
    language: "docs/language.md",
    language_routines: "docs/language-routines.md",
    language_rules: "docs/language-rules.md",
    #[cfg(feature = "devtools")]
    recordings: "docs/recordings.md",
    review: "docs/review.md",
    saves: "docs/saves.md",
    crowd_saves: "docs/crowd-saves.md",
    time: "docs/time.md",
    tuning: "docs/tuning.md",
    tutorial: "docs/tutorial.md",
}
