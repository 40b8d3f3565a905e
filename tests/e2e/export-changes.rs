//! Writes the changes that the end-to-end checks draw, as JSON on standard output.

#[path = "../tests/review/examples.rs"]
mod examples;

use serde_json::json;

fn main() {
    let changes = json!({
        "guard-new-rule": examples::guard_with_a_new_rule().markdown(),
        "guard-many-edits": examples::guard_with_many_edits().markdown(),
        "every-mark": examples::every_mark().markdown(),
        "awkward-text": examples::awkward_text().markdown(),
    });
    println!(
        "{}",
        json!({ "changes": changes, "awkward": examples::AWKWARD })
    );
}
