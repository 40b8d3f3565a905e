use braingraph::prelude::*;

brain! {
    Grunt(c: &mut Vec<u8>);
    params p { reach: f32 }
    state Patrol {
        when c.pop().is_some() => Patrol; //~ c.pop: E0596
        tick { p.reach = 1.0; } //~ p.reach: E0594
    }
}

fn main() {}
