use braingraph::prelude::*;

brain! {
    Guard(c: &mut bool);
    params p { range: f32 }
    initial Calm;
    routine Look() {}
    state Calm { when *c => Hrut; variant Inner {} }
    state Hurt { replace state Calm; }

    variant Unknown {
        replace state Clam;
        extend state Fight { state Slash; }
        replace routine Loko() {}
        when *c => Slash;
        when !*c => Nowhere;
    }
    variant TooMuch {
        params { range: f32 }
        blackboard { seen: bool }
        gate *c;
        extend committed state Calm { enter {} }
        replace state Hurt;
        replace state Hurt;
        state Calm;
    }
    variant Guard {}
    variant Needy { replace state Calm(since: u8); }
}

brain! {
    NoStart(c: &mut bool);
    state One;
    state Two;
    variant Same {}
}

fn main() {}
