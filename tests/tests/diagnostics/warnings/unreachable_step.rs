#![deny(deprecated)]

use braingraph::prelude::*;

brain! {
    Grunt(c: &mut bool);
    state Act {
        sequence {
            repeat 2 { break; wait 1s; }
            if *c { goto Act; } else { loop { wait 1s; } }
            *c = false;
        }
    }
}

fn main() {}
