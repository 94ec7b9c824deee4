//! From a project to baked scenes.

mod anchors;
mod animator;
mod baker;
mod cache;
mod cast;
mod cooldown;
mod effects;
mod factory;
mod facts;
mod fingerprint;
mod graph;
pub(crate) mod locale;
mod motion;
pub(crate) mod nodes;
mod pace;
mod program;
mod schedule;
pub(crate) mod script;
mod search;
#[cfg(test)]
mod tests;
mod typeset;
mod value;

pub use animator::Animator;
pub(crate) use baker::{BakeOptions, Baker, Outcome};
pub(crate) use cooldown::Cooldown;
pub(crate) use effects::check_definitions;
pub(crate) use graph::default_stack;
pub(crate) use program::analyse;
pub(crate) use typeset::{Typeset, TypesetRequest, Typesetter};
pub(crate) use value::PinType;
