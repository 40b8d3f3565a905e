#![deny(deprecated)]

use braingraph::prelude::*;

brain! {
    Grunt(c: &mut bool);
    initial Patrol;
    state Patrol { when *c => Chase; }
    state Aware { initial Watch; when !*c => Patrol; state Watch; state Chase; }
    state Flee { state Run { tick {} } }
}

fn main() {}
