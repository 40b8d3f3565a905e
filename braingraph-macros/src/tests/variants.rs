//! The models of variants. Spans have no places here, so the `diagnostics` test covers their errors.

use crate::model::Model;
use crate::{Configuration, Diagnostics, analyse, expand, syntax};

/// The base and its variants, which must have no error and no warning.
fn quiet(source: &str) -> Vec<Model> {
    let mut diagnostics = Diagnostics::default();
    let tokens = || source.parse().unwrap();
    expand(tokens(), &mut Configuration::default(), &mut diagnostics);
    let tree = syntax::parse(tokens(), &mut Configuration::default(), &mut diagnostics);
    let models = analyse(tree.unwrap(), &mut diagnostics);
    assert_eq!(diagnostics.into_tokens().to_string(), "");
    models
}

#[test]
fn a_variant_has_its_own_steps_and_its_bases_params() {
    let models = quiet(
        "Guard(c: &mut C); params p { range: f32 } state Hurt { sequence { wait 2s; } }
         variant Elite { replace state Hurt { sequence { wait 1s; } } }",
    );
    let last_steps: Vec<_> = models
        .iter()
        .map(|it| &*it.steps.last().unwrap().label)
        .collect();
    assert_eq!(last_steps, ["wait 2s", "wait 1s"]);
    let aliases = models.iter().map(|it| {
        it.declarations
            .params
            .as_ref()
            .unwrap()
            .alias_of
            .as_ref()
            .map(ToString::to_string)
    });
    assert_eq!(
        aliases.collect::<Vec<_>>(),
        [None, Some("GuardParams".to_owned())]
    );
}

#[test]
fn extending_adds_variables_and_keeps_an_only_child_initial() {
    let models = quiet(
        "B(c: &mut C); state A(x: u8 = 0) { let y: u8 = x; when a => A; state In; }
         variant V { extend state A(w: u8 = 1) { let z: u8 = y; when b => More; state More; } }",
    );
    let variant = &models[1];
    assert_eq!(
        variant
            .variables_of(1)
            .map(|it| &it.name)
            .collect::<Vec<_>>(),
        ["x", "w", "y", "z"]
    );
    assert_eq!(
        variant
            .rules
            .iter()
            .map(|it| &*it.label)
            .collect::<Vec<_>>(),
        ["when b", "when a"]
    );
    assert_eq!(variant.states[1].initial[0].target.name, "In");
}
