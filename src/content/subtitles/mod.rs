//! Subtitle files: reading and tidying their cues, the times of their words, editing them, and writing them back.

mod ass;
mod ass_text;
mod conversion;
mod cue;
mod cue_edits;
mod cue_list;
mod cue_output;
mod cue_text;
mod dialect;
#[cfg(any(feature = "editor", test))]
mod edits;
mod file;
mod inner_times;
mod pages;
mod placement;
mod repeats;
mod srt;
mod style_sheet;
#[cfg(test)]
pub(super) mod tests;
mod tidy;
mod timestamp;
mod webvtt;
mod whisper;
#[cfg(any(feature = "editor", test))]
mod whisper_writing;
mod words;
#[cfg(any(feature = "editor", test))]
mod writing;

pub(crate) use cue::Cue;
#[cfg(feature = "editor")]
pub(crate) use file::SubtitleFormat;
pub(crate) use file::Subtitles;
pub(crate) use pages::CuePages;
pub(crate) use placement::{Edge, LinePlace};
