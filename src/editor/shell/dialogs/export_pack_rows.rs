//! What the Export dialog says of a pack.

use egui::Ui;

use crate::editor::state::wording::file_name;
use crate::editor::state::{FilePurpose, Studio};
use crate::editor::widgets::{self, form, icons};

pub(super) fn show(ui: &mut Ui, studio: &mut Studio) {
    form::fact(
        ui,
        "Content",
        "All scenes and languages, with their fonts, images and sounds",
    );
    match &studio.table {
        Some(open) => form::fact(ui, "String table", &file_name(open.path())),
        None => form::row(ui, "String table", |ui| {
            if widgets::button(ui, icons::PLUS, "Add a table…").clicked() {
                studio.dialogs.ask_for_file(FilePurpose::ExportedTable);
            }
        }),
    }
}
