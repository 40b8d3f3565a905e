//! A game with a scheduler of its own gets the same rules of time.

use braingraph::pace::{NextTick, Pace};
use braingraph::prelude::*;

use crate::field::{DT, Plot, Poke, ms};

brain! {
    Sentry(c: &mut Plot);
    signals Poke;
    initial Left;
    on Poke => Chase;
    state Left { after 1s => Right { c.note(); } }
    state Right { after 1s => Left { c.note(); } }
    state Chase { tick(dt) { c.given.push(dt); } after 2s => Gone; }
    final state Gone;
}

#[test]
fn a_paced_brain_plays_skipped_time_and_says_when_it_next_needs_a_tick() {
    let (mut sentry, mut pace, mut plot) = (Sentry::new(), Pace::new(), Plot::default());
    assert_eq!(pace.next_tick(), NextTick::NextFrame);
    for _ in 0..2 {
        sentry.with(&()).paced(&mut pace).tick(&mut plot, DT);
    }
    assert_eq!(pace.next_tick(), NextTick::Idle(Some(ms(990))));

    pace.skip(ms(10_280));
    assert_eq!(pace.next_tick(), NextTick::Idle(Some(ms(0))));
    sentry.with(&()).paced(&mut pace).tick(&mut plot, DT);
    assert_eq!((plot.notes.len(), pace.owed()), (10, ms(0)));
    assert_eq!(pace.next_tick(), NextTick::Idle(Some(ms(700))));

    pace.skip(ms(500));
    sentry.with(&()).paced(&mut pace).signal(&mut plot, Poke);
    assert_eq!(
        (pace.next_tick(), pace.owed()),
        (NextTick::NextFrame, ms(500))
    );
    sentry.with(&()).paced(&mut pace).tick(&mut plot, DT);
    assert_eq!(plot.given, [DT]);
    assert_eq!(pace.next_tick(), NextTick::Polling(Some(ms(2000))));

    pace.skip(ms(5000));
    assert!(
        sentry
            .with(&())
            .paced(&mut pace)
            .tick(&mut plot, DT)
            .finished
    );
    assert_eq!(
        (pace.next_tick(), plot.total()),
        (NextTick::Idle(None), ms(2000))
    );

    sentry.with(&()).paced(&mut pace).stop(&mut plot);
    assert_eq!(pace, Pace::new());
}
