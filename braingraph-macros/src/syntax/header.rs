//! The first line: `pub Name<generics>(c: &mut Type) where …;`.

use proc_macro2::{Delimiter, Ident, TokenStream};
use quote::{ToTokens, quote};
use syn::meta::ParseNestedMeta;
use syn::visit_mut::VisitMut;
use syn::{Attribute, Generics, Path, Type, Visibility};

use super::conditional::Place;
use super::keywords::at_line;
use super::options;
use super::parser::Parser;
use super::tree::{Context, Header, Notes};
use crate::suggest;
use crate::tokens::{self, Cursor, extent, label, parse_with_constants};

const EXAMPLE: &str = "`pub Grunt(c: &mut Context);`";

impl Parser<'_> {
    /// Puts the header's settings in force for the rest of the block.
    pub fn begin(&mut self, parsed: Option<(Header, Notes)>) -> Option<(Header, Notes)> {
        match &parsed {
            Some((header, notes)) => {
                self.configuration.crate_path.clone_from(&header.crate_path);
                self.levels = notes.levels.clone();
            }
            None if self.diagnostics.has_errors() => self.configuration.give_up(),
            None => {}
        }
        parsed
    }

    pub fn header(&mut self, input: &mut Cursor) -> Option<(Header, Notes)> {
        let (mut notes, attributes) = self.attributes(input, Place::Header)?;
        let visibility = self.visibility(input);
        if matches!(
            input.word().as_deref(),
            Some("struct" | "enum" | "fn" | "brain")
        ) {
            self.error(
                input.span(),
                format!("remove this word: a header reads {EXAMPLE}"),
            );
            input.skip(1);
        }
        if at_line(input) {
            self.expected(input, format!("the header first, as in {EXAMPLE}"));
            return None;
        }
        let name = self.name(input, &format!("the brain's header, as in {EXAMPLE}"))?;
        let context = self.context(input, &name);
        let header = self.named(attributes, visibility, name, &mut notes);
        Some((Header { context, ..header }, notes))
    }

    /// The start of a `blackboard!`: a header with no context.
    pub fn bare_header(&mut self, input: &mut Cursor) -> Option<(Header, Notes)> {
        let (mut notes, attributes) = self.attributes(input, Place::Header)?;
        let visibility = self.visibility(input);
        let name = self.name(input, "a name, as in `pub Level { alarm: bool }`")?;
        let header = self.named(attributes, visibility, name, &mut notes);
        if let Some(id) = &header.id {
            self.error(
                id.span(),
                "remove `id`: a board gets its name from `Boards::insert`",
            );
        }
        Some((header, notes))
    }

    pub fn named(
        &mut self,
        attributes: Vec<Attribute>,
        visibility: TokenStream,
        name: Ident,
        notes: &mut Notes,
    ) -> Header {
        let mut header = Header {
            attributes: Vec::new(),
            id: None,
            was: Vec::new(),
            crate_path: None,
            serde: None,
            visibility,
            name,
            context: None,
        };
        for attribute in attributes {
            self.header_attribute(attribute, &mut header, notes);
        }
        header.was = notes.old_names();
        header
    }

    pub fn visibility(&mut self, input: &mut Cursor) -> TokenStream {
        if !input.at_word("pub") {
            return TokenStream::new();
        }
        let is_restricted = tokens::delimiter(input.ahead(1)) == Some(Delimiter::Parenthesis);
        let parsed = syn::parse2::<Visibility>(input.take(1 + usize::from(is_restricted)));
        self.parsed(parsed).into_token_stream()
    }

    fn context(&mut self, input: &mut Cursor, brain: &Ident) -> Option<Context> {
        let generics = input.take(extent::angles(input.rest()));
        let Some(argument) = input.eat_group(Delimiter::Parenthesis) else {
            self.expected(input, format!("the context, as in {EXAMPLE}"));
            self.skip_line(input);
            return None;
        };
        let mut exported = self.exported.take();
        let output = exported.as_mut().map(|it| self.output(input, it));
        self.exported = exported;
        let mut bounds = TokenStream::new();
        if input.at_word("where") {
            let rest = input.rest().iter();
            bounds = input.take(
                rest.take_while(|token| !tokens::is_punct(token, ';'))
                    .count(),
            );
        }
        if input.at_braces() && input.ahead(1).is_empty() {
            self.expected(
                input,
                "`;`: the body follows the header, with no braces around it",
            );
            *input = Cursor::inside(&input.eat_group(Delimiter::Brace)?);
        } else {
            self.semicolon(input);
        }

        let label = label::ty(&quote!(#brain #generics #argument #output #bounds));
        let generics = parse_with_constants(&generics, VisitMut::visit_generics_mut);
        let mut generics: Generics = self.parsed(generics)?;
        if !bounds.is_empty() {
            let clause = parse_with_constants(&bounds, VisitMut::visit_where_clause_mut);
            generics.where_clause = Some(self.parsed(clause)?);
        }
        let (name, ty) = self.context_argument(&mut Cursor::inside(&argument))?;
        Some(Context {
            name,
            ty,
            generics,
            label: label.trim_end_matches(',').to_owned(),
        })
    }

    fn context_argument(&mut self, input: &mut Cursor) -> Option<(Ident, Type)> {
        let start = input.span();
        let name = self.binding(input, "a name for the context, as in `c: &mut Context`")?;
        if !input.eat_operator(":") {
            self.error(
                start,
                "the context has a name and a type, as in `c: &mut Context`",
            );
            return None;
        }
        let written = self.ty(input)?;
        input.eat_operator(",");
        if let Some(mut signature) = self.exported.take() {
            self.parameters(input, &mut signature);
            self.exported = Some(signature);
        } else if !input.is_empty() {
            self.error(
                input.span(),
                "a brain has one context: put what it needs in one type",
            );
            return None;
        }
        let is_mutable = matches!(&written, Type::Reference(to) if to.mutability.is_some());
        let mut ty = match &written {
            Type::Reference(reference) => &*reference.elem,
            other => other,
        };
        if !is_mutable {
            let ty = label::ty(&ty.to_token_stream());
            let message = format!("the context is lent mutably: write `&mut {ty}`");
            self.diagnostics.error_on(&written, message);
        }
        while let Type::Paren(inner) = ty {
            ty = &inner.elem;
        }
        Some((name, ty.clone()))
    }

    /// A name for a variable, which may be `_`.
    pub fn binding(&mut self, input: &mut Cursor, what: &str) -> Option<Ident> {
        if input.at_word("_") {
            input.eat_ident()
        } else {
            self.name(input, what)
        }
    }

    fn header_attribute(&mut self, attribute: Attribute, header: &mut Header, notes: &mut Notes) {
        let word = attribute.path().get_ident().map(Ident::to_string);
        let Some(word) = word.filter(|word| suggest::keyword(word, &["brain"]).is_some()) else {
            header.attributes.push(attribute);
            return;
        };
        if word != "brain" {
            let message = format!("unknown attribute `{word}`: did you mean `brain`?");
            self.diagnostics.error_on(attribute.path(), message);
        }
        let result = attribute.parse_nested_meta(|option| self.option(&option, header, notes));
        self.parsed(result);
    }

    fn option(
        &mut self,
        option: &ParseNestedMeta,
        header: &mut Header,
        notes: &mut Notes,
    ) -> syn::Result<()> {
        const OPTIONS: [&str; 4] = ["id", "serde", "crate", "was"];

        let (word, span) = options::name_of(option);
        self.reads_serde |= word == "serde";
        let twice = format!("`{word}` is given twice: remove one");
        let malformed = |example: &str| syn::Error::new(span, format!("expected `{example}`"));
        match &*word {
            "id" => {
                let id = options::text(option, "…")?;
                if id.value().trim().is_empty() {
                    self.error(
                        id.span(),
                        "an id cannot be blank: leave it out to use the name",
                    );
                }
                self.once(&mut header.id, Some(id), span, &twice);
            }
            "serde" if cfg!(feature = "serde") => {
                self.once(&mut header.serde, Some(span), span, &twice);
            }
            "serde" => self.error(
                span,
                "this needs braingraph's feature: add `features = [\"serde\"]` in Cargo.toml",
            ),
            "was" => self.old_name(option, &mut notes.was)?,
            "crate" => {
                let path = option.value().and_then(Path::parse_mod_style);
                let path = path.map_err(|_| malformed("crate = path::to::braingraph"))?;
                self.once(&mut header.crate_path, Some(path), span, &twice);
            }
            _ => {
                let advice = suggest::advice(&word, &OPTIONS, "options");
                self.error(span, format!("unknown option `{word}`: {advice}"));
                options::skip_value(option)?;
            }
        }
        Ok(())
    }
}
