braingraph::brain! {
    Inner(c: &mut u8);
    state Busy { tick { *c += 1; } }
}

braingraph::brain! {
    #[brain(serde)]
    Outer(c: &mut u8);
    state Host { embed Inner; } //~ Inner: `Inner` cannot be saved
}

fn main() {}
