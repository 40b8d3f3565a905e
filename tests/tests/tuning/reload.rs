//! Following a file as it is edited.

use std::fs;
use std::path::PathBuf;
use std::time::Duration;

use braingraph::tuning::{Error, ParamsFile};
use tempfile::TempDir;

use crate::GruntParams;

struct Desk {
    file: ParamsFile<GruntParams>,
    path: PathBuf,
    directory: TempDir,
}

impl Desk {
    fn new() -> Self {
        let directory = tempfile::tempdir().unwrap();
        let path = directory.path().join("params/grunt.toml");
        fs::create_dir(path.parent().unwrap()).unwrap();
        fs::write(&path, "swings = 1").unwrap();
        Self {
            file: ParamsFile::open(&path).unwrap(),
            path,
            directory,
        }
    }

    /// Saves as many editors do, so that no half of the text is ever in the file.
    fn save(&self, text: &str) {
        let draft = self.path.with_extension("draft");
        fs::write(&draft, text).unwrap();
        fs::rename(draft, &self.path).unwrap();
    }

    /// Plays frames until there is news. The limit only keeps a failure from hanging.
    fn news(&mut self) -> Result<u8, Error> {
        for _ in 0..6000 {
            if self.file.refresh()? {
                return Ok(self.file.params().swings);
            }
            std::thread::sleep(Duration::from_millis(10));
        }
        panic!("the change was never noticed");
    }
}

#[test]
fn a_save_in_place_or_by_rename_is_noticed_again_and_again() {
    let mut desk = Desk::new();
    assert_eq!(desk.file.params().swings, 1);
    for swings in [3, 5] {
        fs::write(&desk.path, format!("swings = {swings}")).unwrap();
        assert_eq!(desk.news(), Ok(swings));
        desk.save(&format!("swings = {}", swings + 1));
        assert_eq!(desk.news(), Ok(swings + 1));
    }
    desk.save("# Back to the defaults.");
    assert_eq!(desk.news(), Ok(2));
}

#[test]
fn a_bad_version_is_reported_once_and_the_last_good_values_stay() {
    let mut desk = Desk::new();
    for (text, reason) in [
        ("swings = 9\nmelee = 'far'", "key `melee`"),
        ("swings = 9\nforget = \"", "key `forget`"),
        ("", "empty"),
    ] {
        desk.save(text);
        let message = desk.news().unwrap_err().to_string();
        assert!(message.contains(reason), "{message}");
        assert_eq!(desk.file.params().swings, 1);
        // The same text again is no news, so the next that is heard of is the next version.
        desk.save(text);
        std::thread::sleep(Duration::from_millis(200));
        assert_eq!(desk.file.refresh(), Ok(false));
    }
    desk.save("swings = 9");
    assert_eq!(desk.news(), Ok(9));
}

#[test]
fn a_file_is_found_again_after_its_directory_was_removed() {
    let mut desk = Desk::new();
    let directory = desk.directory.path().join("params");
    fs::remove_dir_all(&directory).unwrap();
    assert_eq!(desk.news().unwrap_err().path(), desk.path);

    fs::create_dir(directory).unwrap();
    for swings in [4, 5] {
        desk.save(&format!("swings = {swings}"));
        assert_eq!(desk.news(), Ok(swings));
    }
}

#[cfg(unix)]
#[test]
fn a_link_is_followed() {
    let mut desk = Desk::new();
    let link = desk.directory.path().join("link.toml");
    std::os::unix::fs::symlink(&desk.path, &link).unwrap();
    desk.file = ParamsFile::open(link).unwrap();
    desk.save("swings = 6");
    assert_eq!(desk.news(), Ok(6));
}

#[test]
fn a_quiet_frame_allocates_nothing() {
    let mut desk = Desk::new();
    // Long enough for the file to be read twice.
    let counted = allocation_counter::measure(|| {
        for _ in 0..60 {
            assert_eq!(desk.file.refresh(), Ok(false));
            std::thread::sleep(Duration::from_millis(10));
        }
    });
    assert_eq!(counted.count_total, 0);
}

#[test]
fn opening_a_bad_file_is_an_error() {
    let desk = Desk::new();
    desk.save("swings = 'two'");
    assert_eq!(
        ParamsFile::<GruntParams>::open(&desk.path)
            .unwrap_err()
            .key(),
        Some("swings")
    );
    assert!(ParamsFile::<GruntParams>::open(desk.path.with_file_name("none.toml")).is_err());
}

#[test]
fn a_directory_further_up_can_be_swapped() {
    let mut desk = Desk::new();
    let (assets, old) = (
        desk.directory.path().join("assets"),
        desk.directory.path().join("old"),
    );
    desk.path = assets.join("params/grunt.toml");
    let make = |desk: &Desk, text| {
        fs::create_dir_all(assets.join("params")).unwrap();
        desk.save(text);
    };
    make(&desk, "swings = 1");
    desk.file = ParamsFile::open(&desk.path).unwrap();

    fs::rename(&assets, old).unwrap();
    make(&desk, "swings = 20");
    assert_eq!(desk.news(), Ok(20));
    desk.save("swings = 21");
    assert_eq!(desk.news(), Ok(21));
}

#[test]
fn an_edit_that_keeps_the_size_and_the_time_is_seen() {
    let mut desk = Desk::new();
    let time = desk.path.metadata().unwrap().modified().unwrap();
    fs::write(&desk.path, "swings = 7").unwrap();
    let file = fs::File::options().write(true).open(&desk.path).unwrap();
    file.set_modified(time).unwrap();
    assert_eq!(desk.news(), Ok(7));
}

#[test]
fn two_hundred_files_are_followed_at_once() {
    let mut desks: Vec<_> = (0..200).map(|_| Desk::new()).collect();
    for (swings, desk) in (2..202).zip(&desks) {
        desk.save(&format!("swings = {swings}"));
    }
    for _ in 0..6000 {
        for desk in &mut desks {
            desk.file.refresh().unwrap();
        }
        if desks.iter().all(|desk| desk.file.params().swings != 1) {
            break;
        }
        std::thread::sleep(Duration::from_millis(10));
    }
    assert!(
        desks
            .iter()
            .map(|desk| desk.file.params().swings)
            .eq(2..202)
    );
}

#[test]
fn a_version_that_was_read_only_once_is_never_taken() {
    let mut desk = Desk::new();
    for half_written in ["swings = 2", "swings = 25"] {
        desk.save(half_written);
        std::thread::sleep(Duration::from_millis(260));
        assert_eq!(desk.file.refresh(), Ok(false));
    }
    desk.save("swings = 255");
    assert_eq!(desk.news(), Ok(255));
}
