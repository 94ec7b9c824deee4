//! Paths made from other paths: trimmed, swept along an offset, or rounded at the corners.

use crate::runtime::{Point, Segment};

/// A curve is measured as this many chords, which is right to a thousandth of its length for a letter's curves.
const CHORDS: usize = 16;
/// How far along its tangents the handles of a quarter circle lie.
const CIRCLE_HANDLE: f32 = 0.552_285;

/// A segment with its start, as a cubic Bézier.
#[derive(Clone, Copy)]
pub(super) struct Cubic {
    points: [Point; 4],
    is_line: bool,
}

impl Cubic {
    fn line(from: Point, to: Point) -> Self {
        Self {
            points: [from, from.towards(to, 1.0 / 3.0), to.towards(from, 1.0 / 3.0), to],
            is_line: true,
        }
    }

    fn curve(points: [Point; 4]) -> Self {
        Self { points, is_line: false }
    }

    pub fn start(self) -> Point {
        self.points[0]
    }

    fn end(self) -> Point {
        self.points[3]
    }

    /// The polar form: each share takes one step of de Casteljau's method.
    fn blossom(self, shares: [f32; 3]) -> Point {
        let mut points = self.points;
        for (step, share) in shares.into_iter().enumerate() {
            for index in 0..3 - step {
                points[index] = points[index].towards(points[index + 1], share);
            }
        }
        points[0]
    }

    fn part(self, from: f32, to: f32) -> Self {
        let shares = [[from; 3], [from, from, to], [from, to, to], [to; 3]];
        Self {
            points: shares.map(|shares| self.blossom(shares)),
            ..self
        }
    }

    /// The ends of its chords.
    pub fn chord_ends(self) -> impl Iterator<Item = Point> {
        let count = if self.is_line { 1 } else { CHORDS };
        let inner = (1..count).map(move |index| self.blossom([index as f32 / count as f32; 3]));
        inner.chain([self.end()])
    }

    fn chord_lengths(self) -> impl Iterator<Item = f32> {
        let mut from = self.start();
        self.chord_ends()
            .map(move |to| (to - std::mem::replace(&mut from, to)).length())
    }

    fn length(self) -> f32 {
        self.chord_lengths().sum()
    }

    /// Its first `length` units.
    fn cut_to(self, mut length: f32) -> Self {
        let count = if self.is_line { 1.0 } else { CHORDS as f32 };
        for (index, chord) in self.chord_lengths().enumerate() {
            if length < chord {
                return self.part(0.0, (index as f32 + length / chord) / count);
            }
            length -= chord;
        }
        self
    }

    /// Where it runs along `direction`, in order, and then 1. A share that is not inside it reads as 0 or 1.
    fn turning_shares(self, direction: Point) -> [f32; 3] {
        if self.is_line {
            return [0.0, 0.0, 1.0];
        }
        let [first, middle, last] = [0, 1, 2].map(|side| (self.points[side + 1] - self.points[side]).cross(direction));
        let square = first - 2.0 * middle + last;
        let half_linear = middle - first;
        // This form of the quadratic's roots stays exact where its square term vanishes.
        let spread = (half_linear * half_linear - square * first).sqrt();
        let pivot = -(half_linear + spread.copysign(half_linear));
        let [one, other] = [pivot / square, first / pivot].map(|root| if root > 0.0 { root.min(1.0) } else { 0.0 });
        [one.min(other), one.max(other), 1.0]
    }

    fn segment(self, offset: Point) -> Segment {
        let [_, first, second, to] = self.points.map(|point| point + offset);
        if self.is_line {
            Segment::Line(to)
        } else {
            Segment::Cubic(first, second, to)
        }
    }
}

/// The sides of each contour, which is closed by a line if `closes`.
pub(super) fn contours(path: &[Segment], closes: bool) -> Vec<Vec<Cubic>> {
    let mut contours = Vec::new();
    for steps in path.chunk_by(|_, next| !matches!(next, Segment::Move(_))) {
        let mut sides = Vec::new();
        let mut start = Point::ZERO;
        let mut pen = start;
        for step in steps {
            let side = match *step {
                Segment::Move(to) => {
                    start = to;
                    pen = to;
                    continue;
                }
                Segment::Line(to) => Cubic::line(pen, to),
                Segment::Quad(control, to) => {
                    Cubic::curve([pen, pen.towards(control, 2.0 / 3.0), to.towards(control, 2.0 / 3.0), to])
                }
                Segment::Cubic(first, second, to) => Cubic::curve([pen, first, second, to]),
            };
            pen = side.end();
            sides.push(side);
        }
        if closes && pen != start {
            sides.push(Cubic::line(pen, start));
        }
        if !sides.is_empty() {
            contours.push(sides);
        }
    }
    contours
}

/// The first `share` of each contour, by length, as open lines.
pub(super) fn trimmed(path: &[Segment], share: f32) -> Vec<Segment> {
    let mut lines = Vec::new();
    for sides in contours(path, true) {
        let mut left = share * sides.iter().map(|side| side.length()).sum::<f32>();
        lines.push(Segment::Move(sides[0].start()));
        for side in sides {
            if left > 0.0 {
                lines.push(side.cut_to(left).segment(Point::ZERO));
            }
            left -= side.length();
        }
    }
    lines
}

/// All that the path passes over on the way along `offset`, under the non-zero rule. The sides that face that way move
/// along it, and lines join them to those that stay.
pub(super) fn swept(path: &[Segment], offset: Point) -> Vec<Segment> {
    let contours = contours(path, true);
    let area: f32 = contours.iter().flatten().map(|side| twice_area_under(*side)).sum();
    let mut outline = Vec::new();
    for sides in contours {
        let mut shift = None;
        for side in sides {
            let mut from = 0.0;
            for to in side.turning_shares(offset) {
                if to <= from {
                    continue;
                }
                let part = side.part(from, to);
                from = to;
                let faces_offset = offset.cross(part.end() - part.start()) * area > 0.0;
                let own_shift = if faces_offset { offset } else { Point::ZERO };
                match shift.replace(own_shift) {
                    None => outline.push(Segment::Move(part.start() + own_shift)),
                    Some(before) if before != own_shift => outline.push(Segment::Line(part.start() + own_shift)),
                    Some(_) => {}
                }
                outline.push(part.segment(own_shift));
            }
        }
    }
    outline
}

/// Of the fan from the origin to its control points, which is enough to tell which way a contour runs.
fn twice_area_under(side: Cubic) -> f32 {
    side.points.windows(2).map(|pair| pair[0].cross(pair[1])).sum()
}

/// A closed run of right-angled corners, each rounded by as much of `radius` as its two sides have room for.
pub(super) fn rounded(corners: &[Point], radius: f32) -> Vec<Segment> {
    let mut outline = Vec::new();
    for (index, &corner) in corners.iter().enumerate() {
        let before = corners[(index + corners.len() - 1) % corners.len()];
        let after = corners[(index + 1) % corners.len()];
        let lengths = [before, after].map(|other| (other - corner).length().max(f32::MIN_POSITIVE));
        let reach = radius.min(lengths[0] / 2.0).min(lengths[1] / 2.0);
        let from = corner.towards(before, reach / lengths[0]);
        let to = corner.towards(after, reach / lengths[1]);
        outline.push(if index == 0 {
            Segment::Move(from)
        } else {
            Segment::Line(from)
        });
        if reach > 0.0 {
            let [first, second] = [from, to].map(|end| end.towards(corner, CIRCLE_HANDLE));
            outline.push(Segment::Cubic(first, second, to));
        }
    }
    outline
}
