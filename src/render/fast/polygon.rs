//! Paths flattened, once, into the edges that the rasteriser fills.

use tiny_skia::{Path, PathSegment, Transform};

use super::overlap::{Contour, ContourKind, FinePoint, boundary};
use crate::render::paths::round_stroke;
use crate::runtime::{Bounds, Point};

/// The furthest that an edge strays from its curve, in pixels.
const TOLERANCE: f32 = 0.08;
/// A shape with more points than this, which only a damaged file has, is cut short.
const MOST_POINTS: usize = 1 << 20;
const MOST_PARTS_A_CURVE: usize = 1024;

#[derive(Clone, Copy, Debug)]
pub(super) struct Edge {
    pub from: Point,
    pub to: Point,
}

/// The boundary of a shape, in no order.
#[derive(Debug)]
pub(super) struct Polygon {
    pub edges: Vec<Edge>,
    pub bounds: Bounds,
    /// Whether it was too intricate to be freed of them.
    pub has_overlaps: bool,
}

impl Edge {
    /// Of a whole boundary, where every edge ends at the start of another.
    pub fn bounds_of_all(edges: &[Self]) -> Bounds {
        let starts = edges.iter().map(|edge| Bounds::at(edge.from));
        starts.reduce(Bounds::union).unwrap_or_default()
    }
}

impl Polygon {
    /// The union of `paths`, each grown outwards by `grow`, fine enough to draw at `scale` pixels a unit.
    pub fn new(paths: Vec<Path>, grow: f32, scale: f32) -> Self {
        Self::of(paths, true, grow, scale)
    }

    /// All that lies within `reach` of open `lines`.
    pub fn around(lines: Vec<Path>, reach: f32, scale: f32) -> Self {
        Self::of(lines, false, reach, scale)
    }

    fn of(paths: Vec<Path>, is_filled: bool, grow: f32, scale: f32) -> Self {
        let mut flattener = Flattener {
            contours: Vec::new(),
            room: MOST_POINTS,
        };
        for path in paths
            .into_iter()
            .filter_map(|path| path.transform(Transform::from_scale(scale, scale)))
        {
            if is_filled {
                flattener.add(&path, ContourKind::Filled);
            }
            if grow > 0.0
                && let Some(band) = round_stroke(&path, grow * scale, 0.25 / TOLERANCE)
            {
                flattener.add(&band, ContourKind::Stroked);
            }
            if flattener.room == 0 {
                break;
            }
        }
        let unscaled = |point: FinePoint| Point::from(point.map(|part| (part / f64::from(scale)) as f32));
        let boundary = boundary(&flattener.contours);
        let edge_of = |[from, to]: [FinePoint; 2]| Edge {
            from: unscaled(from),
            to: unscaled(to),
        };
        let edges: Vec<Edge> = boundary.edges.into_iter().map(edge_of).collect();
        Self {
            bounds: Edge::bounds_of_all(&edges),
            edges,
            has_overlaps: boundary.has_overlaps,
        }
    }
}

struct Flattener {
    contours: Vec<Contour>,
    /// How many more points may be added.
    room: usize,
}

impl Flattener {
    fn add(&mut self, path: &Path, kind: ContourKind) {
        let mut pen = tiny_skia::Point::zero();
        for segment in path.segments() {
            let controls: &[tiny_skia::Point] = match segment {
                PathSegment::MoveTo(to) => {
                    self.contours.push(Contour {
                        points: Vec::new(),
                        kind,
                    });
                    &[pen, to]
                }
                PathSegment::LineTo(to) => &[pen, to],
                PathSegment::QuadTo(control, to) => &[pen, control, to],
                PathSegment::CubicTo(first, second, to) => &[pen, first, second, to],
                PathSegment::Close => continue,
            };
            self.add_curve(controls);
            pen = controls[controls.len() - 1];
        }
    }

    /// Splits a curve evenly, into as many parts as Wang's formula asks for.
    fn add_curve(&mut self, controls: &[tiny_skia::Point]) {
        let Some(contour) = self.contours.last_mut() else {
            return;
        };
        let degree = controls.len() - 1;
        let bends = controls
            .windows(3)
            .map(|three| (three[0] - three[1] - three[1] + three[2]).length());
        let bend = bends.fold(0.0, f32::max) * (degree * (degree - 1)) as f32;
        let parts = ((bend / (8.0 * TOLERANCE)).sqrt().ceil() as usize)
            .clamp(1, MOST_PARTS_A_CURVE)
            .min(self.room);
        self.room -= parts;
        for part in 1..=parts {
            let point = de_casteljau(controls, part as f64 / parts as f64);
            if contour.points.last() != Some(&point) {
                contour.points.push(point);
            }
        }
    }
}

/// The point at parameter `t` of a curve with up to four control points.
fn de_casteljau(controls: &[tiny_skia::Point], t: f64) -> FinePoint {
    let mut points = [[0.0; 2]; 4];
    for (point, control) in points.iter_mut().zip(controls) {
        *point = [f64::from(control.x), f64::from(control.y)];
    }
    for remaining in (1..controls.len()).rev() {
        for i in 0..remaining {
            points[i] = [0, 1].map(|axis| points[i][axis] * (1.0 - t) + points[i + 1][axis] * t);
        }
    }
    points[0]
}
