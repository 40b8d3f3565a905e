//! Whatever was written without an error loads as the same values.

use std::collections::BTreeMap;
use std::ffi::CString;
use std::time::Duration;

use braingraph::prelude::*;
use fastrand::Rng;
use serde::{Deserialize, Serialize};

use crate::formats::{Format, Way, Wrap};

/// Every shape in serde's data model.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
enum Any {
    #[default]
    Nothing,
    Unit(()),
    Bool(bool),
    Signed(i8, i64, i128),
    Unsigned(u8, u64, u128),
    Floats {
        narrow: f32,
        wide: f64,
    },
    Text(char, String),
    Bytes(CString),
    Maybe(Option<Box<Any>>),
    #[expect(clippy::option_option, reason = "JSON alone cannot tell these apart")]
    Twice(Option<Option<()>>, Option<Option<f32>>),
    List(Vec<Any>),
    Named(BTreeMap<String, Any>),
    Keyed(BTreeMap<(i8, Option<bool>), Any>),
    Time(Duration),
    Tagged(Tagged),
    Flat {
        name: String,
        #[serde(flatten)]
        rest: Rest,
    },
}

#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(tag = "kind")]
enum Tagged {
    Near { far: Option<f32> },
    Gone,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
struct Rest {
    z: Option<u8>,
    a: f32,
}

brain! {
    #[brain(serde)]
    Hoard(c: &mut ());
    blackboard bb { any: Any, near: Option<f32> = Some(1.0), word: Option<String> = Some("x".into()), nap: Option<Duration> }
    state Idle { tick {} }
}

fn float(rng: &mut Rng) -> f64 {
    let edges = [
        0.0,
        -0.0,
        0.1,
        1e-8,
        1e14,
        5e-324,
        f64::MAX,
        f64::NAN,
        f64::INFINITY,
        f64::NEG_INFINITY,
    ];
    match rng.u8(..4) {
        0 => rng.choice(edges).unwrap(),
        1 => f64::from_bits(rng.u64(..)),
        2 => rng.f32().into(),
        _ => format!("{}e{}", rng.i64(..) >> rng.u8(10..64), rng.i8(-25..12))
            .parse()
            .unwrap(),
    }
}

#[expect(clippy::cast_possible_truncation, reason = "any `f32` will do")]
fn narrow(rng: &mut Rng) -> f32 {
    if rng.bool() {
        float(rng) as f32
    } else {
        f32::from_bits(rng.u32(..))
    }
}

fn text(rng: &mut Rng) -> String {
    let words = [
        "", "$", "$$", "$none", "$some", "$map", "$1", "none", "a.b", "\"\\\n\0", "é🐀", "2s",
    ];
    rng.choice(words).unwrap().into()
}

fn any(rng: &mut Rng, depth: u8) -> Any {
    let (shift, count) = (rng.u8(..128), rng.u8(..4));
    let inner = |rng: &mut Rng| any(rng, depth - 1);
    match rng.u8(..if depth == 0 { 13 } else { 24 }) {
        0 => Any::Nothing,
        1 => Any::Unit(()),
        2 => Any::Bool(rng.bool()),
        3 => Any::Signed(rng.i8(..), rng.i64(..), rng.i128(..) >> shift),
        4 => Any::Unsigned(rng.u8(..), rng.u64(..), rng.u128(..) >> shift),
        5 | 6 => Any::Floats {
            narrow: narrow(rng),
            wide: float(rng),
        },
        7 => Any::Text(if rng.bool() { '$' } else { rng.char(..) }, text(rng)),
        8 => Any::Bytes(CString::new(vec![rng.u8(1..); count.into()]).unwrap()),
        9 => Any::Twice(
            rng.bool().then(|| rng.bool().then_some(())),
            rng.bool().then(|| rng.bool().then(|| narrow(rng))),
        ),
        10 => Any::Time(Duration::new(rng.u64(..), rng.u32(..1_000_000_000))),
        11 if count == 0 => Any::Tagged(Tagged::Gone),
        11 => Any::Tagged(Tagged::Near {
            far: rng.bool().then(|| narrow(rng)),
        }),
        12 => Any::Flat {
            name: text(rng),
            rest: Rest {
                z: rng.bool().then_some(1),
                a: narrow(rng),
            },
        },
        13 | 14 => Any::Maybe(rng.bool().then(|| inner(rng).into())),
        15..18 => Any::Named((0..count).map(|_| (text(rng), inner(rng))).collect()),
        18 | 19 => Any::Keyed(
            (0..count)
                .map(|_| ((rng.i8(..), rng.bool().then_some(true)), inner(rng)))
                .collect(),
        ),
        _ => Any::List((0..count).map(|_| inner(rng)).collect()),
    }
}

/// `Debug` tells every two floats apart, but for NaNs.
fn assert_survives(way: Way, hoard: &Hoard) {
    let loaded: Hoard = way.pass(hoard);
    assert_eq!(
        format!("{:?}", loaded.blackboard()),
        format!("{:?}", hoard.blackboard()),
        "{way:?}"
    );
}

#[test]
fn random_values_survive_every_format_and_wrapper() {
    for seed in 0..40 {
        let (rng, mut hoard) = (&mut Rng::with_seed(seed), Hoard::new());
        for way in Way::all() {
            *hoard.blackboard_mut() = HoardBlackboard {
                any: Any::List((0..3).map(|_| any(rng, 3)).collect()),
                near: rng.bool().then(|| narrow(rng)),
                word: rng.bool().then(|| text(rng)),
                nap: rng
                    .bool()
                    .then(|| Duration::new(rng.u64(..), rng.u32(..1_000_000_000))),
            };
            assert_survives(way, &hoard);
        }
    }
}

#[test]
fn floats_survive_the_text_formats() {
    let (rng, mut hoard) = (&mut Rng::with_seed(1), Hoard::new());
    let floats = (0..5000).map(|_| Any::Floats {
        narrow: narrow(rng),
        wide: float(rng),
    });
    // Its shortest digits, read as an `f64` and then narrowed, give its neighbour.
    let rounded_twice = Any::Floats {
        narrow: 7.038_531e-26,
        wide: 0.0,
    };
    hoard.blackboard_mut().any = Any::List(floats.chain([rounded_twice]).collect());
    for format in [Format::Json, Format::Ron, Format::Toml] {
        assert_survives(Way(format, Wrap::Bare), &hoard);
    }
}

#[test]
fn a_value_too_deep_to_load_is_refused_when_it_is_written() {
    for way in Way::all() {
        let (mut hoard, mut deepest, mut depth) = (Hoard::new(), Hoard::new(), 0);
        while way.write(&hoard).is_ok() {
            (deepest, depth) = (hoard.clone(), depth + 1);
            let any = &mut hoard.blackboard_mut().any;
            *any = Any::Named([("in".into(), std::mem::take(any))].into());
            assert!(depth < 40, "{way:?}");
        }
        assert!(depth > 20, "{way:?}");
        assert_survives(way, &deepest);
    }
}

#[test]
fn a_float_from_serde_json_with_arbitrary_precision_is_read() {
    let mut save = serde_json::to_value(Hoard::new()).unwrap();
    save["saved_brain"]["blackboard"]["near"] =
        serde_json::json!({ "$serde_json::private::Number": "2.5" });
    let loaded: Hoard = Way(Format::Json, Wrap::Bare)
        .read(save.to_string().as_bytes())
        .unwrap();
    assert_eq!(loaded.blackboard().near, Some(2.5));
}
