//! The token walks must read Rust as `syn` does with its `full` feature, which only tests have.

mod expressions;
mod patterns;

use quote::ToTokens;

use crate::tokens::label;

fn text(node: &impl ToTokens) -> String {
    label::expression(&node.to_token_stream())
}

/// Each of `frames`, with each of `fillings` in place of its `§`.
fn nest(frames: &[&str], fillings: &[impl AsRef<str>]) -> Vec<String> {
    let fill = |frame| {
        fillings
            .iter()
            .map(move |filling| str::replace(frame, '§', filling.as_ref()))
    };
    frames.iter().copied().flat_map(fill).collect()
}
