use std::collections::{BTreeSet, HashSet};

use braingraph::BrainState;
use enemies::arena::Arena;
use enemies::brains::{Boss, BossState};
use enemies::game::{Ability, Actor, Effect, Impact, Kind, Stance, Vec2};
use enemies::scenario::Scenario;

use crate::rig::{HERO, Log, POST, Solo, breaking, frames, wounding};

const FROM: Vec2 = Vec2::on_floor(0.0);

/// A way to break in on the boss.
type Interruption = (&'static str, fn(&mut Actor));

const INTERRUPTIONS: [Interruption; 9] = [
    ("a flinch", |boss| boss.take(&breaking(Impact::Light), FROM)),
    ("a stagger", |boss| {
        boss.take(&breaking(Impact::Heavy), FROM);
    }),
    ("a launch", |boss| {
        boss.take(&breaking(Impact::Launch), FROM);
    }),
    ("a parry", Actor::suffer_parry),
    ("a burn", |boss| boss.body.effects.apply(Effect::Burning)),
    ("a phase's worth of damage", |boss| {
        boss.take(&wounding(201.0), FROM);
    }),
    ("a huge hit", |boss| boss.take(&wounding(401.0), FROM)),
    ("a lethal hit", |boss| boss.take(&wounding(1000.0), FROM)),
    ("death by script", Actor::kill),
];

fn brain_and_body(arena: &Arena) -> (&Boss, &Actor) {
    let id = arena.world.ids().last().unwrap();
    (arena.minds.brain(id).unwrap(), &arena.world[id])
}

/// Whether the boss is invulnerable or its weak point is open. Each must match its state.
fn is_altered(arena: &Arena, case: impl Fn() -> String) -> bool {
    let (brain, Actor { body, .. }) = brain_and_body(arena);
    assert_eq!(
        body.invulnerable,
        brain.is_in(BossState::Roar),
        "{}",
        case()
    );
    assert_eq!(
        body.weak_point_open,
        brain.is_in(BossState::Winded),
        "{}",
        case()
    );
    assert_eq!(body.is_alive(), !brain.is_finished(), "{}", case());
    if body.is_alive() {
        assert_eq!(brain.blackboard().phase, body.phase(), "{}", case());
    }
    body.invulnerable || body.weak_point_open
}

/// Plays on until the boss is dead, or is back in control with nothing left turned on.
fn assert_recovers(mut arena: Arena, case: impl Fn() -> String) {
    arena.deliver_news(&mut ());
    for _ in 0..frames(10_000) {
        let stance = brain_and_body(&arena).1.body.stance();
        if !is_altered(&arena, &case) && matches!(stance, Stance::Controlled | Stance::Dead) {
            return;
        }
        arena.step(&mut ());
    }
    panic!("the boss never recovered from {}", case());
}

#[test]
fn no_interruption_at_any_tick_leaves_it_invulnerable_or_its_weak_point_open() {
    let mut arena = Scenario::Boss.set_up(1);
    let boss = arena.world.ids().last().unwrap();
    let mut interrupted_in = HashSet::new();
    while !Scenario::Boss.is_over(&arena) {
        assert!(arena.world.time().as_secs() < 300, "the fight never ended");
        arena.step(&mut ());
        interrupted_in.extend(brain_and_body(&arena).0.active());
        for (name, interrupt) in INTERRUPTIONS {
            let mut branch = arena.clone();
            interrupt(&mut branch.world[boss]);
            assert_recovers(branch, || format!("{name} at {:?}", arena.world.time()));
        }
    }
    assert_eq!(
        interrupted_in.len(),
        BossState::ALL.len(),
        "only {interrupted_in:?}"
    );
}

fn boss_in_phase(phase: u8, gap: f32) -> Solo<Boss> {
    let mut solo = Solo::<Boss>::new(Kind::Boss, gap);
    solo.world[HERO].body.invulnerable = true;
    solo.hit(wounding(200.0 * f32::from(phase - 1) + 1.0));
    assert_eq!(solo.brain.blackboard().phase, phase);
    solo
}

#[test]
fn one_huge_hit_takes_it_straight_to_phase_three() {
    let mut solo = boss_in_phase(1, 2.0);
    solo.hit(wounding(450.0));
    assert_eq!(solo.brain.blackboard().phase, 3);
    solo.run_to(BossState::Attack);
    assert_eq!(solo.path(), ["Stalk", "Roar", "Stalk", "Attack"]);
}

#[test]
fn only_death_cuts_the_show_short() {
    let mut solo = boss_in_phase(2, 2.0);
    solo.hit(wounding(1000.0));
    solo.hit(breaking(Impact::Launch));
    solo.actor().suffer_parry();
    solo.run(1900);
    assert_eq!(solo.path(), ["Stalk", "Roar"]);
    solo.actor().kill();
    solo.deliver();
    assert!(solo.brain.is_finished() && !solo.actor().body.invulnerable);
}

#[test]
fn a_parry_staggers_it_and_keeps_its_phase() {
    for phase in 1..=3 {
        let mut solo = boss_in_phase(phase, 2.0);
        solo.run_to(BossState::Attack);
        let before = solo.path().len();
        solo.actor().suffer_parry();
        solo.deliver();
        solo.run_to(BossState::Attack);
        assert_eq!(solo.path()[before..], ["Staggered", "Stalk", "Attack"]);
        assert_eq!(solo.brain.blackboard().phase, phase);
    }
}

#[test]
fn a_slam_opens_the_weak_point_for_a_while() {
    let mut solo = boss_in_phase(1, 2.0);
    solo.run_to(BossState::Winded);
    assert_eq!(solo.abilities().last(), Some(&Ability::Slam));
    solo.run(1960);
    assert!(solo.actor().body.weak_point_open);
    solo.run(60);
    assert!(!solo.actor().body.weak_point_open);
}

/// The abilities of each of its next 150 attacks, with the hero kept at one of `gaps` in turn.
fn attacks(phase: u8, gaps: &[f32]) -> Vec<Vec<Ability>> {
    let mut solo = boss_in_phase(phase, gaps[0]);
    let attack = |&gap| {
        solo.log = Log::new();
        solo.actor().motion.position.x = POST;
        for _ in 0..frames(10_000) {
            solo.place_hero(gap);
            solo.step();
            if !solo.brain.is_in(BossState::Attack) && !solo.abilities().is_empty() {
                return solo.abilities();
            }
        }
        panic!("it stopped attacking");
    };
    gaps.iter().cycle().take(150).map(attack).collect()
}

#[test]
fn its_skills_follow_range_and_phase() {
    use Ability::{Charge, Claw, Gust, Hurl, Inferno, Slam};
    let table: [(u8, f32, &[&[Ability]]); 6] = [
        (1, 2.0, &[&[Claw], &[Slam]]),
        (2, 2.0, &[&[Claw; 2], &[Slam], &[Gust]]),
        (3, 2.0, &[&[Claw; 3], &[Slam], &[Gust], &[Inferno]]),
        (1, 7.0, &[&[Charge], &[Hurl]]),
        (3, 7.0, &[&[Charge], &[Hurl], &[Gust]]),
        (3, 10.0, &[&[Charge], &[Hurl]]),
    ];
    for (phase, gap, expected) in table {
        let used: BTreeSet<_> = attacks(phase, &[gap]).into_iter().collect();
        let expected = expected.iter().map(|skill| skill.to_vec()).collect();
        assert_eq!(used, expected, "in phase {phase} at {gap}");
    }
}

#[test]
fn it_never_picks_a_skill_twice_running() {
    for phase in 1..=3 {
        for gaps in [&[2.0][..], &[10.0], &[2.0, 2.0, 5.0, 10.0, 10.0]] {
            let attacks = attacks(phase, gaps);
            let repeat = attacks.windows(2).find(|pair| pair[0] == pair[1]);
            assert_eq!(repeat, None, "in phase {phase} at {gaps:?}");
        }
    }
}
