#![deny(deprecated)]

use braingraph::prelude::*;

brain! {
    Grunt(c: &mut bool);
    initial Patrol;
    state Patrol { when *c => Dead; }
    state Dead;
}

fn main() {}
