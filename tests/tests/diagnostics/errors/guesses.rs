use braingraph::prelude::*;

brain! {
    Shopkeeper(c: &mut u8);
    initial Idle;
    routine Count() { sequence { wait 1s; } }
    routine Greet(times: u8 = 1) { wait 1s; }
    routine Haggle(price: u8) -> bool { wait 1s; return price > 1; }
    state Idle {
        tick { if *c > 1 && !in Sell { *c = 0; } }
        exit { let _can_sell = ready Sell; }
        when *c == 1 cooldown 2s => Close;
        when *c == 2 => Sell(price: 3);
    }
    state Sell(price: u8) {
        cooldown 1s;
        sequence {
            if call Haggle(price) { call Greet(); }
            call Haggle(price = 1);
            let _ = call Haggle(1);
            let _ = c.checked_add(1);
        }
    }
    state Close cooldown 2s { when ready Close => Idle; }

    variant Rude {
        routine Count() {}
        state Close { state Locked; }
        when *c == 3 => Locked;
    }
}

brain! {
    Thief(c: &mut u8);
    signals u8;
    state Listen { sequence { let heard: u8 = wait on 1..; *c = heard; } }
}

brain! {
    Fence(c: &mut u8);
    state Deal {
        let name: Option<&str> = None;
        let pair: (u8, &[u8]) = (1, &[]);
        let letters: Option<std::str::Chars<'_>> = None;
        let fine: (&'static str, fn(&str) -> &str) = ("", str::trim);
    }
}

fn main() {}
