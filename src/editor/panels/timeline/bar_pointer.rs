//! What the pointer does in the Items view: it selects rows, and starts and follows drags.

use std::collections::BTreeSet;

use egui::{CursorIcon, PointerButton, Popup, Pos2, Rect, Response, Sense, Stroke, Ui};

use super::axis::TimeAxis;
use super::bar_drag::BarDrag;
use super::controls::command_items;
use super::grips::{Grip, GripKind};
use super::item_rows::{Row, RowKind};
use super::snapping::Snapped;
use crate::editor::state::actions::timing::{BAR_COMMANDS, BarPart};
use crate::editor::state::actions::{cues, navigate};
use crate::editor::state::{ItemBars, Studio, TimeView, UiCommand};
use crate::editor::widgets;
use crate::editor::widgets::theme::Palette;

#[derive(Default)]
pub(super) struct BarPointer {
    drag: Option<Drag>,
}

enum Drag {
    Grip(Box<BarDrag>),
    SelectionBox { from: Pos2, kept: BTreeSet<usize> },
}

/// What the Items view has in sight.
pub(super) struct BarArea<'a> {
    pub bars: &'a ItemBars,
    pub lanes: Rect,
    /// In scene time.
    pub axis: &'a TimeAxis,
    pub rows: &'a [(&'a Row, Rect)],
    pub grips: &'a [Grip],
}

impl BarArea<'_> {
    fn grip_at(&self, place: Pos2) -> Option<&Grip> {
        let is_there = |grip: &&Grip| grip.rect.intersect(self.lanes).contains(place);
        self.grips.iter().rfind(is_there)
    }

    fn row_at(&self, place: Pos2) -> Option<&Row> {
        self.rows
            .iter()
            .find(|(_, rect)| rect.contains(place))
            .map(|(row, _)| *row)
    }

    /// Selects the item of a bar. The scene's own text is selected as the scene is.
    fn select(&self, item: usize, studio: &mut Studio) {
        if self.bars.are_editable() {
            studio.selection.clear_nodes();
            studio.selection.select_items(self.bars.item(item).map(|_| item));
        }
    }
}

impl BarPointer {
    pub fn show(&mut self, ui: &Ui, response: &Response, area: &BarArea<'_>, studio: &mut Studio) -> Option<Snapped> {
        name_grips(ui, area);
        if self.drag.is_none()
            && let Some(grip) = response.hover_pos().and_then(|pointer| area.grip_at(pointer))
        {
            point_out(ui, response, grip, area.lanes);
        }
        if response.drag_started_by(PointerButton::Primary)
            && let Some(from) = ui.input(|input| input.pointer.press_origin())
        {
            self.drag = begin(ui, from, area, studio);
        } else if let Some(pointer) = response.interact_pointer_pos() {
            click(response, pointer, area, studio);
        }
        Popup::context_menu(response).style(widgets::menu_style).show(|ui| {
            command_items(ui, studio, BAR_COMMANDS);
            let file = studio.selection.lone_item().and_then(|item| area.bars.file(item));
            if file.is_some_and(|file| file.sound.is_some()) {
                command_items(ui, studio, &[UiCommand::FindBeats]);
            }
        });
        if !response.dragged() || studio.document.drag_cancelled() {
            self.drag = None;
        }
        let pointer = ui.pointer_latest_pos()?;
        match self.drag.as_ref()? {
            Drag::Grip(drag) => {
                ui.set_cursor_icon(if drag.grip().is_edge {
                    CursorIcon::ResizeHorizontal
                } else {
                    CursorIcon::Grabbing
                });
                Some(drag.follow(ui, area.axis, area.axis.time_at(pointer.x), studio))
            }
            Drag::SelectionBox { from, kept } => {
                select_in_box(ui, Rect::from_two_pos(*from, pointer), kept, area, studio);
                None
            }
        }
    }
}

/// Tells screen readers what can be dragged.
fn name_grips(ui: &Ui, area: &BarArea<'_>) {
    for (number, grip) in area.grips.iter().enumerate() {
        let rect = grip.rect.intersect(area.lanes);
        if rect.is_positive() {
            widgets::named(
                ui.interact(rect, ui.id().with(("grip", number)), Sense::hover()),
                &grip.name,
            );
        }
    }
}

fn point_out(ui: &Ui, response: &Response, grip: &Grip, lanes: Rect) {
    ui.set_cursor_icon(grip.cursor());
    if grip.is_edge {
        let stroke = Stroke::new(2.0, Palette::of(ui).text);
        ui.painter_at(lanes)
            .vline(grip.rect.center().x, grip.rect.y_range().shrink(2.0), stroke);
    }
    response.clone().on_hover_text_at_pointer(grip.advice());
}

fn click(response: &Response, pointer: Pos2, area: &BarArea<'_>, studio: &mut Studio) {
    if !response.clicked() && !response.secondary_clicked() {
        return;
    }
    studio.selection.select_marker(None);
    let Some(row) = area.row_at(pointer) else {
        area.select(area.bars.scene().items.len(), studio);
        return;
    };
    if let Some(GripKind::Cue(pick, _)) = area.grip_at(pointer).map(|grip| grip.kind)
        && !widgets::adds_to_selection(&response.ctx)
    {
        studio.selection.select_cue(pick);
        if response.double_clicked()
            && let Some(cues) = cues::of_item(studio, pick.item)
        {
            cues::go_to(studio, &cues, pick);
            cues::focus_text(studio);
        }
        return;
    }
    let is_selected = studio.selection.items().contains(&row.item);
    if response.double_clicked() {
        open_keys(row, area, studio);
    } else if response.clicked() && widgets::adds_to_selection(&response.ctx) && area.bars.item(row.item).is_some() {
        let toggled = studio.selection.items() ^ &BTreeSet::from([row.item]);
        studio.selection.select_items(toggled);
    } else if response.clicked() || !is_selected || studio.selection.cue().is_some() {
        area.select(row.item, studio);
        if let RowKind::Glyph(glyph) = row.kind
            && area.bars.is_main_text(row.item)
        {
            studio.selection.select_glyph(glyph);
        }
    }
}

/// The bars of words and glyphs open their own layers' keys.
fn open_keys(row: &Row, area: &BarArea<'_>, studio: &mut Studio) {
    match row.kind {
        RowKind::Item if area.bars.item(row.item).is_some() => {
            area.select(row.item, studio);
            navigate::show_time_view(studio, TimeView::DopeSheet);
        }
        RowKind::Effect(effect) => {
            let Some(text) = area.bars.bar(row.item).text else {
                return;
            };
            let instance = &text.motion.pages[effect.page].instances[effect.instance];
            let name = studio.preview.blueprint_alone().unwrap_or(&instance.name);
            if let Some((blueprint, _)) = area.bars.project().blueprint_of_effect(name) {
                navigate::select_animation(studio, blueprint, 0);
            }
        }
        _ => {}
    }
}

fn begin(ui: &Ui, from: Pos2, area: &BarArea<'_>, studio: &mut Studio) -> Option<Drag> {
    studio.selection.select_marker(None);
    let Some(grip) = area.grip_at(from) else {
        let mut kept = studio.selection.items().clone();
        if !widgets::adds_to_selection(ui) {
            kept.clear();
        }
        return area.bars.item(0).map(|_| Drag::SelectionBox { from, kept });
    };
    if !studio.selection.items().contains(&grip.item) || studio.selection.cue().is_some() {
        area.select(grip.item, studio);
    }
    if !studio.preview.is_playing() && area.bars.item(0).is_some() {
        // A playhead that nobody has placed follows the moment of settling, which the drag is about to move.
        let time = studio.preview.time();
        studio.preview.seek(time);
    }
    let in_sight = area.rows.iter().map(|(row, _)| row.item).collect();
    let pressed_at = area.axis.time_at(from.x);
    match BarDrag::begin(ui, studio, studio.item_bars()?, grip.clone(), pressed_at, &in_sight) {
        Ok(drag) => Some(Drag::Grip(Box::new(drag))),
        Err(refusal) => {
            studio.status.warn(refusal);
            None
        }
    }
}

fn select_in_box(ui: &Ui, rect: Rect, kept: &BTreeSet<usize>, area: &BarArea<'_>, studio: &mut Studio) {
    let outline = Stroke::new(1.0, Palette::of(ui).accent);
    widgets::paint_selection_box(&ui.painter_at(area.lanes), rect, 2.0, outline);
    let mut selected = kept.clone();
    for grip in area.grips {
        let is_item_bar = matches!(grip.kind, GripKind::Bar(BarPart::Whole)) && area.bars.item(grip.item).is_some();
        if is_item_bar && grip.rect.intersects(rect) {
            selected.insert(grip.item);
        }
    }
    studio.selection.select_items(selected);
}
