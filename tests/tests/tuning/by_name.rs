//! Listing, reading and writing fields and boards by name.

use std::time::Duration;

use braingraph::blackboard;
use braingraph::crowd::{Crowd, Game, Mailbox};
use braingraph::prelude::*;
use braingraph::record::{Boards, Error, Record, SetField};
use serde_json::json;

use crate::{Grunt, GruntParams};

blackboard! {
    #[brain(serde)]
    pub Level {
        /// Whether anyone has seen the hero.
        alarm: bool,
        lull: Duration = 1.5s,
        #[cfg(any())]
        absent: Unknown,
    }
}

blackboard! { pub Scenery { torches: u8 = 4 } }

fn listing(record: &dyn Record) -> Vec<String> {
    let line = |name| format!("{name} = {:?}", record.field(name).unwrap());
    record
        .fields()
        .iter()
        .map(|field| line(field.name))
        .collect()
}

#[test]
fn generic_code_lists_and_reads_any_blackboard() {
    fn of<B: Brain>() -> Vec<String> {
        listing(B::default().blackboard())
    }
    assert_eq!(of::<Grunt>(), ["hits = 0", "since = 0ns"]);
    assert_eq!(of::<crate::Eyes>(), [""; 0]);
    assert_eq!(listing(&Level::default()), ["alarm = false", "lull = 1.5s"]);
    assert_eq!(
        Level::default().fields()[0].doc,
        "Whether anyone has seen the hero."
    );
}

#[test]
fn a_field_is_written_by_name_and_a_bad_write_changes_nothing() {
    let mut params = GruntParams::default();
    params.set_field("type", json!("elite")).unwrap();
    params.set_field("eyes", json!({ "blink": "2s" })).unwrap();
    let mut expected = GruntParams {
        r#type: "elite".into(),
        ..GruntParams::default()
    };
    expected.eyes.blink = Duration::from_secs(2);
    assert_eq!(params, expected);

    let mut refusal = |name, value| params.set_field(name, value).unwrap_err().to_string();
    assert_eq!(
        refusal("mele", json!(1)),
        "there is no field `mele`: did you mean `melee`?"
    );
    assert_eq!(
        refusal("eyes", json!({ "blink": 5, "sight": "far" })),
        "bad value for `eyes`: invalid type: string \"far\", expected f32"
    );
    assert_eq!(params, expected);
}

#[test]
fn shared_boards_are_reached_by_type_and_by_name() {
    let mut boards = Boards::new();
    boards.insert("scenery", Scenery::default()).unwrap();
    boards.insert("level", Level::default()).unwrap();

    boards
        .record_mut("level")
        .unwrap()
        .set_field("alarm", json!(true))
        .unwrap();
    assert!(boards.get::<Level>("level").unwrap().alarm);
    boards.get_mut::<Scenery>("scenery").unwrap().torches = 1;
    let listed: Vec<_> = boards
        .iter()
        .map(|(name, board)| format!("{name}: {}", listing(board)[0]))
        .collect();
    assert_eq!(listed, ["level: alarm = true", "scenery: torches = 1"]);

    assert!(boards.remove("level") && !boards.remove("level"));
}

#[test]
fn a_wrong_name_or_type_is_a_clear_error() {
    let mut boards = Boards::new();
    boards.insert("scenery", Scenery { torches: 1 }).unwrap();

    assert!(
        matches!(boards.insert("scenery", Scenery::default()), Err(Error::DuplicateBoard { name, .. }) if name == "scenery")
    );
    assert_eq!(
        boards.record_mut("Scenry").unwrap_err().to_string(),
        "there is no board `Scenry`: did you mean `scenery`?"
    );
    assert!(
        boards
            .get::<Level>("scenery")
            .unwrap_err()
            .to_string()
            .ends_with("::Scenery`")
    );
    let written = boards
        .record_mut("scenery")
        .unwrap()
        .set_field("torches", json!(2));
    assert!(matches!(written, Err(Error::ReadOnly { name, .. }) if name == "torches"));
    assert_eq!(boards.get::<Scenery>("scenery").unwrap().torches, 1);
}

#[test]
fn a_board_is_saved_like_a_blackboard() {
    assert_eq!(
        serde_json::to_value(Level::default()).unwrap(),
        json!({ "alarm": false, "lull": "1.5s" })
    );
    let level: Level = serde_json::from_value(json!({ "alarm": true, "removed": 1 })).unwrap();
    assert_eq!(listing(&level), ["alarm = true", "lull = 1.5s"]);
}

#[test]
fn a_crowds_blackboards_and_params_are_reached_without_their_types() {
    struct Sights;

    impl Game for Sights {
        type World<'a> = f32;
        type Body = ();
        type Context<'a> = f32;
        type Signal<'a> = ();

        fn lend(sight: &mut f32, (): (), _: &mut Mailbox<()>, think: impl FnOnce(&mut f32)) {
            think(sight);
        }
    }

    let mut crowd = Crowd::<Sights>::new();
    crowd.register::<Grunt>(GruntParams::default()).unwrap();
    let [one, other] = [(); 2].map(|()| crowd.spawn("Grunt", ()).unwrap());

    crowd
        .blackboard_mut(one)
        .unwrap()
        .set_field("hits", json!(3))
        .unwrap();
    let hits = [one, other].map(|id| listing(crowd.agent(id).unwrap().blackboard()).remove(0));
    assert_eq!(hits, ["hits = 3", "hits = 0"]);

    crowd
        .params_record_mut("Grunt")
        .unwrap()
        .set_field("eyes", json!({ "sight": 2 }))
        .unwrap();
    let mut sight = 0.0;
    crowd.with(&mut sight).frame(Duration::ZERO);
    assert_eq!(sight.to_string(), "2");
    assert_eq!(
        listing(crowd.params_record("Grunt").unwrap())[0],
        "melee = 1.5"
    );
}

#[test]
fn a_board_among_params_refuses_an_unknown_key() {
    brain! { #[brain(serde)] Keeper(c: &mut bool); params p { level: Level } state Keep { tick { *c = p.level.alarm; } } }

    let refusal = toml::from_str::<KeeperParams>("level.alram = true").unwrap_err();
    assert!(refusal.message().contains("unknown field `alram`"));
}
