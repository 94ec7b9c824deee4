//! A number that is dragged or typed.

use std::cell::Cell;
use std::ops::RangeInclusive;

use egui::{DragValue, Response, Ui};

use super::labels::named;
use super::mixed::{self, MIXED};
use super::theme::{Palette, ROW};
use super::time_format::{TimeFormat, rounded};
use crate::project::reader::LARGEST;
use crate::runtime::limits;

const MOST_SECONDS: f64 = 1e6;
/// A field with this unit shows its time as the whole window does.
const SECONDS_UNIT: &str = " s";
const NARROWEST_WITH_INITIAL: f32 = 68.0;

/// How a number is dragged and shown.
#[derive(Clone)]
pub(crate) struct NumberField {
    pub range: RangeInclusive<f64>,
    /// For each point that the pointer moves.
    pub speed: f64,
    pub unit: &'static str,
    pub whole: bool,
}

impl NumberField {
    pub const ANY: Self = Self::new(-LARGEST..=LARGEST, 0.01, "");
    pub const SECONDS: Self = Self::seconds_from(0.0);
    pub const CANVAS_SIDE: Self = Self::whole(1.0..=limits::SIDE.most as f64, 1.0, " px");
    pub const REVEAL_RATE: Self = Self::new(0.01..=1e6, 0.1, " a second");
    pub const FRAME_RATE: Self = Self::new(1.0..=1000.0, 0.1, " fps");

    pub const fn seconds_from(least: f64) -> Self {
        Self::new(least..=MOST_SECONDS, 0.01, SECONDS_UNIT)
    }

    /// Any number, which changes by `speed` for each point that it is dragged.
    pub const fn with_speed(speed: f64) -> Self {
        Self::new(-LARGEST..=LARGEST, speed, "")
    }

    pub const fn new(range: RangeInclusive<f64>, speed: f64, unit: &'static str) -> Self {
        Self {
            range,
            speed,
            unit,
            whole: false,
        }
    }

    pub const fn whole(range: RangeInclusive<f64>, speed: f64, unit: &'static str) -> Self {
        Self {
            range,
            speed,
            unit,
            whole: true,
        }
    }

    pub fn show(&self, ui: &mut Ui, name: &str, value: &mut f64) -> Response {
        self.sized(ui, name, value, ui.available_width())
    }

    pub fn sized(&self, ui: &mut Ui, name: &str, value: &mut f64, width: f32) -> Response {
        self.noting_typed(ui, name, value, width, |_| {})
    }

    /// As [`NumberField::sized`]. `note` is given the text of a number that the user types.
    pub fn noting_typed(&self, ui: &mut Ui, name: &str, value: &mut f64, width: f32, note: impl Fn(&str)) -> Response {
        let times = (self.unit == SECONDS_UNIT).then(|| TimeFormat::of(ui));
        let text_of = |number: f64| times.map_or_else(|| short(number), |times| times.text(number));
        let parse = |text: &str| times.map_or_else(|| parse_number(text), |times| times.parse(text, parse_number));
        let mut edited = *value;
        let is_mixed = mixed::is_mixed(ui);
        let was_typed = Cell::new(false);
        let note = |text: &str| {
            was_typed.set(true);
            note(text);
        };
        let field = DragValue::new(&mut edited)
            .range(self.range.clone())
            .clamp_existing_to_range(false)
            .speed(self.speed)
            .suffix(if is_mixed || times.is_some() { "" } else { self.unit })
            .update_while_editing(false)
            .custom_formatter(|number, _| if is_mixed { MIXED.to_owned() } else { text_of(number) })
            .custom_parser(|text| parse(text).inspect(|_| note(text)));
        let response = ui.scope(|ui| {
            ui.spacing_mut().interact_size.x = width.max(20.0);
            ui.spacing_mut().button_padding.x = 3.0;
            ui.add_sized([width.max(20.0), ROW], field)
        });
        if was_typed.get() {
            mixed::note_given(ui);
        }
        // Leaving a field reads its text back, which must not round a finer value.
        if text_of(edited) != text_of(*value) {
            *value = if self.whole { edited.round() } else { edited };
        }
        named(response.inner, name)
    }

    pub fn integer<T: egui::emath::Numeric>(&self, ui: &mut Ui, name: &str, value: &mut T) -> Response {
        let mut number = value.to_f64();
        let response = self.show(ui, name, &mut number);
        *value = T::from_f64(number);
        response
    }

    /// Several numbers side by side, named "Offset x" and so on.
    pub fn several(&self, ui: &mut Ui, name: &str, values: &mut [f64], parts: &[&str]) {
        let width = share_width(ui, values.len());
        for (value, part) in values.iter_mut().zip(parts) {
            let name = format!("{name} {part}");
            let response = self.sized(ui, &name, value, width);
            paint_initial(ui, &response, part);
            response.on_hover_text(name);
        }
    }
}

/// Marks one of several fields with the first letter of its part, such as X or W, where there is room.
pub(super) fn paint_initial(ui: &Ui, field: &Response, part: &str) {
    if field.has_focus() || field.rect.width() < NARROWEST_WITH_INITIAL {
        return;
    }
    let initial = part[..1].to_uppercase();
    let place = field.rect.left_center() + egui::vec2(4.0, 0.0);
    let font = egui::FontId::proportional(9.5);
    ui.painter()
        .text(place, egui::Align2::LEFT_CENTER, initial, font, Palette::of(ui).weak);
}

/// Spaces fields that stand side by side, and gives the width of each.
pub(super) fn share_width(ui: &mut Ui, count: usize) -> f32 {
    ui.spacing_mut().item_spacing.x = 3.0;
    ((ui.available_width() + 3.0) / count as f32 - 3.0).floor().max(0.0)
}

/// A number to at most three decimals, with no trailing zeros.
pub(crate) fn short(number: f64) -> String {
    rounded(number, 1000.0).to_string()
}

/// Takes a unit after the number, a decimal comma and a typographic minus.
fn parse_number(text: &str) -> Option<f64> {
    let digits = text.trim().trim_end_matches(|letter: char| !letter.is_ascii_digit());
    let number: f64 = digits.replace(',', ".").replace('−', "-").parse().ok()?;
    number.is_finite().then_some(number)
}
