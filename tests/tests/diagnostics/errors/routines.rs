use braingraph::prelude::*;

brain! {
    Endings(c: &mut Option<u8>);
    routine Plain() { if c.is_some() { return 1; } if let None = c { return; } goto Act; }
    routine Valued() -> u8 { if c.is_some() { return; } wait 1s; }
    state Act { routine Inner() {} }
}

brain! {
    Calls(c: &mut u8);
    routine Look(_times: u8) { call Turn(); }
    routine Turn() { call Look(1); }
    state Act {
        sequence {
            call Look();
            call Trun();
            call Turn;
            let _n: u8 = call Turn();
        }
    }
}

brain! {
    Twice(c: &mut u8);
    routine Look(at: u8, at: u8) {}
    routine Look() {}
    state Act { sequence { call Look(1); } }
}

fn main() {}
