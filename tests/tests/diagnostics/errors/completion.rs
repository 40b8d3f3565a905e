use braingraph::prelude::*;

brain! {
    Grunt(c: &mut bool);
    initial Plain;
    state Plain { done => Group; }
    state Group { initial Busy; failed => Plain; done Wno => Plain; state Busy; final state Won; }
    parallel state Both { done => Plain; state Ends { sequence {} } state Endless; }
}

fn main() {}
