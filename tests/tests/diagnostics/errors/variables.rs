use braingraph::prelude::*;

brain! {
    Untyped(c: &mut Option<u8>);
    state Act {
        sequence {
            let Some(n) = *c else { fail; };
            let (a, b): (u8, u8) = (1, 2);
            let unset: u8;
            for item in 0..3 { wait 1s; }
        }
    }
}

brain! {
    Types<C: Copy>(c: &mut C);
    state Act { sequence { let a: C = *c; let b: Option<_> = Some(1); let d: &u8 = &1; } }
}

brain! {
    Leaving(c: &mut Option<u8>);
    state Act {
        sequence {
            if let Some(_) = c { wait 1s; }
            let _a: u8 = (*c)? else { wait 1s; };
            let _b: u8 = 1 else { fail; };
            let _d: u8 = 1 + (*c)?;
        }
    }
}

brain! {
    Assigning(c: &mut u8);
    blackboard bb { spot: (u8, u8) }
    routine One() -> u8 { return 1; }
    state Act {
        sequence {
            let _fixed: u8 = 0;
            _fixed = call One();
            missing = call One();
            bb.spto = call One();
            bb.spot.0 = call One();
        }
    }
}

fn main() {}
