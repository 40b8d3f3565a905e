//! Brains that use the whole language, so that each kind of generated code is compiled.

use core::time::Duration;

use braingraph::prelude::*;

use crate::Body;

#[derive(Debug, Clone)]
pub enum Signal {
    Fed,
}

/// A type that serde knows, so that this crate need not depend on it.
pub type Ability = u8;

macro_rules! brains {
    ($($saved:tt)*) => {
        braingraph::blackboard! {
            $($saved)*
            pub Pack { alarm: bool }
        }

        brain! {
            $($saved)*
            pub Bite(c: &mut Body);
            commands Ability;
            random 7;
            initial Snap;

            state Snap {
                sequence {
                    wait until c.distance < 2.0;
                    repeat 2 { choose no_repeat { 1 => run 0; 2.5 => run 1; } wait 100ms..200ms; }
                    best { c.distance => run 2; 0.5 if c.bites > 9 => goto Over; } else {}
                    while c.bites < 3 { wait 0.1; }
                    loop { if c.bites > 0 { break; } }
                }
                failed => Snap;
                done => Over;
            }
            final state Over;
        }

        brain! {
            $($saved)*
            pub Wolf(c: &mut Body);
            signals out: Signal;
            params p { sight: f32 = 8.0, nap: Duration = 60s }
            blackboard bb { meals: u32 }

            gate c.distance.is_finite();
            initial Awake;

            parallel state Awake {
                on Signal::Fed => Asleep { bb.meals += 1; }

                state Legs {
                    initial Chase if c.distance < 1.0;
                    initial Watch;
                    state Watch { when c.distance < p.sight for 200ms => Chase; }
                    state Chase {
                        tick(dt) { c.distance -= 3.0 * dt.as_secs_f32(); }
                        when c.distance < 1.0 => Attack;
                    }
                    committed state Attack {
                        embed Bite;
                        done => { out.raise(Signal::Fed); }
                    }
                }
                state Ears { enter { bb.meals = 0; } exit { c.distance += 1.0; } }
            }
            state Asleep { after p.nap => deep history Awake; }
        }
    };
}

#[cfg(feature = "serde")]
brains!(#[brain(serde)]);
#[cfg(not(feature = "serde"))]
brains!();
