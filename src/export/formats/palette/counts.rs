//! How often each colour occurs.

use std::sync::atomic::{AtomicBool, Ordering};

use foldhash::HashMap;

use crate::export::failure::FormatError;
use crate::export::patch::Pixel;
use crate::export::run::ExportRun;

/// Past this many, rare colours that are alike are counted as one.
const MOST_COLORS: usize = 1 << 16;
/// A colour is rare if fewer than one pixel in this many has it.
const RARE: u64 = 4096;

#[derive(Default)]
pub(in crate::export) struct ColorCounts(HashMap<Pixel, u64>);

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct ColorCount {
    pub color: Pixel,
    pub count: u64,
}

impl ColorCounts {
    /// `shown` gives the colour that a pixel counts as, if any.
    pub fn of(pixels: &[Pixel], shown: impl Fn(Pixel) -> Option<Pixel>) -> Self {
        let mut counts = Self::default();
        // Most of a frame is flat, so each run of equal pixels is looked up once.
        for run in pixels.chunk_by(|a, b| a == b) {
            if let Some(color) = shown(run[0]) {
                *counts.0.entry(color).or_default() += run.len() as u64;
            }
        }
        counts.thin_out();
        counts
    }

    /// Of all the frames of an export, which are drawn for this. It stops early if there are more than `most`.
    pub fn of_frames(
        run: &ExportRun<'_>,
        most: usize,
        shown: impl Fn(Pixel) -> Option<Pixel> + Sync,
    ) -> Result<Self, FormatError> {
        let mut all = Self::default();
        let has_too_many = AtomicBool::new(false);
        run.as_survey().each_frame(
            |frame| {
                if has_too_many.load(Ordering::Relaxed) {
                    return Ok(Self::default());
                }
                Ok(Self::of(frame.pixels()?.as_chunks().0, &shown))
            },
            |_, counts| {
                for (color, count) in counts.0 {
                    *all.0.entry(color).or_default() += count;
                }
                all.thin_out();
                has_too_many.store(all.len() > most, Ordering::Relaxed);
                Ok(())
            },
        )?;
        Ok(all)
    }

    pub fn len(&self) -> usize {
        self.0.len()
    }

    pub(super) fn sorted(&self) -> Vec<ColorCount> {
        let entries = self.0.iter().map(|(&color, &count)| ColorCount { color, count });
        let mut sorted: Vec<ColorCount> = entries.collect();
        sorted.sort_unstable();
        sorted
    }

    fn thin_out(&mut self) {
        let mut step = 1_u8;
        while self.len() > MOST_COLORS {
            step *= 2;
            let rare_count = self.0.values().sum::<u64>() / RARE;
            let rounded = |part: u8| part.saturating_add(step / 2 - 1) / step * step;
            for (color, count) in std::mem::take(&mut self.0) {
                let mut kept = color;
                if count <= rare_count {
                    kept = color.map(|part| if part == u8::MAX { part } else { rounded(part) });
                }
                *self.0.entry(kept).or_default() += count;
            }
        }
    }
}
