//! The generated crate: writes it under the target directory, builds it and runs it.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use crate::case::Case;
use crate::generate::CALM;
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

    /// What one of the checks that `main` lists prints for a seed's brain.
    pub fn run(&self, seed: u64, check: &str) -> Result<String, String> {
        let output = Command::new(&self.binaries[&seed])
            .arg(format!("{seed} {check}"))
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
        let brain = format!("seed{seed}::S0");
        let mut arms = vec![format!(
            "scripts\" => compiled::print_traces::<{brain}, {observed}>({seed}, {reload})"
        )];
        for check in time_checks(seed) {
            let call = match check {
                "paced" => format!("paced::print_trace::<{brain}>({seed})"),
                "still" => format!("still::compare::<{brain}>({seed})"),
                "near" => format!("crowded::compare::<{brain}>({seed})"),
                _ => format!(
                    "tiered::compare::<{brain}>({seed}, {})",
                    reloader(seed).map_or("None".into(), |name| format!("Some(crowded::{name})"))
                ),
            };
            arms.push(format!("{check}\" => {call}"));
        }
        let arms = arms.iter().map(|arm| format!("        \"{seed} {arm},\n"));
        arms.collect::<Vec<_>>().concat()
    });
    let files = [
        "shared/mod",
        "compiled",
        "crowded",
        "paced",
        "still",
        "tiered",
    ]
    .map(|file| {
        let path = quoted(&format!("tests/differential/{file}.rs"));
        format!("#[path = {path}]\nmod {};\n", file.trim_end_matches("/mod"))
    });
    let files = files.concat();
    format!(
        r#"{files}{modules}
fn main() {{
    match std::env::args().nth(1).expect("a seed").as_str() {{
{arms}        other => panic!("there is no check `{{other}}`"),
    }}
}}
"#
    )
}

/// The checks of time that a seed's brain gets. A paced call shares its code with an observed one,
/// but a crowd compiles the brain's calls several times over.
pub fn time_checks(seed: u64) -> impl Iterator<Item = &'static str> {
    let is_calm = seed & CALM != 0;
    let is_crowded = is_calm || seed.is_multiple_of(13);
    let checks = [
        ("paced", is_crowded || is_observed(seed)),
        ("still", is_calm),
        ("near", is_crowded),
        ("tiered", is_crowded),
    ];
    checks.into_iter().filter(|it| it.1).map(|it| it.0)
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
