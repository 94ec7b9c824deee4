//! The editor as a user drives it, with pointer and keys alone.

pub(super) mod harness;
mod preview;
