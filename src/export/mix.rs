//! The sound of an export.

use super::failure::FormatError;
use super::run::ExportRun;
use crate::media::{Mixer, SAMPLE_RATE};
use crate::runtime::Problem;

impl ExportRun<'_> {
    /// Gives `write` so many seconds of the mix, one at a time, as 16-bit samples for left and right in turn. Returns
    /// the warnings.
    pub fn each_second_of_sound(
        &self,
        seconds: f64,
        mut write: impl FnMut(&[i16]) -> Result<(), FormatError>,
    ) -> Result<Vec<Problem>, FormatError> {
        let mut mixer = Mixer::new(self.footage.sounds().to_vec(), self.plan.frames.start);
        let mut remaining = (seconds * f64::from(SAMPLE_RATE)).round() as usize;
        let mut samples = Vec::new();
        let mut whole_numbers = Vec::new();
        while remaining > 0 {
            self.check_cancel()?;
            samples.resize(remaining.min(SAMPLE_RATE as usize), [0.0; 2]);
            remaining -= samples.len();
            mixer.fill(&mut samples);
            // The same factor as 16-bit files are read with, so that one comes out as it went in.
            let scaled = samples
                .as_flattened()
                .iter()
                .map(|sample| (sample * 32768.0).round() as i16);
            whole_numbers.clear();
            whole_numbers.extend(scaled);
            write(&whole_numbers)?;
        }
        Ok(mixer.take_warnings())
    }
}
