use std::time::Duration;

use braingraph::Status;

use serde::{Deserialize, Serialize};

use super::{Ability, Cast, Facing, Timing};

/// How the game ended an ability.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Outcome {
    /// It ran its course, and hit or parried.
    Landed,
    /// It ran its course, and met nothing.
    Missed,
    /// Its user lost control.
    Interrupted,
}

/// An actor's abilities: which it has, which are running, and which are cooling down.
#[derive(Debug, Clone)]
pub struct Casting {
    kit: &'static [Ability],
    /// One for each exclusion group.
    slots: [Slot; 2],
    cooldowns: [Duration; Ability::COUNT],
}

#[derive(Debug, Clone, Copy)]
enum Slot {
    Empty,
    Running(Cast),
    /// Kept until the next start, since a brain may not poll on the frame of the ending.
    Completed(Ability),
}

impl Casting {
    /// All of `kit` is ready.
    pub const fn new(kit: &'static [Ability]) -> Self {
        Self {
            kit,
            slots: [Slot::Empty; 2],
            cooldowns: [Duration::ZERO; Ability::COUNT],
        }
    }

    /// Whether `ability` is in the kit, has cooled down, and has its group to itself.
    pub fn is_ready(&self, ability: Ability) -> bool {
        self.kit.contains(&ability)
            && self.cooldowns[ability as usize].is_zero()
            && !matches!(self.slots[slot_of(ability)], Slot::Running(_))
    }

    /// Whether `ability` is ready, and has the range for a target `distance` away.
    pub fn is_usable(&self, ability: Ability, distance: f32) -> bool {
        self.is_ready(ability) && distance <= ability.spec().range
    }

    /// The usable attack with the highest priority.
    pub fn best(&self, distance: f32) -> Option<Ability> {
        let kit = self.kit.iter().copied();
        kit.filter(|ability| ability.spec().attack().is_some())
            .filter(|&ability| self.is_usable(ability, distance))
            .max_by_key(|ability| ability.spec().priority)
    }

    /// How the last start of `ability` stands.
    pub fn status(&self, ability: Ability) -> Status {
        match self.slots[slot_of(ability)] {
            Slot::Running(cast) if cast.ability == ability => Status::Running,
            Slot::Completed(last) if last == ability => Status::Done,
            _ => Status::Failed,
        }
    }

    /// The abilities that are running.
    pub fn casts(&self) -> impl Iterator<Item = &Cast> {
        self.slots.iter().filter_map(|slot| match slot {
            Slot::Running(cast) => Some(cast),
            _ => None,
        })
    }

    /// Notes that `ability` has hit or parried.
    pub const fn land(&mut self, ability: Ability) {
        if let Slot::Running(cast) = &mut self.slots[slot_of(ability)] {
            cast.landed = true;
        }
    }

    /// Begins an ability that is ready.
    pub(super) const fn begin(&mut self, ability: Ability, aim: Facing) {
        self.cooldowns[ability as usize] = ability.spec().cooldown;
        self.slots[slot_of(ability)] = Slot::Running(Cast {
            ability,
            aim,
            age: Duration::ZERO,
            landed: false,
        });
    }

    /// Drops `ability`. Returns whether it was running.
    pub(super) fn cancel(&mut self, ability: Ability) -> bool {
        let running = self.status(ability) == Status::Running;
        if running {
            self.slots[slot_of(ability)] = Slot::Empty;
        }
        running
    }

    /// Breaks off all that is running.
    pub(super) fn interrupt(&mut self, mut ended: impl FnMut(Ability, Outcome)) {
        for slot in &mut self.slots {
            if let Slot::Running(cast) = *slot {
                *slot = Slot::Empty;
                ended(cast.ability, Outcome::Interrupted);
            }
        }
    }

    /// Lets time pass.
    pub(super) fn advance(&mut self, dt: Duration, mut ended: impl FnMut(Ability, Outcome)) {
        for left in &mut self.cooldowns {
            *left = left.saturating_sub(dt);
        }
        for slot in &mut self.slots {
            let Slot::Running(cast) = slot else { continue };
            cast.age += dt;
            if cast.timing() == Timing::Over {
                let outcome = if cast.landed {
                    Outcome::Landed
                } else {
                    Outcome::Missed
                };
                ended(cast.ability, outcome);
                *slot = Slot::Completed(cast.ability);
            }
        }
    }
}

const fn slot_of(ability: Ability) -> usize {
    ability.spec().group as usize
}
