use braingraph::prelude::*;

brain! {
    Grunt(c: &mut bool);
    params p { reach: f32, reach: f32 }
    signals u8;
    signals u16;
    initial Calm;
    state Calm { initial Idle; state Idle; state Walk; }
    state Angry { initial Idle; state Idle; state Run; enter {} enter {} }
}

brain! {
    Clash(c: &mut bool);
    blackboard c { count: u8 }
    state Idle { tick { *c = true; } }
}

fn main() {}
