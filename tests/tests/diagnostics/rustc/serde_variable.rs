#[derive(Debug, Clone, Copy)]
struct Spot;

braingraph::routine! {
    Rest(c: &mut u8);
    sequence { wait 1s; *c += 1; }
}

braingraph::brain! {
    #[brain(serde)]
    Scout(c: &mut u8);
    state Look {
        sequence {
            let spot: Spot = Spot; //~ Spot: a variable of a saved brain cannot be a `Spot`
            call Rest() else {} //~ Rest: `Rest` cannot be saved
            println!("{spot:?}");
        }
    }
}

fn main() {}
