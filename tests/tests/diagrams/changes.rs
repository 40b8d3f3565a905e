//! Any change of behaviour changes the diagram.

use std::collections::HashMap;
use std::time::Duration;

use braingraph::graph::Graph;

use crate::brains::{Lookout, LookoutParams, Move, Signal, Twins, TwinsParams, World};
use crate::{NO, YES, changed_lines, f, graph, page_of};

/// Asserts that each `[…]` gives a diagram of its own, once the macro `subject` has made a brain of it.
macro_rules! assert_all_differ {
    ($subject:ident: $([$($variant:tt)*])+) => {
        all_differ(&[$((stringify!($($variant)*), $subject!($($variant)*))),+])
    };
}

#[track_caller]
fn all_differ(variants: &[(&str, &Graph)]) {
    let mut seen = HashMap::new();
    for (source, graph) in variants {
        for text in [graph.mermaid().to_string(), graph.dot().to_string()] {
            let twin = seen.insert(text, source);
            assert_eq!(twin, None, "`{source}` has the same diagram");
        }
    }
}

/// The variant is the whole body.
macro_rules! body {
    ($($variant:tt)*) => {
        graph! {
            #[allow(unreachable_state, dead_end, starved)]
            Subject(c: &mut World);
            $($variant)*
        }
    };
}

/// The variant is the inside of the state `A`.
macro_rules! state {
    ($($variant:tt)*) => {
        body! {
            signals Signal;
            commands Move;
            random 1;
            initial A;
            state A { $($variant)* }
            state B { initial B1; state B1; state B2; }
            state C;
        }
    };
}

/// The variant is the steps of a sequence.
macro_rules! steps {
    ($($variant:tt)*) => { state! { sequence { $($variant)* } done => B; } };
}

#[test]
fn declarations() {
    assert_all_differ! { body:
        [state A;]
        [state A; params p { wait: Duration }]
        [state A; params p { wait: Duration = 1s }]
        [state A; params p { wait: Duration = 2s }]
        [state A; params p { wait: f32 }]
        [state A; params p { rest: f32 }]
        [state A; blackboard bb { wait: f32 }]
        [state A; blackboard bb { wait: f32 = 1.0 }]
        [state A; random 1;]
        [state A; random 2;]
        [state A; signals Signal;]
        [state A; signals Move;]
        [state A; commands Move;]
    }
}

#[test]
fn what_the_root_does() {
    assert_all_differ! { body:
        [state A;]
        [state A; gate YES;]
        [state A; gate !YES;]
        [state A; enter { f(1); }]
        [state A; exit { f(1); }]
        [state A; tick { f(1); }]
        [state A; when YES => { f(1); }]
        [state A; when YES => { f(2); }]
        [state A; after 1s => A;]
    }
}

#[test]
fn states_and_their_nesting() {
    assert_all_differ! { body:
        [initial A; state A; state B;]
        [initial B; state A; state B;]
        [initial A; state A; state C;]
        [initial A; state A; final state B;]
        [initial A; committed state A; state B;]
        [initial A; state A { state B; }]
        [initial B; state A { state B; }]
        [initial A if YES; initial B; state A; state B;]
        [initial A if !YES; initial B; state A; state B;]
        [initial B if YES; initial A; state A; state B;]
        [initial A if YES; initial B if NO; initial A; state A; state B;]
        [initial B if NO; initial A if YES; initial A; state A; state B;]
        [state P { initial A; state A; state B; }]
        [parallel state P { state A; state B; }]
        [parallel state P { state B; state A; }]
        [committed parallel state P { state A; state B; }]
    }
}

#[test]
fn blocks_and_gates() {
    assert_all_differ! { state:
        []
        [enter { f(1); }]
        [enter { f(2); }]
        [enter { f(1); f(2); }]
        [enter { f(2); f(1); }]
        [exit { f(1); }]
        [tick { f(1); }]
        [tick(dt) { f(dt); }]
        [enter { f("a b"); }]
        [enter { f("a  b"); }]
        [enter { f("%%"); }]
        [enter { f("%#37;"); }]
        [gate YES;]
        [gate NO;]
        [gate YES; state A1;]
        [state A1 { gate YES; }]
        [enter { f(1); } state A1;]
        [state A1 { enter { f(1); } }]
    }
}

#[test]
fn rules() {
    assert_all_differ! { state:
        [when YES => B;]
        [when YES => C;]
        [when YES => A;]
        [when YES => history B;]
        [when YES => deep history B;]
        [when YES => B { f(1); }]
        [when YES => B { f(2); }]
        [when YES => { f(1); }]
        [when YES for 1s => B;]
        [when YES for 2s => B;]
        [when !(YES && NO) => B;]
        [when !YES && NO => B;]
        [after 1s => B;]
        [after 1ms => B;]
        [after 1s if YES => B;]
        [on Signal::Calm => B;]
        [on Signal::Died => B;]
        [on Signal::Calm if YES => B;]
        [when YES => B; state A1;]
        [state A1 { when YES => B; }]
        [state A1 { when YES => A; }]
        [state A1 { when YES => A1; }]
    }
}

#[test]
fn the_order_of_rules() {
    assert_all_differ! { state:
        [when YES => B; when NO => C;]
        [when NO => C; when YES => B;]
        [when YES => B; when NO => B;]
        [when NO => B; when YES => B;]
        [when YES => B; when NO => { f(1); }]
        [when NO => { f(1); } when YES => B;]
        [when YES => B { f(1); } when NO => B;]
        [when YES => B; when NO => B { f(1); }]
    }
}

#[test]
fn steps() {
    assert_all_differ! { steps:
        []
        [f(1);]
        [f(1); wait 1s;]
        [wait 1s; f(1);]
        [wait 2s;]
        [wait 1s..2s;]
        [wait until YES;]
        [run Move::Claw;]
        [run Move::Slam;]
        [run Move::Claw else {}]
        [run Move::Claw else { f(1); }]
        [run Move::Claw else {} f(1);]
        [if YES { f(1); } f(2);]
        [if YES { f(1); f(2); }]
        [if YES { f(1); } else { f(2); }]
        [if YES { f(1); } else if NO { f(2); }]
        [if YES { if NO { f(1); } } else { f(2); }]
        [if YES { if NO { f(1); } else { f(2); } }]
        [repeat 2 { f(1); }]
        [repeat 3 { f(1); }]
        [loop { if YES { break; } }]
        [while YES { f(1); }]
        [goto B;]
        [goto C;]
    }
}

#[test]
fn choices() {
    assert_all_differ! { steps:
        [choose { 1 => f(1); 2 => f(2); }]
        [choose { 2 => f(2); 1 => f(1); }]
        [choose { 1 => f(1); 3 => f(2); }]
        [choose { 1 => f(1); 2 if YES => f(2); }]
        [choose { 1 => f(1); 2 => { f(2); f(3); } }]
        [choose { 1 => f(1); 2 => f(2); } f(3);]
        [choose { 1 => f(1); 2 => f(2); } else { f(3); }]
        [choose { 1 => f(1); 2 => run Move::Claw; } else {}]
        [choose { 1 => f(1); 2 => run Move::Claw else {} }]
        [choose no_repeat { 1 => f(1); 2 => f(2); }]
        [best { 1 => f(1); 2 => f(2); }]
    }
}

#[test]
fn the_variables_and_cooldown_of_a_state() {
    assert_all_differ! { body:
        [state A;]
        [state A(x: u8 = 1);]
        [state A(x: u8 = 2);]
        [state A(x: i8 = 1);]
        [state A(mut x: u8 = 1) { enter { x += 1; } }]
        [state A(y: u8 = 1);]
        [state A(x: u8 = 1, y: u8 = 1);]
        [state A { let x: u8 = 1; }]
        [state A { let x: u8 = 2; }]
        [state A { let x: u8 = 1; state B; }]
        [state A { let x: u8 = 2; state B; }]
        [state A { cooldown 1s; }]
        [state A { cooldown 2s; }]
        [state A { cooldown 1s; state B; }]
        [state A { cooldown 2s; state B; }]
    }
}

#[test]
fn the_arguments_of_targets() {
    macro_rules! source {
        ($($variant:tt)*) => { body! {
            initial A;
            state A { $($variant)* }
            state B(x: u8 = 0) { enter { f(x); } initial B1; state B1; state B2; }
        } };
    }
    assert_all_differ! { source:
        [when YES => B;]
        [when YES => B();]
        [when YES => B(1);]
        [when YES => B(2);]
        [when YES => B(1).B2;]
        [when YES => B(2).B2;]
        [when YES => history B(1);]
        [when YES => history B(2);]
        [when YES => deep history B(1);]
        [sequence { goto B(1); }]
        [sequence { goto B(2); }]
        [initial C; state C(y: u8 = 0) { enter { f(y); } }]
        [initial C(1); state C(y: u8 = 0) { enter { f(y); } }]
        [initial C(2); state C(y: u8 = 0) { enter { f(y); } }]
    }
}

#[test]
fn the_cooldowns_of_arms() {
    assert_all_differ! { steps:
        [best { 2 => f(1); 1 => f(2); }]
        [best { 2 cooldown 1s => f(1); 1 => f(2); }]
        [best { 2 cooldown 2s => f(1); 1 => f(2); }]
    }
}

#[test]
fn best_rules() {
    macro_rules! needs {
        ($($variant:tt)*) => { body! {
            $($variant)*
            state A;
            state B(x: u8 = 0) { enter { f(x); } }
        } };
    }
    assert_all_differ! { needs:
        [best { 1 => A; 1 => B; }]
        [best { 1 => B; 1 => A; }]
        [best { 2 => A; 1 => B; }]
        [best { 1 if NO => A; 1 => B; }]
        [best { 1 => A; 1 => B(1); }]
        [best { 1 => A; 1 => B(2); }]
        [best margin 1 { 1 => A; 1 => B; }]
        [best margin 2 { 1 => A; 1 => B; }]
        [best { 1 => A; 1 => B; } initial A;]
    }
}

#[test]
fn the_statements_of_a_block() {
    assert_all_differ! { state:
        [enter {}]
        [enter { if YES { f(1); } f(2); }]
        [enter { if YES { f(1); f(2); } }]
        [enter { if YES { f(1); } else { f(2); } }]
        [enter { { f(1); } f(2); }]
        [enter { { f(1); f(2); } }]
        [enter { f(|| { f(1); }); f(2); }]
        [enter { f(|| { f(1); f(2); }); }]
    }
}

#[test]
fn embedding() {
    assert_all_differ! { body:
        [params p { a: LookoutParams, b: LookoutParams } state A { embed Lookout(p.a); }]
        [params p { a: LookoutParams, b: LookoutParams } state A { embed Lookout(p.b); }]
        [params p { a: LookoutParams } state A { embed Lookout(p.a); done => A; }]
        [params p { a: LookoutParams } state A { embed Lookout(p.a); done Gone => A; }]
        [params p { a: TwinsParams } state A { embed Twins(p.a); }]
    }
}

#[test]
fn a_change_inside_an_embedded_brain_shows_in_its_host_only_if_expanded() {
    macro_rules! host {
        ($($variant:tt)*) => {{
            braingraph::brain! { Guest(c: &mut World); $($variant)* }
            body! { state A { embed Guest; } }
        }};
    }
    let one = host! { state G { after 1s => G; } };
    let other = host! { state G { after 2s => G; } };
    assert_eq!(one.mermaid().to_string(), other.mermaid().to_string());
    assert_eq!(one.dot().to_string(), other.dot().to_string());
    assert_eq!(page_of(one), page_of(other));
    let [mermaid, dot] = [
        [one, other].map(|it| it.mermaid().expanded().to_string()),
        [one, other].map(|it| it.dot().expanded().to_string()),
    ];
    assert_eq!(changed_lines(&mermaid[0], &mermaid[1]).len(), 2);
    assert_eq!(changed_lines(&dot[0], &dot[1]).len(), 2);

    let ending = host! { initial G; state G { after 1s => End; } final state End; };
    assert_eq!(
        changed_lines(&one.mermaid().to_string(), &ending.mermaid().to_string()),
        [r#"state "ends in End" as A"#]
    );
}
