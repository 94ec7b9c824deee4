//! Text that arrives from outside a project: string tables and subtitles, with a scene as their template.

mod cells;
mod cue_text;
mod language;
mod po;
mod review;
mod subtitles;
mod table;
#[cfg(test)]
mod tests;

#[cfg(fuzzing)]
pub(crate) use po::parse as parse_po;
pub(crate) use review::differences;
pub(crate) use subtitles::{Cue, Subtitles};
pub(crate) use table::{Row, Table};
