//! Averages the samples of a motion blur. They are premultiplied, so a streak over nothing keeps its colour.

use super::Surface;
use super::area::PixelArea;
use crate::runtime::MotionBlur;
use crate::runtime::draw::Smear;

const _: () = assert!(MotionBlur::MOST_SAMPLES * 255 + MotionBlur::MOST_SAMPLES / 2 <= u16::MAX as u32);

/// Keep one from frame to frame, for its memory.
#[derive(Default)]
pub(super) struct SampleMean {
    sample: Surface,
    /// Four for each pixel of the smear.
    sums: Vec<u16>,
}

impl SampleMean {
    /// Has `draw` draw each sample, by its number, over what `surface` holds under the smear. It leaves `surface` as it is.
    pub fn gather(&mut self, smear: &Smear<'_>, surface: &Surface, mut draw: impl FnMut(u32, &mut Surface)) {
        let area = area_of(smear);
        let columns = area.column_indices();
        let rows = area.row_indices();
        let full_width = surface.size()[0] as usize;
        self.sample.renew(columns.len(), rows.len());
        self.sums.clear();
        self.sums.resize(columns.len() * rows.len() * 4, 0);
        for index in 0..smear.sample_count {
            let under = surface.pixels().chunks_exact(full_width).skip(rows.start);
            for (row, under) in self.sample.rows_mut(&self.sample.area()).zip(under) {
                row.copy_from_slice(&under[columns.clone()]);
            }
            draw(index, &mut self.sample);
            for (sum, part) in self.sums.iter_mut().zip(self.sample.premultiplied_rgba()) {
                *sum += u16::from(*part);
            }
        }
    }

    /// Replaces the smear's pixels with the mean of what was gathered.
    pub fn write(&self, smear: &Smear<'_>, surface: &mut Surface) {
        let area = area_of(smear);
        let columns = area.column_indices();
        let share = 1.0 / smear.sample_count as f32;
        let sums = self.sums.chunks_exact(columns.len() * 4);
        for (row, sums) in surface.rows_mut(&area).zip(sums) {
            let parts: &mut [u8] = bytemuck::cast_slice_mut(&mut row[columns.clone()]);
            for (part, sum) in parts.iter_mut().zip(sums) {
                *part = (f32::from(*sum) * share + 0.5) as u8;
            }
        }
    }
}

fn area_of(smear: &Smear<'_>) -> PixelArea {
    let along = |axis: usize| smear.corner[axis] as i32..(smear.corner[axis] + smear.size[axis]) as i32;
    PixelArea::new(along(0), along(1))
}
