//! What a client's value may mean. A string may be just that, or the text of another value.

use serde_json::Value as Json;

use super::literal::Literal;
use super::parse::parse;
use crate::devtools::error::{Error, ErrorCode, Result};
use crate::save::Value as Tree;
use crate::serial::duration_text;
use crate::std_prelude::*;

/// Each name that is in doubt doubles the attempts. Any further ones are taken for structs.
const MOST_NAMES: usize = 6;

/// Gives `attempt` each reading of `value` until one fits.
pub fn try_readings<T>(value: &Json, mut attempt: impl FnMut(&Literal) -> Result<T>) -> Result<T> {
    let given = Literal::from_json(value);
    let Some(text) = value.as_str() else {
        return attempt(&given);
    };
    match reread(text) {
        // An `Option<String>` would take these as strings.
        Ok(inner @ (Literal::None | Literal::Some(_))) => {
            attempt(&inner).or_else(|error| attempt(&given).map_err(|_| error))
        }
        Ok(inner) => attempt(&given).or_else(|_| attempt(&inner)),
        Err(fault) => attempt(&given).map_err(|error| blame(text, &fault).unwrap_or(error)),
    }
}

/// The same for variables and arguments, which are set from a tree that does not know its type.
/// So each name is tried as a struct's and as a variant's.
pub fn try_trees(
    values: &[&Json],
    mut attempt: impl FnMut(&[Tree]) -> core::result::Result<(), String>,
) -> Result<()> {
    let read = |reread: &dyn Fn(&str) -> Option<Literal>| -> Vec<_> {
        let read = |it: &&Json| (it.as_str().and_then(reread)).unwrap_or(Literal::from_json(it));
        values.iter().map(read).collect()
    };
    let option = |text: &str| {
        let inner = reread(text).ok();
        inner.filter(|it| matches!(it, Literal::None | Literal::Some(_)))
    };
    let duration = |text: &str| duration_text::parse(text).map(|_| Literal::Word(text.into()));
    let readings = [
        read(&option),
        read(&|_| None),
        read(&|text| reread(text).ok()),
        read(&|text| duration(text).or_else(|| reread(text).ok())),
    ];

    let mut errors = Vec::new();
    for (index, reading) in readings.iter().enumerate() {
        if !readings[..index].contains(reading) {
            match try_names(reading, &mut attempt) {
                Ok(()) => return Ok(()),
                Err(error) => errors.push((reading, error)),
            }
        }
    }
    let mut texts = values.iter().filter_map(|it| it.as_str());
    let fault = texts.find_map(|text| blame(text, &reread(text).err()?));
    let misfit = errors.into_iter().find(|it| *it.0 == readings[2]);
    Err(fault.unwrap_or_else(|| Error::invalid(misfit.map(|it| it.1).unwrap_or_default())))
}

fn try_names(
    values: &[Literal],
    attempt: &mut impl FnMut(&[Tree]) -> core::result::Result<(), String>,
) -> core::result::Result<(), String> {
    let mut names: Vec<String> = Vec::new();
    // Each bit of `variants` is for one name.
    let mut trees = |variants: u32| {
        let mut is_variant = |name: &str| {
            if names.len() < MOST_NAMES && names.iter().all(|it| it != name) {
                names.push(name.into());
            }
            (names.iter().position(|it| it == name)).is_some_and(|bit| variants >> bit & 1 == 1)
        };
        let trees = values.iter().map(|it| it.to_tree(&mut is_variant));
        (trees.collect::<Vec<_>>(), names.len())
    };
    let (all_structs, count) = trees(0);
    attempt(&all_structs).or_else(|error| {
        let fits = (1..1 << count).any(|variants| attempt(&trees(variants).0).is_ok());
        if fits { Ok(()) } else { Err(error) }
    })
}

fn reread(text: &str) -> core::result::Result<Literal, String> {
    // JSON is nearly a part of `Debug` text, but has other escapes.
    parse(text).or_else(|fault| match serde_json::from_str(text) {
        Ok(json) => Ok(Literal::from_json(&json)),
        Err(_) => Err(fault),
    })
}

/// The error for text that does not parse, if it was plainly meant to.
fn blame(text: &str, fault: &str) -> Option<Error> {
    let error = || Error::new(ErrorCode::Invalid, format_args!("bad value: {fault}"));
    text.contains(['(', '[', '{']).then(error)
}
