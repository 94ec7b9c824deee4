//! Baked curves: keys whose tangents are resolved, ready to read.
//!
//! These types are `Serialize` for fingerprints alone. The files have types of their own, in `format`.

use serde::Serialize;

use super::easing::spring;
use super::{Channel, Easing, Interval, TIME_EPSILON};

/// Whether to look for glyphs that are all in one part of their motion. That changes no value, and the web player is
/// smaller without it.
pub(super) const TAKES_SHORTCUTS: bool = !cfg!(target_arch = "wasm32");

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

/// How far each of some times is along a segment, once eased. The curves of a set often have segments that differ only in
/// their values, and those share it.
pub(super) struct EasedShares<'a> {
    shares: &'a mut [f32],
    /// That of all the shares, if they have one.
    pace: Option<Pace>,
}

/// What a segment's progress depends on.
#[derive(Clone, Copy, PartialEq)]
struct Pace {
    times: Interval,
    /// Its handles have no values.
    shape: SegmentShape,
}

impl<'a> EasedShares<'a> {
    /// `room` has a place for each of the times, which must stay the same for as long as this lives.
    #[inline(always)]
    pub fn new(room: &'a mut [f32]) -> Self {
        Self {
            shares: room,
            pace: None,
        }
    }
}

impl CurveSet {
    pub fn has(&self, channel: Channel) -> bool {
        self.curves.iter().any(|(known, _)| *known == channel)
    }
}

impl Curve {
    pub fn value_at(&self, time: f64) -> f32 {
        let mut value = [0.0];
        self.read_segment(
            self.points_until(time),
            &[time],
            &mut EasedShares::new(&mut [0.0]),
            &mut value,
        );
        value[0]
    }

    /// Reads many times at once, whose `span` may be known. Neighbouring glyphs mostly share a segment, so they are read
    /// in runs.
    #[inline(always)]
    pub(super) fn read(&self, times: &[f64], span: Option<Interval>, eased: &mut EasedShares<'_>, values: &mut [f32]) {
        let span = if TAKES_SHORTCUTS { span } else { None };
        if let Some(span) = span
            && span.start == span.end
        {
            values.fill(self.value_at(span.start));
            return;
        }
        let mut done = 0;
        while let Some(&first) = times.get(done) {
            let passed = self.points_until(first);
            let from = self.points[..passed].last().map_or(f64::NEG_INFINITY, |left| left.time);
            let until = self.points.get(passed).map_or(f64::INFINITY, |right| right.time);
            let count = match span {
                Some(span) if leading_times_within(&[span.start, span.end], from, until) == 2 => times.len() - done,
                _ => leading_times_within(&times[done..], from, until).max(1),
            };
            let run = done..done + count;
            self.read_segment(passed, &times[run.clone()], eased, &mut values[run]);
            done += count;
        }
    }

    #[inline(always)]
    fn points_until(&self, time: f64) -> usize {
        self.points.partition_point(|point| point.time <= time + TIME_EPSILON)
    }

    /// Reads times that all lie after the first `passed` points and before the next.
    #[inline(always)]
    fn read_segment(&self, passed: usize, times: &[f64], eased: &mut EasedShares<'_>, values: &mut [f32]) {
        let left = self.points[passed.saturating_sub(1)];
        if passed == 0 || passed == self.points.len() || left.shape == SegmentShape::Constant {
            values.fill(left.value);
            return;
        }
        let right = &self.points[passed];
        let pace = Pace::new(left, right.time);
        let is_for_all = TAKES_SHORTCUTS && times.len() == eased.shares.len();
        let shares = &mut eased.shares[..times.len()];
        if !is_for_all || eased.pace != Some(pace) {
            pace.find_shares(times, shares);
        }
        eased.pace = is_for_all.then_some(pace);
        if let SegmentShape::Bezier(handles) = left.shape {
            for (value, share) in values.iter_mut().zip(shares) {
                *value = handles.value_at(left.value, right.value, *share);
            }
        } else {
            for (value, share) in values.iter_mut().zip(shares) {
                *value = left.value * (1.0 - *share) + right.value * *share;
            }
        }
    }
}

impl Pace {
    #[inline(always)]
    fn new(left: CurvePoint, end: f64) -> Self {
        let mut shape = left.shape;
        if let SegmentShape::Bezier(handles) = &mut shape {
            handles.values = [0.0; 2];
        }
        Self {
            times: Interval::new(left.time, end),
            shape,
        }
    }

    /// Along a Bézier segment, a share is the curve's parameter.
    #[inline(always)]
    fn find_shares(self, times: &[f64], shares: &mut [f32]) {
        let rate = 1.0 / self.times.length();
        for (share, time) in shares.iter_mut().zip(times) {
            *share = (((time - self.times.start) * rate) as f32).clamp(0.0, 1.0);
        }
        match self.shape {
            SegmentShape::Ease(easing) => easing.apply_all(shares),
            // With handles at the thirds, time is the parameter itself.
            SegmentShape::Bezier(handles) if handles.times != [1.0 / 3.0, 2.0 / 3.0] => {
                for share in shares {
                    *share = handles.parameter_at(*share);
                }
            }
            SegmentShape::Spring(bounce) => {
                for share in shares {
                    *share = spring(bounce, *share);
                }
            }
            SegmentShape::Constant | SegmentShape::Bezier(_) => {}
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
    /// Of the segment from `from` to `to`, at the parameter `u`.
    #[inline(always)]
    fn value_at(&self, from: f32, to: f32, u: f32) -> f32 {
        let [leaving, arriving] = self.values;
        let w = 1.0 - u;
        w * w * (w * from + 3.0 * u * leaving) + u * u * (3.0 * w * arriving + u * to)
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
