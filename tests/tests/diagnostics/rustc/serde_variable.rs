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

braingraph::brain! {
    #[brain(serde)]
    Crier(c: &mut u8);
    state Cry(news: Option<&'static str> = None); //~ Option: a save cannot load a `&'static str`
}

fn main() {}
