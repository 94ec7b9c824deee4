//! The frame that one thread of an export is working on.

use std::ops::Range;

use super::clip_readers::ClipReaders;
use super::plan::ExportPlan;
use super::{Footage, FrameSource};
use crate::render::{Renderer, Surface};
use crate::runtime::Problem;

type Pixel = [u8; 4];

pub(super) struct ExportFrame<'a> {
    pub index: usize,
    plan: &'a ExportPlan,
    source: Box<dyn FrameSource + 'a>,
    renderer: Renderer,
    surface: Surface,
    /// The frame that `surface` holds.
    drawn: Option<usize>,
    /// Room for the pixels of the frame before.
    before: Vec<u8>,
}

/// A rectangle of a frame.
pub(super) struct Patch {
    pub left: u32,
    pub top: u32,
    pub width: u32,
    pub height: u32,
    pub rgba: Vec<u8>,
}

/// What a patch holds where a pixel stays as it was.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Unchanged {
    Repeated,
    Transparent,
}

impl<'a> ExportFrame<'a> {
    pub fn new(footage: &'a dyn Footage, plan: &'a ExportPlan, clips: &'a ClipReaders) -> Self {
        let [width, height] = plan.size;
        Self {
            index: 0,
            plan,
            source: footage.frame_source(plan.frames.fps, clips),
            renderer: Renderer::new(plan.renderer),
            surface: Surface::new(width, height),
            drawn: None,
            before: Vec::new(),
        }
    }

    /// Draws it, unless that has been done.
    pub fn draw(&mut self) -> Result<(), Problem> {
        self.pixels()?;
        Ok(())
    }

    /// RGBA with straight alpha.
    pub fn pixels(&mut self) -> Result<&[u8], Problem> {
        self.draw_at(self.index)?;
        Ok(self.surface.straight_rgba())
    }

    /// What has been drawn, with premultiplied alpha.
    pub fn surface(&self) -> &Surface {
        &self.surface
    }

    pub fn whole(&mut self) -> Result<Patch, Problem> {
        let [width, height] = self.plan.size;
        Ok(Patch {
            left: 0,
            top: 0,
            width,
            height,
            rgba: self.pixels()?.to_vec(),
        })
    }

    /// The smallest patch, at an even place and never empty, that turns the frame before into this one.
    pub fn changes(&mut self, unchanged: Unchanged) -> Result<Patch, Problem> {
        let Some(earlier) = self.index.checked_sub(1) else {
            return self.whole();
        };
        // Drawing that frame again costs far less than encoding, and keeps the threads independent.
        self.draw_at(earlier)?;
        self.before.clear();
        self.before.extend_from_slice(self.surface.straight_rgba());
        self.draw_at(self.index)?;

        let width = self.plan.size[0] as usize;
        let (old, _) = self.before.as_chunks();
        let (new, _) = self.surface.straight_rgba().as_chunks();
        let (columns, rows) = changed_area(old, new, width);
        let mut pixels = Vec::with_capacity(columns.len() * rows.len());
        for row in rows.clone() {
            let places = row * width + columns.start..row * width + columns.end;
            let pairs = new[places.clone()].iter().zip(&old[places]);
            pixels.extend(pairs.map(|(new, old)| {
                if unchanged == Unchanged::Transparent && new == old {
                    [0; 4]
                } else {
                    *new
                }
            }));
        }
        Ok(Patch {
            left: columns.start as u32,
            top: rows.start as u32,
            width: columns.len() as u32,
            height: rows.len() as u32,
            rgba: pixels.into_flattened(),
        })
    }

    fn draw_at(&mut self, index: usize) -> Result<(), Problem> {
        if self.drawn == Some(index) {
            return Ok(());
        }
        self.drawn = Some(index);
        let time = self.plan.frames.time(index);
        self.surface.repaint(self.plan.background, |surface| {
            self.source.draw(time, self.plan.view, &mut self.renderer, surface)
        })
    }
}

/// The columns and rows that hold every difference. Both start at an even place, and neither is empty.
fn changed_area(old: &[Pixel], new: &[Pixel], width: usize) -> (Range<usize>, Range<usize>) {
    let mut left = width;
    let mut right = 0;
    let mut rows: Option<Range<usize>> = None;
    for (y, (old, new)) in old.chunks(width).zip(new.chunks(width)).enumerate() {
        if old != new {
            left = (0..left).find(|&x| old[x] != new[x]).unwrap_or(left);
            right = (right..width).rfind(|&x| old[x] != new[x]).map_or(right, |x| x + 1);
            rows = Some(rows.map_or(y, |rows| rows.start)..y + 1);
        }
    }
    match rows {
        Some(rows) => (left / 2 * 2..right, rows.start / 2 * 2..rows.end),
        None => (0..1, 0..1),
    }
}
