//! A polygon's edges, cut into pieces that each span no more than a pixel across and down.

use super::polygon::{Edge, Polygon};
use crate::render::lanes::{max, min};
use crate::runtime::{Bounds, Matrix, Point};

pub(super) const LANES: usize = 8;
/// In pixels. It leaves room for rounding.
const LONGEST_PIECE: f32 = 0.998;
/// An edge that is no wider than this many pixels is upright.
const NARROW: f32 = 1.0 / 4096.0;
/// A scale is rounded up to this many bits of fraction, so that pieces are never much shorter than they need be.
const SCALE_BITS: u32 = 3;
const DROPPED_BITS: u32 = (1 << (f32::MANTISSA_DIGITS - 1 - SCALE_BITS)) - 1;

#[derive(Clone, Copy, Debug, Default)]
#[repr(align(32))]
pub(super) struct PointBatch {
    pub x: [f32; LANES],
    pub y: [f32; LANES],
}

/// The lanes past the last piece have no length.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct PieceBatch {
    pub from: PointBatch,
    pub to: PointBatch,
}

/// What the length of a piece depends on.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Cut {
    scale_bits: u32,
    /// Whether the shape is neither turned nor slanted. Its upright edges then cover nothing and need no cutting, and the
    /// others may run a whole pixel both ways.
    is_upright: bool,
}

#[derive(Debug, Default)]
pub(super) struct Pieces {
    pub batches: Vec<PieceBatch>,
    count: usize,
}

/// A polygon that is ready to be filled under any matrix that asks for its cut.
#[derive(Debug)]
pub(super) struct CutPolygon {
    pub pieces: Pieces,
    bounds: Bounds,
    /// The ends of its edges, if it may be turned.
    corners: Vec<PointBatch>,
    pub has_overlaps: bool,
}

impl Cut {
    /// For edges whose coordinates are pixels already.
    pub const OF_PIXELS: Self = Self {
        scale_bits: 1_f32.to_bits(),
        is_upright: true,
    };

    /// `stretch` is the matrix's.
    #[inline(always)]
    pub fn under(matrix: Matrix, stretch: f32) -> Self {
        Self {
            scale_bits: (min(stretch, f32::INFINITY).to_bits() + DROPPED_BITS) & !DROPPED_BITS,
            is_upright: matrix.is_upright(),
        }
    }

    /// No less than the matrix stretches anything by.
    pub fn scale(self) -> f32 {
        f32::from_bits(self.scale_bits)
    }

    fn piece_count(self, run: Point) -> usize {
        let length = if self.is_upright {
            run.x.abs().max(run.y.abs())
        } else {
            run.length()
        };
        (length * self.scale() / LONGEST_PIECE) as usize + 1
    }
}

impl PointBatch {
    fn splat(point: Point) -> Self {
        Self {
            x: [point.x; LANES],
            y: [point.y; LANES],
        }
    }

    fn set(&mut self, lane: usize, point: Point) {
        self.x[lane] = point.x;
        self.y[lane] = point.y;
    }
}

impl Pieces {
    pub fn clear(&mut self) {
        self.batches.clear();
        self.count = 0;
    }

    pub fn add(&mut self, edge: Edge, cut: Cut) {
        let run = edge.to - edge.from;
        // It covers nothing that shows, but the widths of all pieces must still cancel.
        if cut.is_upright && run.x.abs() * cut.scale() < NARROW {
            self.push(edge.from, Point::new(edge.to.x, edge.from.y));
            return;
        }
        let count = cut.piece_count(run);
        let step = run * (1.0 / count as f32);
        let mut from = edge.from;
        for number in 1..count {
            let to = edge.from + step * number as f32;
            self.push(from, to);
            from = to;
        }
        self.push(from, edge.to);
    }

    #[inline(always)]
    fn push(&mut self, from: Point, to: Point) {
        let lane = self.count % LANES;
        if lane == 0 {
            self.batches.push(PieceBatch {
                from: PointBatch::splat(from),
                to: PointBatch::splat(from),
            });
        }
        let batch = &mut self.batches[self.count / LANES];
        batch.from.set(lane, from);
        batch.to.set(lane, to);
        self.count += 1;
    }
}

impl CutPolygon {
    pub fn new(polygon: &Polygon, cut: Cut) -> Self {
        let mut pieces = Pieces::default();
        for edge in &polygon.edges {
            pieces.add(*edge, cut);
        }
        let mut corners = Vec::new();
        if !cut.is_upright {
            // Every edge ends where another starts.
            for edges in polygon.edges.chunks(LANES) {
                let mut batch = PointBatch::splat(edges[0].from);
                for (lane, edge) in edges.iter().enumerate() {
                    batch.set(lane, edge.from);
                }
                corners.push(batch);
            }
        }
        Self {
            pieces,
            bounds: polygon.bounds,
            corners,
            has_overlaps: polygon.has_overlaps,
        }
    }

    pub fn bytes(&self) -> usize {
        size_of_val(self.pieces.batches.as_slice()) + size_of_val(self.corners.as_slice())
    }

    /// The least that hold it.
    #[inline(always)]
    pub fn bounds_under(&self, matrix: Matrix) -> Bounds {
        if self.corners.is_empty() {
            return self.bounds.mapped(matrix);
        }
        let Matrix { sx, ky, kx, sy, tx, ty } = matrix;
        let mut left = [f32::INFINITY; LANES];
        let mut top = [f32::INFINITY; LANES];
        let mut right = [f32::NEG_INFINITY; LANES];
        let mut bottom = [f32::NEG_INFINITY; LANES];
        for corners in &self.corners {
            for i in 0..LANES {
                let x = corners.x[i] * sx + corners.y[i] * kx;
                let y = corners.x[i] * ky + corners.y[i] * sy;
                left[i] = min(left[i], x);
                top[i] = min(top[i], y);
                right[i] = max(right[i], x);
                bottom[i] = max(bottom[i], y);
            }
        }
        Bounds {
            left: fold_lanes(left, min) + tx,
            top: fold_lanes(top, min) + ty,
            right: fold_lanes(right, max) + tx,
            bottom: fold_lanes(bottom, max) + ty,
        }
    }
}

/// Folds pairwise, which vectorises.
#[inline(always)]
fn fold_lanes(mut lanes: [f32; LANES], join: impl Fn(f32, f32) -> f32) -> f32 {
    for half in [LANES / 2, LANES / 4, LANES / 8] {
        for i in 0..half {
            lanes[i] = join(lanes[i], lanes[i + half]);
        }
    }
    lanes[0]
}
