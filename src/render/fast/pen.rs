//! What the rasteriser fills a polygon with.

use super::cells::Precision;
use super::shader::Shader;
use super::sweep::{Painter, Sweep};
use crate::render::blend::{self, Ink, OPAQUE};
use crate::render::lanes::{max, round};
use crate::render::words::Words;
use crate::runtime::draw::Overlap;

pub(super) trait Pen: Copy {
    fn paint<const N: usize, W: Words>(self, sweep: Sweep<'_>);
}

/// An ink whose colour a shader gives.
#[derive(Clone, Copy)]
pub(super) struct ShadedInk<'a> {
    pub ink: Ink,
    pub shader: &'a Shader<'a>,
}

impl Pen for Ink {
    #[inline(always)]
    fn paint<const N: usize, W: Words>(self, sweep: Sweep<'_>) {
        let solid = Solid {
            color: W::of_pixel(self.pixel),
            share: W::splat(rounded_down(self.alpha * whole_share(sweep.precision)) as i16),
        };
        // An opaque ink hides all that it covers, whatever the rule.
        if self.overlap != Overlap::Replace || self.alpha >= 1.0 {
            sweep.paint(&solid);
        } else if let Some(eraser) = Eraser::new(self, sweep.precision) {
            sweep.paint(&Replacing { solid, eraser });
        }
    }
}

impl Pen for ShadedInk<'_> {
    #[inline(always)]
    fn paint<const N: usize, W: Words>(self, sweep: Sweep<'_>) {
        let replaces = self.ink.overlap == Overlap::Replace;
        let shaded = Shaded::<N> {
            shader: self.shader,
            share: self.ink.alpha * whole_share(sweep.precision),
            eraser: if replaces {
                Eraser::new(self.ink, sweep.precision)
            } else {
                None
            },
        };
        sweep.paint::<W, _>(&shaded);
    }
}

/// The share by which [`Words::scaled`] makes a weight of 256 out of full coverage.
#[inline(always)]
fn whole_share(precision: Precision) -> f32 {
    256.0 * 32_768.0 / f32::from(precision.full())
}

/// A weight is rounded, so rounding its share too would sometimes send that of full coverage the wrong way.
#[inline(always)]
fn rounded_down(share: f32) -> u32 {
    round(max(share - 0.499, 0.0))
}

/// One colour, by [`Overlap::Over`].
struct Solid<W> {
    color: W,
    /// From coverage to the colour's weight.
    share: W,
}

/// One colour, by [`Overlap::Replace`].
struct Replacing<W> {
    solid: Solid<W>,
    eraser: Eraser,
}

/// How much of what is under it an ink replaces.
#[derive(Clone, Copy)]
struct Eraser {
    /// Over a pixel's alpha, this is the share from coverage to the weight that the pixel loses.
    amount: f32,
    whole_share: f32,
}

/// It asks for `N` colours at a time.
struct Shaded<'a, const N: usize> {
    shader: &'a Shader<'a>,
    /// That of an opaque colour.
    share: f32,
    eraser: Option<Eraser>,
}

impl Eraser {
    /// None for an ink that changes nothing.
    #[inline(always)]
    fn new(ink: Ink, precision: Precision) -> Option<Self> {
        let whole_share = whole_share(precision);
        let amount = ink.opacity * 255.0 * whole_share;
        (amount > 0.0).then_some(Self { amount, whole_share })
    }

    /// `coverage` and `weights` have each pixel's in both of its words.
    #[inline(always)]
    fn replace<W: Words>(self, under: W, colors: W, coverage: W, weights: W) -> W {
        let erased = coverage.scaled(under.over_alphas(self.amount, self.whole_share));
        blend::all_mixed(under, W::splat(256).sub(erased.max(weights)), colors, weights)
    }
}

impl<W: Words> Painter<W> for Solid<W> {
    #[inline(always)]
    fn paint<const IS_HALF: bool>(&self, _: usize, _: usize, coverage: W, pixels: &mut [u32]) {
        let pulls = blend::pulls(coverage.scaled(self.share)).doubled();
        for half in 0..if IS_HALF { 1 } else { 2 } {
            let pixels = &mut pixels[half * W::PIXELS..];
            blend::all_pulled(W::load(pixels), self.color, pulls[half]).store(pixels);
        }
    }
}

impl<W: Words> Painter<W> for Replacing<W> {
    #[inline(always)]
    fn paint<const IS_HALF: bool>(&self, _: usize, _: usize, coverage: W, pixels: &mut [u32]) {
        let Solid { color, share } = self.solid;
        let coverages = coverage.doubled();
        for half in 0..if IS_HALF { 1 } else { 2 } {
            let pixels = &mut pixels[half * W::PIXELS..];
            let coverage = coverages[half];
            let weights = coverage.scaled(share);
            self.eraser
                .replace(W::load(pixels), color, coverage, weights)
                .store(pixels);
        }
    }
}

impl<const N: usize, W: Words> Painter<W> for Shaded<'_, N> {
    const IS_SLOW: bool = true;

    #[inline(always)]
    fn paint<const IS_HALF: bool>(&self, x: usize, y: usize, coverage: W, pixels: &mut [u32]) {
        for (coverages, start) in coverage.doubled().chunks(N / W::PIXELS).zip((0..).step_by(N)) {
            if coverages[0].max(coverages[coverages.len() - 1]).is_zero() {
                continue;
            }
            let mut colors = self.shader.colors::<N>(x + start, y);
            let mut shares = [0; N];
            for i in 0..N {
                let share = rounded_down(self.share * (blend::alpha_of(colors[i]) * (1.0 / 255.0)));
                shares[i] = share | share << 16;
                colors[i] |= OPAQUE;
            }
            for (coverage, lane) in coverages.iter().zip((0..).step_by(W::PIXELS)) {
                let pixels = &mut pixels[start + lane..];
                let under = W::load(pixels);
                let colors = W::load(&colors[lane..]);
                let weights = coverage.scaled(W::load(&shares[lane..]));
                let painted = match self.eraser {
                    Some(eraser) => eraser.replace(under, colors, *coverage, weights),
                    None => blend::all_pulled(under, colors, blend::pulls(weights)),
                };
                painted.store(pixels);
            }
        }
    }
}
