//! One file a format, each with its description and its writer.

pub(super) mod apng;
mod deflate;
pub(super) mod gif;
pub(super) mod html;
mod info;
pub(super) mod lottie;
mod lzw;
mod palette;
pub(super) mod png;
pub(super) mod raw;
pub(super) mod sequence;
pub(super) mod sheet;
pub(super) mod video;
mod video_codec;
mod video_feed;
mod video_file;
pub(super) mod wav;
pub(super) mod webp;
mod webp_picture;

pub(super) use info::Rehearsal;
pub(crate) use info::{FormatInfo, Holds, Loss, Playing};
