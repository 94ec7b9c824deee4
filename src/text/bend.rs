//! Sets laid-out lines along a style's `path`.

use std::f64::consts::PI;

use kurbo::Vec2;

use super::arc::{Circle, TrackedLine};
use super::lines::{ContentBox, LineRoom, Lines, MeasuredLine, SLACK};
use super::path_nodes::path_of;
use super::placing::{anchor, vertical_anchor};
use super::shaped::ShapedText;
use crate::bake::{StyleFault, TypesetRequest};
use crate::project::{ResolvedStyle, StylePath};
use crate::runtime::{Column, Layout, PathLine, PathNode, PathStep, Point, TextPath};

/// Widths are kept this many ems above the baseline. At the baseline itself, letters would crowd at their tops in a
/// dip and fan out on a rise.
const LETTER_MIDDLE: f64 = 0.3;
/// Likewise for letters that touch, which must meet at the stroke that joins them.
const JOINING_STROKE: f64 = 0.04;
/// An arc of a larger radius is a straight line.
const LARGEST_RADIUS: f64 = 1e6;

pub(super) struct Bend<'a> {
    course: Course,
    style: &'a ResolvedStyle,
    room: ContentBox,
    /// From a baseline up to its track, before any shrinking.
    lift: f64,
}

enum Course {
    /// In degrees.
    Arc(f64),
    /// With no lines yet.
    Given(TextPath),
}

impl<'a> Bend<'a> {
    /// None for a text with no path.
    pub fn of(request: &TypesetRequest<'a>, shaped: &ShapedText) -> Result<Option<Self>, StyleFault> {
        let style = &request.styles[0];
        let course = match &style.path {
            StylePath::None => return Ok(None),
            StylePath::Arc(degrees) => Course::Arc(*degrees),
            StylePath::Svg(d) => Course::Given(path_of(d).map_err(|problem| StyleFault {
                style: 0,
                field: "path",
                step: PathStep::Field("d".to_owned()),
                problem,
            })?),
        };
        let lift = if shaped.joined { JOINING_STROKE } else { LETTER_MIDDLE };
        Ok(Some(Self {
            course,
            style,
            room: ContentBox::of(request),
            lift: lift * f64::from(style.size),
        }))
    }

    /// The path for lines that have been laid out straight.
    pub fn path_for(&self, shaped: &ShapedText, lines: &Lines, layout: &Layout) -> TextPath {
        let tracked = self.tracked(&lines.lines, lines.shrink);
        let (mut path, starts): (TextPath, Vec<f64>) = match &self.course {
            Course::Given(path) => {
                let start_of = |line: &TrackedLine| {
                    let offset = line.offset as f32;
                    path.nodes[0].distance_at(offset) + (path.length_at(offset) - line.width) * line.anchor
                };
                (path.clone(), tracked.iter().map(start_of).collect())
            }
            Course::Arc(degrees) => match circle_for(*degrees, &tracked) {
                Some(circle) => {
                    let path = TextPath {
                        nodes: circle.nodes(self.centre_of(&circle, &tracked)),
                        is_closed: true,
                        ..TextPath::default()
                    };
                    (path, tracked.iter().map(|line| circle.start_of(line)).collect())
                }
                None => return straight_path(layout),
            },
        };
        for ((line, start), placed) in tracked.iter().zip(starts).zip(&layout.lines) {
            let left = self.room.left + (self.room.width - line.width) * line.anchor;
            path.lines.push(PathLine {
                offset: line.offset as f32,
                start: (start - left) as f32,
                level: placed.baseline - (self.lift * lines.shrink) as f32,
            });
        }
        path.middles = Column::from_fn(shaped.clusters.len(), |glyph| {
            let cluster = &shaped.clusters[glyph];
            (cluster.indent() - cluster.spacing / 2.0) * lines.shrink as f32
        });
        path
    }

    fn tracked(&self, lines: &[MeasuredLine], shrink: f64) -> Vec<TrackedLine> {
        let mut tracked = Vec::with_capacity(lines.len());
        // From the page's first baseline.
        let mut top = 0.0;
        for line in lines {
            if line.starts_page {
                top = -line.above;
            }
            tracked.push(TrackedLine {
                width: line.width * shrink,
                gap: line.seam * shrink,
                offset: (top + line.above - self.lift) * shrink,
                above: (line.above - self.lift) * shrink,
                below: (line.below + self.lift) * shrink,
                anchor: anchor(self.style.align, line),
            });
            top += line.height();
        }
        tracked
    }

    /// An arc is aligned in its box as straight lines would be. A ring is in the middle.
    fn centre_of(&self, circle: &Circle, lines: &[TrackedLine]) -> Vec2 {
        let bounds = circle.bounds(lines);
        let share = match lines.first() {
            Some(first) if !circle.is_ring => Vec2::new(first.anchor, vertical_anchor(self.style.valign)),
            _ => Vec2::new(0.5, 0.5),
        };
        Vec2::new(
            self.room.left + (self.room.width - bounds.width()) * share.x - bounds.x0,
            self.room.top + (self.room.height - bounds.height()) * share.y - bounds.y0,
        )
    }
}

impl LineRoom for Bend<'_> {
    fn line_length(&self) -> f64 {
        match &self.course {
            Course::Given(path) => path.length_at(0.0),
            Course::Arc(degrees) if degrees.abs() < 1e-6 => self.room.width,
            // That of the longest arc which is no wider than the box.
            Course::Arc(degrees) => {
                let angle = degrees.abs().to_radians();
                let outer_radius = self.room.width / 2.0 / (angle.min(PI) / 2.0).sin();
                angle * (outer_radius - f64::from(self.style.size)).max(outer_radius / 2.0)
            }
        }
    }

    fn holds(&self, lines: &[MeasuredLine], shrink: f64) -> bool {
        let tracked = self.tracked(lines, shrink);
        match &self.course {
            Course::Given(path) => {
                // A line that wraps is as long as the path itself, though its track may be a little shorter.
                let room_for = |line: &TrackedLine| path.length_at(line.offset as f32).max(path.length_at(0.0));
                tracked.iter().all(|line| line.width <= room_for(line) + 2.0 * SLACK)
            }
            Course::Arc(degrees) => match circle_for(*degrees, &tracked) {
                Some(circle) => {
                    let bounds = circle.bounds(&tracked);
                    bounds.width() <= self.room.width + SLACK && bounds.height() <= self.room.height + SLACK
                }
                None => self.room.holds(lines, shrink),
            },
        }
    }
}

/// None for an arc that cannot be told from a straight line.
fn circle_for(degrees: f64, lines: &[TrackedLine]) -> Option<Circle> {
    if degrees == 0.0 {
        return None;
    }
    Some(Circle::new(degrees, lines)).filter(|circle| circle.radius <= LARGEST_RADIUS)
}

/// It leaves every glyph where it is, and lets `path_offset` slide them.
fn straight_path(layout: &Layout) -> TextPath {
    let node = |x: f32| PathNode {
        point: Point::new(x, 0.0),
        distance: x,
        heading: 0.0,
    };
    let line = PathLine {
        offset: 0.0,
        start: 0.0,
        level: 0.0,
    };
    TextPath {
        nodes: vec![node(0.0), node(1.0)],
        lines: vec![line; layout.lines.len()],
        ..TextPath::default()
    }
}
