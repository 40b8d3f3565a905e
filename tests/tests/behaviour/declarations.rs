//! Params, the blackboard, and the user's own Rust.

use braingraph::prelude::*;

use crate::rig::{Game, Name, Rig, ms};

#[test]
fn fields_begin_at_their_written_value_or_their_default() {
    brain! {
        Fields(c: &mut Game);
        state A { tick { bb.total += p.step + p.bonus; } }
        blackboard bb { total: u32 = 10, notes: Vec<u8> }
        params p { step: u32 = 2, bonus: u32, pause: std::time::Duration = 250ms }
    }
    let mut rig = Rig::<Fields>::running();
    let FieldsBlackboard { total, notes } = rig.brain.blackboard().clone();
    assert_eq!((total, notes, rig.params.pause), (12, vec![], ms(250)));

    let mut other = Fields::new();
    rig.params.bonus = 5;
    other.with(&rig.params).tick(&mut rig.game, ms(1));
    assert_eq!(
        (rig.brain.blackboard().total, other.blackboard().total),
        (12, 17)
    );
}

#[test]
fn return_leaves_its_own_block_and_no_more() {
    brain! {
        Early(c: &mut Game);
        initial A;
        state A {
            enter { if c.is("x") { return; } c.say("enter"); }
            exit { if c.is("x") { return; } c.say("exit"); }
            when true => { if c.is("x") { return; } c.say("reaction"); }
            when true => B { if c.is("x") { return; } c.say("effect"); }
        }
        state B {
            tick { if c.is("x") { return; } c.say("tick"); }
            sequence { { if c.is("x") { return; } c.say("step"); } c.say("end"); }
        }
    }
    assert_eq!(
        Rig::<Early>::new().tick(1),
        "+A enter reaction exit -A effect +B tick step end"
    );
    assert_eq!(Rig::<Early>::new().set("x").tick(1), "+A -A +B end");
}

#[test]
fn the_macro_brings_no_name_of_its_own_into_the_users_code() {
    const fn dt() -> Name {
        "dt"
    }
    const fn c() -> Name {
        "c"
    }
    const fn signal() -> Name {
        "signal"
    }
    const fn out() -> Name {
        "out"
    }
    brain! {
        Named(world: &mut Game);
        signals queue: Name;
        params tuning { word: Name = "param" }
        blackboard memory { word: Name = "memory" }
        on _ => { world.say(signal()); world.say(out()); }
        state A {
            tick {
                for word in [dt(), c(), tuning.word, memory.word] { world.say(word); }
                queue.raise("x");
            }
        }
    }
    assert_eq!(
        Rig::<Named>::new().tick(1),
        "+A dt c param memory signal out"
    );
}

#[test]
fn random_may_change_the_blackboard() {
    brain! {
        Seeded(c: &mut Game);
        blackboard bb { seed: u32 }
        random { bb.seed = bb.seed.wrapping_add(1 << 31); bb.seed };
        state A { sequence { repeat 3 { choose { 1 => { c.say("a"); } 1 => { c.say("b"); } } } } }
    }
    assert_eq!(Rig::<Seeded>::new().tick(1), "+A b a b");
}

#[test]
fn methods_that_the_user_gives_every_type_take_no_call_of_the_brains() {
    macro_rules! for_every_type {
        ($($method:ident)*) => {
            trait Everywhere: Sized { $(fn $method(self) -> Self { self })* }
            impl<T> Everywhere for T {}
            $(().$method();)*
        };
    }
    for_every_type!(run mend advance sample count_down are_owed pop tick signal start stop force);
    brain! {
        #[brain(serde)]
        Piper(c: &mut Game);
        state A {
            when true for 1ms => { c.say("span"); }
            after 2ms => { c.say("age"); }
            sequence { wait 1ms; c.say("waited".run()); }
        }
    }
    let lines = Rig::<Piper>::new().ticks(1);
    assert_eq!(lines, ["+A", "span waited", "span age"]);
}
