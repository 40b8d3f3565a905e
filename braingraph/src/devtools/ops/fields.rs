//! The fields of params and blackboards, as clients see them.

use serde_json::Value;

use crate::devtools::error::{Error, Result};
use crate::devtools::params::{Param, Unsaved, nested, set_field};
use crate::graph;
use crate::record::Record;
use crate::std_prelude::*;
use crate::view::text::debug;

answers! {
    /// Params, or a blackboard.
    pub struct Fields {
        /// Whether they can be set, which takes `#[brain(serde)]`.
        pub editable: bool,
        /// In written order.
        pub fields: Vec<Field>,
    }

    /// A param, or a field of a blackboard.
    pub struct Field {
        /// Its name.
        pub name: &'static str,
        /// Its type, as written.
        #[serde(rename = "type")]
        pub ty: &'static str,
        /// Its doc comment.
        pub doc: &'static str,
        /// Its `Debug` text.
        pub value: String,
        /// For a param that can be set, the `Debug` text of the brain's default. For any other, the
        /// default as it is written in the brain, if it is.
        pub default: Option<String>,
        /// For a param that can be set, whether it differs from the brain's default.
        pub changed: Option<bool>,
        /// Whether it, or a part of it, has an edit that is not saved.
        pub unsaved: bool,
        /// If it has such an edit itself, its `Debug` text before that.
        pub saved: Option<String>,
        /// If it is a struct of params, its fields. Each is named by `outer.inner` in an edit.
        pub parts: Vec<Field>,
    }

    /// A field that was set.
    pub struct Change {
        /// Its name.
        pub name: String,
        /// Its `Debug` text before.
        pub before: String,
        /// Its `Debug` text now.
        pub after: String,
    }
}

impl Field {
    fn new(field: &graph::Field, value: String) -> Self {
        Self {
            name: field.name,
            ty: field.ty,
            doc: field.doc,
            value,
            default: field.default.map(Into::into),
            changed: None,
            unsaved: false,
            saved: None,
            parts: Vec::new(),
        }
    }

    pub(super) fn all(fields: &[graph::Field], values: &[String]) -> Vec<Self> {
        let fields = fields.iter().zip(values);
        fields
            .map(|(it, value)| Self::new(it, value.clone()))
            .collect()
    }

    fn of(record: &dyn Record) -> Vec<Self> {
        let fields = record.fields().iter().map(|field| Self {
            parts: nested(record, field.name).map(Self::of).unwrap_or_default(),
            ..Self::new(
                field,
                record.find(field.name).map(debug).unwrap_or_default(),
            )
        });
        fields.collect()
    }

    /// `name` has the structs around it in front, and `defaults` is the record that it is in.
    fn mark(&mut self, name: &str, defaults: &dyn Record, changed: &[Param], saved: &[&Param]) {
        self.default = defaults.find(self.name).map(debug);
        self.changed = Some(changed.iter().any(|it| it.is_under(name)));
        self.unsaved = saved.iter().any(|it| it.is_under(name));
        self.saved = (saved.iter().find(|it| it.name == name)).map(|it| it.text.clone());
        if let Some(defaults) = nested(defaults, self.name) {
            for part in &mut self.parts {
                part.mark(&format!("{name}.{}", part.name), defaults, changed, saved);
            }
        }
    }
}

impl Fields {
    /// Those of the past, which cannot be set.
    pub(super) fn fixed(fields: &[graph::Field], values: &[String]) -> Self {
        Self {
            editable: false,
            fields: Field::all(fields, values),
        }
    }

    pub(super) fn of(record: &dyn Record) -> Self {
        Self {
            editable: record.stored().is_some() && !record.fields().is_empty(),
            fields: Field::of(record),
        }
    }

    /// With marks. An agent's own params have no `kind`, and are never saved.
    pub(super) fn of_params(params: &dyn Record, unsaved: &Unsaved, kind: Option<&str>) -> Self {
        let mut shown = Self::of(params);
        if let (Some(stored), Ok(changed)) = (params.stored(), Param::changed(params)) {
            let edits = kind.into_iter().flat_map(|kind| unsaved.of(kind));
            let (saved, defaults): (Vec<_>, _) =
                (edits.map(|it| &it.saved).collect(), stored.defaults());
            for field in &mut shown.fields {
                field.mark(field.name, &*defaults, &changed, &saved);
            }
        }
        shown
    }
}

impl Change {
    /// Sets what `path` names. `what` is the word for a field of this record.
    pub(super) fn make(
        record: &mut dyn Record,
        what: &str,
        path: &str,
        value: &Value,
    ) -> Result<Self> {
        let name = path.split('.').next().unwrap_or_default();
        let Some(before) = record.find(name).map(debug) else {
            let names: Vec<_> = record.fields().iter().map(|field| field.name).collect();
            return Err(Error::unknown(what, name, &names));
        };
        set_field(record, path, value)?;
        Ok(Self {
            name: name.into(),
            before,
            after: debug(record.field(name)?),
        })
    }
}
