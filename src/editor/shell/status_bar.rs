//! The bottom line: the bake, whether the project is saved, the latest message and the count of problems.

use egui::{Align, Button, Frame, Label, Layout, Margin, Panel, RichText, Ui};

use super::export_progress;
use crate::editor::state::actions::{exporting, navigate};
use crate::editor::state::problems;
use crate::editor::state::{PanelId, Studio};
use crate::editor::widgets::theme::Palette;
use crate::editor::widgets::{self, TimeFormat, icons};
use crate::runtime::counted;

pub(super) fn show(ui: &mut Ui, studio: &mut Studio) {
    let frame = Frame::new()
        .fill(Palette::of(ui).backdrop)
        .inner_margin(Margin::symmetric(10, 0));
    let panel = Panel::bottom("status bar")
        .frame(frame)
        .exact_size(24.0)
        .show_separator_line(false);
    panel.show(ui, |ui| {
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            problem_count(ui, studio);
            running_export(ui, studio);
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                ui.label(RichText::new(summary(studio, TimeFormat::of(ui))).small().weak())
                    .on_hover_text(widgets::glossary::BAKE);
                ui.add_space(12.0);
                message(ui, studio);
            });
        });
    });
}

fn problem_count(ui: &mut Ui, studio: &mut Studio) {
    let palette = Palette::of(ui);
    let (icon, color) = match problems::worst_severity(studio) {
        None => (icons::CHECK_CIRCLE, palette.weak),
        Some(severity) => (widgets::severity_icon(severity), palette.severity(severity)),
    };
    let text = match problems::count(studio) {
        0 => "No problems".to_owned(),
        count => counted(count, "problem"),
    };
    let face = (
        widgets::icon(icon).size(12.0).color(color),
        RichText::new(&text).small().color(color),
    );
    let button = widgets::named(ui.add(Button::new(face).frame(false)), "Show problems");
    ui.accesskit_node_builder(button.id, |node| node.set_value(text));
    if button.clicked() {
        navigate::show_panel(studio, PanelId::Problems);
    }
}

fn running_export(ui: &mut Ui, studio: &mut Studio) {
    let Some(progress) = studio.export.progress() else {
        last_export(ui, studio);
        return;
    };
    if widgets::icon_button(ui, icons::X, "Cancel the export").clicked() {
        studio.export.cancel();
    }
    export_progress::show(ui, &progress, 120.0);
}

fn last_export(ui: &mut Ui, studio: &mut Studio) {
    if studio.export.last_written.is_none() {
        return;
    }
    let face = (
        widgets::icon(icons::FOLDER_OPEN).size(12.0),
        RichText::new("Show file").small(),
    );
    ui.add_space(8.0);
    let button = widgets::named(ui.add(Button::new(face).frame(false)), "Show the exported file");
    if button.clicked() {
        exporting::show_file(studio);
    }
}

fn message(ui: &mut Ui, studio: &Studio) {
    let Some(message) = studio.status.latest() else { return };
    let seconds_left = message.until - ui.time();
    if seconds_left <= 0.0 {
        return;
    }
    let palette = Palette::of(ui);
    let color = if message.is_warning {
        palette.warning
    } else {
        palette.text
    };
    ui.add(Label::new(RichText::new(&message.text).small().color(color)).truncate());
    ui.request_repaint_after_secs(seconds_left as f32 + 0.1);
}

fn summary(studio: &Studio, times: TimeFormat) -> String {
    let preview = &studio.preview;
    let mut parts = Vec::new();
    if let Some(baked) = preview.baked() {
        // A scene of footage or captions may have no text of its own to count.
        if baked.glyph_count() > 0 {
            parts.push(counted(baked.glyph_count(), "letter"));
        }
        parts.push(times.text(preview.length()));
    }
    if preview.is_baking() {
        parts.push("baking…".to_owned());
    } else {
        let stats = preview.stats();
        let cached = if stats.is_cached() { " (cached)" } else { "" };
        parts.push(format!("baked in {:.1} ms{cached}", stats.seconds * 1000.0));
    }
    let saved = if studio.document.is_unsaved() {
        "unsaved changes"
    } else if studio.document.path().is_some() {
        "saved"
    } else {
        "not saved yet"
    };
    parts.push(saved.to_owned());
    parts.join("  ·  ")
}
