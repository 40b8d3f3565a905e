//! A file's header, and the blocks that follow it: one for each frame in which something happened.
//!
//! The blocks are one DEFLATE stream, so a frame is compressed against those before it. The stream is
//! flushed at the end of each block, so a file that is cut short loses no whole one.

use flate2::{Compress, Compression, Crc, FlushCompress};

use super::format::{MAGIC, VERSION};
use crate::std_prelude::*;

/// The length, its complement and a checksum. The complement tells damage from a cut.
pub const HEAD: usize = 12;

pub fn header() -> Vec<u8> {
    [&MAGIC[..], &VERSION.to_le_bytes()].concat()
}

/// What stands before these compressed bytes. With none, it marks the end of the file.
pub fn head(compressed: &[u8]) -> [u8; HEAD] {
    let mut checksum = Crc::new();
    checksum.update(compressed);
    let length = u32::try_from(compressed.len()).unwrap_or(u32::MAX);
    let mut head = [0; HEAD];
    head.copy_from_slice(
        [length, !length, checksum.sum()]
            .map(u32::to_le_bytes)
            .as_flattened(),
    );
    head
}

#[derive(Debug)]
pub struct Compressor(Compress);

impl Compressor {
    /// Its blocks refer to nothing before them. They can begin a file, or follow another's.
    pub fn new() -> Self {
        Self(Compress::new(Compression::new(2), false))
    }

    /// Adds a block with these entries to `file`.
    pub fn write(&mut self, mut entries: &[u8], file: &mut Vec<u8>) {
        let start = file.len();
        file.extend([0; HEAD]);
        loop {
            // `compress_vec` would clear all of the file's spare room in each call.
            let mut output = [0; 4096];
            let before = [self.0.total_in(), self.0.total_out()];
            let status = self.0.compress(entries, &mut output, FlushCompress::Sync);
            status.expect("the stream is never finished");
            let [taken, given] = [
                self.0.total_in() - before[0],
                self.0.total_out() - before[1],
            ]
            .map(|it| usize::try_from(it).expect("it is of a slice"));
            entries = &entries[taken..];
            file.extend(&output[..given]);
            if entries.is_empty() && given < output.len() {
                break;
            }
        }
        let head = head(&file[start + HEAD..]);
        file[start..][..HEAD].copy_from_slice(&head);
    }
}
