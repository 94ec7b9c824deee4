//! Baked data and what plays it. Nothing here knows about projects, fonts or pixels.

mod artwork;
mod baked;
mod block;
mod choice;
mod color;
mod column;
mod curve;
mod display;
mod easing;
mod evaluate;
mod event;
mod file;
mod glyphs;
mod layout;
pub(crate) mod limits;
mod motion;
mod player;
mod problem;
mod stage;
mod state;
mod timeline;
mod validate;

pub(crate) use artwork::*;
pub use baked::Baked;
pub(crate) use choice::{Choice, choice, choice_index};
pub(crate) use color::Color;
pub(crate) use column::Column;
pub(crate) use curve::{Curve, CurveSet, Point, Shape};
pub(crate) use display::{DisplayKind, DisplayTag, display_text, escape};
pub(crate) use easing::Easing;
pub use event::{Event, EventKind};
pub(crate) use glyphs::{GlyphClass, Glyphs};
#[cfg(any(feature = "text", feature = "render"))]
pub(crate) use layout::visual_order;
pub(crate) use layout::{Layout, Line};
pub(crate) use motion::PlayMode;
pub(crate) use motion::{Effect, Fingerprint, Instance, Motion, Page, Playback, Stop, StopKind};
pub use player::{PlayState, Player};
pub use problem::Problem;
pub(crate) use problem::{Place, counted, suggestion};
pub use stage::Stage;
pub(crate) use stage::{BakedStage, Blend, Direction, Layer, Span, Tweak};
pub use state::GlyphState;
pub(crate) use state::{Channel, Compose, PROPERTIES};

/// A time within this many seconds before a boundary counts as on it.
pub(crate) const BOUNDARY: f64 = 1e-6;
