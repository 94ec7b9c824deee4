//! The Project panel's list of the selected scene's items, top first.

use egui::{Popup, Ui, vec2};

use crate::editor::state::UiCommand::{AddPlate, ClipToBelow, Copy, Cut, Delete, Duplicate, Paste};
use crate::editor::state::actions::{arranging, item_commands};
use crate::editor::state::{PanelId, PanelRequest, Studio};
use crate::editor::widgets::theme::ROW;
use crate::editor::widgets::{self, CommandControl, ListRow, icons};
use crate::project::edits::links::{self, ItemSet};
use crate::project::{Item, Scene};

pub(super) fn show(ui: &mut Ui, studio: &mut Studio, scene: &Scene) {
    let count = scene.items.len();
    widgets::rows_in_sight(ui, count, |ui, from_top| {
        let index = count - 1 - from_top;
        row(ui, studio, &scene.items[index], index);
    });
}

fn row(ui: &mut Ui, studio: &mut Studio, item: &Item, index: usize) {
    let label = links::label(item, index);
    let is_selected = studio.selection.items().contains(&index);
    let response = ListRow::new(widgets::content_icon(item), &label)
        .indented()
        .faint(item.hidden)
        .keeping_clear(2.0 * ROW)
        .selected(is_selected)
        .show(ui);
    let modifiers = ui.input(|input| input.modifiers);
    if response.clicked() && (modifiers.shift || modifiers.command) {
        arranging::toggle_selected(studio, index);
    } else if response.clicked() || (response.secondary_clicked() && !is_selected) {
        arranging::select(studio, [index]);
    }
    if response.double_clicked() {
        studio.workspace.request(PanelRequest::FocusName);
        studio.workspace.raise(PanelId::Details);
    }
    Popup::context_menu(&response)
        .style(widgets::menu_style)
        .show(|ui| row_menu(ui, studio));

    let (eye, hiding) = if item.hidden {
        (icons::EYE_SLASH, "Show")
    } else {
        (icons::EYE, "Hide")
    };
    let (lock, locking) = if item.locked {
        (icons::LOCK_SIMPLE, "Unlock")
    } else {
        (icons::LOCK_SIMPLE_OPEN, "Lock")
    };
    let this = ItemSet::from([index]);
    widgets::from_right(ui, response.rect, |ui| {
        ui.spacing_mut().item_spacing = vec2(0.0, 0.0);
        if widgets::icon_toggle(ui, lock, &format!("{locking} {label}"), item.locked).clicked() {
            arranging::toggle_locked(studio, &this);
        }
        if widgets::icon_toggle(ui, eye, &format!("{hiding} {label}"), item.hidden).clicked() {
            arranging::toggle_hidden(studio, &this);
        }
    });
}

fn row_menu(ui: &mut Ui, studio: &mut Studio) {
    let groups = [
        &[Cut, Copy, Paste, Duplicate, Delete][..],
        &item_commands::ORDERING,
        &[AddPlate, ClipToBelow],
    ];
    for (number, group) in groups.into_iter().enumerate() {
        if number > 0 {
            ui.separator();
        }
        for &command in group {
            let control = CommandControl::new(command.icon(), command.label(), command.shortcut_text(ui));
            if control.menu_item(ui, None) {
                item_commands::perform(studio, command);
            }
        }
    }
}
