//! Baked artwork and glyph states to pixels.

mod blend;
mod coverage;
mod forms;
mod lanes;
mod overlap;
mod placement;
mod polygon;
mod renderer;
mod surface;
#[cfg(all(test, feature = "text"))]
pub(crate) mod tests;
mod texture;

#[cfg(any(feature = "editor", all(test, feature = "text")))]
pub(crate) use placement::glyph_matrices;
pub(crate) use placement::{Inks, Placement};
#[cfg(feature = "export")]
pub(crate) use polygon::placed_path;
pub(crate) use renderer::{Renderer, View};
pub(crate) use surface::Surface;
