//! The debugger saves to the files that a plugin follows.

use std::fs;

use braingraph::devtools::Config;
use braingraph::devtools::ops::{SaveParams, SetParam};
use braingraph::tuning::ParamsFile;

use crate::debugger::plugin;
use crate::rig::{rig, sentries};
use crate::sentry::Sentry;

#[test]
fn each_kind_is_saved_to_its_own_file_with_no_more_code() {
    let folder = tempfile::tempdir().unwrap();
    let paths = ["sentry.toml", "keen.toml"].map(|name| folder.path().join(name));
    let [usual, keen] = paths.clone().map(|path| {
        fs::write(&path, "sight = 1 # Metres").unwrap();
        ParamsFile::open(path).unwrap()
    });
    let (debugger, client) = plugin(&Config::default());
    let sentries = sentries().params_file(usual).kind_file("keen", keen);
    let mut rig = rig((sentries, debugger));

    for (kind, sight) in [(Sentry::GRAPH.id, 2), ("keen", 3)] {
        client
            .send(SetParam::new("sight", sight).kind(kind))
            .unwrap();
        client.send(SaveParams::new(kind)).unwrap();
    }
    rig.frames(1);
    assert_eq!(
        paths.map(|path| fs::read_to_string(path).unwrap()),
        ["sight = 2.0 # Metres", "sight = 3.0 # Metres"]
    );
}
