//! The choices of the Export dialog that make a file smaller.

use egui::Ui;

use crate::editor::state::ExportChoices;
use crate::editor::widgets::{NumberField, fields, form};
use crate::export::{Format, Loss, Quality};

const QUALITY: NumberField = NumberField::whole(1.0..=100.0, 0.5, "");
const KILOBYTES: NumberField = NumberField::whole(1.0..=1e9, 10.0, " KB");
const FIRST_KILOBYTES: f64 = 500.0;
/// Of a number that stands beside a switch.
const FIELD_WIDTH: f32 = 110.0;

pub(super) fn show(ui: &mut Ui, choices: &mut ExportChoices, format: Format) {
    let info = format.info();
    if info.loss == Loss::Never {
        return;
    }
    form::row(ui, "Quality", |ui| {
        let usual = Quality::USUAL.get();
        if info.loss == Loss::OnRequest {
            let mut is_lossless = choices.quality.is_none();
            if named_switch(ui, "Lossless", &mut is_lossless, "Keeps every pixel exactly.") {
                choices.quality = (!is_lossless).then_some(usual);
            }
        }
        if info.loss == Loss::Always || choices.quality.is_some() {
            let before = f64::from(choices.quality.unwrap_or(usual));
            let mut quality = before;
            let field = QUALITY.sized(ui, "Quality", &mut quality, FIELD_WIDTH);
            field.on_hover_text("From 1 to 100. A lower quality makes a smaller file.");
            if quality != before {
                choices.quality = Some(quality as u8);
            }
        }
        if info.can_dither {
            let tooltip = "Hides the bands of a gradient in a fine pattern, and makes the file larger.";
            named_switch(ui, "Dither", &mut choices.dithers, tooltip);
        }
    });
    form::row(ui, "Size limit", |ui| {
        let mut has_limit = choices.most_kilobytes.is_some();
        let switch = fields::switch(ui, "Size limit", &mut has_limit);
        switch.on_hover_text("Lowers the quality and then the frame rate until the file fits.");
        choices.most_kilobytes = has_limit.then(|| choices.most_kilobytes.unwrap_or(FIRST_KILOBYTES));
        if let Some(kilobytes) = &mut choices.most_kilobytes {
            KILOBYTES.sized(ui, "Largest size", kilobytes, FIELD_WIDTH);
        }
    });
}

/// Gives whether it was switched.
fn named_switch(ui: &mut Ui, name: &str, is_on: &mut bool, tooltip: &str) -> bool {
    let was_on = *is_on;
    fields::switch(ui, name, is_on).on_hover_text(tooltip);
    ui.label(name).on_hover_text(tooltip);
    *is_on != was_on
}
