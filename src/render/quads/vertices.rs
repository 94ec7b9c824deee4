//! The corners of quads.

use super::atlas::Sprite;
use crate::runtime::{Bounds, Matrix, Point};

/// A corner of a quad. It is 32 bytes, laid out as in C, and never grows.
#[derive(Clone, Copy, Debug, Default, PartialEq, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub struct Vertex {
    /// In pixels of the output, with y down.
    pub position: [f32; 2],
    /// In the atlas, from 0 to 1, with the first row at 0.
    pub uv: [f32; 2],
    /// What the texel is multiplied by: red, green and blue, premultiplied, and alpha.
    pub color: [f32; 4],
}

/// Where and in which colour a sprite is drawn.
#[derive(Clone, Copy)]
pub(super) struct QuadLook {
    /// From the sprite's own coordinates to the output.
    pub matrix: Matrix,
    pub color: [f32; 4],
}

/// Draws out one place along a sprite, so that a small rectangle serves for a large one.
#[derive(Clone, Copy)]
pub(super) struct Widening {
    pub at: f32,
    pub by: f32,
}

/// A part of one side of a sprite, from its start to its end.
#[derive(Clone, Copy)]
struct Slice {
    places: [f32; 2],
    uv: [f32; 2],
}

#[inline(always)]
pub(super) fn add_quad(vertices: &mut Vec<Vertex>, sprite: Sprite, look: QuadLook) {
    let Sprite { covered, uv } = sprite;
    let corner = |x: f32, y: f32, u: f32, v: f32| Vertex {
        position: look.matrix.map(Point::new(x, y)).to_array(),
        uv: [u, v],
        color: look.color,
    };
    vertices.extend_from_slice(&[
        corner(covered.left, covered.top, uv.left, uv.top),
        corner(covered.right, covered.top, uv.right, uv.top),
        corner(covered.right, covered.bottom, uv.right, uv.bottom),
        corner(covered.left, covered.bottom, uv.left, uv.bottom),
    ]);
}

/// Adds up to nine quads. The widenings are across and down.
pub(super) fn add_stretched(vertices: &mut Vec<Vertex>, sprite: Sprite, widenings: [Widening; 2], look: QuadLook) {
    let Sprite { covered, uv } = sprite;
    let across = Slice {
        places: [covered.left, covered.right],
        uv: [uv.left, uv.right],
    };
    let down = Slice {
        places: [covered.top, covered.bottom],
        uv: [uv.top, uv.bottom],
    };
    let bounds = |[left, right]: [f32; 2], [top, bottom]: [f32; 2]| Bounds {
        left,
        top,
        right,
        bottom,
    };
    for row in down.stretched(widenings[1]) {
        for column in across.stretched(widenings[0]) {
            let part = Sprite {
                covered: bounds(column.places, row.places),
                uv: bounds(column.uv, row.uv),
            };
            add_quad(vertices, part, look);
        }
    }
}

impl Slice {
    fn stretched(self, Widening { at, by }: Widening) -> impl Iterator<Item = Self> {
        let [start, end] = self.places;
        let [first_uv, last_uv] = self.uv;
        let middle_uv = first_uv + (last_uv - first_uv) * (at - start) / (end - start);
        let slice = |places: [f32; 2], uv: [f32; 2]| Self { places, uv };
        let thirds = [
            slice([start, at], [first_uv, middle_uv]),
            slice([at, at + by], [middle_uv, middle_uv]),
            slice([at + by, end + by], [middle_uv, last_uv]),
        ];
        let (slices, count) = if by > 0.0 { (thirds, 3) } else { ([self; 3], 1) };
        slices.into_iter().take(count)
    }
}
