//! What one glyph is and does at the playhead.

use egui::Ui;

use crate::editor::state::{LayerBar, Studio, Subject};
use crate::editor::widgets::theme::{self, Palette};
use crate::editor::widgets::{self, TimeFormat, form, icons, property_label, title_case};
use crate::runtime::{Channel, GlyphClass, GlyphValues, Property};

const MOST_LAYERS: usize = 32;

pub(super) fn show(ui: &mut Ui, studio: &mut Studio) {
    let Some(glyph) = studio.selection.glyph() else { return };
    let Some(motion) = studio.preview.baked().map(|baked| baked.motion.clone()) else {
        return;
    };
    if glyph >= motion.glyphs.len() {
        return;
    }
    let frame = studio.preview.frame();
    let title = format!("Letter {}   {}", glyph + 1, motion.glyphs.text_of(glyph).trim());
    form::heading(ui, icons::TEXT_T, Palette::of(ui).accent, &title, |ui| {
        if widgets::icon_button(ui, icons::X, "Back to the scene").clicked() {
            studio.selection.set_glyph(None);
            studio.selection.set_subject(Subject::Scene);
        }
    });
    ui.spacing_mut().item_spacing.y = 0.0;
    let class = class_label(motion.glyphs.classes[glyph]);
    form::fact(
        ui,
        "Kind",
        &format!("{class}, in word {}", motion.glyphs.words[glyph] + 1),
    );

    let times = TimeFormat::of(ui);
    let schedule = studio.preview.glyph_schedule(glyph);
    match schedule.bars.iter().map(LayerBar::start).reduce(f64::min) {
        Some(start) => form::fact(ui, "Starts", &times.text(start)),
        None => form::fact(ui, "Starts", "Never; it stays still"),
    }
    if motion.hides_unrevealed {
        form::fact(ui, "Revealed", &times.text(schedule.revealed_at));
    }
    form::section(ui, "Live values", |ui| {
        for property in Property::all() {
            form::row(ui, &property_label(property.name), |ui| {
                live_values(ui, property.channels, frame.glyph(glyph))
            });
        }
    });
    if !schedule.bars.is_empty() {
        form::section(ui, "Layers", |ui| {
            for bar in schedule.bars.iter().take(MOST_LAYERS) {
                let start = format!("From {}", times.text(bar.start()));
                form::fact(ui, &start, &bar.title(studio.document.project()));
            }
        });
    }
}

fn class_label(class: GlyphClass) -> String {
    let held = GlyphClass::NAMED.iter().filter(|(_, named)| class.is(*named));
    let names: Vec<&str> = held.map(|(name, _)| *name).collect();
    if names.is_empty() {
        "Letter".to_owned()
    } else {
        title_case(&names.join(", "))
    }
}

/// A property's channels side by side. What differs from rest stands out.
fn live_values(ui: &mut Ui, channels: &[Channel], values: GlyphValues<'_>) {
    let room = ui.max_rect();
    let width = room.width() / channels.len().max(2) as f32;
    for (column, &channel) in channels.iter().enumerate() {
        let value = values.get(channel);
        let color = Palette::of(ui).text_if(value != channel.rest());
        let left = room.left() + width * column as f32;
        let cell = room.with_min_x(left).with_max_x(left + width);
        // Adding zero turns -0 into 0.
        widgets::paint_text(ui.painter(), cell, &format!("{:.2}", value + 0.0), theme::body(), color);
    }
}
