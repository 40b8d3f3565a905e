use braingraph::prelude::*;

brain! {
    Grunt(c: &mut bool);
    on 1 => Act;
    on 2 => Act;
    state Act { sequence { run 1; run 2; choose { 1 => {} } } }
}

brain! {
    Waits(c: &mut bool);
    state Act { sequence { wait 1s..2s; } }
}

fn main() {}
