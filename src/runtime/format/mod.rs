//! Baked files, `.ktb` and `.json`. `docs/internals/baked-format.md` specifies both.
//!
//! Each version has stored types of its own, so the types in memory may change freely. A scene is written as the
//! oldest version that holds all of it, so that older players go on playing what they can.

mod container;
mod errors;
mod files;
#[cfg(all(test, feature = "text"))]
pub(crate) mod tests;
mod v1;
mod v2;

pub(crate) use files::is_baked_file;
#[cfg(any(feature = "web-player", test))]
pub(crate) use files::read_ktb;
