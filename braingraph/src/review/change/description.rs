//! A brain as its text describes it. Both sides of a comparison are read into this.

use std::collections::BTreeMap;
use std::format;
use std::iter::successors;
use std::string::String;
use std::vec::Vec;

/// The name of the root state, which no other state can have.
pub(super) const ROOT: &str = "";

/// States name each other by name, so that parts of two descriptions can be compared with `==`.
/// The reader makes sure that every such name is a key of `states`.
#[derive(Debug, Clone, Default, PartialEq)]
pub(super) struct Description {
    /// The header, and such lines as `signals Signal`.
    pub header: Vec<String>,
    pub fields: Vec<Field>,
    pub states: BTreeMap<String, State>,
    pub routines: Vec<Routine>,
}

#[derive(Debug, Clone, PartialEq)]
pub(super) struct Field {
    /// `param` or `blackboard field`.
    pub kind: &'static str,
    pub name: String,
    pub ty: String,
    pub default: Option<String>,
    /// The fields of a default that is a struct.
    pub parts: Vec<String>,
}

#[derive(Debug, Clone, PartialEq)]
pub(super) struct Routine {
    pub name: String,
    /// Its head, and then its steps.
    pub lines: Vec<String>,
}

#[derive(Debug, Clone, Default, PartialEq)]
pub(super) struct State {
    pub name: String,
    pub parent: Option<String>,
    pub children: Vec<String>,
    /// With their brackets, or empty.
    pub arguments: String,
    pub is_final: bool,
    pub committed: bool,
    pub parallel: bool,
    pub cooldown: Option<String>,
    pub initial: Vec<Target>,
    pub rules: Vec<Rule>,
    pub gotos: Vec<String>,
    pub embed: Option<Embed>,
    /// Its `let`s, gate, blocks and steps.
    pub lines: Vec<String>,
}

#[derive(Debug, Clone, PartialEq)]
pub(super) struct Embed {
    pub brain: String,
    /// Such as `embed Perception(p.perception)`.
    pub text: String,
    pub endings: Vec<String>,
}

#[derive(Debug, Clone, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(super) struct Rule {
    pub trigger: String,
    /// None for a reaction, and one for each arm of a `best`.
    pub targets: Vec<Target>,
    pub effect: Vec<String>,
}

/// Where a rule, an arm or an `initial` line leads.
#[derive(Debug, Clone, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(super) struct Target {
    pub state: String,
    /// As the source has it, such as `history Fight` or `Combat(foe).Chase`.
    pub text: String,
    /// The score of an arm, or the condition of an `initial` line, or empty.
    pub choice: String,
}

impl Description {
    pub fn state(&self, name: &str) -> &State {
        &self.states[name]
    }

    /// The state, and then each state around it.
    pub fn path<'a>(&'a self, name: &str) -> impl Iterator<Item = &'a State> + use<'a> {
        successors(self.states.get(name), |state| {
            self.states.get(state.parent.as_ref()?)
        })
    }

    /// Whether `inner` is `outer` or lies in it.
    pub fn contains(&self, outer: &str, inner: &str) -> bool {
        self.path(inner).any(|state| state.name == outer)
    }

    /// The state and all in it, in written order.
    pub fn within(&self, name: &str) -> Vec<&State> {
        let (mut found, mut waiting) = (Vec::new(), Vec::from([self.state(name)]));
        while let Some(state) = waiting.pop() {
            found.push(state);
            waiting.extend(state.children.iter().rev().map(|child| self.state(child)));
        }
        found
    }
}

impl State {
    /// All that the state itself says, but for its name, children, `initial` lines and rules.
    pub fn own_lines(&self) -> Vec<String> {
        let embed = self.embed.iter().flat_map(|embed| {
            let endings = embed.endings.iter().map(|it| format!("ends in {it}"));
            [embed.text.clone()].into_iter().chain(endings)
        });
        let marks = [
            (!self.arguments.is_empty()).then(|| self.arguments.clone()),
            self.is_final.then(|| "final".into()),
            self.committed.then(|| "committed".into()),
            self.parallel.then(|| "parallel".into()),
            self.cooldown.as_ref().map(|it| format!("cooldown {it}")),
        ];
        let lines = self.lines.iter().cloned();
        (marks.into_iter().flatten().chain(embed).chain(lines)).collect()
    }
}

impl Rule {
    /// The trigger's first word.
    pub fn keyword(&self) -> &str {
        (self.trigger.split(|c: char| !c.is_alphabetic()).next()).unwrap_or_default()
    }

    pub fn is_polled(&self) -> bool {
        self.keyword() != "on"
    }

    /// Whether it waits for its state to end.
    pub fn is_completion(&self) -> bool {
        matches!(self.keyword(), "done" | "failed")
    }

    /// The `A` of `done A`.
    pub fn ending(&self) -> Option<&str> {
        let word = self.trigger.strip_prefix("done ")?.split(' ').next()?;
        (word != "if").then_some(word)
    }

    /// The rule on one line, without its effect.
    pub fn text(&self) -> String {
        match self.targets.as_slice() {
            arms if self.keyword() == "best" => {
                let arm = |arm: &Target| format!("{} => {};", arm.choice, arm.text);
                let arms: Vec<_> = arms.iter().map(arm).collect();
                format!("{} {{ {} }}", self.trigger, arms.join(" "))
            }
            [target] => format!("{} => {}", self.trigger, target.text),
            _ => format!("{} => {{…}}", self.trigger),
        }
    }

    /// Every piece of Rust in it.
    pub fn lines(&self) -> Vec<String> {
        [self.text()]
            .into_iter()
            .chain(self.effect.clone())
            .collect()
    }
}
