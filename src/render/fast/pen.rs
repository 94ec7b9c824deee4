//! What the rasteriser fills a polygon with.

use super::shader::Shader;
use crate::render::blend::Ink;
use crate::runtime::draw::Overlap;

pub(super) trait Pen: Copy {
    fn replaces(self) -> bool;

    /// Paints the first `N` of `pixels`, which start at column `x` of row `y`.
    fn paint<const N: usize, const REPLACES: bool>(self, x: usize, y: usize, coverage: [f32; N], pixels: &mut [u32]);
}

/// An ink whose colour a shader gives.
#[derive(Clone, Copy)]
pub(super) struct ShadedInk<'a> {
    pub ink: Ink,
    pub shader: &'a Shader<'a>,
}

impl Pen for Ink {
    #[inline(always)]
    fn replaces(self) -> bool {
        self.overlap == Overlap::Replace
    }

    #[inline(always)]
    fn paint<const N: usize, const REPLACES: bool>(self, _: usize, _: usize, coverage: [f32; N], pixels: &mut [u32]) {
        self.lay_all::<N, REPLACES>([self.pixel; N], coverage, pixels);
    }
}

impl Pen for ShadedInk<'_> {
    #[inline(always)]
    fn replaces(self) -> bool {
        self.ink.replaces()
    }

    #[inline(always)]
    fn paint<const N: usize, const REPLACES: bool>(self, x: usize, y: usize, coverage: [f32; N], pixels: &mut [u32]) {
        self.ink
            .lay_shaded::<N, REPLACES>(self.shader.colors(x, y), coverage, pixels);
    }
}
