use braingraph::prelude::*;

brain! {
    Hero(c: &mut bool);
    initial Alive;
    parallel state Alive {
        initial Legs;
        state Legs { when *c => Swing; }
        state Arms { state Swing; }
        final state Over;
    }
    parallel state Hollow;
}

fn main() {}
