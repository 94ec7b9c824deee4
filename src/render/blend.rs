//! Arithmetic on premultiplied pixels: red in the low byte of a `u32`, alpha in the high one.
//!
//! Weights run from 0 to 256, and two channels share each multiplication.

use super::lanes::{max, min, round};
use super::words::Words;
use crate::runtime::draw::{Brush, Overlap};

const PAIR: u32 = 0x00ff_00ff;
const HALVES: u32 = 0x0080_0080;
pub(super) const OPAQUE: u32 = 0xff00_0000;

/// A brush, and how it meets what is under it.
#[derive(Clone, Copy, Debug)]
pub(super) struct Ink {
    /// The brush's colour, opaque.
    pub pixel: u32,
    /// Whether that multiplies a picture's own colours, and does not stand in for them.
    pub multiplies: bool,
    /// The brush's alpha times `opacity`.
    pub alpha: f32,
    pub opacity: f32,
    pub overlap: Overlap,
}

impl Ink {
    /// Opaque white.
    #[cfg(test)]
    pub const SOLID: Self = Self {
        pixel: u32::MAX,
        multiplies: false,
        alpha: 1.0,
        opacity: 1.0,
        overlap: Overlap::Over,
    };

    #[inline(always)]
    pub fn new(brush: Brush, opacity: f32, overlap: Overlap) -> Self {
        let color = brush.color();
        Self {
            pixel: scaled(u32::MAX, [color.red, color.green, color.blue]) | OPAQUE,
            multiplies: matches!(brush, Brush::Multiply(_)),
            alpha: color.alpha * opacity,
            opacity,
            overlap,
        }
    }

    /// With its opacity multiplied by `share`.
    #[inline(always)]
    fn faded(self, share: f32) -> Self {
        Self {
            alpha: self.alpha * share,
            opacity: self.opacity * share,
            ..self
        }
    }

    /// Lays opaque `colors` on the first `N` of `pixels`, or on as many as there are. `REPLACES` repeats `overlap` as a
    /// constant, so that the loop has no branch.
    #[inline(always)]
    pub fn lay_all<const N: usize, const REPLACES: bool>(
        &self,
        colors: [u32; N],
        coverage: [f32; N],
        pixels: &mut [u32],
    ) {
        change_lanes::<N>(
            pixels,
            #[inline(always)]
            |i, under| self.lay::<REPLACES>(colors[i], coverage[i], under),
        );
    }

    /// Lays pixels of a picture on the first `N` of `pixels`, or on as many as there are.
    #[inline(always)]
    pub fn lay_pictures<const N: usize>(&self, tops: [u32; N], pixels: &mut [u32]) {
        self.lay_faded_pictures(tops, [1.0; N], pixels);
    }

    /// The same, with the ink's opacity multiplied by a share for each. A pixel's alpha counts as its coverage.
    #[inline(always)]
    pub fn lay_faded_pictures<const N: usize>(&self, tops: [u32; N], shares: [f32; N], pixels: &mut [u32]) {
        let mut colors = [self.pixel; N];
        let mut coverage = [0.0; N];
        for i in 0..N {
            coverage[i] = alpha_of(tops[i]) * (1.0 / 255.0);
        }
        if self.multiplies {
            for i in 0..N {
                colors[i] = multiplied(tops[i], self.pixel);
            }
        }
        match self.overlap {
            Overlap::Over => change_lanes::<N>(
                pixels,
                #[inline(always)]
                |i, under| self.faded(shares[i]).lay::<false>(colors[i], coverage[i], under),
            ),
            Overlap::Replace => change_lanes::<N>(
                pixels,
                #[inline(always)]
                |i, under| self.faded(shares[i]).lay::<true>(colors[i], coverage[i], under),
            ),
            Overlap::Add => change_lanes::<N>(
                pixels,
                #[inline(always)]
                |i, under| self.faded(shares[i]).add(colors[i], coverage[i], under),
            ),
        }
    }

    #[inline(always)]
    fn add(&self, color: u32, coverage: f32, under: u32) -> u32 {
        let room = 256 - weight_of(under);
        mix(under, 256, color, round(coverage * (self.alpha * 256.0)).min(room))
    }

    #[inline(always)]
    fn lay<const REPLACES: bool>(&self, color: u32, coverage: f32, under: u32) -> u32 {
        let weight = round(coverage * (self.alpha * 256.0));
        if !REPLACES {
            return lerp(under, color, weight);
        }
        let share = min(self.opacity * 255.0 / max(alpha_of(under), 1.0), 1.0);
        let erased = round(coverage * (share * 256.0)).max(weight);
        mix(under, 256 - erased, color, weight)
    }
}

/// Changes the first `N` of `pixels`, or as many as there are. `change` is given each with its lane.
#[inline(always)]
fn change_lanes<const N: usize>(pixels: &mut [u32], change: impl Fn(usize, u32) -> u32) {
    if let Some(pixels) = pixels.first_chunk_mut::<N>() {
        *pixels = changed_vector(*pixels, &change);
        return;
    }
    // A short row is padded, since picking single lanes would move every vector out of its register.
    let mut padded = [0; N];
    padded[..pixels.len()].copy_from_slice(pixels);
    let changed = changed_vector(padded, &change);
    pixels.copy_from_slice(&changed[..pixels.len()]);
}

#[inline(always)]
fn changed_vector<const N: usize>(mut pixels: [u32; N], change: &impl Fn(usize, u32) -> u32) -> [u32; N] {
    for (lane, pixel) in pixels.iter_mut().enumerate() {
        *pixel = change(lane, *pixel);
    }
    pixels
}

/// A straight pixel moved `share` of the way to the colour of another. Its alpha stays.
#[inline(always)]
pub(super) fn tinted(pixel: u32, tint: u32, share: f32) -> u32 {
    (lerp(pixel, tint, round(share * 256.0)) & !OPAQUE) | (pixel & OPAQUE)
}

/// From 0 to 255. The signed conversion is the one that vectorises.
#[inline(always)]
pub(super) fn alpha_of(pixel: u32) -> f32 {
    (pixel >> 24) as i32 as f32
}

/// No part of the result may come to over 255.
#[inline(always)]
fn mix(a: u32, a_weight: u32, b: u32, b_weight: u32) -> u32 {
    let even = (a & PAIR) * a_weight + (b & PAIR) * b_weight + HALVES;
    let odd = (a >> 8 & PAIR) * a_weight + (b >> 8 & PAIR) * b_weight + HALVES;
    (even >> 8 & PAIR) | (odd & !PAIR)
}

/// The same as `mix` with weights that sum to 256, in half the multiplications.
#[inline(always)]
pub(super) fn lerp(from: u32, to: u32, weight: u32) -> u32 {
    let lerp_pair = |from: u32, to: u32| {
        to.wrapping_sub(from)
            .wrapping_mul(weight)
            .wrapping_add((from << 8) + HALVES)
    };
    let even = lerp_pair(from & PAIR, to & PAIR);
    let odd = lerp_pair(from >> 8 & PAIR, to >> 8 & PAIR);
    (even >> 8 & PAIR) | (odd & !PAIR)
}

/// A pixel's alpha as a weight.
#[inline(always)]
fn weight_of(pixel: u32) -> u32 {
    let alpha = pixel >> 24;
    alpha + (alpha >> 7)
}

#[inline(always)]
pub(super) fn over(top: u32, under: u32) -> u32 {
    top + mix(under, 256 - weight_of(top), 0, 0)
}

/// [`mix`] for a vector of pixels, with a weight in each word.
#[inline(always)]
pub(super) fn all_mixed<W: Words>(a: W, a_weights: W, b: W, b_weights: W) -> W {
    let half = W::splat(0x80);
    let even = a.low_bytes().mul(a_weights).add(b.low_bytes().mul(b_weights));
    let odd = a.high_bytes().mul(a_weights).add(b.high_bytes().mul(b_weights));
    even.add(half).high_bytes().add(odd.add(half).and(W::splat(!0xff)))
}

/// Weights as [`all_pulled`] takes them. They are negative, since a signed word holds -1 and not 1.
#[inline(always)]
pub(super) fn pulls<W: Words>(weights: W) -> W {
    W::splat(0).sub(weights.shifted_up(7))
}

/// [`lerp`] for a vector of pixels.
#[inline(always)]
pub(super) fn all_pulled<W: Words>(from: W, to: W, pulls: W) -> W {
    let even = from.low_bytes().sub(to.low_bytes()).scaled(pulls);
    let odd = from.high_bytes().sub(to.high_bytes()).scaled(pulls);
    from.add(even).add(odd.shifted_up(8))
}

/// [`over`] for a vector of pixels.
#[inline(always)]
pub(super) fn all_over<W: Words>(tops: W, under: W) -> W {
    let alphas = tops.alphas();
    let weights = alphas.add(alphas.shifted_up(1).high_bytes());
    tops.add(all_pulled(under, W::splat(0), pulls(weights)))
}

/// As much of `pixel` as the alpha of `mask` lets through.
#[inline(always)]
pub(super) fn masked(pixel: u32, mask: u32) -> u32 {
    mix(pixel, weight_of(mask), 0, 0)
}

/// Multiplies red, green and blue by `factors`, and leaves alpha 0.
#[inline(always)]
fn scaled(pixel: u32, factors: [f32; 3]) -> u32 {
    let red = round(min((pixel & 0xff) as i32 as f32 * factors[0], 255.0));
    let green = round(min((pixel >> 8 & 0xff) as i32 as f32 * factors[1], 255.0));
    let blue = round(min((pixel >> 16 & 0xff) as i32 as f32 * factors[2], 255.0));
    red | green << 8 | blue << 16
}

pub(super) fn premultiplied(straight: u32) -> u32 {
    scaled(straight, [alpha_of(straight) / 255.0; 3]) | (straight & OPAQUE)
}

#[inline(always)]
pub(super) fn straight(pixel: u32) -> u32 {
    scaled(pixel, [255.0 / max(alpha_of(pixel), 1.0); 3]) | (pixel & OPAQUE)
}

/// The opaque colour of `pixel`, multiplied by that of `filter`.
#[inline(always)]
pub(super) fn multiplied(pixel: u32, filter: u32) -> u32 {
    let gain = 1.0 / max(alpha_of(pixel), 1.0);
    let [red, green, blue, _] = filter.to_le_bytes();
    scaled(
        pixel,
        [f32::from(red) * gain, f32::from(green) * gain, f32::from(blue) * gain],
    ) | OPAQUE
}
