//! The marks on params, and reverting them.

use braingraph::devtools::ErrorCode;
use braingraph::devtools::ops::{
    Field, GetAgent, GetChart, GetParams, RevertParams, SaveParams, SetBreakpoint,
};

use crate::rig::{Rig, set_param};
use crate::studio::{KIND, Studio};

/// Its value, its default, whether it is changed, and what it was before an unsaved edit.
fn marks(field: &Field) -> (&str, &str, bool, Option<&str>) {
    let default = field.default.as_deref().unwrap();
    (
        &field.value,
        default,
        field.changed.unwrap(),
        field.saved.as_deref(),
    )
}

#[test]
fn a_param_shows_its_default_and_what_it_was_before_the_first_edit() {
    let mut studio = Studio::with_file("speed = 3");
    assert_eq!(marks(&studio.param("speed")), ("3.0", "2.0", true, None));
    studio.set("speed", 4);
    studio.set("speed", 2);
    assert_eq!(
        marks(&studio.param("speed")),
        ("2.0", "2.0", false, Some("3.0"))
    );
    assert_eq!(
        studio.ask(GetAgent::new(KIND)).params.fields[0],
        studio.param("speed")
    );
    studio.set("speed", 3);
    assert!(!studio.param("speed").unsaved);

    studio.set("speed", 5);
    studio.ask(SaveParams::new(KIND));
    assert_eq!(marks(&studio.param("speed")), ("5.0", "2.0", true, None));
}

#[test]
fn a_nested_param_is_marked_against_the_outer_brains_default() {
    let mut studio = Studio::new();
    studio.set("eyes.blink", "2s");
    let eyes = studio.param("eyes");
    assert_eq!((eyes.changed, eyes.unsaved), (Some(true), true));
    assert_eq!(marks(&eyes.parts[0]), ("9.0", "9.0", false, None));
    assert_eq!(marks(&eyes.parts[1]), ("2s", "1s", true, Some("1s")));
}

#[test]
fn a_revert_goes_back_to_what_was_saved_or_to_the_default() {
    let mut studio = Studio::with_file("speed = 3\ntitle = '$inf'\nmoods = [1, 2, 3, 4, 5, 6]");
    for (name, value) in [
        ("speed", "4"),
        ("eyes.sight", "1"),
        ("title", "None"),
        ("moods", "{}"),
    ] {
        studio.set(name, value);
    }
    studio.ask(RevertParams::new(KIND).name("eyes"));
    assert_eq!(
        format!("{} {}", studio.params.speed, studio.params.eyes.sight),
        "4 9"
    );
    let fields = studio.ask(RevertParams::new(KIND)).params.fields;
    assert!(fields.iter().all(|it| !it.unsaved));
    assert_eq!(
        (&*fields[0].value, studio.params.title.as_deref()),
        ("3.0", Some("inf"))
    );

    studio.ask(RevertParams::new(KIND).name("speed").to_default(true));
    assert_eq!(
        marks(&studio.param("speed")),
        ("2.0", "2.0", false, Some("3.0"))
    );
    let error = studio.try_ask(RevertParams::new(KIND).name("sped"));
    assert_eq!(error.unwrap_err().nearest.unwrap(), "speed");
}

#[test]
fn a_reload_keeps_unsaved_edits_unless_it_changes_the_same_param() {
    let mut studio = Studio::with_file("speed = 3");
    studio.set("speed", 4);
    studio.set("rest", "2s");
    studio.write("speed = 6");
    studio.params = studio.load();
    assert_eq!(marks(&studio.param("rest")), ("2s", "1s", true, Some("1s")));
    assert_eq!(marks(&studio.param("speed")), ("6.0", "2.0", true, None));
}

#[test]
fn a_kind_can_be_read_and_tuned_before_it_has_an_agent() {
    let mut rig = Rig::new(0);
    rig.ask(set_param("captain", "melee", 3));
    rig.ask(SetBreakpoint::new("captain", "Chase"));
    assert_eq!(rig.ask(GetChart::new("captain")).brain, "Fighter");
    let melee = |rig: &mut Rig, kind| rig.ask(GetParams::new(kind)).params.fields.remove(0);
    assert_eq!(
        marks(&melee(&mut rig, "captain")),
        ("3.0", "2.0", true, Some("2.0"))
    );
    assert!(!melee(&mut rig, "fighter").unsaved);

    let height = melee(&mut rig, "statue");
    assert_eq!(
        (height.default.as_deref(), height.changed),
        (Some("2.0"), None)
    );
    let error = rig.try_ask(SaveParams::new("statue")).unwrap_err();
    assert_eq!(error.code, ErrorCode::Unsupported);
}
