//! `choose` and `best`.

use super::Run;
use super::cooldown::Owner;
use crate::chart::{Arm, Item, Picker, StateId, StepKind, Tag};
use crate::coverage::Situation;

impl Run<'_, '_> {
    pub fn pick(
        &mut self,
        state: StateId,
        step: Tag,
        picker: Picker,
        arms: &[Arm],
    ) -> Option<usize> {
        let place = self.weigh(state, step, picker, arms)?;
        self.reach(Item::Arm(arms[place].tag));
        Some(place)
    }

    fn weigh(&mut self, state: StateId, step: Tag, picker: Picker, arms: &[Arm]) -> Option<usize> {
        let mut offers = Vec::new();
        for (place, arm) in arms.iter().enumerate() {
            if self.is_arm_ready(state, arm) && self.holds(state, arm.condition.as_ref()) {
                self.read_argument(state, arm.mentions_params);
                offers.push((place, f64::from(self.world.echo(arm.weight))));
            }
        }
        if picker == Picker::Best {
            let eligible = offers.into_iter().filter(|offer| !offer.1.is_nan());
            return eligible
                .reduce(|best, next| if next.1 > best.1 { next } else { best })
                .map(|best| best.0);
        }

        offers.retain(|offer| offer.1.is_finite() && offer.1 > 0.0);
        if offers.is_empty() {
            return None;
        }
        let step = (self.calls.clone(), step);
        if picker == Picker::NoRepeat && offers.len() > 1 {
            let last = self.memory(state).last_picks.get(&step).copied();
            offers.retain(|offer| Some(offer.0) != last);
        }
        let total: f64 = offers.iter().map(|offer| offer.1).sum();
        let mut point = f64::from(self.world.draw()) / 2_f64.powi(32) * total;
        let (place, _) = offers.into_iter().find(|offer| {
            point -= offer.1;
            point < 0.0
        })?;
        self.memory(state).last_picks.insert(step, place);
        Some(place)
    }

    fn is_arm_ready(&self, state: StateId, arm: &Arm) -> bool {
        if self.is_cooling(state, &Owner::Arm((self.calls.clone(), arm.tag))) {
            self.cover(Situation::ArmCooling);
            self.cover_if(!self.calls.is_empty(), Situation::ArmCoolingInRoutine);
            return false;
        }
        match arm.steps.first().map(|step| &step.kind) {
            Some(StepKind::Goto(target)) => !self.is_blocked(state, target, Situation::ArmBlocked),
            _ => true,
        }
    }
}
