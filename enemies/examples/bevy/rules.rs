//! The game's own systems, around the brains' ticks. They know of no brain.

use bevy_app::{App, FixedUpdate};
use bevy_ecs::prelude::*;
use bevy_time::Time;
use braingraph::bevy_0_20::{BrainCommands, BrainSystems};
use enemies::game::{Ability, Actor, Cast, News, Terrain};

use crate::adapter::{Physique, Target};

/// The floor and the walls.
#[derive(Resource)]
pub struct Level(pub Terrain);

/// Whom a fighter fights.
#[derive(Component)]
pub struct Foe(pub Entity);

/// A fighter has begun an ability.
#[derive(EntityEvent)]
pub struct Began {
    pub entity: Entity,
    pub ability: Ability,
}

pub fn plugin(app: &mut App) {
    let bodies = (advance, land_blows, pass_on_news).chain();
    app.add_systems(FixedUpdate, sense.before(BrainSystems::Tick))
        .add_systems(FixedUpdate, bodies.after(BrainSystems::Tick));
}

impl Level {
    fn is_clear(&self, a: &Actor, b: &Actor) -> bool {
        self.0.is_clear(a.motion.position, b.motion.position)
    }
}

fn sense(
    mut fighters: Query<(&Physique, &Foe, &mut Target)>,
    bodies: Query<&Physique>,
    level: Res<Level>,
) {
    for (Physique(me), foe, mut target) in &mut fighters {
        let foe = bodies.get(foe.0).ok().filter(|foe| me.opposes(&foe.0));
        *target = foe.map_or_else(Target::default, |Physique(foe)| {
            let is_in_view = level.is_clear(me, foe);
            let is_aimed = |cast: &Cast| cast.threatens(foe.offset_to(me));
            Target {
                place: Some(foe.motion.position),
                is_in_view,
                threatens: is_in_view && foe.casting.casts().any(is_aimed),
            }
        });
    }
}

fn advance(mut bodies: Query<&mut Physique>, level: Res<Level>, time: Res<Time>) {
    for mut physique in &mut bodies {
        physique.0.advance(time.delta(), &level.0);
    }
}

fn land_blows(pairs: Query<(Entity, &Foe)>, mut bodies: Query<&mut Physique>, level: Res<Level>) {
    for (attacker, victim) in &pairs {
        if let Ok([mut attacker, mut victim]) = bodies.get_many_mut([attacker, victim.0])
            && attacker.0.opposes(&victim.0)
            && level.is_clear(&attacker.0, &victim.0)
        {
            strike(&mut attacker.0, &mut victim.0);
        }
    }
}

fn strike(attacker: &mut Actor, victim: &mut Actor) {
    let offset = attacker.offset_to(victim);
    let lands = |cast: &Cast| Some((cast.ability, cast.blow_at(offset)?));
    let Some((ability, blow)) = attacker.casting.casts().find_map(lands) else {
        return;
    };
    if blow.parryable && victim.casting.casts().any(Cast::is_guarding) {
        victim.casting.land(Ability::Parry);
        attacker.suffer_parry();
    } else {
        attacker.casting.land(ability);
        victim.take(&blow, attacker.motion.position);
    }
}

fn pass_on_news(mut bodies: Query<(Entity, &mut Physique)>, mut commands: Commands) {
    for (entity, mut physique) in &mut bodies {
        for news in physique.0.news.drain(..) {
            match news {
                News::Signal(signal) => _ = commands.entity(entity).signal(signal),
                News::Began(ability) => commands.trigger(Began { entity, ability }),
                _ => {}
            }
        }
    }
}
