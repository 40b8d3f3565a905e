#![deny(deprecated)]

use braingraph::prelude::*;

struct Body;

impl Execute<u8> for Body {
    fn start(&mut self, _: &u8) -> Status { Status::Running }
    fn poll(&mut self, _: &u8) -> Status { Status::Done }
    fn cancel(&mut self, _: &u8) {}
}

impl Body {
    fn ready(&self) -> bool { true }
}

brain! {
    Grunt(c: &mut Body);
    signals Option<u8>;
    commands u8;
    initial Patrol;
    on None => Dead;
    done => Patrol;
    state Patrol {
        on None => Swing;
        on Some(_) => Swing;
        on Some(3) => Dead;
        when c.ready() => Swing;
        when c.ready() for 1s => Dead;
        after 1s => Swing;
        after 2s => Dead;
    }
    state Swing { sequence { run 1; } done => Patrol; failed => Dead; }
    final state Dead;
}

// A command that has ended passes over the `after`, so only the last rule is shadowed.
brain! {
    Walker(c: &mut Body);
    commands u8;
    initial Walk;
    state Walk {
        sequence { run 1 else {} }
        when c.ready() => Late;
        after 1s => Late;
        when c.ready() => { c.ready(); }
        after 2s => { c.ready(); }
        after 3s => Late;
    }
    final state Late;
}

fn main() {}
