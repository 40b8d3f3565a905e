//! Finds the diagrams in a page, a `.snap` file or a bare text.

use std::vec::Vec;

use super::Unreadable;

const HEADER: &str = "stateDiagram-v2";

/// Lines without their indentation, each with its number in the file.
pub(super) type Diagram<'a> = Vec<(usize, &'a str)>;

pub(super) fn find(text: &str) -> Result<Vec<Diagram<'_>>, Unreadable> {
    let text = text.trim_start_matches('\u{feff}');
    let markers = ["<<<<<<<", "|||||||", "=======", ">>>>>>>"];
    let is_marker = |line: &str| markers.iter().any(|marker| line.starts_with(marker));
    if let Some(index) = text.lines().position(is_marker) {
        return Err(Unreadable::Conflict { line: index + 1 });
    }

    let lines = (1..).zip(text.lines().map(str::trim));
    let lines: Diagram<'_> = lines.filter(|(_, line)| !line.is_empty()).collect();
    let body = match &lines[..] {
        [(_, "---"), rest @ ..] => rest.splitn(2, |(_, line)| *line == "---").nth(1),
        all => Some(all),
    };
    let diagrams = match body.unwrap_or_default() {
        bare @ [(_, HEADER), ..] => Vec::from([bare]),
        page => fenced(page)?,
    };
    let diagrams: Vec<_> = diagrams.into_iter().map(contents).collect();
    if diagrams.is_empty() {
        Err(Unreadable::NoDiagram)
    } else if diagrams.iter().flatten().any(|(_, line)| is_older(line)) {
        Err(Unreadable::OlderForm)
    } else {
        Ok(diagrams)
    }
}

fn fenced<'a, 'b>(
    mut lines: &'b [(usize, &'a str)],
) -> Result<Vec<&'b [(usize, &'a str)]>, Unreadable> {
    let mut found = Vec::new();
    while let [(line, opening), rest @ ..] = lines {
        lines = rest;
        let damaged = |problem| Unreadable::Damaged {
            line: *line,
            problem,
        };
        if *opening == HEADER {
            return Err(damaged("this diagram is in no fence"));
        }
        if !["```mermaid", "```text"].contains(opening) {
            continue;
        }
        let end = rest.iter().position(|(_, line)| *line == "```");
        let (inside, after) = rest.split_at(end.ok_or(damaged("this fence is never closed"))?);
        if !matches!(inside, [(_, HEADER), ..]) {
            return Err(damaged("this fence holds no state diagram"));
        }
        // It has in full what the fence before it has without comments.
        if *opening == "```text" {
            found.pop();
        }
        found.push(inside);
        lines = after;
    }
    Ok(found)
}

/// The lines after the header. Those of a diagram too large to draw stand behind `%%`.
fn contents<'a>(diagram: &[(usize, &'a str)]) -> Diagram<'a> {
    match diagram {
        [_, (_, notice), rest @ ..] if notice.starts_with("state \"Too large for Mermaid") => {
            let uncomment = |line: &'a str| line.strip_prefix("%%").unwrap_or(line).trim();
            rest.iter()
                .map(|&(at, line)| (at, uncomment(line)))
                .collect()
        }
        _ => diagram[1..].to_vec(),
    }
}

/// Whether the line has a numbered rule, a block on one line, or a frame that is its own state.
fn is_older(line: &str) -> bool {
    let is_numbered = |text: &str| {
        let rest = text.trim_start_matches(|c: char| c.is_ascii_digit());
        rest.len() < text.len() && rest.starts_with('.')
    };
    if let Some(comment) = line.strip_prefix("%% ") {
        let is_block = |(head, _): (&str, &str)| {
            ["enter", "exit", "tick"].contains(&head) || head.starts_with("tick(")
        };
        comment.split_once(" {").is_some_and(is_block)
    } else if let Some(text) = line.strip_prefix("state \"") {
        is_numbered(text) || line.ends_with(" {") && !line.ends_with(".frame {")
    } else {
        (line.split_once(" : "))
            .is_some_and(|(ends, text)| ends.contains("-->") && is_numbered(text))
    }
}
