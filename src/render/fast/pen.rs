//! What the rasteriser fills a polygon with.

use super::cells::Precision;
use super::shader::Shader;
use super::sweep::{Painter, Sweep};
use crate::render::blend::{self, Ink};
use crate::render::words::{MOST_WORDS, Words};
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
            // Rounding it too would sometimes round the weight of full coverage the wrong way.
            share: W::splat((self.alpha * whole_share(sweep.precision)) as i16),
        };
        // An opaque ink hides all that it covers, whatever the rule.
        if self.overlap != Overlap::Replace || self.alpha >= 1.0 {
            sweep.paint(&solid);
        } else if self.opacity > 0.0 {
            let whole_share = whole_share(sweep.precision);
            sweep.paint(&Replacing {
                solid,
                erasing: self.opacity * 255.0 * whole_share,
                whole_share,
            });
        }
    }
}

impl Pen for ShadedInk<'_> {
    #[inline(always)]
    fn paint<const N: usize, W: Words>(self, sweep: Sweep<'_>) {
        let cell_share = 1.0 / f32::from(sweep.precision.full());
        if self.ink.overlap == Overlap::Replace {
            sweep.paint::<W, _>(&Shaded::<N, true> { pen: self, cell_share });
        } else {
            sweep.paint::<W, _>(&Shaded::<N, false> { pen: self, cell_share });
        }
    }
}

/// The share by which [`Words::scaled`] makes a weight of 256 out of full coverage.
#[inline(always)]
fn whole_share(precision: Precision) -> f32 {
    256.0 * 32_768.0 / f32::from(precision.full())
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
    /// Over a pixel's alpha, this is the share from coverage to the weight that the pixel loses.
    erasing: f32,
    whole_share: f32,
}

struct Shaded<'a, const N: usize, const REPLACES: bool> {
    pen: ShadedInk<'a>,
    /// The coverage that 1 in a cell stands for.
    cell_share: f32,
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
        let coverages = coverage.doubled();
        for half in 0..if IS_HALF { 1 } else { 2 } {
            let pixels = &mut pixels[half * W::PIXELS..];
            let under = W::load(pixels);
            let weights = coverages[half].scaled(self.solid.share);
            let erased = coverages[half].scaled(under.over_alphas(self.erasing, self.whole_share));
            let kept = W::splat(256).sub(erased.max(weights));
            blend::all_mixed(under, kept, self.solid.color, weights).store(pixels);
        }
    }
}

impl<const N: usize, const REPLACES: bool, W: Words> Painter<W> for Shaded<'_, N, REPLACES> {
    const IS_SLOW: bool = true;

    #[inline(always)]
    fn paint<const IS_HALF: bool>(&self, x: usize, y: usize, coverage: W, pixels: &mut [u32]) {
        let ShadedInk { ink, shader } = self.pen;
        let mut cells = [0_i16; MOST_WORDS];
        coverage.store(&mut cells);
        for (part, cells) in cells[..W::COUNT].as_chunks::<N>().0.iter().enumerate() {
            if *cells == [0; N] {
                continue;
            }
            let mut coverage = [0.0; N];
            for i in 0..N {
                coverage[i] = f32::from(cells[i]) * self.cell_share;
            }
            let colors = shader.colors(x + part * N, y);
            ink.lay_shaded::<N, REPLACES>(colors, coverage, &mut pixels[part * N..]);
        }
    }
}
