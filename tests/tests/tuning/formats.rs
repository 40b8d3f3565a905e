//! What `Deserialize` itself takes and refuses.

use std::time::Duration;

use crate::{EyesParams, GruntParams};

fn json(text: &str) -> Result<GruntParams, String> {
    serde_json::from_str(text).map_err(|error| error.to_string())
}

fn toml(text: &str) -> Result<GruntParams, String> {
    toml::from_str(text).map_err(|error| error.to_string())
}

#[test]
fn missing_keys_keep_their_defaults_in_nested_params_too() {
    assert_eq!(json("{}"), Ok(GruntParams::default()));
    // `sight` keeps the default that the host gave it, and not that of `EyesParams`.
    let eyes = EyesParams {
        sight: 12.0,
        blink: Duration::from_secs(3),
    };
    let expected = GruntParams {
        melee: 2.0,
        eyes,
        ..GruntParams::default()
    };
    assert_eq!(
        json(r#"{ "melee": 2, "eyes": { "blink": 3 } }"#),
        Ok(expected.clone())
    );
    assert_eq!(toml("melee = 2\n[eyes]\nblink = 3"), Ok(expected));
}

#[test]
fn a_duration_is_written_as_a_designer_would() {
    for (value, nanos) in [
        (r#""1.5s""#, 1_500_000_000),
        (r#""1500 ms""#, 1_500_000_000),
        (r#"" .25 s ""#, 250_000_000),
        (r#""0.000000001s""#, 1),
        ("1.5", 1_500_000_000),
        ("0.3", 300_000_000),
        ("2", 2_000_000_000),
        ("-0.0", 0),
        (r#""2sec""#, 2_000_000_000),
        (r#""2 Seconds""#, 2_000_000_000),
        (r#""2S""#, 2_000_000_000),
        ("\"2\u{A0}s\"", 2_000_000_000),
        (r#"".5s""#, 500_000_000),
        (r#""1.5""#, 1_500_000_000),
        (r#""1min 30s""#, 90_000_000_000),
        (r#""0.25 hours""#, 900_000_000_000),
        (r#""1MS2us3ns""#, 1_002_003),
    ] {
        let expected = Ok(Duration::from_nanos(nanos));
        assert_eq!(
            json(&format!(r#"{{ "forget": {value} }}"#)).map(|p| p.forget),
            expected
        );
        assert_eq!(
            toml(&format!("forget = {value}")).map(|p| p.forget),
            expected
        );
    }
    assert_eq!(
        toml("forget = { secs = 1, nanos = 5 }").unwrap().forget,
        Duration::new(1, 5)
    );
}

#[test]
fn durations_in_options_and_lists_are_written_alike() {
    let params = toml("grudge = '1s'\nbeats = [1, '250ms']\nwindow = [0.5, '2 s']").unwrap();
    let ms = Duration::from_millis;
    assert_eq!(
        (params.grudge, params.beats, params.window),
        (Some(ms(1000)), vec![ms(1000), ms(250)], [ms(500), ms(2000)])
    );
}

#[test]
fn a_bad_value_is_refused_with_the_reason() {
    for (text, reason) in [
        ("forget = -1", "cannot be negative"),
        ("forget = -0.5", "cannot be negative"),
        ("forget = '-2s'", "cannot be negative"),
        ("forget = nan", "cannot be NaN"),
        ("forget = -inf", "cannot be negative"),
        ("forget = '1min 30'", "expected a duration"),
        ("forget = '1,5s'", "a comma in a number"),
        ("forget = '1s 1s'", "expected a duration"),
        ("forget = [1, 5]", "expected a duration"),
        ("forget = ''", "expected a duration"),
        ("forget = '2 frames'", "expected a duration"),
        ("forget = 's'", "expected a duration"),
        ("forget = '99999999999999999999999s'", "expected a duration"),
        ("forget = true", "expected a duration"),
        ("beats = [-1]", "cannot be negative"),
        ("window = [1]", "expected 2 items"),
        ("swings = 2.5", "expected u8"),
        (
            "mele = 2",
            "unknown field `mele`, expected one of `melee`, `forget`, `type`",
        ),
        (
            "eyes.site = 2",
            "unknown field `site`, expected `sight` or `blink`",
        ),
        ("eyes = 3", "a table with the keys of `EyesParams`"),
    ] {
        let message = toml(text).unwrap_err();
        assert!(message.contains(reason), "{text}: {message}");
    }
    assert!(
        json(r#"{ "melee": 1, "melee": 2 }"#)
            .unwrap_err()
            .contains("duplicate field `melee`")
    );
}

#[test]
fn params_come_back_exactly_from_text_and_from_bytes() {
    let params = GruntParams {
        forget: Duration::MAX,
        grudge: Some(Duration::new(10, 1)),
        beats: vec![Duration::ZERO],
        ..GruntParams::default()
    };
    let text = toml::to_string(&params).unwrap();
    assert!(
        text.contains("grudge = \"10.000000001s\"\nbeats = [\"0s\"]"),
        "{text}"
    );
    assert_eq!(toml(&text), Ok(params.clone()));
    assert_eq!(
        json(&serde_json::to_string(&params).unwrap()),
        Ok(params.clone())
    );
    assert_eq!(
        postcard::from_bytes(&postcard::to_allocvec(&params).unwrap()),
        Ok(params)
    );
}
