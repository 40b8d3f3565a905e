use braingraph::prelude::*;

brain! {
    Grunt(c: &mut bool);
    initial Fight;
    when *c => Won;
    state Fight {
        initial Swing;
        done => Won;
        state Swing { when *c => history Fight; after 1s => deep history Rest; }
        final state Won;
    }
    state Rest { sequence { goto Won; } }
}

fn main() {}
