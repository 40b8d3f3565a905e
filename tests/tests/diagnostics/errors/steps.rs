use braingraph::prelude::*;

brain! {
    Grunt(c: &mut Option<u8>);
    random 4;
    state Act {
        sequence {
            return;
            loop { continue; }
            while let Some(_) = c { wait 1s; }
            break;
            for _ in 0..3 { wait 1s; }
            wait 1s..=2s;
            wait 1s else {}
            choose {}
            best no_repeat { if c.is_some() => wait 1s; }
            c.take()
            wait 1s;
        }
    }
}

brain! {
    Binds(c: &mut u8);
    state Act { sequence { let before = *c; wait 1s; *c = before; } }
}

fn main() {}
