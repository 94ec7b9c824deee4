//! What keeps the parts of the state in step with each other, once a frame.

use egui::Context;

use super::{beats, exporting, navigate, typing};
use crate::editor::state::disk::Recovery;
use crate::editor::state::studio::Studio;

/// How often a running export's progress is drawn, in seconds.
const EXPORT_POLL: f32 = 0.1;

/// Brings the selection, the preview and the problems up to date with the project.
pub(crate) fn before_drawing(ctx: &Context, studio: &mut Studio) {
    beats::mark_if_found(ctx, studio);
    let project = studio.project();
    navigate::keep_keys_with_preview(studio);
    studio.selection.keep_valid(&project);
    typing::keep_valid(studio);
    if studio.export.is_running() {
        ctx.request_repaint_after_secs(EXPORT_POLL);
        exporting::report_if_finished(studio);
    }
    let table_row = match (&studio.table, studio.scene()) {
        (Some(table), Some(template)) => table.scene(&project, template, studio.selection.locale()),
        _ => None,
    };
    let draft = typing::drafted_scene(studio);
    studio
        .preview
        .update(&project, &studio.selection, &studio.fonts, table_row, draft);
    if let Some(warning) = studio
        .preview
        .take_sound_warning()
        .or_else(|| studio.footage.take_warning())
    {
        studio.status.warn(warning);
    }
    studio.checker.update(&project, &studio.fonts);
    exporting::keep_forecast(studio);
}

/// Keeps a copy of unsaved work, unless the user has given it up.
pub(crate) fn keep_recovery_copy(studio: &mut Studio, recovery: &mut Recovery) {
    if studio.workspace.is_quitting() {
        recovery.remove_copy();
    } else {
        recovery.follow(&studio.document);
    }
    if let Some(problem) = recovery.take_failure() {
        studio.status.warn(format!("No recovery copy is being kept: {problem}"));
    }
}
