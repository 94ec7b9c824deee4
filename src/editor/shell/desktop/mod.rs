//! Being started from the desktop, and not from a shell.

#[cfg(target_os = "macos")]
mod finder;
#[cfg(unix)]
mod unix;
#[cfg(windows)]
mod windows;

#[cfg(target_os = "macos")]
pub(super) use finder::FinderListener;
#[cfg(unix)]
pub(super) use unix::{close_own_console, shows_printed_errors};
#[cfg(windows)]
pub(super) use windows::{close_own_console, shows_printed_errors};
