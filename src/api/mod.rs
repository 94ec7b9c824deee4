//! What hosts call: Rust, C and the browser.

#[cfg(feature = "capi-baked")]
mod c;
#[cfg(feature = "render")]
mod draw_step;
#[cfg(feature = "render")]
mod painter;
mod parsed;
mod project;
#[cfg(feature = "render")]
mod quads;
mod table;
#[cfg(all(test, feature = "text", feature = "render"))]
mod tests;
#[cfg(feature = "render")]
mod walker;
#[cfg(any(feature = "web-engine", all(test, feature = "text")))]
mod web;

#[cfg(feature = "render")]
pub use draw_step::{DrawStep, PaintKind, StepKind};
#[cfg(feature = "render")]
pub use painter::Painter;
pub use parsed::{Fingerprints, Parsed, ParsedGlyph, ParsedNode};
pub use project::Project;
#[cfg(feature = "render")]
pub use quads::Quads;
pub use table::Table;
#[cfg(feature = "render")]
pub use walker::Walker;
