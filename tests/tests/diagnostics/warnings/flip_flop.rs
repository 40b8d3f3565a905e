#![deny(deprecated)]

use braingraph::prelude::*;

brain! {
    Grunt(c: &mut bool);
    initial Patrol;
    state Patrol { when *c => Chase; }
    state Chase { when *c => Patrol; }
}

fn main() {}
