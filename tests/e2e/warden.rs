//! Serves the debugger for one paused `Warden`, on a free port, for the page's test.

#[path = "../tests/devtools/warden.rs"]
mod warden;

use std::time::Duration;

use braingraph::devtools::{Config, Devtools, LoneView, Tour, ops};
use warden::{Warden, Yard};

const DT: Duration = Duration::from_millis(125);

fn show(game: &mut Tour<'_>, warden: &mut Warden, yard: &mut Yard) {
    game.lone(LoneView::new("warden", warden, &mut (), yard));
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let (mut warden, mut yard) = (Warden::new(), Yard::default());
    let mut devtools = Devtools::start(Config::port(0))?;
    devtools.ask(ops::SetPaused::new(true), |game| {
        show(game, &mut warden, &mut yard);
    })?;
    println!("{}", devtools.url().ok_or("there is no server")?);
    loop {
        if devtools.frame(DT, |game| show(game, &mut warden, &mut yard)) {
            // So that it lunges whenever it can.
            yard.near = warden.is_in(warden::WardenState::Combat);
            warden
                .observe(&mut devtools.observer("warden"))
                .tick(&mut yard, DT);
        }
        std::thread::sleep(Duration::from_millis(5));
    }
}
