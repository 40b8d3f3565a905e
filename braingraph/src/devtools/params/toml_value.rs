//! A value as a person would write it in a params file.

use core::time::Duration;

use toml_edit::{Array, InlineTable, Value};

use crate::save::Value as Tree;
use crate::serial::{NONE_KEY, duration_text, non_finite};
use crate::std_prelude::*;

/// `None` if TOML cannot hold it. `shown` is the `Debug` text of the param that it is in.
pub fn to_toml(tree: &Tree, shown: &str) -> Option<Value> {
    // A number in quotes serves where TOML's integers are too small.
    let integer = |digits: String| digits.parse::<i64>().map_or(digits.into(), Value::from);
    Some(match tree {
        Tree::Unit | Tree::None => return None,
        Tree::Some(inner) => to_toml(inner, shown)?,
        Tree::Bool(flag) => (*flag).into(),
        Tree::Int(number) => integer(number.to_string()),
        Tree::UInt(number) => integer(number.to_string()),
        // By its text, which is 0.1 where the same number as an `f64` is 0.10000000149011612.
        Tree::F32(number) => format!("{number:?}").parse().ok()?,
        Tree::F64(number) => format!("{number:?}").parse().ok()?,
        Tree::Str(text) if non_finite::needs_escape(text) => format!("${text}").into(),
        Tree::Str(text) => duration(text, shown).unwrap_or_else(|| text.clone()).into(),
        Tree::Bytes(bytes) => bytes.iter().map(|&it| i64::from(it)).collect(),
        Tree::Seq(items) => {
            let items = items.iter().map(|it| to_toml(it, shown));
            items.collect::<Option<Array>>()?.into()
        }
        Tree::Map(entries) => {
            let (mut table, mut nones) = (InlineTable::new(), Array::new());
            for (key, value) in entries {
                let key = match key {
                    Tree::Str(key) => key.clone(),
                    _ => to_toml(key, "")?.to_string(),
                };
                match value {
                    Tree::None => nones.push(key),
                    _ => _ = table.insert(key, to_toml(value, shown)?),
                }
            }
            if !nones.is_empty() {
                table.insert(NONE_KEY, nones.into());
            }
            table.into()
        }
    })
}

/// Serde writes `0.4s` for what the debugger shows as `400ms`. A real string is shown in quotes.
fn duration(text: &str, shown: &str) -> Option<String> {
    let time = duration_text::parse(text).filter(|_| !shown.contains('"'))?;
    let spelled = format!("{time:?}");
    match time {
        _ if !shown.contains(&spelled) => None,
        Duration::MAX => Some("inf".into()),
        _ => Some(spelled),
    }
}
