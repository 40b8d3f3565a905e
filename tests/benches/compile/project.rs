//! A user's crate with one machine in it, and what cargo spends on it.

use std::cell::Cell;
use std::time::Duration;

use braingraph_tests::Scratch;
use nix::sys::resource::{UsageWho, getrusage};
use nix::sys::time::TimeValLike;

use crate::source::Library;

pub struct Project<'a> {
    library: &'a Library,
    states: u32,
    scratch: Scratch,
    edits: Cell<u32>,
}

impl<'a> Project<'a> {
    pub fn new(library: &'a Library, states: u32) -> Self {
        let directory = env!("CARGO_TARGET_TMPDIR");
        let name = format!("compile-{}-{states}", library.name);
        let scratch = match library.dependency {
            Some(line) => Scratch::depending_on(directory, &name, line),
            None => Scratch::new(directory, &name, "braingraph"),
        };
        scratch.write("src/lib.rs", &library.source(states, 0));
        Self {
            library,
            states,
            scratch,
            edits: Cell::new(0),
        }
    }

    /// Changes one number, and checks the crate again. The first call fills the caches.
    pub fn check_after_an_edit(&self) -> Duration {
        self.edits.set(self.edits.get() + 1);
        let source = self.library.source(self.states, self.edits.get());
        self.scratch.write("src/lib.rs", &source);
        self.cargo(&["check"])
    }

    /// Builds the crate and all that it depends on, in an empty directory.
    pub fn build_from_nothing(&self) -> Duration {
        let target = tempfile::tempdir_in(self.scratch.root()).expect("a folder can be made");
        let target_flag = format!("--target-dir={}", target.path().display());
        // A dependency from a registry is never built incrementally, and one from a path would be.
        self.cargo(&["build", &target_flag, "--config=build.incremental=false"])
    }

    fn cargo(&self, arguments: &[&str]) -> Duration {
        let before = cpu_time_of_children();
        let output = self.scratch.cargo(arguments);
        let errors = String::from_utf8_lossy(&output.stderr);
        assert!(output.status.success(), "{}: {errors}", self.library.name);
        cpu_time_of_children().saturating_sub(before)
    }
}

/// User and system time, of every process that this one has waited for, and of theirs.
fn cpu_time_of_children() -> Duration {
    let usage = getrusage(UsageWho::RUSAGE_CHILDREN).expect("the system keeps count");
    let micros = (usage.user_time() + usage.system_time()).num_microseconds();
    Duration::from_micros(micros.unsigned_abs())
}
