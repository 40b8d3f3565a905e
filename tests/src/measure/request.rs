//! Telling `cargo bench` from `cargo test --benches`, which builds without optimising.

/// Whether this program is to measure, as only `cargo bench` asks. If not, it prints why.
pub fn is_requested() -> bool {
    let is_requested = std::env::args().any(|argument| argument == "--bench");
    if !is_requested {
        println!("Nothing was measured: run `cargo bench` for that.");
    }
    is_requested
}
