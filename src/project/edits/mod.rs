//! Changes to a project that take more than setting a field. They know nothing of windows.

pub(crate) mod arranging;
mod basic;
#[cfg(feature = "editor")]
pub(crate) mod beats;
#[cfg(feature = "editor")]
pub(crate) mod colors;
pub(crate) mod copying;
#[cfg(feature = "editor")]
pub(crate) mod cues;
pub(crate) mod effect_timing;
pub(crate) mod effects;
mod item;
pub(crate) mod items;
#[cfg(feature = "editor")]
pub(crate) mod kept;
#[cfg(test)]
mod key_tests;
pub(crate) mod keys;
pub(crate) mod letters;
pub(crate) mod links;
#[cfg(feature = "editor")]
pub(crate) mod media_items;
pub(crate) mod new_items;
mod own_text;
pub(crate) mod paths;
mod pixels;
pub(crate) mod placing;
pub(crate) mod references;
pub(crate) mod tags;
#[cfg(test)]
mod tests;
pub(crate) mod timing;

pub(crate) use basic::{Nudge, blueprint_mut, copy_preset, free_name, nudge, resize_canvas, shortened_for_tag};
pub(crate) use item::{ProjectItem, TextOwner, languages};
pub(crate) use own_text::own_text_into_item;
