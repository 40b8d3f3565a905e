use braingraph::prelude::*;

brain! {
    Paths(c: &mut u8);
    initial Calm;
    state Calm {
        when *c == 0 => Alarm;
        when *c == 1 => Combat();
        when *c == 2 => Combat(1, 2, 3);
        when *c == 3 => Calm(1);
        when *c == 4 => Combat(1)::Alarm;
        when *c == 5 => Combat(1).Calm;
        when *c == 6 => Combat.Alarm;
        when *c == 7 => jump(c);
        sequence { goto Combat; }
    }
    state Combat(foe: u8, range: u8 = 1) {
        initial Combat(1).Alarm;
        state Alarm;
    }
}

brain! {
    Declarations(c: &mut u8);
    let count: u8 = 0;
    cooldown 1s;
    initial Both;
    parallel state Both { state Legs(speed: u8); state Arms; }
    state Order(first: u8 = 0, second: u8) { cooldown 1s; cooldown 2s; }
    state Outer { state Only(x: u8); }
    state Tried { let x: u8 = c.checked_add(1)?; sequence { cooldown 2s; } }
}

brain! {
    Untyped(c: &mut u8);
    state A(x) { let y = 1; let z: u8 = run 3; }
}

brain! {
    Twice(c: &mut u8);
    state A(x: u8 = 0, x: u8 = 1);
}

fn main() {}
