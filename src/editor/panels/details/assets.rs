//! The forms of font, image and sound files.

use std::path::Path;

use egui::Ui;

use super::media;
use crate::editor::state::actions::{adding, edit, library, writing};
use crate::editor::state::{FilePurpose, Studio};
use crate::editor::widgets::form::{self, RowButton};
use crate::editor::widgets::{self, fields, icons};
use crate::project::edits::ProjectItem;

pub(super) fn font(ui: &mut Ui, studio: &mut Studio, index: usize) {
    let project = studio.project();
    let Some(file) = project.fonts.get(index) else { return };
    if let Some(typed) = file_row(ui, studio, file, FilePurpose::Font(Some(index))) {
        library::rename(studio, &ProjectItem::Font(index), &typed);
    }
    match family_of(ui, &project.resolve(file), studio.preview.bake_count()) {
        Ok(family) => {
            form::fact(ui, "Family", &family);
            widgets::hint(
                ui,
                "Any style can now pick this family. It also fills in for letters that other fonts lack.",
            );
            if widgets::button(ui, icons::TEXT_AA, "Use it for the whole project").clicked() {
                edit::project(studio, "Change font", |project| project.style.font = Some(family));
            }
        }
        Err(message) => {
            ui.colored_label(ui.visuals().error_fg_color, message);
        }
    }
}

#[derive(Clone)]
struct ReadFamily {
    bake_count: usize,
    /// The family's name, or why the file cannot be read.
    family: Result<String, String>,
}

/// Reads a font file once for each bake, and not on every frame.
fn family_of(ui: &Ui, path: &Path, bake_count: usize) -> Result<String, String> {
    let id = ui.id().with(path);
    if let Some(known) = ui.data(|data| data.get_temp::<ReadFamily>(id))
        && known.bake_count == bake_count
    {
        return known.family;
    }
    let family = crate::text::family_of(path).map_err(|problem| problem.message().to_owned());
    let read = ReadFamily {
        bake_count,
        family: family.clone(),
    };
    ui.data_mut(|data| data.insert_temp(id, read));
    family
}

pub(super) fn image(ui: &mut Ui, studio: &mut Studio, name: &str) {
    let project = studio.project();
    let Some(file) = project.images.find(name) else { return };
    if let Some(typed) = file_row(ui, studio, file, FilePurpose::Image(Some(name.to_owned()))) {
        edit::project(studio, "Choose image file", |project| project.images.set(name, typed));
    }
    widgets::hint(ui, "An image in the text is drawn and animated like a letter.");
    if widgets::button(ui, icons::IMAGE, "Insert it at the caret").clicked() {
        writing::insert_image(studio, name);
    }
    if widgets::button(ui, icons::PLUS, "Add it as an item").clicked() {
        adding::image(studio, name, None);
    }
}

pub(super) fn sound(ui: &mut Ui, studio: &mut Studio, name: &str) {
    let project = studio.project();
    let Some(file) = project.sounds.find(name) else { return };
    let purpose = FilePurpose::Sound(name.to_owned());
    if let Some(typed) = file_row(ui, studio, file, purpose.clone()) {
        edit::project(studio, "Choose sound file", |project| project.sounds.set(name, typed));
    }
    media::fault_rows(ui, studio, &project.resolve(file), purpose);
    widgets::hint(
        ui,
        "A text can play it at one place, or as a typing sound under Reveal.",
    );
    if widgets::button(ui, icons::SPEAKER_HIGH, "Insert it at the caret").clicked() {
        writing::insert_sound(studio, name);
    }
}

/// A path with a button that picks another. Returns a path that was typed.
fn file_row(ui: &mut Ui, studio: &mut Studio, file: &str, purpose: FilePurpose) -> Option<String> {
    let mut typed = None;
    let choose = RowButton {
        icon: icons::FOLDER_OPEN,
        name: "Choose another file",
    };
    let field = |ui: &mut Ui| typed = fields::committed_text(ui, "File path", file, "");
    if form::row_with(ui, "File", Some(choose), field) {
        studio.dialogs.ask_for_file(purpose);
    }
    typed.filter(|typed| !typed.is_empty())
}
