//! The menus, the mode switch, Compile and Export.

use egui::containers::menu::{MenuBar, MenuConfig};
use egui::{Frame, Margin, Panel, Rect, Ui, vec2};

use super::menu_layout::MENUS;
use crate::editor::state::actions::{dispatch, navigate, session};
use crate::editor::state::wording::file_name;
use crate::editor::state::{Departure, Mode, Studio, UiCommand};
use crate::editor::widgets::theme::{Palette, ROW};
use crate::editor::widgets::{self, CommandControl, icons};

pub(super) fn show(ui: &mut Ui, studio: &mut Studio) {
    let frame = Frame::new()
        .fill(Palette::of(ui).backdrop)
        .inner_margin(Margin::symmetric(8, 6));
    let panel = Panel::top("menu bar").frame(frame).show_separator_line(false);
    panel.show(ui, |ui| {
        let room = ui.available_rect_before_wrap();
        let bar = room.with_max_y(room.top() + ROW);
        menus(ui, studio);
        if studio.workspace.shows_welcome() {
            return;
        }
        let middle = Rect::from_center_size(bar.center(), vec2(128.0, ROW));
        widgets::from_left(ui, middle, |ui| mode_switch(ui, studio));
        widgets::from_right(ui, bar.with_min_x(middle.right()), |ui| buttons(ui, studio));
    });
}

fn menus(ui: &mut Ui, studio: &mut Studio) {
    let config = MenuConfig::new().style(widgets::menu_style);
    MenuBar::new().style(widgets::menu_style).config(config).ui(ui, |ui| {
        ui.spacing_mut().item_spacing.x = 0.0;
        for menu in MENUS {
            ui.menu_button(menu.title, |ui| menu_items(ui, studio, menu.groups));
        }
    });
}

fn menu_items(ui: &mut Ui, studio: &mut Studio, groups: &[&[UiCommand]]) {
    for (index, group) in groups.iter().enumerate() {
        if index > 0 {
            ui.separator();
        }
        for &command in *group {
            let step = dispatch::history_step(studio, command);
            if control_for(ui, studio, command).menu_item(ui, step) {
                studio.commands.ask(command);
            }
            if command == UiCommand::Open && !studio.settings.recent_files().is_empty() {
                ui.spacing_mut().icon_spacing = 8.0;
                ui.menu_button((widgets::icon(icons::CLOCK).weak(), "Open recent"), |ui| {
                    recent_files(ui, studio)
                });
            }
        }
    }
}

fn recent_files(ui: &mut Ui, studio: &mut Studio) {
    for path in studio.settings.recent_files().to_owned() {
        let item = ui.button(file_name(&path)).on_hover_text(path.display().to_string());
        if item.clicked() {
            session::leave(studio, Departure::Open(path));
        }
    }
}

fn mode_switch(ui: &mut Ui, studio: &mut Studio) {
    let modes = [(Mode::Designer, "Designer"), (Mode::Graph, "Graph")];
    if let Some(mode) = widgets::segmented(ui, Some(studio.workspace.mode()), &modes) {
        navigate::switch_mode(studio, mode);
    }
}

fn buttons(ui: &mut Ui, studio: &mut Studio) {
    let export = widgets::primary_button(ui, "Export").on_hover_text(UiCommand::Export.tooltip(ui));
    if export.clicked() {
        studio.commands.ask(UiCommand::Export);
    }
    let advice = format!(
        "{} bakes the whole scene afresh, and checks it for problems.\n{}",
        UiCommand::Compile.tooltip(ui),
        widgets::glossary::BAKE
    );
    let compile = widgets::button(ui, icons::LIGHTNING, "Compile").on_hover_text(advice);
    if compile.clicked() {
        studio.commands.ask(UiCommand::Compile);
    }
    widgets::divider(ui);
    for command in [UiCommand::Search, UiCommand::Redo, UiCommand::Undo] {
        if control_for(ui, studio, command).icon_button(ui) {
            studio.commands.ask(command);
        }
    }
}

fn control_for(ui: &Ui, studio: &Studio, command: UiCommand) -> CommandControl {
    CommandControl::new(command.icon(), command.label(), command.shortcut_text(ui))
        .enabled(dispatch::is_enabled(studio, command))
        .chosen(dispatch::is_chosen(studio, command))
}
