//! Gaussian blur, which both back ends share since tiny-skia has none.
//!
//! A blurred group is drawn into a small picture of its own, so its cost is bounded whatever its size or its blur.

use super::detail::Detail;
use super::lanes::{max, min, round};
use crate::runtime::draw::{Brush, Entries, Group, Shapes, blur_reach};
use crate::runtime::{Matrix, Point};

/// A narrower blur than this many pixels does not show.
const NARROWEST_DEVIATION: f32 = 0.2;
/// A wider blur is made at a lower resolution, where its deviation is about this many pixels.
const WIDEST_DEVIATION: f32 = 3.0;
/// About how many pixels a side the picture may have.
const LARGEST_SIDE: f32 = 1024.0;
const ALPHA_SHIFT: u32 = 24;

/// The picture in which a group is blurred.
pub(super) struct BlurPlan {
    pub detail: Detail,
    pub size: [u32; 2],
    /// From the group's coordinates to the picture's pixels.
    pub inward: Matrix,
    /// From the unit square, which the picture fills, to the group's coordinates.
    pub outward: Matrix,
    /// Whether only the shape of the group counts, and not its colours.
    pub is_shape_only: bool,
    /// In the picture's pixels.
    deviation: f32,
    gain: f32,
}

/// Whether the blur of a group shows, where `matrix` takes it to the output. Its gain shows however narrow it is.
pub(super) fn is_blurred(group: &Group, matrix: Matrix) -> bool {
    group.blur > 0.0 && (group.gain > 1.0 || group.blur * matrix.stretch() >= NARROWEST_DEVIATION)
}

/// As much of `gain` as leaves an alpha no more than 255, and so keeps a pixel's hue.
#[inline(always)]
pub(super) fn gain_within(gain: f32, alpha: f32) -> f32 {
    min(gain, max(255.0 / max(alpha, 1e-6), 1.0))
}

/// The weights of a Gaussian from its middle outwards. With their mirror image, they sum to 1.
pub(super) fn bell(deviation: f32) -> Vec<f32> {
    let reach = blur_reach(deviation).ceil() as isize;
    let height = |distance: isize| (-0.5 * (distance as f32 / deviation.max(0.01)).powi(2)).exp();
    let total: f32 = (-reach..=reach).map(height).sum();
    (0..=reach).map(|distance| height(distance) / total).collect()
}

impl BlurPlan {
    /// None if the group is empty.
    pub fn new(group: &Group, inside: Entries<'_>, shapes: &Shapes, matrix: Matrix) -> Option<Self> {
        let bounds = inside.bounds(shapes)?.grown(blur_reach(group.blur));
        // A gain makes a blur steeper, so it needs more pixels.
        let widest = WIDEST_DEVIATION * group.gain.min(2.0);
        let finest = (widest / group.blur).min(LARGEST_SIDE / bounds.width().max(bounds.height()));
        let detail = Detail::at_least(matrix.stretch().min(finest));
        let scale = detail.scale();
        // A pixel's margin on each side, and one more for the fraction that is cut off.
        let size = [bounds.width(), bounds.height()].map(|side| (side * scale).min(2.0 * LARGEST_SIDE) as u32 + 3);
        let corner = Point::new(bounds.left - 1.0 / scale, bounds.top - 1.0 / scale);
        Some(Self {
            detail,
            size,
            inward: Matrix::placing(corner * -scale, Point::new(scale, scale)),
            outward: Matrix::placing(corner, Point::from(size.map(|side| side as f32 / scale))),
            is_shape_only: matches!(group.brush, Some(Brush::Solid(_))),
            gain: group.gain,
            deviation: (group.blur * scale).min(2.0 * widest),
        })
    }

    /// Blurs the picture's premultiplied pixels. Where only the shape counts, the result is black.
    pub fn blurred(&self, pixels: &[u32]) -> Vec<u32> {
        let shifts: &[u32] = if self.is_shape_only {
            &[ALPHA_SHIFT]
        } else {
            &[ALPHA_SHIFT, 0, 8, 16]
        };
        let mut blurred = vec![0; pixels.len()];
        let mut gains = Vec::new();
        for shift in shifts {
            let plane: Vec<f32> = pixels.iter().map(|pixel| (pixel >> shift & 0xff) as f32).collect();
            // The margin is empty, so a row may run on into the next.
            let plane = self.spread(&self.spread(&plane, 1), self.size[0] as usize);
            if *shift == ALPHA_SHIFT {
                gains.extend(plane.iter().map(|alpha| gain_within(self.gain, *alpha)));
            }
            for ((pixel, value), gain) in blurred.iter_mut().zip(plane).zip(&gains) {
                *pixel |= round((value * gain).min(255.0)) << shift;
            }
        }
        blurred
    }

    /// Blurs along the axis whose neighbours are `stride` apart.
    fn spread(&self, values: &[f32], stride: usize) -> Vec<f32> {
        let weights = bell(self.deviation);
        let reach = weights.len() as isize - 1;
        let mut sums = vec![0.0; values.len()];
        for distance in -reach..=reach {
            let weight = weights[distance.unsigned_abs()];
            let shift = (distance.unsigned_abs() * stride).min(values.len());
            let (targets, sources) = if distance < 0 {
                (&mut sums[shift..], values)
            } else {
                (&mut sums[..], &values[shift..])
            };
            for (sum, value) in targets.iter_mut().zip(sources) {
                *sum += value * weight;
            }
        }
        sums
    }
}
