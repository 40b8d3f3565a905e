use braingraph::prelude::*;

struct Body;

brain! {
    Concrete(c: &mut Body); //~ Body: cannot run the brain's `u8` commands
    commands u8;
    state Swing { sequence { run 1; run 2; } done => Swing; }
}

brain! {
    Generic<C>(c: &mut C);
    commands u8;
    state Swing { sequence { run 1; } done => Swing; }
}

fn main() {
    Concrete::new().start(&mut Body);
    Generic::new().start(&mut Body); //~ &mut: cannot run the brain's `u8` commands
}
