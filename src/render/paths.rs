//! Shapes as tiny-skia's paths, and their outlines by its stroker.

use tiny_skia::{LineCap, LineJoin, Path, PathBuilder, PathSegment, Stroke, Transform};

use crate::runtime::draw::{Form, Shape, Shapes};
use crate::runtime::{Bounds, Matrix, Point, Segment};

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
    with_small_contours_open(path, reach)?.stroke(&stroke, fineness)
}

/// The stroker leaves a hole wherever all of a closed contour is within reach, as a dot is of a wide outline. It leaves
/// none in an open one, whose round ends look the same.
fn with_small_contours_open(path: &Path, reach: f32) -> Option<Path> {
    let as_point = |point: tiny_skia::Point| Point::new(point.x, point.y);
    let mut builder = PathBuilder::new();
    let mut start = Point::ZERO;
    // Of the points that the contour passes through, so never larger than its true bounds.
    let mut bounds = Bounds::default();
    for segment in path.segments() {
        match segment {
            PathSegment::MoveTo(to) => {
                builder.move_to(to.x, to.y);
                start = as_point(to);
                bounds = Bounds::at(start);
            }
            PathSegment::LineTo(to) => builder.line_to(to.x, to.y),
            PathSegment::QuadTo(control, to) => builder.quad_to(control.x, control.y, to.x, to.y),
            PathSegment::CubicTo(first, second, to) => {
                builder.cubic_to(first.x, first.y, second.x, second.y, to.x, to.y);
            }
            PathSegment::Close => {
                let longer_side = (bounds.right - bounds.left).max(bounds.bottom - bounds.top);
                if longer_side < 2.0 * reach {
                    builder.line_to(start.x, start.y);
                } else {
                    builder.close();
                }
            }
        }
        if let Some(last) = builder.last_point() {
            bounds = bounds.union(Bounds::at(as_point(last)));
        }
    }
    builder.finish()
}

pub(super) fn skia_transform(Matrix { sx, ky, kx, sy, tx, ty }: Matrix) -> Transform {
    Transform { sx, ky, kx, sy, tx, ty }
}

#[cfg(test)]
mod tests {
    use tiny_skia::{FillRule, Mask};

    use super::*;

    #[test]
    fn an_outline_that_is_wider_than_a_dot_leaves_no_hole_around_it() {
        const SIDE: u32 = 64;
        const RADIUS: f32 = 4.0;
        let middle = SIDE as f32 / 2.0;
        let dot = PathBuilder::from_circle(middle, middle, RADIUS).unwrap();
        for reach in [5.0, 9.0, 14.0, 25.0] {
            let mut mask = Mask::new(SIDE, SIDE).unwrap();
            let band = round_stroke(&dot, reach, 4.0).unwrap();
            mask.fill_path(&band, FillRule::Winding, true, Transform::identity());
            for (index, coverage) in (0..).zip(mask.data()) {
                let [x, y] = [index % SIDE, index / SIDE].map(|place| place as f32 + 0.5 - middle);
                let depth = RADIUS + reach - x.hypot(y);
                if depth.abs() > 1.0 {
                    assert_eq!(*coverage, if depth > 0.0 { 255 } else { 0 }, "{x}, {y} at {reach}");
                }
            }
        }
    }
}
