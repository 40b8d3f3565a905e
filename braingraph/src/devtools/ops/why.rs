//! What a rule last came to. Nothing is evaluated here: all was heard.

use super::arms::{ArmWhy, Cooling};
use super::condition::ConditionWhy;
use crate::devtools::history::{Cooldowns, Facts, Mark};
use crate::graph::{Rule, Trigger};
use crate::observer::PassReason;
use crate::std_prelude::*;
use crate::view::place::Place;

answers! {
    /// A rule's last evaluation since its state was entered.
    pub struct RuleWhy {
        /// The rule's id.
        pub id: String,
        /// Its trigger, as written.
        pub label: &'static str,
        /// Its source line.
        pub line: u32,
        /// The id of its target. A reaction has none, and a `best` has its arms'.
        pub target: Option<String>,
        /// What came of it.
        pub verdict: Verdict,
        /// When that was.
        pub time: Option<f64>,
        /// How much longer an `after` or a `for` had to wait.
        pub time_left: Option<f64>,
        /// Why it was not tried.
        pub passed_over_for: Option<PassedOver>,
        /// Its condition, if it has one.
        pub condition: Option<ConditionWhy>,
        /// The state that it was passed over for, if that is still not ready.
        pub cooling: Option<Cooling>,
        /// The arms of a `best`, as it last scored them.
        pub arms: Vec<ArmWhy>,
    }

    /// What came of a rule.
    #[derive(Copy, Eq)]
    #[serde(rename_all = "snake_case")]
    pub enum Verdict {
        /// No search was heard to reach it.
        NotEvaluated,
        /// Its signal has not come, or its state is not done.
        Awaiting,
        /// Its condition was false, or no arm of a `best` was eligible.
        False,
        /// Its condition was true, but the search did not reach it.
        True,
        /// Its time had not come.
        Timing,
        /// Its condition was true, and its target was active already.
        Held,
        /// It was not tried.
        PassedOver,
        /// It made a transition.
        Fired,
        /// It ran its block.
        Reacted,
        /// It is a `best`, and picked where the entry of its state went on.
        Picked,
    }

    /// Why a rule was not tried.
    #[derive(Copy, Eq)]
    #[serde(rename_all = "snake_case")]
    pub enum PassedOver {
        /// An earlier `when` of the same state holds.
        Holding,
        /// A `committed` state below is active and not done.
        Committed,
        /// The time of an `after` had come, but its state's sequence had just ended.
        Ended,
        /// Its target, or a state on the way there, has a `cooldown` and is not ready.
        Cooling,
    }
}

impl RuleWhy {
    pub(super) fn new(place: &Place, rule: &Rule, facts: &Facts, cooldowns: &Cooldowns) -> Self {
        let mut evaluation = rule.condition.and_then(|it| facts.evaluation(place, it));
        // Whichever was heard later has the last word.
        let mark = facts.mark(place, rule);
        let mark = mark.filter(|(at, _)| evaluation.is_none_or(|it| it.at.order < at.order));
        let (at, mark) = mark.unzip();
        let (mut time_left, mut passed_over_for) = (None, None);
        let verdict = match (mark, evaluation) {
            (Some(Mark::Fired), _) => Verdict::Fired,
            (Some(Mark::Reacted), _) => Verdict::Reacted,
            (Some(Mark::Held), _) => Verdict::Held,
            (Some(Mark::Scored(true)), _) => Verdict::Picked,
            (Some(Mark::Timer(left)), _) => {
                time_left = Some(left.as_secs_f64());
                Verdict::Timing
            }
            (Some(Mark::PassedOver(reason)), _) => {
                passed_over_for = Some(match reason {
                    PassReason::Holding => PassedOver::Holding,
                    PassReason::Committed => PassedOver::Committed,
                    PassReason::Ended => PassedOver::Ended,
                    PassReason::Cooling => PassedOver::Cooling,
                });
                // Only a `for` is sampled all the same. Any other value is from an earlier tick.
                evaluation.take_if(|_| !matches!(rule.trigger, Trigger::When(Some(_))));
                Verdict::PassedOver
            }
            (None, Some(evaluation)) if evaluation.value => Verdict::True,
            (Some(Mark::Scored(false)), _) | (None, Some(_)) => Verdict::False,
            (None, None) => match rule.trigger {
                Trigger::When(_) | Trigger::After(_) | Trigger::Best(_) => Verdict::NotEvaluated,
                Trigger::On(_) | Trigger::Done(_) | Trigger::Failed => Verdict::Awaiting,
            },
        };
        let condition = rule.condition.map(|index| &place.graph.conditions[index]);
        let blocked = (rule.target).filter(|_| passed_over_for == Some(PassedOver::Cooling));
        let scores = facts.scores(place, rule);
        let scores = scores.filter(|_| verdict != Verdict::PassedOver);
        Self {
            cooling: blocked.and_then(|it| Cooling::on_the_way(place, it.state, facts, cooldowns)),
            arms: scores.map_or_else(Vec::new, |it| {
                ArmWhy::of_rule(place, rule, it, facts, cooldowns)
            }),
            id: place.rule_id(rule),
            label: rule.label,
            line: rule.line,
            target: rule.target.map(|target| place.at_index(target.state).id()),
            verdict,
            time: at
                .or(evaluation.map(|it| it.at))
                .map(|at| at.time.as_secs_f64()),
            time_left,
            passed_over_for,
            condition: condition.map(|condition| ConditionWhy::new(condition, evaluation)),
        }
    }
}
