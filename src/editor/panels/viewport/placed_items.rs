//! Where items are on the screen, and which of them the pointer is on.

use egui::{Pos2, Rect, pos2};

use crate::editor::state::SceneLayout;
use crate::editor::widgets::{CanvasCamera, cell_rect};
use crate::project::edits::links::ItemSet;
use crate::project::{ItemBox, Scene, ShapeKind};
use crate::runtime::{self, Bounds, Point};

/// Points round an item in which a click still finds it, so that a thin line can be picked.
const SLACK: f32 = 2.0;
/// The empty part of a text's box is background once the box covers this share of the canvas.
const BACKGROUND_SHARE: f64 = 0.5;

/// One frame's items. The scene's own text is one more, last.
pub(super) struct PlacedItems<'a> {
    pub scene: &'a Scene,
    pub layout: &'a SceneLayout,
    pub camera: CanvasCamera,
}

/// A box on the canvas, as egui takes it.
pub(super) fn canvas_rect(area: ItemBox) -> Rect {
    cell_rect(area.to_rect())
}

impl PlacedItems<'_> {
    /// An item's box, from its own top left corner.
    pub fn own_box(&self, index: usize) -> Bounds {
        runtime::Rect::of_size(self.layout.places[index].area.size()).bounds()
    }

    /// A point of an item's box, on the screen.
    pub fn place(&self, index: usize, point: Point) -> Pos2 {
        let on_canvas = self.layout.poses[index].matrix.map(point);
        let placed = self.camera.to_screen(pos2(on_canvas.x, on_canvas.y));
        // Keys may scale an item by any amount, and lines must stay drawable.
        if placed.is_finite() {
            placed.clamp(pos2(-1e6, -1e6), pos2(1e6, 1e6))
        } else {
            Pos2::ZERO
        }
    }

    /// The corners of a part of an item's box, clockwise from its top left.
    pub fn corners(&self, index: usize, part: Bounds) -> [Pos2; 4] {
        part.corners().map(|corner| self.place(index, corner))
    }

    pub fn pivot(&self, index: usize) -> Pos2 {
        let size = self.layout.places[index].area.size();
        let share = self.layout.poses[index].pivot;
        self.place(index, Point::new(size.x * share.x, size.y * share.y))
    }

    pub fn is_own_text(&self, index: usize) -> bool {
        index >= self.scene.items.len()
    }

    fn is_pickable(&self, index: usize) -> bool {
        self.layout.poses[index].is_in_picture && self.scene.items.get(index).is_none_or(|item| !item.locked)
    }

    fn in_box(&self, index: usize, pointer: Pos2) -> Option<Point> {
        let on_canvas = self.camera.to_canvas(pointer);
        let back = self.layout.poses[index].matrix.inverse()?;
        Some(back.map(Point::new(on_canvas.x, on_canvas.y)))
    }

    /// Whether the pointer is on a text's letters, or on another item.
    fn is_on_content(&self, index: usize, pointer: Pos2) -> bool {
        let Some(point) = self.in_box(index, pointer) else {
            return false;
        };
        let slack = SLACK / (self.camera.zoom * self.layout.poses[index].matrix.stretch());
        let held = self.layout.held_in_box(index).grown(slack);
        if self.scene.items.get(index).and_then(|item| item.shape) == Some(ShapeKind::Ellipse) {
            let across = (point.x - held.left) / held.width() - 0.5;
            let down = (point.y - held.top) / held.height() - 0.5;
            return across.hypot(down) <= 0.5;
        }
        held.contains(Bounds::at(point))
    }

    fn is_in_small_text_box(&self, index: usize, pointer: Pos2) -> bool {
        let area = self.layout.places[index].area;
        let canvas = self.layout.canvas;
        let is_small = area.width * area.height < canvas.width * canvas.height * BACKGROUND_SHARE;
        let is_text = self.scene.items.get(index).is_some_and(|item| item.text.is_some());
        let holds = |point| self.own_box(index).contains(Bounds::at(point));
        is_small && is_text && self.in_box(index, pointer).is_some_and(holds)
    }

    fn pickable_from_top(&self) -> impl Iterator<Item = usize> {
        (0..self.layout.places.len())
            .rev()
            .filter(|index| self.is_pickable(*index))
    }

    fn content_at(&self, pointer: Pos2) -> Option<usize> {
        self.pickable_from_top()
            .find(|index| self.is_on_content(*index, pointer))
    }

    /// What a click picks. The empty part of a text's box comes after all else.
    pub fn at(&self, pointer: Pos2) -> Option<usize> {
        let in_empty_box = || {
            self.pickable_from_top()
                .find(|index| self.is_in_small_text_box(*index, pointer))
        };
        self.content_at(pointer).or_else(in_empty_box)
    }

    /// What a drag takes hold of. An empty box counts only for a selected text, so that a selection box can start there.
    pub fn grabbed_at(&self, pointer: Pos2, selected: &ItemSet) -> Option<usize> {
        let is_in_selected_box = |index: &usize| selected.contains(index) && self.is_in_small_text_box(*index, pointer);
        let in_selected_box = || self.pickable_from_top().find(is_in_selected_box);
        self.content_at(pointer).or_else(in_selected_box)
    }

    /// The items that a box on the screen touches, but for those that hold all of it, as a background does.
    pub fn touched_by(&self, band: Rect) -> impl Iterator<Item = usize> {
        self.pickable_from_top().filter(move |index| {
            let bounds = self.camera.rect_to_screen(canvas_rect(self.layout.bounds(*index)));
            !self.is_own_text(*index) && band.intersects(bounds) && !bounds.contains_rect(band)
        })
    }
}
