//! Prints a contender's heap bytes an agent, and its allocations a tick.
//!
//! This is a program of its own, since an allocator that counts would slow whoever allocates.

mod archer;
mod boss;
mod by_hand;
mod by_macro;
#[cfg(feature = "peers")]
mod peers;
#[expect(dead_code, reason = "checksums are the benchmark's job")]
mod races;
mod workload;

use std::error::Error;

use allocation_counter::measure;

fn main() -> Result<(), Box<dyn Error>> {
    let label = std::env::args().nth(1).unwrap_or_default();
    let race = races::Race::of(&label)?;
    let agents = race.sample();

    // What one agent takes is subtracted, and with it all that the agents share.
    let (one, more) = (
        race.contender(&label, 1)?,
        race.contender(&label, 1 + agents)?,
    );
    let [least, most] = [&one, &more].map(|contender| measure(|| _ = (contender.play)()));
    let peak = usize::try_from(most.bytes_max - least.bytes_max)?;
    let allocations = u32::try_from(most.count_total - least.count_total)?;

    // The loop itself keeps each agent, and its sum, in a `Vec`.
    let bytes = peak / agents - one.bytes - size_of::<u32>();
    println!("{bytes} {}", f64::from(allocations) / race.ticks(agents));
    Ok(())
}
