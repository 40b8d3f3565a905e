use braingraph::prelude::*;

brain! {
    Grunt(c: &mut f32);
    params p { speed: f32 }
    state Walk { tick { *c += p.speed; } }
}

fn main() {
    Grunt::new().tick(&mut 0.0, std::time::Duration::ZERO); //~ &mut: put `.with(&params)` before the call
}
