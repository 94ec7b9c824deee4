//! Images and blurred shadows, drawn under a matrix with bilinear sampling.

use tiny_skia::Transform;

use super::Surface;
use super::blend::{self, Ink};
use super::lanes::{Kernel, dispatch, max, min, round};
use super::placement::mapped_bounds;
use crate::runtime::Image;

/// Premultiplied pixels. Around them is a margin of one pixel that repeats their edge, so sampling needs no tests.
#[derive(Debug)]
pub(super) struct Texture {
    width: usize,
    height: usize,
    padded: Vec<u32>,
}

impl Texture {
    fn from_fn(width: usize, height: usize, pixel: impl Fn(usize, usize) -> u32) -> Self {
        let mut padded = Vec::with_capacity((width + 2) * (height + 2));
        for y in 0..height + 2 {
            padded.extend((0..width + 2).map(|x| pixel(x.clamp(1, width) - 1, y.clamp(1, height) - 1)));
        }
        Self { width, height, padded }
    }

    /// The image with each side halved `halvings` times, by averaging.
    pub fn from_image(image: &Image, halvings: u32) -> Self {
        let (width, height) = (image.width as usize, image.height as usize);
        let pixels = image.rgba.as_chunks::<4>().0;
        let [columns, rows] = [width, height].map(|side| side.div_ceil(1 << halvings));
        Self::from_fn(columns, rows, |column, row| {
            let (mut sums, mut count) = ([0u64; 4], 0);
            for y in row * height / rows..((row + 1) * height).div_ceil(rows) {
                for pixel in &pixels[y * width..][column * width / columns..((column + 1) * width).div_ceil(columns)] {
                    let parts = blend::premultiplied(u32::from_le_bytes(*pixel)).to_le_bytes();
                    sums.iter_mut().zip(parts).for_each(|(sum, part)| *sum += u64::from(part));
                    count += 1;
                }
            }
            u32::from_le_bytes(sums.map(|sum| ((sum + count / 2) / count) as u8))
        })
    }

    /// The alpha of `surface` under a Gaussian blur of `deviation` pixels, cut off at three deviations.
    pub fn blurred(surface: &Surface, deviation: f32) -> Self {
        let [width, height] = surface.size().map(|side| side as usize);
        let reach = (3.0 * deviation).ceil() as isize;
        let bell = |distance: isize| (-0.5 * (distance as f32 / deviation.max(0.01)).powi(2)).exp();
        let total: f32 = (-reach..=reach).map(bell).sum();
        let mut alphas: Vec<f32> = surface.pixels().iter().map(|pixel| (pixel >> 24) as f32).collect();
        // The margin is empty, so a row may run on into the next.
        for stride in [1, width] {
            let mut spread = vec![0.0; alphas.len()];
            for distance in -reach..=reach {
                let (weight, shift) = (bell(distance) / total, (distance.unsigned_abs() * stride).min(alphas.len()));
                let (to, from) = if distance < 0 { (shift, 0) } else { (0, shift) };
                spread[to..].iter_mut().zip(&alphas[from..]).for_each(|(sum, alpha)| *sum += alpha * weight);
            }
            alphas = spread;
        }
        Self::from_fn(width, height, |x, y| round(alphas[y * width + x].min(255.0)) << 24)
    }

    pub fn bytes(&self) -> usize {
        self.padded.len() * 4
    }

    /// Draws the texture as the unit square under `matrix`: its own colours multiplied by the ink's if `colored`, or
    /// else only its shape, in the ink.
    pub fn draw(&self, matrix: Transform, ink: Ink, colored: bool, surface: &mut Surface) {
        dispatch(Draw { texture: self, matrix, ink, colored, surface });
    }

    /// `x` and `y` are in pixels from the texture's corner.
    #[inline(always)]
    fn sample(&self, x: f32, y: f32) -> u32 {
        let x = round(min(max(x, 0.0), self.width as f32) * 128.0) + 64;
        let y = round(min(max(y, 0.0), self.height as f32) * 128.0) + 64;
        let (stride, last) = (self.width + 2, self.padded.len() - 1);
        let at = (y >> 7) as usize * stride + (x >> 7) as usize;
        let (across, down) = ((x & 127) * 2, (y & 127) * 2);
        let upper = blend::lerp(self.padded[at.min(last)], self.padded[(at + 1).min(last)], across);
        let lower = blend::lerp(self.padded[(at + stride).min(last)], self.padded[(at + stride + 1).min(last)], across);
        blend::lerp(upper, lower, down)
    }
}

struct Draw<'a> {
    texture: &'a Texture,
    matrix: Transform,
    ink: Ink,
    colored: bool,
    surface: &'a mut Surface,
}

impl Kernel for Draw<'_> {
    #[inline(always)]
    fn run<const N: usize>(self) {
        match (self.ink.replaces.is_some(), self.colored) {
            (true, true) => self.paint::<true, true>(),
            (true, false) => self.paint::<true, false>(),
            (false, true) => self.paint::<false, true>(),
            (false, false) => self.paint::<false, false>(),
        }
    }
}

impl Draw<'_> {
    #[inline(always)]
    fn paint<const MERGE: bool, const COLORED: bool>(self) {
        let Self { texture, matrix, ink, surface, .. } = self;
        let Transform { sx, ky, kx, sy, tx, ty } = matrix;
        let area = sx * sy - kx * ky;
        let [x0, y0, x1, y1] = mapped_bounds([0.0, 0.0, 1.0, 1.0], matrix);
        let [width, height] = surface.size().map(|side| side as f32);
        let (columns, rows) = (x0 as usize..min(x1 + 1.0, width) as usize, y0 as usize..min(y1 + 1.0, height) as usize);
        if !area.is_normal() || columns.is_empty() || rows.is_empty() {
            return;
        }
        // How many pixels of the surface lie between opposite sides, for smoothing them.
        let (across, down) = (area.abs() / kx.hypot(sy), area.abs() / sx.hypot(ky));
        let [u_per_x, u_per_y, v_per_x, v_per_y] = [sy / area, -kx / area, -ky / area, sx / area];
        for (row, y) in surface.rows_mut(columns.clone(), rows.clone()).zip(rows) {
            let y = y as f32 + 0.5 - ty;
            for (pixel, x) in row[columns.clone()].iter_mut().zip(columns.start as i32..) {
                let x = x as f32 + 0.5 - tx;
                let (u, v) = (x * u_per_x + y * u_per_y, x * v_per_x + y * v_per_y);
                let texel = texture.sample(u * texture.width as f32, v * texture.height as f32);
                let coverage = (texel >> 24) as i32 as f32 * (1.0 / 255.0) * inside(u, across) * inside(v, down);
                let color = if COLORED { blend::filtered(texel, ink.pixel) } else { ink.pixel };
                *pixel = ink.lay::<MERGE>(color, coverage, *pixel);
            }
        }
    }
}

/// The share of a pixel at `place` that lies between 0 and 1, where those are `pixels` apart.
#[inline(always)]
fn inside(place: f32, pixels: f32) -> f32 {
    max(min(place * pixels, 0.5) + min((1.0 - place) * pixels, 0.5), 0.0)
}
