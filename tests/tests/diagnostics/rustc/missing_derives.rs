use braingraph::prelude::*;

#[derive(Clone, Default)]
pub struct Mute;

#[derive(Debug, Default)]
pub struct Unique;

pub struct Body;

impl<T> Execute<T> for Body {
    fn start(&mut self, _: &T) -> Status { Status::Done }
    fn poll(&mut self, _: &T) -> Status { Status::Done }
    fn cancel(&mut self, _: &T) {}
}

brain! {
    NoDebug(c: &mut Body);
    signals Mute; //~ Mute: Debug
    commands Mute; //~ Mute: Debug
    params p { field: Mute } //~ Mute: Debug
    state Idle { on Mute => Idle; sequence { run Mute else {} } }
}

brain! {
    NoClone(c: &mut Body);
    signals Unique; //~ Unique: Clone
    commands Unique; //~ Unique: Clone
    params p { field: Unique } //~ field: Clone
    state Idle { on Unique => {} on Unique => Idle; sequence { run Unique else {} } }
}

fn main() {
    NoDebug::new().with(&NoDebugParams::default()).signal(&mut Body, Mute);
    NoClone::new().with(&NoCloneParams::default()).signal(&mut Body, Unique);
}
