use core::fmt::{self, Display, Formatter};

use crate::graph::{Graph, Rule, State};

/// A state or a rule, and how often it was reached.
#[derive(Debug, Clone, Copy)]
#[non_exhaustive]
pub struct Item {
    /// The brain that it is written in.
    pub graph: &'static Graph,
    /// The state, or the one that the rule is written in.
    pub state: &'static State,
    /// The rule, if it is one.
    pub rule: Option<&'static Rule>,
    /// How often the state was entered, or the rule fired.
    pub count: u64,
}

impl Item {
    /// Its source line, in [`Graph::file`].
    #[inline]
    pub fn line(&self) -> u32 {
        self.rule.map_or(self.state.line, |rule| rule.line)
    }
}

/// Such as `src/grunt.rs:31: in Search, after p.search => GoHome`.
impl Display for Item {
    #[inline]
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}: ", self.graph.file, self.line())?;
        let Some(rule) = self.rule else {
            return write!(f, "state {}", self.state.name);
        };
        let result = rule
            .target
            .map_or("{…}", |target| self.graph.states[target.state].name);
        write!(f, "in {}, {} => {result}", self.state.name, rule.label)
    }
}
