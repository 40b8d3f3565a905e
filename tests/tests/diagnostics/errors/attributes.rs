use braingraph::prelude::*;

brain! {
    #[brain(serde, was = "Renamed")]
    Renamed(c: &mut bool);
    blackboard bb {
        #[serde(alias = "new")]
        #[brain(was = "older")]
        old: u8,
        #[serde(alias = "older", default, rename = "x", skipp)]
        new: u8,
    }
    initial A;
    #[brain(was = "B", id = "A")]
    state A {
        #[brain(was = "rule")]
        when *c => B;
    }
    #[brain(was = " ")]
    state B;
}

brain! {
    Cut(c: &mut bool);
    initial Play;
    state Play {
        when *c => Inner;
        done Won => Play;
        #[cfg(false)]
        final state Won;
        #[cfg(test, unix)]
        state Busy { sequence { best { #[cfg(false)] 1 => {} } } }
    }
    #[cfg(false)]
    state Cheat { state Inner; after 2 => Play; }
}

brain! {
    #[cfg_attr(true, brain(crate = braingraph))]
    Moved(c: &mut bool);
    state Idle;
}

fn main() {}
