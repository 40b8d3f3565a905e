//! Keeping what `toml_edit` does not: line ends, a byte-order mark, the comments of what is removed,
//! and the order of dotted keys that have other keys between them.

use alloc::collections::{BTreeMap, VecDeque};

use similar::{Algorithm, DiffTag, capture_diff_slices};
use toml_parser::Source;
use toml_parser::lexer::TokenKind;

use crate::std_prelude::*;

const BYTE_ORDER_MARK: &str = "\u{FEFF}";

/// Makes in `original` the changes from `before` to `after`, which are how `toml_edit` prints it
/// without them and with them.
pub fn carry_over(original: &str, before: &str, after: &str) -> String {
    let body = original.trim_start_matches(BYTE_ORDER_MARK);
    let is_crlf = body.matches("\r\n").count() * 2 > body.matches('\n').count();
    let usual_end = if is_crlf { "\r\n" } else { "\n" };

    let mut unmatched = BTreeMap::<_, VecDeque<_>>::new();
    for (index, (text, whole)) in body.lines().zip(body.split_inclusive('\n')).enumerate() {
        let end = Some(&whole[text.len()..]).filter(|it| !it.is_empty());
        let line = (index + 1, text, end.unwrap_or(usual_end));
        unmatched.entry(bare(text)).or_default().push_back(line);
    }
    let (old_comments, mut lost) = (comments(before), BTreeMap::<_, isize>::new());
    for (all, count) in [(&old_comments, 1), (&comments(after), -1)] {
        for &comment in all.values() {
            *lost.entry(comment).or_default() += count;
        }
    }
    // The number, text and end that each line of `before` has in the original, after a line 0.
    let (before, after): (Vec<_>, Vec<_>) = (before.lines().collect(), after.lines().collect());
    let mut origins = Vec::from([(0, "", usual_end)]);
    for text in &before {
        let origin = unmatched.get_mut(&bare(text)).and_then(VecDeque::pop_front);
        origins.push(origin.unwrap_or((origins[origins.len() - 1].0, text, usual_end)));
    }

    let (mut lines, mut passed) = (Vec::new(), 0);
    for change in capture_diff_slices(Algorithm::Myers, &before, &after) {
        let (tag, old, new) = change.as_tag_tuple();
        for index in old.clone().filter(|_| tag != DiffTag::Equal) {
            if let Some(&comment) = old_comments.get(&index)
                && let Some(count @ 1..) = lost.get_mut(comment)
            {
                *count -= 1;
                lines.push((origins[passed + 1].0, comment, usual_end));
            }
        }
        for (offset, &text) in after[new].iter().enumerate() {
            let origin @ (number, _, end) = origins[passed + old.len().min(offset + 1)];
            lines.push(match tag {
                DiffTag::Equal => origin,
                DiffTag::Replace => (number, text, end),
                DiffTag::Insert | DiffTag::Delete => (number, text, usual_end),
            });
        }
        passed += old.len();
    }
    lines.sort_by_key(|&(number, ..)| number);
    if let Some(last) = lines
        .last_mut()
        .filter(|_| !body.is_empty() && !body.ends_with('\n'))
    {
        last.2 = "";
    }
    let mark = &original[..original.len() - body.len()];
    let lines = lines.into_iter().flat_map(|(_, line, end)| [line, end]);
    [mark].into_iter().chain(lines).collect()
}

/// By the indexes of their lines.
fn comments(text: &str) -> BTreeMap<usize, &str> {
    let (mut found, mut line) = (BTreeMap::new(), 0);
    for token in Source::new(text).lex() {
        let token_text = &text[token.span().start()..token.span().end()];
        if token.kind() == TokenKind::Comment {
            found.insert(line, token_text);
        }
        line += token_text.matches('\n').count();
    }
    found
}

/// `toml_edit` spells a table's name in every line as it is in the first.
fn bare(line: &str) -> String {
    line.replace([' ', '\t', '"', '\''], "")
}
