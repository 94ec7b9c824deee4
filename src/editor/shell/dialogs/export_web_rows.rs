//! What the Export dialog offers for a web element.

use egui::{Frame, Label, RichText, ScrollArea, Ui};

use crate::editor::state::Studio;
use crate::editor::widgets::theme::Palette;
use crate::editor::widgets::{self, form, icons};

const SNIPPET_HEIGHT: f32 = 96.0;

pub(super) fn show_choices(ui: &mut Ui, studio: &mut Studio) {
    let tooltip = "Lets the page set its own text inside the tag. Its visitors then download more.";
    form::switch(ui, "Live text", &mut studio.settings.export.has_live_text, tooltip);
    if studio.settings.export.has_live_text {
        super::export_pack_rows::show(ui, studio);
    }
}

pub(super) fn show_snippet(ui: &mut Ui, studio: &mut Studio) {
    let rehearsed = studio.export.forecast.outcome();
    let snippet = rehearsed
        .and_then(|outcome| outcome.snippet.clone())
        .unwrap_or_default();
    form::row(ui, "Snippet", |ui| {
        let copy = ui.add_enabled_ui(!snippet.is_empty(), |ui| {
            widgets::button(ui, icons::COPY, "Copy the snippet")
        });
        if copy.inner.clicked() {
            ui.copy_text(snippet.clone());
            studio.status.say("Copied the snippet");
        }
    });
    let frame = Frame::new()
        .fill(Palette::of(ui).sunken)
        .corner_radius(6)
        .inner_margin(8);
    frame.show(ui, |ui| {
        let area = ScrollArea::vertical().id_salt("snippet").auto_shrink(false);
        area.max_height(SNIPPET_HEIGHT).show(ui, |ui| {
            ui.add(Label::new(RichText::new(&snippet).monospace()).wrap().selectable(true));
        });
    });
    widgets::hint(
        ui,
        "Put the folder on your web server, and paste this into a page beside it.",
    );
}
