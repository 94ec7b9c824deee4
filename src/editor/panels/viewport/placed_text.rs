//! Where the letters of the text that is being typed in are on the screen.

use std::ops::Range;

use egui::{Pos2, Rect, pos2};

use crate::editor::widgets::{CanvasCamera, CaretMap, cell_rect};
use crate::runtime::{Bounds, Matrix, Point};

/// Points around the letters in which a click still places the caret.
const MARGIN: f32 = 10.0;

pub(super) struct PlacedText<'a> {
    pub map: &'a CaretMap,
    /// From its layout.
    pub to_canvas: Matrix,
    pub camera: CanvasCamera,
}

fn corners_of(rect: Rect) -> [Pos2; 4] {
    [
        rect.left_top(),
        rect.right_top(),
        rect.right_bottom(),
        rect.left_bottom(),
    ]
}

fn mapped(matrix: Matrix, point: Pos2) -> Pos2 {
    let mapped = matrix.map(Point::new(point.x, point.y));
    pos2(mapped.x, mapped.y)
}

impl PlacedText<'_> {
    fn on_screen(&self, point: Pos2) -> Pos2 {
        self.camera.to_screen(mapped(self.to_canvas, point))
    }

    fn in_layout(&self, pointer: Pos2) -> Option<Pos2> {
        Some(mapped(self.to_canvas.inverse()?, self.camera.to_canvas(pointer)))
    }

    /// From where a glyph would be on a straight line to where a path has put it.
    fn bend(&self, glyph: usize) -> Matrix {
        let layout = self.map.layout();
        let into_cell = Matrix::IDENTITY.moved(-layout.cells[glyph].origin());
        layout.resting_matrix(glyph).after(into_cell)
    }

    /// Its top and its foot.
    pub fn caret(&self, byte: usize) -> [Pos2; 2] {
        let bend = self.bend(self.map.glyph_beside(byte));
        let caret = self.map.caret(byte);
        [caret.left_top(), caret.left_bottom()].map(|end| self.on_screen(mapped(bend, end)))
    }

    /// The shapes that cover a stretch of the text, each clockwise from its top left corner.
    pub fn cover(&self, range: Range<usize>) -> Vec<[Pos2; 4]> {
        let placed = |rect: Rect, bend: Matrix| corners_of(rect).map(|corner| self.on_screen(mapped(bend, corner)));
        if self.map.layout().path.is_some() {
            let cells = self.map.covered_cells(range);
            return cells.map(|(glyph, rect)| placed(rect, self.bend(glyph))).collect();
        }
        let rects = self.map.cover(range).into_iter();
        rects.map(|rect| placed(rect, Matrix::IDENTITY)).collect()
    }

    /// The page's cells and a margin, in the layout.
    fn bounds(&self) -> Rect {
        let layout = self.map.layout();
        let cells = self.map.glyphs().map(|glyph| layout.resting_bounds(glyph));
        let margin = MARGIN / (self.camera.zoom * self.to_canvas.stretch());
        cells.reduce(Bounds::union).map_or(Rect::ZERO, |all| {
            Rect::from_x_y_ranges(all.left..=all.right, all.top..=all.bottom).expand(margin)
        })
    }

    pub fn outline(&self) -> [Pos2; 4] {
        corners_of(self.bounds()).map(|corner| self.on_screen(corner))
    }

    pub fn holds(&self, pointer: Pos2) -> bool {
        self.in_layout(pointer)
            .is_some_and(|point| self.bounds().contains(point))
    }

    /// The caret place nearest to the pointer.
    pub fn byte_at(&self, pointer: Pos2) -> usize {
        let point = self.in_layout(pointer).unwrap_or_default();
        let layout = self.map.layout();
        if layout.path.is_none() {
            return self.map.byte_at(point);
        }
        let middle = |glyph: usize| cell_rect(layout.cells[glyph]).center();
        let distances = self
            .map
            .glyphs()
            .map(|glyph| (mapped(self.bend(glyph), middle(glyph)).distance_sq(point), glyph));
        let nearest = distances
            .min_by(|a, b| a.0.total_cmp(&b.0))
            .map_or(0, |(_, glyph)| glyph);
        let straight = mapped(self.bend(nearest).inverse().unwrap_or(Matrix::IDENTITY), point);
        self.map.byte_at(pos2(straight.x, middle(nearest).y))
    }
}
