//! The waveforms of the files that the timeline shows, each read once on a thread of its own.

use std::collections::HashMap;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use egui::Context;

use crate::editor::state::fonts::SharedFonts;
use crate::editor::state::worker::Worker;
use crate::media::{Loudness, SoundSource};
use crate::runtime::Interval;

/// So many steps of loudness make one coarse step, so that a whole film is drawn as quickly as a minute.
const COARSE_STEPS: usize = 32;
/// A quieter file is not enlarged to fill its bar.
const QUIETEST_PEAK: f32 = 0.05;

pub(crate) struct Waveform {
    loudness: Arc<Loudness>,
    coarse_peaks: Vec<f32>,
    loudest: f32,
}

pub(crate) struct Waveforms {
    worker: Worker<SoundSource, Option<Arc<Waveform>>>,
    /// None for a file that cannot be read.
    known: HashMap<PathBuf, Option<Arc<Waveform>>>,
    /// The file that is being read, unless it may have changed since.
    awaited: Option<PathBuf>,
    /// It differs once files have changed.
    fonts: Option<SharedFonts>,
}

fn greatest(peaks: &[f32]) -> f32 {
    peaks.iter().copied().fold(0.0, f32::max)
}

impl Waveform {
    fn read(source: &SoundSource) -> Option<Self> {
        let loudness = Loudness::of(source).ok()?;
        let coarse_peaks: Vec<f32> = loudness.peaks.chunks(COARSE_STEPS).map(greatest).collect();
        Some(Self {
            loudest: greatest(&coarse_peaks).max(QUIETEST_PEAK),
            loudness,
            coarse_peaks,
        })
    }

    /// The loudest moment in some seconds of the file, as a share of its loudest of all.
    pub fn peak(&self, times: Interval) -> f32 {
        let (first, mut peaks) = self.loudness.during(times);
        if peaks.len() >= 2 * COARSE_STEPS {
            peaks = &self.coarse_peaks[first / COARSE_STEPS..(first + peaks.len()).div_ceil(COARSE_STEPS)];
        }
        greatest(peaks) / self.loudest
    }
}

impl Waveforms {
    pub(in crate::editor::state) fn new(ctx: &Context) -> Self {
        Self {
            worker: Worker::new(ctx, |(): &mut (), source| Waveform::read(&source).map(Arc::new)),
            known: HashMap::new(),
            awaited: None,
            fonts: None,
        }
    }

    /// None until the file has been read, which the first call starts.
    pub fn of(&mut self, source: &SoundSource, fonts: &SharedFonts) -> Option<Arc<Waveform>> {
        if self.fonts.as_ref() != Some(fonts) {
            self.fonts = Some(fonts.clone());
            self.known.clear();
            self.awaited = None;
        }
        let read = self.worker.finished(Duration::ZERO);
        if !self.worker.is_busy() {
            if let Some(path) = self.awaited.take() {
                self.known.insert(path, read.flatten());
            }
            if !self.known.contains_key(&source.path) {
                self.awaited = Some(source.path.clone());
                self.worker.start(source.clone());
            }
        }
        self.known.get(&source.path)?.clone()
    }
}
