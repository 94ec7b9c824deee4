//! A value for each pixel of a rectangle, and the two things that a blur does to those.

use std::ops::Range;

use crate::render::area::PixelArea;

/// How many sums are worked out at once, in registers.
const BATCH: usize = 64;

/// Row by row from the top.
pub(super) struct Plane<T> {
    pub area: PixelArea,
    pub values: Vec<T>,
}

impl<T: Copy + Default> Plane<T> {
    #[inline(always)]
    pub fn new(area: PixelArea) -> Self {
        Self {
            values: vec![T::default(); area.columns.len() * area.rows.len()],
            area,
        }
    }

    #[inline(always)]
    pub fn place_of(&self, x: i32, y: i32) -> usize {
        (y - self.area.rows.start) as usize * self.area.columns.len() + (x - self.area.columns.start) as usize
    }

    /// The `wanted` part at twice the resolution, less a pixel on each side. `quarter` gives the value a quarter of the
    /// way from one to another.
    #[inline(always)]
    pub fn doubled(&self, wanted: &PixelArea, quarter: impl Fn(T, T) -> T) -> Self {
        let PixelArea { columns, rows } = self.area.within(wanted);
        let twice = |range: &Range<i32>| 2 * range.start + 1..2 * range.end - 1;
        let mut doubled = Self::new(PixelArea::new(twice(&columns), twice(&rows)));
        if doubled.values.is_empty() {
            return doubled;
        }
        let width = doubled.area.columns.len();
        let mut upper = vec![T::default(); width];
        let mut lower = upper.clone();
        let mut targets = doubled.values.chunks_exact_mut(2 * width);
        for y in rows.clone() {
            let source = &self.values[self.place_of(columns.start, y)..][..columns.len()];
            let neighbours = source.iter().zip(&source[1..]);
            for (pair, (left, right)) in lower.as_chunks_mut::<2>().0.iter_mut().zip(neighbours) {
                *pair = [quarter(*left, *right), quarter(*right, *left)];
            }
            if y > rows.start
                && let Some(two_rows) = targets.next()
            {
                let (first, second) = two_rows.split_at_mut(width);
                for ((first, second), (above, below)) in first.iter_mut().zip(second).zip(upper.iter().zip(&lower)) {
                    *first = quarter(*above, *below);
                    *second = quarter(*below, *above);
                }
            }
            std::mem::swap(&mut upper, &mut lower);
        }
        doubled
    }
}

impl Plane<f32> {
    /// `values` under the weights of two bells, across and down. A row runs on into the next, so only what lies further
    /// from the sides than a bell reaches is right, unless there is nothing near them.
    #[inline(always)]
    pub fn blurred(area: PixelArea, values: impl Iterator<Item = f32>, [across, down]: &[Vec<f32>; 2]) -> Self {
        let width = area.columns.len();
        let count = width * area.rows.len();
        let whole_batches = count.next_multiple_of(BATCH);
        let side_margin = across.len() - 1;
        let top_margin = (down.len() - 1) * width;

        let mut sharp = vec![0.0; whole_batches + 2 * side_margin];
        for (target, value) in sharp[side_margin..].iter_mut().zip(values) {
            *target = value;
        }
        let mut smeared = vec![0.0; whole_batches + 2 * top_margin];
        spread(&sharp, across, 1, &mut smeared[top_margin..][..whole_batches]);
        let mut values = sharp;
        spread(&smeared, down, width, &mut values[..whole_batches]);
        values.truncate(count);
        Self { area, values }
    }
}

/// Blurs along the axis whose neighbours are `stride` apart. `source` has as much more at each end as the bell reaches.
#[inline(always)]
fn spread(source: &[f32], bell: &[f32], stride: usize, sums: &mut [f32]) {
    let margin = (bell.len() - 1) * stride;
    for (number, target) in sums.as_chunks_mut::<BATCH>().0.iter_mut().enumerate() {
        let middle = margin + number * BATCH;
        let mut batch = [0.0; BATCH];
        for (sum, value) in batch.iter_mut().zip(&source[middle..][..BATCH]) {
            *sum = value * bell[0];
        }
        for (distance, weight) in bell.iter().enumerate().skip(1) {
            let before = &source[middle - distance * stride..][..BATCH];
            let after = &source[middle + distance * stride..][..BATCH];
            for i in 0..BATCH {
                batch[i] += (before[i] + after[i]) * weight;
            }
        }
        *target = batch;
    }
}
