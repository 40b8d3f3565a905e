//! Embedding a brain from another crate.

use braingraph::prelude::*;
use enemies::brains::{Perception, PerceptionParams};
use enemies::capabilities::{Combatant, Fighter, Mover, Sensor, Vitals};
use enemies::game::{Ability, Pose, Vec2};

use crate::rig::{Game, Name, Rig};

brain! {
    Sentry<C: Fighter>(c: &mut C);
    signals Name;
    params p { senses: PerceptionParams }
    initial OnDuty;
    on "die" => Dead;
    state OnDuty { embed Perception(p.senses); }
    final state Dead;
}

#[test]
fn a_brain_from_another_crate_runs_on_the_hosts_context_and_params() {
    let mut rig = Rig::<Sentry>::new();
    rig.params.senses.patrols = true;
    rig.params.senses.ability = Ability::Slash;
    assert_eq!(rig.tick(1), "+OnDuty +Perception +Rest +Patrol wander");
    assert_eq!(
        rig.set("near").tick(1),
        "halt -Patrol -Rest +Chase face start:Slash"
    );
    assert_eq!(
        rig.signal("die"),
        "cancel:Slash -Chase -Perception -OnDuty +Dead"
    );
}

#[test]
fn the_hosts_tables_lead_to_the_guests() {
    let on_duty = &Sentry::GRAPH.states[SentryState::OnDuty.index()];
    assert_eq!(on_duty.embedded().unwrap().id, Perception::GRAPH.id);
}

impl Execute<Ability> for Game {
    fn start(&mut self, ability: &Ability) -> Status {
        self.say(format_args!("start:{ability:?}"));
        Status::Running
    }

    fn poll(&mut self, _: &Ability) -> Status {
        Status::Running
    }

    fn cancel(&mut self, ability: &Ability) {
        self.say(format_args!("cancel:{ability:?}"));
    }
}

impl Sensor for Game {
    fn seen_target(&self) -> Option<Vec2> {
        None
    }
    fn in_chase_zone(&self) -> bool {
        self.is("near")
    }
    fn in_vision_zone(&self) -> bool {
        self.is("near")
    }
    fn in_range(&self, _: f32) -> bool {
        false
    }
    fn is_threatened(&self) -> bool {
        false
    }
}

impl Mover for Game {
    fn move_to(&mut self, _: Vec2) {}
    fn wander(&mut self) {
        self.say("wander");
    }
    fn return_home(&mut self) {}
    fn at_home(&self) -> bool {
        true
    }
    fn halt(&mut self) {
        self.say("halt");
    }
    fn face_target(&mut self) {
        self.say("face");
    }
    fn turn_around(&mut self) {}
    fn set_pose(&mut self, _: Pose) {}
}

impl Combatant for Game {
    fn can_use(&self, _: Ability) -> bool {
        true
    }
    fn best_ability(&self) -> Option<Ability> {
        None
    }
    fn roll(&mut self) -> u32 {
        self.draw()
    }
}

impl Vitals for Game {
    fn is_controllable(&self) -> bool {
        true
    }
    fn health(&self) -> f32 {
        1.0
    }
    fn set_invulnerable(&mut self, _: bool) {}
    fn set_weak_point(&mut self, _: bool) {}
}
