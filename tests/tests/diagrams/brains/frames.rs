use braingraph::prelude::*;

use super::keeper::{Lookout, LookoutParams};
use super::{Signal, World};

brain! {
    /// Every way for an arrow to meet a frame.
    pub Frames(c: &mut World);

    signals Signal;
    params p { lookout: LookoutParams }

    initial Deep;

    state Outer {
        initial Inner;
        on Signal::Calm => Outer;
        when c.is("pulled in") => Deep;
        when c.is("pushed out") => Both;

        state Inner {
            initial Deep;
            when c.is("frame to parent") => Outer;

            state Deep {
                when c.is("leaf to parent") => Inner;
                when c.is("leaf to outside") => Host;
            }
        }
    }
    parallel state Both {
        on Signal::Calm => Both;

        state Left { when c.is("region to parent") => Both; }
        state Right { state Step { when c.is("across") => Deep; } }
    }
    state Host {
        embed Lookout(p.lookout);
        on Signal::Calm => Host;
        on Signal::Died => { c.note("reaction"); }
        done => Outer;
    }
}
