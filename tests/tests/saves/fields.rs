//! A blackboard field that a patch has retyped or removed keeps its value or is named.

use braingraph::Loaded;
use braingraph::prelude::*;

use crate::formats::Way;
use crate::game::{refusal, reload};

brain! {
    #[brain(serde)]
    Old(c: &mut ());
    blackboard bb { count: i64 = 3, size: f64 = 0.5, list: Vec<u8> = vec![1, 2], maybe: Option<u8> = Some(4), plain: u8 = 5 }
    state Idle { tick {} }
}

fn old(edit: impl FnOnce(&mut OldBlackboard)) -> Old {
    let mut old = Old::new();
    edit(old.blackboard_mut());
    old
}

#[test]
fn a_retyped_field_loads_only_if_the_new_type_holds_its_value() {
    brain! {
        #[brain(serde, was = "Old")]
        Patched(c: &mut ());
        blackboard bb { count: f32, size: f32, list: (u8, i8), maybe: u16, plain: Option<i8> }
        state Idle { tick {} }
    }
    assert_eq!(
        format!("{:?}", reload::<Patched>(&Old::new()).blackboard()),
        "PatchedBlackboard { count: 3.0, size: 0.5, list: (1, 2), maybe: 4, plain: Some(5) }"
    );
    for (old, cause) in [
        (
            old(|bb| bb.count = 16_777_217),
            "`count`: an `f32` cannot hold 16777217.0 exactly",
        ),
        (
            old(|bb| bb.count = -i64::MAX),
            "`count`: a float cannot hold -9223372036854775807 exactly",
        ),
        (
            old(|bb| bb.size = 1.0 / 3.0),
            "`size`: an `f32` cannot hold 0.3333333333333333 exactly",
        ),
        (
            old(|bb| bb.size = 1e300),
            "`size`: an `f32` cannot hold 1e300 exactly",
        ),
        (
            old(|bb| bb.list.push(3)),
            "`list`: 3 items were saved, and there is room for 2",
        ),
        (
            old(|bb| bb.list[1] = 200),
            "`list.1`: invalid value: integer `200`",
        ),
        (old(|bb| bb.maybe = None), "`maybe`: invalid type"),
        (
            old(|bb| bb.plain = 128),
            "`plain`: invalid value: integer `128`",
        ),
    ] {
        let message = refusal::<Patched>(&old);
        assert!(message.contains(cause), "{message}");
    }
}

#[test]
fn a_removed_field_is_dropped_from_a_text_save_and_named_in_a_binary_one() {
    brain! {
        #[brain(serde, was = "Old")]
        Patched(c: &mut ());
        blackboard bb { count: i64, size: f64, list: Vec<u8>, maybe: Option<u8> }
        state Idle { tick {} }
    }
    for way in Way::all() {
        let Loaded(new) = way.pass::<Loaded<Patched>>(&Old::new());
        if way.0.is_text() {
            assert_eq!(new.unwrap().blackboard().count, 3);
        } else {
            assert!(
                new.unwrap_err()
                    .to_string()
                    .contains("field `plain` no longer exists")
            );
        }
    }
}

#[test]
fn a_skipped_field_ignores_what_was_saved_and_a_renamed_one_keeps_it() {
    brain! {
        #[brain(serde, was = "Old")]
        Patched(c: &mut ());
        blackboard bb {
            #[brain(was = "count")] total: i64,
            #[serde(alias = "size")] width: f64,
            #[serde(skip)] list: (),
            #[serde(skip)] maybe: u8 = 9,
            plain: u8,
        }
        state Idle { tick {} }
    }
    assert_eq!(
        format!("{:?}", reload::<Patched>(&Old::new()).blackboard()),
        "PatchedBlackboard { total: 3, width: 0.5, list: (), maybe: 9, plain: 5 }"
    );
}

#[test]
fn a_record_in_a_box_is_read_as_exactly_as_any_field() {
    brain! {
        #[brain(serde)] Wide(c: &mut ());
        params p { reach: f32 }
        blackboard bb { size: f64, twin: Option<Box<WideBlackboard>>, tuned: Box<WideParams> }
        state Idle { tick {} }
    }
    brain! {
        #[brain(serde, was = "Wide")] Narrow(c: &mut ());
        blackboard bb { size: f32, twin: Option<Box<NarrowBlackboard>>, tuned: Box<WideParams> }
        state Idle { tick {} }
    }
    let wide = |size| {
        let mut wide = Wide::new();
        let bb = wide.blackboard_mut();
        bb.tuned.reach = f32::NAN;
        bb.twin = Some(Box::new(WideBlackboard { size, ..bb.clone() }));
        wide
    };
    let narrow = reload::<Narrow>(&wide(0.5));
    let twin = narrow.blackboard().twin.as_ref().unwrap();
    assert_eq!(format!("{} {}", twin.size, twin.tuned.reach), "0.5 NaN");

    let save = serde_json::to_string(&wide(1.0 / 3.0)).unwrap();
    let error = serde_json::from_str::<Narrow>(&save)
        .unwrap_err()
        .to_string();
    assert!(
        error.contains("`twin.size`: an `f32` cannot hold"),
        "{error}"
    );
}
