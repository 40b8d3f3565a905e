use braingraph::prelude::*;

brain! {
    Trailing(c: &mut bool);
    initial Idle;
    state Idle {
        when *c && => Over; //~ & =>: expected a condition after
        when !(*c ||) && *c => Over; //~ ): expected a condition after
    }
    final state Over;
}

brain! {
    Inner(c: &mut u8);
    initial Idle;
    state Idle {
        when (*c >) && *c < 9 => Over; //~ ): expected expression
    }
    final state Over;
}

fn main() {}
