//! The fast back end: exact areas on vector instructions, from shapes that are flattened once.

mod backend;
mod cache;
mod cells;
mod coverage;
mod live_blur;
mod overlap;
mod pen;
mod pieces;
mod plane;
mod polygon;
mod polygon_cache;
mod shader;
mod sweep;
#[cfg(all(test, feature = "text"))]
mod tests;
mod texture;
mod tile;

pub(super) use backend::{FastBackend, FastScratch};
pub(super) use cache::ShapeCache;
