//! Finds and replaces each `Entity` in a value, through the value's serde form.
//!
//! An `Entity` is written as a bare `u64`, so only reading tells it from a number: it refuses bits
//! whose low half is zero. Each number that could be one is tried with such bits in its place. That
//! asks nothing of the user's types, and sees through `transparent`, `flatten` and enums.

use alloc::string::ToString;
use alloc::vec::Vec;

use bevy_ecs::entity::{Entity, EntityMapper};
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::save::{Value, ValueError};

/// `value` as a save of it would load, with each entity mapped.
pub fn remap<T: Serialize + DeserializeOwned>(
    value: &T,
    mapper: &mut dyn EntityMapper,
) -> Result<T, ValueError> {
    let saved = Value::of(value)?;
    let numbers = numbers(&saved);
    let mut unused = 1 << 46;
    while (unused..=unused + 2).any(|bits| numbers.contains(&bits)) {
        unused += 1 << 32;
    }

    let mut new = numbers.clone();
    for (place, bits) in new.iter_mut().enumerate() {
        // No world holds two billion entities. This spares all small numbers the trial, and leaves
        // `Entity::PLACEHOLDER` as it is.
        if let Some(entity) = Entity::try_from_bits(*bits).filter(|it| it.index_u32() < 1 << 31)
            && is_entity::<T>(&saved, place, unused)
        {
            *bits = mapper.get_mapped(entity).to_bits();
        }
    }
    with_numbers(&saved, |place| {
        (new[place] != numbers[place]).then_some(new[place])
    })
    .read()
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
