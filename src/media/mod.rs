//! Sound and footage: what their files hold, and reading them a piece at a time.

#[cfg(feature = "media")]
mod beats;
mod clips;
#[cfg(feature = "media")]
pub(crate) mod ffmpeg;
#[cfg(feature = "media")]
mod ffmpeg_search;
#[cfg(feature = "media")]
mod frames;
#[cfg(feature = "media")]
mod known_files;
#[cfg(feature = "media")]
mod loudness;
#[cfg(feature = "media")]
mod mixer;
#[cfg(feature = "media")]
mod resampler;
#[cfg(feature = "media")]
mod sound_file;
#[cfg(feature = "media")]
mod sound_stream;
#[cfg(all(test, feature = "media"))]
pub(crate) mod tests;
#[cfg(not(feature = "media"))]
mod unread;
#[cfg(feature = "media")]
mod video_file;

#[cfg(feature = "media")]
pub(crate) use beats::find_beats;
pub(crate) use clips::{MediaNames, SoundClip, SoundSource, VideoClip, VideoInfo};
#[cfg(feature = "media")]
pub(crate) use frames::{FrameReader, FrameRequest, MOST_VIDEOS_AT_ONCE, PixelLayout};
#[cfg(feature = "media")]
pub(crate) use loudness::{Loudness, voiced_part};
#[cfg(feature = "media")]
pub(crate) use mixer::Mixer;
#[cfg(feature = "media")]
pub(crate) use sound_file::sound_info;
#[cfg(feature = "media")]
pub(crate) use sound_stream::{SAMPLE_RATE, Stereo};
#[cfg(not(feature = "media"))]
pub(crate) use unread::{sound_info, video_info, voiced_part};
#[cfg(feature = "media")]
pub(crate) use video_file::video_info;
