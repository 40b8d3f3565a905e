//! Numbers and options as people type them, also inside the user's own types.

use std::time::Duration;

use braingraph::prelude::*;
use braingraph::record::SetField;
use serde::{Deserialize, Serialize};
use serde_json::json;

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Cone {
    angle: f32,
    offset: (i8, i8),
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub enum Gait {
    Walk,
    Follow(Option<f32>),
    Run { limit: Option<f32> },
}

brain! {
    #[brain(serde)]
    #[derive(PartialEq)]
    Dog(c: &mut f32);
    params p {
        leash: Option<f32> = Some(5.0),
        nap: Option<Duration> = Some(Duration::ZERO),
        name: Option<String>,
        gait: Option<Gait> = Some(Gait::Walk),
        cone: Option<Cone> = Some(Cone::default()),
        steps: Option<Vec<Option<f32>>>,
        barks: bool,
    }
    state Sit { tick { *c = p.leash.unwrap_or(0.0); } }
}

brain! {
    #[brain(serde)]
    Owner(c: &mut f32);
    params p { dog: DogParams }
    state Walk { embed Dog(p.dog); }
}

fn dog(text: &str) -> Result<DogParams, String> {
    toml::from_str(text).map_err(|error| error.message().into())
}

#[test]
fn the_word_none_switches_an_option_off_unless_its_type_takes_the_word() {
    let text = "leash = 'none'\nnap = 'None'\nname = 'none'\ngait = 'none'\ncone = 'none'";
    let expected = DogParams {
        leash: None,
        nap: None,
        name: Some("none".into()),
        gait: None,
        cone: None,
        ..DogParams::default()
    };
    assert_eq!(dog(text), Ok(expected.clone()));
    let owner: OwnerParams = toml::from_str(&format!("[dog]\n{text}")).unwrap();
    assert_eq!(owner.dog, expected);

    let mut params = DogParams::default();
    params.set_field("leash", json!("none")).unwrap();
    assert_eq!(params.leash, None);
}

#[test]
fn the_word_none_deeper_in_a_value_does_not_switch_the_whole_off() {
    for text in [
        "steps = ['none']",
        "cone = { angle = 'none', offset = [0, 0] }",
        "gait = { Follow = 'none' }",
        "barks = 'none'",
    ] {
        assert!(dog(text).unwrap_err().contains("string \"none\""), "{text}");
    }
}

#[test]
fn values_in_quotes_and_infinity_are_read() {
    let params = dog(
        "leash = inf\nnap = inf\nbarks = 'True'\ncone = { angle = ' 1.5', offset = ['-1', '2'] }",
    )
    .unwrap();
    let expected = DogParams {
        leash: Some(f32::INFINITY),
        nap: Some(Duration::MAX),
        barks: true,
        cone: Some(Cone {
            angle: 1.5,
            offset: (-1, 2),
        }),
        ..DogParams::default()
    };
    assert_eq!(params, expected);
    assert_eq!(dog("nap = 'inf'").unwrap().nap, Some(Duration::MAX));
}

#[test]
fn bad_numbers_are_refused_inside_the_users_types_and_by_name() {
    for (text, reason) in [
        ("cone = { angle = nan, offset = [0, 0] }", "cannot be NaN"),
        (
            "cone = { angle = -1e39, offset = [0, 0] }",
            "too large for f32",
        ),
        (
            "cone = { angle = 1, offset = [0, 0, 1] }",
            "expected 2 items, and found 3",
        ),
        ("gait = { Run = { limt = 1 } }", "unknown field `limt`"),
        ("gait = { Follow = 'NaN' }", "cannot be NaN"),
    ] {
        assert!(dog(text).unwrap_err().contains(reason), "{text}");
    }
    let mut params = DogParams::default();
    for (name, value) in [
        ("leash", json!(1e39)),
        ("leash", json!("nan")),
        ("nap", json!([1, 5])),
    ] {
        assert!(params.set_field(name, value).is_err());
    }
    assert_eq!(params, DogParams::default());

    params.leash = Some(f32::NAN);
    assert!(
        serde_json::to_string(&params)
            .unwrap_err()
            .to_string()
            .contains("cannot be NaN")
    );
}
