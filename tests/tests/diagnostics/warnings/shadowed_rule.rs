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

fn main() {}
