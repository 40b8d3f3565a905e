//! Counting instructions, which a noisy machine does not disturb.

use std::io;
use std::path::Path;
use std::process::Command;

/// Runs this program again with `arguments`, and counts the instructions in `workload::play`.
///
/// # Errors
///
/// As for [`instructions_of`].
pub fn instructions(arguments: &[&str]) -> io::Result<u32> {
    instructions_of(&std::env::current_exe()?, arguments)
}

/// Runs `program` under callgrind, and counts the instructions in `workload::play`.
///
/// # Errors
///
/// `NotFound` without valgrind. Another if the program fails, never plays, or plays for too long.
pub fn instructions_of(program: &Path, arguments: &[&str]) -> io::Result<u32> {
    let profile = tempfile::NamedTempFile::new()?;
    let output = Command::new("valgrind")
        .args(["--tool=callgrind", "--toggle-collect=*workload::play*"])
        .arg(format!("--callgrind-out-file={}", profile.path().display()))
        .arg(program)
        .args(arguments)
        .output()?;
    let text = std::fs::read_to_string(profile.path())?;
    let total = text
        .lines()
        .find_map(|line| line.strip_prefix("summary: ")?.trim().parse::<u64>().ok())
        .filter(|&total| output.status.success() && total > 0)
        .ok_or_else(|| io::Error::other(String::from_utf8_lossy(&output.stderr)))?;
    u32::try_from(total)
        .map_err(|_| io::Error::other(format!("{total} instructions are too many: play less")))
}

/// Whether there is a valgrind to count with.
pub fn is_installed() -> bool {
    Command::new("valgrind").arg("--version").output().is_ok()
}
