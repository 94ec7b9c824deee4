//! Playing a scene's sound, and listening to its files for their waveforms and beats.

mod beat_finder;
mod output;
mod playing;
mod programme;
mod speaker;
mod waveforms;

pub(super) use beat_finder::{BeatFinder, BeatSearch};
pub(super) use output::SoundOutput;
pub(super) use programme::Programme;
pub(crate) use speaker::{Speaker, SpeakerOpener};
pub(crate) use waveforms::{Waveform, Waveforms};
