//! A variant is a further brain, made from its base's text.

use core::time::Duration;

use braingraph::prelude::*;

#[derive(Debug, Clone)]
pub enum Signal {
    Hit,
    Died,
}

brain! {
    /// Flinches when hit.
    #[brain(serde, id = "grunt", was = "Mook")]
    pub Grunt(log: &mut Vec<&'static str>);
    signals Signal;
    params p { cry: bool = true }
    blackboard bb { hits: u32 }
    initial Calm;
    routine Cry() { log.push("ouch"); }
    state Calm { on Signal::Hit => Hurt { bb.hits += 1; } }
    state Hurt { sequence { if p.cry { call Cry(); } } done => Calm; }

    /// Roars instead.
    pub variant Loud {
        replace routine Cry() { log.push("roar"); }
    }

    #[brain(id = "boss")]
    #[derive(PartialEq)]
    pub(crate) variant Boss {
        params { armour: u32 = 1 }
        blackboard { blocked: u32 }
        on Signal::Died => Dead;
        extend state Calm { on Signal::Hit if bb.blocked < p.armour => Block { bb.blocked += 1; } }
        replace state Hurt { enter { log.push("reels"); } after 1s => Calm; }
        routine Clang() { log.push("clang"); }
        state Block { sequence { call Clang(); } done => Calm; }
        final state Dead;
    }

    #[cfg(any())]
    variant Gone { replace state Missing; }
}

const FRAME: Duration = Duration::from_millis(10);

#[test]
fn a_variant_that_adds_no_fields_shares_its_bases_types() {
    let (params, mut log): (LoudParams, _) = (GruntParams::default(), Vec::new());
    let (mut grunt, mut loud) = (Grunt::default(), Loud::default());
    grunt.with(&params).signal(&mut log, Signal::Hit);
    grunt.with(&params).tick(&mut log, FRAME);
    loud.with(&params).signal(&mut log, Signal::Hit);
    loud.with(&params).tick(&mut log, FRAME);
    assert_eq!(log, ["ouch", "roar"]);
    let shared: &GruntBlackboard = loud.blackboard();
    assert_eq!(shared.hits, 1);
}

#[test]
fn added_rules_go_first_and_a_replaced_state_takes_the_old_ones_place() {
    let (params, mut boss, mut log) = (BossParams::default(), Boss::default(), Vec::new());
    for _ in 0..2 {
        boss.with(&params).signal(&mut log, Signal::Hit);
        boss.with(&params).tick(&mut log, FRAME);
    }
    assert_eq!(log, ["clang", "reels"]);
    assert_eq!((boss.blackboard().blocked, boss.blackboard().hits), (1, 1));
    boss.with(&params).signal(&mut log, Signal::Died);
    assert!(boss.is_in(BossState::Dead));
}

#[test]
fn a_variant_has_tables_of_its_own_and_not_its_bases_id() {
    let names: Vec<_> = Boss::GRAPH.states.iter().map(|state| state.name).collect();
    assert_eq!(names, ["Boss", "Calm", "Hurt", "Block", "Dead"]);
    assert_eq!(Grunt::GRAPH.states.len(), 3);
    assert_eq!(
        [Grunt::GRAPH.id, Loud::GRAPH.id, Boss::GRAPH.id],
        ["grunt", "Loud", "boss"]
    );
    assert_eq!([Grunt::GRAPH.was, Loud::GRAPH.was], [&["Mook"][..], &[]]);
    assert_eq!(Loud::GRAPH.root().doc, "Roars instead.");
    assert_eq!(Loud::GRAPH.header, "Loud(log: &mut Vec<&'static str>)");
    assert_eq!(Loud::GRAPH.params[0].name, "cry");
}
