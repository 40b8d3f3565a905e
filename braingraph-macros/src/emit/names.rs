//! The names, numbers and places that all parts of the generated code agree on.

use proc_macro2::{Ident, Literal, Span, TokenStream};
use quote::{ToTokens, format_ident};

use super::Emitter;
use crate::ir::Type;
use crate::model::Header;

/// A number with no suffix, so that it fits any index type.
pub fn number(value: usize) -> Literal {
    Literal::usize_unsuffixed(value)
}

/// Such as `condition_3`.
pub fn numbered(prefix: &str, index: usize) -> Ident {
    Ident::new(&format!("{prefix}_{index}"), Span::mixed_site())
}

/// A span for generated tokens that errors should mark at the user's `span`. Lints skip it.
pub fn at(span: Span) -> Span {
    Span::mixed_site().located_at(span)
}

pub fn option(value: Option<impl ToTokens>) -> TokenStream {
    value.map_or_else(|| code!(__None), |value| code!(__Some(#value)))
}

/// The smallest unsigned type that holds `largest`.
pub fn unsigned(largest: usize) -> TokenStream {
    match largest {
        0..=0xFF => code!(u8),
        0x100..=0xFFFF => code!(u16),
        _ => code!(u32),
    }
}

pub fn crate_path(header: &Header) -> TokenStream {
    header.library()
}

/// Calls a function of `runtime::events`, in a build of the brain that has an observer.
pub fn report(receiver: &TokenStream, event: &str, arguments: &TokenStream) -> TokenStream {
    let event = word(event);
    code!(if __Observation::ON { __events::#event(#receiver.observation, #arguments); })
}

pub fn word(name: &str) -> Ident {
    Ident::new(name, Span::mixed_site())
}

impl Emitter<'_> {
    pub fn crate_path(&self) -> TokenStream {
        crate_path(&self.model.header)
    }

    /// Such as `GruntState`.
    pub fn type_name(&self, suffix: &str) -> Ident {
        format_ident!("{}{suffix}", self.model.header.name)
    }

    pub fn params_type(&self) -> TokenStream {
        self.record_type(self.model.declarations.params.is_some(), "Params")
    }

    pub fn blackboard_type(&self) -> TokenStream {
        self.record_type(self.model.declarations.blackboard.is_some(), "Blackboard")
    }

    fn record_type(&self, is_declared: bool, suffix: &str) -> TokenStream {
        if is_declared {
            self.type_name(suffix).into_token_stream()
        } else {
            code!(())
        }
    }

    pub fn ty(&self, ty: Type) -> TokenStream {
        match ty {
            Type::Unit | Type::Pattern | Type::Params => code!(()),
            Type::Bool => code!(bool),
            Type::Index => code!(usize),
            Type::Nanos => code!(u64),
            Type::Count | Type::Draw => code!(u32),
            Type::Weight => code!(f64),
            Type::Command => self.model.declarations.commands.to_token_stream(),
            Type::Status => code!(__runtime::Status),
            Type::Variable(id) => self.model.variables[id].ty.to_token_stream(),
            Type::Tried(id) | Type::Item(id) => {
                let ty = &self.model.variables[id].ty;
                code!(::core::option::Option<#ty>)
            }
            Type::Given(state, count) => {
                let variables = self.model.states[state].arguments.iter().take(count);
                let types = variables.map(|&id| &self.model.variables[id].ty);
                code!((#(#types,)*))
            }
            Type::Bound(_) => code!(_),
            Type::Arguments(step) => self.arguments_type(step),
            Type::Output(routine) => self.output_type(routine),
            Type::Swept => code!(__runtime::Swept),
            Type::Flow => code!(__runtime::Flow),
            Type::Route => {
                let length = number(self.program.route_length);
                code!([usize; #length])
            }
            Type::Delivery => {
                let signal = self.signature.signal_type();
                code!(&mut __runtime::Delivery<'_, #signal>)
            }
        }
    }
}
