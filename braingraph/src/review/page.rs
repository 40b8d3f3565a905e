//! What a brain's page says, and where it lies.

use std::format;
use std::path::{Path, PathBuf};
use std::string::String;

use crate::diagram::{Section, sections};
use crate::graph::Graph;

/// Where the brain's page lies: `<dir>/<id>.md`.
///
/// Whatever in the id is not safe in a file name is percent-encoded, so the page is always
/// directly in `dir`: the id `cave/bat` gives `cave%2Fbat.md`.
pub fn path(graph: &Graph, dir: impl AsRef<Path>) -> PathBuf {
    dir.as_ref().join(file_name(graph.id))
}

pub(super) fn text(graph: &Graph) -> String {
    let mut page = format!(
        "# `{}`\n\n\
         <!-- Generated. To update this page, run its test with BRAINGRAPH_UPDATE=1. -->\n",
        graph.name
    );
    for Section { heading, diagram } in sections(graph) {
        page.extend(heading.map(|heading| format!("\n## {heading}\n")));
        let fences = if diagram.fits() {
            format!("\n```mermaid\n{diagram}```\n")
        } else {
            let picture = diagram.without_comments();
            format!("\n```mermaid\n{picture}```\n\nIn full:\n\n```text\n{diagram}```\n")
        };
        page += &fences;
    }
    page
}

fn file_name(id: &str) -> String {
    let is_special = id.starts_with('.') || is_windows_device(id);
    let mut name = String::new();
    for (index, c) in id.char_indices() {
        if (c.is_alphanumeric() || "-_.".contains(c)) && !(index == 0 && is_special) {
            name.push(c);
        } else {
            name.extend(
                c.encode_utf8(&mut [0; 4])
                    .bytes()
                    .map(|byte| format!("%{byte:02X}")),
            );
        }
    }
    name + ".md"
}

/// On Windows these name a device in every directory, whatever extension follows.
fn is_windows_device(id: &str) -> bool {
    let stem = id.split('.').next().unwrap_or(id).to_ascii_uppercase();
    match stem.strip_suffix(char::is_numeric) {
        Some(port) => matches!(port, "COM" | "LPT"),
        None => matches!(stem.as_str(), "AUX" | "CON" | "NUL" | "PRN"),
    }
}

#[cfg(test)]
mod tests {
    use super::file_name;

    #[test]
    fn a_plain_id_is_the_name() {
        for id in ["E001", "cave-bat_v1.2", "Größe", "Console"] {
            assert_eq!(file_name(id).strip_suffix(".md"), Some(id));
        }
    }

    #[test]
    fn any_other_id_is_encoded() {
        for (id, name) in [
            ("../up", "%2E.%2Fup.md"),
            ("/top", "%2Ftop.md"),
            ("C:\\top", "C%3A%5Ctop.md"),
            ("a b\0", "a%20b%00.md"),
            ("a%2Fb", "a%252Fb.md"),
            ("nul", "%6Eul.md"),
            ("COM1.x", "%43OM1.x.md"),
        ] {
            assert_eq!(file_name(id), name);
        }
    }
}
