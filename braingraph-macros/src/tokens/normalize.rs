//! Removing the invisible groups that `macro_rules!` puts around its arguments.

use proc_macro2::{Delimiter, Span, TokenStream, TokenTree};
use syn::{PathArguments, Type};

use super::shape::Shape;
use super::token::{delimiter, ends_with_macro_name, operator, regroup, word};

/// Opens every invisible group, or turns it into parentheses where precedence needs them.
///
/// Later stages recurse into groups, so this is where their depth is bounded: the error is the
/// first group that lies more than `depth` deep.
pub fn normalize(tokens: TokenStream, depth: usize) -> Result<TokenStream, Span> {
    Ok(rewrite(tokens.clone(), depth, false)?.unwrap_or(tokens))
}

/// `None` if nothing changes. A group that is rebuilt loses the spans of its two delimiters.
fn rewrite(tokens: TokenStream, depth: usize, in_macro: bool) -> Result<Option<TokenStream>, Span> {
    let tokens: Vec<_> = tokens.into_iter().collect();
    let mut output = Vec::with_capacity(tokens.len());
    let mut changed = false;

    for (index, token) in tokens.iter().enumerate() {
        let TokenTree::Group(group) = token else {
            output.push(token.clone());
            continue;
        };
        let depth = depth.checked_sub(1).ok_or_else(|| group.span_open())?;
        let is_arguments = ends_with_macro_name(&output);
        let rewritten = rewrite(group.stream(), depth, in_macro || is_arguments)?;
        let invisible = group.delimiter() == Delimiter::None;
        if rewritten.is_none() && !invisible {
            output.push(token.clone());
            continue;
        }

        changed = true;
        let inner = rewritten.unwrap_or_else(|| group.stream());
        if !invisible {
            output.push(regroup(group.delimiter(), inner, group.span()));
        } else if needs_parentheses(&inner, &output, &tokens[index + 1..], in_macro) {
            // With the macro's own span, no lint calls them needless.
            let span = Span::mixed_site().located_at(group.span());
            output.push(regroup(Delimiter::Parenthesis, inner, span));
        } else {
            output.extend(inner);
        }
    }
    Ok(changed.then(|| output.into_iter().collect()))
}

/// Whether an operator acts on what stands between `before` and `after`.
fn is_operand(before: &[TokenTree], after: &[TokenTree]) -> bool {
    const SEPARATORS: [&str; 5] = [",", ";", ":", "=", "=>"];

    let last = |count: usize| operator(&before[before.len().saturating_sub(count)..]);
    let follows_operator = match last(1) {
        Some("=") => matches!(last(2), Some("==" | "!=" | "<=" | ">=")),
        Some(operator) => !SEPARATORS.contains(&operator) && last(2) != Some("=>"),
        None => word(&before[before.len().saturating_sub(1)..]).is_some_and(|word| word == "mut"),
    };
    follows_operator
        || operator(after).is_some_and(|operator| !SEPARATORS.contains(&operator))
        || word(after).is_some_and(|word| word == "as")
        || delimiter(after).is_some_and(|delimiter| delimiter != Delimiter::Brace)
}

/// What another macro does with its arguments is unknown, so there any could be an operand.
fn needs_parentheses(
    inner: &TokenStream,
    before: &[TokenTree],
    after: &[TokenTree],
    in_macro: bool,
) -> bool {
    let is_operand = is_operand(before, after);
    if let Some(is_sum) = is_sum_type(inner) {
        return is_sum && is_operand;
    }
    match Shape::of(&Vec::from_iter(inner.clone())) {
        // As a macro's argument, this may be an attribute's `name = value`.
        Shape::Assignment => is_operand,
        Shape::Or(_) | Shape::And(_) | Shape::Infix | Shape::Prefix => is_operand || in_macro,
        Shape::Struct => is_operand || delimiter(after) == Some(Delimiter::Brace),
        Shape::Other => false,
    }
}

/// Whether the type is like `dyn A + B`. `None` if it could be an expression, as `&a` and `a + b` can.
fn is_sum_type(tokens: &TokenStream) -> Option<bool> {
    match syn::parse2(tokens.clone()).ok()? {
        Type::TraitObject(object) => object.dyn_token.map(|_| object.bounds.len() > 1),
        Type::Reference(to) if to.lifetime.is_none() && is_name_like(&to.elem) => None,
        _ => Some(false),
    }
}

fn is_name_like(ty: &Type) -> bool {
    match ty {
        Type::Path(ty) => {
            let mut segments = ty.path.segments.iter();
            !segments.any(|segment| matches!(segment.arguments, PathArguments::AngleBracketed(_)))
        }
        _ => !matches!(ty, Type::TraitObject(_) | Type::ImplTrait(_)),
    }
}

#[cfg(test)]
mod tests {
    use proc_macro2::Group;
    use quote::quote;

    use super::*;
    use crate::tokens::label;

    #[test]
    fn an_argument_keeps_its_precedence() {
        let either = Group::new(Delimiter::None, quote!(a || b));
        let print = |tokens| label::expression(&normalize(tokens, 8).unwrap());
        assert_eq!(print(quote!(!#either)), "!(a || b)");
        assert_eq!(print(quote!(#either && c)), "(a || b) && c");
        assert_eq!(print(quote!(c == #either)), "c == (a || b)");
        assert_eq!(
            print(quote!(f(x = #either, #either))),
            "f(x = a || b, a || b)"
        );
        assert_eq!(print(quote!(twice!(#either))), "twice!((a || b))");

        let [literal, object] =
            [quote!(K { x }), quote!(dyn A + B)].map(|tokens| Group::new(Delimiter::None, tokens));
        assert_eq!(print(quote!(if #literal == y {})), "if (K { x }) == y {}");
        assert_eq!(print(quote!(&mut #object)), "&mut (dyn A + B)");
    }

    #[test]
    fn a_type_is_not_taken_for_an_expression() {
        for ty in [
            "Vec<u8>",
            "Option<u8>::None",
            "*const T",
            "&'a mut T",
            "&Vec<u8>",
            "&dyn A",
            "impl A + B",
            "fn(A) -> B",
            "!",
        ] {
            let argument = Group::new(Delimiter::None, ty.parse().unwrap());
            let printed = label::ty(&normalize(quote!(Box<#argument>), 8).unwrap());
            assert_eq!(printed, format!("Box<{ty}>"));
        }
    }

    #[test]
    fn depth_is_bounded() {
        assert!(normalize(quote!([[x]]), 2).is_ok());
        assert!(normalize(quote!([[[x]]]), 2).is_err());
    }
}
