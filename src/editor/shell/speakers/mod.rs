//! The system's sound output. Linux and its kin are spoken to over a socket, so that building needs no library.

#[cfg(any(windows, target_os = "macos"))]
mod device;
mod pacing;
#[cfg(not(any(windows, target_os = "macos")))]
pub(crate) mod pulse;

#[cfg(any(windows, target_os = "macos"))]
pub(super) use device::open;
#[cfg(not(any(windows, target_os = "macos")))]
pub(super) use pulse::open;
