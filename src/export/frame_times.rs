//! Which moments an export shows, and for how long.

use crate::runtime::{Problem, TIME_EPSILON, limits};

/// The frames of an export. Times are in seconds.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct FrameTimes {
    pub start: f64,
    pub count: usize,
    /// Frames a second, as played.
    pub fps: f64,
    /// Whether the last frame leads back into the first.
    pub looped: bool,
    /// Whether the text goes on moving after the last frame, with nothing to end it.
    pub open_ended: bool,
    /// How much longer than the others the last frame stays.
    pub(super) rest: f64,
    /// Frames a second of the footage. In a loop it is a little off `fps`, so that whole frames fill the cycle.
    pub(super) footage_rate: f64,
    last_time: f64,
}

impl FrameTimes {
    /// `count` frames from `start`, and at least one.
    pub(super) fn new(start: f64, count: f64, fps: f64) -> Result<Self, Problem> {
        limits::FRAMES.check(count as u64)?;
        let count = (count as usize).max(1);
        let times = Self {
            start,
            count,
            fps,
            looped: false,
            open_ended: false,
            rest: 0.0,
            footage_rate: fps,
            last_time: start,
        };
        Ok(times.sampled_at(fps))
    }

    /// The same frames, taken from the footage at another rate than they are played at.
    pub(super) fn sampled_at(self, footage_rate: f64) -> Self {
        Self {
            footage_rate,
            last_time: self.start + (self.count - 1) as f64 / footage_rate,
            ..self
        }
    }

    /// The moment of the footage that a frame shows.
    pub fn time(&self, frame: usize) -> f64 {
        if frame + 1 >= self.count {
            self.last_time
        } else {
            self.start + frame as f64 / self.footage_rate
        }
    }

    /// How long the export plays.
    pub fn length(&self) -> f64 {
        self.count as f64 / self.fps + self.rest
    }

    /// How long a frame stays.
    pub(super) fn delay(&self, frame: usize) -> f64 {
        let rest = if frame + 1 == self.count { self.rest } else { 0.0 };
        1.0 / self.fps + rest
    }

    /// A frame's delay in whole ticks, rounded so that errors never add up.
    pub(super) fn ticks(&self, frame: usize, per_second: f64) -> u64 {
        let start = frame as f64 / self.fps;
        let end = if frame + 1 == self.count {
            self.length()
        } else {
            (frame + 1) as f64 / self.fps
        };
        ((end * per_second).round() - (start * per_second).round()) as u64
    }

    /// The same stretch of footage in the same time, at no more than `fps` frames a second.
    pub(super) fn at_most(self, fps: f64) -> Self {
        if self.fps <= fps {
            return self;
        }
        let count = ((self.count as f64 / self.fps * fps + TIME_EPSILON) as usize).max(1);
        let rest = (self.length() - count as f64 / fps).max(0.0);
        let slower = Self {
            count,
            fps,
            footage_rate: fps,
            rest,
            ..self
        };
        if self.looped {
            slower.sampled_at(self.footage_rate * count as f64 / self.count as f64)
        } else {
            slower
        }
    }
}
