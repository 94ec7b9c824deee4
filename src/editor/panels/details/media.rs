//! The rows of an item that plays a file: a sound, a video or captions.

use std::path::Path;

use egui::{Label, Ui};

use crate::editor::state::actions::{dispatch, edit};
use crate::editor::state::wording::{file_name, sentence};
use crate::editor::state::{FilePurpose, MediaKind, Studio, UiCommand, problems};
use crate::editor::widgets::form::{self, RowButton};
use crate::editor::widgets::theme::Palette;
use crate::editor::widgets::{self, NumberField, edited, fields, icons};
use crate::project::Item;

const RELINK: &str = "Relink…";
pub(super) const VOLUME: NumberField = NumberField::new(0.0..=10.0, 0.01, "×");

pub(super) fn show(ui: &mut Ui, studio: &mut Studio, item: &Item, index: usize) {
    let Some((kind, written)) = MediaKind::of_item(item) else {
        return;
    };
    let project = studio.project();
    let path = match kind {
        MediaKind::Sound => project.sound_file(written),
        MediaKind::Video | MediaKind::Captions => project.resolve(written),
    };
    let file = studio.item_bars().and_then(|bars| bars.file(index).cloned());
    let is_unreadable = file.as_ref().is_some_and(|file| file.length.is_none());
    let has_sound = file.as_ref().is_some_and(|file| file.sound.is_some());

    let purpose = FilePurpose::Media(kind, Some(index));
    let relink = RowButton {
        icon: icons::FOLDER_OPEN,
        name: RELINK,
    };
    let name = |ui: &mut Ui| {
        ui.add(Label::new(file_name(&path)).truncate())
            .on_hover_text(path.display().to_string())
    };
    if form::row_with(ui, "File", Some(relink), name) {
        studio.dialogs.ask_for_file(purpose.clone());
    }
    // What is wrong with single cues is for the list of problems.
    if is_unreadable || kind != MediaKind::Captions {
        fault_rows(ui, studio, &path, purpose);
    }

    let changed = edited(item, |item| {
        form::value(ui, "Skip", &mut item.from, |ui, name, from| {
            NumberField::SECONDS
                .show(ui, name, from)
                .on_hover_text("How much of the file's start is left out")
        });
        if kind == MediaKind::Video {
            form::value(ui, "Sizing", &mut item.sizing, fields::choice);
        }
        if kind == MediaKind::Sound || has_sound {
            form::number(ui, "Volume", &mut item.volume, &VOLUME);
            form::number(ui, "Sound fade in", &mut item.fade_in, &NumberField::SECONDS);
            form::number(ui, "Sound fade out", &mut item.fade_out, &NumberField::SECONDS);
        }
    });
    if let Some(changed) = changed {
        edit::item(studio, "Change item", index, |item| *item = changed);
    }
    if has_sound {
        beats_button(ui, studio);
    }
}

/// What is wrong with a file, if anything is, and a way to another.
pub(super) fn fault_rows(ui: &mut Ui, studio: &mut Studio, path: &Path, purpose: FilePurpose) {
    let Some(problem) = problems::all(studio).find(|problem| problem.file() == Some(path)) else {
        return;
    };
    ui.colored_label(Palette::of(ui).warning, sentence(problem.message()));
    if widgets::button(ui, icons::LINK_SIMPLE, RELINK).clicked() {
        studio.dialogs.ask_for_file(purpose);
    }
}

fn beats_button(ui: &mut Ui, studio: &mut Studio) {
    let command = UiCommand::FindBeats;
    form::row(ui, "", |ui| {
        if !dispatch::is_enabled(studio, command) {
            ui.disable();
        }
        let label = if studio.beats.is_busy() {
            "Finding beats…"
        } else {
            command.label()
        };
        let button = widgets::button(ui, command.icon(), label);
        if button.on_hover_text("Drop a marker on each beat").clicked() {
            studio.commands.ask(command);
        }
    });
}
