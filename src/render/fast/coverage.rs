//! Fills a polygon under a matrix, with the exact area of each pixel that it covers.
//!
//! This is signed-area accumulation turned on its side. Each edge adds, to the cells that it passes through, the
//! change in coverage from the cell above; sums down the columns then give coverage, a vector of columns at a time.
//! Areas are right to a thousandth of a pixel where contours do not overlap.

use super::cells::{Cells, Precision};
use super::pen::Pen;
use super::pieces::{CutPolygon, Pieces};
use super::polygon::{Edge, Polygon};
use super::sweep::{ColumnSums, Sweep, WIDEST_SWEEP};
use super::tile::{TILE_SIDE, clip_to_tile};
use crate::render::Surface;
use crate::render::area::PixelArea;
use crate::render::lanes::{Kernel, dispatch};
use crate::render::words::Words;
use crate::runtime::{Bounds, Matrix};

/// More than rounding moves a point of a small polygon by, in pixels.
const ROUNDING: f32 = 1.0 / 512.0;
/// A small polygon has no point further from its origin than this many pixels, so that its places are precise.
const FURTHEST_POINT: f32 = 2048.0;

/// A polygon, as it is best filled at some size.
#[derive(Clone, Copy)]
pub(super) enum Fillable<'a> {
    /// One that [`is_small`], whose pieces are kept from frame to frame.
    Small(&'a CutPolygon),
    /// One that is clipped and cut anew for each tile of the surface.
    Large(&'a Polygon),
}

/// Scratch space for [`Rasteriser::fill`].
#[derive(Default)]
pub(super) struct Rasteriser {
    moved: Vec<Edge>,
    clipped: Pieces,
    cells: Cells,
    sums: ColumnSums,
}

/// Whether a polygon with these bounds fits one sweep, however it is turned.
pub(super) fn is_small(bounds: Bounds, scale: f32) -> bool {
    let diagonal = bounds.width().hypot(bounds.height());
    diagonal * scale < (WIDEST_SWEEP - 3) as f32 && bounds.reach() * scale < FURTHEST_POINT
}

impl Rasteriser {
    #[inline(always)]
    pub fn fill(&mut self, polygon: Fillable<'_>, matrix: Matrix, pen: impl Pen, surface: &mut Surface) {
        match polygon {
            Fillable::Small(polygon) => dispatch(FillSmall {
                scratch: self,
                polygon,
                matrix,
                pen,
                surface,
            }),
            Fillable::Large(polygon) => self.fill_tiles(polygon, matrix, pen, surface),
        }
    }

    fn fill_tiles(&mut self, polygon: &Polygon, matrix: Matrix, pen: impl Pen, surface: &mut Surface) {
        self.moved.clear();
        self.moved.extend(polygon.edges.iter().map(|edge| Edge {
            from: matrix.map(edge.from),
            to: matrix.map(edge.to),
        }));
        let is_finite = |edge: &Edge| (edge.from.x + edge.from.y).is_finite();
        if !self.moved.iter().all(is_finite) {
            return;
        }
        // Tiles lie alike whatever the window, so that a pixel does not depend on it.
        let area = PixelArea::around(Edge::bounds_of_all(&self.moved)).within(&surface.area());
        let side = TILE_SIDE as i32;
        for top in area.rows.clone().step_by(TILE_SIDE) {
            for left in area.columns.clone().step_by(TILE_SIDE) {
                let tile = PixelArea::new(left..left + side, top..top + side).within(&area);
                if !tile.meets(surface.window()) {
                    continue;
                }
                clip_to_tile(&self.moved, &tile, &mut self.clipped);
                if !self.clipped.batches.is_empty() {
                    dispatch(FillTile {
                        scratch: self,
                        tile,
                        precision: Precision::of_polygon(polygon.has_overlaps),
                        pen,
                        surface,
                    });
                }
            }
        }
    }
}

pub(super) struct FillSmall<'a, P> {
    pub scratch: &'a mut Rasteriser,
    pub polygon: &'a CutPolygon,
    pub matrix: Matrix,
    pub pen: P,
    pub surface: &'a mut Surface,
}

impl<P: Pen> Kernel for FillSmall<'_, P> {
    #[inline(always)]
    fn run<const N: usize, W: Words>(self) {
        let Self {
            scratch,
            polygon,
            matrix,
            pen,
            surface,
        } = self;
        let area = PixelArea::around(polygon.bounds_under(matrix).grown(ROUNDING));
        let shown = area.within(surface.window());
        if shown.is_empty() {
            return;
        }
        let precision = Precision::of_polygon(polygon.has_overlaps);
        scratch.cells.cover(&polygon.pieces, matrix, &area, precision);
        pen.paint::<N, W>(Sweep {
            cells: scratch.cells.rows(),
            precision,
            area: &area,
            shown: &shown,
            surface,
            sums: &mut scratch.sums,
        });
    }
}

/// Fills the pieces that have been clipped to a tile.
struct FillTile<'a, P> {
    scratch: &'a mut Rasteriser,
    tile: PixelArea,
    precision: Precision,
    pen: P,
    surface: &'a mut Surface,
}

impl<P: Pen> Kernel for FillTile<'_, P> {
    #[inline(always)]
    fn run<const N: usize, W: Words>(self) {
        let Self {
            scratch,
            tile,
            precision,
            pen,
            surface,
        } = self;
        let in_place = Matrix {
            tx: tile.columns.start as f32,
            ty: tile.rows.start as f32,
            ..Matrix::IDENTITY
        };
        scratch.cells.cover(&scratch.clipped, in_place, &tile, precision);
        pen.paint::<N, W>(Sweep {
            cells: scratch.cells.rows(),
            precision,
            area: &tile,
            shown: &tile.within(surface.window()),
            surface,
            sums: &mut scratch.sums,
        });
    }
}
