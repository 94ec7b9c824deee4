//! Baked curves: keys whose tangents are resolved, ready to read.
//!
//! These types are `Serialize` for fingerprints alone. The files have types of their own, in `format`.

use serde::Serialize;

use super::easing::spring;
use super::{Channel, Easing, TIME_EPSILON};

/// The curves of one animation, shared by every glyph and instance that plays it.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub(crate) struct CurveSet {
    /// The latest key time.
    pub length: f64,
    /// In channel order. Empty channels are left out.
    pub curves: Vec<(Channel, Curve)>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub(crate) struct Curve {
    /// At least one, in strictly rising time.
    pub points: Vec<CurvePoint>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub(crate) struct CurvePoint {
    pub time: f64,
    pub value: f32,
    /// How the curve gets from here to the next point.
    pub shape: SegmentShape,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub(crate) enum SegmentShape {
    Constant,
    Ease(Easing),
    Bezier(BezierHandles),
    /// With its bounce, from 0 to 1.
    Spring(f32),
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub(crate) struct BezierHandles {
    /// Of the leaving and the arriving handle, as fractions of the segment.
    pub times: [f32; 2],
    pub values: [f32; 2],
}

impl CurveSet {
    pub fn has(&self, channel: Channel) -> bool {
        self.curves.iter().any(|(known, _)| *known == channel)
    }
}

impl Curve {
    pub fn value_at(&self, time: f64) -> f32 {
        let mut value = [0.0];
        self.read_segment(self.points_until(time), &[time], &mut value);
        value[0]
    }

    /// Reads many times at once. Neighbouring glyphs mostly share a segment, so they are read in runs.
    #[inline(always)]
    pub fn read(&self, mut times: &[f64], mut values: &mut [f32]) {
        while let Some(&first) = times.first() {
            let passed = self.points_until(first);
            let from = self.points[..passed].last().map_or(f64::NEG_INFINITY, |left| left.time);
            let until = self.points.get(passed).map_or(f64::INFINITY, |right| right.time);
            let count = leading_times_within(times, from, until).max(1);
            let (run, rest) = values.split_at_mut(count);
            self.read_segment(passed, &times[..count], run);
            times = &times[count..];
            values = rest;
        }
    }

    #[inline(always)]
    fn points_until(&self, time: f64) -> usize {
        self.points.partition_point(|point| point.time <= time + TIME_EPSILON)
    }

    /// Reads times that all lie after the first `passed` points and before the next.
    #[inline(always)]
    fn read_segment(&self, passed: usize, times: &[f64], values: &mut [f32]) {
        let left = self.points[passed.saturating_sub(1)];
        if passed == 0 || passed == self.points.len() || left.shape == SegmentShape::Constant {
            values.fill(left.value);
            return;
        }
        let right = &self.points[passed];
        let rate = 1.0 / (right.time - left.time);
        for (progress, time) in values.iter_mut().zip(times) {
            *progress = (((time - left.time) * rate) as f32).clamp(0.0, 1.0);
        }
        match left.shape {
            SegmentShape::Constant => {}
            SegmentShape::Ease(easing) => {
                easing.apply_all(values);
                for value in values {
                    *value = left.value * (1.0 - *value) + right.value * *value;
                }
            }
            SegmentShape::Bezier(handles) => handles.apply_all(left.value, right.value, values),
            SegmentShape::Spring(bounce) => {
                for value in values {
                    let share = spring(bounce, *value);
                    *value = left.value * (1.0 - share) + right.value * share;
                }
            }
        }
    }
}

/// How many of `times`, from the first on, lie in `from..until`.
#[inline(always)]
fn leading_times_within(times: &[f64], from: f64, until: f64) -> usize {
    let is_inside = |time: &f64| (time + TIME_EPSILON >= from) & (time + TIME_EPSILON < until);
    // The fold has no early exit, so it vectorises; it is tried only where it is likely to hold.
    if times.last().is_some_and(is_inside) && times.iter().fold(true, |all, time| all & is_inside(time)) {
        return times.len();
    }
    times.iter().take_while(|time| is_inside(time)).count()
}

impl BezierHandles {
    /// Turns each progress in 0..1 into the value of the segment from `from` to `to`.
    #[inline(always)]
    fn apply_all(&self, from: f32, to: f32, values: &mut [f32]) {
        // With handles at the thirds, time is the parameter itself.
        if self.times != [1.0 / 3.0, 2.0 / 3.0] {
            for value in values.iter_mut() {
                *value = self.parameter_at(*value);
            }
        }
        let [leaving, arriving] = self.values;
        for value in values {
            let u = *value;
            let w = 1.0 - u;
            *value = w * w * (w * from + 3.0 * u * leaving) + u * u * (3.0 * w * arriving + u * to);
        }
    }

    /// Solves the time polynomial by Newton's method inside a shrinking bracket, to 1e-9 in time.
    fn parameter_at(&self, progress: f32) -> f32 {
        let [leaving, arriving] = self.times.map(f64::from);
        let goal = f64::from(progress);
        let a = 1.0 + 3.0 * (leaving - arriving);
        let b = 3.0 * (arriving - 2.0 * leaving);
        let c = 3.0 * leaving;
        let mut low = 0.0;
        let mut high = 1.0;
        let mut u = goal;
        for _ in 0..48 {
            let error = ((a * u + b) * u + c) * u - goal;
            if error.abs() < 1e-9 {
                break;
            }
            if error > 0.0 {
                high = u;
            } else {
                low = u;
            }
            let next = u - error / ((3.0 * a * u + 2.0 * b) * u + c);
            u = if next > low && next < high {
                next
            } else {
                (low + high) / 2.0
            };
        }
        u as f32
    }
}
