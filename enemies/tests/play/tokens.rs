//! No interruption, at any tick of a fight, leaks an attack token.
//!
//! The game never takes a token back, so only the `defer` in the guard's brain can pass this.

use enemies::arena::{ActorId, Arena};
use enemies::brains::{Elite, EliteState, Guard, GuardState};
use enemies::game::{Ability, Impact, Kind, Outcome, Pose, Signal, Vec2};
use enemies::scenario::Scenario;

use crate::rig::{HERO, breaking, frames, wounding};

const NEARBY: Vec2 = Vec2::on_floor(12.0);

#[derive(Debug, Clone, Copy)]
enum Interruption {
    Signal(Signal),
    Blow(Impact),
    Parry,
    Wound,
    Death,
    Despawn,
    Restart,
    FoeVanishes,
    FoeDespawns,
}

#[rustfmt::skip]
const INTERRUPTIONS: [Interruption; 21] = {
    use Interruption::{Blow, Death, Despawn, FoeDespawns, FoeVanishes, Parry, Restart, Wound};
    use Signal::{AbilityEnded, Damaged, HelpWanted, Noise, PhaseChanged, PlayerSpotted};
    [
        Interruption::Signal(Damaged { amount: 1.0, from: NEARBY }),
        Interruption::Signal(Signal::Parried),
        Interruption::Signal(Signal::Staggered),
        Interruption::Signal(Signal::KnockedUp),
        Interruption::Signal(Signal::Died),
        Interruption::Signal(PlayerSpotted { at: NEARBY }),
        Interruption::Signal(AbilityEnded { ability: Ability::Slash, outcome: Outcome::Interrupted }),
        Interruption::Signal(PhaseChanged { phase: 2 }),
        Interruption::Signal(Noise { at: NEARBY }),
        Interruption::Signal(HelpWanted { foe: HERO, at: NEARBY }),
        Interruption::Signal(HelpWanted { foe: ActorId::from_index(999), at: NEARBY }),
        Blow(Impact::Light), Blow(Impact::Heavy), Blow(Impact::Launch),
        Parry, Wound, Death, Despawn, Restart, FoeVanishes, FoeDespawns,
    ]
};

fn interrupt(arena: &mut Arena, id: ActorId, how: Interruption) {
    let actor = &mut arena.world[id];
    match how {
        Interruption::Signal(signal) => actor.tell(signal),
        Interruption::Blow(impact) => actor.take(&breaking(impact), NEARBY),
        Interruption::Parry => actor.suffer_parry(),
        Interruption::Wound => actor.take(&wounding(66.0), NEARBY),
        Interruption::Death => actor.kill(),
        Interruption::Despawn => arena.despawn(id),
        Interruption::Restart => {
            let agent = arena.minds.agent(id);
            let mut call = arena.minds.crowd.with(&mut arena.world);
            call.restart(agent).unwrap();
        }
        Interruption::FoeVanishes => arena.world[HERO].pose = Pose::Disguised,
        Interruption::FoeDespawns => arena.despawn(HERO),
    }
    arena.deliver_news(&mut ());
}

/// Whether each token that is out is with a different guard, alive and in an attack, and whether
/// each guard that swings has one.
fn tokens_are_sound(Arena { world, minds }: &Arena) -> bool {
    world.ids().skip(1).all(|id| {
        let held = world.tokens.holders().filter(|&by| by == id).count();
        let swings = world[id].casting.casts().next().is_some();
        let attacks = minds.is_in::<Guard>(id, GuardState::Throw)
            || minds.is_in::<Guard>(id, GuardState::Strike)
            || [EliteState::Throw, EliteState::Strike, EliteState::Hurt]
                .into_iter()
                .any(|state| minds.is_in::<Elite>(id, state));
        match held {
            0 => !swings,
            1 => attacks && world[id].body.is_alive(),
            _ => false,
        }
    })
}

#[test]
fn no_interruption_at_any_tick_leaks_a_token() {
    let mut arena = Scenario::Squad.set_up(1);
    let (mut cut_short, mut most_out) = (0, 0);
    while !Scenario::Squad.is_over(&arena) {
        arena.step(&mut ());
        most_out = most_out.max(arena.world.tokens.holders().count());
        // To keep this quick, only every tenth tick is followed to the end of the attack.
        let follows = arena.world.time().as_millis().is_multiple_of(200);
        for id in arena.world.foes_of(HERO) {
            let holds = |arena: &Arena| arena.world.tokens.holders().any(|by| by == id);
            for how in INTERRUPTIONS {
                let check = |is_true: bool| {
                    assert!(is_true, "{how:?} to {id:?} at {:?}", arena.world.time());
                };
                let mut branch = arena.clone();
                interrupt(&mut branch, id, how);
                check(tokens_are_sound(&branch));
                cut_short += usize::from(holds(&arena) && !holds(&branch));
                for frame in 0.. {
                    let is_last = !(follows && holds(&branch));
                    branch.step(&mut ());
                    check(tokens_are_sound(&branch) && frame < frames(3000));
                    if is_last {
                        break;
                    }
                }
            }
        }
    }
    assert_eq!(most_out, 2);
    assert!(cut_short > 1000, "{cut_short}");
}

#[test]
fn a_third_guard_has_to_wait_and_both_tokens_are_back_at_the_end() {
    let mut waited = false;
    for seed in 0..30 {
        let mut arena = Scenario::Squad.set_up(seed);
        while !Scenario::Squad.is_over(&arena) {
            arena.step(&mut ());
            assert!(tokens_are_sound(&arena), "seed {seed}");
            assert!(arena.world.time().as_secs() < 600, "seed {seed}");
            let Arena { world, minds } = &arena;
            let is_idle =
                |id| world[id].kind == Kind::Elite && minds.is_in::<Elite>(id, EliteState::Chase);
            waited |=
                !world.tokens.has_free() && world.ids().any(|id| is_idle(id) && world[id].aware);
        }
        assert_eq!(arena.world.tokens.holders().count(), 0, "seed {seed}");
    }
    assert!(waited);
}
