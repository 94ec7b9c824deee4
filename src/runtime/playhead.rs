//! From a stage's time to the time at which each glyph reads a layer's curves.

use std::ops::Range;

use super::curve::TAKES_SHORTCUTS;
use super::{Column, Direction, Interval, Layer, Span, TIME_EPSILON};

/// Where and when a stage is read.
pub(super) struct StageClock<'a> {
    /// Counted from the instance's first.
    pub glyphs: Range<usize>,
    pub time: f64,
    /// Added to the start of each finite layer, with `wait`.
    pub pacing: &'a Column<f64>,
    pub wait: f64,
    /// False before the instance's start, when endless layers are left out.
    pub started: bool,
}

/// Fills `times` for the clock's glyphs, and gives the earliest and the latest where those are at hand. `length` is that
/// of the layer's curves.
#[inline(always)]
pub(super) fn curve_times(layer: &Layer, length: f64, clock: &StageClock<'_>, times: &mut [f64]) -> Option<Interval> {
    if length <= 0.0 {
        times.fill(0.0);
        return Some(Interval::new(0.0, 0.0));
    }
    let all_play_alike = layer.from.is_uniform()
        && layer.to.is_uniform()
        && layer.speed.is_uniform()
        && layer.span.is_uniform()
        && layer.direction.is_uniform();
    if !all_play_alike {
        for (time, glyph) in times.iter_mut().zip(clock.glyphs.clone()) {
            let playhead = Playhead::new(layer, length, glyph);
            let elapsed = clock.time - layer.start.at(glyph);
            *time = playhead.curve_time(playhead.position(elapsed, clock.pacing.at(glyph) + clock.wait));
        }
        return None;
    }
    let playhead = Playhead::new(layer, length, 0);
    if TAKES_SHORTCUTS && let Column::Same(pacing) = *clock.pacing {
        layer.start.update(&clock.glyphs, times, |time, start| {
            *time = playhead.position(clock.time - start, pacing + clock.wait);
        });
    } else {
        layer
            .start
            .update(&clock.glyphs, times, |time, start| *time = clock.time - start);
        clock.pacing.update(&clock.glyphs, times, |time, pacing| {
            *time = playhead.position(*time, pacing + clock.wait);
        });
    }
    if TAKES_SHORTCUTS && let Some(span) = playhead.read_together(times) {
        return Some(span);
    }
    for time in times {
        *time = playhead.curve_time(*time);
    }
    None
}

/// From the least to the greatest, if those are the first and the last, as they are in a stagger.
#[inline(always)]
fn span_of(values: &[f64]) -> Option<Interval> {
    let first = *values.first()?;
    let last = *values.last()?;
    let span = Interval::new(first.min(last), first.max(last));
    // The sum has no early exit, so it vectorises.
    let is_inside = |value: &f64| u64::from((*value >= span.start) & (*value <= span.end));
    (values.iter().map(is_inside).sum::<u64>() == values.len() as u64).then_some(span)
}

/// How one glyph plays one layer.
struct Playhead {
    finite: bool,
    direction: Direction,
    from: f64,
    to: f64,
    speed: f64,
    length: f64,
}

impl Playhead {
    #[inline(always)]
    fn new(layer: &Layer, length: f64, glyph: usize) -> Self {
        Self {
            finite: layer.span.at(glyph) != Span::Endless,
            direction: layer.direction.at(glyph),
            from: layer.from.at(glyph),
            to: layer.to.at(glyph),
            speed: layer.speed.at(glyph),
            length,
        }
    }

    /// Where it would be if it ran on past its ends.
    #[inline(always)]
    fn position(&self, elapsed: f64, pacing: f64) -> f64 {
        (if self.finite { elapsed - pacing } else { elapsed }) + self.from
    }

    /// Conditions are joined by `&`, since the branch of `&&` would keep a loop from vectorising.
    #[inline(always)]
    fn has_stopped(&self, position: f64) -> bool {
        self.finite & (position + TIME_EPSILON >= self.to)
    }

    #[inline(always)]
    fn has_begun(&self, position: f64) -> bool {
        !self.finite | (position > self.from)
    }

    #[inline(always)]
    fn curve_time(&self, position: f64) -> f64 {
        let stopped = self.has_stopped(position);
        let held = if self.has_begun(position) { position } else { self.from };
        let position = if stopped { self.to } else { held };
        // A stopped layer leans back from a pass boundary, to show the end of the pass before; a running one leans on.
        let lean = if stopped & (self.to > TIME_EPSILON) {
            -TIME_EPSILON
        } else {
            TIME_EPSILON
        };
        self.time_in_pass(position, self.pass_at(position + lean))
    }

    #[inline(always)]
    fn pass_at(&self, position: f64) -> f64 {
        (position * (self.speed / self.length)).floor()
    }

    #[inline(always)]
    fn time_in_pass(&self, position: f64, pass: f64) -> f64 {
        let time = self.time_into_pass(position, pass);
        if self.runs_backwards(pass) {
            self.length - time
        } else {
            time
        }
    }

    #[inline(always)]
    fn time_into_pass(&self, position: f64, pass: f64) -> f64 {
        position * self.speed - pass * self.length
    }

    #[inline(always)]
    fn runs_backwards(&self, pass: f64) -> bool {
        match self.direction {
            Direction::Forward => false,
            Direction::Reverse => true,
            Direction::PingPong => (pass * 0.5).floor() * 2.0 != pass,
        }
    }

    /// Turns positions into curve times and gives their span, if all wait, all have stopped or all run in one pass.
    #[inline(always)]
    fn read_together(&self, positions: &mut [f64]) -> Option<Interval> {
        let Interval { start, end } = span_of(positions)?;
        if self.has_stopped(start) || !(self.has_begun(end) || self.has_stopped(end)) {
            let time = self.curve_time(start);
            positions.fill(time);
            return Some(Interval::new(time, time));
        }
        let pass = self.pass_at(start + TIME_EPSILON);
        if !self.has_begun(start) || self.has_stopped(end) || pass != self.pass_at(end + TIME_EPSILON) {
            return None;
        }
        // Two loops, since one that chose for each glyph would not vectorise.
        for position in &mut *positions {
            *position = self.time_into_pass(*position, pass);
        }
        if self.runs_backwards(pass) {
            for time in positions {
                *time = self.length - *time;
            }
        }
        let [first, last] = [start, end].map(|position| self.time_in_pass(position, pass));
        Some(Interval::new(first.min(last), first.max(last)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::runtime::Choice;

    #[test]
    fn glyphs_read_together_get_the_times_that_they_get_alone() {
        let mut random = fastrand::Rng::with_seed(22);
        let mut together_count = 0;
        for _ in 0..5000 {
            let mut tenths = |most: u32| f64::from(random.u32(..most)) / 10.0;
            let playhead = Playhead {
                from: tenths(5),
                to: tenths(40),
                speed: tenths(30),
                length: 0.1 + tenths(10),
                finite: tenths(3) > 0.0,
                direction: Direction::ALL[random.usize(..3)],
            };
            let first = f64::from(random.i32(-10..50)) / 10.0;
            let step = [0.0, 1e-7, -0.001, 0.02][random.usize(..4)];
            let mut times: Vec<f64> = (0..random.u32(1..50))
                .map(|glyph| first + step * f64::from(glyph))
                .collect();
            let alone: Vec<f64> = times.iter().map(|position| playhead.curve_time(*position)).collect();
            if let Some(span) = playhead.read_together(&mut times) {
                together_count += 1;
                assert_eq!(times, alone);
                assert_eq!(Some(span), span_of(&alone));
            }
        }
        assert!((2500..4900).contains(&together_count), "{together_count}");
    }
}
