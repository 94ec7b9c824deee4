//! Footage to files: pictures, video, Lottie and HTML.

mod apng;
mod footage;
mod format;
mod frames;
mod gif;
mod job;
mod lottie;
mod palette;
mod png;
mod raw;
mod settings;
mod sheet;
mod timeline;
mod video;
mod webp;

pub(crate) use footage::{Camera, Footage, Synopsis};
pub(crate) use format::{FORMATS, Format};
pub(crate) use job::{Failure, Job, Output};
pub(crate) use settings::Settings;
