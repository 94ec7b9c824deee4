//! Per-glyph text animation: load a project, bake a scene, and play it.
//!
//! ```
//! use kinetype::{Animator, EventKind, GlyphState, PlayState, Project};
//!
//! let json = r#"{ "scenes": [{ "text": "Run, <shake>{name}</>!", "effects": ["pop_in"], "reveal": { "cps": 30 } }] }"#;
//! let mut animator = Animator::new(&Project::from_json(json, ".")?, None)?;
//! animator.set_argument("name", "friend");
//! animator.start(false)?;
//!
//! let mut typed = String::new();
//! let mut states = vec![GlyphState::IDENTITY; animator.player().baked().glyph_count()];
//! while animator.player().state() != PlayState::Complete {
//!     animator.tick(1.0 / 60.0, |event| {
//!         if let EventKind::Glyph { text, .. } = event.kind {
//!             typed.push_str(text);
//!         }
//!     })?;
//!     animator.player().states(&mut states);
//! }
//! assert_eq!(typed, "Run, friend!");
//! # Ok::<(), kinetype::Problem>(())
//! ```
//!
//! A game that ships baked files needs only [`Baked::load`] and a [`Player`]. With `default-features = false` the crate
//! loads, bakes and plays motion; `text` adds shaping and layout to a bake, and `render` adds `Painter` and `Quads`.

#![warn(missing_docs)]
// The editor and the command line use most of what the other folders offer; a build without them leaves that unused.
#![cfg_attr(not(all(feature = "editor", feature = "cli")), allow(dead_code, unused_imports))]
// With MinGW, this lint finds fault with values that are `const` already.
#![cfg_attr(all(windows, target_env = "gnu"), allow(clippy::missing_const_for_thread_local))]

// Each module uses only those above it.
mod runtime;

mod files;

mod media;

mod markup;

mod content;

mod project;

mod bake;

#[cfg(feature = "text")]
mod text;

#[cfg(feature = "render")]
mod render;

#[cfg(feature = "export")]
mod export;

mod api;

#[cfg(feature = "editor")]
mod editor;

#[cfg(feature = "cli")]
mod cli;

#[cfg(fuzzing)]
pub mod fuzzing;

#[cfg(feature = "unstable-bench")]
#[doc(hidden)]
#[path = "../benches/engine.rs"]
pub mod bench;

#[cfg(doctest)]
#[doc = include_str!("../docs/reference/embedding.md")]
struct EmbeddingGuide;

#[cfg(doctest)]
#[doc = include_str!("../docs/reference/drawing.md")]
struct DrawingGuide;

pub use api::Project;
#[cfg(feature = "render")]
pub use api::{DrawStep, PaintKind, Painter, Quads, StepKind, Walker};
pub use api::{Fingerprints, Parsed, ParsedGlyph, ParsedNode, Table};
pub use bake::Animator;
#[cfg(feature = "cli")]
pub use cli::run_command_line;
#[cfg(feature = "render")]
pub use render::Vertex;
pub use runtime::{Baked, Event, EventKind, GlyphState, PlayMode, PlayState, Player, Problem, Stage};
