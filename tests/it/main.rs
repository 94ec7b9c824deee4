//! The one integration binary, since linking is slow.

mod cases;
#[cfg(feature = "cli")]
mod commands;
#[cfg(feature = "cli")]
mod house;
mod player;
#[cfg(feature = "cli")]
mod program;
#[cfg(all(feature = "cli", feature = "render"))]
mod safety;
#[cfg(all(unix, feature = "cli"))]
mod video;
mod window;
