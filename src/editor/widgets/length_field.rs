//! A length of a style, in pixels or in ems.

use std::cell::Cell;
use std::ops::RangeInclusive;

use egui::Ui;

use super::number_field::{NumberField, paint_initial, share_width};
use crate::project::Length;

const UNITS: &str = "Type \"em\" after a number to measure it by the text's size, or \"px\" for pixels.";

/// One length, or with `parts` several side by side, named "Offset x" and so on.
pub(super) fn lengths(ui: &mut Ui, name: &str, values: &mut [Length], parts: &[&str], range: &RangeInclusive<f64>) {
    let width = share_width(ui, values.len());
    for (index, value) in values.iter_mut().enumerate() {
        let name = parts
            .get(index)
            .map_or(name.to_owned(), |part| format!("{name} {part}"));
        let (mut number, is_in_ems) = match *value {
            Length::Pixels(pixels) => (pixels, false),
            Length::Ems(ems) => (ems, true),
        };
        let (speed, unit) = match is_in_ems {
            true => (0.002, " em"),
            // A length that starts at nothing, as a line's width does, is a small one.
            false if *range.start() == 0.0 => (0.1, " px"),
            false => (0.25, " px"),
        };
        let is_in_ems = Cell::new(is_in_ems);
        let note_unit = |typed: &str| {
            let typed = typed.trim().to_ascii_lowercase();
            if typed.ends_with("em") || typed.ends_with("px") {
                is_in_ems.set(typed.ends_with("em"));
            }
        };
        let field = NumberField::new(range.clone(), speed, unit);
        let response = field.noting_typed(ui, &name, &mut number, width, note_unit);
        if let Some(part) = parts.get(index) {
            paint_initial(ui, &response, part);
        }
        response.on_hover_text(format!("{name}. {UNITS}"));
        *value = if is_in_ems.get() {
            Length::Ems(number)
        } else {
            Length::Pixels(number)
        };
    }
}
