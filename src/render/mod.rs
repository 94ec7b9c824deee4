//! Draw lists to pixels, by two back ends: a fast one of our own, and tiny-skia, which is its reference.

mod area;
mod blend;
mod blur;
mod damage;
mod detail;
mod fast;
mod history;
mod lanes;
mod marks;
mod motion_blur;
mod paths;
mod quads;
mod reduce;
mod renderer;
mod skia;
mod surface;
#[cfg(all(test, feature = "text"))]
pub(crate) mod tests;
mod words;

#[cfg(feature = "export")]
pub(crate) use paths::{round_stroke, skia_paths};
pub(crate) use quads::QuadBatch;
pub use quads::Vertex;
pub(crate) use renderer::{Renderer, RendererKind};
pub(crate) use surface::Surface;
