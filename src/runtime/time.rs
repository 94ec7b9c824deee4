//! The bounds of scene time.

/// A time within this many seconds before a boundary counts as on it.
pub(crate) const TIME_EPSILON: f64 = 1e-6;

/// Times are kept within this, so that sums with them stay finite.
pub(super) const LATEST_TIME: f64 = 1e15;

/// Any time that a host gives, as one within [`LATEST_TIME`].
pub(super) fn bounded(time: f64) -> f64 {
    if time.is_nan() {
        0.0
    } else {
        time.clamp(-LATEST_TIME, LATEST_TIME)
    }
}

/// A stretch of time, in seconds.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Interval {
    pub start: f64,
    pub end: f64,
}

impl Interval {
    pub fn new(start: f64, end: f64) -> Self {
        Self { start, end }
    }

    pub fn length(self) -> f64 {
        self.end - self.start
    }
}
