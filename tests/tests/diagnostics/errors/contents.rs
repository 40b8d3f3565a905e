use braingraph::prelude::*;

brain! {
    Empty(c: &mut bool);
}

brain! {
    AtRoot(c: &mut bool);
    sequence { wait 1s; }
}

brain! {
    Mixed(c: &mut bool);
    initial Both;
    state Both { state Child; sequence { wait 1s; } params p {} }
    state Itself { embed Mixed; }
    final state Busy { tick {} }
    committed final state Stubborn;
}

fn main() {}
