//! The player: a clock over one baked scene, with its events.

mod clock;
mod markers;
mod pace;
mod pointing;
#[cfg(any(feature = "web-player", all(test, feature = "text")))]
mod rest;
mod showing;
mod swap;

pub use clock::{PlayState, Player};
pub(crate) use swap::Landmarks;
