//! The header and the declarations: that they agree, and that what is used is declared.

use proc_macro2::{Ident, Span, TokenTree};
use quote::ToTokens;
use syn::Type;

use crate::model::{Model, Need};
use crate::syntax::{Brain, Context, DECLARATIONS, Declarations, State};
use crate::{Diagnostics, tokens};

/// Whether the user's Rust can be compiled against the declarations without adding noise.
pub fn are_sound(tree: &mut Brain, diagnostics: &mut Diagnostics) -> bool {
    embeds_itself(&tree.root, &tree.header.name, diagnostics);
    let Some(context) = tree.header.context.as_ref().filter(|_| tree.is_sound) else {
        return false;
    };
    let errors = diagnostics.errors.len();
    distinct_names(context, &tree.declarations, diagnostics);
    generics_in_context(context, diagnostics);
    plain_data(context, &mut tree.declarations, diagnostics);
    if let Some(signals) = &tree.declarations.signals {
        signal_lifetimes(signals, diagnostics);
    }
    let may_lack_one = tree
        .skipped
        .iter()
        .any(|word| DECLARATIONS.contains(&&**word));
    errors == diagnostics.errors.len() && !may_lack_one
}

fn embeds_itself(state: &State, brain: &Ident, diagnostics: &mut Diagnostics) {
    if let Some(embed) = state
        .embed
        .as_ref()
        .filter(|embed| embed.brain.is_ident(brain))
    {
        let message =
            format!("`{brain}` cannot embed itself: move the shared states into another brain");
        diagnostics.error_on(&embed.brain, message);
    }
    for child in &state.children {
        embeds_itself(child, brain, diagnostics);
    }
}

fn distinct_names(context: &Context, declarations: &Declarations, diagnostics: &mut Diagnostics) {
    let names = [
        (Some(&context.name), "the context"),
        (
            declarations.params.as_ref().map(|record| &record.name),
            "the params",
        ),
        (
            declarations.blackboard.as_ref().map(|record| &record.name),
            "the blackboard",
        ),
        (declarations.out.as_ref(), "the raised signals"),
    ];
    for (at, (name, _)) in names.iter().enumerate() {
        if let Some(name) = name.filter(|name| *name != "_")
            && let Some((_, meaning)) = names[..at].iter().find(|other| other.0 == Some(name))
        {
            diagnostics.error(
                name.span(),
                format!("`{name}` already names {meaning}: pick another name"),
            );
        }
    }
}

fn generics_in_context(context: &Context, diagnostics: &mut Diagnostics) {
    let ty = context.ty.to_token_stream();
    for name in context.generic_names() {
        if !tokens::mentions(&ty, &name.to_string()) {
            let message = format!(
                "`{name}` is not in the context's type, so nothing decides it: use it there, or remove it"
            );
            diagnostics.error(name.span(), message);
        }
    }
}

/// The brain's own type does not depend on the context, so nothing that it stores can.
/// A type that does is replaced, since the compiler would refuse it a second time.
fn plain_data(context: &Context, declarations: &mut Declarations, diagnostics: &mut Diagnostics) {
    let records = declarations
        .params
        .iter_mut()
        .chain(&mut declarations.blackboard);
    let fields = records
        .flat_map(|record| &mut record.fields)
        .map(|field| &mut field.ty);
    for ty in declarations.commands.iter_mut().chain(fields) {
        if let Some(name) = context.generic_in(ty) {
            let message = format!(
                "`{name}` is a generic of the header, which commands, params and the blackboard cannot name: use a concrete type"
            );
            diagnostics.error(name.span(), message);
            *ty = syn::parse_quote!(());
        }
    }
}

fn signal_lifetimes(signals: &Type, diagnostics: &mut Diagnostics) {
    let ty = signals.to_token_stream();
    let is_named = |before: &[TokenTree], name: &Ident| {
        before
            .last()
            .is_some_and(|last| tokens::is_punct(last, '\''))
            && name != "_"
            && name != "static"
    };
    if let Some(name) =
        tokens::find_ident(ty.clone(), &is_named).filter(|_| !tokens::mentions(&ty, "for"))
    {
        diagnostics.error(
            name.span(),
            format!("write `'_` in place of `'{name}`: a signal borrows only for its call"),
        );
    }
}

/// One missing declaration is one mistake, so only its first use is marked.
pub fn check_used(model: &Model, diagnostics: &mut Diagnostics) {
    let mut needs = |is_declared: bool, first_use: Option<(Span, &str)>, line: &str| {
        if let Some((span, user)) = first_use.filter(|_| !is_declared && model.is_sound) {
            diagnostics.error(span, format!("{user} needs {line} below the header"));
        }
    };
    let declared = &model.declarations;

    let on = model.rules.iter().find(|rule| !rule.is_polled());
    let line = "a signal type: add `signals YourSignal;`";
    needs(
        declared.signals.is_some(),
        on.map(|rule| (rule.keyword, "`on`")),
        line,
    );

    let waits = model
        .steps
        .iter()
        .find(|step| step.need() == Some(Need::Signal));
    needs(
        declared.signals.is_some() || on.is_some(),
        waits.map(|step| (step.span, "`wait on`")),
        line,
    );

    let run = model.steps.iter().find(|step| step.is_run());
    let line = "a command type: add `commands YourCommand;`";
    needs(
        declared.commands.is_some(),
        run.map(|step| (step.span, "`run`")),
        line,
    );

    let draw = model.steps.iter().find_map(|step| match step.need()? {
        Need::RandomArm => Some((step.span, "`choose`")),
        Need::RandomTimer => Some((step.span, "a ranged `wait`")),
        Need::Command | Need::Timer | Need::Signal => None,
    });
    needs(
        declared.random.is_some(),
        draw,
        "a source of chance: add `random <a u32 expression>;`",
    );
}
