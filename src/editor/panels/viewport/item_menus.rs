//! The viewport's menus and buttons that add items and arrange them.

use egui::{Popup, Response, Ui};

use crate::editor::state::actions::item_commands::{self, ADDING_MEDIA, ALIGNING, DISTRIBUTING, ORDERING};
use crate::editor::state::actions::{adding, dispatch, typing};
use crate::editor::state::{Studio, UiCommand};
use crate::editor::widgets::{self, CommandControl, icons};
use crate::project::edits::ProjectItem;

pub(super) const SHAPES: [UiCommand; 3] = [UiCommand::AddRectangle, UiCommand::AddEllipse, UiCommand::AddPath];

fn control(ui: &Ui, studio: &Studio, command: UiCommand) -> CommandControl {
    CommandControl::new(command.icon(), command.label(), command.shortcut_text(ui))
        .enabled(item_commands::is_enabled(studio, command) == Some(true))
}

pub(super) fn buttons(ui: &mut Ui, studio: &mut Studio, commands: &[UiCommand]) {
    for &command in commands {
        if control(ui, studio, command).icon_button(ui) {
            item_commands::perform(studio, command);
        }
    }
}

pub(super) fn menu_items(ui: &mut Ui, studio: &mut Studio, commands: &[UiCommand]) {
    for &command in commands {
        if control(ui, studio, command).menu_item(ui, None) {
            item_commands::perform(studio, command);
        }
    }
}

/// The project's images, and a way to another file.
pub(super) fn image_menu(ui: &mut Ui, studio: &mut Studio) {
    let project = studio.project();
    for name in project.images.keys() {
        if widgets::button(ui, icons::IMAGE, name).clicked() {
            adding::image(studio, name, None);
        }
    }
    if widgets::button(ui, icons::FOLDER_OPEN, "From a file…").clicked() {
        item_commands::perform(studio, UiCommand::AddImage);
    }
}

/// The scenes that the selected one can show.
pub(super) fn scene_menu(ui: &mut Ui, studio: &mut Studio) {
    let scenes = adding::nestable_scenes(studio);
    if scenes.is_empty() {
        ui.weak("No other scene can be shown here.");
    }
    for index in scenes {
        let name = ProjectItem::Scene(index).name(studio.document.project());
        if widgets::button(ui, icons::FILM_SLATE, &name).clicked() {
            adding::scene(studio, index);
        }
    }
}

pub(super) fn add_menu(ui: &mut Ui, studio: &mut Studio) {
    menu_items(ui, studio, &[UiCommand::AddText]);
    menu_items(ui, studio, &SHAPES);
    submenu(ui, icons::IMAGE, "Add an image", |ui| image_menu(ui, studio));
    submenu(ui, icons::FILM_SLATE, "Add a scene", |ui| scene_menu(ui, studio));
    menu_items(ui, studio, &ADDING_MEDIA);
}

fn submenu(ui: &mut Ui, icon: &str, title: &str, contents: impl FnOnce(&mut Ui)) {
    ui.spacing_mut().icon_spacing = 8.0;
    let menu = ui.menu_button((widgets::icon(icon).weak(), title), contents);
    widgets::named(menu.response, title);
}

/// What a right-click on `response` offers for the selected items, or with none for the scene.
pub(super) fn context_menu(response: &Response, studio: &mut Studio) {
    Popup::context_menu(response).style(widgets::menu_style).show(|ui| {
        if studio.typing.is_open() {
            typing_commands(ui, studio);
            return;
        }
        if dispatch::is_enabled(studio, UiCommand::EditText) {
            asked_items(ui, studio, &[UiCommand::EditText]);
            ui.separator();
        }
        if studio.selection.items().is_empty() {
            scene_commands(ui, studio);
        } else {
            selection_commands(ui, studio);
        }
    });
}

/// Menu items for commands that are not about items. Returns whether one was clicked.
fn asked_items(ui: &mut Ui, studio: &mut Studio, commands: &[UiCommand]) -> bool {
    let mut was_clicked = false;
    for &command in commands {
        if CommandControl::new(command.icon(), command.label(), command.shortcut_text(ui)).menu_item(ui, None) {
            studio.commands.ask(command);
            was_clicked = true;
        }
    }
    was_clicked
}

fn typing_commands(ui: &mut Ui, studio: &mut Studio) {
    use UiCommand::*;
    if asked_items(ui, studio, &[Cut, Copy, Paste, SelectAll]) {
        typing::focus(studio);
    }
}

fn scene_commands(ui: &mut Ui, studio: &mut Studio) {
    add_menu(ui, studio);
    ui.separator();
    if studio.scene().is_some_and(|scene| scene.has_own_text()) {
        menu_items(ui, studio, &[UiCommand::TextIntoItem, UiCommand::AddPlate]);
        ui.separator();
    }
    menu_items(ui, studio, &[UiCommand::Paste, UiCommand::SelectAll]);
}

fn selection_commands(ui: &mut Ui, studio: &mut Studio) {
    use UiCommand::*;
    menu_items(ui, studio, &[Cut, Copy, Paste, Duplicate, Delete, SelectAll]);
    ui.separator();
    submenu(ui, icons::ALIGN_LEFT, "Align", |ui| {
        menu_items(ui, studio, &ALIGNING);
        ui.separator();
        menu_items(ui, studio, &DISTRIBUTING);
    });
    submenu(ui, icons::STACK_SIMPLE, "Order", |ui| menu_items(ui, studio, &ORDERING));
    ui.separator();
    menu_items(ui, studio, &[AddPlate, ClipToBelow, StopClipping]);
    ui.separator();
    menu_items(ui, studio, &[Hide, Lock]);
}
