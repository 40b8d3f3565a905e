//! Changes that both the Rust tests and the end-to-end test look at.

use braingraph::graph::Graph;
use braingraph::prelude::*;
use braingraph::review::{self, Change};
use enemies::brains::Guard;

/// The squad's guard, against its text with these pieces replaced.
fn guard_that_was(edits: &[(&str, &str)]) -> Change {
    let mut text = Guard::GRAPH.mermaid().to_string();
    for (now, before) in edits {
        assert!(text.contains(now), "the guard has no `{now}`");
        text = text.replace(now, before);
    }
    review::compare(Guard::GRAPH, &text).unwrap()
}

/// The line of the guard's text that has `piece`, with its line end.
fn line_with(piece: &str) -> String {
    let text = Guard::GRAPH.mermaid().to_string();
    let line = text.split_inclusive('\n').find(|line| line.contains(piece));
    line.expect("the guard has such a line").into()
}

pub fn guard_with_a_new_rule() -> Change {
    guard_that_was(&[(&line_with("p.forget => Search"), "")])
}

pub fn guard_with_many_edits() -> Change {
    guard_that_was(&[
        (&line_with("p.nerve &&"), ""),
        ("forget: Duration = 3s", "forget: Duration = 2s"),
        ("(cooldown 8s)", "(cooldown 5s)"),
        (
            "Ability::Hurl) => Throw",
            "Ability::Hurl) && c.is_calm() => Throw",
        ),
        ("wait 400ms", "wait 1s"),
        ("defer", "if c.is_calm()"),
    ])
}

/// One state of each kind of change, and each kind of arrow.
pub fn every_mark() -> Change {
    mod old {
        braingraph::brain! {
            pub Sentry(c: &mut u8);
            initial Watch;
            state Watch { when *c == 1 => Chase; when *c == 2 => Search; }
            state Search { after 3s => Watch; }
            state Fight { initial Chase; state Chase { after 1s => Strike; } state Strike { after 1s => Watch; } }
        }
    }
    brain! {
        Sentry(c: &mut u8);
        initial Watch;
        state Watch { when *c == 1 => Chase; }
        state Fight {
            initial Chase;
            when *c == 9 => Flee;
            when *c == 8 => { *c = 0; }
            state Chase { after 2s => Strike; }
            committed state Strike { after 1s => Watch; }
        }
        state Flee { after 5s => Watch; }
    }
    between(old::Sentry::GRAPH, Sentry::GRAPH)
}

/// What the rules of [`awkward_text`] compare with, as the source has it.
pub const AWKWARD: [&str; 6] = [
    r#""`a` ``` | <b>x</b>""#,
    r#""*a* _b_ [c](d) &amp;""#,
    r#""%%{init: {}}%% #35;""#,
    r#""direction LR $$x$$""#,
    r#""style a:#f; fa:fa-car""#,
    r#""\" ] --> end \n ∷ ::""#,
];

#[allow(
    non_camel_case_types,
    reason = "`end` and `style` are words of Mermaid"
)]
pub fn awkward_text() -> Change {
    mod old {
        braingraph::brain! { pub Talker(c: &mut String); initial end; state end { tick {} } }
    }
    brain! {
        Talker(c: &mut String);
        initial end;
        state end {
            tick {}
            when c == "`a` ``` | <b>x</b>" => style;
            when c == "*a* _b_ [c](d) &amp;" => style;
            when c == "%%{init: {}}%% #35;" => style;
        }
        state style {
            when c == "direction LR $$x$$" => end;
            when c == "style a:#f; fa:fa-car" => end;
            when c == "\" ] --> end \n ∷ ::" => end;
        }
    }
    between(old::Talker::GRAPH, Talker::GRAPH)
}

fn between(old: &Graph, new: &Graph) -> Change {
    review::compare(new, &old.mermaid().to_string()).unwrap()
}
