#![deny(deprecated)]

use braingraph::prelude::*;

struct Senses { sees: bool, near: bool, turns: u32 }

brain! {
    Guard(c: &mut Senses);
    initial Patrol;
    state Patrol { after 1s => Watch; }
    state Watch {
        when c.sees => Chase;
        when c.sees && c.near => Attack;
    }
    state Chase {
        sequence {
            best { 2 => wait 1s, 1 => wait 2s }
            if c.near { if !c.near { c.turns += 1; } }
        }
        done => Patrol;
    }
    // Only the starved rule leads here, so this has no warning of its own.
    state Attack { after 1s => Patrol; }
}

fn main() {}
