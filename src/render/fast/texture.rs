//! Images and blurred groups, drawn under a matrix with bilinear sampling.

use crate::render::Surface;
use crate::render::area::PixelArea;
use crate::render::blend::{self, Ink};
use crate::render::lanes::{Kernel, dispatch, max, min, round};
use crate::render::reduce::PixelGrid;
use crate::render::words::Words;
use crate::runtime::draw::Overlap;
use crate::runtime::{Bounds, Matrix};

/// The edge of a crisp texture is this many times as narrow as a pixel.
const CRISP_EDGE: f32 = 1e4;

/// Premultiplied pixels. Around them is a margin of one pixel that repeats their edge, so sampling needs no tests.
#[derive(Debug)]
pub(super) struct Texture {
    width: usize,
    height: usize,
    padded: Vec<u32>,
}

impl Texture {
    pub fn new(grid: &PixelGrid) -> Self {
        let PixelGrid {
            width,
            height,
            ref pixels,
        } = *grid;
        let mut padded = Vec::with_capacity((width + 2) * (height + 2));
        for y in 0..height + 2 {
            let row = &pixels[(y.clamp(1, height) - 1) * width..][..width];
            padded.push(row[0]);
            padded.extend_from_slice(row);
            padded.push(row[width - 1]);
        }
        Self { width, height, padded }
    }

    pub fn bytes(&self) -> usize {
        size_of_val(self.padded.as_slice())
    }

    /// Draws the texture as the unit square under `matrix`. A crisp one is scaled by nearest neighbour.
    pub fn draw(&self, matrix: Matrix, is_crisp: bool, ink: Ink, surface: &mut Surface) {
        dispatch(DrawTexture {
            texture: self,
            matrix,
            is_crisp,
            ink,
            surface,
        });
    }

    /// Samples at fractions of the width and height.
    #[inline(always)]
    pub fn sample<const N: usize>(&self, u: [f32; N], v: [f32; N], is_crisp: bool) -> [u32; N] {
        let stride = self.width + 2;
        // A crisp texture is read at the centre of the pixel that a place lies in.
        let (lead, kept_bits) = if is_crisp { (128, !127) } else { (64, !0) };
        let [last_x, last_y] = [self.width, self.height].map(|side| side as u32 * 128 + 127);
        let mut places = [0; N];
        let mut right_weights = [0; N];
        let mut lower_weights = [0; N];
        for i in 0..N {
            // In 128ths of a pixel, from the centre of the margin's first.
            let x = (round(min(max(u[i], 0.0), 1.0) * (self.width * 128) as f32) + lead).min(last_x) & kept_bits;
            let y = (round(min(max(v[i], 0.0), 1.0) * (self.height * 128) as f32) + lead).min(last_y) & kept_bits;
            places[i] = (y >> 7) * stride as u32 + (x >> 7);
            right_weights[i] = (x & 127) * 2;
            lower_weights[i] = (y & 127) * 2;
        }
        let mut upper = [[0; 2]; N];
        let mut lower = [[0; 2]; N];
        for i in 0..N {
            let rows = &self.padded[places[i] as usize..][..stride + 2];
            upper[i] = [rows[0], rows[1]];
            lower[i] = [rows[stride], rows[stride + 1]];
        }
        let mut texels = [0; N];
        for i in 0..N {
            let left = blend::lerp(upper[i][0], lower[i][0], lower_weights[i]);
            let right = blend::lerp(upper[i][1], lower[i][1], lower_weights[i]);
            texels[i] = blend::lerp(left, right, right_weights[i]);
        }
        texels
    }
}

struct DrawTexture<'a> {
    texture: &'a Texture,
    matrix: Matrix,
    is_crisp: bool,
    ink: Ink,
    surface: &'a mut Surface,
}

impl Kernel for DrawTexture<'_> {
    #[inline(always)]
    fn run<const N: usize, W: Words>(self) {
        match self.ink.overlap {
            Overlap::Replace if self.ink.multiplies => self.paint::<N, true, true>(),
            Overlap::Replace => self.paint::<N, true, false>(),
            Overlap::Over | Overlap::Add if self.ink.multiplies => self.paint::<N, false, true>(),
            Overlap::Over | Overlap::Add => self.paint::<N, false, false>(),
        }
    }
}

impl DrawTexture<'_> {
    /// The constants repeat the ink's fields, so that the loops have no branch.
    #[inline(always)]
    fn paint<const N: usize, const REPLACES: bool, const MULTIPLIES: bool>(self) {
        let Self {
            texture,
            matrix,
            is_crisp,
            ink,
            surface,
        } = self;
        let Matrix { sx, ky, kx, sy, tx, ty } = matrix;
        let area = sx * sy - kx * ky;
        let window = surface.window();
        let under = PixelArea::around(Bounds::UNIT.mapped(matrix)).within(window);
        if !area.is_normal() || under.is_empty() {
            return;
        }
        // Whole vectors are quicker, and the columns that this adds have no coverage.
        let right = under.columns.start + under.columns.len().next_multiple_of(N) as i32;
        let columns = under.columns.start as usize..right.min(window.columns.end) as usize;
        // How many pixels of the surface lie between opposite sides, for smoothing them.
        let sharpness = if is_crisp { CRISP_EDGE } else { 1.0 };
        let across = sharpness * area.abs() / kx.hypot(sy);
        let down = sharpness * area.abs() / sx.hypot(ky);
        let u_per_x = sy / area;
        let u_per_y = -kx / area;
        let v_per_x = -ky / area;
        let v_per_y = sx / area;
        for (row, y) in surface.rows_mut(&under).zip(under.rows) {
            let y = y as f32 + 0.5 - ty;
            for start in columns.clone().step_by(N) {
                let mut u = [0.0; N];
                let mut v = [0.0; N];
                let mut coverage = [0.0; N];
                let mut is_visible = false;
                for i in 0..N {
                    let x = start as i32 as f32 + i as f32 + 0.5 - tx;
                    u[i] = x * u_per_x + y * u_per_y;
                    v[i] = x * v_per_x + y * v_per_y;
                    coverage[i] = share_inside(u[i], across) * share_inside(v[i], down);
                    is_visible |= coverage[i] > 0.0;
                }
                if !is_visible {
                    continue;
                }
                let mut colors = texture.sample(u, v, is_crisp);
                for i in 0..N {
                    coverage[i] *= blend::alpha_of(colors[i]) * (1.0 / 255.0);
                    colors[i] = if MULTIPLIES {
                        blend::multiplied(colors[i], ink.pixel)
                    } else {
                        ink.pixel
                    };
                }
                ink.lay_all::<N, REPLACES>(colors, coverage, &mut row[start..columns.end]);
            }
        }
    }
}

/// The share of a pixel at `place` that lies between 0 and 1, where those are `pixels` apart.
#[inline(always)]
fn share_inside(place: f32, pixels: f32) -> f32 {
    max(min(place * pixels, 0.5) + min((1.0 - place) * pixels, 0.5), 0.0)
}
