//! Shapes as tiny-skia's paths, and their outlines by its stroker.

use tiny_skia::{LineCap, LineJoin, Path, PathBuilder, Stroke, Transform};

use crate::runtime::draw::{Form, Shape, Shapes};
use crate::runtime::{Matrix, Segment};

/// The paths whose union is `shape`.
pub(crate) fn skia_paths(shapes: &Shapes, shape: Shape, form: Form) -> Vec<Path> {
    let paths = shapes.paths(shape, form);
    paths
        .iter()
        .filter_map(|path| skia_path(path, !form.is_line()))
        .collect()
}

/// None if it is empty.
fn skia_path(path: &[Segment], closes: bool) -> Option<Path> {
    let mut builder = PathBuilder::new();
    for &segment in path {
        match segment {
            Segment::Move(to) => {
                if closes {
                    builder.close();
                }
                builder.move_to(to.x, to.y);
            }
            Segment::Line(to) => builder.line_to(to.x, to.y),
            Segment::Quad(control, to) => builder.quad_to(control.x, control.y, to.x, to.y),
            Segment::Cubic(first, second, to) => builder.cubic_to(first.x, first.y, second.x, second.y, to.x, to.y),
        }
    }
    if closes {
        builder.close();
    }
    builder.finish()
}

/// The band that reaches `reach` to each side of `path`, with round joins. It strays from the true one by a quarter of
/// a unit over `fineness` at most.
pub(crate) fn round_stroke(path: &Path, reach: f32, fineness: f32) -> Option<Path> {
    let stroke = Stroke {
        width: 2.0 * reach,
        line_cap: LineCap::Round,
        line_join: LineJoin::Round,
        ..Stroke::default()
    };
    path.stroke(&stroke, fineness)
}

pub(super) fn skia_transform(Matrix { sx, ky, kx, sy, tx, ty }: Matrix) -> Transform {
    Transform { sx, ky, kx, sy, tx, ty }
}
