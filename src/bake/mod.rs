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
mod cue_stack;
mod factory;
mod facts;
mod fingerprint;
mod graph;
mod graph_node;
mod hash;
mod host_changes;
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
mod scene_media;
mod schedule;
mod search;
mod shot;
mod speech;
mod spoken_effect;
mod style_places;
mod styled_text;
#[cfg(test)]
mod tests;
mod text_baker;
mod typeset;
mod typing_sounds;
mod value;
mod word_mark;
mod word_tags;

pub(crate) use analysis::analyse;
pub use animator::Animator;
pub(crate) use baker::{BakeOutput, Baker};
pub(crate) use cache::SharedPrograms;
pub(crate) use check::{CheckedCues, check_definitions, check_markup, check_scene};
pub(crate) use cooldown::Cooldown;
pub(crate) use cue_stack::{CueBlock, MOST_CUES_AT_ONCE, stacked};
#[cfg(feature = "text")]
pub(crate) use hash::hash_of;
#[cfg(feature = "text")]
pub(crate) use memory::ImageTally;
pub(crate) use options::{BakeOptions, VariableOverride};
pub(crate) use scene_media::SceneMedia;
#[cfg(feature = "editor")]
pub(crate) use scene_media::{PlayedFile, event_sounds};
pub(crate) use speech::Speech;
pub(crate) use styled_text::StyledText;
pub(crate) use typeset::{
    Figure, FigureRequest, FillImage, InlineImage, LetterChanges, Reading, StyleFault, Typeset, TypesetRequest,
    Typesetter, Typography,
};
