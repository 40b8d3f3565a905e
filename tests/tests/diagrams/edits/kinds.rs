//! The one-line edits that can be made of a brain's source, such that it still compiles.

use braingraph::graph::{Graph, Rule, State, StateKind, Step, StepKind};
use fastrand::Rng;

pub struct Edit {
    pub graph: &'static Graph,
    /// The whole file, after the edit.
    pub source: String,
    pub old: String,
    pub new: String,
}

type Candidates = fn(&Source<'_>, &mut Rng) -> Vec<Edit>;

pub const KINDS: [(&str, Candidates); 12] = [
    ("a new first rule", |it, random| {
        it.first_rules(random, "when FLAG => TARGET;")
    }),
    ("one with an effect", |it, random| {
        it.first_rules(random, "after 7s => TARGET { note(); }")
    }),
    ("a first reaction", |it, random| {
        it.first_rules(random, "when FLAG => { note(); }")
    }),
    ("a removed rule", |it, _| {
        it.rules().map(|rule| it.replace(rule.line, "")).collect()
    }),
    ("a changed target", |it, random| it.targets(random)),
    ("a changed condition", |it, _| {
        it.substitute("when ", "when FLAG && ")
    }),
    ("a changed duration", |it, _| it.substitute("00ms", "01ms")),
    ("a changed value", |it, _| {
        it.substitute("Ability::Pounce", "Ability::Cut")
            .into_iter()
            .chain(it.substitute(" 0.", " 0.1"))
            .collect()
    }),
    ("a new statement", |it, _| {
        it.substitute("tick {", "tick { note();")
    }),
    ("a new step", |it, _| {
        it.steps()
            .map(|step| it.insert(step.line, "wait 7ms;"))
            .collect()
    }),
    ("a removed step", |it, _| {
        it.steps().map(|step| it.replace(step.line, "")).collect()
    }),
    ("a new state", |it, random| it.states(random)),
];

pub struct Source<'a> {
    graph: &'static Graph,
    lines: Vec<&'a str>,
}

impl<'a> Source<'a> {
    pub fn new(graph: &'static Graph, text: &'a str) -> Self {
        let lines = text.lines().collect();
        Self { graph, lines }
    }

    fn line(&self, number: u32) -> &'a str {
        self.lines[number as usize - 1].trim()
    }

    /// The rules that fill one line.
    fn rules(&self) -> impl Iterator<Item = &'static Rule> {
        self.graph.rules.iter().filter(|rule| {
            let line = self.line(rule.line);
            line.starts_with(rule.label) && !line.ends_with('{')
        })
    }

    /// The steps that fill one line, and declare nothing that others need.
    fn steps(&self) -> impl Iterator<Item = &'static Step> {
        self.graph.steps.iter().filter(|step| {
            let declares =
                matches!(step.kind, StepKind::Let { .. }) || step.label.starts_with("let ");
            self.line(step.line).strip_suffix(';') == Some(step.label) && !declares
        })
    }

    /// Any state that a rule of `owner` may name without arguments.
    fn target(&self, owner: &State, random: &mut Rng) -> &'static str {
        let is_valid = |target: &&State| {
            let needs_none = |outer: &State| {
                outer.arguments.is_empty() || outer.descendants.contains(&owner.index)
            };
            target.arguments.is_empty()
                && self.graph.ancestors(target).all(needs_none)
                && (owner.region == 0 || [0, owner.region].contains(&target.region))
        };
        let valid: Vec<_> = self.graph.states[1..].iter().filter(is_valid).collect();
        random.choice(valid).unwrap().name
    }

    fn first_rules(&self, random: &mut Rng, rule: &str) -> Vec<Edit> {
        let place = |state: &State| match (state.parent, self.graph.rules_of(state)) {
            _ if self.graph.exported.is_some() => None,
            (None, [first, ..]) => Some(first.line),
            (Some(_), _) if self.line(state.line).ends_with('{') => Some(state.line + 1),
            _ => None,
        };
        let edits = self.graph.states.iter().filter_map(|state| {
            let line = place(state)?;
            Some(self.insert(line, &rule.replace("TARGET", self.target(state, random))))
        });
        edits.collect()
    }

    fn targets(&self, random: &mut Rng) -> Vec<Edit> {
        let edits = self.rules().filter_map(|rule| {
            let target = rule.target?;
            let old = Some(target.label).filter(|label| !label.is_empty());
            let old = old.unwrap_or(self.graph.states[target.state].name);
            let new = self.target(&self.graph.states[rule.state], random);
            let line = self
                .line(rule.line)
                .replace(&format!("=> {old}"), &format!("=> {new}"));
            (old != new).then(|| self.replace(rule.line, &line))
        });
        edits.collect()
    }

    /// A state before each one that has a sibling and no doc comment, and is no region.
    fn states(&self, random: &mut Rng) -> Vec<Edit> {
        let edits = self.graph.states[1..].iter().filter_map(|state| {
            let parent = self.graph.parent(state)?;
            let fits = matches!(parent.kind, StateKind::Composite)
                && self.graph.children(parent).count() > 1
                && state.doc.is_empty()
                && !self.line(state.line).starts_with("replace");
            let target = self.target(parent, random);
            let line = format!("state Added {{ tick {{ note(); }} after 1s => {target}; }}");
            fits.then(|| self.insert(state.line, &line))
        });
        edits.collect()
    }

    /// `new` for `old`, on each line of code that has it. A variant's lines belong to its base.
    fn substitute(&self, old: &str, new: &str) -> Vec<Edit> {
        let is_variant =
            (self.lines.iter()).any(|it| it.contains(&format!("variant {}", self.graph.name)));
        let lines = (1..)
            .zip(&self.lines)
            .take_while(|(_, line)| !is_variant && !line.contains("variant "));
        let code = lines.filter(|(_, line)| line.contains(old) && !line.contains("//"));
        code.map(|(number, line)| self.replace(number, &line.replacen(old, new, 1)))
            .collect()
    }

    fn insert(&self, before: u32, new: &str) -> Edit {
        self.edit(before as usize - 1..before as usize - 1, new)
    }

    fn replace(&self, number: u32, new: &str) -> Edit {
        self.edit(number as usize - 1..number as usize, new)
    }

    fn edit(&self, range: std::ops::Range<usize>, new: &str) -> Edit {
        let mut lines = self.lines.clone();
        let old = lines.splice(range, [new]).collect();
        Edit {
            graph: self.graph,
            source: lines.join("\n"),
            old,
            new: new.into(),
        }
    }
}
