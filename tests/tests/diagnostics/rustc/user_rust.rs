use braingraph::prelude::*;

struct Body;

impl Body {
    fn sees_player(&self) -> bool { true }
}

brain! {
    Grunt(c: &mut Body);
    signals Option<u8>;
    params p { reach: f32 }
    blackboard bb { hits: u8 }
    initial Patrol;
    when c.sees_playr() && !c.sees_player() => Chase; //~ sees_playr: `sees_player`
    state Patrol {
        when p.raech > 1.0 => Chase; //~ raech: E0609
        after bb.hits => Chase; //~ bb.hits: `u8` is not a duration
    }
    state Chase {
        enter { bb.hits = "one"; } //~ "one": E0308
        when bb.hits => Patrol; //~ bb.hits: E0308
        on Some(by) if by.is_zro() => Patrol; //~ is_zro: E0599
        on None => { bb.hit += 1; } //~ hit: E0609
        sequence {
            repeat 1.5 {} //~ 1.5: is not a count
            best { true => {} } //~ true: is not a weight or a score
            c.hlt(); //~ hlt: E0599
        }
    }
}

fn main() {}
