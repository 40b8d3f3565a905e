use braingraph::prelude::*;

brain! {
    Grunt(c: &mut Option<u8>);
    initial state Act {
        sequence {
            wait(1s);
            sleep 1s;
            raise Signal::Hit;
            loop { if let Some(_) = c { break; } wait 1s; }
            exit { *c = None; }
            when c.is_some() => Rest;
            after 1s => Rest { *c = None; }
            done => Rest;
        }
    }
    state Rest;
}

fn main() {}
