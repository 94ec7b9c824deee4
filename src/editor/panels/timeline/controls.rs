//! Commands as the timeline's buttons and menu items.

use egui::Ui;

use crate::editor::state::actions::dispatch;
use crate::editor::state::{Studio, UiCommand};
use crate::editor::widgets::{CommandControl, icons};

pub(super) fn control_for(ui: &Ui, studio: &Studio, command: UiCommand) -> CommandControl {
    let control = CommandControl::new(command.icon(), command.label(), command.shortcut_text(ui));
    let control = control.enabled(dispatch::is_enabled(studio, command));
    let control = control.chosen(dispatch::is_chosen(studio, command));
    match command {
        UiCommand::Play if studio.preview.is_playing() => control.lit_with(icons::PAUSE),
        UiCommand::Loop if studio.preview.is_looping() => control.lit_with(command.icon()),
        UiCommand::Mute if studio.preview.is_muted() => control.lit_with(icons::SPEAKER_SLASH),
        UiCommand::Snap if !studio.settings.free_time => control.lit_with(command.icon()),
        _ => control,
    }
}

pub(super) fn command_buttons(ui: &mut Ui, studio: &mut Studio, commands: &[UiCommand]) {
    for &command in commands {
        if control_for(ui, studio, command).icon_button(ui) {
            studio.commands.ask(command);
        }
    }
}

pub(super) fn command_items(ui: &mut Ui, studio: &mut Studio, commands: &[UiCommand]) {
    for &command in commands {
        if control_for(ui, studio, command).menu_item(ui, None) {
            studio.commands.ask(command);
        }
    }
}
