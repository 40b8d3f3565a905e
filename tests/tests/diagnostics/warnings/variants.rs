#![deny(deprecated)]
use braingraph::prelude::*;

brain! {
    Guard(c: &mut bool);
    initial Calm;
    state Calm { when *c => Hurt; }
    state Hurt { after 1s => Calm; }
    state Shared { after 1s => Calm; }

    // The rule that this overrides, and the state that it bypasses, get no warning.
    variant Brave { extend state Calm { when *c => Calm; } }
    variant Sloppy { state Own { after 1s => Calm; } }
}

fn main() {}
