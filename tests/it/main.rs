//! The one integration binary, since linking is slow.

// With MinGW, this lint finds fault with values that are `const` already.
#![cfg_attr(all(windows, target_env = "gnu"), allow(clippy::missing_const_for_thread_local))]

#[cfg(all(feature = "text", feature = "render"))]
mod assets;
#[cfg(feature = "capi")]
mod c;
#[cfg(feature = "cli")]
mod captions;
mod cases;
#[cfg(feature = "cli")]
mod commands;
#[cfg(feature = "cli")]
mod footage;
#[cfg(all(target_os = "linux", feature = "cli"))]
mod huge;
#[cfg(feature = "cli")]
mod items;
mod layering;
mod lines;
#[cfg(all(feature = "text", feature = "render"))]
mod live;
#[cfg(feature = "cli")]
mod manual;
#[cfg(feature = "cli")]
mod packs;
#[cfg(feature = "cli")]
mod pinned;
mod player;
#[cfg(feature = "cli")]
mod program;
#[cfg(all(feature = "cli", feature = "render"))]
mod safety;
#[cfg(feature = "cli")]
mod sound;
#[cfg(feature = "cli")]
mod tables;
#[cfg(feature = "cli")]
mod text;
#[cfg(all(unix, feature = "cli"))]
mod video;
mod window;
#[cfg(all(windows, feature = "cli"))]
mod windows;
#[cfg(feature = "cli")]
mod writing;
