//! The one integration binary, since linking is slow.

#[cfg(all(feature = "text", feature = "render"))]
mod assets;
#[cfg(feature = "capi")]
mod c;
#[cfg(feature = "cli")]
mod captions;
mod cases;
#[cfg(feature = "cli")]
mod commands;
#[cfg(all(unix, feature = "cli"))]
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
#[cfg(all(unix, feature = "cli"))]
mod writing;
