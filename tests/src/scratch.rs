//! A user's crate, made on the spot and built with cargo.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Output};

/// A crate outside the workspace, which as a rule depends on this checkout's `braingraph`.
#[derive(Debug)]
pub struct Scratch {
    root: PathBuf,
}

impl Scratch {
    /// Makes the crate `name` afresh, under `directory`. It knows the library as `dependency`.
    ///
    /// # Panics
    ///
    /// If the files cannot be written.
    pub fn new(directory: impl AsRef<Path>, name: &str, dependency: &str) -> Self {
        let library = workspace().join("braingraph").display().to_string();
        let line = format!("{dependency} = {{ package = \"braingraph\", path = {library:?} }}");
        Self::depending_on(directory, name, &line)
    }

    /// The same, with these lines of TOML as all its dependencies.
    ///
    /// # Panics
    ///
    /// If the files cannot be written.
    pub fn depending_on(directory: impl AsRef<Path>, name: &str, dependencies: &str) -> Self {
        let scratch = Self {
            root: directory.as_ref().join("scratch").join(name),
        };
        if scratch.root.exists() {
            fs::remove_dir_all(&scratch.root).expect("the last run's crate can be removed");
        }
        scratch.write(
            "Cargo.toml",
            &format!(
                "[package]\nname = {name:?}\nedition = \"2024\"\n\n[workspace]\n\n[dependencies]\n\
                 {dependencies}\n"
            ),
        );
        // The same versions as the workspace, so that nothing needs fetching.
        fs::copy(
            workspace().join("Cargo.lock"),
            scratch.root.join("Cargo.lock"),
        )
        .expect("the lock file can be copied");
        scratch
    }

    /// The crate's directory.
    pub fn root(&self) -> &Path {
        &self.root
    }

    /// Writes a file at `path` in the crate.
    ///
    /// # Panics
    ///
    /// If it cannot be written.
    pub fn write(&self, path: &str, text: &str) {
        let path = self.root.join(path);
        fs::create_dir_all(path.parent().unwrap_or(&self.root)).expect("the folder can be made");
        fs::write(&path, text).expect("the file can be written");
    }

    /// Runs cargo in the crate. All scratch crates share a target directory, and so their dependencies.
    ///
    /// # Panics
    ///
    /// If cargo cannot be started.
    pub fn cargo(&self, arguments: &[&str]) -> Output {
        Command::new(env!("CARGO"))
            .args(["--offline", "--quiet", "--color=never"])
            .args(arguments)
            .current_dir(&self.root)
            .env("CARGO_TARGET_DIR", self.root.with_file_name("target"))
            .env_remove("RUSTFLAGS")
            .output()
            .expect("cargo can be started")
    }
}

fn workspace() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("..")
}
