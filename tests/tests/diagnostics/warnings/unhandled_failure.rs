#![deny(deprecated)]

use braingraph::prelude::*;

struct Body;

impl Execute<u8> for Body {
    fn start(&mut self, _: &u8) -> Status { Status::Running }
    fn poll(&mut self, _: &u8) -> Status { Status::Done }
    fn cancel(&mut self, _: &u8) {}
}

brain! {
    Grunt(c: &mut Body);
    commands u8;
    state Swing { sequence { run 1 else {} loop { run 2; } } }
}

fn main() {}
