//! Finds and replaces each `Entity` in a value, through the value's serde form.
//!
//! An `Entity` is written as a bare `u64`, so only reading tells it from a number. The value is read
//! with other numbers in place of those that could be one. An entity then shows in its `Debug` text,
//! or refuses bits whose low half is zero. That asks nothing of the user's types, and sees through
//! `transparent`, `flatten` and enums.

use alloc::collections::{BTreeMap, BTreeSet};
use alloc::format;
use alloc::string::ToString;
use alloc::vec::Vec;
use core::fmt::Debug;

use bevy_ecs::entity::{Entity, EntityMapper};
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::save::{Value, ValueError};

/// `value` as a save of it would load, with each entity mapped.
pub fn remap<T: Serialize + DeserializeOwned + Debug>(
    value: &T,
    mapper: &mut dyn EntityMapper,
) -> Result<T, ValueError> {
    let saved = Value::of(value)?;
    let numbers = numbers(&saved);
    // No world holds two billion entities. This spares all small numbers the trials, and leaves
    // `Entity::PLACEHOLDER` as it is.
    let could_be =
        |it: &usize| Entity::try_from_bits(numbers[*it]).is_some_and(|it| it.index_u32() < 1 << 31);
    let places: Vec<_> = (0..numbers.len()).filter(could_be).collect();
    let (mut found, others) = split_by_debug_text::<T>(&saved, &numbers, places);
    find_by_refusal::<T>(&saved, &numbers, &others, &mut found);

    let map = |place: usize| (place, mapper.get_mapped(Entity::from_bits(numbers[place])));
    let new: BTreeMap<_, _> = found.into_iter().map(map).collect();
    with_numbers(&saved, |place| new.get(&place).map(|it| it.to_bits())).read()
}

/// The places whose numbers print as entities, and the others. One trial serves them all.
fn split_by_debug_text<T: DeserializeOwned + Debug>(
    saved: &Value,
    numbers: &[u64],
    places: Vec<usize>,
) -> (Vec<usize>, Vec<usize>) {
    // These fit a `u32` too.
    let used: BTreeSet<_> = numbers.iter().collect();
    let unused = (1 << 30..).filter_map(Entity::from_raw_u32);
    let unused = unused.filter(|it| !used.contains(&it.to_bits()));
    let probes: BTreeMap<_, _> = places.iter().copied().zip(unused).collect();
    let trial = with_numbers(saved, |place| probes.get(&place).map(|it| it.to_bits()));
    let text = trial.read::<T>().map(|it| format!("{it:?}"));
    let text = text.unwrap_or_default();
    let words: BTreeSet<_> = text.split(|it: char| !it.is_alphanumeric()).collect();
    (places.into_iter()).partition(|place| words.contains(&*format!("{:?}", probes[place])))
}

/// Finds those that `Debug` leaves out, such as a running command's. Plain numbers go in bulk.
fn find_by_refusal<T: Serialize + DeserializeOwned>(
    saved: &Value,
    numbers: &[u64],
    places: &[usize],
    found: &mut Vec<usize>,
) {
    if places.is_empty() || all_take_zero::<T>(saved, places) {
        return;
    }
    if let [place] = *places {
        let mut unused = 1 << 46;
        while (unused..=unused + 2).any(|bits| numbers.contains(&bits)) {
            unused += 1 << 32;
        }
        return found.extend(is_entity::<T>(saved, place, unused).then_some(place));
    }
    for half in places.chunks(places.len().div_ceil(2)) {
        find_by_refusal::<T>(saved, numbers, half, found);
    }
}

/// No entity is zero. `places` is sorted.
fn all_take_zero<T: Serialize + DeserializeOwned>(saved: &Value, places: &[usize]) -> bool {
    let trial = with_numbers(saved, |at| places.binary_search(&at).is_ok().then_some(0));
    let again = trial.read::<T>().and_then(|it| Value::of(&it));
    again.is_ok_and(|again| numbers(&again) == numbers(&trial))
}

/// Whether `T` reads that number as an entity. The two numbers after `invalid` are valid ones.
fn is_entity<T: Serialize + DeserializeOwned>(saved: &Value, place: usize, invalid: u64) -> bool {
    let keeps = |bits| {
        let loaded: T = with_numbers(saved, |at| (at == place).then_some(bits)).read()?;
        Ok::<_, ValueError>(numbers(&Value::of(&loaded)?).contains(&bits))
    };
    match keeps(invalid) {
        Ok(true) => false,
        Err(error) if is_refusal_of_an_entity(&error) => true,
        // `untagged` drops the message, and a brain drops a remembered argument that does not load.
        _ => (1..=2).all(|step| keeps(invalid + step).unwrap_or(false)),
    }
}

fn is_refusal_of_an_entity(error: &ValueError) -> bool {
    let refusal = Value::UInt(0).read::<Entity>();
    refusal.is_err_and(|refusal| error.to_string().contains(&refusal.to_string()))
}

/// Each `u64` in the tree, in order.
fn numbers(value: &Value) -> Vec<u64> {
    let mut all = Vec::new();
    visit(&mut value.clone(), &mut |_, number| all.push(number));
    all
}

/// A copy of the tree. `new` is given each number's place among [`numbers`].
fn with_numbers(value: &Value, new: impl Fn(usize) -> Option<u64>) -> Value {
    let (mut copy, mut place) = (value.clone(), 0);
    visit(&mut copy, &mut |value, _| {
        if let Some(number) = new(place) {
            *value = Value::UInt(number.into());
        }
        place += 1;
    });
    copy
}

fn visit(value: &mut Value, each: &mut impl FnMut(&mut Value, u64)) {
    let number = match value {
        Value::UInt(number) => u64::try_from(*number).ok(),
        // How a brain's save holds an integer beyond `i64`.
        Value::Str(text) => text.strip_prefix('$').and_then(|it| it.parse().ok()),
        Value::Some(inner) => return visit(inner, each),
        Value::Seq(items) => return items.iter_mut().for_each(|item| visit(item, each)),
        Value::Map(entries) => {
            for (key, value) in entries {
                visit(key, each);
                visit(value, each);
            }
            None
        }
        _ => None,
    };
    if let Some(number) = number {
        each(value, number);
    }
}
