//! A blur that is made anew for each frame, in the surface's own grid.
//!
//! Nothing is kept and nothing is resampled at a slant, so it grows from sharp with no step. A wide one is made at a
//! lower resolution and doubled back, so it never costs much more than the pixels that it covers.

use std::f32::consts::TAU;
use std::ops::Range;

use super::plane::Plane;
use crate::render::Surface;
use crate::render::area::PixelArea;
use crate::render::blend::{self, Ink};
use crate::render::blur::{bell, gain_within};
use crate::render::lanes::{Kernel, WIDEST, dispatch, min, round};
use crate::render::words::Words;
use crate::runtime::draw::{Brush, Group, blur_reach};
use crate::runtime::{Bounds, Matrix, Point};

/// The resolution is halved until the deviation is no more than this many pixels.
const WIDEST_DEVIATION: f32 = 2.5;
/// A gain multiplies the errors of a coarse picture too.
const WIDEST_GAINED_DEVIATION: f32 = 3.5;
/// One axis may be blurred this many times as widely as the other.
const MOST_STRETCH: f32 = 4.0;
/// No surface is wide enough to tell a blur of more pixels than this from this one.
const WIDEST_BLUR: f32 = 65_536.0;
/// Less alpha than this changes no pixel.
const FAINT: f32 = 1.0 / 1024.0;
/// The last doublings work on whole pixels, which is quicker. More of them would show blocks.
const COARSE_DOUBLINGS: u32 = 2;
/// Doubling reads this many pixels past those that it makes.
const DOUBLING_MARGIN: i32 = 2;
const ALPHA_SHIFT: u32 = 24;

pub(super) struct LiveBlur {
    /// How often the surface's resolution is halved for the sharp picture.
    pub halvings: u32,
    /// Of the sharp picture, in its own pixels. Empty if the blur does not show.
    pub area: PixelArea,
    /// The pixels of the surface that it reaches.
    shown: PixelArea,
    /// Across and down, in the sharp picture's pixels.
    deviations: [f32; 2],
    gain: f32,
    is_shape_only: bool,
}

impl LiveBlur {
    /// None where `matrix` slants the blur or squashes it far. `content` and `matrix` start from the group's coordinates.
    pub fn new(group: &Group, content: Bounds, matrix: Matrix, surface: &Surface) -> Option<Self> {
        let across = Point::new(matrix.sx, matrix.kx).length();
        let down = Point::new(matrix.ky, matrix.sy).length();
        let slant = (matrix.sx * matrix.ky + matrix.kx * matrix.sy).abs();
        let is_upright = slant <= 1e-3 * across * down && across.max(down) <= MOST_STRETCH * across.min(down);
        if !is_upright {
            return None;
        }
        let [wide, tall] = [across, down].map(|stretch| (group.blur * stretch).min(WIDEST_BLUR));
        let widest = if group.gain > 1.0 {
            WIDEST_GAINED_DEVIATION
        } else {
            WIDEST_DEVIATION
        };
        let mut halvings = 0;
        while wide.min(tall) > widest * (1 << halvings) as f32 {
            halvings += 1;
        }
        let scale = 1.0 / (1 << halvings) as f32;
        // Coarse pixels, and doubling them back, blur by this variance already.
        let built_in = (1.0 - scale * scale) / 3.0;
        let deviations = [wide, tall].map(|deviation| ((deviation * scale).powi(2) - built_in).max(0.0).sqrt());

        let content = content.mapped(matrix);
        let peak =
            group.gain * content.width() * content.height() / (TAU * (group.blur * across) * (group.blur * down));
        let reached = PixelArea::around(content.grown(blur_reach(wide.max(tall))));
        let shown = if peak > FAINT {
            reached.within(&surface.area())
        } else {
            PixelArea::EMPTY
        };
        let margin = blur_reach(deviations[0].max(deviations[1])).ceil() as i32;
        let wanted = wanted_at(&shown, halvings).grown(margin);
        let inked = wanted_at(&PixelArea::around(content), halvings).grown(margin);
        let mut area = wanted.within(&inked);
        // Ink at one end of a row spills into the other end of the next, which must then lie outside what is shown.
        if area.columns != inked.columns {
            area.columns = wanted.columns;
        }
        Some(Self {
            halvings,
            area: if shown.is_empty() { PixelArea::EMPTY } else { area },
            shown,
            deviations,
            gain: group.gain,
            is_shape_only: matches!(group.brush, Some(Brush::Solid(_))),
        })
    }

    /// From the surface to the sharp picture.
    pub fn inward(&self) -> Matrix {
        let scale = 1.0 / (1 << self.halvings) as f32;
        let corner = Point::new(self.area.columns.start as f32, self.area.rows.start as f32);
        Matrix::placing(Point::ZERO - corner, Point::new(scale, scale))
    }

    /// Blurs the premultiplied pixels of the sharp picture, and lays them on the surface.
    pub fn lay(&self, sharp: &[u32], ink: Ink, surface: &mut Surface) {
        dispatch(LayBlur {
            blur: self,
            sharp,
            ink,
            surface,
        });
    }

    /// One part of each pixel, blurred, and doubled back to the resolution `halvings`.
    #[inline(always)]
    fn blurred_part(&self, sharp: &[u32], shift: u32, bells: &[Vec<f32>; 2], halvings: u32) -> Plane<f32> {
        let values = sharp.iter().map(|pixel| (pixel >> shift & 0xff) as i32 as f32);
        let mut plane = Plane::blurred(self.area.clone(), values, bells);
        for level in (halvings + 1..=self.halvings).rev() {
            plane = plane.doubled(
                &wanted_at(&self.shown, level),
                #[inline(always)]
                |near, far| 0.75 * near + 0.25 * far,
            );
        }
        plane
    }

    #[inline(always)]
    fn blurred_pixels(&self, sharp: &[u32]) -> Plane<u32> {
        // A gain is cut off at full alpha, and doubling would round that corner.
        let halvings = if self.gain > 1.0 {
            0
        } else {
            self.halvings.min(COARSE_DOUBLINGS)
        };
        let bells = self.deviations.map(bell);
        let alphas = self.blurred_part(sharp, ALPHA_SHIFT, &bells, halvings);
        let mut pixels = Plane::new(alphas.area.clone());
        for (pixel, alpha) in pixels.values.iter_mut().zip(&alphas.values) {
            *pixel = round(min(alpha * self.gain, 255.0)) << ALPHA_SHIFT;
        }
        if !self.is_shape_only {
            for shift in [0, 8, 16] {
                let parts = self.blurred_part(sharp, shift, &bells, halvings);
                for ((pixel, part), alpha) in pixels.values.iter_mut().zip(&parts.values).zip(&alphas.values) {
                    *pixel |= round(min(part * gain_within(self.gain, *alpha), 255.0)) << shift;
                }
            }
        }
        for level in (1..=halvings).rev() {
            pixels = pixels.doubled(
                &wanted_at(&self.shown, level),
                #[inline(always)]
                |near, far| blend::lerp(near, far, 64),
            );
        }
        pixels
    }
}

/// The pixels at a lower resolution from which `area` is made.
fn wanted_at(area: &PixelArea, halvings: u32) -> PixelArea {
    if halvings == 0 {
        return area.clone();
    }
    let halved = |range: &Range<i32>| range.start >> halvings..((range.end - 1) >> halvings) + 1;
    PixelArea::new(halved(&area.columns), halved(&area.rows)).grown(DOUBLING_MARGIN)
}

struct LayBlur<'a> {
    blur: &'a LiveBlur,
    sharp: &'a [u32],
    ink: Ink,
    surface: &'a mut Surface,
}

impl Kernel for LayBlur<'_> {
    #[inline(always)]
    fn run<const N: usize, W: Words>(self) {
        let Self {
            blur,
            sharp,
            ink,
            surface,
        } = self;
        let mut picture = blur.blurred_pixels(sharp);
        let area = picture.area.within(&blur.shown).within(surface.window());
        if area.is_empty() {
            return;
        }
        // A row's last vector reads on past its end.
        picture.values.extend([0; WIDEST]);
        let columns = area.column_indices();
        for (row, y) in surface.rows_mut(&area).zip(area.rows) {
            let source = &picture.values[picture.place_of(area.columns.start, y)..];
            for (lanes, start) in source.as_chunks::<N>().0.iter().zip(columns.clone().step_by(N)) {
                let count = (columns.end - start) as u32;
                let mut tops = [0; N];
                let mut is_visible = false;
                for i in 0..N {
                    tops[i] = if (i as u32) < count { lanes[i] } else { 0 };
                    is_visible |= tops[i] != 0;
                }
                if is_visible {
                    ink.lay_pictures(tops, &mut row[start..]);
                }
            }
        }
    }
}
