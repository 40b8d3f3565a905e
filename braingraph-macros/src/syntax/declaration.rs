//! `signals`, `commands`, `params`, `blackboard` and `random`.

use proc_macro2::{Ident, Span};
use syn::visit_mut::VisitMut;
use syn::{Attribute, Type};

use super::conditional::Place;
use super::parser::Parser;
use super::tree::{Field, Fields, Notes};
use crate::tokens::extent::{self, Until};
use crate::tokens::{self, Cursor, parse_with_constants};

impl Parser<'_> {
    /// The rest of a line that begins with a declaration's keyword.
    pub fn declaration(&mut self, input: &mut Cursor, keyword: &str, notes: Notes) {
        let span = input.previous_span();
        if self.state_depth > 0 {
            self.error(
                span,
                format!("`{keyword}` is for the whole brain: move it out of the state"),
            );
        }
        let twice = format!("`{keyword}` is declared twice: merge the two, or remove one");
        let mut all = std::mem::take(&mut self.declarations);
        match keyword {
            "signals" => {
                if tokens::operator(input.ahead(1)) == Some(":") {
                    all.out = self.name(input, "a name, as in `signals out: Signal;`");
                    input.eat_operator(":");
                }
                let ty = self.type_line(input);
                self.once(&mut all.signals, ty, span, &twice);
            }
            "commands" => {
                let ty = self.type_line(input);
                self.once(&mut all.commands, ty, span, &twice);
            }
            "params" => self.record(input, &mut all.params, notes, ("params", "p")),
            "blackboard" => self.record(input, &mut all.blackboard, notes, ("blackboard", "bb")),
            _ => {
                let draw = self.expression(input, Until::End, "an expression that gives a `u32`");
                self.semicolon(input);
                self.once(&mut all.random, Some(draw), span, &twice);
            }
        }
        self.declarations = all;
    }

    pub fn ty(&mut self, input: &mut Cursor) -> Option<Type> {
        self.ty_of_length(input, extent::ty(input.rest()))
    }

    pub fn ty_of_length(&mut self, input: &mut Cursor, length: usize) -> Option<Type> {
        let ty = if length == 0 {
            self.expected(input, "a type");
            None
        } else {
            let tokens = input.take(length);
            let parsed = parse_with_constants(&tokens, VisitMut::visit_type_mut);
            self.parsed(parsed.map_err(|_| syn::Error::new_spanned(tokens, "expected a type")))
        };
        self.gave_up |= ty.is_none();
        ty
    }

    fn type_line(&mut self, input: &mut Cursor) -> Option<Type> {
        let ty = self.ty(input);
        self.semicolon(input);
        ty
    }

    fn record(
        &mut self,
        input: &mut Cursor,
        place: &mut Option<Fields>,
        notes: Notes,
        (keyword, usual_name): (&str, &str),
    ) {
        let span = input.previous_span();
        let example = format!("{keyword} {usual_name} {{ name: Type = value }}");
        let name = if self.changes.is_some() && input.at_braces() {
            Some(Ident::new(keyword, span))
        } else {
            self.binding(input, &format!("a name to use it by, as in `{example}`"))
        };
        let name = name.unwrap_or_else(|| Ident::new(usual_name, span));
        let Some(body) = self.braces(input, &example) else {
            self.gave_up = true;
            return;
        };
        if place.is_some() {
            self.error(
                span,
                format!("`{keyword}` is declared twice: merge the two"),
            );
        }
        let record = place.get_or_insert(Fields {
            notes,
            name,
            fields: Vec::new(),
            alias_of: None,
        });
        self.fields(&mut Cursor::inside(&body), &mut record.fields);
    }

    pub fn fields(&mut self, input: &mut Cursor, fields: &mut Vec<Field>) {
        while !input.is_empty() {
            let annotations = self.attributes(input, Place::Field);
            let is_kept = annotations.is_some();
            let Some(field) = self.field(input, annotations.unwrap_or_default()) else {
                self.gave_up = true;
                let rest = input.rest().iter();
                input.skip(
                    1 + rest
                        .take_while(|token| !tokens::is_punct(token, ','))
                        .count(),
                );
                continue;
            };
            if is_kept {
                if let Some(first) = fields.iter().find(|other| other.name == field.name) {
                    self.duplicate_field(&field.name, first.name.span());
                } else {
                    fields.push(field);
                }
            }
            if input.at_operator(";") {
                self.expected(input, "`,` between fields, in place of `;`");
                input.skip(1);
            } else if !input.eat_operator(",") && !input.is_empty() && input.blame() {
                self.error(input.previous_span(), "missing `,` after this");
            }
        }
    }

    fn duplicate_field(&mut self, name: &Ident, first: Span) {
        self.error(
            name.span(),
            format!("duplicate field `{name}`: rename or remove one"),
        );
        self.error(first, format!("`{name}` is first declared here"));
    }

    fn field(
        &mut self,
        input: &mut Cursor,
        (notes, attributes): (Notes, Vec<Attribute>),
    ) -> Option<Field> {
        let visibility = self.visibility(input);
        let name = self.name(input, "a field, as in `name: Type = value`")?;
        if !input.eat_operator(":") {
            self.error(
                name.span(),
                format!("`{name}` needs a type, as in `{name}: f32 = 1.0`"),
            );
            return None;
        }
        let ty = self.ty(input)?;
        let default = input
            .eat_operator("=")
            .then(|| self.value(input, Some(&ty)));
        let mut field = Field {
            notes,
            attributes: Vec::new(),
            visibility,
            was: Vec::new(),
            skip: false,
            with: None,
            name,
            ty,
            default,
        };
        for attribute in attributes {
            if attribute.path().is_ident("brain") {
                self.item_options(&attribute, &mut field.notes);
            } else if attribute.path().is_ident("serde") && self.reads_serde {
                self.serde_options(&attribute, &mut field);
            } else {
                field.attributes.push(attribute);
            }
        }
        field.was = field.notes.old_names();
        Some(field)
    }
}
