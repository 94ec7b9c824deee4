//! Per-glyph text animation.

mod runtime;

mod files;

mod markup;

mod project;

mod bake;

#[cfg(any(feature = "cli", feature = "editor"))]
mod content;

#[cfg(feature = "text")]
mod text;

#[cfg(feature = "render")]
mod render;

#[cfg(feature = "export")]
mod export;

#[cfg(feature = "editor")]
mod editor;

#[cfg(feature = "cli")]
mod cli;

mod api;

pub use api::Project;
pub use bake::Animator;
#[cfg(feature = "cli")]
pub use cli::run_command_line;
pub use runtime::{Baked, Event, EventKind, GlyphState, PlayMode, PlayState, Player, Problem, Stage};
