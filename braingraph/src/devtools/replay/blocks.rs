//! Reading a file's header, and then its blocks, checked and decompressed.

use core::fmt::Display;
use std::io::{self, BufRead, Read};

use flate2::{Decompress, FlushDecompress};

use super::budget::Budget;
use crate::recording::block::{HEAD, head};
use crate::recording::format::{MAGIC, VERSION};
use crate::std_prelude::*;

pub struct Blocks<R> {
    reader: R,
    /// Where in the file the last block began, and where the next does.
    start: u64,
    next: u64,
    inflater: Decompress,
    compressed: Vec<u8>,
    pub has_end: bool,
}

pub fn invalid(message: impl Display) -> io::Error {
    io::Error::new(io::ErrorKind::InvalidData, message.to_string())
}

impl<R: BufRead> Blocks<R> {
    pub fn new(reader: R) -> io::Result<Self> {
        let mut blocks = Self {
            reader,
            start: 0,
            next: 0,
            inflater: Decompress::new(false),
            compressed: Vec::new(),
            has_end: false,
        };
        blocks.fill(MAGIC.len() + size_of_val(&VERSION))?;
        let version = blocks.compressed.strip_prefix(&MAGIC);
        match version
            .and_then(|it| it.try_into().ok())
            .map(u16::from_le_bytes)
        {
            Some(VERSION) => Ok(blocks),
            Some(other) => Err(invalid(format_args!(
                "the recording is of format {other}, and this build reads format {VERSION}: \
                 open it with a later BrainGraph"
            ))),
            None if blocks.compressed.is_empty() => Err(invalid("the file is empty")),
            None => Err(invalid("this is not a BrainGraph recording")),
        }
    }

    /// The entries of the next block, or `None` after the last whole one.
    pub fn next(&mut self, budget: &mut Budget) -> io::Result<Option<Box<[u8]>>> {
        self.start = self.next;
        self.fill(HEAD)?;
        let Ok(found) = <[u8; HEAD]>::try_from(&*self.compressed) else {
            return Ok(None);
        };
        let (words, _) = found.as_chunks::<4>();
        let length = u32::from_le_bytes(words[0]);
        if length != !u32::from_le_bytes(words[1]) {
            return self.unwritten_or_damaged();
        }
        // A block is held twice as it grows, and then copied.
        let room = (budget.left / 4).min(u32::MAX as usize);
        if length as usize > room {
            return Err(budget.exceeded());
        }
        if !self.fill(length as usize)? {
            return Ok(None);
        }
        if head(&self.compressed) != found {
            return self.unwritten_or_damaged();
        }
        if length == 0 {
            self.has_end = true;
            let is_last = self.reader.fill_buf()?.is_empty();
            return if is_last {
                Ok(None)
            } else {
                Err(self.damaged())
            };
        }
        let entries = self.inflate(room)?.ok_or_else(|| budget.exceeded())?;
        budget.spend(entries.len())?;
        Ok(Some(entries.into()))
    }

    pub fn damaged(&self) -> io::Error {
        let start = self.start;
        invalid(format_args!(
            "the recording is damaged at byte {start}: a copy of the bytes before that may open"
        ))
    }

    /// Says whether there were so many bytes.
    fn fill(&mut self, length: usize) -> io::Result<bool> {
        self.compressed.clear();
        (&mut self.reader)
            .take(length as u64)
            .read_to_end(&mut self.compressed)?;
        self.next += self.compressed.len() as u64;
        Ok(self.compressed.len() == length)
    }

    /// After a power cut, a file can end in zeros where its last bytes never reached the disk.
    fn unwritten_or_damaged(&mut self) -> io::Result<Option<Box<[u8]>>> {
        const MOST_ZEROS: usize = 16 << 20;

        let ends_in_zero = self.compressed.last() == Some(&0);
        if ends_in_zero && !self.fill(MOST_ZEROS)? && self.compressed.iter().all(|&it| it == 0) {
            return Ok(None);
        }
        Err(self.damaged())
    }

    /// `None` if it has more than `room` bytes.
    fn inflate(&mut self, room: usize) -> io::Result<Option<Vec<u8>>> {
        let (mut rest, mut entries) = (&self.compressed[..], Vec::new());
        while entries.len() <= room {
            entries.reserve(4 * rest.len().min(1 << 16) + 256);
            let before = (self.inflater.total_in(), entries.len());
            let status = self
                .inflater
                .decompress_vec(rest, &mut entries, FlushDecompress::None);
            let taken =
                usize::try_from(self.inflater.total_in() - before.0).expect("it is of a slice");
            rest = &rest[taken..];
            if status.is_ok() && rest.is_empty() && entries.len() < entries.capacity() {
                return Ok(Some(entries));
            }
            if status.is_err() || (taken, entries.len()) == (0, before.1) {
                return Err(self.damaged());
            }
        }
        Ok(None)
    }
}
