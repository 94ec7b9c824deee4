//! When each glyph of a page has arrived, for the effects that stress text which is in sight.

use std::ops::Range;

use super::pace::Pace;
use crate::runtime::{Column, StopKind};

/// Glyphs are numbered in their page, and times count from its start.
pub(super) struct Arrivals {
    times: Vec<f64>,
    /// The glyph after each wait, in order.
    waits: Vec<usize>,
}

impl Arrivals {
    /// By the reveal and the pauses alone. `glyphs` are the page's, among those of the scene.
    pub fn new(pace: &Pace, glyphs: &Range<usize>) -> Self {
        let waits = pace.stops.iter().filter(|stop| matches!(stop.kind, StopKind::Wait(_)));
        Self {
            times: match &pace.reveal {
                Some(times) => times.clone(),
                None => (0..glyphs.len()).map(|glyph| pace.pauses.at(glyph)).collect(),
            },
            waits: waits.map(|wait| wait.glyph as usize - glyphs.start).collect(),
        }
    }

    /// Notes that a glyph is on its way until `time`.
    pub fn put_off(&mut self, glyph: usize, time: f64) {
        self.times[glyph] = self.times[glyph].max(time);
    }

    /// For each of `glyphs`, when all of them have arrived. A wait parts them, since it may last any time.
    pub fn of(&self, glyphs: Range<usize>) -> Column<f64> {
        let first_wait = self.waits.partition_point(|wait| *wait <= glyphs.start);
        let waits = self.waits[first_wait..].iter().take_while(|wait| **wait < glyphs.end);
        let mut arrivals = Vec::with_capacity(glyphs.len());
        for end in waits.chain([&glyphs.end]) {
            let part = &self.times[glyphs.start + arrivals.len()..*end];
            arrivals.resize(end - glyphs.start, part.iter().copied().fold(0.0, f64::max));
        }
        Column::from_fn(arrivals.len(), |glyph| arrivals[glyph])
    }
}
