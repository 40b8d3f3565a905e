//! The `best` rule.

use super::Run;
use crate::chart::{Best, BestArm, Item, StateId, Target, Trigger};
use crate::coverage::Situation;

impl<'a> Run<'_, 'a> {
    /// The target of the first eligible arm with the highest score.
    pub fn pick_target(&mut self, state: StateId, best: &'a Best) -> Option<&'a Target> {
        let mut pick: Option<(f32, &BestArm)> = None;
        for arm in &best.arms {
            let is_active = self.brain.is_active(arm.target.state);
            if !is_active && self.is_blocked(state, &arm.target, Situation::BestArmBlocked)
                || !self.holds(state, arm.condition.as_ref())
            {
                continue;
            }
            let mut score = self.world.score(arm.score, self.input(state, arm.input));
            let beats = |score: f32| pick.map_or(!score.is_nan(), |(highest, _)| score > highest);
            if is_active && let Some((margin, mentions_params)) = best.margin {
                self.read_argument(state, mentions_params);
                let bare = score;
                score += self.world.echo(margin);
                self.cover_if(beats(score) && !beats(bare), Situation::MarginDecided);
            }
            if beats(score) {
                pick = Some((score, arm));
            }
        }
        let (_, arm) = pick?;
        // An arm that leads to one of the state's own regions can only hold, which is not to be taken.
        if !self.chart.is_parallel(state)
            || self.chart.states[arm.target.state].parent != Some(state)
        {
            self.reach(Item::BestArm(arm.target.state, arm.score.to_bits()));
        }
        Some(&arm.target)
    }

    /// Where a state with no `initial` begins.
    pub fn pick_at_entry(&mut self, state: StateId) -> &'a Target {
        let mut rules = self.chart.states[state].rules.iter();
        let best = rules.find_map(|rule| match &rule.trigger {
            Trigger::Best(best) => Some(best),
            _ => None,
        });
        let best = best.expect("a state has `initial` or `best`");
        let pick = self.pick_target(state, best);
        self.cover(if pick.is_some() {
            Situation::BestAtEntry
        } else {
            Situation::FirstArmStoodIn
        });
        pick.unwrap_or(&best.arms[0].target)
    }
}
