//! Game enemy AI as code.
#![no_std]
extern crate alloc;
mod command;
pub mod diagram;
pub mod graph;
pub mod observer;
pub use command::{Execute, Status};
