//! The mix alone.

use std::io;

use hound::{SampleFormat, WavSpec, WavWriter};

use super::{FormatInfo, Holds};
use crate::export::failure::{ExportFailure, FormatError};
use crate::export::output::Target;
use crate::export::run::ExportRun;
use crate::media::SAMPLE_RATE;
use crate::runtime::{Problem, ProblemKind};

pub const FORMAT: FormatInfo = FormatInfo {
    holds: Holds::SoundAlone,
    ..FormatInfo::new(
        "WAV sound",
        "The scene's sound alone, with no pictures.",
        &["wav"],
        write,
    )
};

const SPEC: WavSpec = WavSpec {
    channels: 2,
    sample_rate: SAMPLE_RATE,
    bits_per_sample: 16,
    sample_format: SampleFormat::Int,
};
/// A WAV file counts its bytes in 32 bits.
const MOST_HOURS: f64 = 6.0;

fn write(run: &ExportRun<'_>, target: &mut Target<'_>) -> Result<(), ExportFailure> {
    let seconds = run.plan.sound_length;
    if seconds > MOST_HOURS * 3600.0 {
        let message = format!("over the limit of {MOST_HOURS} hours in a WAV file; shorten the duration");
        return Err(Problem::error(ProblemKind::OverLimit, message).into());
    }
    let mut warnings = Vec::new();
    target.write(|file| {
        let mut writer = WavWriter::new(file, SPEC).map_err(write_error)?;
        let mut done = 0;
        warnings = run.each_second_of_sound(seconds, |samples| {
            let mut second = writer.get_i16_writer(samples.len() as u32);
            samples.iter().for_each(|sample| second.write_sample(*sample));
            done += 1;
            (run.progress)(done, seconds.ceil() as usize);
            second.flush().map_err(write_error)
        })?;
        writer.finalize().map_err(write_error)
    })?;
    target.warnings.extend(warnings);
    Ok(())
}

fn write_error(error: hound::Error) -> FormatError {
    match error {
        hound::Error::IoError(error) => error.into(),
        other => io::Error::other(other).into(),
    }
}
