//! Reading a params file once.

use std::fs;
use std::time::Duration;

use braingraph::tuning::{self, Error};

use crate::{EyesParams, GruntParams};

fn load(bytes: impl AsRef<[u8]>) -> Result<GruntParams, Error> {
    let directory = tempfile::tempdir().unwrap();
    let path = directory.path().join("grunt.toml");
    fs::write(&path, bytes).unwrap();
    tuning::load(path)
}

/// Every release must load this file as it is: never edit it.
#[test]
fn the_first_form_of_params_file_loads() {
    let ms = Duration::from_millis;
    let expected = GruntParams {
        melee: 2.0,
        forget: ms(1500),
        r#type: "veteran".into(),
        swings: 2,
        grudge: Some(ms(1500)),
        beats: vec![ms(1500), ms(2000)],
        window: [ms(250), ms(1000)],
        eyes: EyesParams {
            sight: 9.5,
            blink: ms(1000),
        },
    };
    assert_eq!(tuning::load("tests/tuning/fixtures/v1.toml"), Ok(expected));
}

#[test]
fn a_byte_order_mark_and_windows_line_ends_change_nothing() {
    let windows = |text: &str| format!("\u{FEFF}{}", text.replace('\n', "\r\n"));
    let good = "melee = 3\ntype = \"\"\"a\nb\"\"\"\n";
    assert_eq!(load(windows(good)).unwrap(), load(good).unwrap());

    let error = load(windows("melee = 3\n\nforget = -1\n")).unwrap_err();
    assert_eq!((error.line(), error.key()), (Some(3), Some("forget")));
}

#[test]
fn an_error_gives_the_file_the_line_and_the_key() {
    for (text, line, key, reason) in [
        (
            "melee = 1\nmele = 2\n",
            2,
            "mele",
            "unknown field `mele`, expected one of `melee`",
        ),
        ("# Far.\n\nmelee = 'far'\n", 3, "melee", "expected f32"),
        ("swings = 300\n", 1, "swings", "expected u8"),
        (
            "melee = 1\n[eyes]\nsight = 1\nblink = -2\n",
            4,
            "eyes.blink",
            "cannot be negative",
        ),
        ("[eyes]\nsite = 1\n", 2, "eyes.site", "unknown field"),
        ("melee = 1\n[ears]\nrange = 1\n", 2, "ears", "unknown field"),
        (
            "beats = [\n  1,\n  -1,\n]\n",
            3,
            "beats[1]",
            "cannot be negative",
        ),
        ("melee = 1\nmelee = 2\n", 2, "melee", "duplicate"),
        (
            "forget = 1.5s\n",
            1,
            "forget",
            "needs quotes: write \"1.5s\"",
        ),
        ("beats = [1,2 s]", 1, "beats", "needs quotes: write \"2 s\""),
        ("\nmelee = nan", 2, "melee", "cannot be NaN"),
        (
            "[eyes]\nsight = 1e39",
            2,
            "eyes.sight",
            "1e39 is too large for f32",
        ),
        ("melee = '1e999'", 1, "melee", "too large"),
        ("melee = 1e999", 1, "melee", "overflow"),
        ("swings = '300'", 1, "swings", "expected u8"),
        ("melee = 0,5", 1, "melee", "a comma in a number"),
        ("melee = '0,5'", 1, "melee", "a comma in a number"),
        ("forget = '0,5s'", 1, "forget", "a comma in a number"),
        ("forget = '1\u{A0}500 ms'", 1, "forget", "no-break space"),
        ("melee =\u{A0}2", 1, "melee", "no-break space"),
        ("melee\u{A0}= 2", 1, "melee", "no-break space"),
        ("forget = “2s”", 1, "forget", "curly quotes"),
        ("forget = '“2s”'", 1, "forget", "curly quotes"),
        ("grudge = none", 1, "grudge", "write \"none\""),
        (
            "grudge = 'none'\nmelee = 'none'",
            2,
            "melee",
            "expected f32",
        ),
        (
            "eyes = { sight = 1, blink = 'x' }",
            1,
            "eyes.blink",
            "expected a duration",
        ),
        // Half-written.
        ("melee = 1\nforget = \"1.", 2, "forget", ""),
        ("melee = 1\nforget =", 2, "forget", ""),
        ("melee = 1\nforg", 2, "forg", ""),
        ("[eyes]\nsight = 1.", 2, "eyes.sight", ""),
        ("beats = [\n  1,\n  2", 3, "beats", ""),
        ("melee = 1\n[ey", 2, "ey", ""),
    ] {
        let message = load(text).unwrap_err().to_string();
        assert!(
            message.contains(&format!("grunt.toml:{line}: key `{key}`: ")),
            "{text:?}: {message}"
        );
        assert!(message.contains(reason), "{text:?}: {message}");
    }
}

#[test]
fn a_file_over_one_mebibyte_is_refused() {
    assert!(load("#".repeat(1 << 20)).is_ok());
    assert_eq!(
        load("#".repeat((1 << 20) + 1)).unwrap_err().message(),
        "a params file may be at most 1 MiB"
    );
}

#[test]
fn what_is_no_toml_file_at_all_is_refused() {
    let error = load(b"melee = 1\n# caf\xE9\n").unwrap_err();
    assert_eq!(
        (error.line(), error.message()),
        (Some(2), "this is not UTF-8: save the file in that encoding")
    );
    assert!(
        load("```toml\nmelee = 1\n```")
            .unwrap_err()
            .message()
            .contains("Markdown fence")
    );
    assert!(load(format!("beats = {}", "[".repeat(100_000))).is_err());

    let load = |path| tuning::load::<GruntParams>(path).unwrap_err().to_string();
    assert_eq!(load("tests"), "tests: this is not a regular file");
    assert!(load("nowhere/grunt.toml").starts_with("nowhere/grunt.toml: "));
}
