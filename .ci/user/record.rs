//! Keeps a lone brain's last seconds in a ring.

use std::time::Duration;

use braingraph::prelude::*;
use braingraph::recording::{LoneView, Recorder};

brain! {
    Lamp(c: &mut ());
    initial Lit;
    state Lit { after 100ms => Dark; }
    state Dark { after 100ms => Lit; }
}

fn main() {
    let (mut lamp, dt) = (Lamp::new(), Duration::from_millis(20));
    let (mut recorder, ring) = Recorder::ring(Duration::from_secs(1), 1 << 20);
    for _ in 0..200 {
        recorder.frame(dt, |game| {
            game.lone(LoneView::new("lamp", &mut lamp, &mut (), &mut ()));
        });
        lamp.observe(&mut recorder.observer("lamp"))
            .tick(&mut (), dt);
    }
    assert!(recorder.error().is_none());
    assert!(ring.to_bytes().len() > 1000);
}
