//! What is written without an error is read as the same values.

use std::collections::BTreeMap;
use std::fmt::Debug;
use std::time::Duration;

use braingraph::blackboard;
use fastrand::Rng;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(default)]
pub struct Own {
    range: Option<f32>,
    exact: f64,
    boxed: Box<Inner>,
}

impl Default for Own {
    fn default() -> Self {
        Self {
            range: Some(1.0),
            exact: 0.0,
            boxed: Box::default(),
        }
    }
}

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub enum Order {
    #[default]
    Hold,
    Go(f32, u64),
    Chase {
        limit: Option<f32>,
    },
}

#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(tag = "kind", deny_unknown_fields)]
pub enum Tagged {
    Ring {
        radius: f32,
        label: String,
        limit: Option<u8>,
    },
}

blackboard! { #[brain(serde)] pub Inner { potion: Option<u32> = Some(3), far: f32, label: String } }

blackboard! {
    #[brain(serde)]
    pub Board {
        nearest: Option<f32> = Some(2.0),
        rest: Option<Duration> = Some(Duration::ZERO),
        own: Own,
        orders: Vec<Order>,
        tagged: Vec<Tagged>,
        inner: Inner,
        scores: BTreeMap<String, f32>,
    }
}

fn float(rng: &mut Rng) -> f32 {
    let any = f32::from_bits(rng.u32(..));
    [
        f32::INFINITY,
        f32::NEG_INFINITY,
        f32::NAN,
        f32::MAX,
        0.1,
        any,
        any,
    ][rng.usize(..7)]
}

fn label(rng: &mut Rng) -> String {
    ["inf", "$inf", "NaN", "none", "$none", "1.5", ""][rng.usize(..7)].into()
}

fn inner(rng: &mut Rng) -> Inner {
    Inner {
        potion: rng.bool().then(|| rng.u32(..)),
        far: float(rng),
        label: label(rng),
    }
}

fn board(rng: &mut Rng) -> Board {
    Board {
        nearest: rng.bool().then(|| float(rng)),
        rest: rng
            .bool()
            .then(|| Duration::from_nanos(rng.u64(..) >> rng.u32(..64))),
        own: Own {
            range: rng.bool().then(|| float(rng)),
            exact: [0.1, 1e300, f64::INFINITY][rng.usize(..3)],
            boxed: Box::new(inner(rng)),
        },
        orders: vec![
            Order::Hold,
            Order::Go(float(rng), rng.u64(..1 << 63)),
            Order::Chase {
                limit: rng.bool().then(|| float(rng)),
            },
        ],
        tagged: vec![Tagged::Ring {
            radius: float(rng),
            label: label(rng),
            limit: rng.bool().then_some(1),
        }],
        inner: inner(rng),
        scores: [(label(rng), float(rng))].into(),
    }
}

/// Compares the `Debug` text, in which NaN equals NaN.
fn check<T: Debug + Serialize + DeserializeOwned>(value: &T, formats: &[&str]) {
    for &format in formats {
        let back: T = match format {
            "json" => serde_json::from_str(&serde_json::to_string(value).unwrap()).unwrap(),
            "toml" => toml::from_str(&toml::to_string(value).unwrap()).unwrap(),
            "ron" => ron::from_str(&ron::to_string(value).unwrap()).unwrap(),
            "msgpack" => rmp_serde::from_slice(&rmp_serde::to_vec(value).unwrap()).unwrap(),
            other => panic!("no format {other}"),
        };
        assert_eq!(format!("{back:?}"), format!("{value:?}"), "{format}");
    }
}

#[test]
fn a_blackboard_comes_back_bare_and_through_serdes_buffer() {
    #[derive(Debug, Serialize, Deserialize)]
    #[serde(tag = "kind")]
    enum InTag {
        Level { board: Board },
    }

    #[derive(Debug, Serialize, Deserialize)]
    struct Flattened {
        #[serde(flatten)]
        board: Board,
    }

    for seed in 0..200 {
        let board = board(&mut Rng::with_seed(seed));
        check(&board, &["json", "toml", "ron", "msgpack"]);
        check(
            &Flattened {
                board: board.clone(),
            },
            &["json", "toml"],
        );
        check(
            &InTag::Level {
                board: board.clone(),
            },
            &["json", "toml"],
        );
        // MessagePack is written as a binary format, and the buffer then claims to be text.
        let inner = Inner {
            label: String::new(),
            ..board.inner
        };
        let board = Board {
            nearest: board.nearest,
            rest: board.rest,
            inner,
            ..Board::default()
        };
        check(&InTag::Level { board }, &["msgpack"]);
    }
}

#[test]
fn only_a_format_with_no_none_gets_the_list_of_keys() {
    let inner = Inner {
        potion: None,
        far: f32::INFINITY,
        label: "a".into(),
    };
    assert_eq!(
        toml::to_string(&inner).unwrap(),
        "far = \"inf\"\nlabel = \"a\"\n\"$none\" = [\"potion\"]\n"
    );
    assert_eq!(
        serde_json::to_string(&inner).unwrap(),
        r#"{"potion":null,"far":"inf","label":"a"}"#
    );
    assert_eq!(
        ron::to_string(&inner).unwrap(),
        r#"(potion:None,far:"inf",label:"a")"#
    );
}

#[test]
fn a_none_that_toml_cannot_keep_is_an_error() {
    blackboard! {
        #[brain(serde)]
        Gaps { by_name: BTreeMap<String, Option<u8>>, list: Vec<Option<u8>>, order: Option<Result<Option<u8>, u8>> }
    }

    for gaps in [
        Gaps {
            by_name: [("a".into(), None)].into(),
            ..Gaps::default()
        },
        Gaps {
            list: vec![None],
            ..Gaps::default()
        },
        Gaps {
            order: Some(Ok(None)),
            ..Gaps::default()
        },
    ] {
        assert!(toml::Table::try_from(&gaps).is_err(), "{gaps:?}");
        let message = toml::to_string(&gaps).unwrap_err().to_string();
        assert!(message.contains("None"), "{gaps:?}: {message}");
    }
}
