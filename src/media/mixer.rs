//! Mixes a scene's sounds, a moment at a time.

use super::clips::SoundClip;
use super::sound_stream::{SAMPLE_RATE, SoundStream, Stereo};
use crate::runtime::{Problem, ProblemKind};

/// Each holds a file open, and that of a video a program.
const MOST_AT_ONCE: usize = 64;

/// Each sound is placed by its own number of samples from the scene's start, so nothing drifts.
pub(crate) struct Mixer {
    /// Those that have not started. The next is last.
    waiting: Vec<SoundClip>,
    playing: Vec<Voice>,
    /// Of the next sample, from the scene's start.
    position: i64,
    /// Room for one voice's samples.
    scratch: Vec<Stereo>,
    warnings: Vec<Problem>,
}

struct Voice {
    clip: SoundClip,
    stream: SoundStream,
}

fn sample_at(time: f64) -> i64 {
    (time * f64::from(SAMPLE_RATE)).round() as i64
}

fn time_of(sample: i64) -> f64 {
    sample as f64 / f64::from(SAMPLE_RATE)
}

impl Mixer {
    /// Its first sample is that of the scene time `start`.
    pub fn new(mut clips: Vec<SoundClip>, start: f64) -> Self {
        clips.retain(|clip| clip.cut > start && clip.volume > 0.0);
        clips.sort_by(|a, b| b.times.start.total_cmp(&a.times.start));
        Self {
            waiting: clips,
            playing: Vec::new(),
            position: sample_at(start),
            scratch: Vec::new(),
            warnings: Vec::new(),
        }
    }

    /// The scene time of the next sample.
    #[cfg(feature = "editor")]
    pub fn time(&self) -> f64 {
        time_of(self.position)
    }

    /// Goes on with other clips. A sound that is playing and stays in its place is not interrupted.
    #[cfg(feature = "editor")]
    pub fn replace(&mut self, clips: Vec<SoundClip>) {
        let mut waiting = Self::new(clips, self.time()).waiting;
        self.playing.retain_mut(|voice| {
            let old = &voice.clip;
            let place = waiting.iter().rposition(|new| {
                new.times.start == old.times.start
                    && new.from == old.from
                    && new.pitch == old.pitch
                    && new.source == old.source
            });
            if let Some(place) = place {
                voice.clip = waiting.remove(place);
            }
            place.is_some()
        });
        self.waiting = waiting;
    }

    /// Replaces `samples` with the next of the mix. A file that cannot be read is silent, and leaves a warning.
    pub fn fill(&mut self, samples: &mut [Stereo]) {
        samples.fill([0.0; 2]);
        let end = self.position + samples.len() as i64;
        while let Some(clip) = self.waiting.pop_if(|clip| sample_at(clip.times.start) < end) {
            self.start(clip);
        }
        for mut voice in std::mem::take(&mut self.playing) {
            match self.add(&mut voice, samples) {
                Ok(true) => self.playing.push(voice),
                Ok(false) => {}
                Err(error) => self.warn(error.in_file(&voice.clip.source.path)),
            }
        }
        for sample in samples.as_flattened_mut() {
            *sample = sample.clamp(-1.0, 1.0);
        }
        self.position = end;
    }

    /// What has gone wrong since this was last called, each once.
    pub fn take_warnings(&mut self) -> Vec<Problem> {
        std::mem::take(&mut self.warnings)
    }

    fn warn(&mut self, problem: Problem) {
        let warning = problem.into_warning();
        if !self.warnings.contains(&warning) {
            self.warnings.push(warning);
        }
    }

    fn start(&mut self, clip: SoundClip) {
        if self.playing.len() == MOST_AT_ONCE {
            let message = format!("over {MOST_AT_ONCE} sounds play at once, so the later ones are left out; use fewer");
            self.warn(Problem::warning(ProblemKind::OverLimit, message));
            return;
        }
        let missed = time_of((self.position - sample_at(clip.times.start)).max(0));
        match SoundStream::open(&clip.source, clip.from + missed * f64::from(clip.pitch), clip.pitch) {
            Ok(stream) => self.playing.push(Voice { clip, stream }),
            Err(error) => self.warn(error),
        }
    }

    /// Returns whether it goes on after these samples.
    fn add(&mut self, voice: &mut Voice, samples: &mut [Stereo]) -> Result<bool, Problem> {
        let place_of = |time: f64| (sample_at(time) - self.position).clamp(0, samples.len() as i64) as usize;
        let first = place_of(voice.clip.times.start);
        let end = place_of(voice.clip.cut).max(first);
        if first == end {
            return Ok(false);
        }
        self.scratch.resize(end - first, [0.0; 2]);
        let count = voice.stream.read(&mut self.scratch)?;
        let places = self.position + first as i64..;
        for ((sum, own), place) in samples[first..].iter_mut().zip(&self.scratch[..count]).zip(places) {
            let gain = voice.clip.gain_at(time_of(place));
            sum[0] += own[0] * gain;
            sum[1] += own[1] * gain;
        }
        Ok(count > 0 && end == samples.len())
    }
}
