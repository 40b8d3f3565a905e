//! The generated crate: writes it under the target directory, builds it and runs it.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use crate::case::Case;
use crate::shared::script::is_observed;

const TESTS: &str = env!("CARGO_MANIFEST_DIR");

/// Cargo builds binaries side by side, and each stays small.
const CASES_PER_BINARY: usize = 25;

/// Follows each brain, so that the compiler's line numbers are those of `Case::source`.
const IMPORTS: &str =
    "use {crate::shared::world::World, braingraph::prelude::*, std::time::Duration};\n";

pub struct Project {
    /// The binary that holds each seed's brain.
    binaries: BTreeMap<u64, PathBuf>,
    /// The compiler's warnings, one a line.
    messages: String,
}

impl Project {
    pub fn build(cases: &[Case]) -> Self {
        let root = Path::new(env!("CARGO_TARGET_TMPDIR")).join("differential");
        write(&root.join("Cargo.toml"), &manifest());
        // With the workspace's versions, all that the build needs is already on this machine.
        fs::copy(
            Path::new(TESTS).join("../Cargo.lock"),
            root.join("Cargo.lock"),
        )
        .unwrap();

        let mut cargo = Command::new(env!("CARGO"));
        cargo.current_dir(&root).env_remove("CARGO_BUILD_TARGET");
        cargo.args([
            "build",
            "--offline",
            "--target-dir=target",
            "--message-format=short",
            "--color=never",
        ]);
        let mut binaries = BTreeMap::new();
        for (number, group) in cases.chunks(CASES_PER_BINARY).enumerate() {
            let name = format!("group{number}");
            let folder = root.join("src/bin").join(&name);
            write(&folder.join("main.rs"), &main(group));
            for case in group {
                write(
                    &folder.join(format!("seed{}.rs", case.seed)),
                    &format!("{}{IMPORTS}", case.source),
                );
                binaries.insert(case.seed, root.join("target/debug").join(&name));
            }
            cargo.args(["--bin", &name]);
        }

        let output = cargo.output().expect("cargo runs");
        let messages = String::from_utf8_lossy(&output.stderr).into_owned();
        let errors: Vec<_> = messages
            .lines()
            .filter(|line| !line.contains("warning: "))
            .collect();
        assert!(
            output.status.success(),
            "{} does not build:\n{}",
            root.display(),
            errors.join("\n")
        );
        Self { binaries, messages }
    }

    /// The traces of a seed's scripts, one after another.
    pub fn run(&self, seed: u64) -> Result<String, String> {
        let output = Command::new(&self.binaries[&seed])
            .arg(seed.to_string())
            .output()
            .unwrap();
        if !output.status.success() {
            return Err(String::from_utf8_lossy(&output.stderr).into_owned());
        }
        Ok(String::from_utf8(output.stdout).unwrap())
    }

    /// The warnings about a seed's brain, each with its line number.
    pub fn warnings(&self, seed: u64) -> impl Iterator<Item = (usize, &str)> {
        let file = format!("seed{seed}.rs:");
        self.messages.lines().filter_map(move |message| {
            let (line, rest) = message.split_once(&file)?.1.split_once(':')?;
            Some((line.parse().ok()?, rest.split_once("warning: ")?.1))
        })
    }
}

/// Leaves an unchanged file alone, so that cargo does not build it again.
fn write(path: &Path, text: &str) {
    if !fs::read_to_string(path).is_ok_and(|old| old == text) {
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }
}

/// A string literal, for Rust or TOML, with a path from the `tests` package.
fn quoted(path: &str) -> String {
    format!(
        "\"{}\"",
        format!("{TESTS}/{path}")
            .replace('\\', "\\\\")
            .replace('"', "\\\"")
    )
}

fn manifest() -> String {
    let library = quoted("../braingraph");
    format!(
        r#"[package]
name = "random-brains"
edition = "2024"

[workspace]

[dependencies]
braingraph = {{ path = {library}, features = ["serde"] }}
fastrand = "2"
postcard = {{ version = "1", default-features = false, features = ["alloc"] }}
serde = "1"
serde_json = "1"

[profile.dev]
debug = false
incremental = false

[lints.rust]
unused = "allow"
"#
    )
}

fn main(cases: &[Case]) -> String {
    let each =
        |line: fn(u64) -> String| cases.iter().map(|case| line(case.seed)).collect::<String>();
    let modules = each(|seed| format!("mod seed{seed};\n"));
    let arms = each(|seed| {
        let observed = is_observed(seed);
        let reload = reloader(seed).map_or("Clone::clone".to_owned(), |name| {
            format!("compiled::{name}")
        });
        let mut calls =
            format!("compiled::print_traces::<seed{seed}::S0, {observed}>({seed}, {reload});");
        if is_crowded(seed) {
            calls = format!("{calls} crowded::compare::<seed{seed}::S0>({seed});");
        }
        format!("        \"{seed}\" => {{ {calls} }}\n")
    });
    let [shared, compiled, crowded] = ["shared/mod.rs", "compiled.rs", "crowded.rs"]
        .map(|file| quoted(&format!("tests/differential/{file}")));
    format!(
        r#"#[path = {shared}]
mod shared;
#[path = {compiled}]
mod compiled;
#[path = {crowded}]
mod crowded;
{modules}
fn main() {{
    match std::env::args().nth(1).expect("a seed").as_str() {{
{arms}        other => panic!("no brain has the seed {{other}}"),
    }}
}}
"#
    )
}

/// Whether a seed's brain also runs in a grouped crowd, which compiles its calls several times over.
const fn is_crowded(seed: u64) -> bool {
    seed.is_multiple_of(13)
}

/// The function of `compiled.rs` that reloads a seed's brain, if that is `#[brain(serde)]`. Serde
/// takes long to compile, so most brains go without.
pub const fn reloader(seed: u64) -> Option<&'static str> {
    match seed % 7 {
        0 => Some("through_json"),
        1 => Some("through_postcard"),
        _ => None,
    }
}
