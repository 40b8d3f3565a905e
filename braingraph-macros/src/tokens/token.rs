//! Reading the token or two at the head of a list.

use proc_macro2::{Delimiter, Group, Ident, Spacing, Span, TokenStream, TokenTree};
use syn::ext::IdentExt;

/// Longest first, so that the first match is the right one.
const OPERATORS: &[&str] = &[
    "<<=", ">>=", "..=", "::", "->", "=>", "==", "!=", "<=", ">=", "&&", "||", "+=", "-=", "*=",
    "/=", "%=", "^=", "&=", "|=", "<<", ">>", "..", "=", "<", ">", "!", "~", "+", "-", "*", "/",
    "%", "^", "&", "|", "@", ".", ",", ";", ":", "#", "$", "?", "'",
];

/// The operator that `tokens` begin with. It is as many tokens long as it has characters.
pub fn operator(tokens: &[TokenTree]) -> Option<&'static str> {
    let mut joined = String::new();
    for token in tokens.iter().take(3) {
        let TokenTree::Punct(punct) = token else {
            break;
        };
        joined.push(punct.as_char());
        if punct.spacing() == Spacing::Alone {
            break;
        }
    }
    let mut operators = OPERATORS.iter().copied();
    operators.find(|operator| joined.starts_with(operator))
}

/// The identifier or keyword that `tokens` begin with.
pub fn word(tokens: &[TokenTree]) -> Option<String> {
    match tokens.first()? {
        TokenTree::Ident(ident) => Some(ident.to_string()),
        _ => None,
    }
}

/// The delimiter of the group that `tokens` begin with.
pub fn delimiter(tokens: &[TokenTree]) -> Option<Delimiter> {
    match tokens.first()? {
        TokenTree::Group(group) => Some(group.delimiter()),
        _ => None,
    }
}

pub fn stream(tokens: &[TokenTree]) -> TokenStream {
    tokens.iter().cloned().collect()
}

/// Whether a group that follows `before` holds a macro's arguments.
pub fn ends_with_macro_name(before: &[TokenTree]) -> bool {
    matches!(before, [.., TokenTree::Ident(name), bang]
        if is_punct(bang, '!') && !is_keyword(&name.to_string()))
}

pub fn regroup(delimiter: Delimiter, inner: TokenStream, span: Span) -> TokenTree {
    let mut group = Group::new(delimiter, inner);
    group.set_span(span);
    group.into()
}

pub fn is_punct(token: &TokenTree, character: char) -> bool {
    matches!(token, TokenTree::Punct(punct) if punct.as_char() == character)
}

/// Whether `word` is a keyword of Rust that cannot end an operand.
pub fn is_keyword(word: &str) -> bool {
    const KEYWORDS: &[&str] = &[
        "as", "async", "break", "const", "continue", "dyn", "else", "extern", "for", "if", "impl",
        "in", "let", "loop", "match", "move", "mut", "ref", "return", "unsafe", "where", "while",
    ];
    KEYWORDS.contains(&word)
}

/// Whether `word` stands anywhere in `tokens`.
pub fn mentions(tokens: &TokenStream, word: &str) -> bool {
    tokens.clone().into_iter().any(|token| match token {
        TokenTree::Ident(ident) => ident == word,
        TokenTree::Group(group) => mentions(&group.stream(), word),
        _ => false,
    })
}

/// Whether a statement that begins so needs no `;`.
pub fn is_block_like(tokens: &[TokenTree]) -> bool {
    const LEADERS: [&str; 7] = ["if", "match", "for", "while", "loop", "unsafe", "const"];
    delimiter(tokens) == Some(Delimiter::Brace)
        || operator(tokens) == Some("'")
        || word(tokens).is_some_and(|word| LEADERS.contains(&&*word))
}

/// Where the `=` after the pattern of a `let` stands, or else what shows that it is missing.
pub fn pattern_end(tokens: &[TokenTree]) -> usize {
    let mut at = 0;
    while at < tokens.len() {
        match operator(&tokens[at..]) {
            Some("=" | "=>" | ";") => break,
            other => at += other.map_or(1, str::len),
        }
    }
    at
}

/// Whether `tokens` begin with `ready A`. No Rust has two names side by side.
pub fn is_ready_query(tokens: &[TokenTree]) -> bool {
    let [TokenTree::Ident(first), TokenTree::Ident(name), rest @ ..] = tokens else {
        return false;
    };
    // In `1 if ready cooldown 2s => …`, `ready` is the user's own name.
    let has_time = match rest.first() {
        Some(TokenTree::Ident(next)) => next != "for",
        Some(TokenTree::Literal(_)) => true,
        _ => delimiter(rest) == Some(Delimiter::Parenthesis) || operator(rest) == Some("*"),
    };
    first == "ready" && !is_keyword(&name.to_string()) && !(name == "cooldown" && has_time)
}

/// `<…>` with all that is nested in it, or zero.
pub fn angles(tokens: &[TokenTree]) -> usize {
    let mut depth = 0_usize;
    for (at, token) in tokens.iter().enumerate() {
        if is_punct(token, '<') {
            depth += 1;
        } else if depth == 0 || is_punct(token, ';') {
            return at;
        } else if is_punct(token, '>') && operator(&tokens[at - 1..]) != Some("->") {
            depth -= 1;
        }
    }
    tokens.len()
}

/// Whether `tokens` call no macro, and no function but those that only work out a duration.
pub fn is_arithmetic(tokens: &TokenStream) -> bool {
    const CALLS: &str = "from_secs from_secs_f32 from_secs_f64 from_millis from_micros from_nanos \
        mul_f32 mul_f64 div_f32 div_f64 min max clamp Some";

    let tokens = Vec::from_iter(tokens.clone());
    tokens.iter().enumerate().all(|(at, token)| {
        let TokenTree::Group(group) = token else {
            return true;
        };
        let is_call = group.delimiter() == Delimiter::Parenthesis
            && match &tokens[..at] {
                [.., TokenTree::Ident(name)] => !CALLS.split(' ').any(|it| name == it),
                [.., TokenTree::Punct(last)] => last.as_char() == '>',
                before => !before.is_empty(),
            };
        !is_call && !ends_with_macro_name(&tokens[..at]) && is_arithmetic(&group.stream())
    })
}

/// Whether `tokens` may use the variable `name`: by itself, or in a format string.
pub fn uses(tokens: &TokenStream, name: &Ident) -> bool {
    uses_within(tokens, name, false)
}

fn uses_within(tokens: &TokenStream, name: &Ident, in_macro: bool) -> bool {
    let tokens = Vec::from_iter(tokens.clone());
    (0..tokens.len()).any(|at| match (&tokens[..at], &tokens[at]) {
        ([.., first, dot], TokenTree::Ident(_)) if is_punct(dot, '.') && !is_punct(first, '.') => {
            false
        }
        // A field's name, as in `Spot { x: 1.0 }`. In a macro it could mean anything.
        (_, TokenTree::Ident(_)) if !in_macro && operator(&tokens[at + 1..]) == Some(":") => false,
        (_, TokenTree::Ident(ident)) => ident.unraw() == name.unraw(),
        (before, TokenTree::Group(group)) => uses_within(
            &group.stream(),
            name,
            in_macro || ends_with_macro_name(before),
        ),
        (_, TokenTree::Literal(literal)) => {
            let (text, name) = (literal.to_string(), name.unraw().to_string());
            let mut words = text.split(|it: char| !it.is_alphanumeric() && it != '_');
            text.contains('{') && words.any(|word| word == name)
        }
        (_, TokenTree::Punct(_)) => false,
    })
}

/// The first identifier that passes `test`, which also sees the tokens before it.
pub fn find_ident(
    tokens: TokenStream,
    test: &impl Fn(&[TokenTree], &Ident) -> bool,
) -> Option<Ident> {
    let tokens = Vec::from_iter(tokens);
    tokens
        .iter()
        .enumerate()
        .find_map(|(at, token)| match token {
            TokenTree::Ident(ident) => test(&tokens[..at], ident).then(|| ident.clone()),
            TokenTree::Group(group) => find_ident(group.stream(), test),
            _ => None,
        })
}
