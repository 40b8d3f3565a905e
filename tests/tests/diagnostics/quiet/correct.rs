//! Brains that come close to each warning, and that silence each.
#![deny(deprecated)]

use super::library::{self, Execute, brain};

/// What the brains sense.
pub trait Senses: Execute<u8> {
    /// Whether the player is near.
    fn near(&self) -> bool;
    /// Whether the player is far.
    fn far(&self) -> bool;
}

brain! {
    /// Each rule looks shadowed, and is not.
    #[brain(crate = library)]
    pub Unshadowed(c: &mut impl Senses);
    signals Option<u8>;
    blackboard bb { count: u8 }
    initial Rest;
    on Some(1) if c.near() => Chase;
    on Some(_) => { bb.count += 1; }
    // This holds in `Chase`, so the search goes on there.
    when c.near() => Chase;

    state Rest { on Some(1) => Swing; after 2s => Chase; after 1s if c.far() => Swing; }
    state Chase { when c.near() for 1s => Swing; when c.far() for 1s => Rest; when c.far() => { bb.count = 0; } }
    committed state Swing { when c.near() => Rest; }
}

brain! {
    /// Swaps, but not on every tick.
    #[brain(crate = library)]
    pub Steady(c: &mut impl Senses);
    blackboard bb { ready: bool }
    initial Left;
    state Left { when c.near() for 1s => Right; when bb.ready => Right; }
    state Right { enter { bb.ready = false; } when c.near() => Left; when bb.ready => Left; }
}

brain! {
    /// Every failure is taken, and every idle state can be left.
    #[brain(crate = library)]
    pub Careful(c: &mut impl Senses);
    commands u8;
    random 0;
    initial Both;
    parallel state Both {
        done => Watch;
        state Arms { sequence { run 1; } }
        state Legs { sequence { loop { if c.near() { break; } } wait 1s; } }
    }
    parallel state Watch {
        state Idle;
        state Eyes { sequence { choose { 1 if c.far() => {} 2 => run 2 else {} } goto Both; } }
    }
}

brain! {
    /// Has every fault, and allows each on the brain, a state or a rule.
    #[brain(crate = library)]
    #[allow(unreachable_state, clippy::nonminimal_bool, reason = "entered by force")]
    pub Silenced(c: &mut impl Senses);
    commands u8;
    initial Left;
    state Left {
        when c.near() => Right;
        #[allow(shadowed_rule)]
        when c.near() => Stuck;
    }
    state Right {
        #[allow(flip_flop)]
        when c.near() => Left;
    }
    #[allow(dead_end)]
    state Stuck;
    #[allow(unhandled_failure, unreachable_step, unused_assignments)]
    state Forced { sequence { run 1; goto Left; wait 1s; } exit { let mut spare = 1; spare = 2; let _ = spare; } }
}

brain! {
    /// Only history enters `Inner` through its `initial`, and so reaches `First`.
    #[brain(crate = library)]
    pub Returning(c: &mut impl Senses);
    initial Second;
    state Outer {
        when c.near() => Away;
        initial Second;
        state Inner { initial First; state First; state Second; }
    }
    state Away { after 1s => history Outer; }
}

brain! {
    /// Each state changes what the shared condition reads.
    #[brain(crate = library)]
    pub Patrolling(distance: &mut u8);
    initial ToEast;
    state ToEast { enter { *distance = 9; } when *distance == 0 => to_west; }
    #[allow(non_camel_case_types)]
    state to_west { enter { *distance = 9; } when *distance == 0 => ToEast; }
}

brain! {
    /// The first region can make the condition true, after the parent has tested it.
    #[brain(crate = library)]
    pub Neighbours(alarm: &mut bool);
    initial Calm;
    parallel state Calm {
        when *alarm => Over;
        state Ears { after 1s => { *alarm = true; } }
        state Legs { initial Stand; state Stand { when *alarm => Start; } state Start; }
    }
    final state Over;
}

/// A context with a constant in its type.
pub struct Ring<'a, const N: usize>(pub &'a [u8; N]);

const WIDE: bool = true;

brain! {
    /// Any constant may stand in a type.
    #[brain(crate = library)]
    pub Measured<T: AsRef<[[u8; if WIDE { 4 } else { 2 }]]>>(c: &mut (T, Ring<'_, { match WIDE as u8 { 0 => 2, _ => 4 } }>))
    where
        T: From<[u8; [1, 2].len()]>;
    blackboard bb {
        /// What was last seen.
        seen: [[u8; const { 2 + 2 }]; if WIDE { 2 } else { 1 }],
    }
    initial Watch;
    state Watch { tick { bb.seen[1] = *c.1.0; } }
}

brain! {
    /// Only the effect changes what the condition binds. A routine may have any name.
    #[brain(crate = library)]
    pub Counter(c: &mut Option<u8>);
    routine rest() { wait 1s; }
    state Count {
        when let Some(mut count) = *c => { count += 1; *c = Some(count); }
        when let Some(mut low) = *c && { low /= 2; low > 1 } && let Some(low) = low.checked_sub(1) => { *c = Some(low); }
        sequence { call rest(); }
    }
}

macro_rules! sum {
    ($left:ident : $right:expr) => {
        $left + $right
    };
}

brain! {
    /// A field's name is no use of a binding that borrows. In a macro, it may be a use.
    #[brain(crate = library)]
    pub Fields(c: &mut [core::ops::Range<u8>; 1]);
    state Look {
        when let Some(start) = c.first() && start.is_empty() => { c[0] = core::ops::Range { start: 1, end: 2 }; }
        when let end @ 1..=9 = c[0].end => { c[0].end = sum!(end: 1); }
    }
}
