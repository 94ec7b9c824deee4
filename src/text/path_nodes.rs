//! An SVG path as the nodes that a text is set along.

use std::f64::consts::{PI, TAU};

use kurbo::{BezPath, ParamCurve, ParamCurveArclen, PathEl, PathSeg, Shape};

use super::shapes::parse;
use crate::runtime::{PathNode, Point, Problem, ProblemKind, TextPath};

/// The most that a path turns from one node to the next.
pub(super) const LARGEST_TURN: f64 = 5.0 * PI / 180.0;
/// A stretch whose middle is further than this from turning evenly is halved.
const UNEVEN_TURN: f64 = 0.002;
const MOST_HALVINGS: u32 = 9;
/// In pixels. Points nearer than this are one.
const TOUCHING: f64 = 0.01;
const FURTHEST_POINT: f64 = 1e6;
const MOST_NODES: usize = 100_000;

/// The path, with no lines yet.
pub(super) fn path_of(d: &str) -> Result<TextPath, Problem> {
    let outline = parse(d)?;
    check(&outline)?;
    let mut walk = PathWalk::default();
    for segment in outline.segments().filter(has_length) {
        walk.add_segment(segment);
        if walk.nodes.len() > MOST_NODES {
            return Err(bad_path("has too many bends; simplify it"));
        }
    }
    let Some(&first) = walk.nodes.first() else {
        return Err(bad_path(
            "has no length; give a line or a curve, such as \"M0 100 Q200 0 400 100\"",
        ));
    };
    let start = kurbo::Point::new(first.point.x.into(), first.point.y.into());
    let is_closed = start.distance(walk.point) < TOUCHING;
    if is_closed {
        walk.turn_to(first.heading.into());
    }
    Ok(TextPath {
        nodes: walk.nodes,
        is_closed,
        ..TextPath::default()
    })
}

fn bad_path(fault: &str) -> Problem {
    Problem::error(ProblemKind::BadValue, format!("the path's \"d\" {fault}"))
}

fn check(outline: &BezPath) -> Result<(), Problem> {
    let strokes = outline.elements().split(|element| matches!(element, PathEl::MoveTo(_)));
    let stroke_count = strokes.filter(|stroke| !stroke.is_empty()).count();
    if stroke_count > 1 {
        return Err(bad_path(&format!(
            "has {stroke_count} separate strokes, and a text can follow only one; join them, or keep the first"
        )));
    }
    let bounds = outline.bounding_box();
    if [bounds.x0, bounds.y0, bounds.x1, bounds.y1]
        .iter()
        .any(|side| side.abs() > FURTHEST_POINT)
    {
        return Err(bad_path(
            "goes over 1,000,000 pixels from the text's box; bring it nearer",
        ));
    }
    Ok(())
}

fn has_length(segment: &PathSeg) -> bool {
    segment.arclen(TOUCHING) >= TOUCHING
}

/// From two near points, since a curve whose handle lies on its end has no derivative there.
fn heading_of(segment: PathSeg, share: f64) -> f64 {
    const STEP: f64 = 1e-5;
    (segment.eval((share + STEP).min(1.0)) - segment.eval((share - STEP).max(0.0))).atan2()
}

/// The shorter way round.
fn turn_between(from: f64, to: f64) -> f64 {
    (to - from + PI).rem_euclid(TAU) - PI
}

/// The nodes so far, and the last of them exactly.
#[derive(Default)]
struct PathWalk {
    nodes: Vec<PathNode>,
    point: kurbo::Point,
    distance: f64,
    heading: f64,
}

impl PathWalk {
    fn add_segment(&mut self, segment: PathSeg) {
        let heading = heading_of(segment, 0.0);
        if self.nodes.is_empty() {
            self.point = segment.start();
            self.heading = heading;
            self.add_node();
        }
        self.turn_to(heading);
        self.add_stretch(segment, 0);
    }

    /// Turns on the spot, so that the tracks beside a corner go round it.
    fn turn_to(&mut self, heading: f64) {
        let turn = turn_between(self.heading, heading);
        if turn.abs() < 1e-4 {
            return;
        }
        let steps = (turn.abs() / LARGEST_TURN).ceil();
        for _ in 0..steps as u32 {
            self.heading += turn / steps;
            self.add_node();
        }
    }

    fn add_stretch(&mut self, stretch: PathSeg, halvings: u32) {
        let middle = heading_of(stretch, 0.5);
        let first_turn = turn_between(self.heading, middle);
        let second_turn = turn_between(middle, heading_of(stretch, 1.0));
        let turns_much = first_turn.abs() + second_turn.abs() > LARGEST_TURN;
        let is_uneven = (first_turn - second_turn).abs() > 2.0 * UNEVEN_TURN;
        if (turns_much || is_uneven) && halvings < MOST_HALVINGS {
            let (first, second) = stretch.subdivide();
            self.add_stretch(first, halvings + 1);
            self.add_stretch(second, halvings + 1);
            return;
        }
        self.point = stretch.end();
        self.distance += stretch.arclen(1e-4);
        self.heading += first_turn + second_turn;
        self.add_node();
    }

    fn add_node(&mut self) {
        self.nodes.push(PathNode {
            point: Point::new(self.point.x as f32, self.point.y as f32),
            distance: self.distance as f32,
            heading: self.heading as f32,
        });
    }
}
