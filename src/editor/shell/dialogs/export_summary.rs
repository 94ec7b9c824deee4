//! The foot of the Export dialog: what will be written, where, and what it warns of.

use egui::{Frame, Label, RichText, ScrollArea, Ui};

use crate::editor::state::actions::exporting;
use crate::editor::state::{ExportContent, ExportNotes, Studio};
use crate::editor::widgets::theme::Palette;
use crate::editor::widgets::{self, short};
use crate::export::{ExportPlan, Footage, plan_export};
use crate::runtime::{Problem, Severity, counted};

pub(super) fn show(ui: &mut Ui, studio: &Studio) {
    let rehearsed = studio.export.forecast.outcome();
    let planned = planned_from_preview(studio);
    let mut notes = rehearsed.map(|outcome| outcome.notes.clone()).unwrap_or_default();
    // These are known at once, so they do not blink while a value is dragged.
    match &planned {
        Some(Ok(plan)) => plan.warnings.iter().for_each(|warning| notes.add(warning, None)),
        Some(Err(problem)) => notes.add(problem, None),
        None => {}
    }
    let plan = planned.and_then(Result::ok);
    let of_one_file = if exporting::fills_folder(studio) {
        None
    } else {
        rehearsed
    };
    let plan = plan.as_ref().or(of_one_file.and_then(|outcome| outcome.plan.as_ref()));
    let amount = match (plan, rehearsed) {
        (Some(plan), _) => describe(plan, studio),
        (None, Some(outcome)) => outcome
            .summary
            .clone()
            .unwrap_or_else(|| counted(outcome.ordered, "file")),
        (None, None) => "Working out what will be written…".to_owned(),
    };
    let frame = Frame::new()
        .fill(Palette::of(ui).sunken)
        .corner_radius(6)
        .inner_margin(8);
    frame.show(ui, |ui| {
        ui.add(Label::new(amount).truncate());
        let path = exporting::export_path(studio).display().to_string();
        ui.add(Label::new(RichText::new(path).small().weak()).truncate());
        let list = ScrollArea::vertical().auto_shrink(false).min_scrolled_height(0.0);
        list.show(ui, |ui| note_lines(ui, studio, &notes, rehearsed.is_some()));
    });
}

/// None unless the export is one picture file of what the viewport shows.
fn planned_from_preview(studio: &Studio) -> Option<Result<ExportPlan, Problem>> {
    if exporting::content(studio) != ExportContent::Scene || exporting::fills_folder(studio) {
        return None;
    }
    if let Some(problem) = studio.preview.error() {
        return Some(Err(problem.clone()));
    }
    // The preview plays guides too, so only a rehearsal knows which files an export has.
    let media = studio.preview.media();
    if studio.preview.has_sound() || media.has_captions || !media.videos.is_empty() {
        return None;
    }
    let settings = exporting::picture_settings(studio)?;
    let footage = studio.preview.baked()?.info();
    Some(footage.and_then(|footage| plan_export(&settings, &footage)))
}

fn describe(plan: &ExportPlan, studio: &Studio) -> String {
    if studio.settings.export.is_sound_alone() {
        let content = if plan.carries_sound { "Stereo sound" } else { "Silence" };
        return format!("{content}, {:.2} s", plan.sound_length);
    }
    let [width, height] = plan.size;
    let frames = plan.frames;
    let mut text = format!("{width} × {height}, {}", counted(frames.count, "frame"));
    if frames.count > 1 {
        text += &format!(" at {} fps, {:.2} s", short(frames.fps), frames.length());
    }
    if plan.carries_sound {
        text += ", with sound";
    } else if studio.preview.has_sound() {
        text += ", with no sound";
    }
    text
}

fn note_lines(ui: &mut Ui, studio: &Studio, notes: &ExportNotes, is_rehearsed: bool) {
    let palette = Palette::of(ui);
    let path = exporting::export_path(studio);
    let mut lines: Vec<(Severity, String)> = notes.lines().collect();
    if exporting::fills_folder(studio) {
        if path.is_dir() {
            let warning = "This folder exists. Its files of the same names will be replaced.";
            lines.push((Severity::Warning, warning.to_owned()));
        }
    } else if path.is_file() {
        lines.push((Severity::Warning, "A file of this name exists.".to_owned()));
    }
    for (severity, line) in lines {
        ui.colored_label(palette.severity(severity), line);
    }
    if !is_rehearsed {
        widgets::hint(ui, "Looking for problems…");
    }
}
