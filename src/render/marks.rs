//! Which parts of a surface have been drawn on, in blocks: one bit for each block of a band of rows.

use std::ops::Range;

use super::area::PixelArea;

const BAND_HEIGHT: usize = 8;
/// One line of the processor's cache.
const NARROWEST_BLOCK: usize = 16;

/// Some of the blocks of one band. The lowest bit is the leftmost.
pub(super) type Blocks = u64;

/// How a surface is cut into blocks.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct BlockGrid {
    width: usize,
    height: usize,
    /// A block is two to this power wide.
    width_bits: u32,
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct BandMarks {
    /// These may differ from the background.
    pub drawn: Blocks,
    /// These count as background, but still hold an earlier picture.
    pub stale: Blocks,
    /// These have changed since the last conversion to straight alpha.
    pub unconverted: Blocks,
}

impl BlockGrid {
    pub fn new(width: usize, height: usize) -> Self {
        let block_width = width.div_ceil(Blocks::BITS as usize).max(NARROWEST_BLOCK);
        Self {
            width,
            height,
            width_bits: block_width.next_power_of_two().ilog2(),
        }
    }

    pub fn band_count(self) -> usize {
        self.height.div_ceil(BAND_HEIGHT)
    }

    pub fn band_of(self, row: usize) -> usize {
        row / BAND_HEIGHT
    }

    /// The area lies on the surface and is not empty, here and in the next.
    #[inline(always)]
    pub fn bands_under(self, area: &PixelArea) -> Range<usize> {
        let rows = area.row_indices();
        rows.start / BAND_HEIGHT..rows.end.div_ceil(BAND_HEIGHT)
    }

    #[inline(always)]
    pub fn blocks_under(self, area: &PixelArea) -> Blocks {
        let first = area.columns.start >> self.width_bits;
        let last = (area.columns.end - 1) >> self.width_bits;
        (Blocks::MAX << first) & (Blocks::MAX >> (Blocks::BITS as i32 - 1 - last))
    }

    #[inline(always)]
    pub fn rows_of(self, band: usize) -> Range<usize> {
        band * BAND_HEIGHT..((band + 1) * BAND_HEIGHT).min(self.height)
    }

    /// The columns of each run of neighbouring blocks, from the left.
    #[inline(always)]
    pub fn runs(self, mut blocks: Blocks) -> impl Iterator<Item = Range<usize>> {
        std::iter::from_fn(move || {
            if blocks == 0 {
                return None;
            }
            let first = blocks.trailing_zeros();
            let end = first + (blocks >> first).trailing_ones();
            blocks &= Blocks::MAX.unbounded_shl(end);
            let column_of = |block: u32| ((block as usize) << self.width_bits).min(self.width);
            Some(column_of(first)..column_of(end))
        })
    }

    /// Calls `visit` with each run of pixels in some blocks of a band, as places in the whole surface.
    #[inline(always)]
    pub fn each_span(self, band: usize, blocks: Blocks, mut visit: impl FnMut(Range<usize>)) {
        for row in self.rows_of(band) {
            for columns in self.runs(blocks) {
                visit(row * self.width + columns.start..row * self.width + columns.end);
            }
        }
    }
}
