//! The cap on the memory that one recording takes.

use std::io;

use crate::std_prelude::*;

#[derive(Debug)]
pub struct Budget {
    limit: usize,
    pub left: usize,
}

impl Budget {
    pub fn new(limit: usize) -> Self {
        Self { limit, left: limit }
    }

    pub fn spend(&mut self, bytes: usize) -> io::Result<()> {
        self.left = self
            .left
            .checked_sub(bytes)
            .ok_or_else(|| self.exceeded())?;
        Ok(())
    }

    /// Adds to a list, which may have room for as many again.
    pub fn push<T>(&mut self, list: &mut Vec<T>, item: T) -> io::Result<()> {
        self.spend(2 * size_of::<T>())?;
        list.push(item);
        Ok(())
    }

    pub fn exceeded(&self) -> io::Error {
        let limit = match self.limit {
            limit if limit % (1 << 20) == 0 => format!("{} MiB", limit >> 20),
            limit => format!("{limit} bytes"),
        };
        let message = format!("the recording is too large for the limit of {limit} of memory");
        io::Error::new(io::ErrorKind::FileTooLarge, message)
    }
}
