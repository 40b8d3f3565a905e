//! What the arms of a choice or of a `best` rule last came to, and what is cooling.

use super::condition::ConditionWhy;
use crate::devtools::history::{Choice, Cooldowns, Facts, Weighing};
use crate::graph::{Arm, Graph, Rule, StepKind};
use crate::std_prelude::*;
use crate::view::place::Place;

answers! {
    /// The last time that the step `choose` or `best` weighed its arms.
    pub struct ChoiceWhy {
        /// The id of the state that holds it. In a routine of the brain, the root's.
        pub state: String,
        /// The step's id.
        pub step: String,
        /// The step, as written.
        pub label: &'static str,
        /// Its source file.
        pub file: &'static str,
        /// Its source line.
        pub line: u32,
        /// When.
        pub time: f64,
        /// In written order.
        pub arms: Vec<ArmWhy>,
    }

    /// An arm of a choice, or of a `best` rule.
    pub struct ArmWhy {
        /// All that stands before its `=>`.
        pub label: &'static str,
        /// The id of its target, in a `best` rule.
        pub target: Option<String>,
        /// In a choice, what it does: its first `run`, `call` or `goto`, or else its first step.
        pub action: Option<&'static str>,
        /// What came of it.
        pub verdict: ArmVerdict,
        /// Its weight, or its score with any margin, if that was read and is finite.
        pub weight: Option<f64>,
        /// Its condition, if that was read.
        pub condition: Option<ConditionWhy>,
        /// What kept it from being eligible, if that is still not ready.
        pub cooling: Option<Cooling>,
    }

    /// What came of an arm.
    #[derive(Copy, Eq)]
    #[serde(rename_all = "snake_case")]
    pub enum ArmVerdict {
        /// It ran.
        Picked,
        /// It could have run, but another was drawn or scored higher.
        Eligible,
        /// Its condition was false.
        ConditionFalse,
        /// Its weight was not a finite number above zero, or its score was NaN.
        BadWeight,
        /// It had been picked the time before.
        NoRepeat,
        /// It was cooling, or the state that it leads to was not ready.
        Cooling,
    }

    /// A state or an arm that has a `cooldown`, and is not ready.
    pub struct Cooling {
        /// The state's id. An arm's own cooldown has none.
        pub state: Option<String>,
        /// The time until it is ready. Null for an active state, whose cooldown has yet to begin.
        pub time_left: Option<f64>,
    }
}

impl Cooling {
    /// The states that are cooling, in written order.
    pub(super) fn all(facts: &Facts, cooldowns: &Cooldowns) -> Vec<Self> {
        let states = cooldowns.states.iter();
        let inactive = states.filter(|(place, _)| !facts.stays.contains_key(place));
        let cooling = inactive.map(|(place, left)| Self {
            state: Some(place.id()),
            time_left: Some(left.as_secs_f64()),
        });
        cooling.collect()
    }

    /// Of the states on the way from `source` to `target`, the one that will be ready last.
    pub(super) fn on_the_way(
        source: &Place,
        target: usize,
        facts: &Facts,
        cooldowns: &Cooldowns,
    ) -> Option<Self> {
        let target = source.at_index(target);
        let outer = source.graph.ancestors(target.state).map(|it| source.at(it));
        let way = outer.chain([target.clone()]);
        let (active, inactive): (Vec<_>, Vec<_>) = way
            .filter(|it| it.state.cooldown.is_some() && !it.contains(source))
            .partition(|it| facts.stays.contains_key(it));
        let left = |place| Some((cooldowns.states.get(place)?.to_owned(), place));
        let longest = inactive.iter().filter_map(left).max();
        // An active state around the target is in the way only if it is given arguments.
        let blocks = |it: &&Place| **it == target || !it.state.arguments.is_empty();
        let (left, place) = match longest {
            Some((left, place)) => (Some(left), place),
            None => (None, active.iter().rfind(blocks)?),
        };
        Some(Self {
            state: Some(place.id()),
            time_left: left.map(|left| left.as_secs_f64()),
        })
    }
}

impl ArmWhy {
    fn new(label: &'static str, index: usize, weighing: &Weighing, is_score: bool) -> Self {
        let (weight, evaluation) = &weighing.arms[index];
        Self {
            label,
            target: None,
            action: None,
            verdict: match *weight {
                None if evaluation.is_some() => ArmVerdict::ConditionFalse,
                None => ArmVerdict::Cooling,
                Some(_) if weighing.picked == Some(index) => ArmVerdict::Picked,
                Some(_) if weighing.passed_over == Some(index) => ArmVerdict::NoRepeat,
                Some(score) if is_score && !score.is_nan() => ArmVerdict::Eligible,
                Some(weight) if weight.is_finite() && weight > 0.0 => ArmVerdict::Eligible,
                Some(_) => ArmVerdict::BadWeight,
            },
            weight: weight.filter(|weight| weight.is_finite()),
            condition: evaluation.as_ref().map(ConditionWhy::heard),
            cooling: None,
        }
    }

    pub(super) fn of_rule(
        place: &Place,
        rule: &Rule,
        weighing: &Weighing,
        facts: &Facts,
        cooldowns: &Cooldowns,
    ) -> Vec<Self> {
        let arms = rule.arms.iter().enumerate().map(|(index, arm)| {
            let mut why = Self::new(arm.label, index, weighing, true);
            why.target = Some(place.at_index(arm.target.state).id());
            if why.verdict == ArmVerdict::Cooling {
                why.cooling = Cooling::on_the_way(place, arm.target.state, facts, cooldowns);
            }
            why
        });
        arms.collect()
    }
}

fn action(tables: &Graph, arm: &Arm) -> Option<&'static str> {
    let first = || Some(tables.steps[*arm.steps.first()?].label);
    first_action(tables, arm.steps).or_else(first)
}

/// It does not look into an `if` or a choice, whose steps may not run.
fn first_action(tables: &Graph, steps: &[usize]) -> Option<&'static str> {
    let mut steps = steps.iter().map(|&index| &tables.steps[index]);
    steps.find_map(|step| match step.kind {
        StepKind::Run { .. } | StepKind::Call { .. } | StepKind::Goto(_) => Some(step.label),
        StepKind::If { .. } => None,
        ref kind => (kind.body().iter())
            .chain(kind.branches())
            .find_map(|inner| first_action(tables, inner)),
    })
}

impl ChoiceWhy {
    pub(super) fn new(choice: &Choice, facts: &Facts, cooldowns: &Cooldowns) -> Self {
        let Choice { place, step, .. } = choice;
        let is_score = matches!(step.kind, StepKind::Best { .. });
        let arms = step.kind.arms().iter().enumerate().map(|(index, arm)| {
            let mut why = ArmWhy::new(arm.label, index, &choice.weighing, is_score);
            why.action = action(place.tables(), arm);
            if why.verdict == ArmVerdict::Cooling {
                let own = cooldowns.arm(place, step, index).map(|left| Cooling {
                    state: None,
                    time_left: Some(left.as_secs_f64()),
                });
                why.cooling =
                    own.or_else(|| match place.tables().steps[*arm.steps.first()?].kind {
                        StepKind::Goto(target) => {
                            Cooling::on_the_way(place, target, facts, cooldowns)
                        }
                        _ => None,
                    });
            }
            why
        });
        Self {
            state: place.id(),
            step: place.step_id(step),
            label: step.label,
            file: place.tables().file,
            line: step.line,
            time: choice.at.time.as_secs_f64(),
            arms: arms.collect(),
        }
    }
}
