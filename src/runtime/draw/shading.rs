//! Colours that change across a shape: gradients, images and sweeps.

use std::f32::consts::FRAC_1_SQRT_2;

use super::Band;
use crate::runtime::{Artwork, Bounds, Color, FillKind, Matrix, Point};

/// A fill's box is no thinner than this many pixels, so that its matrix has an inverse.
const THINNEST: f32 = 0.01;

/// A source, a tint over that, and a sweep over both. A tint's alpha is its share, and leaves the source's alpha alone.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Shading {
    pub source: ShadingSource,
    pub tint: Color,
    pub sweep: Option<Sweep>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum ShadingSource {
    Color(Color),
    Fill(PlacedFill),
}

/// One of the artwork's fills, laid over a box. Past its ends, its last colours go on.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct PlacedFill {
    pub index: u32,
    /// To the shape's coordinates, from the fill's own. In those a linear gradient runs along x from 0 to 1, a radial one
    /// from the origin to the unit circle, and an image is the unit square.
    pub matrix: Matrix,
}

/// A tint on part of a shape.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Sweep {
    /// In the shape's coordinates.
    pub band: Band,
    pub color: Color,
}

impl PlacedFill {
    /// As CSS lays a gradient over a box, or an image that covers it.
    pub(super) fn over(area: Bounds, index: u32, artwork: &Artwork) -> Self {
        let centre = area.centre();
        let size = Point::new(area.width().max(THINNEST), area.height().max(THINNEST));
        let matrix = match artwork.fills[index as usize].kind {
            FillKind::Linear(angle) => {
                let (sin, cos) = (angle % 360.0).to_radians().sin_cos();
                let run = Point::new(sin, -cos) * (size.x * sin.abs() + size.y * cos.abs());
                Matrix::along(centre - run * 0.5, run)
            }
            FillKind::Radial => Matrix::placing(centre, size * FRAC_1_SQRT_2),
            FillKind::Image(image) => {
                let own = artwork.images[image as usize].bounds().to_rect().size();
                let shown = own * (size.x / own.x).max(size.y / own.y);
                Matrix::placing(centre - shown * 0.5, shown)
            }
        };
        Self { index, matrix }
    }
}
