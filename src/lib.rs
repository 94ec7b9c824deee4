//! Per-glyph text animation.

mod runtime;

mod files;

mod markup;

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

mod api;

pub use api::Project;
pub use bake::Animator;
pub use runtime::{Baked, Event, EventKind, GlyphState, PlayMode, PlayState, Player, Problem, Stage};
