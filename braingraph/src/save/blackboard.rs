//! A blackboard's fields, by name.

use alloc::collections::BTreeMap;
use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use serde::Serialize;

use super::tree::Form;
use super::value::{Error, Reader, Value};
use crate::serial::{FieldWriter, Keyed, Reading};

type Fields = BTreeMap<String, Value>;

pub fn capture(blackboard: &impl Keyed) -> Result<Fields, Error> {
    let mut writer = Writer(Fields::new());
    blackboard.write_fields(&mut writer)?;
    Ok(writer.0)
}

struct Writer(Fields);

impl FieldWriter for Writer {
    type Error = Error;

    fn field(&mut self, key: &'static str, value: &impl Serialize) -> Result<(), Error> {
        let value = Value::of(value).map_err(|error| error.inside(key))?;
        self.0.insert(key.into(), value);
        Ok(())
    }
}

/// A field that the save lacks keeps its value.
pub fn restore<R: Keyed>(blackboard: &mut R, fields: &Fields, form: Form) -> Result<(), String> {
    let mut read = Vec::new();
    for (name, value) in fields {
        // An old name gives way to the field's own.
        let key = R::key_for(name).filter(|&key| key == name || !fields.contains_key(key));
        match key {
            _ if R::SKIPPED.contains(&key.unwrap_or(name)) => {}
            Some(key) if read.contains(&key) => {
                return Err(format!(
                    "it holds the blackboard field `{key}` under two old names"
                ));
            }
            Some(key) => {
                read.push(key);
                let outcome = blackboard.read_field(key, Reader::new(value), Reading::Exact);
                outcome.map_err(|error| format!("its blackboard field {}", error.inside(key)))?;
            }
            None if form == Form::Text => {}
            None => {
                let name = name.escape_debug();
                return Err(format!(
                    "its blackboard field `{name}` no longer exists: mark a renamed field `#[brain(was = \"{name}\")]`, or keep a removed one as `#[serde(skip)] {name}: ()`"
                ));
            }
        }
    }
    Ok(())
}
