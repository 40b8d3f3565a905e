//! Params from the real `AssetServer`, over a folder on disk.

use std::fs;
use std::path::Path;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use bevy::asset::AssetMode;
use bevy::asset::io::{AssetSourceBuilder, AssetSourceEvent, AssetSourceId, AssetWatcher};
use bevy::ecs::system::RunSystemOnce;
use bevy::prelude::*;
use braingraph::bevy_0_20::{
    BrainCommands, BrainPlugin, BrainSystems, KindParams, Mind, Params, params_loaded,
};
use braingraph::tuning;
use tempfile::TempDir;

use crate::rig::{Rig, rig, sentries};
use crate::sentry::{Log, Parallel, Sentry, SentryParams};

type Notify = Box<dyn Fn(AssetSourceEvent) + Send>;

/// Stands where Bevy's `file_watcher` does, and says what it would.
struct Watcher;
impl AssetWatcher for Watcher {}

struct Game {
    rig: Rig,
    folder: TempDir,
    notify: Notify,
}

/// How many frames have seen each resource changed.
#[derive(Resource, Default, Debug, PartialEq)]
struct Writes(u32, u32);

fn count(own: Res<Params<Sentry>>, kinds: Res<KindParams<Sentry>>, mut writes: ResMut<Writes>) {
    writes.0 += u32::from(own.is_changed() && !own.is_added());
    writes.1 += u32::from(kinds.is_changed() && !kinds.is_added());
}

/// No frame has run since the plugin was added.
fn game(files: &[(&str, &str)], plugin: BrainPlugin<Sentry, Parallel>) -> Game {
    let folder = TempDir::new().unwrap();
    for (name, text) in files {
        fs::write(folder.path().join(name), text).unwrap();
    }
    let slot = Arc::new(Mutex::new(None::<Notify>));
    let filled = slot.clone();
    let source = AssetSourceBuilder::platform_default(folder.path().to_str().unwrap(), None)
        .with_watcher(move |sender| {
            *filled.lock().unwrap() = Some(Box::new(move |it| sender.try_send(it).unwrap()));
            Some(Box::new(Watcher))
        });
    let assets = AssetPlugin {
        watch_for_changes_override: Some(true),
        ..AssetPlugin::default()
    };
    let mut rig = rig(());
    (rig.0.register_asset_source(AssetSourceId::Default, source))
        .add_plugins((assets, plugin))
        .init_resource::<Writes>()
        .add_systems(Update, count);
    let notify = slot.lock().unwrap().take().unwrap();
    Game {
        rig,
        folder,
        notify,
    }
}

impl Game {
    /// Loading takes another thread as long as it takes. The limit only ends a test that would hang.
    fn until(&mut self, is_done: impl Fn(&mut World) -> bool) {
        let began = Instant::now();
        while !is_done(self.rig.world()) {
            assert!(began.elapsed().as_secs() < 60, "{}", self.rig.said());
            std::thread::sleep(Duration::from_millis(1));
            self.rig.frames(1);
        }
    }

    fn loaded(mut self) -> Self {
        self.until(|world| world.run_system_once(params_loaded).unwrap());
        self
    }

    fn edit(&self, name: &str, bytes: impl AsRef<[u8]>) {
        fs::write(self.folder.path().join(name), bytes).unwrap();
        (self.notify)(AssetSourceEvent::ModifiedAsset(name.into()));
    }

    fn until_sight(&mut self, sight: f32) {
        self.until(|world| {
            world
                .resource::<Params<Sentry>>()
                .sight
                .total_cmp(&sight)
                .is_eq()
        });
    }

    /// All that is said, up to some frames after the first word.
    fn error(&mut self) -> String {
        self.until(|world| !world.resource::<Log>().0.lock().unwrap().is_empty());
        self.rig.frames(5);
        self.rig.said()
    }

    fn sight(&mut self) -> String {
        self.rig
            .world()
            .resource::<Params<Sentry>>()
            .sight
            .to_string()
    }
}

#[test]
fn the_brain_and_its_kinds_follow_their_assets() {
    let files = [
        ("own.toml", "\u{FEFF}sight = 7\r\nrest = \"2s\""),
        ("owl.toml", "sight = 30\n"),
    ];
    let plugin = sentries()
        .params_asset("own.toml")
        .kind_asset("owl", "owl.toml");
    let mut game = game(&files, plugin).loaded();
    let (plain, owl) = (game.rig.spawn(Mind::<Sentry>::new()), game.rig.spawn(()));
    game.rig.command(owl, |it| _ = it.insert_brain("owl"));
    let sights = |game: &mut Game| {
        game.rig.frames(1);
        [plain, owl].map(|it| game.rig.body(it).sight.to_string())
    };
    assert_eq!(sights(&mut game), ["7", "30"]);

    game.edit("own.toml", "sight = 8");
    game.until_sight(8.0);
    assert_eq!(sights(&mut game), ["8", "30"]);
    game.edit("owl.toml", "sight = 40");
    game.until(|world| {
        world
            .resource::<KindParams<Sentry>>()
            .get("owl")
            .unwrap()
            .sight
            > 30.0
    });
    assert_eq!(sights(&mut game), ["8", "40"]);
    assert_eq!(game.rig.said(), "+Watch, +Watch");
}

#[test]
fn before_the_load_agents_use_the_first_params_or_are_held_back() {
    let first = SentryParams {
        sight: 6.0,
        ..SentryParams::default()
    };
    let plugin = sentries().params(first).params_asset("own.toml");
    let mut game = game(&[("own.toml", "sight = 7")], plugin);
    assert_eq!(game.sight(), "6");

    (game.rig.0).configure_sets(Update, BrainSystems::Tick.run_if(params_loaded));
    let sentry = game.rig.spawn(Mind::<Sentry>::new());
    // `Update` alone, so that the load cannot have been applied.
    game.rig.world().run_schedule(Update);
    assert_eq!(game.rig.said(), "");
    let mut game = game.loaded();
    assert_eq!(game.rig.body(sentry).ticks.len(), 1);
    assert_eq!(game.rig.body(sentry).sight.to_string(), "7");
}

#[test]
fn a_bad_edit_keeps_the_last_values_and_says_what_a_params_file_would() {
    let mut game = game(
        &[("own.toml", "sight = 7")],
        sentries().params_asset("own.toml"),
    )
    .loaded();
    game.edit("own.toml", "\u{FEFF}sight = 1\r\nrst = 2\r\n");
    assert_eq!(
        game.error(),
        "own.toml:2: key `rst`: unknown field `rst`, expected `sight` or `rest`"
    );

    let huge = vec![b'#'; (1 << 20) + 1];
    for bad in [&b"rest = 2s"[..], b"sight = 1,5", b"\n# \xE9", &huge] {
        game.edit("own.toml", bad);
        let error = tuning::load::<SentryParams>(game.folder.path().join("own.toml")).unwrap_err();
        let place = error.path().display().to_string();
        assert_eq!(game.error(), error.to_string().replace(&place, "own.toml"));
    }
    game.edit("own.toml", "");
    assert!(game.error().starts_with("own.toml:1: the file is empty"));
    assert_eq!(game.sight(), "7");

    game.edit("own.toml", "# The defaults.");
    game.until_sight(5.0);
}

#[test]
fn params_are_written_only_when_their_text_has_changed() {
    let files = [("own.toml", "sight = 7\n"), ("owl.toml", "sight = 30")];
    let plugin = sentries()
        .params_asset("own.toml")
        .kind_asset("owl", "owl.toml");
    let mut game = game(&files, plugin).loaded();
    game.rig.world().insert_resource(Writes(0, 0));

    game.edit("own.toml", "sight = ");
    game.error();
    game.edit("own.toml", "sight = 7\r\n");
    game.edit("owl.toml", "sight = ");
    game.error();
    game.rig.frames(50);
    assert_eq!(*game.rig.world().resource::<Writes>(), Writes(0, 0));

    game.edit("own.toml", "sight = 8");
    game.until_sight(8.0);
    game.rig.frames(5);
    assert_eq!(*game.rig.world().resource::<Writes>(), Writes(1, 0));
}

#[test]
fn a_missing_asset_is_reported_once_and_loads_when_it_comes() {
    let mut game = game(&[], sentries().params_asset("own.toml")).loaded();
    let path = game.folder.path().join("own.toml");
    assert_eq!(
        game.error(),
        format!("own.toml: Path not found: {}", path.display())
    );
    assert_eq!(game.sight(), "5");

    fs::write(path, "sight = 7").unwrap();
    (game.notify)(AssetSourceEvent::AddedAsset(Path::new("own.toml").into()));
    game.until_sight(7.0);
}

#[test]
fn a_path_that_the_server_refuses_is_reported() {
    let mut game = game(&[], sentries().params_asset("../own.toml")).loaded();
    let error = game.error();
    assert!(
        error.starts_with("../own.toml: ") && error.contains("unapproved"),
        "{error}"
    );
}

#[test]
#[should_panic = "add Bevy's `AssetPlugin` before the plugin of `Sentry`, which loads own.toml"]
fn the_asset_plugin_must_come_first() {
    rig(sentries().params_asset("own.toml"));
}

#[test]
fn the_asset_processor_passes_a_params_file_on() {
    let folder = TempDir::new().unwrap();
    let [source, processed] = ["source", "processed"].map(|it| folder.path().join(it));
    fs::create_dir(&source).unwrap();
    fs::write(source.join("sentry.params.toml"), "sight = 7").unwrap();
    let assets = AssetPlugin {
        file_path: source.to_str().unwrap().into(),
        processed_file_path: processed.to_str().unwrap().into(),
        mode: AssetMode::Processed,
        use_asset_processor_override: Some(true),
        ..AssetPlugin::default()
    };
    let rig = rig((assets, sentries().params_asset("sentry.params.toml")));
    let notify = Box::new(|_| {});
    assert_eq!(
        Game {
            rig,
            folder,
            notify
        }
        .loaded()
        .sight(),
        "7"
    );
}
