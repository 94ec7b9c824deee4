//! The fast back end: exact areas on vector instructions, from shapes that are flattened once.

mod backend;
mod cache;
mod coverage;
mod live_blur;
mod overlap;
mod pen;
mod plane;
mod polygon;
mod shader;
#[cfg(all(test, feature = "text"))]
mod tests;
mod texture;
mod tile;

pub(super) use backend::{FastBackend, FastScratch};
pub(super) use cache::ShapeCache;
