//! What the command asks of the operating system. All of its `unsafe` is here.
#![allow(unsafe_code)]

pub mod crash;
pub mod exit;
pub mod huge_pages;
pub mod interrupts;
pub mod processes;
