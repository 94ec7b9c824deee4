//! What the author edits: the model, loading and saving, and the presets.

mod animation;
mod blueprint;
#[cfg(feature = "editor")]
pub(crate) mod edits;
pub(crate) mod field;
#[cfg(feature = "editor")]
pub(crate) mod history;
mod load;
mod model;
mod named;
mod node;
pub(crate) mod presets;
mod record;
mod resolved;
pub(crate) mod samples;
mod save;
mod scene;
mod style;
#[cfg(test)]
mod tests;
mod variable;

pub(crate) use animation::*;
pub(crate) use blueprint::*;
pub(crate) use load::*;
pub(crate) use model::*;
pub(crate) use named::*;
pub(crate) use node::*;
pub(crate) use resolved::*;
pub(crate) use samples::starter;
pub(crate) use save::*;
pub(crate) use scene::*;
pub(crate) use style::*;
pub(crate) use variable::*;
