//! Every form of the header.

use std::fmt::Write;

use braingraph::prelude::*;

use crate::rig::ms;

#[test]
fn one_generic_brain_runs_in_several_contexts() {
    brain! {
        Pusher<C: Extend<u8>>(c: &mut C);
        blackboard bb { next: u8 }
        state A { tick { c.extend([bb.next]); bb.next += 1; } }
    }
    let mut brain = Pusher::new();
    let (mut list, mut set) = (Vec::<u8>::new(), std::collections::BTreeSet::<u8>::new());
    brain.tick(&mut list, ms(1));
    brain.tick(&mut set, ms(1));
    assert_eq!((list, set), (vec![0], [1].into()));
}

struct Borrowing<'a>(&'a mut String);

impl Write for Borrowing<'_> {
    fn write_str(&mut self, text: &str) -> std::fmt::Result {
        self.0.write_str(text)
    }
}

#[test]
fn a_dyn_context_may_borrow() {
    brain! {
        Writer(c: &mut dyn Write);
        state A { tick { c.write_str("tick").unwrap(); } }
    }
    let mut text = String::new();
    let mut borrowed = Borrowing(&mut text);
    let context: &mut dyn Write = &mut borrowed;
    Writer::new().tick(context, ms(1));
    Writer::new().tick(&mut text, ms(1));
    assert_eq!(text, "ticktick");
}

#[test]
fn where_clauses_const_generics_and_unsized_contexts() {
    brain! {
        Filler<T, const N: usize>(c: &mut [T; N]) where T: From<u8> + Copy;
        state A { tick { *c = [T::from(7); N]; } }
    }
    brain! {
        Loose<C>(c: &mut C) where C: AsMut<[u32]> + ?Sized;
        state A { tick { c.as_mut()[0] += 1; } }
    }
    let mut numbers = [0_u32; 2];
    Filler::new().tick(&mut numbers, ms(1));
    Loose::new().tick(&mut numbers[..], ms(1));
    assert_eq!(numbers, [8, 7]);
}

struct Frame<'a, T> {
    log: &'a mut Vec<T>,
}

impl<T: From<u8>> Execute<u8> for Frame<'_, T> {
    fn start(&mut self, command: &u8) -> Status {
        self.log.push((*command).into());
        Status::Running
    }

    fn poll(&mut self, _: &u8) -> Status {
        Status::Done
    }

    fn cancel(&mut self, _: &u8) {}
}

#[test]
fn a_brain_outlives_the_lifetimes_of_its_context() {
    brain! {
        Elided(c: &mut Frame<'_, u32>);
        commands u8;
        state A { sequence { run 1; run 2; } }
    }
    brain! {
        Spelt<'a, T: From<u8> + 'a>(c: &mut Frame<'a, T>);
        state A { embed Generic; }
    }
    brain! {
        Generic<C>(c: &mut C);
        commands u8;
        state A { sequence { run 3; run 4; } }
    }
    let (mut elided, mut spelt) = (Elided::new(), Spelt::new());
    for expected in [[1, 3], [2, 4]] {
        let mut log = Vec::new();
        elided.tick(&mut Frame { log: &mut log }, ms(1));
        spelt.tick(&mut Frame { log: &mut log }, ms(1));
        assert_eq!(log, expected);
    }
}

#[test]
fn a_signal_may_borrow_and_be_raised_again() {
    #[derive(Debug, Clone)]
    enum Heard<'a> {
        Line(&'a str),
        Word(&'a str),
    }
    brain! {
        Splitter(c: &mut Vec<String>);
        signals out: Heard<'_>;
        on Heard::Line(line) => { for word in line.split(' ') { out.raise(Heard::Word(word)); } }
        state A { embed Keeper; }
    }
    brain! {
        Keeper(c: &mut Vec<String>);
        signals Heard<'_>;
        state A { on Heard::Word(word) if word.len() > 1 => { c.push(word.to_owned()); } }
    }
    let (mut brain, mut words) = (Splitter::new(), Vec::new());
    brain.signal(&mut words, Heard::Line(&String::from("to a keep")));
    assert_eq!(words, ["to", "keep"]);
}

mod renamed {
    pub use braingraph as engine;

    engine::brain! {
        /// Stands watch.
        #[brain(id = "E042", crate = engine)]
        #[allow(dead_end, non_camel_case_types)]
        pub(super) night_watch(c: &mut ());
        /// On the wall.
        state Posted;
    }
}

#[test]
fn attributes_and_docs_reach_the_generated_items() {
    let graph = renamed::night_watch::GRAPH;
    assert_eq!((graph.name, graph.id), ("night_watch", "E042"));
    assert_eq!(
        (graph.root().doc, graph.states[1].doc),
        ("Stands watch.", "On the wall.")
    );
}

#[test]
fn cfg_on_the_header_removes_the_whole_brain() {
    brain! {
        #[cfg(not(test))]
        Twin(c: &mut Missing);
        params p { x: Missing }
        state Gone;
    }
    brain! {
        #[cfg(test)]
        Twin(c: &mut ());
        state Kept;
    }
    assert_eq!(TwinState::ALL, [TwinState::Kept]);
    assert_eq!(Twin::GRAPH.id, "Twin");
}
