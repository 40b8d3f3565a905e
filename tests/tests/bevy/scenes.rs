//! Brains in saved worlds. `tests/bevy/scenes` builds this file too, so it uses only `world_file`.

use std::collections::BTreeMap;
use std::mem::take;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;

use bevy::ecs::entity::EntityHashMap;
use bevy::prelude::*;
use bevy::time::{TimePlugin, TimeUpdateStrategy};
use braingraph::bevy_0_20::{
    BrainCommands, BrainError, BrainKind, BrainPlugin, MaySleep, Mind, Own, ParamsOverride, Tell,
    Tier, wake_sleepers,
};
use braingraph::prelude::*;
use serde::{Deserialize, Deserializer, Serialize};

use crate::world_file::{load, save};

#[derive(Component, Default)]
struct Notes(Vec<String>);

#[derive(Resource, Default)]
struct Errors(Vec<String>);

#[derive(Debug, Clone)]
enum Order {
    Hunt(Entity),
    Hide,
    Resume,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
struct Bite(Entity);

impl Execute<Bite> for Notes {
    fn start(&mut self, bite: &Bite) -> Status {
        self.0.push(format!("start {}", bite.0));
        Status::Running
    }

    fn poll(&mut self, bite: &Bite) -> Status {
        self.0.push(format!("poll {}", bite.0));
        Status::Running
    }

    fn cancel(&mut self, bite: &Bite) {
        self.0.push(format!("cancel {}", bite.0));
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
struct Leader(Entity);

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(untagged)]
enum Goal {
    Who(Entity),
    Where(String),
    HowMany(u64),
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
struct Pack {
    leader: Leader,
    #[serde(flatten)]
    named: BTreeMap<String, Entity>,
}

brain! {
    #[brain(serde)]
    Tracker(c: &mut Notes);
    params p { prey: Option<Entity> }
    state Track {
        let scent: Option<Entity> = p.prey;
        tick { c.0.push(format!("track {}", scent.unwrap())); }
    }
}

brain! {
    #[brain(serde)]
    Wolf(c: &mut Notes);
    signals Order;
    commands Bite;
    params p { speed: u32 = 1, den: Option<Entity> }
    blackboard bb {
        mate: Option<Entity>,
        seen: Vec<Entity>,
        grudges: BTreeMap<Entity, u64>,
        pack: Option<Pack>,
        goal: Option<Goal>,
        seed: u64,
        hash: u32,
    }
    initial Idle;
    on Order::Hunt(foe) => Hunt(foe);
    state Idle { tick { c.0.push(format!("speed {}", p.speed)); } on Order::Resume => history Hunt; }
    state Hunt(foe: Entity = Entity::PLACEHOLDER) {
        initial Attack;
        enter { c.0.push("enter".into()); }
        exit { c.0.push("exit".into()); }
        tick { c.0.push(format!("hunt {foe}")); }
        on Order::Hide => Idle;
        state Attack { sequence { run Bite(foe) else {} } on Order::Resume => Follow; }
        state Follow { embed Tracker(TrackerParams { prey: Some(foe) }); }
    }
}

/// The more `others` it has, the higher are the ids of its entities.
fn game(others: usize, kinds: &[(&str, u32)]) -> App {
    let mut wolves = BrainPlugin::<Wolf, Own<Notes, Order>>::new()
        .require::<Notes>()
        .reflect();
    for &(id, speed) in kinds {
        wolves = wolves.kind(id, WolfParams { speed, den: None });
    }
    let mut app = App::new();
    app.add_plugins((TaskPoolPlugin::default(), TimePlugin, wolves))
        .insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_millis(
            20,
        )))
        .init_resource::<Errors>()
        .add_observer(|error: On<BrainError>, mut all: ResMut<Errors>| {
            all.0.push(error.to_string());
        });
    (0..others).for_each(|_| _ = app.world_mut().spawn_empty());
    app.update();
    app
}

fn frame(app: &mut App, wolf: Entity) -> String {
    app.update();
    take(&mut app.world_mut().get_mut::<Notes>(wolf).unwrap().0).join(", ")
}

fn order(app: &mut App, wolf: Entity, order: Order) {
    app.world_mut().trigger(Tell::new(wolf, order));
    app.world_mut().flush();
}

/// A game with a wolf that is biting its foe.
fn hunt() -> (App, [Entity; 2]) {
    let mut app = game(0, &[]);
    let foe = app.world_mut().spawn_empty().id();
    let wolf = app.world_mut().spawn(Mind::<Wolf>::new()).id();
    order(&mut app, wolf, Order::Hunt(foe));
    assert_eq!(
        frame(&mut app, wolf),
        format!("enter, hunt {foe}, start {foe}")
    );
    (app, [wolf, foe])
}

fn carry<const N: usize>(from: &App, entities: [Entity; N], mut to: App) -> (App, [Entity; N]) {
    let mut map = EntityHashMap::default();
    load(to.world_mut(), &save(from.world(), &entities), &mut map);
    assert!(entities.iter().all(|it| map[it] != *it));
    (to, entities.map(|it| map[&it]))
}

#[test]
fn arguments_and_a_running_command_are_remapped_and_no_enter_runs() {
    let (app, entities) = hunt();
    let (mut app, [wolf, foe]) = carry(&app, entities, game(50, &[]));
    assert_eq!(frame(&mut app, wolf), format!("hunt {foe}, poll {foe}"));
    order(&mut app, wolf, Order::Hide);
    assert_eq!(
        frame(&mut app, wolf),
        format!("cancel {foe}, exit, speed 1")
    );
}

#[test]
fn an_embedded_brains_variable_is_remapped() {
    let (mut app, entities) = hunt();
    order(&mut app, entities[0], Order::Resume);
    app.update();
    let (mut app, [wolf, foe]) = carry(&app, entities, game(50, &[]));
    assert_eq!(frame(&mut app, wolf), format!("hunt {foe}, track {foe}"));
}

#[test]
fn an_argument_that_history_remembers_is_remapped() {
    let (mut app, entities) = hunt();
    order(&mut app, entities[0], Order::Hide);
    let (mut app, [wolf, foe]) = carry(&app, entities, game(50, &[]));
    order(&mut app, wolf, Order::Resume);
    assert_eq!(
        frame(&mut app, wolf),
        format!("enter, hunt {foe}, start {foe}")
    );
}

#[test]
fn a_blackboards_entities_are_remapped_and_numbers_with_their_bits_are_not() {
    let (mut app, [wolf, foe]) = hunt();
    let bits = foe.to_bits();
    let board = |wolf, foe| WolfBlackboard {
        mate: Some(foe),
        seen: vec![foe, Entity::PLACEHOLDER, wolf, foe],
        grudges: [(foe, bits), (wolf, u64::MAX)].into(),
        pack: Some(Pack {
            leader: Leader(wolf),
            named: [("rival".into(), foe)].into(),
        }),
        goal: Some(Goal::Who(foe)),
        seed: bits,
        hash: bits.try_into().unwrap(),
    };
    *app.world_mut()
        .get_mut::<Mind<Wolf>>(wolf)
        .unwrap()
        .blackboard_mut() = board(wolf, foe);

    let (app, [wolf, foe]) = carry(&app, [wolf, foe], game(50, &[]));
    let loaded = app.world().get::<Mind<Wolf>>(wolf).unwrap().blackboard();
    assert_eq!(format!("{loaded:?}"), format!("{:?}", board(wolf, foe)));
}

#[test]
fn an_entity_that_was_not_saved_becomes_one_that_does_not_exist() {
    let (mut app, [wolf, _]) = hunt();
    let near = app.world_mut().spawn_empty().id();
    // A generation this late is beyond an `i64`, so a save holds it as text.
    let old = Entity::from_bits(near.to_bits() | 1 << 63);
    app.world_mut()
        .get_mut::<Mind<Wolf>>(wolf)
        .unwrap()
        .blackboard_mut()
        .seen = vec![near, old];

    let (app, [wolf]) = carry(&app, [wolf], game(50, &[]));
    assert!(app.world().get_entity(near).is_ok());
    let seen = &app
        .world()
        .get::<Mind<Wolf>>(wolf)
        .unwrap()
        .blackboard()
        .seen;
    assert!(
        seen.iter()
            .all(|&it| it != old && app.world().get_entity(it).is_err())
    );
}

#[test]
fn the_kind_the_tier_and_an_override_come_back() {
    let mut app = game(0, &[("alpha", 3), ("pup", 2)]);
    let world = app.world_mut();
    let alpha = world.spawn(Tier(0)).id();
    world.commands().entity(alpha).insert_brain("alpha");
    let own = ParamsOverride::<Wolf>(WolfParams {
        speed: 9,
        den: Some(alpha),
    });
    let loner = world.spawn((Mind::<Wolf>::new(), own, Tier(3))).id();
    app.update();
    let text = save(app.world(), &[alpha]);
    assert!(text.contains("\"braingraph::Mind<Wolf>\""), "{text}");

    let (mut app, [alpha, loner]) =
        carry(&app, [alpha, loner], game(50, &[("pup", 2), ("alpha", 3)]));
    assert_eq!(frame(&mut app, alpha), "speed 3");
    let world = app.world();
    assert_eq!(world.get::<BrainKind<Wolf>>(alpha).unwrap().id(), "alpha");
    assert_eq!(world.get::<Tier>(loner), Some(&Tier(3)));
    let own = world.get::<ParamsOverride<Wolf>>(loner).unwrap();
    assert_eq!((own.speed, own.den), (9, Some(alpha)));
    assert!(world.resource::<Errors>().0.is_empty());
}

#[test]
fn a_kind_that_is_gone_is_reported_and_the_brains_params_serve() {
    let mut app = game(0, &[("alfa", 3)]);
    let wolf = app
        .world_mut()
        .commands()
        .spawn_empty()
        .insert_brain("alfa")
        .id();
    app.world_mut().flush();
    let (mut app, [wolf]) = carry(&app, [wolf], game(50, &[("alfa2", 3)]));
    assert_eq!(frame(&mut app, wolf), "speed 1");
    let errors = &app.world().resource::<Errors>().0;
    assert_eq!(
        errors,
        &["no brain is registered as \"alfa\"; did you mean \"alfa2\"?"]
    );
}

#[test]
fn loading_over_a_running_brain_runs_no_exit() {
    let (mut app, [wolf, foe]) = hunt();
    let text = save(app.world(), &[wolf, foe]);
    let mut same = [(wolf, wolf), (foe, foe)].into_iter().collect();
    order(&mut app, wolf, Order::Resume);
    frame(&mut app, wolf);
    load(app.world_mut(), &text, &mut same);
    assert_eq!(frame(&mut app, wolf), format!("hunt {foe}, poll {foe}"));
}

/// Reads what it cannot write.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
enum Mood {
    #[default]
    Calm,
    #[serde(skip_serializing)]
    Wild,
}

brain! {
    #[brain(serde)]
    Cat(c: &mut Notes);
    blackboard bb { mood: Mood }
    state Sit { tick {} }
}

#[test]
fn a_brain_that_cannot_be_remapped_is_left_out_and_reported() {
    let mut app = game(0, &[]);
    app.add_plugins(BrainPlugin::<Cat, Own<Notes>>::new().reflect());
    let cat = app.world_mut().spawn(Mind::<Cat>::new()).id();
    let text = save(app.world(), &[cat]).replace("Calm", "Wild");

    let mut map = EntityHashMap::default();
    load(app.world_mut(), &text, &mut map);
    assert!(!app.world().entity(map[&cat]).contains::<Mind<Cat>>());
    let errors = app.world().resource::<Errors>().0.join("\n");
    assert!(
        errors.starts_with("the entities in a scene's `Cat` cannot be remapped"),
        "{errors}"
    );
}

#[test]
fn a_kind_that_is_gone_does_not_leave_the_agents_old_one() {
    let mut app = game(0, &[("alpha", 3)]);
    let wolf = app
        .world_mut()
        .commands()
        .spawn_empty()
        .insert_brain("alpha")
        .id();
    assert_eq!(frame(&mut app, wolf), "speed 3");
    let text = save(app.world(), &[wolf]).replace("alpha", "gone");
    load(
        app.world_mut(),
        &text,
        &mut [(wolf, wolf)].into_iter().collect(),
    );
    assert_eq!(frame(&mut app, wolf), "speed 1");
}

brain! {
    #[brain(serde, id = "Jaws")]
    Jaws(c: &mut Notes);
    commands Bite;
    blackboard bb { foe: Option<Entity> }
    state Grip { sequence {
        let foe: Entity = bb.foe.unwrap();
        defer { c.0.push(format!("release {foe}")); }
        run Bite(foe) else {}
    } }
}

brain! {
    #[brain(serde, id = "Jaws")]
    PatchedJaws(c: &mut Notes);
    commands Bite;
    blackboard bb { foe: Option<Entity> }
    state Grip { sequence {
        wait 1s;
        let foe: Entity = bb.foe.unwrap();
        defer { c.0.push(format!("release {foe}")); }
        run Bite(foe) else {}
    } }
}

#[test]
fn the_clean_up_after_a_patch_gets_remapped_entities() {
    let (mut before, mut after) = (game(0, &[]), game(50, &[]));
    before.add_plugins(
        BrainPlugin::<Jaws, Own<Notes>>::new()
            .require::<Notes>()
            .reflect(),
    );
    after.add_plugins(
        BrainPlugin::<PatchedJaws, Own<Notes>>::new()
            .require::<Notes>()
            .reflect(),
    );
    let (foe, mut jaws) = (before.world_mut().spawn_empty().id(), Mind::<Jaws>::new());
    jaws.blackboard_mut().foe = Some(foe);
    let jaws = before.world_mut().spawn(jaws).id();
    assert_eq!(frame(&mut before, jaws), format!("start {foe}"));

    let (mut app, [jaws, foe]) = carry(&before, [jaws, foe], after);
    assert_eq!(
        frame(&mut app, jaws),
        format!("cancel {foe}, release {foe}")
    );
}

brain! {
    #[brain(serde)]
    Fuse(c: &mut Notes);
    initial Lit;
    state Lit { after 1s => Blown; }
    final state Blown;
}

/// A game with a fuse that has burnt for a frame.
fn fuse(others: usize, extra: impl Bundle) -> (App, Entity) {
    let mut app = game(others, &[]);
    app.add_plugins(
        BrainPlugin::<Fuse, Own<Notes>>::new()
            .require::<Notes>()
            .reflect(),
    );
    let fuse = app.world_mut().spawn((Mind::<Fuse>::new(), extra)).id();
    app.update();
    (app, fuse)
}

fn frames_until_blown(app: &mut App, fuse: Entity) -> usize {
    let is_blown = |_: &usize| {
        app.update();
        app.world().get::<Mind<Fuse>>(fuse).unwrap().is_finished()
    };
    (1..200).find(is_blown).unwrap()
}

#[test]
fn a_brain_that_is_loaded_over_another_is_not_owed_its_time() {
    let games = [fuse(0, ()), fuse(0, MaySleep), fuse(0, Tier(4))];
    let [plain, asleep, far] = games.map(|(mut app, fuse)| {
        let text = save(app.world(), &[fuse]);
        (0..45).for_each(|_| app.update());
        load(
            app.world_mut(),
            &text,
            &mut [(fuse, fuse)].into_iter().collect(),
        );
        frames_until_blown(&mut app, fuse)
    });
    assert_eq!(asleep, plain);
    assert!(far >= plain, "{far} < {plain}");
}

#[test]
fn a_sleeper_that_is_woken_for_a_save_keeps_its_time_and_may_sleep_again() {
    let (mut app, sleeper) = fuse(0, MaySleep);
    (0..40).for_each(|_| app.update());
    app.world_mut()
        .run_system_cached(wake_sleepers::<Fuse>)
        .unwrap();
    let (mut other, [loaded]) = carry(&app, [sleeper], fuse(50, ()).0);
    assert!(other.world().entity(loaded).contains::<MaySleep>());

    let (mut awake, twin) = fuse(0, ());
    let left = frames_until_blown(&mut awake, twin) - 40;
    assert_eq!(frames_until_blown(&mut app, sleeper), left);
    assert_eq!(frames_until_blown(&mut other, loaded), left);
}

/// How often a `Counted` has been read.
static READS: AtomicUsize = AtomicUsize::new(0);

#[derive(Debug, Clone, Default, Serialize)]
struct Counted;

impl<'de> Deserialize<'de> for Counted {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        READS.fetch_add(1, Ordering::Relaxed);
        <()>::deserialize(deserializer).map(|()| Self)
    }
}

brain! {
    #[brain(serde)]
    Hoard(c: &mut Notes);
    blackboard bb { counted: Counted, colours: Vec<u32>, friends: Vec<Entity> }
    state Sit { tick {} }
}

#[test]
fn long_lists_take_no_more_trials_than_short_ones() {
    let [short, long] = [2, 500].map(|length| {
        let [mut app, other] = [0, 50].map(|others| {
            let mut app = game(others, &[]);
            app.add_plugins(BrainPlugin::<Hoard, Own<Notes>>::new().reflect());
            app
        });
        let (friend, mut mind) = (app.world_mut().spawn_empty().id(), Mind::<Hoard>::new());
        mind.blackboard_mut().colours = vec![0xFF20_4060; length];
        mind.blackboard_mut().friends = vec![friend; length];
        let hoard = app.world_mut().spawn(mind).id();
        let (app, [hoard, friend]) = carry(&app, [hoard, friend], other);
        let board = app.world().get::<Mind<Hoard>>(hoard).unwrap().blackboard();
        assert_eq!(board.colours, vec![0xFF20_4060; length]);
        assert_eq!(board.friends, vec![friend; length]);
        READS.swap(0, Ordering::Relaxed)
    });
    assert_eq!(long, short);
}
