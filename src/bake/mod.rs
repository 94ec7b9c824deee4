//! From a project to baked scenes.

mod analysis;
mod anchors;
mod animator;
mod arrivals;
mod baker;
mod blueprint_hash;
mod cache;
mod check;
mod cooldown;
mod factory;
mod facts;
mod fingerprint;
mod graph;
mod graph_node;
mod hash;
mod inputs;
mod letter_changes;
mod memory;
mod motion;
mod nodes;
mod options;
mod order;
mod pace;
mod pages;
mod places;
mod program;
mod resolved_effect;
mod resolved_effects;
mod schedule;
mod search;
mod shot;
mod style_places;
mod styled_text;
#[cfg(test)]
mod tests;
mod text_baker;
mod typeset;
mod value;
mod word_tags;

pub(crate) use analysis::analyse;
pub use animator::Animator;
pub(crate) use baker::{BakeOutput, Baker};
pub(crate) use check::{check_definitions, check_markup, check_scene};
pub(crate) use cooldown::Cooldown;
#[cfg(feature = "text")]
pub(crate) use hash::hash_of;
#[cfg(feature = "text")]
pub(crate) use memory::ImageTally;
pub(crate) use options::{BakeOptions, VariableOverride};
pub(crate) use styled_text::StyledText;
pub(crate) use typeset::{
    Figure, FigureRequest, FillImage, InlineImage, LetterChanges, Reading, StyleFault, Typeset, TypesetRequest,
    Typesetter, Typography,
};
