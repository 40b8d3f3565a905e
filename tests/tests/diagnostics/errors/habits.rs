use braingraph::prelude::*;

brain! {
    Grunt(c: &mut bool);
    params p { forget: std::time::Duration = 2; reach: f32 }
    initial Patrol
    state Patrol {
        when *c -> Chase;
        after 2 => Chase;
        after 2secs => Chase,
        after 3 ms => Chase;
        after 1s + p.forget => Chase;
        when *c => c.flip();
        when *c Chase;
        when *c => GruntState::Chase;
    }
    state Chase {
        wait 1s;
        tick { wait 1s; }
    }
}

fn main() {}
