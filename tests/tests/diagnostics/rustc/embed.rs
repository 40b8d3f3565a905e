use braingraph::prelude::*;

brain! {
    Inner(c: &mut u8);
    signals bool;
    params p { limit: u8 }
    initial Busy;
    state Busy { when *c > p.limit => Over; }
    final state Over;
}

brain! {
    NoParams(c: &mut u8);
    signals bool;
    state Host { embed Inner; } //~ Inner: has params, and `embed` gives it none
}

brain! {
    OtherContext(c: &mut u16);
    signals bool;
    params p { inner: InnerParams }
    state Host { embed Inner(p.inner); } //~ Inner: cannot be embedded or called in a brain whose context is `u16`
}

brain! {
    OtherSignals<C>(c: &mut C);
    signals char;
    params p { inner: InnerParams }
    state Host { embed Inner(p.inner); } //~ Inner: has another signal type than its host
}

brain! {
    NotFinal(c: &mut u8);
    signals bool;
    params p { inner: InnerParams }
    state Host { embed Inner(p.inner); done Busy => Host; } //~ Busy: does not finish the embedded brain
}

brain! {
    NeverDone(c: &mut u8);
    signals bool;
    params p { inner: NotFinalParams }
    state Host { embed NotFinal(p.inner); done => Host; } //~ done: the embedded brain never finishes
}

fn main() {}
