//! The game's own systems, around the brains' ticks. They know of no brain.

use bevy_app::{App, FixedUpdate};
use bevy_ecs::prelude::*;
use bevy_time::Time;
use braingraph::bevy_0_20::{BrainCommands, BrainSystems};
use enemies::game::{Ability, Actor, Cast, Kind, News, Signal, Terrain, Vec2};

use crate::adapter::{Physique, Target};
use crate::troopers::Id;

/// How far a noise carries.
const NOISE_RANGE: f32 = 12.0;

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

/// A signal for the guards and villagers within `range` of `from`. Walls do not stop it.
#[derive(Event)]
pub struct Sound {
    pub signal: Signal,
    pub from: Vec2,
    pub range: f32,
    /// It does not hear itself.
    pub sender: Option<Entity>,
}

impl Sound {
    pub fn noise(at: Vec2) -> Self {
        Self {
            signal: Signal::Noise { at },
            from: at,
            range: NOISE_RANGE,
            sender: None,
        }
    }
}

pub fn plugin(app: &mut App) {
    let bodies = (advance, land_blows, pass_on_news).chain();
    let senses = (pick_foe, sense).chain();
    app.add_observer(carry_sound)
        .add_systems(FixedUpdate, senses.before(BrainSystems::Tick))
        .add_systems(FixedUpdate, bodies.after(BrainSystems::Tick));
}

impl Level {
    fn is_clear(&self, a: &Actor, b: &Actor) -> bool {
        self.0.is_clear(a.motion.position, b.motion.position)
    }
}

fn carry_sound(sound: On<Sound>, bodies: Query<(Entity, &Physique, &Id)>, mut commands: Commands) {
    for (entity, Physique(actor), _) in bodies.iter().sort::<&Id>() {
        let is_near = actor.motion.position.distance(sound.from) <= sound.range;
        if is_near && actor.kind.listens() && actor.body.is_alive() && sound.sender != Some(entity)
        {
            commands.entity(entity).signal(sound.signal);
        }
    }
}

/// The hero fights whoever is nearest.
fn pick_foe(mut fighters: Query<(&Physique, &mut Foe)>, bodies: Query<(Entity, &Physique)>) {
    for (Physique(me), mut foe) in &mut fighters {
        if me.kind != Kind::Hero {
            continue;
        }
        let foes = bodies.iter().filter(|(_, other)| me.opposes(&other.0));
        let gaps = foes.map(|(entity, other)| (entity, me.distance_to(&other.0)));
        if let Some((nearest, _)) = gaps.min_by(|a, b| a.1.total_cmp(&b.1)) {
            foe.0 = nearest;
        }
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

fn land_blows(
    pairs: Query<(Entity, &Foe, &Id)>,
    mut bodies: Query<&mut Physique>,
    level: Res<Level>,
    mut commands: Commands,
) {
    // The hero strikes last. A query's own order would change with the game's components.
    for (attacker, victim, _) in pairs.iter().sort::<&Id>().rev() {
        if let Ok([mut attacker, mut victim]) = bodies.get_many_mut([attacker, victim.0])
            && attacker.0.opposes(&victim.0)
            && level.is_clear(&attacker.0, &victim.0)
            && strike(&mut attacker.0, &mut victim.0)
        {
            commands.trigger(Sound::noise(attacker.0.motion.position));
        }
    }
}

/// Says whether a blow was landed or parried.
fn strike(attacker: &mut Actor, victim: &mut Actor) -> bool {
    let offset = attacker.offset_to(victim);
    let lands = |cast: &Cast| Some((cast.ability, cast.blow_at(offset)?));
    let Some((ability, blow)) = attacker.casting.casts().find_map(lands) else {
        return false;
    };
    if blow.parryable && victim.casting.casts().any(Cast::is_guarding) {
        victim.casting.land(Ability::Parry);
        attacker.suffer_parry();
    } else {
        attacker.casting.land(ability);
        victim.take(&blow, attacker.motion.position);
    }
    true
}

fn pass_on_news(mut bodies: Query<(Entity, &mut Physique, &Id)>, mut commands: Commands) {
    for (entity, mut physique, _) in bodies.iter_mut().sort::<&Id>() {
        for news in physique.0.news.drain(..) {
            match news {
                News::Signal(signal) => _ = commands.entity(entity).signal(signal),
                News::Began(ability) => commands.trigger(Began { entity, ability }),
                _ => {}
            }
        }
    }
}
