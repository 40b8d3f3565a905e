//! The figures that come from programs built in the `dev` profile.

use std::error::Error;
use std::path::PathBuf;
use std::process::{Command, Stdio};

use serde_json::Value;

/// This benchmark without optimisation, and the program that counts allocations.
pub struct DebugBuild {
    pub benchmark: PathBuf,
    heap: PathBuf,
}

/// What a contender asks of the allocator.
pub struct Heap {
    pub bytes_an_agent: u32,
    pub allocations_a_tick: f64,
}

impl DebugBuild {
    pub fn new() -> Result<Self, Box<dyn Error>> {
        let output = Command::new(env!("CARGO"))
            .args(["build", "--message-format=json-render-diagnostics"])
            .args(["--bench=grunt", "--example=grunt-heap"])
            .args(cfg!(feature = "peers").then_some("--features=peers"))
            .current_dir(env!("CARGO_MANIFEST_DIR"))
            .stderr(Stdio::inherit())
            .output()?;
        if !output.status.success() {
            return Err("the debug build failed".into());
        }
        let messages = serde_json::Deserializer::from_slice(&output.stdout).into_iter();
        let messages: Vec<Value> = messages.collect::<Result<_, _>>()?;
        let program = |name: &str| {
            let mut built = messages.iter().filter(|it| it["target"]["name"] == name);
            let path = built.find_map(|message| message["executable"].as_str());
            path.map(PathBuf::from)
                .ok_or(format!("cargo did not build `{name}`"))
        };
        Ok(Self {
            benchmark: program("grunt")?,
            heap: program("grunt-heap")?,
        })
    }

    pub fn heap(&self, label: &str) -> Result<Heap, Box<dyn Error>> {
        let output = Command::new(&self.heap)
            .arg(label)
            .stderr(Stdio::inherit())
            .output()?;
        let text = String::from_utf8(output.stdout)?;
        let (bytes, allocations) = text
            .trim()
            .split_once(' ')
            .ok_or("the heap was not measured")?;
        Ok(Heap {
            bytes_an_agent: bytes.parse()?,
            allocations_a_tick: allocations.parse()?,
        })
    }
}
