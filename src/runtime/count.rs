//! Numbers that run from one value to another.

use std::ops::Range;

use super::{Easing, TIME_EPSILON};

/// Its values are whole numbers, in units of its last decimal.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Count {
    /// Those of its widest value.
    pub glyphs: Range<u32>,
    pub from: f64,
    pub to: f64,
    /// In its page's time.
    pub start: f64,
    pub duration: f64,
    pub ease: Easing,
}

/// A count that has not reached its end.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct RunningCount {
    pub first_glyph: u32,
    pub value: f64,
}

impl Count {
    /// None once it has ended. An easing that overshoots stops at the ends, since no other value has room.
    pub fn running_at(&self, time: f64) -> Option<RunningCount> {
        let elapsed = time - self.start;
        if elapsed + TIME_EPSILON >= self.duration {
            return None;
        }
        let share = if elapsed > 0.0 {
            f64::from(self.ease.apply((elapsed / self.duration) as f32))
        } else {
            0.0
        };
        let value = (self.from + (self.to - self.from) * share).round();
        Some(RunningCount {
            first_glyph: self.glyphs.start,
            value: value.max(self.from.min(self.to)).min(self.from.max(self.to)),
        })
    }
}
