use braingraph::prelude::*;

brain! {
    #[brain(idd = "E1")]
    #[allow(dead_ends)]
    Grunt(c: &mut bool);
    random 4;
    intial Patrol;
    stat Patrol { whn *c fro 1s => Chase; }
    #[alow(dead_end)]
    state Chase {
        sequence { wiat 1s; wait untill true; chose norepeat { 1 => {} } }
        done => hstory Group;
    }
    state Group { state Inner; }
}

brain! {
    #[brian(id = "E2")]
    Other(c: &mut bool);
    state Idle { frobnicate *c; }
}

fn main() {}
