//! The sound of any file, at the one rate that all is mixed at.

use super::clips::SoundSource;
use super::ffmpeg::{self, Program, RunningReader};
use super::resampler::RateChanger;
use super::sound_file::SoundDecoder;
use crate::runtime::{Problem, ProblemKind};

/// Samples a second.
pub(crate) const SAMPLE_RATE: u32 = 48_000;

/// One sample: left and right, from -1 to 1.
pub(crate) type Stereo = [f32; 2];

/// It holds a moment of sound, however long the file is.
pub(super) enum SoundStream {
    File(Box<FileSound>),
    Footage(RunningReader),
}

pub(super) struct FileSound {
    decoder: SoundDecoder,
    changer: Option<RateChanger>,
    /// Decoded, and not yet read.
    ready: Vec<Stereo>,
    has_ended: bool,
}

impl SoundStream {
    /// Starts so many seconds into the file. A `pitch` of 2 plays twice as fast; the sound of footage has none.
    pub fn open(source: &SoundSource, from: f64, pitch: f32) -> Result<Self, Problem> {
        let stream = if source.is_footage {
            read_with_ffmpeg(source, from).map(Self::Footage)
        } else {
            SoundDecoder::open_at(source, from).map(|decoder| Self::File(Box::new(FileSound::new(decoder, pitch))))
        };
        stream.map_err(|error| error.in_file(&source.path))
    }

    /// Fills `samples` for as long as it lasts, and returns how many that was.
    pub fn read(&mut self, samples: &mut [Stereo]) -> Result<usize, Problem> {
        let ffmpeg = match self {
            Self::File(file) => return Ok(file.read(samples)),
            Self::Footage(ffmpeg) => ffmpeg,
        };
        let count = ffmpeg.read(bytemuck::cast_slice_mut(samples)) / size_of::<Stereo>();
        if count == 0
            && let Err(cause) = ffmpeg.finish()
        {
            let message = format!("its sound cannot be read ({cause}); save the video again");
            return Err(Problem::error(ProblemKind::Damaged, message));
        }
        Ok(count)
    }
}

fn read_with_ffmpeg(source: &SoundSource, from: f64) -> Result<RunningReader, Problem> {
    let mut command = ffmpeg::command(Program::Ffmpeg)?;
    command.arg("-nostdin");
    if from > 0.0 {
        command.args(["-ss", &format!("{from:.6}")]);
    }
    ffmpeg::add_input(&mut command, &source.path);
    // Silence fills a late start and any gap, so that the sound keeps to the times of the pictures.
    // One channel goes to both sides as loud as it is, as that of a sound file does.
    let filters = format!(
        "aresample={SAMPLE_RATE}:async=1:min_hard_comp=0.01:first_pts=0,\
         pan=stereo|FL=FL+FC+0.7*BL+0.7*SL|FR=FR+FC+0.7*BR+0.7*SR"
    );
    command.args(["-map", "0:a:0", "-af", &filters, "-f", "f32le", "pipe:1"]);
    RunningReader::start(command)
}

impl FileSound {
    fn new(decoder: SoundDecoder, pitch: f32) -> Self {
        Self {
            changer: RateChanger::new(f64::from(SAMPLE_RATE) / (f64::from(decoder.rate) * f64::from(pitch))),
            decoder,
            ready: Vec::new(),
            has_ended: false,
        }
    }

    fn read(&mut self, samples: &mut [Stereo]) -> usize {
        while self.ready.len() < samples.len() && !self.has_ended {
            match &mut self.changer {
                Some(changer) => {
                    self.has_ended = !self.decoder.decode_more(&mut changer.input);
                    changer.change(&mut self.ready, self.has_ended);
                }
                None => self.has_ended = !self.decoder.decode_more(&mut self.ready),
            }
        }
        let count = self.ready.len().min(samples.len());
        samples[..count].copy_from_slice(&self.ready[..count]);
        self.ready.drain(..count);
        count
    }
}
