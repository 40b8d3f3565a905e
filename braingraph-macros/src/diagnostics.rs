//! The errors and warnings of one block.

use std::fmt::Display;

use proc_macro2::{Ident, Span, TokenStream};
use quote::{ToTokens, quote, quote_spanned};

/// A warning, by the name that `#[allow(…)]` knows it by.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Lint {
    UnreachableState,
    ShadowedRule,
    /// Only a name for levels: it silences `Churn`.
    FlipFlop,
    UnhandledFailure,
    UnreachableStep,
    DeadEnd,
    Churn,
    Starved,
    UnhandledEnding,
}

impl Lint {
    pub const ALL: [Self; 9] = [
        Self::UnreachableState,
        Self::ShadowedRule,
        Self::FlipFlop,
        Self::UnhandledFailure,
        Self::UnreachableStep,
        Self::DeadEnd,
        Self::Churn,
        Self::Starved,
        Self::UnhandledEnding,
    ];

    pub fn name(self) -> &'static str {
        match self {
            Self::UnreachableState => "unreachable_state",
            Self::ShadowedRule => "shadowed_rule",
            Self::FlipFlop => "flip_flop",
            Self::UnhandledFailure => "unhandled_failure",
            Self::UnreachableStep => "unreachable_step",
            Self::DeadEnd => "dead_end",
            Self::Churn => "churn",
            Self::Starved => "starved",
            Self::UnhandledEnding => "unhandled_ending",
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Level {
    Allow,
    Warn,
    Deny,
}

impl Level {
    /// The level that the attribute with this name sets.
    pub fn named(name: &str) -> Option<Self> {
        match name {
            "allow" | "expect" => Some(Self::Allow),
            "warn" => Some(Self::Warn),
            "deny" | "forbid" => Some(Self::Deny),
            _ => None,
        }
    }

    fn attribute(self, lint: &Ident) -> TokenStream {
        match self {
            Self::Allow => quote_spanned!(lint.span()=> #[allow(#lint)]),
            Self::Warn => quote_spanned!(lint.span()=> #[warn(#lint)]),
            Self::Deny => quote_spanned!(lint.span()=> #[deny(#lint)]),
        }
    }
}

/// The lint levels around one place that bear on the macro's warnings, from the outside in.
#[derive(Clone, Default)]
pub struct Levels {
    /// Whether the place is in the text of a variant, and so not shared with the base.
    pub is_in_variant: bool,
    own: Vec<(Lint, Level, Span)>,
    compilers: Vec<(Ident, Level)>,
}

impl Levels {
    pub fn set_own(&mut self, lint: Lint, level: Level, span: Span) {
        self.own.push((lint, level, span));
    }

    /// Of the compiler's lints, only these two cover a use of something deprecated.
    pub fn set_compilers(&mut self, lint: &Ident, level: Level) {
        if lint == "deprecated" || lint == "warnings" {
            self.compilers.push((lint.clone(), level));
        }
    }

    pub fn of(&self, lint: Lint) -> Option<Level> {
        self.innermost(lint).map(|(level, _)| level)
    }

    /// These levels, where allowing `former` allows `lint`. Its other levels count only if `is_same`,
    /// so that what compiled under a `deny` still does.
    pub fn with_former(&self, lint: Lint, former: Lint, is_same: bool) -> Self {
        let mut levels = self.clone();
        for entry in levels.own.iter_mut().filter(|entry| entry.0 == former) {
            if is_same || self.of(former) == Some(Level::Allow) && entry.1 == Level::Allow {
                entry.0 = lint;
            }
        }
        levels
    }

    fn innermost(&self, lint: Lint) -> Option<(Level, Span)> {
        let found = self.own.iter().rfind(|entry| entry.0 == lint);
        found.map(|&(_, level, span)| (level, span))
    }

    /// The last attribute wins, so a warning's own level goes after the compiler's.
    fn attributes(&self, lint: Lint) -> TokenStream {
        let compilers = self.compilers.iter();
        let compilers = compilers.map(|(lint, level)| level.attribute(lint));
        let own = self.innermost(lint);
        let own = own.map(|(level, span)| level.attribute(&Ident::new("deprecated", span)));
        quote!(#(#compilers)* #own)
    }
}

pub struct Warning {
    pub levels: Levels,
    pub lint: Lint,
    pub span: Span,
    pub message: String,
    /// A constant `bool`, where it depends on another brain's tables.
    pub only_if: Option<TokenStream>,
}

#[derive(Default)]
pub struct Diagnostics {
    pub errors: Vec<syn::Error>,
    pub warnings: Vec<Warning>,
    /// What ends each message.
    suffix: String,
}

impl Diagnostics {
    /// Its messages name the variant, whose changes can make a mistake of the base's text.
    pub fn of_variant(name: &Ident) -> Self {
        Self {
            suffix: format!(" (in variant `{name}`)"),
            ..Self::default()
        }
    }

    pub fn error(&mut self, span: Span, message: impl Display) {
        let message = format!("{message}{}", self.suffix);
        self.errors.push(syn::Error::new(span, message));
    }

    /// An error that underlines all of `tokens`.
    pub fn error_on(&mut self, tokens: impl ToTokens, message: impl Display) {
        let message = format!("{message}{}", self.suffix);
        self.errors.push(syn::Error::new_spanned(tokens, message));
    }

    /// Takes in what was found in a variant, but for what its base or another variant has reported.
    /// `names` are those of the base and of the variant, which each get the errors of the root.
    pub fn merge_variant(&mut self, found: Self, names: [&Ident; 2]) {
        let mut marked: Vec<_> = self.errors.iter().map(|it| place(it.span())).collect();
        let [base, variant] = names.map(|name| place(name.span()));
        if marked.contains(&base) {
            marked.push(variant);
        }
        let errors = found.errors.into_iter();
        self.errors
            .extend(errors.filter(|it| !marked.contains(&place(it.span()))));

        for mut warning in found.warnings {
            // Overriding a rule or bypassing a state is how a variant does without it.
            let is_meant = !warning.levels.is_in_variant
                && matches!(
                    warning.lint,
                    Lint::UnreachableState | Lint::ShadowedRule | Lint::Starved
                );
            let is_same = |other: &Warning| {
                other.lint == warning.lint && place(other.span) == place(warning.span)
            };
            if !is_meant && !self.warnings.iter().any(is_same) {
                warning.message += &found.suffix;
                self.warnings.push(warning);
            }
        }
    }

    pub fn has_errors(&self) -> bool {
        !self.errors.is_empty()
    }

    pub fn into_tokens(self) -> TokenStream {
        let errors = self.errors.iter().map(syn::Error::to_compile_error);
        let warnings = self.warnings.iter().map(Warning::to_deprecation);
        quote!(#(#errors)* #(#warnings)*)
    }
}

/// Spans cannot be compared on stable Rust, but each prints its bytes and its expansion.
fn place(span: Span) -> String {
    format!("{span:?}")
}

impl Warning {
    /// On stable Rust, a macro can warn only by using something deprecated at the user's span.
    fn to_deprecation(&self) -> TokenStream {
        let name = self.lint.name();
        let note = format!("{} (`#[allow({name})]` silences this)", self.message);
        let declared = Ident::new(name, Span::call_site());
        let used = Ident::new(name, self.span);
        let levels = self.levels.attributes(self.lint);
        if let Some(test) = &self.only_if {
            return quote! {
                #levels
                const _: () = {
                    struct __If<const __TRUE: bool>;
                    impl __If<false> { const #declared: () = (); }
                    impl __If<true> { #[deprecated(note = #note)] const #declared: () = (); }
                    __If::<{ #test }>::#used
                };
            };
        }
        quote! {
            #levels
            const _: () = {
                #[deprecated(note = #note)]
                const #declared: () = ();
                #used
            };
        }
    }
}
