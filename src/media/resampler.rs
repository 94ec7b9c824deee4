//! Brings sound to another sample rate.

use rubato::audioadapter_buffers::direct::InterleavedSlice;
use rubato::{Async, FixedAsync, Resampler, SincInterpolationParameters, SincInterpolationType, WindowFunction};

/// How many samples go in at a time.
const CHUNK: usize = 1024;
const FILTER_LENGTH: usize = 64;

pub(super) struct RateChanger {
    resampler: Async<f32>,
    /// Samples that wait for a chunk to fill.
    pub input: Vec<[f32; 2]>,
    /// The filter's output comes so many samples late, which are still to be dropped.
    delay: usize,
}

impl RateChanger {
    /// It gives `ratio` samples for each that it takes. None where that would change nothing.
    pub fn new(ratio: f64) -> Option<Self> {
        if ratio == 1.0 {
            return None;
        }
        let filter = SincInterpolationParameters::new(FILTER_LENGTH, WindowFunction::BlackmanHarris2)
            .interpolation(SincInterpolationType::Linear);
        let resampler = Async::new_sinc(ratio, 1.0, &filter, CHUNK, 2, FixedAsync::Input).ok()?;
        Some(Self {
            delay: resampler.output_delay(),
            resampler,
            input: Vec::new(),
        })
    }

    /// Adds what the whole chunks of its input become. With `is_last`, that is all of the input.
    pub fn change(&mut self, output: &mut Vec<[f32; 2]>, is_last: bool) {
        if is_last {
            let with_tail = (self.input.len() + FILTER_LENGTH).next_multiple_of(CHUNK);
            self.input.resize(with_tail, [0.0; 2]);
        }
        let (chunks, rest) = self.input.as_chunks::<CHUNK>();
        let used = self.input.len() - rest.len();
        for chunk in chunks {
            let chunk = InterleavedSlice::new(chunk.as_flattened(), 2, CHUNK).expect("it has two channels");
            let changed = self.resampler.process(&chunk, None).expect("it is of the fixed size");
            let changed = changed.take_data();
            let (samples, _) = changed.as_chunks();
            let late = self.delay.min(samples.len());
            self.delay -= late;
            output.extend_from_slice(&samples[late..]);
        }
        self.input.drain(..used);
    }
}
