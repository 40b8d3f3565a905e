use std::time::Duration;

use braingraph::prelude::*;

use super::{Move, Signal, World};

brain! {
    /// Small enough to embed.
    pub Lookout(c: &mut World);

    params p { patience: Duration = 1.5s }

    initial Watch;
    when c.is("bored") => Gone;

    state Watch { when c.is("noise") => Peer; }
    state Peer { after p.patience => Watch; }
    final state Gone;
}

brain! {
    /// Embeds one brain twice.
    pub Twins(c: &mut World);

    params p { day: LookoutParams, night: LookoutParams }

    initial Day;

    state Day { embed Lookout(p.day); done => Night; }
    state Night { embed Lookout(p.night); done Gone => Day; }
}

brain! {
    /// Uses every feature of the language.
    #[brain(id = "K01")]
    pub Keeper(c: &mut World);

    signals out: Signal;
    commands Move;
    params p { lookout: LookoutParams, slam: f32 = 0.5 }
    blackboard bb { rage: u8 = 1, awake: Duration }
    random 7;

    gate !c.is("stunned");
    initial Fight if c.is("seen");
    initial Guard;
    on Signal::Died => Dead;
    on Signal::Hit { damage } if damage > 9 => { out.raise(Signal::Died); }

    state Guard {
        embed Lookout(p.lookout);
        done Gone => Dazed;
        when c.is("seen") for 250ms => deep history Fight;
    }
    parallel state Fight {
        enter { c.note("fighting"); }
        tick(dt) { bb.awake += dt; }
        exit { c.facts.clear(); }
        on Signal::Hit { .. } => Dazed { bb.rage += 1; }
        done => Guard;

        state Legs {
            gate !c.is("rooted");
            initial Approach;

            state Approach { when c.is("near") => Circle; }
            state Circle {
                on Signal::Calm => Legs;
                after 2s if bb.rage < 3 => Rest;
            }
            final state Rest;
        }
        state Arms {
            initial Swing;

            committed state Swing {
                sequence {
                    c.note("swinging");
                    choose no_repeat {
                        3 if c.is("near") => repeat bb.rage { run Move::Claw; wait 150ms; }
                        p.slam => { run Move::Slam else { goto Spent; } wait 1s..2s; }
                    }
                    while c.is("near") {
                        if c.is("tired") { break; } else { wait until c.is("open"); }
                    }
                    loop { best { bb.rage => run Move::Slam; 2 => break; } }
                }
                failed => Spent;
                done => Swing;
            }
            final state Spent;
        }
    }
    state Dazed { after 400ms => history Fight; }
    final state Dead { enter { c.note("dead"); } }
}
