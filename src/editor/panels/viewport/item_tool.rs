//! What the pointer does to items in the viewport: it selects them, and begins and follows drags.

use egui::{CursorIcon, PointerButton, Pos2, Rect, Response, Stroke, Ui};

use super::item_drag::ItemDrag;
use super::item_handles::{self, Grip, outline};
use super::placed_items::PlacedItems;
use super::snapping::{self, Pull};
use crate::editor::state::actions::{arranging, edit, typing, writing};
use crate::editor::state::{Studio, Subject};
use crate::editor::widgets;
use crate::editor::widgets::theme::Palette;
use crate::project::edits::links::ItemSet;

#[derive(Default)]
pub(super) struct ItemTool {
    gesture: Option<Gesture>,
}

enum Gesture {
    Drag(Box<ItemDrag>),
    Band(SelectionBand),
}

/// A box that is being dragged out round items.
struct SelectionBand {
    /// On the canvas.
    from: Pos2,
    before: ItemSet,
    adds: bool,
}

impl ItemTool {
    pub fn is_dragging(&self) -> bool {
        self.gesture.is_some()
    }

    pub fn stop(&mut self) {
        self.gesture = None;
    }

    /// Returns whether a click was on the main text as a text, and so is for one of its glyphs.
    pub fn show(&mut self, ui: &Ui, canvas: &Response, items: &PlacedItems<'_>, studio: &mut Studio) -> bool {
        let handle = self.paint_selection(ui, canvas, items, studio);
        if let Some(from) = ui.input(|input| input.pointer.press_origin()) {
            if let Some(grip) = handle {
                self.begin_drag(studio, items, grip, from);
            } else if canvas.drag_started_by(PointerButton::Primary) && !widgets::wants_to_pan(ui) {
                self.begin_on_canvas(ui, items, studio, from);
            }
        }
        self.follow(ui, canvas.rect, items, studio);
        canvas
            .interact_pointer_pos()
            .is_some_and(|pointer| click(ui, canvas, items.at(pointer), items, studio))
    }

    /// In a scene of one text, a drag on its letters makes it an item and moves that. Any other drag pans.
    pub fn show_lone_text(&mut self, ui: &Ui, canvas: &Response, items: &PlacedItems<'_>, studio: &mut Studio) {
        self.stop();
        self.paint_selection(ui, canvas, items, studio);
        let is_on_letters = |pointer: &Pos2| items.at(*pointer).is_some();
        if let Some(from) = ui.input(|input| input.pointer.press_origin()).filter(is_on_letters)
            && canvas.drag_started_by(PointerButton::Primary)
            && !widgets::wants_to_pan(ui)
        {
            self.begin_on_canvas(ui, items, studio, from);
        }
        // There is nothing else that a double click could mean, and a text with no letters cannot be hit.
        if canvas.double_clicked() {
            typing::open(studio);
        }
    }

    /// Returns the handle that a drag has just begun on.
    fn paint_selection(&self, ui: &Ui, canvas: &Response, items: &PlacedItems<'_>, studio: &Studio) -> Option<Grip> {
        let palette = Palette::of(ui);
        let color = if studio.settings.recording {
            palette.red
        } else {
            palette.accent
        };
        let painter = ui.painter_at(canvas.rect);
        let selected = studio.selection.items();
        let held_corners = |index| items.corners(index, items.layout.held_in_box(index));
        if self.gesture.is_none()
            && let Some(hovered) = canvas
                .hover_pos()
                .and_then(|pointer| items.grabbed_at(pointer, selected))
        {
            outline(
                &painter,
                held_corners(hovered),
                Stroke::new(1.0, color.gamma_multiply(0.7)),
            );
            if selected.contains(&hovered) {
                ui.set_cursor_icon(CursorIcon::Move);
            }
        }
        let has_box = |index: &usize| items.scene.items.get(*index).is_some_and(|item| item.has_box());
        let lone = studio.selection.lone_item().filter(has_box);
        for index in selected.iter().copied().filter(has_box) {
            let is_in_reach = items.layout.poses[index].is_in_picture && !items.scene.items[index].locked;
            let stroke = Stroke::new(1.5, if is_in_reach { color } else { palette.weak });
            if lone.is_some() {
                outline(&painter, items.corners(index, items.own_box(index)), stroke);
            } else {
                outline(&painter, held_corners(index), stroke);
            }
        }
        let index = lone.filter(|index| !items.scene.items[*index].locked)?;
        if !items.scene.items[index].keys.0.channels.tracks.is_empty() {
            painter.circle_stroke(items.pivot(index), 3.0, (1.0, color));
        }
        item_handles::show(ui, canvas, items, index, color)
    }

    fn begin_drag(&mut self, studio: &mut Studio, items: &PlacedItems<'_>, grip: Grip, from: Pos2) {
        let drag = ItemDrag::begin(studio, items.layout, grip, items.camera.to_canvas(from));
        self.gesture = drag.map(|drag| Gesture::Drag(Box::new(drag)));
    }

    fn begin_on_canvas(&mut self, ui: &Ui, items: &PlacedItems<'_>, studio: &mut Studio, from: Pos2) {
        let mut selected = studio.selection.items().clone();
        let adds = ui.input(|input| input.modifiers.shift);
        let Some(index) = items.grabbed_at(from, &selected) else {
            self.gesture = Some(Gesture::Band(SelectionBand {
                from: items.camera.to_canvas(from),
                before: selected,
                adds,
            }));
            return;
        };
        if items.is_own_text(index) {
            edit::own_text_into_item(studio, "Move items");
        }
        if !adds && !selected.contains(&index) {
            selected.clear();
        }
        selected.insert(index);
        arranging::select(studio, selected);
        self.begin_drag(studio, items, Grip::Body, from);
    }

    fn follow(&mut self, ui: &Ui, area: Rect, items: &PlacedItems<'_>, studio: &mut Studio) {
        if ui.dragged_id().is_none() {
            let was_cancelled = ui.input(|input| input.key_pressed(egui::Key::Escape));
            if let Some(Gesture::Band(band)) = self.gesture.take()
                && was_cancelled
            {
                studio.selection.select_items(band.before);
            }
        }
        let Some(pointer) = ui.pointer_latest_pos() else { return };
        let palette = Palette::of(ui);
        let painter = ui.painter_at(area);
        let modifiers = ui.input(|input| input.modifiers);
        match &mut self.gesture {
            Some(Gesture::Drag(drag)) => {
                let pull = Pull {
                    zoom: items.camera.zoom,
                    grid: studio.settings.view.snap_step(),
                    is_on: !modifiers.command,
                };
                drag.follow(studio, items.camera, pointer, modifiers.shift, pull);
                snapping::paint_guides(&painter, items.camera, drag.guides, Stroke::new(1.0, palette.pink));
            }
            Some(Gesture::Band(band)) => {
                let rect = Rect::from_two_pos(items.camera.to_screen(band.from), pointer);
                let mut selected: ItemSet = items.touched_by(rect).collect();
                if band.adds {
                    selected.extend(&band.before);
                }
                arranging::select(studio, selected);
                widgets::paint_selection_box(&painter, rect, 0.0, Stroke::new(1.0, palette.accent));
            }
            None => {}
        }
    }
}

/// Returns whether the click is for a glyph of the main text.
fn click(ui: &Ui, canvas: &Response, under: Option<usize>, items: &PlacedItems<'_>, studio: &mut Studio) -> bool {
    let item = under.filter(|index| !items.is_own_text(*index));
    let is_selected = item.is_some_and(|index| studio.selection.items().contains(&index));
    if canvas.secondary_clicked() && !is_selected {
        arranging::select(studio, item);
    }
    if !canvas.clicked() {
        return false;
    }
    if ui.input(|input| input.modifiers.shift) {
        if let Some(index) = item {
            arranging::toggle_selected(studio, index);
        }
        return false;
    }
    let shows_item = matches!(studio.selection.subject(), Subject::Items | Subject::Glyph);
    let was_alone = shows_item && item == studio.selection.lone_item();
    arranging::select(studio, item);
    if canvas.double_clicked() && under.is_some() && writing::has_text(studio) {
        typing::open(studio);
        return false;
    }
    match item {
        Some(_) => was_alone && item == items.scene.main_item(),
        None => under.is_some(),
    }
}
