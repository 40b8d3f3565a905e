use braingraph::prelude::*;

brain! {
    Grunt(c: &mut bool);
    initial patrol;
    state Patrol { when *c => Chsae; after 1s => Flee; }
    state Chase { sequence { goto Patrl; } }
}

fn main() {
    // The types and calls are still there, so this adds no error.
    let mut grunt = Grunt::new();
    grunt.tick(&mut true, std::time::Duration::ZERO);
    assert!(grunt.is_in(GruntState::Chase));
    println!("{}", Grunt::GRAPH.mermaid());
}
