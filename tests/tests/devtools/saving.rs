//! Writing params to their file.

use std::fs;

use braingraph::devtools::ErrorCode;
use braingraph::devtools::ops::SaveParams;

use crate::studio::{KIND, Studio};

/// The file's text after these edits have been saved. It must load as the params that the game has.
#[track_caller]
fn saved(text: &str, edits: &[(&str, &str)]) -> String {
    let mut studio = Studio::with_file(text);
    for (name, value) in edits {
        studio.set(name, *value);
    }
    studio.ask(SaveParams::new(KIND));
    assert_eq!(
        format!("{:?}", studio.load()),
        format!("{:?}", studio.params)
    );
    assert_eq!(fs::read_dir(studio.dir.path()).unwrap().count(), 1);
    studio.text()
}

/// Saving `edits` replaces `old` with `new` in the text, and changes nothing else.
#[track_caller]
fn replaces(text: &str, edit: (&str, &str), old: &str, new: &str) {
    assert_eq!(saved(text, &[edit]), text.replace(old, new));
}

#[test]
fn only_the_edited_value_changes_however_the_file_is_laid_out() {
    for text in [
        "# Top\n\nrest='1500 ms'\n  speed   = 3 # Why\nseed = 0x1_0\n\n[eyes] # Here\nsight = 7.50\n# End\n",
        "\u{FEFF}rest = 2\r\nspeed = 3\r\n",
        "rest = 2\r\nspeed = 3\n# Mixed\r\n\nseed = 1",
        "eyes.sight = 1\n# Between\nspeed = 3\neyes . blink = 2\n",
    ] {
        replaces(text, ("speed", "0.1"), "= 3", "= 0.1");
    }
}

#[test]
fn a_nested_or_renamed_param_is_changed_where_it_is() {
    for text in [
        "[eyes]\nblink = 2\nsight = 3\n",
        "eyes = { sight = 3, blink = 2 } # Inline\n",
        "eyes.blink = 2\nspeed = 1\neyes.sight = 3\n",
        "[vision]\n\"sight\" = 3\n",
    ] {
        replaces(text, ("eyes.sight", "inf"), "= 3", "= inf");
    }
    replaces("pause = 3\n", ("rest", "400ms"), "3", "\"400ms\"");
    let route = "route = [\n  { x = 1, y = 2 }, # Gate\n  { x = 3 },\n]\n";
    replaces(route, ("route.1.x", "4"), "3", "4.0");
    replaces(
        "[[route]]\nx = 1\n[[route]] # Last\nx = 3\n",
        ("route.1.x", "4"),
        "3",
        "4.0",
    );
}

#[test]
fn a_new_key_goes_at_the_end_of_its_table() {
    let edits = [("speed", "1"), ("eyes.sight", "1")];
    for (before, after) in [
        (
            "# Title\r\n",
            "# Title\r\nspeed = 1.0\r\n\r\n[eyes]\r\nsight = 1.0\r\n",
        ),
        (
            "seed = 1\n\n[eyes]\nblink = 2",
            "seed = 1\nspeed = 1.0\n\n[eyes]\nblink = 2\nsight = 1.0",
        ),
        (
            "eyes.blink = 2\n",
            "eyes.blink = 2\neyes.sight = 1.0\nspeed = 1.0\n",
        ),
        (
            "eyes = { blink = 2 }\n",
            "eyes = { blink = 2, sight = 1.0 }\nspeed = 1.0\n",
        ),
    ] {
        assert_eq!(saved(before, &edits), after);
    }
}

#[test]
fn none_is_written_so_that_it_loads_and_keeps_its_comments() {
    replaces("leash = 3 # Far\n", ("leash", "None"), "3", "\"none\"");
    let listed = "# Polite\n\"$none\" = [\"title\"]\n";
    assert_eq!(
        saved("# Polite\ntitle = 'Sir'\n", &[("title", "None")]),
        listed
    );
    assert_eq!(
        saved(listed, &[("title", "inf")]),
        "# Polite\ntitle = \"$inf\"\n"
    );
    assert_eq!(
        saved("'$none' = ['title', 'leash']\n", &[("leash", "1")]),
        "'$none' = ['title']\nleash = 1\n"
    );
}

#[test]
fn values_of_every_shape_load_back() {
    let edits = [
        ("speed", "-inf"),
        ("rest", "inf"),
        ("title", "1.5s"),
        (
            "aim",
            "Near { spot: Vec2 { x: 0.1, y: 1e30 }, within: None }",
        ),
        ("route", "[(1, 2), (3, 4)]"),
        ("pair", "(1, true)"),
        ("seed", "18446744073709551615"),
        ("loot", r#"{"gold coin": 1}"#),
    ];
    let text = saved("", &edits);
    assert!(
        text.contains("x = 0.1,") && text.contains("rest = \"inf\""),
        "{text}"
    );
    for aim in ["Ahead", "At(Id(1))", "Near { spot: (1, 1), within: 2 }"] {
        saved(&text, &[("aim", aim), ("route", "[]")]);
        saved(
            "[aim.Near]\nspot = { x = 1 }\n[[route]]\n[eyes]",
            &[("aim", aim), ("route", "[]")],
        );
    }

    let mut studio =
        Studio::with_file("moods = [1, 2, 3, 4, 5]\nloot = { a = 1, b = 2, c = 3, d = 4 }");
    studio.set("moods", "{1, 2, 3, 4, 5, 6}");
    studio.set("loot.c", 9);
    studio.ask(SaveParams::new(KIND));
    assert_eq!(studio.load().moods, studio.params.moods);
    assert!(studio.text().ends_with("{ a = 1, b = 2, c = 9, d = 4 }"));
}

#[test]
fn an_edit_made_to_the_file_meanwhile_is_kept_or_reported() {
    let mut studio = Studio::with_file("speed = 3\n");
    studio.set("speed", 4);
    studio.write("speed = 3\nseed = 7 # New\n");
    assert_eq!(studio.ask(SaveParams::new(KIND)).written, ["speed"]);
    assert_eq!(studio.text(), "speed = 4.0\nseed = 7 # New\n");

    studio.set("speed", 5);
    studio.write("speed = 6\n");
    let error = studio.try_ask(SaveParams::new(KIND)).unwrap_err();
    assert_eq!(
        (error.code, &*studio.text()),
        (ErrorCode::Conflict, "speed = 6\n")
    );
    studio.ask(SaveParams::new(KIND).overwrite(true));
    assert_eq!(studio.text(), "speed = 5.0\n");
}

#[test]
fn a_bad_file_or_a_value_that_toml_lacks_leaves_the_file_alone() {
    for (text, edit, cause) in [
        (
            "seed = 1\nspeed = 2,5\n",
            ("rest", "2s"),
            "actor.toml:2: key `speed`",
        ),
        ("sped = 1\n", ("rest", "2s"), "unknown field `sped`"),
        (
            "seed = 1\n",
            ("gaps", "[None]"),
            "TOML cannot hold `gaps` as [None]",
        ),
    ] {
        let mut studio = Studio::with_file("");
        studio.set(edit.0, edit.1);
        studio.write(text);
        let message = studio.try_ask(SaveParams::new(KIND)).unwrap_err().message;
        assert!(
            message.starts_with("nothing was saved") && message.contains(cause),
            "{message}"
        );
        assert_eq!(studio.text(), text);
        assert!(studio.param(edit.0).unsaved);
    }
}

#[test]
#[cfg(unix)]
fn the_file_is_replaced_whole_and_keeps_its_link_and_its_permissions() {
    use std::io::read_to_string;
    use std::os::unix::fs::{PermissionsExt, symlink};

    let mut studio = Studio::with_file("speed = 3\n");
    let (file, link) = (studio.path(), studio.dir.path().join("link.toml"));
    symlink("actor.toml", &link).unwrap();
    fs::set_permissions(&file, fs::Permissions::from_mode(0o640)).unwrap();
    studio.file = Some(link.clone());
    let reader = fs::File::open(&file).unwrap();
    studio.set("speed", 4);
    studio.ask(SaveParams::new(KIND));
    assert_eq!(read_to_string(reader).unwrap(), "speed = 3\n");
    assert_eq!(
        (link.is_symlink(), &*studio.text()),
        (true, "speed = 4.0\n")
    );
    assert_eq!(file.metadata().unwrap().permissions().mode() & 0o777, 0o640);

    fs::set_permissions(&file, fs::Permissions::from_mode(0o440)).unwrap();
    studio.set("speed", 5);
    let error = studio.try_ask(SaveParams::new(KIND)).unwrap_err();
    assert!(error.message.ends_with("the file is read-only"));
}

#[test]
fn without_a_file_it_gives_toml_and_a_named_file_is_made() {
    const TEXT: &str = "speed = 7.0\n\n[eyes]\nblink = \"20ms\"\n";

    let mut studio = Studio::new();
    studio.params.speed = 7.0;
    studio.set("eyes.blink", "20ms");
    let answer = studio.ask(SaveParams::new(KIND));
    assert_eq!((answer.file, answer.toml.as_deref()), (None, Some(TEXT)));
    assert_eq!(fs::read_dir(studio.dir.path()).unwrap().count(), 0);
    assert!(studio.param("eyes").unsaved);

    studio.file = Some(studio.path());
    assert_eq!(
        studio.ask(SaveParams::new(KIND)).written,
        ["speed", "eyes.blink"]
    );
    assert_eq!(studio.text(), TEXT);
}

#[test]
fn the_comments_of_what_is_removed_stay_where_they_were() {
    for (before, edit, after) in [
        (
            "# Top\naim.Near.spot.x = 1 # Left\nseed = 1\n",
            ("aim", "Ahead"),
            "# Top\n# Left\nseed = 1\naim = \"Ahead\"\n",
        ),
        (
            "seed = 1\n# Where\n[aim.Near] # Close\nspot.x = 1 # Left\n",
            ("aim", "Ahead"),
            "seed = 1\n# Where\n# Close\n# Left\naim = \"Ahead\"\n",
        ),
        (
            "# Top\n\n# Polite\ntitle = '#1'\nseed = 1\n",
            ("title", "None"),
            "# Top\nseed = 1\n# Polite\n\"$none\" = [\"title\"]\n",
        ),
    ] {
        assert_eq!(saved(before, &[edit]), after);
    }
}

#[test]
fn a_comment_stays_with_its_item_when_a_list_grows_or_shrinks() {
    for last in ["2, # Two", "2 # Two"] {
        let before = format!("gaps = [\n  1, # One\n  {last}\n]\n");
        for (list, after) in [
            ("[1]", "gaps = [\n  1, # One\n# Two\n]\n"),
            ("[1, 2, 3]", "gaps = [\n  1, # One\n  2, # Two\n  3,\n]\n"),
        ] {
            assert_eq!(saved(&before, &[("gaps", list)]), after);
        }
    }
    replaces("gaps = [1, 2] # All\n", ("gaps", "[1, 2, 3]"), "2", "2, 3");
}

#[test]
fn a_file_that_an_editor_has_just_emptied_gets_all_that_the_game_has() {
    let mut studio = Studio::with_file("seed = 4\nspeed = 3\n");
    studio.set("speed", 5);
    studio.write("");
    studio.ask(SaveParams::new(KIND));
    assert_eq!(studio.text(), "speed = 5.0\nseed = 4\n");
}

#[test]
fn the_order_of_a_set_is_no_change_and_that_of_a_list_is() {
    let tags = "tags = [1, 2, 3, 4, 5, 6, 7, 8]";
    let text = format!("[chest]\n{tags}\ngold = 1\nkeys = [1, 2]\n");
    let mut studio = Studio::with_file(&text);
    studio.set("chest.gold", 5);
    studio.params = studio.load();
    studio.ask(SaveParams::new(KIND));
    assert_eq!((studio.params.chest.gold, studio.load().chest.gold), (5, 5));

    studio.set("chest.keys", "[2, 1]");
    assert_eq!(studio.ask(SaveParams::new(KIND)).written, ["chest"]);
    assert_eq!(studio.load().chest.keys, [2, 1]);
}
