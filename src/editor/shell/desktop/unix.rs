//! Where printed errors go on Linux and macOS.

use std::fs::File;
use std::io::{self, IsTerminal};
use std::os::fd::AsFd;
use std::os::unix::fs::FileTypeExt;

/// These systems give a program no console of its own.
pub(crate) fn close_own_console() {}

/// A desktop sends them to `/dev/null`, or through a socket to the system's log.
pub(crate) fn shows_printed_errors() -> bool {
    let errors = io::stderr().as_fd().try_clone_to_owned().map(File::from);
    let Ok(data) = errors.and_then(|errors| errors.metadata()) else {
        return false;
    };
    io::stderr().is_terminal() || data.is_file() || data.file_type().is_fifo()
}
