//! `#[cfg]`, `#[cfg_attr]` and old names. Here `test` holds, and `not(test)` does not.

use std::time::Duration;

use braingraph::blackboard;
use braingraph::prelude::*;

type Log = Vec<&'static str>;

brain! {
    #[cfg_attr(test, brain(id = "kept", was = "Before"), allow(dead_end))]
    #[cfg_attr(not(test), brain(id = "dropped"))]
    Switched(c: &mut Log);
    #[cfg(not(test))]
    commands Missing;
    #[cfg(not(test))]
    blackboard bb { other: Missing }
    #[cfg(test)]
    blackboard bb {
        #[cfg(not(test))]
        word: Missing,
        #[cfg(test)]
        #[brain(was = "text", was = "name")]
        word: &'static str = "field",
    }
    #[cfg(not(test))]
    initial Cheat;
    initial Play;
    #[cfg(not(test))]
    when missing() => Cheat;

    #[cfg(not(test))]
    state Cheat { #[cfg(test)] state Inner { tick { missing(); } } }
    #[cfg(not(test))]
    state Play;
    #[cfg(test)]
    #[cfg_attr(true, brain(was = "Game"), doc = "Plays.")]
    state Play {
        #[cfg(false)]
        enter { missing(); }
        #[cfg(true)]
        enter { c.push("enter"); }
        sequence {
            #[cfg(test)]
            #[cfg(false)]
            run Missing;
            #[cfg(test)]
            c.push(bb.word);
            #[cfg_attr(test, cfg(false))]
            if missing() { goto Cheat; } else { missing(); }
            best {
                #[cfg(not(test))]
                9 => goto Cheat,
                #[cfg(all(test, not(false)),)]
                2 => c.push("arm"),
                1 => c.push("worst"),
            }
        }
        #[cfg(test)]
        done => End;
    }
    final state End;
}

#[test]
fn cfg_removes_lines_fields_steps_and_arms() {
    let (mut brain, mut log) = (Switched::new(), Log::new());
    brain.tick(&mut log, Duration::ZERO);
    assert_eq!(log, ["enter", "field", "arm"]);
    assert_eq!(
        SwitchedState::ALL,
        [SwitchedState::Play, SwitchedState::End]
    );
    let graph = Switched::GRAPH;
    assert_eq!((graph.rules.len(), graph.commands), (1, None));
}

#[test]
fn cfg_attr_gives_options_and_old_names_reach_the_tables() {
    let graph = Switched::GRAPH;
    assert_eq!((graph.id, graph.was), ("kept", &["Before"][..]));
    let play = &graph.states[1];
    assert_eq!((play.doc, play.was), ("Plays.", &["Game"][..]));
    assert_eq!(graph.blackboard[0].was, ["text", "name"]);
    assert!(std::ptr::eq(SwitchedState::GRAPH, graph));
}

#[test]
fn a_blackboard_takes_cfg_attr() {
    blackboard! {
        #[cfg_attr(test, brain(serde))]
        Level {
            #[cfg_attr(test, serde(alias = "siren"))]
            alarm: bool,
            #[cfg(not(test))]
            gone: Missing,
        }
    }
    let level: Level = serde_json::from_str(r#"{"alarm": true}"#).unwrap();
    assert!(level.alarm);
    let fields = braingraph::record::Record::fields(&level);
    assert_eq!((fields.len(), fields[0].was), (1, &["siren"][..]));
}

#[test]
fn cfg_works_in_a_macro_and_through_another_path_to_the_library() {
    use braingraph as renamed;

    macro_rules! make {
        ($name:ident, $predicate:meta, $amount:expr) => {
            brain! {
                #[brain(crate = renamed)]
                $name(c: &mut u32);
                state Only { sequence { #[cfg($predicate)] *c += 2 * $amount; *c += 1; } }
            }
        };
    }
    make!(With, test, 1 + 2);
    make!(Without, not(test), 1 + 2);
    brain! {
        #[cfg(not(test))]
        #[brain(crate = missing)]
        With(c: &mut u32);
        initial Nowhere;
    }
    let (mut with, mut without) = (0, 0);
    With::new().tick(&mut with, Duration::ZERO);
    Without::new().tick(&mut without, Duration::ZERO);
    assert_eq!((with, without), (7, 1));
}
