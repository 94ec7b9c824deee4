//! Finds the colour of a palette that stands for a pixel.

use crate::export::patch::Pixel;

/// Two to this power of the last colours are remembered.
const MEMORY_BITS: u32 = 14;
/// How much the grain of two mixed colours counts, beside the error of their mean.
const GRAIN_WEIGHT: f32 = 0.05;
/// A pattern of 8 by 8 pixels has this many thresholds.
const DITHER_STEPS: f32 = 64.0;

/// A colour with its alpha multiplied in, so that a faint one is near every other faint one.
pub(super) type ColorPoint = [f32; 4];

pub(in crate::export) struct ColorMatcher<'a> {
    colors: &'a [Pixel],
    points: ColorPoints,
    dithers: bool,
    remembered: Vec<Option<Match>>,
}

/// Up to 256, part by part, so that measuring them all vectorises.
pub(super) struct ColorPoints([Vec<f32>; 4]);

#[derive(Clone, Copy)]
struct Match {
    pixel: Pixel,
    nearest: u8,
    /// It takes the place of the nearest at this many of the pattern's thresholds.
    other: u8,
    other_steps: u8,
}

pub(super) fn point_of([red, green, blue, alpha]: Pixel) -> ColorPoint {
    let share = f32::from(alpha) / 255.0;
    let [red, green, blue] = [red, green, blue].map(|part| f32::from(part) * share);
    [red, green, blue, f32::from(alpha)]
}

impl ColorPoints {
    pub fn new(points: &[ColorPoint]) -> Self {
        Self(std::array::from_fn(|part| {
            points.iter().map(|point| point[part]).collect()
        }))
    }

    fn at(&self, index: usize) -> ColorPoint {
        self.0.each_ref().map(|parts| parts[index])
    }

    pub fn nearest(&self, point: ColorPoint) -> usize {
        let [reds, greens, blues, alphas] = &self.0;
        let parts = reds.iter().zip(greens).zip(blues).zip(alphas);
        // Positive numbers have the order of their bits, and the lowest bits can carry the index.
        let ranks = parts.zip(0..i32::MAX).map(|((((red, green), blue), alpha), index)| {
            let gaps = [red - point[0], green - point[1], blue - point[2], alpha - point[3]];
            (dot(gaps, gaps).to_bits() as i32 & !0xff) | index
        });
        (ranks.fold(i32::MAX, i32::min) & 0xff) as usize
    }
}

impl<'a> ColorMatcher<'a> {
    /// `colors` are in order, and there are from 1 to 256 of them.
    pub fn new(colors: &'a [Pixel], dithers: bool) -> Self {
        let points: Vec<ColorPoint> = colors.iter().copied().map(point_of).collect();
        Self {
            colors,
            points: ColorPoints::new(&points),
            dithers,
            remembered: vec![None; 1 << MEMORY_BITS],
        }
    }

    /// The dither is a fixed pattern, so what stays as it is from frame to frame neither crawls nor has to be sent again.
    #[inline]
    pub fn index_of(&mut self, pixel: Pixel, x: usize, y: usize) -> u8 {
        let slot = (u32::from_le_bytes(pixel).wrapping_mul(0x9e37_79b1) >> (u32::BITS - MEMORY_BITS)) as usize;
        let found = match self.remembered[slot] {
            Some(known) if known.pixel == pixel => known,
            _ => *self.remember(slot, pixel),
        };
        if found.other_steps > 0 && threshold_at(x, y) < found.other_steps {
            found.other
        } else {
            found.nearest
        }
    }

    fn remember(&mut self, slot: usize, pixel: Pixel) -> &Match {
        let exact = self.colors.binary_search(&pixel).ok();
        let nearest = exact.unwrap_or_else(|| self.points.nearest(point_of(pixel))) as u8;
        let mut found = Match {
            pixel,
            nearest,
            other: nearest,
            other_steps: 0,
        };
        if self.dithers && exact.is_none() {
            self.mix_in_another(&mut found);
        }
        self.remembered[slot].insert(found)
    }

    fn mix_in_another(&self, found: &mut Match) {
        let nearest = self.points.at(found.nearest.into());
        let wanted = way_between(nearest, point_of(found.pixel));
        let mut least_cost = dot(wanted, wanted);
        for other in 0..self.colors.len() {
            let way = way_between(nearest, self.points.at(other));
            let length = dot(way, way).max(1.0);
            let share = (dot(wanted, way) / length).clamp(0.0, 0.5);
            let miss = way_between(way.map(|part| part * share), wanted);
            let cost = dot(miss, miss) + GRAIN_WEIGHT * length * share * (1.0 - share);
            if cost < least_cost {
                least_cost = cost;
                found.other = other as u8;
                found.other_steps = (share * DITHER_STEPS).round() as u8;
            }
        }
    }
}

/// Bayer's pattern, from 0 to 63.
fn threshold_at(x: usize, y: usize) -> u8 {
    (0..3).fold(0, |sum, bit| 4 * sum + 2 * ((x ^ y) >> bit & 1) + (y >> bit & 1)) as u8
}

fn way_between(from: ColorPoint, to: ColorPoint) -> ColorPoint {
    std::array::from_fn(|part| to[part] - from[part])
}

#[inline(always)]
fn dot(a: ColorPoint, b: ColorPoint) -> f32 {
    (a[0] * b[0] + a[1] * b[1]) + (a[2] * b[2] + a[3] * b[3])
}
