//! Where each glyph rests on the canvas.

use std::ops::Range;

use super::{Bounds, Column, GlyphClass, Glyphs, Matrix, Point, Rect, TextPath};

/// The layout of a baked scene, in canvas pixels.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Layout {
    pub width: u32,
    pub height: u32,
    /// Each glyph's, in logical order: its advance by its font's ascent plus descent.
    pub cells: Vec<Rect>,
    /// In logical order. Every glyph is on exactly one.
    pub lines: Vec<Line>,
    /// The first glyph of each page. It starts with 0, and pages share the canvas.
    pub pages: Vec<u32>,
    /// Each glyph's bidi level (UAX #9): odd ones run from right to left.
    pub levels: Column<u8>,
    /// What the lines are bent onto. The cells and lines are as they would be without it.
    pub path: Option<TextPath>,
}

/// One laid-out line.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Line {
    /// One past its last glyph.
    pub end: u32,
    pub top: f32,
    pub height: f32,
    pub baseline: f32,
    /// The point of the line that stays still when it grows: 0 is its left end and 1 its right.
    pub anchor: f32,
}

impl Layout {
    /// Bounds of the cells that are not white space. None if there are none.
    pub fn inked_cells(&self, glyphs: &Glyphs) -> Option<Bounds> {
        self.inked_cells_among(glyphs, 0..self.cells.len())
    }

    pub fn inked_cells_among(&self, glyphs: &Glyphs, among: Range<usize>) -> Option<Bounds> {
        let inked = among.filter(|glyph| !glyphs.classes[*glyph].is(GlyphClass::WHITESPACE));
        inked.map(|glyph| self.resting_bounds(glyph)).reduce(Bounds::union)
    }

    /// From a glyph's cell, with the origin at its top left corner, to its place at rest.
    pub fn resting_matrix(&self, glyph: usize) -> Matrix {
        let cell = self.cells[glyph];
        match &self.path {
            Some(path) => path.place(glyph, self.line_of(glyph), cell, 0.0).matrix,
            None => Matrix::IDENTITY.moved(cell.origin()),
        }
    }

    /// The bounds of a glyph's cell at rest, as a path has turned it.
    pub fn resting_bounds(&self, glyph: usize) -> Bounds {
        let cell = self.cells[glyph];
        match self.path {
            Some(_) => Rect::of_size(cell.size()).bounds().mapped(self.resting_matrix(glyph)),
            None => cell.bounds(),
        }
    }

    /// A glyph's cell as hosts read it. On a path it has its middle in the right place, but is upright.
    pub fn resting_cell(&self, glyph: usize) -> Rect {
        let cell = self.cells[glyph];
        if self.path.is_none() {
            return cell;
        }
        let corner = self.resting_matrix(glyph).map(cell.size() * 0.5) + cell.size() * -0.5;
        Rect::new(corner.x, corner.y, cell.width, cell.height)
    }

    /// The line number of each glyph.
    pub fn line_numbers(&self) -> Vec<u32> {
        let mut numbers = Vec::with_capacity(self.cells.len());
        for (number, line) in self.lines.iter().enumerate() {
            numbers.resize(line.end as usize, number as u32);
        }
        numbers
    }

    /// The number of the line that a glyph is on.
    pub fn line_of(&self, glyph: usize) -> usize {
        self.lines.partition_point(|line| line.end as usize <= glyph)
    }

    /// The same layout, somewhere else on the canvas.
    pub fn moved(&self, offset: Point) -> Self {
        let mut moved = self.clone();
        for cell in &mut moved.cells {
            cell.x += offset.x;
            cell.y += offset.y;
        }
        for line in &mut moved.lines {
            line.top += offset.y;
            line.baseline += offset.y;
        }
        if let Some(path) = &mut moved.path {
            path.move_by(offset);
        }
        moved
    }

    /// The canvas's width and height.
    pub fn size(&self) -> [u32; 2] {
        [self.width, self.height]
    }

    /// The glyphs of the line with that number.
    pub fn line_glyphs(&self, number: usize) -> Range<usize> {
        let start = self.lines[..number].last().map_or(0, |before| before.end);
        start as usize..self.lines[number].end as usize
    }
}

/// Whether text at a bidi level runs from right to left.
pub(crate) fn is_right_to_left(level: u8) -> bool {
    level % 2 == 1
}

/// Fills `order` with a line's glyphs from left to right, by rule L2 of UAX #9.
pub(crate) fn visual_order(glyphs: Range<usize>, level_of: impl Fn(usize) -> u8, order: &mut Vec<usize>) {
    order.clear();
    order.extend(glyphs.clone());
    let highest = glyphs.map(&level_of).max().unwrap_or(0);
    for level in (1..=highest).rev() {
        for run in order.split_mut(|&glyph| level_of(glyph) < level) {
            run.reverse();
        }
    }
}
