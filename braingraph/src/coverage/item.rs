use core::fmt::{self, Display, Formatter};

use crate::graph::{Arm, BestArm, Graph, Rule, State, Step, Target};

/// A state, a rule, a step or an arm, and how often it was reached.
#[derive(Debug, Clone, Copy)]
#[non_exhaustive]
pub struct Item {
    /// The brain or `routine!` that it is written in.
    pub graph: &'static Graph,
    /// The state, or the one that the item is written in. A brain's routines are in its root.
    pub state: &'static State,
    /// The rule, if it is one, or the `best` rule that holds the arm.
    pub rule: Option<&'static Rule>,
    /// The arm, if it is one of a `best` rule.
    pub best_arm: Option<&'static BestArm>,
    /// The step, if it is one, or the step that holds the arm.
    pub step: Option<&'static Step>,
    /// The arm, if it is one of a step.
    pub arm: Option<&'static Arm>,
    /// How often the state was entered, the rule fired, the step began or the arm was picked.
    pub count: u64,
}

impl Item {
    /// Whether it is the state itself, and nothing that is written in it.
    #[inline]
    pub fn is_state(&self) -> bool {
        self.rule.is_none() && self.step.is_none()
    }

    /// Whether it is an arm, of a step or of a `best` rule.
    #[inline]
    pub fn is_arm(&self) -> bool {
        self.arm.is_some() || self.best_arm.is_some()
    }

    /// Its source line, in [`Graph::file`]. An arm has that of its `choose` or `best`.
    #[inline]
    pub fn line(&self) -> u32 {
        match (self.rule, self.step) {
            (Some(rule), _) => rule.line,
            (None, Some(step)) => step.line,
            (None, None) => self.state.line,
        }
    }
}

/// Such as `src/grunt.rs:31: in Search, after p.search => GoHome`.
impl Display for Item {
    #[inline]
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}: ", self.graph.file, self.line())?;
        if let Some(step) = self.step {
            let routine = step.routine.map(|index| &self.graph.routines[index]);
            match routine.or(self.graph.exported.as_ref()) {
                Some(routine) => write!(f, "in routine {}, ", routine.name)?,
                None => write!(f, "in {}, ", self.state.name)?,
            }
            return match self.arm {
                Some(arm) => write!(f, "arm {} of {}", arm.label, step.label),
                None => f.write_str(step.label),
            };
        }
        let Some(rule) = self.rule else {
            return write!(f, "state {}", self.state.name);
        };
        let name = |target: Target| match target.label {
            "" => self.graph.states[target.state].name,
            label => label,
        };
        write!(f, "in {}, ", self.state.name)?;
        match self.best_arm {
            Some(arm) => write!(
                f,
                "arm {} => {} of {}",
                arm.label,
                name(arm.target),
                rule.label
            ),
            None if rule.arms.is_empty() => {
                write!(f, "{} => {}", rule.label, rule.target.map_or("{…}", name))
            }
            None => f.write_str(rule.label),
        }
    }
}
