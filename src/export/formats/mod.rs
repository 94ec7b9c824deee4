//! One file a format, each with its description and its writer.

pub(super) mod apng;
pub(super) mod gif;
pub(super) mod html;
mod info;
pub(super) mod lottie;
mod palette;
pub(super) mod png;
pub(super) mod raw;
pub(super) mod sequence;
pub(super) mod sheet;
pub(super) mod video;
mod video_codec;
mod video_file;
pub(super) mod webp;

pub(super) use info::Rehearsal;
pub(crate) use info::{FormatInfo, Playing};
