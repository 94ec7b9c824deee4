//! Cutting a polygon to one tile of the surface.

use super::pieces::{Cut, Pieces};
use super::polygon::Edge;
use crate::render::area::PixelArea;
use crate::runtime::Point;

/// Large shapes are drawn in tiles of this side, whose cells fit the processor's cache.
pub(super) const TILE_SIDE: usize = 256;

/// Cuts edges into pieces, in the tile's own coordinates. Parts beside it or below it are dropped, and parts above it are
/// pressed onto its top.
pub(super) fn clip_to_tile(edges: &[Edge], tile: &PixelArea, pieces: &mut Pieces) {
    pieces.clear();
    for edge in edges {
        clip_edge(*edge, tile, pieces);
    }
}

/// This is in `f64`, since an edge may be millions of pixels long.
fn clip_edge(edge: Edge, tile: &PixelArea, pieces: &mut Pieces) {
    let width = tile.columns.len() as f64;
    let height = tile.rows.len() as f64;
    let [x0, x1] = [edge.from.x, edge.to.x].map(|x| f64::from(x) - f64::from(tile.columns.start));
    let [y0, y1] = [edge.from.y, edge.to.y].map(|y| f64::from(y) - f64::from(tile.rows.start));
    let [from, to] = [x0, x1].map(|x| x.clamp(0.0, width));
    if from == to || y0.min(y1) >= height {
        return;
    }
    let slope = (y1 - y0) / (x1 - x0);
    let point_at = |x: f64| Point::new(x as f32, (y0 + (x - x0) * slope).clamp(0.0, height) as f32);
    let x_at = |y: f64| (x0 + (y - y0) / slope).max(from.min(to)).min(from.max(to));
    // Where the edge comes between the tile's top and bottom, and where it leaves.
    let [enter, leave] = if y0 == y1 {
        [from, to]
    } else if y0 < y1 {
        [x_at(0.0), x_at(height)]
    } else {
        [x_at(height), x_at(0.0)]
    };
    for [start, end] in [[from, enter], [enter, leave], [leave, to]] {
        let part = Edge {
            from: point_at(start),
            to: point_at(end),
        };
        if start != end && part.from.y.min(part.to.y) < height as f32 {
            pieces.add(part, Cut::OF_PIXELS);
        }
    }
}
