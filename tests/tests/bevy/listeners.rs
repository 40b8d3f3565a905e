//! A listener that wants only transitions is told of nothing else.

use std::time::Duration;

use braingraph::observer::{Event, EventKind, Observer};
use braingraph::pace::Pace;
use braingraph::prelude::*;

brain! {
    Latch(is_pushed: &mut bool);
    initial Shut;
    state Shut { when *is_pushed => Open; }
    state Open { sequence { wait 10ms; goto Shut; } after 1s => Shut; }
}

brain! {
    Door(is_pushed: &mut bool);
    initial Hung;
    state Hung { embed Latch; }
    #[allow(unreachable_state)]
    state Broken;
}

struct Listener {
    is_brief: bool,
    changes: Vec<String>,
    others: usize,
}

impl Observer for Listener {
    fn event(&mut self, event: Event<'_>) {
        match event.kind {
            EventKind::Entered(state) => self.changes.push(format!("+{}", state.name)),
            EventKind::Exited(state) => self.changes.push(format!("-{}", state.name)),
            EventKind::Transition { cause, .. } => self.changes.push(cause.label().into()),
            _ => self.others += 1,
        }
    }

    fn wants_only_transitions(&self) -> bool {
        self.is_brief
    }
}

#[test]
fn it_hears_every_entry_exit_and_transition_and_no_other_event() {
    let [brief, full] = [true, false].map(|is_brief| {
        let mut it = Listener {
            is_brief,
            changes: Vec::new(),
            others: 0,
        };
        let (mut door, mut pace, dt) = (Door::new(), Pace::new(), Duration::from_millis(20));
        for _ in 0..4 {
            door.observe(&mut it).tick(&mut true, dt);
            door.with(&())
                .paced(&mut pace)
                .observe(&mut it)
                .tick(&mut true, dt);
        }
        door.observe(&mut it).force(&mut true, DoorState::Broken);
        it
    });
    assert_eq!(brief.changes, full.changes);
    for cause in ["when *is_pushed", "goto Shut", "force"] {
        assert!(brief.changes.iter().any(|it| it == cause), "{cause}");
    }
    assert!(brief.others == 0 && full.others > 0);
}
