//! How finely a sprite is stored.
//!
//! A GPU that samples a picture of a glyph between its pixels smears it. So a sprite has several texels to a pixel of the
//! output, and each holds the coverage of a whole pixel around it. Bilinear sampling then gives what the painter would, to
//! within about `1 / (3 * oversampling² * thickness)` of the ink, with the strokes' thickness in pixels.

use super::part::SpritePart;
use crate::runtime::{Bounds, Matrix, Point};

/// `oversampling² * thickness` is brought to this, which keeps that error under 1%, or 2% where edges fall worst.
const FINENESS: f32 = 36.0;
const MOST_OVERSAMPLING: u32 = 8;
/// Oversampling makes no side of a sprite longer than this many texels.
const LONGEST_OVERSAMPLED_SIDE: f32 = 768.0;
/// A blur needs no more texels to its deviation than this, and no oversampling once it has `SMOOTH_DEVIATION`.
const WIDEST_DEVIATION: f32 = 4.0;
const SMOOTH_DEVIATION: f32 = 1.5;
/// A shape that has shrunk further is drawn from its sprite for this share of the view's scale.
const SMALLEST_SHARE: f32 = 1.0 / 16.0;
/// Slants are kept in this many steps to 45 degrees, and up to this many times that slope.
const SLANT_STEPS: f32 = 4.0;
const STEEPEST_SLANT: f32 = 4.0;

#[derive(Clone, Copy)]
pub(super) struct Resolution {
    /// The pixels of the output to a unit of the sprite's own coordinates, across and down.
    pub scale: Point,
    /// The texels to such a pixel, each way.
    pub oversampling: u32,
}

/// `value` with only so many bits after its first. So scales come in steps, and 1, 1.5, 2 and 3 are among them.
#[inline(always)]
fn rounded(value: f32, bits: u32) -> f32 {
    let step = 1 << (f32::MANTISSA_DIGITS - 1 - bits);
    f32::from_bits((value.to_bits() + step / 2) & !(step - 1))
}

/// The shear that `matrix` gives a shape, in steps, as `kx` and `ky`, of which one is 0. A sprite is made with that shear,
/// or its edges would be smoothed askew.
#[inline(always)]
pub(super) fn sprite_shear(matrix: Matrix) -> [f32; 2] {
    let skew = matrix.sx * matrix.kx + matrix.ky * matrix.sy;
    if skew == 0.0 {
        return [0.0; 2];
    }
    let narrowness = matrix.sx / matrix.sy;
    if matrix.kx == 0.0 && narrowness.is_normal() {
        // Its uprights stay upright, so the sprite can too.
        return [0.0, in_steps(matrix.ky / matrix.sx) * rounded(narrowness, 2)];
    }
    [in_steps(skew / (matrix.sx * matrix.sx + matrix.ky * matrix.ky)), 0.0]
}

#[inline(always)]
fn in_steps(slope: f32) -> f32 {
    if slope.abs() <= STEEPEST_SLANT {
        (slope * SLANT_STEPS).round() / SLANT_STEPS
    } else {
        0.0
    }
}

/// The scale that a sprite is made for, to be drawn under `matrix`. Thin strokes show a wrong one sooner, so they get more
/// steps. None if the matrix flattens it, or is out of all range.
#[inline(always)]
pub(super) fn sprite_scale(part: &SpritePart<'_>, thickness: f32, matrix: Matrix, view_scale: f32) -> Option<Point> {
    let across = Point::new(matrix.sx, matrix.ky).length();
    let down = Point::new(matrix.kx, matrix.sy).length();
    if !(across * down).is_normal() || !(matrix.tx + matrix.ty).is_finite() {
        return None;
    }
    let usual = if part.is_in_pixels() {
        1.0
    } else {
        rounded(view_scale, 4)
    };
    let bits = match thickness * usual {
        ..3.0 => 3,
        ..8.0 => 2,
        _ => 1,
    };
    let finest = WIDEST_DEVIATION / part.blur();
    let step = |scale: f32| (usual * rounded((scale / usual).max(SMALLEST_SHARE), bits)).min(finest);
    Some(Point::new(step(across), step(down)))
}

impl Resolution {
    pub fn new(part: &SpritePart<'_>, thickness: f32, scale: Point, bounds: Bounds) -> Self {
        let least_scale = scale.x.min(scale.y);
        let mut oversampling = 1;
        if !part.is_in_pixels() && part.blur() * least_scale < SMOOTH_DEVIATION {
            let wanted = (FINENESS / (thickness * least_scale)).sqrt().ceil() as u32;
            let side = (bounds.width() * scale.x).max(bounds.height() * scale.y);
            let allowed = (LONGEST_OVERSAMPLED_SIDE / side) as u32;
            oversampling = wanted.clamp(2, MOST_OVERSAMPLING).min(allowed).max(1);
        }
        Self { scale, oversampling }
    }

    /// One step less fine.
    pub fn coarser(self) -> Self {
        if self.oversampling > 1 {
            Self {
                oversampling: self.oversampling - 1,
                ..self
            }
        } else {
            Self {
                scale: self.scale * std::f32::consts::FRAC_1_SQRT_2,
                ..self
            }
        }
    }

    /// The texels to a unit of the sprite's own coordinates.
    pub fn density(self) -> Point {
        self.scale * self.oversampling as f32
    }

    /// The width and height in texels of a sprite with these bounds. Its outermost texels are transparent.
    pub fn size_of(self, bounds: Bounds) -> [u32; 2] {
        let density = self.density();
        let sides = [bounds.width() * density.x, bounds.height() * density.y];
        sides.map(|side| (side.ceil() as u32).saturating_add(self.oversampling + 1))
    }

    /// From a sprite's own coordinates to pixels of the output, of which the first lies just outside it.
    pub fn inward(self, bounds: Bounds) -> Matrix {
        let origin = Point::new(1.0 - bounds.left * self.scale.x, 1.0 - bounds.top * self.scale.y);
        Matrix::placing(origin, self.scale)
    }

    /// Where the middles of the outermost texels lie, in the sprite's own coordinates.
    pub fn covered(self, bounds: Bounds) -> Bounds {
        let density = self.density();
        let [width, height] = self.size_of(bounds).map(|side| (side - 1) as f32);
        let left = bounds.left - 0.5 / self.scale.x;
        let top = bounds.top - 0.5 / self.scale.y;
        Bounds {
            left,
            top,
            right: left + width / density.x,
            bottom: top + height / density.y,
        }
    }
}
