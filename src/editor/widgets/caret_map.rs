//! Where the caret can stand in a laid-out text, in any direction. Places in the text are in bytes.

use std::ops::Range;
use std::sync::Arc;

use egui::{Pos2, Rect, pos2};

use super::camera::cell_rect;
use crate::runtime::{Layout, is_right_to_left};

/// One page of a layout. All that it gives is as if the lines were straight.
pub(crate) struct CaretMap {
    layout: Arc<Layout>,
    /// Where each glyph starts in the text, and then where the text ends. The caret cannot stand before a glyph that
    /// shares the next one's start.
    starts: Vec<usize>,
    lines: Range<usize>,
    /// The glyphs before which it may stand. The last may be one past the page's own.
    reach: Range<usize>,
}

/// Whether the caret can stand after a page's last glyph.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum PageEnd {
    Open,
    /// That glyph is a line break or a blank that stands for the end, or the place after it is on the next page.
    Closed,
}

/// A place for the caret.
#[derive(Clone, Copy)]
struct CaretStop {
    x: f32,
    byte: usize,
}

/// A line, with the glyphs before which the caret may stand on it.
struct CaretLine {
    top: f32,
    bottom: f32,
    is_right_to_left: bool,
    glyphs: Range<usize>,
}

impl CaretMap {
    /// `page` holds at least one glyph.
    pub fn new(layout: Arc<Layout>, starts: Vec<usize>, page: Range<usize>, end: PageEnd) -> Self {
        Self {
            lines: layout.line_of(page.start)..layout.line_of(page.end - 1) + 1,
            reach: page.start..page.end + usize::from(end == PageEnd::Open),
            layout,
            starts,
        }
    }

    pub fn layout(&self) -> &Arc<Layout> {
        &self.layout
    }

    /// From the page's first caret place to its last.
    pub fn bytes(&self) -> Range<usize> {
        self.starts[self.reach.start]..self.starts[self.reach.end - 1]
    }

    pub fn glyphs(&self) -> Range<usize> {
        self.reach.start..self.layout.line_glyphs(self.lines.end - 1).end
    }

    fn glyph_at(&self, byte: usize) -> usize {
        let later = self.starts[self.reach.clone()].partition_point(|start| *start <= byte);
        self.reach.start + later.saturating_sub(1)
    }

    /// The page's line of this number, or else its nearest.
    fn line(&self, number: usize) -> CaretLine {
        let number = number.clamp(self.lines.start, self.lines.end - 1);
        let line = self.layout.lines[number];
        let mut glyphs = self.layout.line_glyphs(number);
        // A line runs the way of its lowest level, which its spaces at the end have too.
        let lowest_level = glyphs.clone().map(|glyph| self.layout.levels.at(glyph)).min();
        if number + 1 == self.lines.end {
            glyphs.end = self.reach.end;
        }
        CaretLine {
            top: line.top,
            bottom: line.top + line.height,
            is_right_to_left: lowest_level.is_some_and(is_right_to_left),
            glyphs,
        }
    }

    fn line_of(&self, glyph: usize) -> CaretLine {
        self.line(self.layout.line_of(glyph))
    }

    /// The caret before a glyph stands at the trailing edge of the glyph before, so it follows what was just typed.
    fn beside(glyph: usize, line: &CaretLine) -> usize {
        glyph.saturating_sub(1).max(line.glyphs.start)
    }

    fn caret_x(&self, glyph: usize, line: &CaretLine) -> f32 {
        let beside = Self::beside(glyph, line);
        let cell = cell_rect(self.layout.cells[beside]);
        let is_left_to_right = !is_right_to_left(self.layout.levels.at(beside));
        if (beside < glyph) == is_left_to_right {
            cell.right()
        } else {
            cell.left()
        }
    }

    /// A rectangle of no width.
    pub fn caret(&self, byte: usize) -> Rect {
        let glyph = self.glyph_at(byte);
        let line = self.line_of(glyph);
        let x = self.caret_x(glyph, &line);
        Rect::from_min_max(pos2(x, line.top), pos2(x, line.bottom))
    }

    /// The glyph at whose edge the caret stands.
    pub fn glyph_beside(&self, byte: usize) -> usize {
        let glyph = self.glyph_at(byte);
        Self::beside(glyph, &self.line_of(glyph))
    }

    /// A line's caret places from left to right.
    fn stops(&self, line: &CaretLine) -> Vec<CaretStop> {
        let mut stops = Vec::new();
        for glyph in line.glyphs.clone() {
            let byte = self.starts[glyph];
            if glyph + 1 == self.reach.end || self.starts[glyph + 1] != byte {
                let x = self.caret_x(glyph, line);
                stops.push(CaretStop { x, byte });
            }
        }
        // The sort keeps the order of places that coincide.
        if line.is_right_to_left {
            stops.reverse();
        }
        stops.sort_by(|a, b| a.x.total_cmp(&b.x));
        stops
    }

    /// The caret place nearest to a point.
    pub fn byte_at(&self, point: Pos2) -> usize {
        let lines = &self.layout.lines[self.lines.clone()];
        let above = lines.partition_point(|line| line.top + line.height <= point.y);
        self.byte_on(&self.line(self.lines.start + above), point.x)
    }

    fn byte_on(&self, line: &CaretLine, x: f32) -> usize {
        let gap = |stop: &CaretStop| (stop.x - x).abs();
        let stops = self.stops(line);
        let nearest = stops.iter().min_by(|a, b| gap(a).total_cmp(&gap(b)));
        nearest.map_or(self.starts[line.glyphs.start], |stop| stop.byte)
    }

    /// The place nearest to `x` on the next line or the one before. None at the page's top or foot.
    pub fn step_line(&self, byte: usize, x: f32, downwards: bool) -> Option<usize> {
        let number = self.layout.line_of(self.glyph_at(byte)).min(self.lines.end - 1);
        let beside = if downwards { number + 1 } else { number.checked_sub(1)? };
        self.lines
            .contains(&beside)
            .then(|| self.byte_on(&self.line(beside), x))
    }

    /// One place to the right or left on the screen, and from a line's edge on to the next or the one before. None at
    /// the page's edge.
    pub fn step(&self, byte: usize, rightwards: bool) -> Option<usize> {
        let glyph = self.glyph_at(byte);
        let byte = self.starts[glyph];
        let line = self.line_of(glyph);
        let stops = self.stops(&line);
        let here = stops.iter().position(|stop| stop.byte == byte).unwrap_or(0);
        let beside = if rightwards {
            Some(here + 1)
        } else {
            here.checked_sub(1)
        };
        if let Some(stop) = beside.and_then(|index| stops.get(index)) {
            return Some(stop.byte);
        }
        if rightwards != line.is_right_to_left {
            return self.starts[line.glyphs.end..self.reach.end].first().copied();
        }
        let earlier = &self.starts[self.reach.start..line.glyphs.start];
        earlier
            .iter()
            .copied()
            .rfind(|start| *start < self.starts[line.glyphs.start])
    }

    pub fn is_right_to_left(&self, byte: usize) -> bool {
        self.line_of(self.glyph_at(byte)).is_right_to_left
    }

    /// From the first caret place to the last, on the line that holds `byte`.
    pub fn line_around(&self, byte: usize) -> Range<usize> {
        let glyphs = self.line_of(self.glyph_at(byte)).glyphs;
        self.starts[glyphs.start]..self.starts[glyphs.end - 1]
    }

    /// Each glyph in a stretch of the text, with its cell as tall as its line.
    pub fn covered_cells(&self, range: Range<usize>) -> impl Iterator<Item = (usize, Rect)> {
        let page = self.glyphs();
        let glyphs_until = |byte: usize| self.starts.partition_point(|start| *start <= byte).saturating_sub(1);
        (glyphs_until(range.start).max(page.start)..glyphs_until(range.end).min(page.end)).map(|glyph| {
            let line = self.layout.lines[self.layout.line_of(glyph)];
            let across = cell_rect(self.layout.cells[glyph]).x_range();
            (glyph, Rect::from_x_y_ranges(across, line.top..=line.top + line.height))
        })
    }

    /// The rectangles that cover a stretch of the text, of which mixed directions can make several on a line.
    pub fn cover(&self, range: Range<usize>) -> Vec<Rect> {
        let mut rects: Vec<Rect> = Vec::new();
        for (_, rect) in self.covered_cells(range).filter(|(_, rect)| rect.width() > 0.0) {
            match rects.last_mut() {
                Some(last) if last.top() == rect.top() && last.expand(0.6).intersects(rect) => *last = last.union(rect),
                _ => rects.push(rect),
            }
        }
        rects
    }
}
