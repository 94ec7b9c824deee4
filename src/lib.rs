//! Per-glyph text animation.

mod runtime;

mod files;

mod project;

mod bake;

#[cfg(feature = "text")]
mod text;

#[cfg(feature = "render")]
mod render;

#[cfg(feature = "export")]
mod export;

#[cfg(feature = "editor")]
mod editor;

pub use runtime::{Baked, GlyphState, PlayMode, Problem, Stage};
