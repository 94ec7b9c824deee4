//! The form of the selected letters: their font, size, weight, colour, look and effects.

use egui::Ui;

use super::{inserted, letter_effects};
use crate::editor::state::Studio;
use crate::editor::state::actions::{formatting, typing, writing};
use crate::editor::widgets::form::{self, RowButton};
use crate::editor::widgets::theme::Palette;
use crate::editor::widgets::{self, MIXED, NumberField, fields, icons};
use crate::markup::{SizeChange, Styling};
use crate::project::edits::letters::{Aspect, Change, LetterSummary, SharedValue};
use crate::project::{DEFAULT_FAMILY, Project, ResolvedStyle, TAG_SIZES};
use crate::runtime::Color;

const SPEED: NumberField = NumberField::new(0.01..=1000.0, 0.01, "×");

/// With none selected, it shows what is at the caret. Returns whether letters are selected.
pub(super) fn show(ui: &mut Ui, studio: &mut Studio) -> bool {
    // Its rows come and go, which must not change the ids of those below.
    ui.scope(|ui| selection_form(ui, studio)).inner
}

fn selection_form(ui: &mut Ui, studio: &mut Studio) -> bool {
    let Some(summary) = formatting::summary(studio) else {
        ui.scope(|ui| inserted::at_caret(ui, studio));
        letter_effects::at_caret(ui, studio);
        return false;
    };
    let project = studio.project();
    let words = writing::selected_letters(studio).unwrap_or_default();
    let title = format!("“{}”", words.trim().replace('\n', " "));
    let mut form = LetterForm {
        summary: &summary,
        change: None,
    };
    form::heading(ui, icons::CURSOR_TEXT, Palette::of(ui).accent, &title, |ui| {
        if widgets::icon_button(ui, icons::X, "Deselect the letters").clicked() {
            typing::deselect(studio);
        }
        if summary.is_formatted() && widgets::icon_button(ui, icons::ERASER, "Clear formatting").clicked() {
            form.change = Some(Change::ClearAll);
        }
    });
    form.style_rows(ui, &project);
    form.tag_rows(ui);
    if is_newly_shown(ui) {
        ui.scroll_to_rect(ui.min_rect(), None);
    }
    if let Some(change) = form.change {
        formatting::change(studio, &change);
    }
    letter_effects::of_selection(ui, studio, &summary);
    true
}

/// Whether the form was not drawn in the pass before this one.
fn is_newly_shown(ui: &Ui) -> bool {
    let id = ui.id().with("last shown");
    let pass = ui.cumulative_pass_nr();
    let last: Option<u64> = ui.data(|data| data.get_temp(id));
    ui.data_mut(|data| data.insert_temp(id, pass));
    last.is_none_or(|last| last + 1 < pass)
}

struct LetterForm<'a> {
    summary: &'a LetterSummary,
    /// What the user has asked for in this frame.
    change: Option<Change>,
}

/// Over a gradient or an image, a colour is a coat of its own.
fn shown_color(style: &ResolvedStyle) -> Color {
    if style.fill.is_some() {
        style.color_over_fill
    } else {
        style.color
    }
}

impl LetterForm<'_> {
    /// `styling` makes a tag's meaning from the value that `control` has left.
    fn row<T: Clone + PartialEq>(
        &mut self,
        ui: &mut Ui,
        label: &str,
        shared: SharedValue<T>,
        styling: impl Fn(T) -> Styling,
        control: impl FnOnce(&mut Ui, &mut T),
    ) {
        let aspect = Aspect::of(&styling(shared.first.clone()));
        let reset = RowButton {
            icon: icons::ARROW_COUNTER_CLOCKWISE,
            name: &format!("Reset {}", label.to_lowercase()),
        };
        let mut value = shared.first.clone();
        let mut was_given = false;
        let was_reset = form::row_with(ui, label, self.summary.has_tag(&aspect).then_some(reset), |ui| {
            was_given = widgets::mixed_if(ui, shared.is_mixed, |ui| control(ui, &mut value));
        });
        if was_reset {
            self.change = Some(Change::Clear(aspect));
        } else if was_given || value != shared.first {
            self.change = Some(Change::Set(styling(value)));
        }
    }

    fn style_rows(&mut self, ui: &mut Ui, project: &Project) {
        let summary = self.summary;
        let mut font = summary.value(|style| style.font.as_deref().unwrap_or(DEFAULT_FAMILY).to_owned());
        if font.is_mixed {
            font.first = MIXED.to_owned();
        }
        self.row(ui, "Font", font, Styling::Font, |ui, family| {
            widgets::font_picker(ui, "Font", family, project)
        });
        let size = summary.value(|style| f64::from(style.size));
        let in_pixels = |size: f64| Styling::Size(SizeChange::Set((size * 100.0).round() / 100.0));
        self.row(ui, "Size", size, in_pixels, |ui, size| {
            NumberField::new(TAG_SIZES, 0.25, " px").show(ui, "Size", size);
        });
        let weight = summary.value(|style| f64::from(style.shown_weight()));
        let whole_weight = |weight: f64| Styling::Weight(weight as u16);
        self.row(ui, "Weight", weight, whole_weight, |ui, weight| {
            widgets::weight_picker(ui, "Weight", 1.0..=1000.0, weight)
        });
        self.row(ui, "Colour", summary.value(shown_color), Styling::Color, |ui, color| {
            fields::color(ui, "Colour", color)
        });
        let look = summary.value(|style| style.look.clone().unwrap_or_default());
        self.row(ui, "Look", look, Styling::Look, |ui, look| {
            widgets::look_picker(ui, "Look", look, project)
        });
    }

    /// A row for each thing from the Style menu that the letters have, and that has a value.
    fn tag_rows(&mut self, ui: &mut Ui) {
        for (aspect, tag) in [
            (Aspect::Highlight, "plate"),
            (Aspect::Speed, "speed"),
            (Aspect::Reading, "ruby"),
            (Aspect::Link, "link"),
        ] {
            let Some(shared) = self.summary.some_tagged(&aspect) else {
                continue;
            };
            let (_, label) = widgets::tag_title(tag);
            self.row(
                ui,
                &label,
                shared,
                |styling| styling,
                |ui, styling| tag_value(ui, &label, styling),
            );
        }
    }
}

fn tag_value(ui: &mut Ui, label: &str, styling: &mut Styling) {
    match styling {
        Styling::Plate(color) => fields::color(ui, label, color),
        Styling::Speed(factor) => {
            SPEED.show(ui, label, factor);
        }
        Styling::Reading(text) | Styling::Link(text) => {
            if let Some(typed) = fields::committed_text(ui, label, text, "").filter(|typed| !typed.is_empty()) {
                *text = typed;
            }
        }
        _ => {}
    }
}
