//! Reading files as people save them, and writing them so that nothing is lost.

mod atomic;
mod baked;
mod json;
mod read;
#[cfg(feature = "watch")]
mod watch;

pub(crate) use atomic::*;
pub(crate) use json::Json;
pub(crate) use read::*;
#[cfg(feature = "watch")]
pub(crate) use watch::Watcher;
