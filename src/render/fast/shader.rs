//! The colours of a shading, a vector of pixels at a time.

use super::texture::Texture;
use crate::render::blend;
use crate::render::lanes::{max, min, round};
use crate::runtime::draw::{Band, Shading};
use crate::runtime::{Color, FillStop, Matrix, Point};

/// How many colours of a gradient are kept.
const STEPS: usize = 1024;
/// What is added to each part before it is cut to a byte, for each pixel of a square of four. This hides the bands of a
/// slow gradient.
const DITHER: [f32; 4] = [0.125, 0.625, 0.875, 0.375];

/// A gradient's straight colours, each in its four roundings.
pub(super) struct Ramp(Box<[u32; STEPS * DITHER.len()]>);

#[derive(Clone, Copy)]
pub(super) enum ShaderSource<'a> {
    Color(Color),
    Linear(&'a Ramp),
    Radial(&'a Ramp),
    Image(&'a Texture),
}

#[derive(Clone, Copy)]
pub(super) struct Shader<'a> {
    source: ShaderSource<'a>,
    /// From the surface to the fill's own coordinates.
    to_fill: Matrix,
    is_crisp: bool,
    /// These colours are straight pixels.
    color: u32,
    tint: u32,
    tint_share: f32,
    /// On the surface.
    sweep_band: Option<Band>,
    sweep_color: u32,
    sweep_share: f32,
}

impl Ramp {
    pub const BYTES: usize = size_of::<[u32; STEPS * DITHER.len()]>();

    /// There is at least one stop.
    pub fn new(stops: &[FillStop]) -> Self {
        let mut colors = Box::new([0; STEPS * DITHER.len()]);
        for (step, roundings) in colors.chunks_exact_mut(DITHER.len()).enumerate() {
            let parts = color_at(stops, step as f32 / (STEPS - 1) as f32);
            for (pixel, dither) in roundings.iter_mut().zip(DITHER) {
                *pixel = u32::from_le_bytes(parts.map(|part| (part * 255.0 + dither) as u8));
            }
        }
        Self(colors)
    }

    #[inline(always)]
    fn colors<const N: usize>(&self, places: [f32; N], x: usize, y: usize, dithers: bool) -> [u32; N] {
        let mask = if dithers { 1 } else { 0 };
        let mut colors = [0; N];
        for i in 0..N {
            let step = round(min(max(places[i], 0.0), 1.0) * (STEPS - 1) as f32);
            let corner = ((x + i) as u32 & mask) + 2 * (y as u32 & mask);
            colors[i] = self.0[(4 * step + corner) as usize % self.0.len()];
        }
        colors
    }
}

fn color_at(stops: &[FillStop], place: f32) -> [f32; 4] {
    let next = stops.partition_point(|stop| stop.place <= place);
    let before = stops[next.saturating_sub(1)];
    let after = stops[next.min(stops.len() - 1)];
    let share = if after.place > before.place {
        (place - before.place) / (after.place - before.place)
    } else {
        0.0
    };
    let [from, to] = [before, after].map(|stop| stop.color.to_array());
    std::array::from_fn(|part| from[part] + (to[part] - from[part]) * share)
}

impl<'a> Shader<'a> {
    /// `matrix` takes the shape to the surface, and `from_fill` takes the fill's own coordinates there.
    pub fn new(shading: &Shading, source: ShaderSource<'a>, matrix: Matrix, from_fill: Matrix, is_crisp: bool) -> Self {
        let pixel = |color: Color| u32::from_le_bytes(color.to_rgba8());
        let sweep_color = shading.sweep.map_or(Color::TRANSPARENT, |sweep| sweep.color);
        Self {
            source,
            to_fill: from_fill.inverse().unwrap_or(Matrix::IDENTITY),
            is_crisp,
            color: if let ShaderSource::Color(color) = source {
                pixel(color)
            } else {
                0
            },
            tint: pixel(shading.tint),
            tint_share: shading.tint.alpha,
            sweep_band: shading
                .sweep
                .and_then(|sweep| sweep.band.mapped(matrix))
                .map(Band::smoothed),
            sweep_color: pixel(sweep_color),
            sweep_share: sweep_color.alpha,
        }
    }

    /// The straight colours of the pixels from column `x` on, in row `y`.
    #[inline(always)]
    pub fn colors<const N: usize>(&self, x: usize, y: usize) -> [u32; N] {
        let centre = |lane: usize| Point::new(x as i32 as f32 + lane as f32 + 0.5, y as i32 as f32 + 0.5);
        let mut across = [0.0; N];
        let mut down = [0.0; N];
        for i in 0..N {
            let place = self.to_fill.map(centre(i));
            across[i] = place.x;
            down[i] = place.y;
        }
        let mut colors = match self.source {
            ShaderSource::Color(_) => [self.color; N],
            ShaderSource::Linear(ramp) => ramp.colors(across, x, y, !self.is_crisp),
            ShaderSource::Radial(ramp) => {
                for i in 0..N {
                    across[i] = (across[i] * across[i] + down[i] * down[i]).sqrt();
                }
                ramp.colors(across, x, y, !self.is_crisp)
            }
            ShaderSource::Image(texture) => {
                let mut texels = texture.sample(across, down, self.is_crisp);
                for texel in &mut texels {
                    *texel = blend::straight(*texel);
                }
                texels
            }
        };
        if self.tint_share > 0.0 {
            for color in &mut colors {
                *color = blend::tinted(*color, self.tint, self.tint_share);
            }
        }
        if let Some(band) = self.sweep_band {
            for (lane, color) in colors.iter_mut().enumerate() {
                *color = blend::tinted(*color, self.sweep_color, self.sweep_share * band.share_at(centre(lane)));
            }
        }
        colors
    }
}
