//! The frame that one thread of an export is working on.

use super::clip_readers::ClipReaders;
use super::patch::{CLEAR, Patch, Pixel};
use super::plan::ExportPlan;
use super::{Footage, FrameSource};
use crate::render::{Renderer, Surface};
use crate::runtime::Problem;

pub(super) struct ExportFrame<'a> {
    pub index: usize,
    plan: &'a ExportPlan,
    source: Box<dyn FrameSource + 'a>,
    renderer: Renderer,
    surface: Surface,
    /// The frame that `surface` holds.
    drawn: Option<usize>,
    /// Room for the pixels of the frame before.
    before: Vec<Pixel>,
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

    /// The smallest patch that turns the frame before into this one, with its corner at a multiple of `grid`.
    pub fn changes(&mut self, grid: usize) -> Result<Patch, Problem> {
        self.changes_at(self.index, grid)
    }

    /// The smallest patch that turns this frame into the next. None for the last.
    pub fn next_changes(&mut self) -> Result<Option<Patch>, Problem> {
        let next = Some(self.index + 1).filter(|next| *next < self.plan.frames.count);
        next.map(|next| self.changes_at(next, 1)).transpose()
    }

    fn changes_at(&mut self, index: usize, grid: usize) -> Result<Patch, Problem> {
        let width = self.plan.size[0] as usize;
        let Some(earlier) = index.checked_sub(1) else {
            return Ok(Patch::whole(self.pixels()?.as_chunks().0, width));
        };
        // Drawing that frame again costs far less than encoding, and keeps the threads independent.
        self.draw_at(earlier)?;
        self.before.clear();
        self.before
            .extend_from_slice(self.surface.straight_rgba().as_chunks().0);
        self.draw_at(index)?;
        Ok(Patch::between(
            &self.before,
            self.surface.straight_rgba().as_chunks().0,
            width,
            grid,
        ))
    }

    /// The smallest patch that turns a transparent picture into this frame.
    pub fn changes_from_blank(&mut self) -> Result<Patch, Problem> {
        self.draw_at(self.index)?;
        let (now, _) = self.surface.straight_rgba().as_chunks();
        self.before.clear();
        self.before.resize(now.len(), CLEAR);
        Ok(Patch::between(&self.before, now, self.plan.size[0] as usize, 1))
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
