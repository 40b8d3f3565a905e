//! Shared params, overrides, kinds and files.

use std::fs;
use std::time::{Duration, Instant};

use bevy::prelude::*;
use braingraph::bevy_0_20::{
    BrainCommands, BrainPlugin, KindParams, Mind, Own, Params, ParamsOverride,
};
use braingraph::prelude::*;
use braingraph::tuning::ParamsFile;

use crate::rig::{Rig, rig, sentries};
use crate::sentry::{Sentry, SentryParams};

pub fn sight(sight: f32) -> SentryParams {
    SentryParams {
        sight,
        ..SentryParams::default()
    }
}

/// The param that each agent ticks with in the next frame.
pub fn sights<const N: usize>(rig: &mut Rig, agents: [Entity; N]) -> [String; N] {
    rig.frames(1);
    agents.map(|agent| rig.body(agent).sight.to_string())
}

#[test]
fn an_override_comes_before_the_kind_and_the_kind_before_the_resource() {
    let mut rig = rig(sentries().params(sight(1.0)).kind("keen", sight(2.0)));
    let agents @ [_, keen, own] = [rig.sentry(), rig.sentry(), rig.sentry()];
    rig.command(keen, |it| _ = it.insert_brain("keen"));
    rig.command(own, |it| {
        it.insert_brain("keen")
            .insert(ParamsOverride::<Sentry>(sight(3.0)));
    });
    assert_eq!(sights(&mut rig, agents), ["1", "2", "3"]);

    rig.world().resource_mut::<Params<Sentry>>().sight = 4.0;
    let mut kinds = rig.world().resource_mut::<KindParams<Sentry>>();
    kinds.get_mut("keen").unwrap().sight = 6.0;
    assert!(kinds.get("dull").is_none());
    assert_eq!(sights(&mut rig, agents), ["4", "6", "3"]);

    rig.command(keen, |it| _ = it.insert_brain("Sentry"));
    rig.command(own, |it| _ = it.remove::<ParamsOverride<Sentry>>());
    assert_eq!(sights(&mut rig, agents), ["4", "4", "6"]);
}

#[test]
fn each_brain_of_a_change_of_kind_runs_with_its_own_params() {
    #[derive(Component, Default)]
    struct Diary(Vec<String>);

    brain! {
        Diarist(diary: &mut Diary);
        params p { age: u32 = 1 }
        state Write {
            enter { diary.0.push(format!("+{}", p.age)); }
            exit { diary.0.push(format!("-{}", p.age)); }
        }
    }

    let plugin = BrainPlugin::<Diarist, Own<Diary>>::new().kind("old", DiaristParams { age: 9 });
    let mut rig = rig(plugin);
    let start_at_once = |new: On<Insert<Mind<Diarist>>>, mut commands: Commands| {
        commands.entity(new.entity).signal(());
    };
    rig.0.add_observer(start_at_once);
    let diarist = rig.spawn(Diary::default());
    for kind in ["Diarist", "old", "Diarist"] {
        rig.command(diarist, |it| _ = it.insert_brain(kind));
    }
    let diary = rig.world().get::<Diary>(diarist).unwrap();
    assert_eq!(diary.0, ["+1", "-1", "+9", "-9", "+1"]);
}

#[test]
fn a_resource_that_is_inserted_before_the_plugin_is_kept() {
    let insert = |app: &mut App| _ = app.insert_resource(Params::<Sentry>(sight(9.0)));
    let mut rig = rig((insert, sentries()));
    let sentry = rig.sentry();
    assert_eq!(sights(&mut rig, [sentry]), ["9"]);
}

fn eventually(mut is_so: impl FnMut() -> bool) {
    let start = Instant::now();
    while !is_so() {
        assert!(
            start.elapsed() < Duration::from_secs(60),
            "the edit was never seen"
        );
        std::thread::sleep(Duration::from_millis(10));
    }
}

#[test]
fn params_follow_their_files_and_a_bad_edit_keeps_the_old_and_says_why() {
    let folder = tempfile::tempdir().unwrap();
    let (usual, keen) = (
        folder.path().join("sentry.toml"),
        folder.path().join("keen.toml"),
    );
    fs::write(&usual, "sight = 1").unwrap();
    fs::write(&keen, "sight = 2").unwrap();
    let open = |path| ParamsFile::open(path).unwrap();
    let mut rig = rig(sentries()
        .params_file(open(&usual))
        .kind_file("keen", open(&keen)));
    let agents = [rig.sentry(), rig.sentry()];
    rig.command(agents[1], |it| _ = it.insert_brain("keen"));
    assert_eq!(sights(&mut rig, agents), ["1", "2"]);

    fs::write(&usual, "sight = 3").unwrap();
    fs::write(&keen, "sight = 4").unwrap();
    eventually(|| sights(&mut rig, agents) == ["3", "4"]);

    rig.said();
    fs::write(&usual, "sight = 7\nrst = 1").unwrap();
    eventually(|| {
        assert_eq!(sights(&mut rig, agents), ["3", "4"]);
        rig.said()
            .contains("sentry.toml:2: key `rst`: unknown field")
    });

    fs::write(&usual, "sight = 8").unwrap();
    eventually(|| sights(&mut rig, agents) == ["8", "4"]);
}
