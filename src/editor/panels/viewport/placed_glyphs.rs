//! Where glyphs are on the screen.

use egui::emath::Rot2;
use egui::{Pos2, Rect, Vec2, pos2};

use crate::editor::widgets::{CanvasCamera, cell_rect};
use crate::runtime::draw::glyph_matrices;
use crate::runtime::{Baked, Bounds, Channel, Frame, Matrix, Point, TextPath};

/// One frame's glyphs.
pub(super) struct PlacedGlyphs<'a> {
    pub baked: &'a Baked,
    pub frame: &'a Frame,
    matrices: Vec<Matrix>,
    pub camera: CanvasCamera,
}

impl<'a> PlacedGlyphs<'a> {
    pub fn new(baked: &'a Baked, frame: &'a Frame, camera: CanvasCamera) -> Self {
        Self {
            baked,
            frame,
            matrices: glyph_matrices(baked, frame),
            camera,
        }
    }

    /// Takes the glyphs along with the keys of the item that they are in.
    pub fn follow_keys(&mut self, keys: Matrix) {
        for matrix in &mut self.matrices {
            *matrix = keys.after(*matrix);
        }
    }

    pub fn cell(&self, glyph: usize) -> Rect {
        cell_rect(self.baked.cell(glyph).unwrap_or_default().into())
    }

    /// Two of a glyph's channels as a vector.
    pub fn vector(&self, glyph: usize, x: Channel, y: Channel) -> Vec2 {
        self.frame.glyph(glyph).point(x, y).to_array().into()
    }

    /// In degrees.
    pub fn rotation(&self, glyph: usize) -> f32 {
        self.frame.glyph(glyph).get(Channel::Rotation)
    }

    /// How a path turns the frame in which a glyph's channels act.
    pub fn path_turn(&self, glyph: usize) -> Rot2 {
        let Some(layout) = &self.baked.layout else {
            return Rot2::IDENTITY;
        };
        let travel = self.frame.glyph(glyph).get(Channel::PathOffset);
        let turn_on = |path: &TextPath| {
            let matrix = path
                .place(glyph, layout.line_of(glyph), layout.cells[glyph], travel)
                .matrix;
            Rot2::from_angle(matrix.ky.atan2(matrix.sx))
        };
        layout.path.as_ref().map_or(Rot2::IDENTITY, turn_on)
    }

    pub fn is_visible(&self, glyph: usize) -> bool {
        self.frame.glyph(glyph).get(Channel::Opacity) > 0.0
    }

    /// A point of a glyph's cell, on the screen.
    fn place(&self, glyph: usize, point: Vec2) -> Pos2 {
        let matrix = self.matrices.get(glyph).unwrap_or(&Matrix::IDENTITY);
        let on_canvas = matrix.map(Point::new(point.x, point.y));
        let placed = self.camera.to_screen(pos2(on_canvas.x, on_canvas.y));
        // A glyph may be scaled by any amount, and lines must stay drawable.
        if placed.is_finite() {
            placed.clamp(pos2(-1e6, -1e6), pos2(1e6, 1e6))
        } else {
            Pos2::ZERO
        }
    }

    pub fn quad(&self, glyph: usize, rect: Rect) -> [Pos2; 4] {
        [
            rect.left_top(),
            rect.right_top(),
            rect.right_bottom(),
            rect.left_bottom(),
        ]
        .map(|corner| self.place(glyph, corner.to_vec2()))
    }

    /// The corners of a glyph's cell, clockwise from its top left.
    pub fn corners(&self, glyph: usize) -> [Pos2; 4] {
        self.quad(glyph, Rect::from_min_size(Pos2::ZERO, self.cell(glyph).size()))
    }

    pub fn pivot(&self, glyph: usize) -> Pos2 {
        self.place(
            glyph,
            self.cell(glyph).size() * self.vector(glyph, Channel::PivotX, Channel::PivotY),
        )
    }

    fn holds(&self, glyph: usize, point: Pos2) -> bool {
        let corners = self.corners(glyph);
        // The point is inside if it lies on the same side of every edge.
        let sides = [0, 1, 2, 3].map(|side| {
            (corners[(side + 1) % 4] - corners[side])
                .rot90()
                .dot(point - corners[side])
        });
        sides.iter().all(|side| *side > 0.0) || sides.iter().all(|side| *side < 0.0)
    }

    /// The glyph under a point: `preferred` if that is one, then one that shows, then any.
    pub fn at(&self, point: Pos2, preferred: Option<usize>) -> Option<usize> {
        let under = (0..self.baked.glyph_count()).filter(|glyph| self.holds(*glyph, point));
        under.max_by_key(|glyph| (Some(*glyph) == preferred, self.is_visible(*glyph)))
    }

    /// The bounds of a glyph's outlines and images, in its cell. `figures` are the artwork's figures' bounds.
    pub fn ink_bounds(&self, glyph: usize, figures: &[Option<Bounds>]) -> Option<Rect> {
        let figure = self.baked.artwork.as_ref()?.glyph_figures.at(glyph);
        let bounds = (*figures.get(figure as usize)?)?;
        Some(Rect::from_x_y_ranges(
            bounds.left..=bounds.right,
            bounds.top..=bounds.bottom,
        ))
    }
}
