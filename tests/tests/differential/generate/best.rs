//! The `best` rule.

use super::Generator;
use crate::chart::{Best, BestArm, Rule, StateId, Trigger, Type};

const SCORES: [f32; 8] = [1.0, 1.0, 1.0, 1.0, 2.0, 0.5, -1.0, f32::NAN];

impl Generator {
    pub fn best_rule(&mut self, state: StateId) -> Rule {
        let mut targets = self.inner_targets(state);
        self.rng.shuffle(&mut targets);
        let mut arms: Vec<BestArm> = Vec::new();
        for target in targets {
            if arms.len() < 3 && arms.iter().all(|arm| arm.target.state != target) {
                arms.push(BestArm {
                    score: self.rng.choice(SCORES).unwrap(),
                    input: self.value(state, Type::U8),
                    condition: self.maybe(45, |this| this.condition(state)),
                    target: self.way_to(state, target, false),
                });
            }
        }
        let margin = self.maybe(65, |this| {
            (
                this.rng.choice([0.5, 1.0, 2.0]).unwrap(),
                this.mentions_params(state),
            )
        });
        Rule {
            tag: self.tag(),
            trigger: Trigger::Best(Best { margin, arms }),
            condition: None,
            target: None,
            effect: None,
        }
    }

    /// Where `initial` and `best` may lead. A child is there several times.
    pub fn inner_targets(&self, id: StateId) -> Vec<StateId> {
        let mut targets: Vec<_> = self.chart.own_descendants(id).collect();
        targets.extend(self.chart.states[id].children.repeat(2));
        targets.retain(|&target| !self.chart.is_final(target) && self.can_name(target));
        targets
    }
}
