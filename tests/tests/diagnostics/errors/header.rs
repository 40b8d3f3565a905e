use braingraph::prelude::*;

brain! {
    Shared(c: &u8);
    state Idle { tick { *c += 1; } }
}

brain! {
    NoContext;
    state Idle;
}

brain! {
    Unused<T>(c: &mut u8);
    state Idle;
}

brain! {
    Stores<C: Default>(c: &mut C);
    blackboard bb { copy: C }
    state Idle;
}

brain! {
    Named<'a>(c: &mut &'a str);
    signals &'a str;
    state Idle;
}

brain! {
    state Idle;
}

brain! {
    #[brain(id = 7)]
    Two(c: &mut u8, d: &mut u8);
    state Idle;
}

fn main() {
    NoContext::new().tick(&mut 0, std::time::Duration::ZERO);
}
