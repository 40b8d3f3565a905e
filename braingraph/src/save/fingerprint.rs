//! Telling whether a piece of a brain's text is what it was when a save was written.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use crate::graph::{Callee, Graph, State, StepKind};

/// How many ways of putting old names back are tried for one text.
const MAX_SPELLINGS: usize = 1024;

/// It is part of the format: 64-bit FNV-1a over the text without spaces.
pub fn fingerprint(text: &str) -> String {
    let bytes = text.bytes().filter(|byte| !byte.is_ascii_whitespace());
    let hash = bytes.fold(0xCBF2_9CE4_8422_2325_u64, |hash, byte| {
        (hash ^ u64::from(byte)).wrapping_mul(0x0100_0000_01B3)
    });
    format!("{hash:016x}")
}

/// Whether `text` has the `saved` fingerprint, but for declared renames.
pub fn matches(graph: &Graph, text: &str, saved: &str) -> bool {
    fingerprint(text) == saved || spellings(graph, text).any(|text| fingerprint(&text) == saved)
}

/// `text`, and then what it may have been before the renames that `was` declares.
pub fn spellings(graph: &Graph, text: &str) -> impl Iterator<Item = String> {
    // A variable follows so many words that the second search alone would soon run out of tries.
    let older = [false, true].into_iter();
    core::iter::once(text.into())
        .chain(older.flat_map(move |by_place| older_spellings(graph, text, by_place)))
}

/// A name is put back everywhere or nowhere. `by_place`, that is decided anew for each word that it
/// follows, so that `bb.hp` can have been renamed while `c.hp` was not.
fn older_spellings(graph: &Graph, text: &str, by_place: bool) -> impl Iterator<Item = String> {
    let mut renames: Vec<((&str, &str), Vec<String>)> = Vec::new();
    let graphs = named_graphs(graph);
    let (mut pieces, mut previous) = (Vec::new(), "");
    for piece in split_words(text) {
        let place = (if by_place { previous } else { "" }, piece);
        let mut rename = renames.iter().position(|rename| rename.0 == place);
        if piece.starts_with(is_in_word) {
            previous = piece;
            let old = old_names(&graphs, piece);
            if rename.is_none() && !old.is_empty() {
                rename = Some(renames.len());
                renames.push((place, old));
            }
        }
        pieces.push((piece, rename));
    }

    // Each rename is a digit, whose last value keeps the new name. Counting begins with every old
    // name put back, as the likeliest, and stops short of `text` itself.
    let ways = renames.iter().fold(1_usize, |ways, rename| {
        ways.saturating_mul(rename.1.len() + 1)
    });
    (0..MAX_SPELLINGS.min(ways - 1)).map(move |mut way| {
        let names = renames.iter().map(|(_, old)| {
            let name = old.get(way % (old.len() + 1));
            way /= old.len() + 1;
            name.map(String::as_str)
        });
        let names: Vec<_> = names.collect();
        let pieces = pieces
            .iter()
            .map(|&(piece, rename)| rename.and_then(|at| names[at]).unwrap_or(piece));
        pieces.collect()
    })
}

fn is_in_word(letter: char) -> bool {
    letter.is_alphanumeric() || letter == '_'
}

/// The words of `text` and what lies between them.
fn split_words(mut text: &str) -> impl Iterator<Item = &str> {
    core::iter::from_fn(move || {
        let is_word = is_in_word(text.chars().next()?);
        let end = text.find(|letter| is_in_word(letter) != is_word);
        let piece;
        (piece, text) = text.split_at(end.unwrap_or(text.len()));
        Some(piece)
    })
}

/// The brains whose names a text may hold. A rule such as `done Shut` names a state of an embedded
/// brain, and the text of a sequence takes in that of each `routine!` that it reaches.
fn named_graphs(graph: &Graph) -> Vec<&Graph> {
    let mut graphs: Vec<&Graph> = Vec::from([graph]);
    let mut next = 0;
    while let Some(&graph) = graphs.get(next) {
        for step in graph.steps {
            if let StepKind::Call {
                callee: Callee::External(called),
                ..
            } = step.kind
                && !graphs.iter().any(|&known| core::ptr::eq(known, called))
            {
                graphs.push(called);
            }
        }
        next += 1;
    }
    let guests = graph.states.iter().filter_map(State::embedded);
    graphs.extend(guests.map(|guest| -> &Graph { guest }));
    graphs
}

fn old_names(graphs: &[&Graph], word: &str) -> Vec<String> {
    let mut names = Vec::new();
    for graph in graphs {
        let states = graph.states[1..]
            .iter()
            .map(|state| (state.name, state.was));
        let fields = graph
            .params
            .iter()
            .chain(graph.blackboard)
            .map(|field| (field.name, field.was));
        let variables = graph.variables.iter().map(|it| (it.name, it.was));
        let routines = graph.routines.iter().map(|it| (it.name, it.was));
        let renamed = states
            .chain(fields)
            .chain(variables)
            .chain(routines)
            .filter(|&(name, _)| name == word);
        names.extend(
            renamed
                .flat_map(|(_, was)| was)
                .map(|&old| String::from(old)),
        );

        // The generated types are named after the brain.
        if let Some(suffix @ ("" | "State" | "Params" | "Blackboard")) =
            word.strip_prefix(graph.name)
        {
            names.extend(graph.was.iter().map(|old| format!("{old}{suffix}")));
        }
    }
    names.sort();
    names.dedup();
    names
}
