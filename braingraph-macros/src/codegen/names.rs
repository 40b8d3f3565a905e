//! The names, numbers and places that all parts of the generated code agree on.

use proc_macro2::{Ident, Literal, Span, TokenStream};
use quote::{ToTokens, format_ident};

use super::Generator;
use crate::model::{ConditionId, Header, ROOT, StateId};

/// Up to this many states, the root included, a sweep is inlined whole: each leaf's arm gets its own
/// copy of its ancestors' rules.
const INLINED_STATES: usize = 48;

/// Up to this many, it gets its own copy of their transitions too.
const INLINED_TRANSITIONS: usize = 16;

/// A number with no suffix, so that it fits any index type.
pub fn number(value: usize) -> Literal {
    Literal::usize_unsuffixed(value)
}

/// Such as `condition_3`.
pub fn numbered(prefix: &str, index: usize) -> Ident {
    Ident::new(&format!("{prefix}_{index}"), Span::mixed_site())
}

/// Evaluates a condition, by its method.
pub fn call_condition(condition: ConditionId) -> TokenStream {
    let name = numbered("condition", condition);
    code!(self.#name())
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
    let path = header.crate_path.as_ref();
    path.map_or_else(|| code!(::braingraph), ToTokens::to_token_stream)
}

/// Tells the observer, in a build of the brain that has one.
pub fn report(call: &TokenStream) -> TokenStream {
    code!(if __Watch::ON { self.watch.#call; })
}

/// The instance, as the methods of `__Code` see it.
pub fn instance() -> TokenStream {
    code!(self.brain)
}

impl Generator<'_> {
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

    /// Such as `enter_chase_5`. The number makes it unique, and the name makes a backtrace readable.
    pub fn method(&self, verb: &str, state: StateId) -> Ident {
        let mut name = match state {
            ROOT => "root".to_owned(),
            _ => self.model.states[state].label().to_ascii_lowercase(),
        };
        name.retain(|character| character.is_ascii_alphanumeric());
        numbered(&format!("{verb}_{name}"), state)
    }

    pub fn is_small(&self) -> bool {
        self.model.states.len() <= INLINED_STATES
    }

    /// The attribute for what a tick can reach. Any call in a tick makes an optimised build keep
    /// the context in memory, and read the params anew, on the ticks that do not make it too.
    pub fn hot(&self) -> TokenStream {
        if self.is_small() {
            code!(#[inline(always)])
        } else {
            code!(#[inline])
        }
    }

    /// The attribute for the parts of a transition. The optimiser takes them for rare, and would not
    /// inline even small ones. A debug build gains nothing from the copies.
    pub fn rare(&self) -> TokenStream {
        if self.model.states.len() <= INLINED_TRANSITIONS {
            code!(#[cfg_attr(not(debug_assertions), inline(always))])
        } else {
            code!(#[inline])
        }
    }

    /// Where `brain` keeps the innermost active state of the region that `state` lies in.
    pub fn slot(&self, brain: &TokenStream, state: StateId) -> TokenStream {
        let region = number(self.model.states[state].region);
        code!(#brain.slots[#region])
    }

    /// The index of the state in that slot.
    pub fn innermost(&self, brain: &TokenStream, state: StateId) -> TokenStream {
        let slot = self.slot(brain, state);
        code!(__runtime::index(#slot))
    }

    /// What a slot holds while `state` is innermost, as a value or a pattern.
    pub fn in_slot(&self, state: StateId) -> TokenStream {
        let (ty, mut name) = (
            self.type_name("State"),
            self.model.states[state].name.clone(),
        );
        name.set_span(Span::mixed_site());
        code!(__Some(#ty::#name))
    }

    /// A pattern for `state` and all that lies in it.
    pub fn subtree(&self, state: StateId) -> TokenStream {
        let (first, last) = (number(state), self.model.states[state].descendants.end - 1);
        if last == state {
            return code!(#first);
        }
        let last = number(last);
        code!(#first..=#last)
    }

    pub fn is_active(&self, brain: &TokenStream, state: StateId) -> TokenStream {
        if self.model.states[state].children.is_empty() {
            let (slot, value) = (self.slot(brain, state), self.in_slot(state));
            return code!((match #slot { #value => true, _ => false }));
        }
        let (slot, first) = (self.innermost(brain, state), number(state));
        let last = number(self.model.states[state].descendants.end - 1);
        code!((#first <= #slot && #slot <= #last))
    }
}
