// A state named `Silent…` gets no message, `Warned…` a warning, and `Denied…` an error.
use braingraph::prelude::*;

brain! {
    #[deny(unreachable_state)]
    #[allow(unreachable_step)]
    Own(c: &mut bool);
    initial Start;
    state Start {
        sequence { loop { wait 1s; } *c = true; }
        when *c => Steps;
        #[forbid(shadowed_rule)]
        when *c => Start;
    }
    state Steps { sequence { wait 1s; goto Start; #[deny(unreachable_step)] wait 1s; } }
    state Denied;
    #[warn(unreachable_state)]
    state Warned;
    #[cfg_attr(true, allow(unreachable_state))]
    state Silent;
}

brain! {
    #[allow(deprecated)]
    Compilers(c: &mut bool);
    initial Start;
    state Start { tick { *c = true; } }
    state Silent;
    #[deny(deprecated)]
    state Denied;
    #[warn(unreachable_state)]
    state Warned;
}

brain! {
    #[deny(warnings)]
    Strict(c: &mut bool);
    initial Start;
    state Start { tick { *c = true; } }
    state Denied;
    #[allow(warnings)]
    state Silent;
}

brain! {
    #[cfg(false)]
    Gone(c: &mut bool);
    initial SilentStart;
    state SilentStart;
    state Silent;
}

fn main() {}
