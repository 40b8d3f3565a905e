//! Valid brains with tokens dropped, swapped or doubled.

use std::panic::catch_unwind;

use fastrand::Rng;
use proc_macro2::{Group, TokenStream, TokenTree};

use crate::{Configuration, Diagnostics, expand, expand_routine};

type Expand = fn(TokenStream, &mut Configuration, &mut Diagnostics) -> TokenStream;

const MUTANTS_OF_EACH: u64 = 1000;

/// Between them they use every keyword.
const BRAINS: [&str; 6] = [
    r#"
    /// A grunt.
    #[brain(id = "E1", crate = ::braingraph)]
    pub(crate) Grunt<'a, C: Enemy<Id = u8>>(c: &mut Ctx<'a, C>) where C: Send;
    signals Signal<'_>;
    params p { melee: f32 = 1.5, forget: Duration = 2s, list: Vec<u8> }
    blackboard bb { seen: Option<Vec2> = None }
    gate c.is_controllable();
    initial Chase if c.sees() && !(bb.seen.is_none() || c.far::<f32>());
    initial Patrol;
    on Signal::Died | Signal::Fell(_) => Dead;
    state Unaware {
        initial Patrol;
        exit { c.halt(); }
        on Signal::Hit { from, .. } if from.x > 0.0 => Chase { bb.seen = Some(from); }
        when c.sees() => Chase;
        state Patrol { tick(dt) { c.wander(dt); } after p.forget => { c.yawn(); } }
        #[allow(dead_end)]
        state Search { enter { c.look(); } after 1.5s if c.bored() => Patrol; }
    }
    state Chase { when !c.sees() for p.forget => Search; }
    final state Dead;
    "#,
    r"
    Boss(c: &mut dyn Arena);
    commands Ability;
    random c.roll();
    initial Attack;
    committed state Attack {
        sequence {
            c.face();
            choose no_repeat {
                3 if c.near() => repeat 2 { run Ability::Claw; wait 150ms; }
                c.weight() => run Ability::Gust else { run Ability::Hop; }
                1 => { best { 1.0 => goto Winded; c.score() => {} } }
            } else { wait until c.near(); }
            while c.angry() { if c.tired() { break; } else if c.hurt() { wait 1s..2s; } else { c.roar(); } }
            if let Some(x) = c.target() { c.aim(x); }
        }
        failed => Winded;
        done if c.ready() => Attack;
    }
    state Winded { sequence { loop { wait 1s; } } after 2s => Attack; }
    ",
    r"
    Hero(c: &mut impl Body);
    signals out: Signal;
    params p { eyes: EyesParams }
    initial Alive;
    on Signal::Stun => Stunned { out.raise(Signal::Drop); }
    parallel state Alive {
        done => Stunned;
        state Legs { initial Run; done Fell => Run; state Run { when c.trips() => Fell; } final state Fell; }
        state Head { embed senses::Eyes(p.eyes); done Blind => Head; }
    }
    state Stunned { after 1s => deep history Alive; on Signal::Cure => history Alive; }
    ",
    r#"
    #[cfg_attr(a, brain(was = "Old"), deny(dead_end))]
    Patched(wait: &mut Log);
    blackboard bb { #[cfg(b)] x: u8, #[brain(was = "y")] pub(crate) x: extern "C" fn() = f }
    #[cfg(b)]
    state Cheat { #[cfg(c)] enter { wait.clear(); } }
    #[cfg(a)]
    state Play { sequence { #[cfg(b)] goto Cheat; Wait { n: 1 }.go(); best { #[cfg(b)] 2 => {} 1 => wait.go() } } }
    "#,
    r#"
    Guard<C: Pawn>(c: &mut C);
    signals Signal;
    commands Cmd;
    blackboard bb { path: Vec<Vec2> }
    #[brain(was = "Seek")]
    routine Find(#[brain(was = "at")] mut near: Vec2, patience: Duration) -> Vec2 {
        timeout patience { near = run Cmd::Find(near); return near; } else { fail; }
    }
    #[cfg(a)]
    routine Look() { defer { c.relax(); } if c.busy() { return; } call moves::Turn(1s) else {} }
    state Patrol {
        sequence {
            let foe: Entity = c.foe()? else { goto Patrol; };
            let mut spot: Vec2 = call Find(c.pos(), 2s);
            for stop: Vec2 in c.route() {
                race { bb.path = run Cmd::Path(stop); { call Look(); break; } wait on Signal::Hit { at } if at != spot => { spot = at; } }
            }
            join { run Cmd::Face(foe); wait on Signal::Calm; } else {}
        }
        done => Patrol;
    }
    "#,
    r#"
    Squad(c: &mut C);
    signals Signal;
    params p { rest: Duration = 2s }
    routine Look() { wait until !in Hide; }
    best margin 0.1 { c.fear() if ready Hide => Hide; 1 => Fight(c.foe()).Aim; #[cfg(b)] 2 => Fight(c.foe(), 3s) }
    on Signal::Hit { by } if let Some(foe) = c.find(by) && !in Fight => history Fight(foe, 2s);
    state Hide(#[brain(was = "at")] spot: u8 = 0) { cooldown p.rest; }
    state Fight(foe: Entity, mut patience: Duration = 1s) {
        let mut shots: u8 = 0;
        initial Fire(1) if in Fight || c.near(foe);
        initial Aim;
        state Aim { when let 1..=3 = c.range() for 1s => Fire(shots); }
        state Fire(n: u8) { sequence { best { 1 if n > 0 cooldown 3s => goto Hide(n); 2 cooldown p.rest => {} } } done => Aim; }
    }
    /// Tougher.
    #[brain(id = "E2")]
    pub(crate) variant Elite {
        params { rage: f32 = 1.0 }
        blackboard bb { roars: u8 }
        replace committed state Hide(spot: u8 = 1) { cooldown 9s; }
        extend state Fight { let since: u8 = 0; when c.mad() => Roar; state Roar; }
        replace routine Look() {}
        on Signal::Died => Dead;
        final state Dead;
    }
    "#,
];

const ROUTINE: &str = r"
    pub GoTo<C>(c: &mut C, to: Vec2, mut tries: u8) -> u8 where C: Pawn;
    commands Cmd;
    signals Signal;
    random c.roll();
    sequence { loop { timeout 2s { run Cmd::Move(to); return tries; } else { tries += 1; wait 1s..2s; } } }
";

fn count(tokens: TokenStream) -> usize {
    let size = |token| match token {
        TokenTree::Group(group) => 1 + count(group.stream()),
        _ => 1,
    };
    tokens.into_iter().map(size).sum()
}

/// Drops, swaps or doubles the token that is `place` tokens on, counting those inside groups.
fn mutate(tokens: TokenStream, mut place: usize, rng: &mut Rng) -> TokenStream {
    let mut tokens = Vec::from_iter(tokens);
    for at in 0..tokens.len() {
        let size = count(tokens[at].clone().into());
        if place >= size {
            place -= size;
            continue;
        }
        match (&tokens[at], rng.u8(0..4)) {
            (TokenTree::Group(group), _) if place > 0 => {
                tokens[at] =
                    Group::new(group.delimiter(), mutate(group.stream(), place - 1, rng)).into();
            }
            (_, 0) => drop(tokens.remove(at)),
            (token, 1) => tokens.insert(at, token.clone()),
            (_, 2) if at > 0 => tokens.swap(at - 1, at),
            _ => {
                let other = rng.usize(..tokens.len());
                tokens.swap(at, other);
            }
        }
        break;
    }
    tokens.into_iter().collect()
}

/// Whether anything was emitted, and the errors.
fn run(source: &str, expand: Expand) -> (bool, Vec<String>) {
    let outcome = catch_unwind(|| {
        let mut diagnostics = Diagnostics::default();
        let answers = quote::quote!(@[true false true true true true true true]);
        let (mut configuration, _) = Configuration::split(answers);
        let output = expand(
            source.parse().unwrap(),
            &mut configuration,
            &mut diagnostics,
        );
        (
            !output.is_empty(),
            diagnostics.errors.iter().map(ToString::to_string).collect(),
        )
    });
    outcome.unwrap_or_else(|_| panic!("the macro panicked on:\n{source}"))
}

#[test]
fn no_slip_makes_the_macro_panic_hang_or_fall_silent() {
    let brains = BRAINS.map(|source| (source, expand as Expand));
    for (source, expand) in brains
        .into_iter()
        .chain([(ROUTINE, expand_routine as Expand)])
    {
        assert_eq!(run(source, expand), (true, Vec::new()));
        let mut refused = 0;
        for seed in 0..MUTANTS_OF_EACH {
            let mut rng = Rng::with_seed(seed);
            let mut tokens: TokenStream = source.parse().unwrap();
            for _ in 0..rng.usize(1..=3) {
                let place = rng.usize(..count(tokens.clone()));
                tokens = mutate(tokens, place, &mut rng);
            }
            let mutant = tokens.to_string();
            if mutant.parse::<TokenStream>().is_err() {
                // Such as a `'` with no name after it, which the compiler would not pass on.
                continue;
            }
            let (has_output, errors) = run(&mutant, expand);
            assert!(
                has_output || !errors.is_empty(),
                "nothing came of:\n{mutant}"
            );

            refused += u64::from(!errors.is_empty());
        }
        assert!(
            refused > MUTANTS_OF_EACH / 2,
            "only {refused} mutants were mistakes"
        );
    }
}
