//! Paths as Lottie's closed Béziers.

use serde_json::{Value, json};
use tiny_skia::{Path, PathSegment};

use super::track::list;
use crate::runtime::{Bounds, Point};

/// A point of a contour, with its handles relative to it.
#[derive(Clone, Copy)]
struct Vertex {
    at: Point,
    before: Point,
    after: Point,
}

impl Vertex {
    fn corner(at: Point) -> Self {
        Self {
            at,
            before: Point::ZERO,
            after: Point::ZERO,
        }
    }
}

/// One shape for each contour.
pub(super) fn path_shapes(paths: &[Path]) -> Vec<Value> {
    contours(paths)
        .iter()
        .map(|contour| json!({ "ty": "sh", "ks": bezier(contour) }))
        .collect()
}

/// The path of a mask of all that is outside `paths` and within `reach` of them. A mask is one contour, so this is a frame that
/// runs the other way round, with a bridge of no width to each.
pub(super) fn mask_outside(paths: &[Path], reach: f32) -> Value {
    let contours = contours(paths);
    let vertices = contours.iter().flatten().map(|vertex| Bounds::at(vertex.at));
    let bounds = vertices.fold(Bounds::at(Point::ZERO), Bounds::union);
    // Curves bulge past their vertices, by less than the whole shape's size.
    let corners = bounds.grown(reach + bounds.width() + bounds.height()).corners();
    let mut frame = corners.map(Vertex::corner).to_vec();
    let start = frame[0];
    frame.push(start);
    if is_clockwise(&contours) {
        frame.reverse();
    }
    for contour in &contours {
        if let Some((&first, rest)) = contour.split_first() {
            frame.push(Vertex {
                before: Point::ZERO,
                ..first
            });
            frame.extend(rest);
            frame.extend([
                Vertex {
                    after: Point::ZERO,
                    ..first
                },
                start,
            ]);
        }
    }
    bezier(&frame)
}

fn is_clockwise(contours: &[Vec<Vertex>]) -> bool {
    let sides = contours
        .iter()
        .flat_map(|contour| contour.iter().zip(contour.iter().cycle().skip(1)));
    let area: f32 = sides.map(|(a, b)| a.at.x * b.at.y - a.at.y * b.at.x).sum();
    area > 0.0
}

fn contours(paths: &[Path]) -> Vec<Vec<Vertex>> {
    let mut contours = Vec::new();
    let mut contour = Vec::new();
    for segment in paths.iter().flat_map(Path::segments) {
        match segment {
            PathSegment::MoveTo(to) | PathSegment::LineTo(to) => contour.push(Vertex::corner(Point::new(to.x, to.y))),
            // A cubic's handles reach two thirds of the way to a quadratic's control point.
            PathSegment::QuadTo(control, to) => add_curve(&mut contour, [control, control], 2.0 / 3.0, to),
            PathSegment::CubicTo(first, second, to) => add_curve(&mut contour, [first, second], 1.0, to),
            PathSegment::Close => contours.push(closed(std::mem::take(&mut contour))),
        }
    }
    contours
}

/// `share` is how far towards the `controls` the handles reach.
fn add_curve(contour: &mut Vec<Vertex>, controls: [tiny_skia::Point; 2], share: f32, to: tiny_skia::Point) {
    let handle = |from: Point, control: tiny_skia::Point| Point::new(control.x - from.x, control.y - from.y) * share;
    if let Some(last) = contour.last_mut() {
        last.after = handle(last.at, controls[0]);
    }
    let at = Point::new(to.x, to.y);
    contour.push(Vertex {
        before: handle(at, controls[1]),
        ..Vertex::corner(at)
    });
}

/// Merges a last vertex that lies on the first into it.
fn closed(mut contour: Vec<Vertex>) -> Vec<Vertex> {
    if let [first, .., last] = &mut contour[..]
        && first.at == last.at
    {
        first.before = last.before;
        contour.pop();
    }
    contour
}

fn bezier(contour: &[Vertex]) -> Value {
    let column = |part: fn(&Vertex) -> Point| {
        contour
            .iter()
            .map(|vertex| list(part(vertex).to_array()))
            .collect::<Value>()
    };
    let points = column(|vertex| vertex.at);
    let handles_in = column(|vertex| vertex.before);
    let handles_out = column(|vertex| vertex.after);
    json!({ "a": 0, "k": { "c": true, "v": points, "i": handles_in, "o": handles_out } })
}
