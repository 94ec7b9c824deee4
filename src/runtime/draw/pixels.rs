//! Pixel art: a shape as the whole pixels of the canvas that it covers.
//!
//! The result is a path of squares, so every back end draws it with no grey, and it stays blocky when it is enlarged.

use super::contours::contours;
use super::{Draw, Form, Shapes};
use crate::runtime::{Bounds, Matrix, Point, Segment};

/// Places across a row are counted in this many parts of a pixel.
const PARTS: i32 = 64;
/// Keeps a place that is halfway between two pixels from falling to either by rounding error.
const TIE_BREAK: f32 = 1.0 / 128.0;
/// A stroke that misses every pixel's centre keeps one pixel if it is this many parts wide.
const THINNEST_STROKE: i32 = 20;
/// A shape that reaches further than this many pixels, or grows by more than `WIDEST_GROWTH`, stays smooth.
const FURTHEST: f32 = 8192.0;
const WIDEST_GROWTH: f32 = 128.0;

/// Where an edge passes the middle of a row.
#[derive(Clone, Copy)]
struct Crossing {
    row: i32,
    place: i32,
    /// Of the winding number.
    change: i32,
}

/// A stretch of a row, in parts of a pixel.
#[derive(Clone, Copy)]
struct RowSpan {
    row: i32,
    start: i32,
    end: i32,
}

/// `matrix`, moved so that it takes `anchor` to a corner of the canvas's pixels. `view` is from the canvas to the output.
pub(super) fn snapped(matrix: Matrix, anchor: Point, view: Matrix) -> Matrix {
    let Some(to_canvas) = view.inverse() else {
        return matrix;
    };
    let place = to_canvas.map(matrix.map(anchor));
    let whole = Point::from(place.to_array().map(|part| (part + TIE_BREAK).round()));
    matrix.moved(view.map_offset(whole - place))
}

/// The same draw in whole pixels. `to_canvas` starts from its shape's coordinates.
pub(super) fn pixelated(draw: Draw, shapes: &mut Shapes, to_canvas: Matrix) -> Draw {
    let crisp = Draw { is_crisp: true, ..draw };
    // Only the fraction of its place matters, so a glyph that moves by whole pixels keeps its path.
    let fraction = [to_canvas.tx, to_canvas.ty].map(|place| place - (place + TIE_BREAK).floor());
    let [tx, ty] = fraction.map(|part| (part * 256.0).round() / 256.0);
    let to_grid = Matrix { tx, ty, ..to_canvas };
    let (Some(bounds), Some(back)) = (draw.bounds(shapes), to_grid.inverse()) else {
        return crisp;
    };
    let growth = draw.grow * to_grid.stretch();
    let is_near = Bounds::at(Point::ZERO).grown(FURTHEST).contains(bounds.mapped(to_grid));
    if !is_near || growth > WIDEST_GROWTH || shapes.image(draw.shape).is_some() {
        return crisp;
    }
    let mut chords = Vec::new();
    for path in shapes.paths(draw.shape, draw.form) {
        for side in contours(&path, !draw.form.is_line()).into_iter().flatten() {
            let mut from = to_grid.map(side.start());
            for to in side.chord_ends().map(|end| to_grid.map(end)) {
                chords.push([from, to]);
                from = to;
            }
        }
    }
    let pixels = if draw.form.is_line() {
        along(&chords)
    } else {
        inside(&chords)
    };
    let mut squares = Vec::new();
    for RowSpan { row, start, end } in grown(&pixels, growth) {
        let corner = |place: i32, row: i32| back.map(Point::new((place / PARTS) as f32, row as f32));
        squares.push(Segment::Move(corner(start, row)));
        squares.extend([corner(end, row), corner(end, row + 1), corner(start, row + 1)].map(Segment::Line));
    }
    let rounding = back.map_offset(Point::new(tx, ty) - Point::from(fraction));
    Draw {
        matrix: draw.matrix.after(Matrix::IDENTITY.moved(rounding)),
        shape: shapes.make(squares),
        form: Form::Filled,
        grow: 0.0,
        ..crisp
    }
}

/// The pixels whose centres lie inside closed chords, and one for each thin stroke that holds no centre.
fn inside(chords: &[[Point; 2]]) -> Vec<RowSpan> {
    let first_centre = |place: i32| (place + PARTS / 2 - 1).div_euclid(PARTS);
    let thin_pixel = |span: RowSpan| {
        let is_lost = first_centre(span.start) == first_centre(span.end);
        let is_stroke = span.end - span.start >= THINNEST_STROKE;
        (is_lost && is_stroke).then(|| (span.start + span.end).div_euclid(2 * PARTS))
    };
    let mut pixels = Vec::new();
    for span in spans(crossings(chords, |point| point)) {
        pixels.push(match thin_pixel(span) {
            Some(column) => one_pixel(column, span.row),
            None => RowSpan {
                row: span.row,
                start: first_centre(span.start) * PARTS,
                end: first_centre(span.end) * PARTS,
            },
        });
    }
    for upright in spans(crossings(chords, |point| Point::new(point.y, point.x))) {
        pixels.extend(thin_pixel(upright).map(|row| one_pixel(upright.row, row)));
    }
    pixels.retain(|span| span.start < span.end);
    pixels
}

/// The pixels that chords pass through.
fn along(chords: &[[Point; 2]]) -> Vec<RowSpan> {
    let mut pixels = Vec::new();
    for [from, to] in chords {
        let steps = (*to - *from).length().ceil().max(1.0);
        for step in 0..=steps as u32 {
            let point = from.towards(*to, step as f32 / steps);
            pixels.push(one_pixel(point.x.floor() as i32, point.y.floor() as i32));
        }
    }
    pixels
}

fn one_pixel(column: i32, row: i32) -> RowSpan {
    RowSpan {
        row,
        start: column * PARTS,
        end: (column + 1) * PARTS,
    }
}

/// The pixels whose centres lie within `radius` of those of `pixels`, in spans that do not overlap.
fn grown(pixels: &[RowSpan], radius: f32) -> Vec<RowSpan> {
    // An outline never rounds away to nothing.
    let radius = if radius > 0.0 { radius.max(1.0) + TIE_BREAK } else { 0.0 };
    let mut crossings = Vec::new();
    for rise in -(radius as i32)..=radius as i32 {
        let reach = (radius * radius - (rise * rise) as f32).sqrt() as i32 * PARTS;
        for span in pixels {
            let row = span.row + rise;
            for (place, change) in [(span.start - reach, 1), (span.end + reach, -1)] {
                crossings.push(Crossing { row, place, change });
            }
        }
    }
    spans(crossings)
}

fn crossings(chords: &[[Point; 2]], turn: fn(Point) -> Point) -> Vec<Crossing> {
    let mut crossings = Vec::new();
    for [from, to] in chords.iter().map(|chord| chord.map(turn)) {
        let first_row = |y: f32| (y - 0.5).ceil() as i32;
        for row in first_row(from.y.min(to.y))..first_row(from.y.max(to.y)) {
            let x = from.x + (to.x - from.x) * (row as f32 + 0.5 - from.y) / (to.y - from.y);
            crossings.push(Crossing {
                row,
                place: (x * PARTS as f32).round() as i32,
                change: if to.y > from.y { 1 } else { -1 },
            });
        }
    }
    crossings
}

/// What lies inside, by the non-zero rule. Spans that touch are one.
fn spans(mut crossings: Vec<Crossing>) -> Vec<RowSpan> {
    crossings.sort_unstable_by_key(|crossing| (crossing.row, crossing.place));
    let mut spans = Vec::new();
    let mut winding = 0;
    let mut start = 0;
    for together in crossings.chunk_by(|a, b| a.row == b.row && a.place == b.place) {
        let Crossing { row, place, .. } = together[0];
        let before = winding;
        winding += together.iter().map(|crossing| crossing.change).sum::<i32>();
        if before == 0 {
            start = place;
        } else if winding == 0 {
            spans.push(RowSpan { row, start, end: place });
        }
    }
    spans
}
