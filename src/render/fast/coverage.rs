//! Fills a polygon under a matrix, with the exact area of each pixel that it covers.
//!
//! This is signed-area accumulation turned on its side. Each edge adds, to the cells that it passes through, the
//! change in coverage from the cell above; sums down the columns then give coverage. Columns are independent, so both
//! steps work on a vector of columns at a time. Areas are right to 1e-4 of a pixel where contours do not overlap.

use super::pen::Pen;
use super::polygon::{EdgeBatch, Polygon};
use super::tile::{TILE_SIDE, Tile};
use crate::render::Surface;
use crate::render::lanes::{Kernel, WIDEST, dispatch, max, min};
use crate::runtime::{Bounds, Matrix, Point};

/// An edge that crosses into another vector of columns visits all its rows there, if they are no more than this.
const FEW_ROWS: usize = 4;
/// Less coverage than this changes no pixel.
const FAINT: f32 = 1.0 / 1024.0;

/// Scratch space for [`Rasteriser::fill`].
#[derive(Default)]
pub(super) struct Rasteriser {
    moved: Polygon,
    clipped: Polygon,
    /// All zero between fills.
    cells: Vec<CacheLine>,
}

/// Aligned, so that no vector straddles two of them.
#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C, align(64))]
struct CacheLine([f32; WIDEST]);

impl Rasteriser {
    pub fn fill(&mut self, polygon: &Polygon, matrix: Matrix, ink: impl Pen, surface: &mut Surface) {
        dispatch(Fill {
            scratch: self,
            polygon,
            matrix,
            ink,
            surface,
        });
    }
}

pub(super) struct Fill<'a, P> {
    pub scratch: &'a mut Rasteriser,
    pub polygon: &'a Polygon,
    pub matrix: Matrix,
    pub ink: P,
    pub surface: &'a mut Surface,
}

impl<P: Pen> Kernel for Fill<'_, P> {
    #[inline(always)]
    fn run<const N: usize>(self) {
        let Self {
            scratch,
            polygon,
            matrix,
            ink,
            surface,
        } = self;
        let bounds = move_polygon(polygon, matrix, &mut scratch.moved);
        if !(bounds.width() + bounds.height()).is_finite() {
            return;
        }
        let [width, height] = surface.size().map(|side| side as f32);
        let (columns, rows) = surface.pixels_under(bounds);
        let is_on_surface = bounds.left >= 0.0 && bounds.top >= 0.0 && bounds.right < width && bounds.bottom < height;
        let is_one_tile = is_on_surface && columns.len() <= TILE_SIDE && rows.len() <= TILE_SIDE;
        for top in rows.clone().step_by(TILE_SIDE) {
            for left in columns.clone().step_by(TILE_SIDE) {
                let tile = Tile {
                    left,
                    top,
                    width: TILE_SIDE.min(columns.end - left),
                    height: TILE_SIDE.min(rows.end - top),
                };
                surface.prefetch(left..left + tile.width, top..top + tile.height);
                // An edge may end on the tile's right or bottom side, and it changes the row after its last.
                let vectors_a_row = tile.width / N + 1;
                let lines = (vectors_a_row * N * (tile.height + 3)).div_ceil(WIDEST);
                if scratch.cells.len() < lines {
                    scratch.cells.resize(lines, CacheLine([0.0; WIDEST]));
                }
                let (cells, _) = bytemuck::cast_slice_mut::<_, f32>(&mut scratch.cells[..lines]).as_chunks_mut::<N>();
                if is_one_tile {
                    accumulate(
                        &scratch.moved,
                        Point::new(left as f32, top as f32),
                        vectors_a_row,
                        cells,
                    );
                } else {
                    tile.clip(&scratch.moved, &mut scratch.clipped);
                    accumulate(&scratch.clipped, Point::ZERO, vectors_a_row, cells);
                }
                if ink.replaces() {
                    sweep::<N, true>(cells, vectors_a_row, tile, ink, surface);
                } else {
                    sweep::<N, false>(cells, vectors_a_row, tile, ink, surface);
                }
            }
        }
    }
}

/// Gives the bounds, which are not finite if any point is not.
#[inline(always)]
fn move_polygon(polygon: &Polygon, matrix: Matrix, moved: &mut Polygon) -> Bounds {
    let Matrix { sx, ky, kx, sy, tx, ty } = matrix;
    let mut left = [f32::INFINITY; WIDEST];
    let mut top = [f32::INFINITY; WIDEST];
    let mut right = [f32::NEG_INFINITY; WIDEST];
    let mut bottom = [f32::NEG_INFINITY; WIDEST];
    // Stays 0 unless a point is infinite or NaN, which `min` and `max` would pass over.
    let mut poison = [0.0; WIDEST];
    moved.count = polygon.count;
    moved.batches.resize(polygon.batches.len(), EdgeBatch::default());
    for (moved, &EdgeBatch { x0, y0, x1, y1 }) in moved.batches.iter_mut().zip(&polygon.batches) {
        let mut new = EdgeBatch::default();
        for i in 0..WIDEST {
            new.x0[i] = x0[i] * sx + y0[i] * kx + tx;
            new.y0[i] = x0[i] * ky + y0[i] * sy + ty;
            new.x1[i] = x1[i] * sx + y1[i] * kx + tx;
            new.y1[i] = x1[i] * ky + y1[i] * sy + ty;
            // Every edge ends where another starts.
            left[i] = min(left[i], new.x0[i]);
            top[i] = min(top[i], new.y0[i]);
            right[i] = max(right[i], new.x0[i]);
            bottom[i] = max(bottom[i], new.y0[i]);
            poison[i] += (new.x0[i] + new.y0[i]) * 0.0;
        }
        *moved = new;
    }
    Bounds {
        left: fold_lanes(left, min) + fold_lanes(poison, |a, b| a + b),
        top: fold_lanes(top, min),
        right: fold_lanes(right, max),
        bottom: fold_lanes(bottom, max),
    }
}

/// Folds pairwise, which vectorises.
#[inline(always)]
fn fold_lanes(mut lanes: [f32; WIDEST], join: impl Fn(f32, f32) -> f32) -> f32 {
    for half in [WIDEST / 2, WIDEST / 4, WIDEST / 8, WIDEST / 16] {
        for i in 0..half {
            lanes[i] = join(lanes[i], lanes[i + half]);
        }
    }
    lanes[0]
}

/// A batch of edges, measured ahead so that the loops over their cells never wait to learn their lengths.
#[derive(Default)]
struct MeasuredEdges {
    left: [f32; WIDEST],
    right: [f32; WIDEST],
    left_y: [f32; WIDEST],
    slope: [f32; WIDEST],
    /// 1 for an edge that runs to the right, else -1.
    sign: [f32; WIDEST],
    /// The signed area under the edge is this times the square of its fall.
    spread: [f32; WIDEST],
    first_column: [u32; WIDEST],
    last_column: [u32; WIDEST],
    first_row: [u32; WIDEST],
    last_row: [u32; WIDEST],
}

impl MeasuredEdges {
    #[inline(always)]
    fn new(batch: &EdgeBatch, origin: Point) -> Self {
        let mut edges = Self::default();
        for i in 0..WIDEST {
            let x0 = batch.x0[i] - origin.x;
            let x1 = batch.x1[i] - origin.x;
            let y0 = batch.y0[i] - origin.y;
            let y1 = batch.y1[i] - origin.y;
            edges.left[i] = min(x0, x1);
            edges.right[i] = max(x0, x1);
            edges.left_y[i] = if x0 < x1 { y0 } else { y1 };
            edges.sign[i] = if x0 < x1 { 1.0 } else { -1.0 };
            let run = max(edges.right[i] - edges.left[i], 1e-6);
            let fall = (y1 - y0) * edges.sign[i];
            edges.slope[i] = fall / run;
            edges.spread[i] = min(0.5 * run / fall.abs(), 1e4) * edges.sign[i];
            edges.first_column[i] = whole_part(edges.left[i]);
            edges.last_column[i] = whole_part(edges.right[i]);
            edges.first_row[i] = whole_part(min(y0, y1));
            edges.last_row[i] = whole_part(max(y0, y1));
        }
        edges
    }

    /// Adds one edge to `cells`, a vector of columns at a time.
    #[inline(always)]
    fn accumulate<const N: usize>(&self, edge: usize, vectors_a_row: usize, cells: &mut [[f32; N]]) {
        let left = self.left[edge];
        let right = self.right[edge];
        let left_y = self.left_y[edge];
        let slope = self.slope[edge];
        let first_vector = self.first_column[edge] as usize / N;
        let last_vector = self.last_column[edge] as usize / N;
        for vector in first_vector..last_vector + 1 {
            let start = (vector * N) as i32 as f32;
            let mut first_row = self.first_row[edge];
            let mut last_row = self.last_row[edge];
            if (last_vector - first_vector) * (last_row - first_row) as usize > FEW_ROWS {
                let enter = left_y + (max(start, left) - left) * slope;
                let leave = left_y + (min(start + N as f32, right) - left) * slope;
                first_row = whole_part(min(enter, leave));
                last_row = whole_part(max(enter, leave));
            }
            // In each column the edge has a signed width, and runs from `high` down to `low`.
            let mut width = [0.0; N];
            let mut high = [0.0; N];
            let mut low = [0.0; N];
            for i in 0..N {
                let from = min(max(start + i as f32, left), right) - left;
                let to = min(max(start + (i + 1) as f32, left), right) - left;
                let from_y = left_y + from * slope;
                let to_y = left_y + to * slope;
                width[i] = (to - from) * self.sign[edge];
                high[i] = min(from_y, to_y);
                low[i] = max(from_y, to_y);
            }
            // `under` is the area between the edge and the row's bottom, and `covered` the part of it in the row.
            let mut under = [0.0; N];
            let mut covered = [0.0; N];
            let mut bottom = [first_row as i32 as f32; N];
            for row in first_row as usize..last_row as usize + 1 {
                let cell = &mut cells[row * vectors_a_row + vector];
                for i in 0..N {
                    bottom[i] += 1.0;
                    let fall = max(min(bottom[i], low[i]) - high[i], 0.0);
                    let area = fall * fall * self.spread[edge] + max(bottom[i] - low[i], 0.0) * width[i];
                    cell[i] += area - under[i] - covered[i];
                    covered[i] = area - under[i];
                    under[i] = area;
                }
            }
            let cell = &mut cells[(last_row as usize + 1) * vectors_a_row + vector];
            for i in 0..N {
                cell[i] += width[i] - covered[i];
            }
        }
    }
}

/// Adds each edge to `cells`, whose top left corner is at `origin`.
#[inline(always)]
fn accumulate<const N: usize>(polygon: &Polygon, origin: Point, vectors_a_row: usize, cells: &mut [[f32; N]]) {
    for (number, batch) in polygon.batches.iter().enumerate() {
        let edges = MeasuredEdges::new(batch, origin);
        for edge in 0..WIDEST.min(polygon.count - number * WIDEST) {
            edges.accumulate(edge, vectors_a_row, cells);
        }
    }
}

/// The whole part of a coordinate in a tile.
#[inline(always)]
fn whole_part(value: f32) -> u32 {
    // SAFETY: the value is clamped into range, and `max` turns NaN into 0.
    unsafe { min(max(value, 0.0), TILE_SIDE as f32).to_int_unchecked::<i32>() as u32 }
}

/// Sums `cells` down each column, paints that coverage, and leaves the cells zero.
#[inline(always)]
fn sweep<const N: usize, const REPLACES: bool>(
    cells: &mut [[f32; N]],
    vectors_a_row: usize,
    tile: Tile,
    ink: impl Pen,
    surface: &mut Surface,
) {
    // The first row holds the running sums.
    let (sums, changes) = cells.split_at_mut(vectors_a_row);
    let mut changes = changes.chunks_exact_mut(vectors_a_row);
    let rows = surface.rows_mut(tile.left..tile.left + tile.width, tile.top..tile.top + tile.height);
    for ((row, changes), y) in rows.zip(&mut changes).zip(tile.top..) {
        for (vector, (sum, change)) in sums.iter_mut().zip(changes).enumerate() {
            let above = *sum;
            let next = std::mem::replace(change, [0.0; N]);
            let mut coverage = [0.0; N];
            let mut is_visible = false;
            for i in 0..N {
                coverage[i] = min(above[i].abs(), 1.0);
                is_visible |= coverage[i] > FAINT;
                sum[i] = above[i] + next[i];
            }
            if !is_visible {
                continue;
            }
            // Lanes past the tile have no coverage, so painting them changes nothing.
            let x = tile.left + vector * N;
            ink.paint::<N, REPLACES>(x, y, coverage, row.get_mut(x..).unwrap_or_default());
        }
    }
    sums.fill([0.0; N]);
    for row in changes {
        row.fill([0.0; N]);
    }
}
