//! The exact area of each pixel that a polygon covers, as its change from the pixel above.
//!
//! A piece of an edge lies within two by two pixels, so it changes two columns of three rows. That needs no branch, and
//! a vector of pieces is worked out at once. Widths are differences of rounded places, so they cancel exactly: all outside
//! a shape is 0, and all inside it is full.

use std::ops::Range;

use super::pieces::{LANES, PieceBatch, Pieces};
use crate::render::area::PixelArea;
use crate::render::lanes::{max, min};
use crate::render::words::{MOST_WORDS, Words};
use crate::runtime::Matrix;

/// A pair starts with this, so that adding to it never carries from one word into the other. The two planes' sum is 0.
const EMPTY_PAIR: u32 = 0x8000_8000;
/// A batch is added this many after it was measured, so that adding never waits for a division.
const LAG: usize = 2;

/// How many bits of a 16-bit cell are fraction.
#[derive(Clone, Copy)]
pub(super) struct Precision(u32);

/// The cells of one rectangle, in pairs that are changed by one addition.
///
/// A row has two planes: pairs that start at an even column, and pairs that start at an odd one. If pairs overlapped,
/// the processor could not pass a sum straight on to the next addition.
#[derive(Default)]
pub(super) struct Cells {
    pairs: Vec<u32>,
    pairs_a_plane: usize,
    measured: [MeasuredBatch; LAG],
}

/// Where each piece's first pair is, and what it adds to that and to the two below.
#[derive(Clone, Copy, Default)]
#[repr(align(32))]
struct MeasuredBatch {
    places: [u32; LANES],
    changes: [[u32; LANES]; 3],
}

/// The cells as words, for reading.
#[derive(Clone, Copy)]
pub(super) struct CellRows<'a> {
    words: &'a [u16],
    words_a_plane: usize,
}

#[derive(Clone, Copy)]
pub(super) struct CellStrip<'a> {
    /// From its first cell on.
    words: &'a [u16],
    words_a_plane: usize,
    height: usize,
}

impl Precision {
    /// Contours that still overlap may wind many times, which takes bits from the fraction.
    #[inline(always)]
    pub fn of_polygon(has_overlaps: bool) -> Self {
        Self(if has_overlaps { 9 } else { 12 })
    }

    /// The cell of a pixel that is all covered.
    #[inline(always)]
    pub fn full(self) -> i16 {
        1 << self.0
    }

    /// Added to a place, this rounds it to a cell's fraction, and leaves that and its whole part in the mantissa.
    #[inline(always)]
    fn origin(self) -> f32 {
        (1 << (f32::MANTISSA_DIGITS - 1 - self.0)) as f32
    }
}

impl Cells {
    /// Makes them the cells of `area`, which holds all of `pieces` under `matrix`.
    #[inline(always)]
    pub fn cover(&mut self, pieces: &Pieces, matrix: Matrix, area: &PixelArea, precision: Precision) {
        // A piece may lie on the right or the bottom side. A plane's last word stays empty, and is read before the next's first.
        self.pairs_a_plane = area.columns.len() / 2 + 2;
        let pairs_a_row = 2 * self.pairs_a_plane;
        let count = (pairs_a_row * (area.rows.len() + 3) + MOST_WORDS).next_multiple_of(4 * LANES);
        if self.pairs.len() < count {
            self.pairs.resize(count, 0);
        }
        let pairs = &mut self.pairs[..count];
        pairs.fill(EMPTY_PAIR);

        let grid = CellGrid {
            matrix: Matrix {
                tx: matrix.tx - area.columns.start as f32 + precision.origin(),
                ty: matrix.ty - area.rows.start as f32 + precision.origin(),
                ..matrix
            },
            precision,
            pairs_a_plane: self.pairs_a_plane as u32,
            last_place: (count - 2 * pairs_a_row - 1) as u32,
        };
        if matrix.is_upright() {
            grid.add_all::<true>(&pieces.batches, pairs, &mut self.measured);
        } else {
            grid.add_all::<false>(&pieces.batches, pairs, &mut self.measured);
        }
    }

    #[inline(always)]
    pub fn rows(&self) -> CellRows<'_> {
        CellRows {
            words: bytemuck::cast_slice(&self.pairs),
            words_a_plane: 2 * self.pairs_a_plane,
        }
    }
}

impl<'a> CellRows<'a> {
    /// A vector of columns in some rows.
    #[inline(always)]
    pub fn strip(self, column: usize, rows: Range<usize>) -> CellStrip<'a> {
        let words_a_row = 2 * self.words_a_plane;
        CellStrip {
            words: &self.words[rows.start * words_a_row + column..][..rows.len() * words_a_row + MOST_WORDS],
            words_a_plane: self.words_a_plane,
            height: rows.len(),
        }
    }
}

impl CellStrip<'_> {
    /// Lanes past the area's right side hold nonsense.
    #[inline(always)]
    pub fn changes<W: Words>(self, row: usize) -> W {
        assert!(row < self.height);
        let even = row * 2 * self.words_a_plane;
        let odd = even + self.words_a_plane - 1;
        // SAFETY: both vectors start within the row, and `words` has a vector more than its rows.
        unsafe {
            let of_even_plane = W::load(self.words.get_unchecked(even..even + W::COUNT));
            of_even_plane.add(W::load(self.words.get_unchecked(odd..odd + W::COUNT)))
        }
    }
}

/// How pieces are placed among the cells.
#[derive(Clone, Copy)]
struct CellGrid {
    /// To places that count from the precision's origin.
    matrix: Matrix,
    precision: Precision,
    pairs_a_plane: u32,
    last_place: u32,
}

/// What the part of a piece in one column covers, as eight times the area.
struct ColumnAreas {
    /// Of the upper pixel.
    upper: f32,
    /// What it leaves out of the lower one.
    lower: f32,
}

impl CellGrid {
    /// Measuring takes the vector units and adding takes the others, so the two go side by side.
    #[inline(always)]
    fn add_all<const IS_UPRIGHT: bool>(
        self,
        batches: &[PieceBatch],
        pairs: &mut [u32],
        measured: &mut [MeasuredBatch; LAG],
    ) {
        let pairs_a_row = 2 * self.pairs_a_plane as usize;
        assert!(self.last_place as usize + 2 * pairs_a_row < pairs.len());
        for step in 0..batches.len() + LAG {
            let measured = &mut measured[step % LAG];
            if step >= LAG {
                for lane in 0..LANES {
                    let place = measured.places[lane] as usize;
                    for (row, changes) in measured.changes.iter().enumerate() {
                        // SAFETY: no place is past `last_place`, which has two rows below it.
                        let pair = unsafe { pairs.get_unchecked_mut(place + row * pairs_a_row) };
                        *pair = pair.wrapping_add(changes[lane]);
                    }
                }
            }
            if let Some(batch) = batches.get(step) {
                self.measure::<IS_UPRIGHT>(batch, measured);
            }
        }
    }

    #[inline(always)]
    fn measure<const IS_UPRIGHT: bool>(self, batch: &PieceBatch, measured: &mut MeasuredBatch) {
        let Matrix { sx, ky, kx, sy, tx, ty } = self.matrix;
        let Precision(fraction_bits) = self.precision;
        let origin = self.precision.origin();
        let place = |along: f32, scale: f32, other: f32, slant: f32, offset: f32| {
            if IS_UPRIGHT {
                along * scale + offset
            } else {
                along * scale + other * slant + offset
            }
        };
        let next_line = |place: f32| f32::from_bits(place.to_bits() & (u32::MAX << fraction_bits)) + 1.0;
        let whole_part = |place: f32| place.to_bits().wrapping_sub(origin.to_bits()) >> fraction_bits;
        let PieceBatch { from, to } = batch;
        for i in 0..LANES {
            let x0 = place(from.x[i], sx, from.y[i], kx, tx);
            let y0 = place(from.y[i], sy, from.x[i], ky, ty);
            let x1 = place(to.x[i], sx, to.y[i], kx, tx);
            let y1 = place(to.y[i], sy, to.x[i], ky, ty);
            let left = min(x0, x1);
            let top = min(y0, y1);
            let column = whole_part(left);
            let plane = 2 * whole_part(top) + (column & 1);
            let first_pair = plane.wrapping_mul(self.pairs_a_plane).wrapping_add(column >> 1);
            measured.places[i] = first_pair.min(self.last_place);

            // Widths are signed. Heights count down from the line between the two rows.
            let column_line = next_line(left);
            let row_line = next_line(top);
            let width = x1 - x0;
            let left_width = min(x1, column_line) - min(x0, column_line);
            let right_width = width - left_width;
            let left_height = if x0 < x1 { y0 } else { y1 } - row_line;
            let right_height = if x0 < x1 { y1 } else { y0 } - row_line;
            let middle_height = left_height + (right_height - left_height) * min(left_width / width, 1.0);
            let on_left = ColumnAreas::new(left_width, left_height, middle_height);
            let on_right = ColumnAreas::new(right_width, middle_height, right_height);

            let widths = pair_of(left_width, right_width, origin);
            let upper = pair_of(on_left.upper, on_right.upper, 8.0 * origin);
            let lower = pair_of(on_left.lower, on_right.lower, 8.0 * origin);
            measured.changes[0][i] = upper;
            measured.changes[1][i] = widths.wrapping_sub(upper).wrapping_sub(lower);
            measured.changes[2][i] = lower;
        }
    }
}

impl ColumnAreas {
    /// One formula serves a trapezium on one side of the line and two triangles that meet on it.
    #[inline(always)]
    fn new(width: f32, start_height: f32, end_height: f32) -> Self {
        let spread = start_height.abs() + end_height.abs();
        let sum = start_height + end_height;
        let share = width / max(spread, 1e-6);
        Self {
            upper: (spread - sum) * (spread - sum) * share,
            lower: (spread + sum) * (spread + sum) * share,
        }
    }
}

/// Two signed words as one number, each rounded to the last bit of `origin`.
#[inline(always)]
fn pair_of(left: f32, right: f32, origin: f32) -> u32 {
    let middle = 1.5 * origin;
    let word = |value: f32| (value + middle).to_bits().wrapping_sub(middle.to_bits());
    word(left).wrapping_add((right + middle).to_bits() << 16)
}
