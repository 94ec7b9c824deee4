//! Fills a polygon under a matrix, with the exact area of each pixel that it covers.
//!
//! This is signed-area accumulation turned on its side. Each edge adds, to the cells that it passes through, the
//! change in coverage from the cell above; sums down the columns then give coverage. Columns are independent, so both
//! steps work on a vector of columns at a time. Areas are right to 1e-4 of a pixel where contours do not overlap.

use tiny_skia::Transform;

use super::Surface;
use super::blend::Ink;
use super::lanes::{Kernel, WIDEST, dispatch, max, min};
use super::polygon::{Edge, Polygon};

/// Larger shapes are drawn in tiles of this side, which bounds both memory and rounding error.
const TILE: usize = 512;
/// Less coverage than this changes no pixel.
const FAINT: f32 = 1.0 / 1024.0;

/// Scratch space for [`Rasteriser::fill`].
#[derive(Default)]
pub(super) struct Rasteriser {
    edges: Vec<Edge>,
    clipped: Vec<Edge>,
    /// All zero between fills.
    cells: Vec<Block>,
}

/// Aligned, so that no vector straddles two cache lines.
#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C, align(64))]
struct Block([f32; WIDEST]);

impl Rasteriser {
    pub fn fill(&mut self, polygon: &Polygon, matrix: Transform, ink: Ink, surface: &mut Surface) {
        dispatch(Fill { scratch: self, polygon, matrix, ink, surface });
    }
}

pub(super) struct Fill<'a> {
    pub scratch: &'a mut Rasteriser,
    pub polygon: &'a Polygon,
    pub matrix: Transform,
    pub ink: Ink,
    pub surface: &'a mut Surface,
}

/// A rectangle of the surface, in pixels.
#[derive(Clone, Copy)]
struct Tile {
    left: usize,
    top: usize,
    width: usize,
    height: usize,
}

impl Kernel for Fill<'_> {
    #[inline(always)]
    fn run<const N: usize>(self) {
        let Self { scratch: Rasteriser { edges, clipped, cells }, polygon, matrix, ink, surface } = self;
        let [x0, y0, x1, y1] = transform(&polygon.edges, matrix, edges);
        if !(x1 - x0 + y1 - y0).is_finite() {
            return;
        }
        let [width, height] = surface.size().map(|side| side as f32);
        let (left, right) = (x0 as usize, min(x1 + 1.0, width) as usize);
        let (top, bottom) = (y0 as usize, min(y1 + 1.0, height) as usize);
        let whole = x0 >= 0.0 && y0 >= 0.0 && x1 < width && y1 < height && right - left <= TILE && bottom - top <= TILE;
        for top in (top..bottom).step_by(TILE) {
            for left in (left..right).step_by(TILE) {
                let tile = Tile { left, top, width: TILE.min(right - left), height: TILE.min(bottom - top) };
                // An edge may end on the tile's right or bottom side, and it changes the row after its last.
                let groups = tile.width / N + 1;
                let blocks = (groups * N * (tile.height + 3)).div_ceil(WIDEST);
                if cells.len() < blocks {
                    cells.resize(blocks, Block([0.0; WIDEST]));
                }
                let cells = bytemuck::cast_slice_mut::<_, f32>(&mut cells[..blocks]).as_chunks_mut::<N>().0;
                if whole {
                    accumulate(edges, [left as f32, top as f32], groups, cells);
                } else {
                    clip(edges, tile, clipped);
                    accumulate(clipped, [0.0; 2], groups, cells);
                }
                match ink.replaces {
                    Some(_) => sweep::<N, true>(cells, groups, tile, ink, surface),
                    None => sweep::<N, false>(cells, groups, tile, ink, surface),
                }
            }
        }
    }
}

/// Gives the bounds, which are not finite if any point is not.
#[inline(always)]
fn transform(edges: &[Edge], matrix: Transform, moved: &mut Vec<Edge>) -> [f32; 4] {
    let Transform { sx, ky, kx, sy, tx, ty } = matrix;
    let (mut least, mut most, mut poison) = ([f32::INFINITY; 4], [f32::NEG_INFINITY; 4], [0.0; 4]);
    moved.resize(edges.len(), [0.0; 4]);
    for (moved, &[x0, y0, x1, y1]) in moved.iter_mut().zip(edges) {
        let (xs, ys) = ([x0, x0, x1, x1], [y0, y0, y1, y1]);
        for i in 0..4 {
            moved[i] = xs[i] * [sx, ky, sx, ky][i] + ys[i] * [kx, sy, kx, sy][i] + [tx, ty, tx, ty][i];
            least[i] = min(least[i], moved[i]);
            most[i] = max(most[i], moved[i]);
            poison[i] += moved[i] * 0.0;
        }
    }
    let poison: f32 = poison.iter().sum();
    [min(least[0], least[2]) + poison, min(least[1], least[3]), max(most[0], most[2]), max(most[1], most[3])]
}

/// Moves edges into the tile's own coordinates. Parts beside it are dropped, and parts above or below are pressed
/// onto its sides. This is in `f64`, since an edge may be millions of pixels long.
fn clip(edges: &[Edge], tile: Tile, clipped: &mut Vec<Edge>) {
    let (width, height) = (tile.width as f64, tile.height as f64);
    clipped.clear();
    for edge in edges {
        let [x0, x1] = [edge[0], edge[2]].map(|x| f64::from(x) - tile.left as f64);
        let [y0, y1] = [edge[1], edge[3]].map(|y| f64::from(y) - tile.top as f64);
        let (from, to) = (x0.clamp(0.0, width), x1.clamp(0.0, width));
        if from == to || y0.min(y1) >= height {
            continue;
        }
        let slope = (y1 - y0) / (x1 - x0);
        let point = |x: f64| [x as f32, (y0 + (x - x0) * slope).clamp(0.0, height) as f32];
        let crossing = |y: f64| (x0 + (y - y0) / slope).max(from.min(to)).min(from.max(to));
        let (near, far) = if y0 < y1 { (0.0, height) } else { (height, 0.0) };
        let (enter, leave) = if y0 == y1 { (from, to) } else { (crossing(near), crossing(far)) };
        for (a, b) in [(from, enter), (enter, leave), (leave, to)] {
            if a != b {
                let ([ax, ay], [bx, by]) = (point(a), point(b));
                clipped.push([ax, ay, bx, by]);
            }
        }
    }
}

/// Adds each edge to `cells`, which has `groups` vectors a row and its top left corner at `origin`.
#[inline(always)]
fn accumulate<const N: usize>(edges: &[Edge], origin: [f32; 2], groups: usize, cells: &mut [[f32; N]]) {
    for &[x0, y0, x1, y1] in edges {
        let (x0, y0, x1, y1) = (x0 - origin[0], y0 - origin[1], x1 - origin[0], y1 - origin[1]);
        let (left, right) = (min(x0, x1), max(x0, x1));
        if right - left < 1e-6 {
            continue;
        }
        let (slope, sign) = ((y1 - y0) / (x1 - x0), 1f32.copysign(x1 - x0));
        for group in whole(left) / N..whole(right) / N + 1 {
            let start = (group * N) as i32 as f32;
            // In each column the edge has a signed width, and runs from `high` down to `low`.
            let (mut width, mut high, mut low, mut curve) = ([0.0; N], [0.0; N], [0.0; N], [0.0; N]);
            for i in 0..N {
                let a = min(max(start + i as f32, left), right);
                let b = min(max(start + (i + 1) as f32, left), right);
                let (ya, yb) = (y0 + (a - x0) * slope, y0 + (b - x0) * slope);
                (width[i], high[i], low[i]) = ((b - a) * sign, min(ya, yb), max(ya, yb));
                curve[i] = 0.5 / max(low[i] - high[i], 1e-6);
            }
            let enter = y0 + (max(start, left) - x0) * slope;
            let leave = y0 + (min(start + N as f32, right) - x0) * slope;
            let (first, last) = (whole(min(enter, leave)), whole(max(enter, leave)));
            // `depth` is the mean distance from the edge down to the row's bottom, and `covered` its growth in a row.
            let (mut depth, mut covered) = ([0.0; N], [0.0; N]);
            let mut bottom = first as i32 as f32;
            for row in first..last + 1 {
                bottom += 1.0;
                let cell = &mut cells[row * groups + group];
                for i in 0..N {
                    let within = min(max(bottom, high[i]), low[i]) - high[i];
                    let deeper = within * within * curve[i] + max(bottom - low[i], 0.0);
                    let area = (deeper - depth[i]) * width[i];
                    cell[i] += area - covered[i];
                    (depth[i], covered[i]) = (deeper, area);
                }
            }
            let cell = &mut cells[(last + 1) * groups + group];
            for i in 0..N {
                cell[i] += width[i] - covered[i];
            }
        }
    }
}

/// The whole part of a coordinate in a tile.
#[inline(always)]
fn whole(value: f32) -> usize {
    // SAFETY: the value is clamped into range, and `max` turns NaN into 0.
    unsafe { min(max(value, 0.0), TILE as f32).to_int_unchecked::<i32>() as usize }
}

/// Sums `cells` down each column, paints that coverage, and leaves the cells zero.
#[inline(always)]
fn sweep<const N: usize, const MERGE: bool>(
    cells: &mut [[f32; N]],
    groups: usize,
    tile: Tile,
    ink: Ink,
    surface: &mut Surface,
) {
    // The first row holds the running sums.
    let (sums, changes) = cells.split_at_mut(groups);
    let mut changes = changes.chunks_exact_mut(groups);
    let rows = surface.rows_mut(tile.left..tile.left + tile.width, tile.top..tile.top + tile.height);
    for (row, changes) in rows.zip(&mut changes) {
        for (group, (sum, change)) in sums.iter_mut().zip(changes).enumerate() {
            let (mut coverage, mut visible) = ([0.0; N], false);
            let (above, next) = (*sum, std::mem::replace(change, [0.0; N]));
            for i in 0..N {
                coverage[i] = min(above[i].abs(), 1.0);
                visible |= coverage[i] > FAINT;
                sum[i] = above[i] + next[i];
            }
            if !visible {
                continue;
            }
            // Lanes past the tile have no coverage, so painting them changes nothing.
            let pixels = row.get_mut(tile.left + group * N..).unwrap_or_default();
            if let Some(pixels) = pixels.first_chunk_mut::<N>() {
                for i in 0..N {
                    pixels[i] = ink.lay::<MERGE>(ink.pixel, coverage[i], pixels[i]);
                }
            } else {
                for (pixel, coverage) in pixels.iter_mut().zip(coverage) {
                    *pixel = ink.lay::<MERGE>(ink.pixel, coverage, *pixel);
                }
            }
        }
    }
    sums.fill([0.0; N]);
    changes.for_each(|row| row.fill([0.0; N]));
}
