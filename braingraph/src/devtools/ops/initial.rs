//! Why the entry of a state went on to one child and not another.

use super::condition::ConditionWhy;
use crate::devtools::history::{Evaluation, Facts, Moment};
use crate::std_prelude::*;
use crate::view::place::Place;

answers! {
    /// An `initial … if` line that was read.
    pub struct InitialWhy {
        /// The id of the state that it is written in.
        pub state: String,
        /// The id of its target.
        pub target: String,
        /// Its source file.
        pub file: &'static str,
        /// What its condition gave. The line was taken if that is true.
        pub condition: ConditionWhy,
    }
}

impl InitialWhy {
    pub(super) fn of_present(facts: &Facts) -> Vec<Self> {
        let all = facts.stays.keys().flat_map(|place| {
            let lines = place.state.initial.iter();
            lines.filter_map(move |it| Self::new(place, facts.evaluation(place, it.condition?)?))
        });
        all.collect()
    }

    pub(super) fn of_moment(moment: &Moment) -> Vec<Self> {
        let initials = moment.initials.iter();
        initials
            .filter_map(|(place, it)| Self::new(place, it))
            .collect()
    }

    fn new(place: &Place, evaluation: &Evaluation) -> Option<Self> {
        let mut lines = place.state.initial.iter();
        let line = lines.find(|it| it.condition == Some(evaluation.condition.index))?;
        Some(Self {
            state: place.id(),
            target: place.at_index(line.target).id(),
            file: place.graph.file,
            condition: ConditionWhy::heard(evaluation),
        })
    }
}
