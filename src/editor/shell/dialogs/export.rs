//! The Export dialog.

use egui::{Context, Key};

use super::modal::{Confirmation, answer_buttons, confirm_buttons, modal};
use super::{export_rows, export_summary};
use crate::editor::shell::export_progress;
use crate::editor::state::actions::{exporting, navigate};
use crate::editor::state::{Dialog, ExportProgress, PreviewSource, Studio};
use crate::editor::widgets;

const WIDTH: f32 = 540.0;
/// It has room for its most rows and a few warnings, so that the dialog keeps still as they come and go.
const BODY_HEIGHT: f32 = 456.0;

#[derive(Clone, Copy, PartialEq)]
enum WhileExporting {
    KeepWorking,
    Cancel,
}

/// Returns the dialog while it stays open.
pub(super) fn show(ctx: &Context, studio: &mut Studio) -> Option<Dialog> {
    match studio.export.progress() {
        Some(progress) => show_progress(ctx, studio, &progress),
        None => show_choices(ctx, studio),
    }
}

fn show_progress(ctx: &Context, studio: &Studio, progress: &ExportProgress) -> Option<Dialog> {
    let answers = [
        (WhileExporting::KeepWorking, "Keep working"),
        (WhileExporting::Cancel, "Cancel"),
    ];
    let answer = modal(ctx, "Exporting", WIDTH, WhileExporting::KeepWorking, |ui| {
        export_progress::show(ui, progress, WIDTH);
        answer_buttons(ui, &answers)
    });
    if answer == Some(WhileExporting::Cancel) {
        studio.export.cancel();
    }
    (answer != Some(WhileExporting::KeepWorking)).then_some(Dialog::Export)
}

fn show_choices(ctx: &Context, studio: &mut Studio) -> Option<Dialog> {
    // The summary is worked out from the preview's bake, which must then be the scene's.
    if !matches!(studio.preview.source(), PreviewSource::Scene | PreviewSource::Stage(_)) {
        navigate::show_scene(studio);
    }
    let is_focused = || ctx.memory(|memory| memory.focused().is_some());
    let was_focused = is_focused();
    let answer = modal(ctx, "Export", WIDTH, Confirmation::Cancel, |ui| {
        let body = widgets::allocate_line(ui, BODY_HEIGHT);
        widgets::within(ui, body, *ui.layout(), |ui| {
            export_rows::show(ui, studio);
            ui.add_space(6.0);
            export_summary::show(ui, studio);
        });
        let replaces = exporting::export_path(studio).is_file() && !exporting::fills_folder(studio);
        confirm_buttons(ui, if replaces { "Replace" } else { "Export" })
    });
    // Enter in a field only ends that field; an export may replace a file.
    let ended_field = was_focused && !is_focused() && ctx.input(|input| input.key_pressed(Key::Enter));
    if answer == Some(Confirmation::Accept) && !ended_field && !studio.dialogs.is_open() {
        exporting::start(studio);
    }
    (answer != Some(Confirmation::Cancel)).then_some(Dialog::Export)
}
