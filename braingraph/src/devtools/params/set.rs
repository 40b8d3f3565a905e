//! Setting a field of params or of a blackboard, or a part of one.

use serde_json::Value as Json;

use super::param::{child, nested, tree_of};
use crate::devtools::error::{Error, Result};
use crate::devtools::value::{Literal, try_readings};
use crate::record::{Record, SetField};
use crate::std_prelude::*;

/// Serde recurses once for each, on the game's stack.
const MOST_DOTS: usize = 16;

/// Sets what `path` names, and leaves the other parts of the field as they are.
pub fn set_field(record: &mut dyn Record, path: &str, value: &Json) -> Result<()> {
    let keys: Vec<_> = path.splitn(MOST_DOTS, '.').collect();
    // A struct of params keeps the keys that it is not given. Any other type must be given whole.
    let (mut owner, mut depth) = (&*record, 0);
    while let Some(inner) = nested(owner, keys[depth]).filter(|_| depth + 1 < keys.len()) {
        (owner, depth) = (inner, depth + 1);
    }
    let (to_field, in_field) = keys.split_at(depth + 1);
    let whole = match (in_field, owner.stored()) {
        ([_, ..], Some(_)) => child(&tree_of(owner)?, keys[depth]).map(Literal::from_tree),
        _ => None,
    };
    try_readings(value, |value| {
        let mut field = whole.clone().unwrap_or(Literal::None);
        replace(&mut field, in_field, value)?;
        Ok(record.set_field(keys[0], &wrap(&to_field[1..], field))?)
    })
}

fn wrap(keys: &[&str], value: Literal) -> Literal {
    (keys.iter()).rfold(value, |inner, key| Literal::entry(key, inner))
}

fn replace(whole: &mut Literal, keys: &[&str], value: &Literal) -> Result<()> {
    let ([key, rest @ ..], false) = (keys, *whole == Literal::None) else {
        *whole = wrap(keys, value.clone());
        return Ok(());
    };
    let parts: Vec<_> = match whole {
        Literal::Some(inner) => return replace(inner, keys, value),
        Literal::List(items) => (items.iter_mut().enumerate())
            .map(|(index, item)| (index.to_string(), item))
            .collect(),
        Literal::Map(entries) => (entries.iter_mut())
            .filter_map(|(key, value)| Some((name_of(key)?, value)))
            .collect(),
        _ => {
            return Err(Error::invalid(format_args!(
                "this value has no part `{key}`"
            )));
        }
    };
    let (names, mut parts): (Vec<_>, Vec<_>) = parts.into_iter().unzip();
    let index = names.iter().position(|name| name == key);
    let index = index.ok_or_else(|| Error::unknown("part", key, &names))?;
    replace(parts.swap_remove(index), rest, value)
}

fn name_of(key: &Literal) -> Option<String> {
    match key {
        Literal::Unsigned(number) => Some(number.to_string()),
        Literal::Negative(number) => Some(number.to_string()),
        _ => key.as_str().map(Into::into),
    }
}
