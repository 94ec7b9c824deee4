//! A rectangle of a frame, beside the same rectangle of the frame before.

use std::ops::Range;

/// RGBA with straight alpha.
pub(super) type Pixel = [u8; 4];

pub(super) const CLEAR: Pixel = [0; 4];

/// It is never empty.
pub(super) struct Patch<T = Pixel> {
    pub left: usize,
    pub top: usize,
    pub width: usize,
    pub height: usize,
    /// Row by row from the top.
    pub now: Vec<T>,
    /// None for a first frame.
    pub before: Option<Vec<T>>,
}

/// Some columns of some rows.
struct Area {
    columns: Range<usize>,
    rows: Range<usize>,
}

impl<T: Copy + PartialEq> Patch<T> {
    /// A picture with nothing before it.
    pub fn whole(now: &[T], width: usize) -> Self {
        let area = Area {
            columns: 0..width,
            rows: 0..now.len() / width,
        };
        area.cut(now, None, width)
    }

    /// The least that holds every difference between two pictures, and whose corner is at a multiple of `grid`.
    pub fn between(before: &[T], now: &[T], width: usize, grid: usize) -> Self {
        let Area { columns, rows } = Area::of_differences(before.chunks(width), now.chunks(width));
        let area = Area {
            columns: columns.start / grid * grid..columns.end,
            rows: rows.start / grid * grid..rows.end,
        };
        area.cut(now, Some(before), width)
    }

    pub fn changes_nothing(&self) -> bool {
        self.before.as_ref() == Some(&self.now)
    }

    /// Without the sides on which nothing has changed.
    pub fn trimmed(self) -> Self {
        let Some(before) = &self.before else { return self };
        let inner = Self::between(before, &self.now, self.width, 1);
        Self {
            left: self.left + inner.left,
            top: self.top + inner.top,
            ..inner
        }
    }

    /// `change` is given each value with its column and row in the frame.
    pub fn map<U>(&self, mut change: impl FnMut(T, usize, usize) -> U) -> Patch<U> {
        let mut map_all = |values: &Vec<T>| {
            let mut mapped = Vec::with_capacity(values.len());
            for (row, y) in values.chunks(self.width).zip(self.top..) {
                mapped.extend(row.iter().zip(self.left..).map(|(value, x)| change(*value, x, y)));
            }
            mapped
        };
        Patch {
            left: self.left,
            top: self.top,
            width: self.width,
            height: self.height,
            now: map_all(&self.now),
            before: self.before.as_ref().map(map_all),
        }
    }

    /// What it holds now, but `blank` wherever that is as it was. None for a first frame.
    pub fn changes_on(&self, blank: T) -> Option<Vec<T>> {
        let pairs = self.now.iter().zip(self.before.as_ref()?);
        Some(
            pairs
                .map(|(now, before)| if now == before { blank } else { *now })
                .collect(),
        )
    }
}

impl Patch {
    /// A picture that gives this frame when it is blended over the last. None unless all that changes is opaque.
    pub fn overlay(&self) -> Option<Vec<Pixel>> {
        let mut pairs = self.now.iter().zip(self.before.as_ref()?);
        if !pairs.all(|(now, before)| now[3] == u8::MAX || now == before) {
            return None;
        }
        self.changes_on(CLEAR)
    }
}

impl Area {
    /// One pixel if there are none.
    fn of_differences<'a, T: PartialEq + 'a>(
        before: impl Iterator<Item = &'a [T]>,
        now: impl Iterator<Item = &'a [T]>,
    ) -> Self {
        let mut left = usize::MAX;
        let mut right = 0;
        let mut rows: Option<Range<usize>> = None;
        for (y, (old, new)) in before.zip(now).enumerate() {
            if old != new {
                left = (0..left.min(new.len())).find(|&x| old[x] != new[x]).unwrap_or(left);
                right = (right..new.len()).rfind(|&x| old[x] != new[x]).map_or(right, |x| x + 1);
                rows = Some(rows.map_or(y, |rows| rows.start)..y + 1);
            }
        }
        match rows {
            Some(rows) => Self {
                columns: left..right,
                rows,
            },
            None => Self {
                columns: 0..1,
                rows: 0..1,
            },
        }
    }

    fn cut<T: Copy>(&self, now: &[T], before: Option<&[T]>, width: usize) -> Patch<T> {
        let cut = |picture: &[T]| {
            let mut values = Vec::with_capacity(self.columns.len() * self.rows.len());
            for row in self.rows.clone() {
                values.extend_from_slice(&picture[row * width..][self.columns.clone()]);
            }
            values
        };
        Patch {
            left: self.columns.start,
            top: self.rows.start,
            width: self.columns.len(),
            height: self.rows.len(),
            now: cut(now),
            before: before.map(cut),
        }
    }
}
