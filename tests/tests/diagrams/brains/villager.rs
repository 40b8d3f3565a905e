//! A `best` rule, and the forms with arguments and cooldowns that the guard lacks.

use braingraph::prelude::*;

use super::World;

brain! {
    pub Villager(c: &mut World);
    initial Day(8);

    state Day(hour: u8) {
        when c.is("wolf") => Hide;
        best margin 0.5 {
            1 => Work;
            2 if c.is("hungry") => Eat(hour);
            3 if c.is("tired") => Nap;
        }
        state Work;
        state Eat(mut n: u8 = 3) { tick { n /= 2; } }
        state Nap { cooldown 60s; sequence { wait 9s; } done => Work; }
    }
    state Hide {
        let exposed: bool = c.is("field");
        sequence { best { 2 if exposed cooldown 5s => c.note("scream"); 1 => {} } wait 1s; }
        done => history Day(12);
    }
}
