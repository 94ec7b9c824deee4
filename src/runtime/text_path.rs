//! The curve that a text is set along. Cells are laid out on straight lines, and bent onto it as they are drawn.

use super::{Column, Matrix, Point, Rect};

/// A glyph takes its direction from a stretch of the path that is at least this share of its cell's height.
const SHORTEST_SPAN: f32 = 0.125;

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct TextPath {
    /// At least two. Between neighbours the path turns evenly, and by little. At a corner several share a point.
    pub nodes: Vec<PathNode>,
    /// Whether it leads back to its start. An open one goes straight on past its ends.
    pub is_closed: bool,
    /// One for each line of the layout.
    pub lines: Vec<PathLine>,
    /// How far the middle of each glyph's letter is to the right of its cell's, which holds its letter spacing too.
    pub middles: Column<f32>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct PathNode {
    pub point: Point,
    /// Along the path.
    pub distance: f32,
    /// In radians, clockwise from the x axis. It counts on past a whole turn.
    pub heading: f32,
}

/// A line follows a track: a curve that runs beside the path.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct PathLine {
    /// How far the track is below the path.
    pub offset: f32,
    /// What is added to an x of the layout to give a distance along the track.
    pub start: f32,
    /// The y of the layout that lies on the track. Widths are kept there.
    pub level: f32,
}

/// Where a glyph stands on a path.
#[derive(Clone, Copy, Debug)]
pub(crate) struct PathPlace {
    /// From its cell, with the origin at the top left corner, to the canvas.
    pub matrix: Matrix,
    /// The path's own there, in radians. It is near the matrix's turn, and counts whole turns too.
    #[cfg_attr(not(feature = "export"), expect(dead_code, reason = "only Lottie needs an angle"))]
    pub heading: f32,
}

fn direction(heading: f32) -> Point {
    let (sin, cos) = heading.sin_cos();
    Point::new(cos, sin)
}

/// A quarter turn clockwise.
fn across(way: Point) -> Point {
    Point::new(-way.y, way.x)
}

impl PathNode {
    /// Its distance along the track at `offset`, which is shorter on the inside of a bend.
    pub fn distance_at(self, offset: f32) -> f64 {
        f64::from(self.distance) - f64::from(offset) * f64::from(self.heading)
    }

    fn point_at(self, offset: f32) -> Point {
        self.point + across(direction(self.heading)) * offset
    }
}

impl TextPath {
    /// Of the track at `offset`.
    pub fn length_at(&self, offset: f32) -> f64 {
        self.nodes[self.nodes.len() - 1].distance_at(offset) - self.nodes[0].distance_at(offset)
    }

    /// Places a glyph's cell, which has been moved `travel` pixels along the path.
    pub fn place(&self, glyph: usize, line: usize, cell: Rect, travel: f32) -> PathPlace {
        let PathLine { offset, start, level } = self.lines[line];
        let travel = self.travel_at(offset, travel);
        let off_centre = self.middles.at(glyph);
        let in_cell = cell.width / 2.0 + off_centre;
        let middle = f64::from(start) + f64::from(cell.x + in_cell) + travel;
        let letter_width = cell.width - 2.0 * off_centre.abs();
        let half_span = f64::from(letter_width.max(cell.height * SHORTEST_SPAN)) / 2.0;
        let (point, heading) = self.track_point(offset, middle);
        let (left, _) = self.track_point(offset, middle - half_span);
        let (right, _) = self.track_point(offset, middle + half_span);
        // Turning with the chord takes a glyph smoothly round a corner.
        let chord = right - left;
        let length = (chord.x * chord.x + chord.y * chord.y).sqrt();
        let way = if length > 1e-6 {
            chord * (1.0 / length)
        } else {
            direction(heading)
        };
        // Its ends stray from the curve as far as its middle does, on the other side.
        let anchor = point * 0.5 + (left + right) * 0.25;
        let corner = anchor + way * -in_cell + across(way) * (cell.y - level);
        let matrix = Matrix::along(corner, way);
        PathPlace { matrix, heading }
    }

    /// Where a point of a straight line goes, once it has been moved `travel` pixels along the path.
    pub fn bent(&self, line: usize, point: Point, travel: f32) -> Point {
        let PathLine { offset, start, level } = self.lines[line];
        let distance = f64::from(start) + f64::from(point.x) + self.travel_at(offset, travel);
        let (on_track, heading) = self.track_point(offset, distance);
        on_track + across(direction(heading)) * (point.y - level)
    }

    /// How far that is on the track at `offset`. The lines of a ring turn together.
    fn travel_at(&self, offset: f32, travel: f32) -> f64 {
        if self.is_closed && self.length_at(0.0) > 0.0 {
            f64::from(travel) * self.length_at(offset) / self.length_at(0.0)
        } else {
            f64::from(travel)
        }
    }

    /// The point at a distance along the track at `offset`, and the heading there.
    fn track_point(&self, offset: f32, mut distance: f64) -> (Point, f32) {
        let first = self.nodes[0];
        let last = self.nodes[self.nodes.len() - 1];
        let length = self.length_at(offset);
        let mut whole_turns = 0.0;
        if self.is_closed && length > 0.0 {
            let laps = ((distance - first.distance_at(offset)) / length).floor();
            distance -= laps * length;
            whole_turns = laps as f32 * (last.heading - first.heading);
        }
        let passed = self.nodes.partition_point(|node| node.distance_at(offset) <= distance);
        if passed == 0 || passed == self.nodes.len() {
            let end = if passed == 0 { first } else { last };
            let beyond = (distance - end.distance_at(offset)) as f32;
            let point = end.point_at(offset) + direction(end.heading) * beyond;
            return (point, end.heading + whole_turns);
        }
        let from = self.nodes[passed - 1];
        let to = self.nodes[passed];
        let start = from.distance_at(offset);
        let share = ((distance - start) / (to.distance_at(offset) - start).max(1e-9)) as f32;
        let turn = to.heading - from.heading;
        let chord = to.point_at(offset) - from.point_at(offset);
        // A parabola, which over 5 degrees is within a hundred-thousandth of the radius of a true arc.
        let bulge = across(chord) * (turn * share * (share - 1.0) / 2.0);
        let point = from.point_at(offset) + chord * share + bulge;
        (point, from.heading + turn * share + whole_turns)
    }

    /// Moves it along with its layout.
    pub fn move_by(&mut self, offset: Point) {
        for node in &mut self.nodes {
            node.point = node.point + offset;
        }
        for line in &mut self.lines {
            line.start -= offset.x;
            line.level += offset.y;
        }
    }
}
