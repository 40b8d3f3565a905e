//! What is no change of behaviour is no change to the diagram.

use std::time::Duration;

use braingraph::graph::Graph;

use crate::brains::{Move, Signal, World};
use crate::graph;

fn tidy() -> &'static Graph {
    graph! {
        Subject(c: &mut World);

        signals Signal;
        commands Move;
        params p { rest: Duration = 2s, reach: Vec<u8> = vec![1, 2] }
        blackboard bb { hits: u8 }

        gate !c.is("stunned");
        initial Idle;

        state Idle {
            enter { c.note("idle"); }
            exit { c.facts.clear(); }
            on Signal::Hit { damage } if damage > 1 => Attack { bb.hits += damage; }
            when c.is("near") && !p.reach.is_empty() for p.rest => Attack;
        }
        state Attack {
            sequence { repeat 2 { run Move::Claw else {} } wait 1s; }
            done => Idle;
        }
    }
}

#[track_caller]
fn assert_same(one: &Graph, other: &Graph) {
    assert_eq!(one.mermaid().to_string(), other.mermaid().to_string());
    assert_eq!(one.dot().to_string(), other.dot().to_string());
}

#[test]
fn spacing_line_breaks_and_trailing_commas() {
    let sprawling = graph! {
        Subject ( c : & mut World ) ; signals Signal ; commands Move ;
        params p {
            rest : Duration = 2s ,
            reach : Vec < u8 > = vec ! [
                1 ,
                2 ,
            ] ,
        }
        blackboard bb{hits:u8,}
        gate ! c . is ( "stunned" , ) ; initial Idle ;
        state Idle {
            enter {
                c
                    .note("idle");
            }
            exit{c.facts.clear();}
            on Signal :: Hit { damage, }
                if damage>1
                => Attack {bb.hits+=damage;}
            when c.is("near")
                &&! p.reach.is_empty()
                for p . rest=>Attack;
        }
        state Attack { sequence {
            repeat 2 {
                run Move::Claw else {
                }
            }
            wait 1s ;
        } done=>Idle; }
    };
    assert_same(tidy(), sprawling);
}

#[test]
fn comments_and_docs() {
    let commented = graph! {
        /// The brain.
        Subject(c: &mut World /* the context */);

        signals Signal; // What it hears.
        commands Move;
        params p {
            /// A param.
            rest: Duration = 2s,
            reach: Vec<u8> = vec![1, /* and */ 2]
        }
        blackboard bb { /** A field. */ hits: u8 }

        gate !c.is(/* which */ "stunned");
        initial Idle;

        /// A state.
        #[allow(dead_end)]
        state Idle {
            enter {
                // In a block.
                c.note("idle");
            }
            exit { c.facts.clear(); }
            /// A rule.
            on Signal::Hit { damage } if damage > 1 => Attack { bb.hits += damage; /* effect */ }
            when c.is("near") // In a condition.
                && !p.reach.is_empty() for p.rest => Attack;
        }
        state Attack {
            sequence { repeat 2 { /* a step */ run Move::Claw else {} } wait 1s; }
            done => Idle;
        }
    };
    assert_same(tidy(), commented);
}

#[test]
fn the_place_of_the_block_and_the_order_of_its_declarations() {
    let moved = graph! {
        pub(crate) Subject(c: &mut World);

        state Idle {
            on Signal::Hit { damage } if damage > 1 => Attack { bb.hits += damage; }
            exit { c.facts.clear(); }
            when c.is("near") && !p.reach.is_empty() for p.rest => Attack;
            enter { c.note("idle"); }
        }
        initial Idle;
        blackboard bb { hits: u8 }
        state Attack {
            done => Idle;
            sequence { repeat 2 { run Move::Claw else {} } wait 1s; }
        }
        commands Move;
        gate !c.is("stunned");
        params p { rest: Duration = 2s, reach: Vec<u8> = vec![1, 2] }
        signals Signal;
    };
    assert_ne!(tidy().root().line, moved.root().line);
    assert_same(tidy(), moved);
}

#[test]
fn the_file_that_holds_the_block() {
    let graph = tidy();
    assert!(graph.file.ends_with("layout.rs"));
    assert!(!format!("{}{}", graph.mermaid(), graph.dot()).contains("layout"));
}
