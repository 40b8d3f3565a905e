//! Putting one param into a TOML document, with as little change to its text as can be.

use core::mem::take;

use toml_edit::{Array, Decor, DocumentMut, InlineTable, Item, RawString, Table, TableLike, Value};

use super::param::Param;
use super::toml_value::to_toml;
use crate::graph::Field;
use crate::save::Value as Tree;
use crate::serial::NONE_KEY;
use crate::std_prelude::*;

/// How a param that is `None` is written.
#[derive(Clone, Copy)]
pub enum NoneAs {
    /// `"none"`, which keeps the key in its place, but which some types take for a value.
    Word,
    /// Its name in `"$none"`.
    Listed,
}

/// Parts that are equal in `old`, which is what the document gives now, are left as they are
/// written. `None` if TOML cannot hold the value.
pub fn put(
    document: &mut DocumentMut,
    new: &Param,
    old: Option<&Param>,
    none: NoneAs,
) -> Option<()> {
    // The comments of a file with no keys are its heading.
    if document.is_empty() {
        let mut heading = text(Some(document.trailing())).to_owned();
        heading.extend((!heading.is_empty() && !heading.ends_with('\n')).then_some('\n'));
        document.decor_mut().set_prefix(heading);
        document.set_trailing("");
    }
    let mut table: &mut dyn TableLike = document.as_table_mut();
    for field in &new.around {
        let (key, mut inner) = (key_in(table, field), Table::new());
        inner.set_implicit(true);
        inner.set_dotted(table.is_dotted());
        if !table.contains_key(key) {
            table.insert(key, inner.into());
        }
        let inner = table.get_mut(key)?;
        if let Some(inline) = inner.as_inline_table_mut() {
            free_last_space(inline);
        }
        table = inner.as_table_like_mut()?;
    }

    let key = key_in(table, new.field);
    let value = match (&new.value, none) {
        (Tree::None, NoneAs::Word) => "none".into(),
        (Tree::None, NoneAs::Listed) => return list_as_none(table, key),
        (value, _) => to_toml(value, &new.text)?,
    };
    let comments = unlist(table, new.field);
    let old = old.and_then(|it| to_toml(&it.value, &it.text));
    merge_key(table, key, value, old.as_ref());
    add_comments(table, key, &comments);
    Some(())
}

/// A file may use an old name.
fn key_in(table: &dyn TableLike, field: &Field) -> &'static str {
    let old = field.was.iter().find(|it| table.contains_key(it));
    old.unwrap_or(&field.name)
}

fn list_as_none(table: &mut dyn TableLike, key: &str) -> Option<()> {
    let comments = remove(table, key);
    if !table.contains_key(NONE_KEY) {
        table.insert(NONE_KEY, Array::new().into());
    }
    table.get_mut(NONE_KEY)?.as_array_mut()?.push(key);
    add_comments(table, NONE_KEY, &comments);
    Some(())
}

/// Takes a field off `"$none"`. If that was all of the list, it goes, and this gives its comments.
fn unlist(table: &mut dyn TableLike, field: &Field) -> String {
    let is_field = |it: &Value| {
        (it.as_str()).is_some_and(|name| name == field.name || field.was.contains(&name))
    };
    let list = table.get_mut(NONE_KEY).and_then(Item::as_array_mut);
    match list.filter(|list| list.iter().any(is_field)) {
        Some(list) if list.len() == 1 => return remove(table, NONE_KEY),
        Some(list) => list.retain(|it| !is_field(it)),
        None => {}
    }
    String::new()
}

/// Gives the comments straight above the key and after its value, as whole lines.
fn remove(table: &mut dyn TableLike, key: &str) -> String {
    let above = table.key(key).map(|it| it.leaf_decor().clone());
    let own = table.remove(key).as_ref().and_then(decor).cloned();
    let (above, own) = (above.unwrap_or_default(), own.unwrap_or_default());
    // A blank line parts them from a heading, which stays where it is.
    let nearest = |it| text(it).rsplit("\n\n").next().unwrap_or_default();
    let parts = [above.prefix(), own.prefix(), own.suffix()];
    let lines = parts.into_iter().flat_map(|it| nearest(it).lines());
    let comments = lines.map(str::trim).filter(|it| it.starts_with('#'));
    comments.flat_map(|it| [it, "\n"]).collect()
}

fn add_comments(table: &mut dyn TableLike, key: &str, comments: &str) {
    if let Some(mut key) = table.key_mut(key).filter(|_| !comments.is_empty()) {
        let above = format!("{}{comments}", text(key.leaf_decor().prefix()));
        key.leaf_decor_mut().set_prefix(above);
    }
}

fn merge_key(table: &mut dyn TableLike, key: &str, new: Value, old: Option<&Value>) {
    match table.get_mut(key) {
        Some(Item::Value(written)) => merge_value(written, new, old),
        Some(Item::Table(written)) if new.is_inline_table() => merge_table(written, &new, old),
        Some(Item::ArrayOfTables(written)) if is_list_of_tables(&new) => {
            let items: Vec<_> = new.as_array().into_iter().flatten().collect();
            while written.len() > items.len() {
                written.remove(written.len() - 1);
            }
            for (index, item) in items.into_iter().enumerate() {
                if index == written.len() {
                    written.push(Table::new());
                }
                if let Some(table) = written.get_mut(index) {
                    merge_table(table, item, item_of(old, index));
                }
            }
        }
        _ => {
            let comments = remove(table, key);
            table.insert(key, new.into());
            add_comments(table, key, &comments);
        }
    }
}

fn merge_value(written: &mut Value, new: Value, old: Option<&Value>) {
    match (written, new) {
        (_, new) if is_same(&new, old) => {}
        (Value::InlineTable(written), new @ Value::InlineTable(_)) => {
            free_last_space(written);
            merge_table(written, &new, old);
        }
        (Value::Array(written), Value::Array(new)) => {
            let mut items = new.iter().cloned();
            for (index, (written, item)) in written.iter_mut().zip(&mut items).enumerate() {
                merge_value(written, item, item_of(old, index));
            }
            if written.len() != new.len() {
                resize(written, new.len(), items);
            }
        }
        (written, mut new) => {
            *new.decor_mut() = take(written.decor_mut());
            *written = new;
        }
    }
}

/// In a list of several lines, the comment after an item is held by whatever follows that item.
fn resize(list: &mut Array, length: usize, more: impl Iterator<Item = Value>) {
    let mut end = text(Some(list.trailing())).to_owned();
    let mut indent = String::from("    ");
    if let Some(last) = list.iter_mut().last().map(Value::decor_mut) {
        if let Some((_, own)) = text(last.prefix()).rsplit_once('\n') {
            own.clone_into(&mut indent);
        }
        if text(last.suffix()).contains('\n') {
            end.insert_str(0, text(last.suffix()));
            last.set_suffix("");
        }
    }
    let lines = end.rsplit_once('\n');
    let mut comment = lines.unwrap_or_default().0.to_owned();
    while list.len() > length {
        let gone = list.remove(list.len() - 1);
        let before = text(gone.decor().prefix()).rsplit_once('\n');
        before.unwrap_or_default().0.clone_into(&mut comment);
    }
    let Some((_, closing)) = lines else {
        return more.for_each(|it| list.push(it));
    };
    for item in more {
        list.push_formatted(item.decorated(format!("{}\n{indent}", take(&mut comment)), ""));
    }
    list.set_trailing_comma(true);
    list.set_trailing(format!("{comment}\n{closing}"));
}

fn merge_table(written: &mut dyn TableLike, new: &Value, old: Option<&Value>) {
    let Some(new) = new.as_inline_table().filter(|_| !is_same(new, old)) else {
        return;
    };
    let keys = written.iter().map(|(key, _)| key.to_owned());
    let gone: Vec<_> = keys.filter(|key| !new.contains_key(key)).collect();
    for key in &gone {
        written.remove(key);
    }
    for (key, value) in new {
        let old = old.and_then(|it| it.as_inline_table()?.get(key));
        // A key that was left to its default stays so. One that has gone may have been its alias.
        if !is_same(value, old) || !gone.is_empty() {
            merge_key(written, key, value.clone(), old);
        }
    }
}

/// The space before `}` belongs to the last value, and would stay with it when a key is added.
/// Where none is set, `toml_edit` prints one after whichever value is last.
fn free_last_space(table: &mut InlineTable) {
    let last = table.iter_mut().last().map(|(_, value)| value.decor_mut());
    if let Some(decor) = last.filter(|it| text(it.suffix()) == " ") {
        let prefix = text(take(decor).prefix()).to_owned();
        decor.set_prefix(prefix);
    }
}

fn is_list_of_tables(value: &Value) -> bool {
    (value.as_array()).is_some_and(|it| !it.is_empty() && it.iter().all(Value::is_inline_table))
}

fn item_of(list: Option<&Value>, index: usize) -> Option<&Value> {
    list?.as_array()?.get(index)
}

/// Both come from [`to_toml`], so equal values are spelled alike.
fn is_same(new: &Value, old: Option<&Value>) -> bool {
    old.is_some_and(|old| old.to_string().trim() == new.to_string().trim())
}

fn decor(item: &Item) -> Option<&Decor> {
    match item {
        Item::Value(value) => Some(value.decor()),
        Item::Table(table) => Some(table.decor()),
        Item::ArrayOfTables(tables) => tables.get(0).map(Table::decor),
        Item::None => None,
    }
}

fn text(raw: Option<&RawString>) -> &str {
    raw.and_then(RawString::as_str).unwrap_or_default()
}
