#![deny(deprecated)]

use braingraph::prelude::*;

struct Senses { sees: bool, near: bool }

brain! {
    Guard(c: &mut Senses);
    initial Patrol;
    when c.sees => Chase;
    state Patrol;
    state Chase { when c.near => Attack; }
    state Attack { when !c.near => Chase; }

    // The base has the warning, so this does not.
    variant Elite { extend state Patrol { after 1s => Patrol; } }
}

brain! {
    Grunt(c: &mut bool);
    initial Patrol;
    state Patrol { when *c => Chase; }
    state Chase { when *c => Patrol; }
}

#[derive(Debug, Clone)]
enum Call { Help, Coming }

brain! {
    Echo(c: &mut ());
    signals out: Call;
    state Listen {
        on Call::Help => { out.raise(Call::Coming); }
        on Call::Coming => { out.raise(Call::Help); }
    }
}

fn main() {}
