use std::format;
use std::string::String;
use std::vec::Vec;

use similar::{Algorithm, capture_diff_slices, group_diff_ops};

/// How many unchanged lines stand on each side of a change.
const CONTEXT: usize = 3;

/// The changes from `old` to `new`, if any. Line ends do not count, since Git may convert them.
pub(super) fn between(old: &str, new: &str) -> Option<String> {
    let (old, new): (Vec<_>, Vec<_>) = (old.lines().collect(), new.lines().collect());
    if old == new {
        return None;
    }

    let mut lines = Vec::new();
    for hunk in group_diff_ops(capture_diff_slices(Algorithm::Myers, &old, &new), CONTEXT) {
        lines.extend(
            hunk.first()
                .map(|op| format!("@@ line {} @@", op.old_range().start + 1)),
        );
        let changes = hunk.iter().flat_map(|op| op.iter_changes(&old, &new));
        lines.extend(changes.map(|change| format!("{}{}", change.tag(), change.value())));
    }
    Some(lines.join("\n"))
}
