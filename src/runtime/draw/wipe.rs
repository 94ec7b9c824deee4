//! The `wipe` and `sweep` channels, which each pick a part of a glyph's ink.

use crate::runtime::{Bounds, Channel, GlyphValues, Matrix, Paint, Point, Rect};

/// An edge within this share of the ink's own end cuts nothing.
const NEAR: f32 = 1e-4;

/// Where an edge that cuts nothing is put.
const FAR: f32 = 1e12;

/// The points `p` for which `axis · p` lies between `from` and `to`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Band {
    pub axis: Point,
    /// The middle of each edge.
    pub from: f32,
    pub to: f32,
    /// How wide each edge is. Across it, what shows changes evenly.
    pub softness: f32,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Wipe {
    Whole,
    Part(Band),
    Nothing,
}

/// Where some ink starts along an axis, and how far it goes.
#[derive(Clone, Copy, Debug)]
pub(crate) struct InkExtent {
    pub start: f32,
    pub length: f32,
}

impl Band {
    /// The same band once `matrix` has moved it. None if that flattens it.
    pub fn mapped(self, matrix: Matrix) -> Option<Self> {
        let back = matrix.inverse()?;
        let shift = self.axis.x * back.tx + self.axis.y * back.ty;
        Some(Self {
            axis: Point::new(
                self.axis.x * back.sx + self.axis.y * back.ky,
                self.axis.x * back.kx + self.axis.y * back.sy,
            ),
            from: self.from - shift,
            to: self.to - shift,
            softness: self.softness,
        })
    }

    /// The two whose overlap is a rectangle: the one between its top and bottom, and the one between its sides.
    pub(super) fn around(area: Bounds) -> [Self; 2] {
        let between = |axis: Point, from: f32, to: f32| Self {
            axis,
            from,
            to,
            softness: 0.0,
        };
        [
            between(Point::new(0.0, 1.0), area.top, area.bottom),
            between(Point::new(1.0, 0.0), area.left, area.right),
        ]
    }

    /// Whether all of a rectangle shows.
    pub(super) fn holds(self, rect: Rect) -> bool {
        let extent = InkExtent::along(self.axis, rect.bounds());
        let edge_reach = self.softness / 2.0;
        extent.start >= self.from + edge_reach && extent.start + extent.length <= self.to - edge_reach
    }

    /// Whether no edge of the two is further than `distance` from the other's.
    pub(super) fn is_near(self, other: Self, distance: f32) -> bool {
        let gaps = [
            self.from - other.from,
            self.to - other.to,
            self.softness - other.softness,
        ];
        (self.axis - other.axis).to_array().iter().all(|gap| gap.abs() < NEAR)
            && gaps.iter().all(|gap| gap.abs() < distance)
    }

    /// With edges no narrower than one unit of its coordinates, which smooths them where those are pixels.
    #[cfg(feature = "render")]
    pub fn smoothed(self) -> Self {
        Self {
            softness: self.softness.max(self.axis.x.hypot(self.axis.y)),
            ..self
        }
    }

    /// How much shows at a point, from 0 to 1. Its softness must be above 0.
    #[cfg(feature = "render")]
    #[inline(always)]
    pub fn share_at(self, point: Point) -> f32 {
        let place = self.axis.x * point.x + self.axis.y * point.y;
        let inside_start = ((place - self.from) / self.softness).clamp(-0.5, 0.5);
        let inside_end = ((self.to - place) / self.softness).clamp(-0.5, 0.5);
        (inside_start + inside_end).max(0.0)
    }
}

impl Wipe {
    /// `start` is the first of the band's four channels. `ink` and `is_right_to_left` are asked for only where it cuts.
    #[inline(always)]
    pub fn of(
        values: GlyphValues<'_>,
        start: Channel,
        ink: impl FnOnce() -> Bounds,
        is_right_to_left: impl FnOnce() -> bool,
    ) -> Self {
        let part = |place: usize| values.get(Channel::ALL[start.index() + place]);
        let from = part(0);
        let to = part(1);
        if from <= NEAR && to >= 1.0 - NEAR {
            return Self::Whole;
        }
        if to <= from || to <= 0.0 || from >= 1.0 {
            return Self::Nothing;
        }
        let axis = wipe_axis(part(2), is_right_to_left());
        let extent = InkExtent::along(axis, ink());
        let softness = part(3).max(0.0);
        // A soft edge starts and ends outside the ink, so that 0 and 1 still mean none of it and all.
        let edge = |share: f32| extent.start + extent.length * (share * (1.0 + softness) - softness / 2.0);
        Self::Part(Band {
            axis,
            from: if from > NEAR { edge(from) } else { -FAR },
            to: if to < 1.0 - NEAR { edge(to) } else { FAR },
            softness: softness * extent.length,
        })
    }

    pub fn band(self) -> Option<Band> {
        match self {
            Self::Part(band) => Some(band),
            Self::Whole | Self::Nothing => None,
        }
    }
}

impl InkExtent {
    pub fn along(axis: Point, ink: Bounds) -> Self {
        let across = (axis.x * ink.left).min(axis.x * ink.right);
        let down = (axis.y * ink.top).min(axis.y * ink.bottom);
        Self {
            start: across + down,
            length: axis.x.abs() * ink.width() + axis.y.abs() * ink.height(),
        }
    }
}

/// The way that a wipe goes. 0 degrees is the reading direction, and 90 is down.
pub(crate) fn wipe_axis(angle: f32, is_right_to_left: bool) -> Point {
    let (sin, cos) = (angle % 360.0).to_radians().sin_cos();
    Point::new(if is_right_to_left { -cos } else { cos }, sin)
}

/// What a wipe crosses, in a glyph's cell: its figure with its outlines and its side, and the whole cell where it has a bar.
pub(crate) fn ink_of(figure: Option<Bounds>, paint: &Paint, cell: Rect) -> Option<Bounds> {
    let bars = (!paint.bars.is_empty()).then(|| Rect::of_size(cell.size()).bounds());
    let ink = figure.into_iter().chain(bars).reduce(Bounds::union)?;
    let side = paint.extrusion.map_or(Point::ZERO, |side| side.offset);
    Some(ink.grown(paint.outline_width()).swept(side))
}
