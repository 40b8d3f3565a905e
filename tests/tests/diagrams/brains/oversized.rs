use braingraph::prelude::*;

use super::World;

/// Each level embeds the one before it four times, so little source makes a huge chart.
macro_rules! fourfold {
    ($name:ident = $inner:ident) => {
        brain! {
            pub $name(c: &mut World);
            initial North;
            state North { embed $inner; after 1s => East; }
            state East { embed $inner; after 1s => South; }
            state South { embed $inner; after 1s => West; }
            state West { embed $inner; after 1s => North; }
        }
    };
}

brain! {
    pub One(c: &mut World);
    state Idle { tick { c.note("idle"); } }
}
fourfold!(Four = One);
fourfold!(Sixteen = Four);
fourfold!(SixtyFour = Sixteen);
fourfold!(Oversized = SixtyFour);
