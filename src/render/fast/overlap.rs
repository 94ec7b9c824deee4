//! Finds the boundary of contours that overlap, under the non-zero rule.
//!
//! Signed areas count an overlap twice. Variable fonts and stroked outlines are full of overlaps, so they are removed
//! once, here: edges are cut where they cross, and only the parts with ink on exactly one side are kept. Points are
//! first moved by up to 1e-4 of a pixel, which leaves no edges that merely touch or coincide.

use std::ops::Range;

/// An x and a y, with the precision that crossings need.
pub(super) type FinePoint = [f64; 2];

/// Past this many comparisons the overlaps stay, which only makes the edges that meet a little darker.
const MOST_WORK: usize = 2_000_000;
const MOST_CROSSINGS: usize = 100_000;
/// What crossing a contour adds to the winding number. Strokes count in the high bits, so they never cancel a fill.
const FILL_WEIGHT: i64 = 1;
const STROKE_WEIGHT: i64 = 1 << 32;

/// A closed run of points.
pub(super) struct Contour {
    pub points: Vec<FinePoint>,
    pub kind: ContourKind,
}

#[derive(Clone, Copy)]
pub(super) enum ContourKind {
    Filled,
    /// From the stroker, whose direction has nothing to do with the font's.
    Stroked,
}

struct Side {
    from: FinePoint,
    to: FinePoint,
    weight: i64,
}

struct Crossing {
    side: usize,
    /// The share of the side that lies before it.
    along: f64,
    point: FinePoint,
    /// Of the winding number.
    change: i64,
}

pub(super) struct Boundary {
    /// Each is its start and its end.
    pub edges: Vec<[FinePoint; 2]>,
    pub has_overlaps: bool,
}

pub(super) fn boundary(contours: &[Contour]) -> Boundary {
    let mut nudger = Nudger(1);
    let mut sides = Vec::new();
    let mut contour_sides = Vec::new();
    for contour in contours.iter().filter(|contour| contour.points.len() > 2) {
        let open = contour
            .points
            .strip_suffix(&contour.points[..1])
            .unwrap_or(&contour.points);
        let points: Vec<FinePoint> = open.iter().map(|point| point.map(|part| nudger.nudged(part))).collect();
        let weight = match contour.kind {
            ContourKind::Filled => FILL_WEIGHT,
            ContourKind::Stroked => STROKE_WEIGHT,
        };
        contour_sides.push(sides.len()..sides.len() + points.len());
        for (&from, &to) in points.iter().zip(points.iter().cycle().skip(1)) {
            sides.push(Side { from, to, weight });
        }
    }
    if sides.len().saturating_mul(contour_sides.len()) <= MOST_WORK
        && let Some(crossings) = crossings(&sides)
    {
        return Boundary {
            edges: trace(&sides, contour_sides, &crossings),
            has_overlaps: false,
        };
    }
    Boundary {
        edges: turned_alike(&sides),
        has_overlaps: true,
    }
}

/// Knuth's linear congruential generator, so that every run moves points alike.
struct Nudger(u64);

impl Nudger {
    fn nudged(&mut self, coordinate: f64) -> f64 {
        self.0 = self
            .0
            .wrapping_mul(6_364_136_223_846_793_005)
            .wrapping_add(1_442_695_040_888_963_407);
        let share = (self.0 >> 11) as f64 / (1_u64 << 53) as f64;
        coordinate + (share - 0.5) * 2e-4
    }
}

impl Side {
    /// Positive when `point` lies on the hand that the weight is added to.
    fn offset_of(&self, point: FinePoint) -> f64 {
        let Self { from, to, .. } = self;
        (to[0] - from[0]) * (point[1] - from[1]) - (to[1] - from[1]) * (point[0] - from[0])
    }

    fn point_at(&self, along: f64) -> FinePoint {
        [0, 1].map(|axis| self.from[axis] + (self.to[axis] - self.from[axis]) * along)
    }

    fn top(&self) -> f64 {
        self.from[1].min(self.to[1])
    }

    fn bottom(&self) -> f64 {
        self.from[1].max(self.to[1])
    }

    /// Where this side passes from one hand of the line through `other` to the other, and what that does to the winding.
    fn passage(&self, other: &Self) -> Option<Passage> {
        let start = other.offset_of(self.from);
        let end = other.offset_of(self.to);
        (start * end < 0.0).then(|| Passage {
            along: start / (start - end),
            change: other.weight * end.signum() as i64,
        })
    }
}

struct Passage {
    along: f64,
    change: i64,
}

/// Every crossing, once for each of its sides, in the order of a walk along them. None if there are too many.
fn crossings(sides: &[Side]) -> Option<Vec<Crossing>> {
    let mut by_top: Vec<(f64, usize)> = sides.iter().map(Side::top).zip(0..).collect();
    by_top.sort_unstable_by(|(a, _), (b, _)| a.total_cmp(b));
    let mut found = Vec::new();
    let mut work = 0;
    for (rank, &(_, first)) in by_top.iter().enumerate() {
        let bottom = sides[first].bottom();
        for &(_, second) in by_top[rank + 1..].iter().take_while(|(top, _)| *top <= bottom) {
            work += 1;
            if let Some(of_second) = sides[second].passage(&sides[first])
                && let Some(of_first) = sides[first].passage(&sides[second])
            {
                let point = sides[first].point_at(of_first.along);
                for (side, Passage { along, change }) in [(first, of_first), (second, of_second)] {
                    found.push(Crossing {
                        side,
                        along,
                        point,
                        change,
                    });
                }
            }
        }
        if work > MOST_WORK || found.len() > MOST_CROSSINGS {
            return None;
        }
    }
    found.sort_unstable_by(|a, b| a.side.cmp(&b.side).then(a.along.total_cmp(&b.along)));
    Some(found)
}

/// Walks each contour with the winding number of its negative hand, which changes only at crossings.
fn trace(sides: &[Side], contours: Vec<Range<usize>>, crossings: &[Crossing]) -> Vec<[FinePoint; 2]> {
    let mut edges = Vec::new();
    let mut crossings = crossings.iter().peekable();
    for contour in contours {
        let uncrossed = match crossings.peek() {
            Some(next) if next.side == contour.start => next.along,
            _ => 1.0,
        };
        let mut winding = winding_beside(sides, contour.start, uncrossed / 2.0);
        for index in contour {
            let side = &sides[index];
            let mut keep_if_boundary = |from: FinePoint, to: FinePoint, winding: i64| {
                if winding == 0 {
                    edges.push([from, to]);
                } else if winding + side.weight == 0 {
                    edges.push([to, from]);
                }
            };
            let mut from = side.from;
            while let Some(crossing) = crossings.next_if(|next| next.side == index) {
                keep_if_boundary(from, crossing.point, winding);
                from = crossing.point;
                winding += crossing.change;
            }
            keep_if_boundary(from, side.to, winding);
        }
    }
    edges
}

/// The winding number on the negative hand of a side, part of the way along it, by a ray cast upwards.
fn winding_beside(sides: &[Side], index: usize, along: f64) -> i64 {
    let own = &sides[index];
    let point = own.point_at(along);
    let mut winding = if own.to[0] > own.from[0] { 0 } else { -own.weight };
    for other in sides[..index].iter().chain(&sides[index + 1..]) {
        let starts_left = other.from[0] <= point[0];
        let ends_left = other.to[0] <= point[0];
        if starts_left && !ends_left && other.offset_of(point) > 0.0 {
            winding += other.weight;
        } else if ends_left && !starts_left && other.offset_of(point) < 0.0 {
            winding -= other.weight;
        }
    }
    winding
}

/// All the sides, with fills and strokes turned the same way so that they add up.
fn turned_alike(sides: &[Side]) -> Vec<[FinePoint; 2]> {
    let area_of = |weight: i64| -> f64 {
        sides
            .iter()
            .filter(|side| side.weight == weight)
            .map(|side| side.offset_of([0.0; 2]))
            .sum()
    };
    let fill_area = area_of(FILL_WEIGHT);
    let stroke_area = area_of(STROKE_WEIGHT);
    let edge = |side: &Side| {
        let area = if side.weight == FILL_WEIGHT {
            fill_area
        } else {
            stroke_area
        };
        if area < 0.0 {
            [side.to, side.from]
        } else {
            [side.from, side.to]
        }
    };
    sides.iter().map(edge).collect()
}
