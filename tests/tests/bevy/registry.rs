//! Spawning by id.

use braingraph::bevy_0_20::{BrainCommands, BrainKind, BrainPlugin, BrainRegistry, Mind};

use crate::params::{sight, sights};
use crate::rig::{Rig, rig, sentries};
use crate::sentry::{Clerk, Sentry, SentryParams, SentryState, Serial};

#[test]
fn an_unknown_id_changes_nothing_and_suggests_the_nearest() {
    let mut rig = rig(sentries());
    let sentry = rig.attacker();
    rig.command(sentry, |it| _ = it.insert_brain("sentri"));
    assert_eq!(
        rig.said(),
        r#"no brain is registered as "sentri"; did you mean "Sentry"?"#
    );
    assert_eq!(rig.state(sentry), Some(SentryState::Attack));
}

#[test]
fn the_registry_lists_and_checks_ids() {
    let keen = sentries().kind("keen", SentryParams::default());
    let mut rig = rig((keen, BrainPlugin::<Clerk, Serial>::new()));
    let registry = rig.world().resource::<BrainRegistry>();
    let kinds: Vec<_> = registry
        .kinds()
        .map(|(id, graph)| (id, graph.name))
        .collect();
    assert_eq!(
        kinds,
        [("Sentry", "Sentry"), ("keen", "Sentry"), ("Clerk", "Clerk")]
    );
    assert_eq!(registry.graph("keen").unwrap().name, "Sentry");
    let error = registry.graph("dragon").unwrap_err();
    assert_eq!(error.to_string(), r#"no brain is registered as "dragon""#);
}

#[test]
#[should_panic = r#"a brain is already registered as "Sentry""#]
fn a_brain_cannot_have_two_plugins() {
    rig((sentries(), BrainPlugin::<Sentry, Serial>::new()));
}

#[test]
fn a_brain_without_its_plugin_is_reported() {
    let mut rig = rig(());
    let entity = rig.spawn(Mind::<Sentry>::new());
    let expected = format!("`Sentry` will not run on {entity}: add a `BrainPlugin` for it");
    assert_eq!(rig.said(), expected);
}

#[test]
fn an_agent_tells_its_kind_so_that_a_save_can_put_it_back() {
    let mut rig = rig(sentries().kind("keen", sight(2.0)));
    let kind_of = |rig: &mut Rig, entity| {
        let kind = rig.world().get::<BrainKind<Sentry>>(entity);
        kind.map(|kind| kind.id().to_owned())
    };
    let sentry = rig.sentry();
    assert_eq!(kind_of(&mut rig, sentry), None);
    rig.command(sentry, |it| {
        it.insert_brain("keen").force::<Sentry>(SentryState::Rest);
    });
    let kind = kind_of(&mut rig, sentry).unwrap();
    let brain = Sentry::clone(rig.world().get::<Mind<Sentry>>(sentry).unwrap());
    rig.said();

    let loaded = rig.spawn(());
    rig.command(loaded, |it| {
        it.insert_brain(kind).insert(Mind::from(brain));
    });
    assert_eq!(sights(&mut rig, [loaded]), ["2"]);
    assert_eq!(rig.state(loaded), Some(SentryState::Rest));
    assert_eq!(rig.said(), "");

    rig.command(loaded, |it| _ = it.insert_brain("Sentry"));
    assert_eq!(kind_of(&mut rig, loaded), None);
}
