//! A rectangle of whole pixels.

use std::ops::Range;

use super::lanes::{max, min};
use crate::runtime::Bounds;

/// Places further out than this are moved in to it, so that sums of them cannot overflow.
const FURTHEST: f32 = 1e8;

#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct PixelArea {
    pub columns: Range<i32>,
    pub rows: Range<i32>,
}

impl PixelArea {
    pub const EMPTY: Self = Self::new(0..0, 0..0);

    pub const fn new(columns: Range<i32>, rows: Range<i32>) -> Self {
        Self { columns, rows }
    }

    /// The pixels that `bounds` reach into.
    #[inline(always)]
    pub fn around(bounds: Bounds) -> Self {
        // SAFETY: the place is clamped into range, and `max` turns NaN into a number.
        let whole = |place: f32| unsafe { min(max(place, -FURTHEST), FURTHEST).floor().to_int_unchecked::<i32>() };
        Self::new(
            whole(bounds.left)..whole(bounds.right) + 1,
            whole(bounds.top)..whole(bounds.bottom) + 1,
        )
    }

    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        self.columns.is_empty() || self.rows.is_empty()
    }

    pub fn pixel_count(&self) -> usize {
        self.columns.len() * self.rows.len()
    }

    pub fn grown(&self, margin: i32) -> Self {
        let grow = |range: &Range<i32>| range.start - margin..range.end + margin;
        Self::new(grow(&self.columns), grow(&self.rows))
    }

    #[inline(always)]
    pub fn within(&self, other: &Self) -> Self {
        let shared = |own: &Range<i32>, other: &Range<i32>| own.start.max(other.start)..own.end.min(other.end);
        Self::new(shared(&self.columns, &other.columns), shared(&self.rows, &other.rows))
    }

    #[inline(always)]
    pub fn meets(&self, other: &Self) -> bool {
        !self.within(other).is_empty()
    }

    /// The least that holds both.
    pub fn union(&self, other: &Self) -> Self {
        if self.is_empty() {
            return other.clone();
        }
        if other.is_empty() {
            return self.clone();
        }
        let both = |own: &Range<i32>, other: &Range<i32>| own.start.min(other.start)..own.end.max(other.end);
        Self::new(both(&self.columns, &other.columns), both(&self.rows, &other.rows))
    }

    /// For an area that lies on a surface.
    #[inline(always)]
    pub fn column_indices(&self) -> Range<usize> {
        self.columns.start as usize..self.columns.end as usize
    }

    #[inline(always)]
    pub fn row_indices(&self) -> Range<usize> {
        self.rows.start as usize..self.rows.end as usize
    }
}
