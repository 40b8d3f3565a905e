//! A variant's header, params and blackboard.

use proc_macro2::Ident;
use quote::format_ident;
use syn::ext::IdentExt;

use super::Editor;
use crate::syntax::{Fields, Header};

impl Editor<'_> {
    pub fn header(&mut self, own: Header) {
        let header = &mut self.tree.header;
        if let Some(span) = own.serde.filter(|_| header.serde.is_none()) {
            self.diagnostics.error(
                span,
                "a variant is saved if its base is: move `serde` to the header",
            );
        }
        if let Some(path) = &own.crate_path {
            self.diagnostics.error_on(
                path,
                "`crate` is for the whole block: move it to the header",
            );
        }
        if let Some(context) = &mut header.context {
            context.label =
                context
                    .label
                    .replacen(&header.name.to_string(), &own.name.to_string(), 1);
        }
        header.attributes.extend(own.attributes);
        (header.name, header.visibility) = (own.name, own.visibility);
        (header.id, header.was) = (own.id, own.was);
    }

    pub fn record(
        &mut self,
        place: &mut Option<Fields>,
        added: Option<Fields>,
        (keyword, suffix, usual_name): (&str, &str, &str),
    ) {
        let base = &self.tree.header.name;
        match (place.as_mut(), added) {
            (None, None) => {}
            (Some(record), None) => {
                record.alias_of = Some(format_ident!(
                    "{base}{suffix}",
                    base = base.unraw(),
                    span = base.span()
                ));
            }
            (None, Some(mut added)) => {
                if added.name == keyword {
                    let span = added.name.span();
                    self.diagnostics.error(span, format!("`{base}` has no {keyword}, so this needs a name: write `{keyword} {usual_name} {{ … }}`"));
                    added.name = Ident::new(usual_name, span);
                }
                *place = Some(added);
            }
            (Some(record), Some(added)) => {
                if added.name != keyword && added.name != record.name {
                    let message = format!(
                        "`{base}` names its {keyword} `{}`: write `{keyword} {{ … }}`",
                        record.name
                    );
                    self.diagnostics.error(added.name.span(), message);
                    self.tree.is_sound = false;
                }
                if !added.notes.docs.is_empty() {
                    record.notes.docs = added.notes.docs;
                }
                for field in added.fields {
                    let name = &field.name;
                    if record
                        .fields
                        .iter()
                        .any(|it| it.name.unraw() == name.unraw())
                    {
                        self.diagnostics.error(name.span(), format!("`{base}` has a field `{name}` already, and a variant only adds fields: rename or remove this one"));
                    } else {
                        record.fields.push(field);
                    }
                }
            }
        }
    }
}
