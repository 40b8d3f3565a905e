//! One random brain, and what is checked of it.

use std::cell::RefCell;
use std::collections::BTreeSet;

use crate::chart::{Chart, Item};
use crate::coverage::{Reached, Situation};
use crate::project::Project;
use crate::reference::Reference;
use crate::shared::script::{FORCING, is_observed, play};
use crate::{generate, ledger, print};

/// The macro's warnings that say something can never be reached.
const NEVER_REACHED: [&str; 4] = [
    "unreachable_state",
    "shadowed_rule",
    "unreachable_step",
    "starved",
];

/// How many operations of the trace a failure shows.
const OPERATIONS_SHOWN: usize = 4;

pub struct Case {
    pub seed: u64,
    pub source: String,
    pub chart: Chart,
}

impl Case {
    pub fn new(seed: u64) -> Self {
        let chart = generate::chart(seed);
        Self {
            seed,
            source: print::source(&chart, crate::project::reloader(seed).is_some()),
            chart,
        }
    }

    pub fn check(&self, project: &Project) -> Result<(), String> {
        let output = project.run(self.seed, "scripts")?;
        let actual: Vec<_> = output.lines().collect();
        let expected = self.expected();
        let expected: Vec<_> = expected.iter().map(String::as_str).collect();

        ledger::audit(&actual)
            .map_err(|(place, rule)| format!("{}\n^ {rule}", lead_up(&actual[..=place])))?;
        let length = actual.len().max(expected.len());
        if let Some(place) = (0..length).find(|&place| actual.get(place) != expected.get(place)) {
            let [compiled, reference] =
                [&actual, &expected].map(|trace| trace.get(place).unwrap_or(&"(the end)"));
            return Err(format!(
                "{}\n\nThe first difference is at line {}:\n  compiled:  {compiled}\n  reference: {reference}",
                lead_up(&actual[..place]),
                place + 1,
            ));
        }
        self.check_warnings(project)
    }

    /// The reference's traces of the scripts, one after another.
    pub fn expected(&self) -> Vec<String> {
        FORCING.map(|forcing| self.interpret(forcing).0).concat()
    }

    /// How many of the warnings that `check` holds against the runs come from exploring.
    pub fn starved(&self, project: &Project) -> usize {
        let warnings = self
            .never_reached(project)
            .filter(|_| !self.chart.is_variant);
        warnings
            .filter(|(_, warning)| warning.contains("starved"))
            .count()
    }

    fn check_warnings(&self, project: &Project) -> Result<(), String> {
        // A warning about shared text may be true of the base, which is not played.
        if self.chart.is_variant {
            return Ok(());
        }
        let reached = self.reached_lines();
        match self
            .never_reached(project)
            .find(|(line, _)| reached.contains(line))
        {
            Some((line, warning)) => Err(format!(
                "A run without `force` reached\n{line}\nbut the macro warns: {warning}"
            )),
            None => Ok(()),
        }
    }

    /// The lines that the macro says cannot be reached, each with its warning.
    pub fn never_reached<'a>(
        &'a self,
        project: &'a Project,
    ) -> impl Iterator<Item = (&'a str, &'a str)> {
        project
            .warnings(self.seed)
            .filter(|(_, warning)| NEVER_REACHED.iter().any(|name| warning.contains(name)))
            .map(|(number, warning)| (self.source.lines().nth(number - 1).unwrap(), warning))
    }

    /// The lines of the states, rules and steps that the script without `force` reaches.
    pub fn reached_lines(&self) -> Vec<&str> {
        let comments: Vec<_> = self
            .interpret(false)
            .1
            .items
            .into_iter()
            .map(Item::comment)
            .collect();
        let lines = self.source.lines();
        lines
            .filter(|line| comments.iter().any(|comment| line.ends_with(comment)))
            .collect()
    }

    /// The situations that either script reaches.
    pub fn situations(&self) -> BTreeSet<Situation> {
        let reached = |forcing| self.interpret(forcing).1.situations;
        FORCING.into_iter().flat_map(reached).collect()
    }

    fn interpret(&self, forcing: bool) -> (Vec<String>, Reached) {
        let reached = RefCell::default();
        let trace = play(
            Reference::new(&self.chart, is_observed(self.seed), &reached),
            self.seed,
            forcing,
        );
        (trace, reached.take())
    }
}

/// The last few operations of a trace.
pub fn lead_up(trace: &[&str]) -> String {
    let operations = (0..trace.len())
        .rev()
        .filter(|&place| trace[place].starts_with('>'));
    let first = operations.take(OPERATIONS_SHOWN).last().unwrap_or(0);
    format!(
        "The trace from line {}:\n{}",
        first + 1,
        trace[first..].join("\n")
    )
}
