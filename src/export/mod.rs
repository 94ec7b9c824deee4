//! Footage to files: pictures, video, Lottie and HTML.

mod apng;
#[cfg(any(feature = "cli", feature = "editor"))]
mod captions;
mod footage;
mod format;
mod frames;
mod gif;
mod html;
mod job;
mod lottie;
mod palette;
mod png;
mod raw;
mod settings;
mod sheet;
#[cfg(all(test, feature = "text"))]
mod tests;
mod timeline;
mod video;
mod webp;

#[cfg(any(feature = "cli", feature = "editor"))]
pub(crate) use captions::CaptionTrack;
pub(crate) use footage::{Camera, Footage, Synopsis};
#[cfg(any(feature = "editor", test))]
pub(crate) use format::FORMATS;
pub(crate) use format::Format;
pub(crate) use job::{Failure, Job, Output};
pub(crate) use settings::Settings;

pub(crate) fn cores() -> usize {
    std::thread::available_parallelism().map_or(1, usize::from)
}
