//! `#[brain(was = "…")]`: each name in a save or a params file must mean one thing.

use std::collections::BTreeMap;

use proc_macro2::Ident;
use syn::LitStr;
use syn::ext::IdentExt;

use crate::Diagnostics;
use crate::model::{Fields, Header, Model, Notes, ROOT};

pub fn check(model: &Model, diagnostics: &mut Diagnostics) {
    header(&model.header, &model.states[ROOT].notes, diagnostics);
    let states = model.states[1..].iter();
    let states: Vec<_> = states
        .map(|state| named(&state.name, &state.notes))
        .collect();
    distinct("state", &states, diagnostics);
    let routines = model.routines.iter();
    let routines: Vec<_> = routines.map(|it| named(&it.name, &it.notes)).collect();
    distinct("routine", &routines, diagnostics);
    let declared = &model.declarations;
    for record in declared.params.iter().chain(&declared.blackboard) {
        fields(record, diagnostics);
    }
}

/// A save knows a brain by its id. So one that has an id may have been known by its name.
pub fn header(header: &Header, notes: &Notes, diagnostics: &mut Diagnostics) {
    let name = || header.name.unraw().to_string();
    let id = header.id.as_ref().map_or_else(name, LitStr::value);
    distinct("brain", &[(id, &notes.was)], diagnostics);
}

pub fn fields(record: &Fields, diagnostics: &mut Diagnostics) {
    let fields = record.fields.iter();
    let fields: Vec<_> = fields
        .map(|field| named(&field.name, &field.notes))
        .collect();
    distinct("field", &fields, diagnostics);
}

fn named<'a>(name: &Ident, notes: &'a Notes) -> (String, &'a [LitStr]) {
    (name.unraw().to_string(), &notes.was)
}

fn distinct(what: &str, items: &[(String, &[LitStr])], diagnostics: &mut Diagnostics) {
    let mut owners = BTreeMap::new();
    for (name, was) in items {
        for literal in *was {
            let old = literal.value();
            let message = if items.iter().any(|(present, _)| *present == old) {
                format!("`{old}` is the present name of a {what}, so it cannot be an old name too")
            } else if let Some(owner) = owners.insert(old.clone(), name) {
                format!("`{old}` is already an old name of `{owner}`: remove one")
            } else {
                continue;
            };
            diagnostics.error(literal.span(), message);
        }
    }
}
