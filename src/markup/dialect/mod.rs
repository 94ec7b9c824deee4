//! The tags of other tools, translated into Kinetype's.

mod bbcode;
mod effects;
mod foreign_tag;
mod placeholders;
mod textmeshpro;
mod translator;

pub(super) use translator::{Purpose, translate};
