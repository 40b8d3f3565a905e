//! Text that Mermaid, HTML, Markdown or DOT would read as its own.

#![allow(non_camel_case_types, reason = "awkward names are the point")]

use braingraph::prelude::*;

use super::keeper::{Lookout, LookoutParams};
use super::{Signal, World};

brain! {
    /// States with names that mean something to Mermaid, JavaScript or Graphviz.
    pub Names(c: &mut World);

    params p { lookout: LookoutParams }

    initial note;
    when c.is("a") => any;

    state note { after 1s => state; }
    state state { after 1s => Class; }
    state Class { after 1s => default; }
    state default { after 1s => Style; }
    state Style { after std::time::Duration::ZERO => scale; }
    state scale { after 1s => CLICK; }
    state CLICK { after 1s => href; }
    state href { after 1s => classDef; }
    state classDef { after 1s => accTitle; }
    state accTitle { after 1s => accDescr; }
    state accDescr { after 1s => stateDiagram; }
    state stateDiagram { after 1s => note; }

    state any { after 1s => root; }
    state root {
        initial root_start;
        when c.is("x") => __proto__;
        state root_start { after 1s => root_end; }
        final state root_end;
    }
    state __proto__ { after 1s => constructor; }
    state constructor { after 1s => toString; }
    state toString { after 1s => direction; }
    state direction { after 1s => LR; }
    state LR { after 1s => brain; when c.is("y") => r#as; }
    state brain { embed Lookout(p.lookout); done => frame; }
    state frame { after 1s => Größe; }
    state Größe { after 1s => end; }
    state end { after 1s => initial; }
    state initial;

    state r#as { after 1s => node; }
    state node { after 1s => subgraph; }
    state subgraph { after 1s => None; }
    state None { after 1s => Self_; }
    state Self_ { after 1s => _a_; }
    state _a_ { after 1s => 狼; }
    final state 狼;
}

/// Puts each condition in a box and in a comment, since each is escaped its own way.
macro_rules! labels {
    ($c:ident, $bb:ident; $($state:ident $(if $condition:expr,)+;)+) => {
        brain! {
            /// Conditions with text that means something to a renderer.
            pub Labels($c: &mut World);

            signals Signal;
            blackboard $bb { a: u8, b: u8, seen: bool, params: Vec<u8>, direction: u8 }

            initial Loops;
            $(on Signal::Calm if $c.is(stringify!($state)) => $state;)+

            state Loops {
                on Signal::Hit { damage: 1..=3 } => Loops;
                on Signal::Hit { .. } => Loops;
                after 1s if 0 < $bb.direction => Loops;
            }
            $(state $state {
                $(on Signal::Calm if $condition => { $bb.seen = $condition; })+
                $(when $condition => Loops;)+
            })+
        }
    };
}

labels! {
    c, bb;
    Grammar
        if u8::MAX > bb.a,
        if [bb.a; 2] == [bb.b; 2],
        if c.is("ends in:"),
        if c.is("direction LR"),
        if c.is("DIRECTION  tb"),
        if c.is("[[fork]] <<choice>>"),
        if c.is("style a:#b; c"),
        if c.is("style a::b <c"),;
    Html
        if bb.a<bb.b && bb.direction>bb.a,
        if Vec::<u8>::is_empty(&bb.params),
        if c.is("a<b && c>d, Vec<Hp>"),
        if c.is("a <b"),
        if c.is("f(&params) &lt; &#60;"),
        if c.is("<img src=x onerror=f()>"),
        if c.is("</p><br><!-- a"),;
    Markdown
        if c.is("a*b*c *x > *y"),
        if c.is("_a_ __a__"),
        if c.is("`a` ```"),
        if c.is("[a](b) ![a](b)"),
        if c.is("- a ~~b~~"),
        if c.is("a\nb \\ \" \\l \\N"),
        if c.is("www.a.test a@b.test"),;
    Decoded
        if c.is("#35; #x;"),
        if c.is("%%{init: {}}%%"),
        if c.is("$$x$$"),
        if c.is("fa:fa-car"),;
    Unharmed
        if bb.a * bb.b < 9 || !bb.seen,
        if c.is("a: b {} [*] -->"),
        if c.is("in_range_of"),;
}
