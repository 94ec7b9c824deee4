//! The cues of a captions item, in scene time.

use std::ops::Range;
use std::sync::Arc;

use super::preview::ItemBars;
use super::selection::CuePick;
use crate::content::{Cue, Subtitles};
use crate::project::edits::cues;
use crate::runtime::{Interval, TIME_EPSILON};

/// A cue is taken to have ended once this many more have started, so that no search reads them all.
const MOST_OVERLAPS: usize = 64;

#[derive(Clone)]
pub(crate) struct ItemCues {
    pub item: usize,
    pub subtitles: Arc<Subtitles>,
    /// The scene time of its file's 0.
    pub offset: f64,
}

impl ItemCues {
    /// None for another kind of item, or one whose file cannot be read.
    pub fn of(bars: &ItemBars, index: usize) -> Option<Self> {
        let item = bars.item(index)?;
        Some(Self {
            item: index,
            subtitles: cues::of_item(item)?.clone(),
            offset: bars.spans()[index].start - item.from,
        })
    }

    pub fn all(&self) -> &[Arc<Cue>] {
        &self.subtitles.cues
    }

    /// A whole cue.
    pub fn pick(&self, cue: usize) -> CuePick {
        CuePick {
            item: self.item,
            cue,
            word: None,
        }
    }

    pub fn in_scene(&self, times: Interval) -> Interval {
        Interval::new(times.start + self.offset, times.end + self.offset)
    }

    pub fn times(&self, pick: CuePick) -> Option<Interval> {
        let cue = self.all().get(pick.cue)?;
        Some(self.in_scene(match pick.word {
            Some(word) => cue.words().words.get(word)?.times,
            None => cue.times(),
        }))
    }

    /// How many have started by `time`.
    pub fn started_by(&self, time: f64) -> usize {
        self.all()
            .partition_point(|cue| cue.start + self.offset <= time + TIME_EPSILON)
    }

    /// From the first that is on screen at some moment of `times`, to the last.
    pub fn during(&self, times: Interval) -> Range<usize> {
        let started = self.started_by(times.start);
        let mut earlier = started.saturating_sub(MOST_OVERLAPS)..started;
        let first = earlier.find(|cue| self.lasts_past(*cue, times.start));
        first.unwrap_or(started)..self.started_by(times.end)
    }

    /// The latest that is on screen at `time`.
    pub fn at(&self, time: f64) -> Option<usize> {
        self.during(Interval::new(time, time))
            .rfind(|cue| self.lasts_past(*cue, time))
    }

    fn lasts_past(&self, cue: usize, time: f64) -> bool {
        self.all()[cue].end + self.offset > time + TIME_EPSILON
    }
}
