//! The one integration binary, since linking is slow.

mod cases;
#[cfg(all(unix, feature = "cli"))]
mod video;
mod player;
