//! One param with its value, at any depth in structs of params.

use core::mem::take;
use core::str::Chars;

use crate::devtools::error::{Error, Result};
use crate::devtools::value::Literal;
use crate::graph::Field;
use crate::record::stored::Stored;
use crate::record::{Record, SetField};
use crate::save::Value as Tree;
use crate::std_prelude::*;
use crate::view::text::clip;

/// A field that is not itself a struct of params. It is marked, reverted and saved as a whole.
#[derive(Debug, Clone)]
pub struct Param {
    /// Its own name and those of the structs around it, with dots.
    pub name: String,
    pub around: Vec<&'static Field>,
    pub field: &'static Field,
    pub value: Tree,
    /// Its `Debug` text.
    pub text: String,
    /// The same, not cut short.
    whole_text: String,
}

impl Param {
    /// In written order, and without the fields that serde skips.
    pub fn all(record: &dyn Record) -> Result<Vec<Self>> {
        let mut all = Vec::new();
        collect(record, &[], &mut all)?;
        Ok(all)
    }

    /// The same with the brain's defaults.
    pub fn defaults(record: &dyn Record) -> Result<Vec<Self>> {
        Self::all(&*stored(record)?.defaults())
    }

    /// Those that differ from their defaults.
    pub fn changed(record: &dyn Record) -> Result<Vec<Self>> {
        let (mut all, defaults) = (Self::all(record)?, Self::defaults(record)?);
        all.retain(|it| !it.is_in(&defaults));
        Ok(all)
    }

    /// The param of the same name among others.
    pub fn among<'a>(&self, others: &'a [Self]) -> Option<&'a Self> {
        others.iter().find(|it| it.name == self.name)
    }

    /// Whether it has this name, or is in a struct that has.
    pub fn is_under(&self, name: &str) -> bool {
        (self.name.strip_prefix(name)).is_some_and(|rest| rest.is_empty() || rest.starts_with('.'))
    }

    /// Whether the param of its name has the same value among others.
    pub fn is_in(&self, others: &[Self]) -> bool {
        self.among(others).is_some_and(|it| it.equals(self))
    }

    pub fn equals(&self, other: &Self) -> bool {
        let is_alike = |sorts| fingerprint(&self.value, sorts) == fingerprint(&other.value, sorts);
        let sorted = |it: &Self| sorted_items(&mut it.whole_text.chars(), false);
        // Serde does not tell a set from a list, but `Debug` does.
        is_alike(false) || is_alike(true) && sorted(self) == sorted(other)
    }

    /// Gives a record this value.
    pub fn put(&self, record: &mut dyn Record) -> Result<()> {
        let (mut name, mut value) = (self.field.name, Literal::from_tree(&self.value));
        for outer in self.around.iter().rev() {
            (name, value) = (outer.name, Literal::entry(name, value));
        }
        Ok(record.set_field(name, &value)?)
    }
}

/// The field of this name, if it is a struct of params.
pub fn nested<'a>(record: &'a dyn Record, name: &str) -> Option<&'a dyn Record> {
    record.nested(name).filter(|it| it.stored().is_some())
}

pub fn stored(record: &dyn Record) -> Result<&dyn Stored> {
    let stored = record.stored();
    stored.ok_or_else(|| Error::not_editable("change or save its params"))
}

/// A record's fields by name.
pub fn tree_of(record: &dyn Record) -> Result<Tree> {
    stored(record)?.to_tree().map_err(Error::invalid)
}

pub fn child<'a>(tree: &'a Tree, name: &str) -> Option<&'a Tree> {
    let Tree::Map(entries) = tree else {
        return None;
    };
    let is_it = |(key, _): &&(Tree, Tree)| matches!(key, Tree::Str(key) if key == name);
    entries.iter().find(is_it).map(|(_, value)| value)
}

/// Text that is equal for equal values, NaN too. A hashed collection has another order each time
/// that it is loaded, so maps are sorted, and lists are if they may be sets.
pub fn fingerprint(tree: &Tree, sorts_lists: bool) -> String {
    let inner = |tree| fingerprint(tree, sorts_lists);
    let (mut parts, sorts): (Vec<_>, _) = match tree {
        Tree::Some(value) => return format!("Some({})", inner(value)),
        Tree::Seq(items) => (items.iter().map(inner).collect(), sorts_lists),
        Tree::Map(entries) => {
            let entry = |(key, value): &(Tree, Tree)| {
                fingerprint(key, sorts_lists) + ":" + &fingerprint(value, sorts_lists)
            };
            (entries.iter().map(entry).collect(), true)
        }
        _ => return format!("{tree:?}"),
    };
    if sorts {
        parts.sort_unstable();
    }
    format!("[{}]", parts.join(","))
}

/// `Debug` text up to its closing bracket. What stands in braces is sorted.
fn sorted_items(text: &mut Chars<'_>, sorts: bool) -> String {
    let (mut items, mut item, mut is_quoted) = (Vec::new(), String::new(), false);
    while let Some(next) = text.next() {
        match next {
            '\\' => item.extend([next].into_iter().chain(text.next())),
            '"' => is_quoted = !is_quoted,
            _ if is_quoted => item.push(next),
            '{' | '[' | '(' => item.extend(["(", &sorted_items(text, next == '{'), ")"]),
            '}' | ']' | ')' => break,
            ',' => items.push(take(&mut item)),
            ' ' => {}
            _ => item.push(next),
        }
    }
    items.push(item);
    if sorts {
        items.sort_unstable();
    }
    items.join(",")
}

fn collect(record: &dyn Record, around: &[&'static Field], all: &mut Vec<Param>) -> Result<()> {
    let tree = tree_of(record)?;
    for field in record.fields() {
        let path = [around, &[field]].concat();
        if let Some(inner) = nested(record, field.name) {
            collect(inner, &path, all)?;
        } else if let Some(value) = child(&tree, field.name) {
            let names: Vec<_> = path.iter().map(|it| it.name).collect();
            let whole_text = format!("{:?}", record.field(field.name)?);
            all.push(Param {
                name: names.join("."),
                around: around.into(),
                field,
                value: value.clone(),
                text: clip(&whole_text),
                whole_text,
            });
        }
    }
    Ok(())
}
