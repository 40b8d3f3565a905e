//! A label is escaped only as far as it must be. `tests/e2e` shows that this is far enough.

use crate::brains::{Labels, Names, World};
use crate::{NO, YES, assert_has_line, f, graph};

/// The line for `when c.is(text)`, from after the opening quote to before the closing one.
macro_rules! in_box {
    ($text:literal) => {{
        let graph = graph! { Subject(c: &mut World); state A { when c.is($text) => A; } };
        let diagram = graph.mermaid().to_string().replace("#34;", "\"");
        let (_, text) = diagram.split_once("when c.is(\"").unwrap();
        text.rsplit_once("\") => A").unwrap().0.to_owned()
    }};
}

#[test]
fn a_condition_reads_as_it_was_written() {
    let graph = graph! {
        Subject(c: &mut World);
        params p { melee: usize }
        state A { when c.facts.len() * 2 < p.melee && !c.is("in_range_of") || NO => A; }
    };
    let line = r#"A : when c.facts.len() * 2 < p.melee && !c.is("in_range_of") || NO => A"#;
    assert_has_line(&graph.mermaid(), line);
    assert_eq!(in_box!("a: b > {} [*] -->"), "a: b > {} [*] -->");
}

#[test]
fn an_argument_of_a_macro_keeps_its_precedence() {
    macro_rules! unless {
        ($condition:expr) => {
            graph! { Subject(c: &mut World); state A { when !$condition => A; } }
        };
    }
    assert_has_line(
        &unless!(YES || NO).mermaid(),
        r#"state "when !(YES || NO) => A" as A"#,
    );
}

#[test]
fn mermaid_grammar() {
    assert_eq!(in_box!("a::b"), "a∷b");
    assert_eq!(in_box!("a:::b ∷"), "a:#58;#58;b #8759;");
    assert_eq!(in_box!("a; b::c"), "a; b::c");
    assert_eq!(in_box!("Direction lr"), "Direction#32;lr");
    assert_eq!(in_box!("direction north"), "direction north");
}

#[test]
fn a_path_stays_a_path_beside_the_word_style() {
    let graph =
        graph! { Subject(c: &mut World); state Freestyle { when u8::MAX > 1 => Freestyle; } };
    assert_has_line(
        &graph.mermaid(),
        r#"state "when u8::MAX > 1 => Freestyle" as Freestyle"#,
    );
}

#[test]
fn html() {
    assert_eq!(in_box!("a<b && c>d"), "a#60;b && c>d");
    assert_eq!(in_box!("Vec<Hp> a <b"), "Vec#60;Hp> a #60;b");
    assert_eq!(in_box!("f(&params, &bb)"), "f(#38;params, &bb)");
}

#[test]
fn markdown() {
    assert_eq!(in_box!("a*b*c"), "a#42;b#42;c");
    assert_eq!(in_box!("*x > *y"), "#42;x > #42;y");
    assert_eq!(in_box!("_a_ __a__"), "#95;a_ #95;#95;a__");
    assert_eq!(in_box!("A(_, b) if a_b"), "A(#95;, b) if a_b");
    assert_eq!(in_box!("`a`"), "#96;a#96;");
    assert_eq!(in_box!("[a](b)"), "[a#93;(b)");
    assert_eq!(in_box!("a\nb"), "a#92;nb");
}

#[test]
fn what_mermaid_decodes_or_removes() {
    assert_eq!(in_box!("#35; #x;"), "#35;35; #35;x;");
    assert_eq!(in_box!("%%{init: {}}%%"), "%#37;{init: {}}%#37;");
    assert_eq!(in_box!("$$x$$"), "$#36;x$#36;");
    assert_eq!(in_box!("fa:fa-car"), "fa#58;fa-car");
}

#[test]
#[rustfmt::skip]
fn a_line_break_in_a_literal_begins_no_line() {
    let graph = graph! {
        Subject(c: &mut World);
        state A {
            enter { f("one
B --> C"); }
            when c.is("two
B --> C") => A;
        }
    };
    assert_has_line(&graph.mermaid(), r#"%% enter: f("one#10;B --> C");"#);
    assert_has_line(
        &graph.mermaid(),
        r#"A : when c.is("two#10;B --> C") => A"#,
    );
    assert_has_line(&graph.dot(), r#"// enter: f("one\nB --> C");"#);
    assert_has_line(
        &graph.dot(),
        r#"+ "when c.is(\"two\\nB --> C\") => A\l""#,
    );
}

#[test]
fn dot_quotes_backslashes_and_entities() {
    let dot = Labels::GRAPH.dot().to_string();
    assert!(dot.contains(r#"when c.is(\"a\\nb \\\\ \\\" \\\\l \\\\N\")"#));
    assert!(dot.contains(r#"when c.is(\"f(&params) &amp;lt; &amp;#60;\")"#));
}

#[test]
fn a_name_that_mermaid_keeps_for_itself_gets_another_id() {
    let names = "note state Class default Style scale CLICK href classDef accTitle accDescr \
        stateDiagram root_start constructor toString LR any frame";
    for name in names.split(' ') {
        assert_has_line(
            &Names::GRAPH.mermaid(),
            &format!("state \"{name}\" as ({name})"),
        );
    }
    assert_has_line(&Names::GRAPH.mermaid(), "(__proto__) --> (constructor)");
    assert_has_line(&Names::GRAPH.mermaid(), "state \"root\" as (root).frame {");
    assert_has_line(&Names::GRAPH.mermaid(), "state \"Größe\" as Größe");
}
