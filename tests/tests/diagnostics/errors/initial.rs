use braingraph::prelude::*;

brain! {
    Missing(c: &mut bool);
    state Outer { state Left; state Right; }
}

brain! {
    MissingAtRoot(c: &mut bool);
    state Left;
    state Right;
}

brain! {
    Conditions(c: &mut bool);
    initial OnlyIf if *c;
    state OnlyIf { initial A; initial B; state A; state B; }
    state Leaf { initial A; }
}

brain! {
    Targets(c: &mut bool);
    initial Dead;
    state Outer { initial Dead; state A; state B; }
    state Over { final state Out; }
    final state Dead;
}

fn main() {}
