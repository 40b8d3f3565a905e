//! A large brain is compiled to another shape than a small one, and must behave the same.

use braingraph::prelude::*;

use crate::rig::{Game, Name, Rig};

macro_rules! sentry {
    ($name:ident $($padding:ident)*) => {
        brain! {
            $name(c: &mut Game);
            signals out: Name;
            commands Name;
            gate !c.ask("stunned");
            initial Calm;
            on "alarm" => Fight;
            when c.ask("dies") => Dead;

            state Calm { after 20ms => { out.raise("alarm"); } tick { c.say("calm"); } }
            parallel state Fight {
                state Arms { sequence { run "slash"; wait 20ms; } done => Arms; }
                state Legs { gate !c.ask("rooted"); tick { c.say("step"); } }
            }
            final state Dead;
            $(state $padding;)*
        }
    };
}

sentry!(Small);
sentry!(
    Large
    A0 A1 A2 A3 A4 A5 A6 A7 A8 A9 B0 B1 B2 B3 B4 B5 B6 B7 B8 B9 C0 C1 C2 C3 C4 C5 C6 C7 C8 C9
    D0 D1 D2 D3 D4 D5 D6 D7 D8 D9 E0 E1 E2 E3 E4 E5 E6 E7 E8 E9 F0 F1 F2 F3 F4 F5 F6 F7 F8 F9
);

fn life<B: Listen<Game, Name>>() -> Vec<String> {
    let mut rig = Rig::<B>::new();
    let mut lines = Vec::new();
    for flag in ["", "", "stunned", "", "rooted", "", "", "", "dies", ""] {
        rig.set(flag);
        lines.push(rig.tick(10));
        rig.clear(flag);
    }
    lines
}

#[test]
fn states_that_are_never_entered_change_nothing() {
    let small = life::<Small>();
    assert_eq!(
        small[3],
        "stunned? dies? -Calm +Fight +Arms +Legs start:slash rooted? step"
    );
    assert_eq!(life::<Large>(), small);
}
