//! Counting instructions, which a noisy machine does not disturb.

use std::io;
use std::process::Command;

/// Runs this program again under callgrind with `arguments`, and counts the instructions in `play`.
pub fn instructions(arguments: &[&str]) -> io::Result<u32> {
    let profile = tempfile::NamedTempFile::new()?;
    let output = Command::new("valgrind")
        .args(["--tool=callgrind", "--toggle-collect=*workload::play*"])
        .arg(format!("--callgrind-out-file={}", profile.path().display()))
        .arg(std::env::current_exe()?)
        .args(arguments)
        .output()?;
    let text = std::fs::read_to_string(profile.path())?;
    let total = text
        .lines()
        .find_map(|line| line.strip_prefix("summary: ")?.trim().parse().ok());
    total
        .filter(|&total| output.status.success() && total > 0)
        .ok_or_else(|| io::Error::other(String::from_utf8_lossy(&output.stderr)))
}
