//! Points, rectangles and matrices, in pixels with y down.

use std::ops::{Add, Mul, Neg, Sub};

use serde::Serialize;

/// A place, or the way from one place to another.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub(crate) struct Point {
    pub x: f32,
    pub y: f32,
}

/// A rectangle by its top left corner and its size, as a glyph's cell is given.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub(crate) struct Rect {
    pub x: f32,
    pub y: f32,
    pub width: f32,
    pub height: f32,
}

/// A rectangle by its sides, which unions keep exact.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Bounds {
    pub left: f32,
    pub top: f32,
    pub right: f32,
    pub bottom: f32,
}

/// Space kept clear inside each side of a rectangle.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub(crate) struct Insets {
    pub top: f32,
    pub right: f32,
    pub bottom: f32,
    pub left: f32,
}

/// Maps a point to `(sx * x + kx * y + tx, ky * x + sy * y + ty)`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Matrix {
    pub sx: f32,
    pub ky: f32,
    pub kx: f32,
    pub sy: f32,
    pub tx: f32,
    pub ty: f32,
}

impl Point {
    pub const ZERO: Self = Self::new(0.0, 0.0);

    pub const fn new(x: f32, y: f32) -> Self {
        Self { x, y }
    }

    pub fn to_array(self) -> [f32; 2] {
        [self.x, self.y]
    }

    pub fn length(self) -> f32 {
        (self.x * self.x + self.y * self.y).sqrt()
    }

    /// Positive where `other` points clockwise of this.
    pub fn cross(self, other: Self) -> f32 {
        self.x * other.y - self.y * other.x
    }

    /// The point `share` of the way to `other`.
    pub fn towards(self, other: Self, share: f32) -> Self {
        self + (other - self) * share
    }
}

impl From<[f32; 2]> for Point {
    fn from([x, y]: [f32; 2]) -> Self {
        Self { x, y }
    }
}

/// A width and a height in whole pixels.
impl From<[u32; 2]> for Point {
    fn from([width, height]: [u32; 2]) -> Self {
        Self::new(width as f32, height as f32)
    }
}

impl Neg for Point {
    type Output = Self;

    fn neg(self) -> Self {
        Self::new(-self.x, -self.y)
    }
}

impl Add for Point {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self::new(self.x + other.x, self.y + other.y)
    }
}

impl Sub for Point {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self::new(self.x - other.x, self.y - other.y)
    }
}

impl Mul<f32> for Point {
    type Output = Self;

    fn mul(self, factor: f32) -> Self {
        Self::new(self.x * factor, self.y * factor)
    }
}

impl Rect {
    pub const fn new(x: f32, y: f32, width: f32, height: f32) -> Self {
        Self { x, y, width, height }
    }

    /// `[x, y, width, height]`, as files and hosts take it.
    pub fn to_array(self) -> [f32; 4] {
        [self.x, self.y, self.width, self.height]
    }

    /// Its top left corner.
    pub fn origin(self) -> Point {
        Point::new(self.x, self.y)
    }

    pub fn size(self) -> Point {
        Point::new(self.width, self.height)
    }

    /// A rectangle of this size at the origin.
    pub fn of_size(size: Point) -> Self {
        Self::new(0.0, 0.0, size.x, size.y)
    }

    pub fn bounds(self) -> Bounds {
        Bounds {
            left: self.x,
            top: self.y,
            right: self.x + self.width,
            bottom: self.y + self.height,
        }
    }
}

impl From<[f32; 4]> for Rect {
    fn from([x, y, width, height]: [f32; 4]) -> Self {
        Self { x, y, width, height }
    }
}

impl Bounds {
    /// The unit square.
    pub const UNIT: Self = Self {
        left: 0.0,
        top: 0.0,
        right: 1.0,
        bottom: 1.0,
    };

    pub fn at(point: Point) -> Self {
        Self {
            left: point.x,
            top: point.y,
            right: point.x,
            bottom: point.y,
        }
    }

    /// Of a picture of this width and height.
    pub fn of_picture(size: [u32; 2]) -> Self {
        Rect::of_size(size.into()).bounds()
    }

    /// Clockwise from the top left.
    pub fn corners(self) -> [Point; 4] {
        [
            Point::new(self.left, self.top),
            Point::new(self.right, self.top),
            Point::new(self.right, self.bottom),
            Point::new(self.left, self.bottom),
        ]
    }

    pub fn width(self) -> f32 {
        self.right - self.left
    }

    pub fn height(self) -> f32 {
        self.bottom - self.top
    }

    /// How far its furthest side is from the origin.
    #[cfg(feature = "render")]
    #[inline(always)]
    pub fn reach(self) -> f32 {
        (-self.left).max(self.right).max((-self.top).max(self.bottom))
    }

    pub fn centre(self) -> Point {
        Point::new((self.left + self.right) / 2.0, (self.top + self.bottom) / 2.0)
    }

    pub fn to_rect(self) -> Rect {
        Rect::new(self.left, self.top, self.width(), self.height())
    }

    pub fn moved(self, offset: Point) -> Self {
        Self {
            left: self.left + offset.x,
            top: self.top + offset.y,
            right: self.right + offset.x,
            bottom: self.bottom + offset.y,
        }
    }

    /// All that it passes over on the way along `offset`.
    pub fn swept(self, offset: Point) -> Self {
        self.union(self.moved(offset))
    }

    /// With the insets added outside each side.
    pub fn padded(self, padding: Insets) -> Self {
        Self {
            left: self.left - padding.left,
            top: self.top - padding.top,
            right: self.right + padding.right,
            bottom: self.bottom + padding.bottom,
        }
    }

    pub fn union(self, other: Self) -> Self {
        Self {
            left: self.left.min(other.left),
            top: self.top.min(other.top),
            right: self.right.max(other.right),
            bottom: self.bottom.max(other.bottom),
        }
    }

    /// None if they do not meet.
    pub fn intersection(self, other: Self) -> Option<Self> {
        let shared = Self {
            left: self.left.max(other.left),
            top: self.top.max(other.top),
            right: self.right.min(other.right),
            bottom: self.bottom.min(other.bottom),
        };
        (shared.left <= shared.right && shared.top <= shared.bottom).then_some(shared)
    }

    pub fn contains(self, other: Self) -> bool {
        self.left <= other.left && self.top <= other.top && self.right >= other.right && self.bottom >= other.bottom
    }

    /// With `margin` more on each side.
    pub fn grown(self, margin: f32) -> Self {
        Self {
            left: self.left - margin,
            top: self.top - margin,
            right: self.right + margin,
            bottom: self.bottom + margin,
        }
    }

    /// The bounds of this rectangle once `matrix` has moved it.
    #[inline(always)]
    pub fn mapped(self, matrix: Matrix) -> Self {
        let centre = matrix.map(self.centre());
        let half_width = self.width() / 2.0;
        let half_height = self.height() / 2.0;
        let reach_x = matrix.sx.abs() * half_width + matrix.kx.abs() * half_height;
        let reach_y = matrix.ky.abs() * half_width + matrix.sy.abs() * half_height;
        Self {
            left: centre.x - reach_x,
            top: centre.y - reach_y,
            right: centre.x + reach_x,
            bottom: centre.y + reach_y,
        }
    }
}

impl Matrix {
    pub const IDENTITY: Self = Self::placing(Point::ZERO, Point::new(1.0, 1.0));

    /// Maps `p` to `origin + p * scale`.
    pub const fn placing(origin: Point, scale: Point) -> Self {
        Self {
            sx: scale.x,
            ky: 0.0,
            kx: 0.0,
            sy: scale.y,
            tx: origin.x,
            ty: origin.y,
        }
    }

    /// Turns and scales evenly, so that (0, 0) goes to `start` and (1, 0) to `start + run`.
    pub fn along(start: Point, run: Point) -> Self {
        Self {
            sx: run.x,
            ky: run.y,
            kx: -run.y,
            sy: run.x,
            tx: start.x,
            ty: start.y,
        }
    }

    #[inline(always)]
    pub fn map(self, point: Point) -> Point {
        Point::new(
            self.sx * point.x + self.kx * point.y + self.tx,
            self.ky * point.x + self.sy * point.y + self.ty,
        )
    }

    /// Where it takes the way between two points.
    #[inline(always)]
    pub fn map_offset(self, offset: Point) -> Point {
        Point::new(
            self.sx * offset.x + self.kx * offset.y,
            self.ky * offset.x + self.sy * offset.y,
        )
    }

    /// None if it flattens everything.
    pub fn inverse(self) -> Option<Self> {
        let area = self.sx * self.sy - self.kx * self.ky;
        if !area.is_normal() {
            return None;
        }
        let turn_back = Self {
            sx: self.sy / area,
            ky: -self.ky / area,
            kx: -self.kx / area,
            sy: self.sx / area,
            ..Self::IDENTITY
        };
        Some(turn_back.moved(turn_back.map_offset(Point::new(-self.tx, -self.ty))))
    }

    /// This matrix, and then a move by `offset`.
    pub fn moved(self, offset: Point) -> Self {
        Self {
            tx: self.tx + offset.x,
            ty: self.ty + offset.y,
            ..self
        }
    }

    /// The matrix that applies `inner` first, and then this one.
    pub fn after(self, inner: Self) -> Self {
        // In `f64`, since the two products may nearly cancel.
        let dot = |a: f32, x: f32, b: f32, y: f32| (f64::from(a) * f64::from(x) + f64::from(b) * f64::from(y)) as f32;
        Self {
            sx: dot(self.sx, inner.sx, self.kx, inner.ky),
            ky: dot(self.ky, inner.sx, self.sy, inner.ky),
            kx: dot(self.sx, inner.kx, self.kx, inner.sy),
            sy: dot(self.ky, inner.kx, self.sy, inner.sy),
            tx: dot(self.sx, inner.tx, self.kx, inner.ty) + self.tx,
            ty: dot(self.ky, inner.tx, self.sy, inner.ty) + self.ty,
        }
    }

    /// Whether it neither turns nor slants.
    #[inline(always)]
    pub fn is_upright(self) -> bool {
        self.kx == 0.0 && self.ky == 0.0
    }

    /// The most that it stretches anything: its larger singular value.
    pub fn stretch(self) -> f32 {
        let length = |a: f32, b: f32| (a * a + b * b).sqrt();
        (length(self.sx + self.sy, self.ky - self.kx) + length(self.sx - self.sy, self.ky + self.kx)) / 2.0
    }

    /// In the order of SVG's `matrix()`.
    pub fn to_array(self) -> [f32; 6] {
        [self.sx, self.ky, self.kx, self.sy, self.tx, self.ty]
    }
}
