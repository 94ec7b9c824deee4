//! What a build without the `media` feature says of a file of sound or video.

use std::path::Path;
use std::sync::Arc;

use super::clips::{SoundInfo, SoundSource, VideoInfo};
use crate::runtime::{Interval, Problem, ProblemKind};

fn unread(path: &Path) -> Problem {
    let message = "this build reads no sound or video; build Kinetype with its \"media\" feature";
    Problem::error(ProblemKind::Unreadable, message).in_file(path)
}

pub(crate) fn sound_info(source: &SoundSource) -> Result<SoundInfo, Problem> {
    Err(unread(&source.path))
}

pub(crate) fn video_info(path: &Path) -> Result<Arc<VideoInfo>, Problem> {
    Err(unread(path))
}

pub(crate) fn voiced_part(source: &SoundSource, _: Interval) -> Result<Option<Interval>, Problem> {
    Err(unread(&source.path))
}
