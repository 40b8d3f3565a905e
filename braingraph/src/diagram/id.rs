//! Names for boxes. They come from state names, so adding a state renames no other.

use alloc::format;
use alloc::string::String;
use core::fmt;

/// A state's name, after those of the states that embed its brain: `Guard.Chase`.
///
/// Ids never clash, since `.` and the brackets around an awkward name are in no Rust name.
#[derive(Debug, Clone, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Id(String);

const ANY: &str = "any";
const FRAME: &str = "frame";
const BRAIN: &str = "brain";

/// Words of Mermaid's grammar, which it reads in any letter case.
const KEYWORDS: &[&str] = &[
    "accDescr",
    "accTitle",
    "as",
    "class",
    "classDef",
    "click",
    "default",
    "href",
    "note",
    "scale",
    "state",
    "stateDiagram",
    "style",
];

/// Mermaid's own name for the page, and the keys that every JavaScript object has.
const TAKEN: &[&str] = &[
    "root",
    "constructor",
    "hasOwnProperty",
    "isPrototypeOf",
    "propertyIsEnumerable",
    "toLocaleString",
    "toString",
    "valueOf",
];

impl Id {
    /// The state called `name`, in the brain that this state embeds. The empty id embeds the top.
    #[inline]
    pub fn state(&self, name: &str) -> Self {
        if is_awkward(name) {
            self.join(&format!("({name})"))
        } else {
            self.join(name)
        }
    }

    /// The routine called `name`, in the brain that this state embeds. A state may share its name.
    #[inline]
    pub fn routine(&self, name: &str) -> Self {
        self.join(BRAIN).join("routine").state(name)
    }

    /// The root of the brain that this state embeds, whose rules hold in any state.
    #[inline]
    pub fn any(&self) -> Self {
        self.join(ANY)
    }

    /// The frame around this state and its children.
    #[inline]
    pub fn frame(&self) -> Self {
        self.join(FRAME)
    }

    /// The id in the only characters that Mermaid's `class` line takes. It clashes with no other
    /// id, since no Rust name begins with a digit.
    #[inline]
    pub fn for_styling(self) -> Self {
        if self
            .0
            .chars()
            .all(|c| c.is_ascii_alphanumeric() || c == '_')
        {
            return self;
        }
        let spell = |c: char| match c {
            c if c.is_ascii_alphanumeric() => c.into(),
            c => format!("_{}_", u32::from(c)),
        };
        Self(format!(
            "0{}",
            self.0.chars().map(spell).collect::<String>()
        ))
    }

    #[inline]
    fn join(&self, part: &str) -> Self {
        match self.0.as_str() {
            "" => Self(part.into()),
            outer => Self(format!("{outer}.{part}")),
        }
    }
}

impl fmt::Display for Id {
    #[inline]
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

#[inline]
fn is_awkward(name: &str) -> bool {
    let lower = name.to_ascii_lowercase();
    // Mermaid's words end at the first character outside ASCII.
    let first_word = name.split(|c: char| !c.is_ascii()).next().unwrap_or(name);

    [ANY, FRAME, BRAIN].contains(&name)
        || KEYWORDS.iter().any(|word| word.eq_ignore_ascii_case(first_word))
        || TAKEN.contains(&name)
        || name.starts_with("__")
        // Mermaid calls the dots in `A` by the names `A_start` and `A_end`.
        || name.ends_with("_start")
        || name.ends_with("_end")
        // An id begins a line, and the line above may end in `direction`.
        || starts_with_direction(&lower)
}

/// Whether Mermaid would take the start of `lowercase` for the argument of `direction`.
#[inline]
pub(super) fn starts_with_direction(lowercase: &str) -> bool {
    ["tb", "bt", "lr", "rl"]
        .iter()
        .any(|direction| lowercase.starts_with(direction))
}
