//! How loud a sound is from moment to moment, for its waveform and for finding where a voice speaks.

use std::sync::Arc;

use super::clips::SoundSource;
use super::known_files::KnownFiles;
use super::sound_file::SILENT;
use super::sound_stream::{SAMPLE_RATE, SoundStream, Stereo};
use crate::runtime::{Interval, Problem};

/// What is quieter than this share of the loudest moment is the room, and not the voice.
const ROOM_NOISE: f32 = 0.03;

#[derive(Debug)]
pub(crate) struct Loudness {
    /// The greatest sample of each step, from 0 to 1.
    pub peaks: Vec<f32>,
}

impl Loudness {
    pub const STEPS_A_SECOND: u32 = 100;

    /// The first call for a file reads all of it.
    pub fn of(source: &SoundSource) -> Result<Arc<Self>, Problem> {
        static KNOWN: KnownFiles<Arc<Loudness>> = KnownFiles::new();
        KNOWN.get(&source.path, &source.assets, || {
            let mut peaks = Vec::new();
            each_step(source, |samples| {
                let loudest = samples
                    .as_flattened()
                    .iter()
                    .fold(0.0, |most, sample| sample.abs().max(most));
                peaks.push(f32::min(loudest, 1.0));
            })?;
            Ok(Arc::new(Self { peaks }))
        })
    }

    /// The steps that some seconds of the file reach into, and the place of the first.
    pub fn during(&self, times: Interval) -> (usize, &[f32]) {
        let rate = f64::from(Self::STEPS_A_SECOND);
        let end = ((times.end * rate).ceil() as usize).min(self.peaks.len());
        let first = ((times.start * rate) as usize).min(end);
        (first, &self.peaks[first..end])
    }
}

/// Gives `take` the samples of each step of a file in turn.
pub(super) fn each_step(source: &SoundSource, mut take: impl FnMut(&[Stereo])) -> Result<(), Problem> {
    let mut stream = SoundStream::open(source, 0.0, 1.0)?;
    let mut second = vec![[0.0; 2]; SAMPLE_RATE as usize];
    while let count @ 1.. = stream.read(&mut second)? {
        second[..count]
            .chunks((SAMPLE_RATE / Loudness::STEPS_A_SECOND) as usize)
            .for_each(&mut take);
    }
    Ok(())
}

/// From the first to the last moment of `times` that is not silence, in seconds of the file. None if all is.
pub(crate) fn voiced_part(source: &SoundSource, times: Interval) -> Result<Option<Interval>, Problem> {
    let loudness = Loudness::of(source)?;
    let (first_step, peaks) = loudness.during(times);
    let threshold = (peaks.iter().copied().fold(0.0, f32::max) * ROOM_NOISE).max(SILENT);
    let is_voiced = |peak: &f32| *peak > threshold;
    let time_of = |step: usize| (first_step + step) as f64 / f64::from(Loudness::STEPS_A_SECOND);
    let ends = peaks.iter().position(is_voiced).zip(peaks.iter().rposition(is_voiced));
    Ok(ends.map(|(first, last)| Interval::new(time_of(first).max(times.start), time_of(last + 1).min(times.end))))
}
