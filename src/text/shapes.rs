//! The outlines of shape items, and any outline as a baked path.

use std::sync::Arc;

use kurbo::{Affine, BezPath, Ellipse, PathEl, Rect, RoundedRect, Shape};
use svgtypes::{NumberListParser, SimplePathSegment, SimplifyingPathParser};

use super::drawing::{Drawing, DrawingContent};
use crate::runtime::{Color, Path, Point, Problem, ProblemKind};

/// A baked outline has this many units along the longer side of its box.
const UNITS: f64 = 65_536.0;

/// An arc of a larger radius would take no end of curves.
const LARGEST_NUMBER: f64 = 1e9;

/// A box from the origin, in pixels.
fn box_of(size: Point) -> Rect {
    Rect::new(0.0, 0.0, size.x.into(), size.y.into())
}

/// Curves stray from true arcs by no more than one unit.
fn tolerance(size: Point) -> f64 {
    f64::from(size.x.max(size.y).max(1.0)) / UNITS
}

pub(super) fn rect(size: Point, radius: f64) -> BezPath {
    if radius > 0.0 {
        RoundedRect::from_rect(box_of(size), radius).to_path(tolerance(size))
    } else {
        box_of(size).to_path(tolerance(size))
    }
}

pub(super) fn ellipse(size: Point) -> BezPath {
    Ellipse::from_rect(box_of(size)).to_path(tolerance(size))
}

/// The `d` of an SVG path, stretched so that it touches all sides of the box. A straight line lies along the middle.
pub(super) fn path(size: Point, d: &str) -> Result<BezPath, Problem> {
    let outline = parse(d)?;
    let own = outline.bounding_box();
    let target = box_of(size);
    let stretch = |wanted: f64, length: f64| if length > 1e-9 { wanted / length } else { 1.0 };
    let fit = Affine::translate(-own.center().to_vec2())
        .then_scale_non_uniform(
            stretch(target.width(), own.width()),
            stretch(target.height(), own.height()),
        )
        .then_translate(target.center().to_vec2());
    Ok(fit * outline)
}

pub(super) fn parse(d: &str) -> Result<BezPath, Problem> {
    let bad_path = |fault: String| {
        let message = format!("the path's \"d\" {fault}; give an outline as in SVG, such as \"M0 0 L10 5 L0 10 Z\"");
        Problem::error(ProblemKind::Syntax, message)
    };
    let numbers_alone = d.replace(
        |letter: char| letter.is_alphabetic() && !matches!(letter, 'e' | 'E'),
        " ",
    );
    let mut numbers = NumberListParser::from(numbers_alone.as_str()).map_while(Result::ok);
    if numbers.any(|number| number.abs() > LARGEST_NUMBER) {
        return Err(bad_path("has a number over 1,000,000,000".to_owned()));
    }
    let mut outline = BezPath::new();
    for segment in SimplifyingPathParser::from(d) {
        match segment.map_err(|error| bad_path(format!("cannot be read ({error})")))? {
            SimplePathSegment::MoveTo { x, y } => outline.move_to((x, y)),
            SimplePathSegment::LineTo { x, y } => outline.line_to((x, y)),
            SimplePathSegment::Quadratic { x1, y1, x, y } => outline.quad_to((x1, y1), (x, y)),
            SimplePathSegment::CurveTo { x1, y1, x2, y2, x, y } => outline.curve_to((x1, y1), (x2, y2), (x, y)),
            SimplePathSegment::ClosePath => outline.close_path(),
        }
    }
    if outline.segments().next().is_none() {
        return Err(bad_path("draws nothing".to_owned()));
    }
    Ok(outline)
}

/// An outline that lies in a box of about `size`, in that box's own units. With no colour, it takes the style's.
pub(super) fn drawing_of(outline: &BezPath, size: Point, color: Option<Color>) -> Drawing {
    let unit = tolerance(size);
    let mut path = Path::default();
    for element in outline.elements() {
        let (verb, points): (char, &[kurbo::Point]) = match element {
            PathEl::MoveTo(to) => ('M', &[*to]),
            PathEl::LineTo(to) => ('L', &[*to]),
            PathEl::QuadTo(control, to) => ('Q', &[*control, *to]),
            PathEl::CurveTo(first, second, to) => ('C', &[*first, *second, *to]),
            PathEl::ClosePath => continue,
        };
        path.verbs.push(verb);
        let in_units = |point: &kurbo::Point| [point.x, point.y].map(|length| (length / unit).round() as i32);
        path.points.extend(points.iter().map(in_units));
    }
    let path = Arc::new(path);
    Drawing {
        content: match color {
            Some(color) => DrawingContent::Layer(path, color),
            None => DrawingContent::Letter(path),
        },
        origin: Point::ZERO,
        scale: Point::new(unit as f32, unit as f32),
    }
}
