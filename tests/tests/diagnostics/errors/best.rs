use braingraph::prelude::*;

brain! {
    Villager(c: &mut f32);
    initial Live;
    state Live {
        best margin 0.1 {
            *c => Eat;
            1.0 => Eat;
            1.0 => Flee;
            1.0 => Over;
            1.0 => Sleep;
            1.0 => Work { *c = 0.0; }
            1.0 cooldown 2s => Play;
            1.0 => history Chores;
            1.0 => wait 1s;
        }
        state Eat;
        state Sleep(hours: u8);
        state Work;
        state Play;
        state Chores { state Sweep; }
        final state Over;
    }
    state Flee { best {} sequence { best margin 0.1 { 1.0 => {} } } }
}

fn main() {}
