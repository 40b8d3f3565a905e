use braingraph::prelude::*;

brain! {
    Grunt(c: &mut u8);
    state Act {
        enter { race { wait 1s; } }
        exit { if *c > 0 { fail; } }
        sequence {
            race {}
            join { *c += 1; let _n: u8 = 1; defer { *c = 0; } }
            timeout { wait 1s; }
            defer { call Tidy(); }
            rase { wait 1s; }
            wait on 3 => Act;
        }
    }
}

fn main() {}
