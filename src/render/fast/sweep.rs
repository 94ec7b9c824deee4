//! Sums cells down each column, and paints that coverage.

use super::cells::{CellRows, Precision};
use crate::render::Surface;
use crate::render::area::PixelArea;
use crate::render::words::{MOST_WORDS, Words};

/// The widest area that can be swept.
pub(super) const WIDEST_SWEEP: usize = 512;
/// A strip is painted for this many rows before the next, so that they stay in the nearest cache.
const ROWS_AT_ONCE: usize = 48;
/// In a narrower shape few vectors are empty, and a wrong guess at a branch costs more than painting them.
const SPARSE_WIDTH: usize = 56;
/// The first lanes of a vector from here on are set.
const LEADING_LANES: [i16; 2 * MOST_WORDS] = {
    let mut lanes = [0; 2 * MOST_WORDS];
    let mut lane = 0;
    while lane < MOST_WORDS {
        lanes[lane] = -1;
        lane += 1;
    }
    lanes
};

/// Turns coverage into colour.
pub(super) trait Painter<W: Words> {
    /// Whether it is worth a branch to pass over a vector with no coverage, however small the shape.
    const IS_SLOW: bool = false;

    /// `pixels` start at column `x` of row `y`. Those with no coverage must stay as they are, and with `IS_HALF` all but
    /// the first half of a vector's have none.
    fn paint<const IS_HALF: bool>(&self, x: usize, y: usize, coverage: W, pixels: &mut [u32]);
}

pub(super) struct Sweep<'a> {
    pub cells: CellRows<'a>,
    pub precision: Precision,
    /// That of the cells.
    pub area: &'a PixelArea,
    /// The part of it to paint, which is on the surface and is not empty.
    pub shown: &'a PixelArea,
    pub surface: &'a mut Surface,
    /// Room for the coverage so far of each column.
    pub sums: &'a mut ColumnSums,
}

pub(super) struct ColumnSums([i16; WIDEST_SWEEP + MOST_WORDS]);

impl Default for ColumnSums {
    fn default() -> Self {
        Self([0; WIDEST_SWEEP + MOST_WORDS])
    }
}

/// One vector of columns, down some rows.
struct Strip<'a, W> {
    cells: CellRows<'a>,
    /// Of its first cell.
    column: usize,
    first_row: usize,
    /// Of its first pixel.
    x: usize,
    first_y: usize,
    height: usize,
    /// Full coverage, but 0 in the lanes that are not shown.
    most: W,
    pixels: &'a mut [u32],
    pixels_a_row: usize,
}

impl Sweep<'_> {
    #[inline(always)]
    pub fn paint<W: Words, P: Painter<W>>(self, painter: &P) {
        let Self {
            cells,
            precision,
            area,
            shown,
            surface,
            sums,
        } = self;
        let pixels_a_row = surface.size()[0] as usize;
        let pixels = surface.pixels_mut(shown);
        let first_column = (shown.columns.start - area.columns.start) as usize;
        let hidden_rows = (shown.rows.start - area.rows.start) as usize;
        let width = shown.columns.len();
        let height = shown.rows.len();
        let mut top = 0;
        while top < height {
            let mut left = 0;
            while left < width {
                let mut sum = W::splat(0);
                if top > 0 {
                    sum = W::load(&sums.0[left..]);
                } else if hidden_rows > 0 {
                    let hidden = cells.strip(first_column + left, 0..hidden_rows);
                    for row in 0..hidden_rows {
                        sum = sum.add(hidden.changes(row));
                    }
                }
                let lanes = (width - left).min(W::COUNT);
                let strip = Strip {
                    cells,
                    column: first_column + left,
                    first_row: hidden_rows + top,
                    x: shown.columns.start as usize + left,
                    first_y: shown.rows.start as usize + top,
                    height: (height - top).min(ROWS_AT_ONCE),
                    most: W::splat(precision.full()).and(W::load(&LEADING_LANES[MOST_WORDS - lanes..])),
                    pixels,
                    pixels_a_row,
                };
                sum = if P::IS_SLOW || width >= SPARSE_WIDTH {
                    strip.paint::<false, true>(sum, painter)
                } else if lanes > W::PIXELS {
                    strip.paint::<false, false>(sum, painter)
                } else {
                    strip.paint::<true, false>(sum, painter)
                };
                sum.store(&mut sums.0[left..]);
                left += W::COUNT;
            }
            top += ROWS_AT_ONCE;
        }
    }
}

impl<W: Words> Strip<'_, W> {
    /// Takes the sum above its first row, and gives that at its last.
    #[inline(always)]
    fn paint<const IS_HALF: bool, const SKIPS_EMPTY: bool>(self, mut sum: W, painter: &impl Painter<W>) -> W {
        let first_pixel = self.first_y * self.pixels_a_row + self.x;
        let pixels = &mut self.pixels[first_pixel..][..(self.height - 1) * self.pixels_a_row + W::COUNT];
        let cells = self
            .cells
            .strip(self.column, self.first_row..self.first_row + self.height);
        for row in 0..self.height {
            sum = sum.add(cells.changes(row));
            let coverage = sum.abs().min(self.most);
            if SKIPS_EMPTY && coverage.is_zero() {
                continue;
            }
            let start = row * self.pixels_a_row;
            // SAFETY: `pixels` ends with the vector of the last row.
            let pixels = unsafe { pixels.get_unchecked_mut(start..start + W::COUNT) };
            painter.paint::<IS_HALF>(self.x, self.first_y + row, coverage, pixels);
        }
        sum
    }
}
