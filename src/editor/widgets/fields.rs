//! Editors for single values. Each fills the width that it is given and changes its value only when the user does.

use std::ops::RangeInclusive;

use egui::text::{CCursor, CCursorRange};
use egui::{ComboBox, Response, Sense, Slider, StrokeKind, TextEdit, Ui, vec2};
use egui_phosphor::regular as icons;

use super::buttons::menu_style;
use super::color_picker::color_picker;
use super::input::edited;
use super::labels::{named, title_case};
use super::mixed;
use super::number_field::NumberField;
use super::painting::color32;
pub(crate) use super::text_fields::{committed_text, text};
use super::theme::{self, Palette, RADIUS, ROW};
use crate::project::{Numbers, VariableType};
use crate::runtime::{Choice, Color};

/// A slider over `range`, beside a field that may go past it.
fn slider(ui: &mut Ui, name: &str, value: &mut f64, range: RangeInclusive<f64>, whole: bool) {
    let field = NumberField {
        whole,
        ..NumberField::with_speed((range.end() - range.start()) / 200.0)
    };
    let mut slid = *value;
    ui.spacing_mut().slider_width = (ui.available_width() - 54.0).max(16.0);
    let slider = Slider::new(&mut slid, range)
        .show_value(false)
        .clamping(egui::SliderClamping::Edits)
        .max_decimals(if whole { 0 } else { 3 });
    let shown = ui.scope(|ui| {
        ui.visuals_mut().selection.bg_fill = Palette::of(ui).accent;
        ui.visuals_mut().widgets.inactive.bg_fill = Palette::of(ui).hovered;
        ui.add(slider)
    });
    if named(shown.inner, &format!("{name} slider")).changed() {
        *value = slid;
    }
    field.show(ui, name, value);
}

pub(crate) fn switch(ui: &mut Ui, name: &str, on: &mut bool) -> Response {
    let palette = Palette::of(ui);
    let (rect, mut response) = ui.allocate_exact_size(vec2(28.0, ROW), Sense::click());
    if response.clicked() {
        *on = !*on;
        response.mark_changed();
    }
    response.widget_info(|| egui::WidgetInfo::selected(egui::WidgetType::Checkbox, ui.is_enabled(), *on, name));
    let track = rect.shrink2(vec2(0.0, 3.0));
    let slid = ui.animate_bool_responsive(response.id, *on);
    let outline = if response.has_focus() {
        palette.text
    } else {
        egui::Color32::TRANSPARENT
    };
    ui.painter().rect(
        track,
        8,
        palette.hovered.lerp_to_gamma(palette.accent, slid),
        (1.0, outline),
        StrokeKind::Inside,
    );
    ui.painter().circle_filled(
        track.left_center() + vec2(8.0 + 12.0 * slid, 0.0),
        5.5,
        egui::Color32::WHITE,
    );
    response
}

/// A swatch that opens a picker.
pub(crate) fn swatch(ui: &mut Ui, name: &str, color: &mut Color, width: f32) {
    let (rect, response) = ui.allocate_exact_size(vec2(width, ROW), Sense::click());
    response.widget_info(|| egui::WidgetInfo::labeled(egui::WidgetType::ColorButton, ui.is_enabled(), name));
    egui::color_picker::show_color_at(ui.painter(), color32(*color), rect.shrink(2.0));
    ui.painter().rect_stroke(
        rect.shrink(1.0),
        RADIUS,
        (1.5, Palette::of(ui).hovered),
        StrokeKind::Inside,
    );
    color_picker(&response, color);
}

/// A swatch and the colour as text.
pub(crate) fn color(ui: &mut Ui, name: &str, color: &mut Color) {
    swatch(ui, &format!("{name} picker"), color, 34.0);
    let shown = if *color == Color::TRANSPARENT {
        "none".to_owned()
    } else {
        color.to_hex()
    };
    if let Some(typed) = committed_text(ui, name, &shown, "").and_then(|text| Color::parse(&text)) {
        *color = typed;
    }
}

/// A colour that is often transparent.
pub(crate) fn color_or_none(ui: &mut Ui, name: &str, value: &mut Color) {
    if ui.button("None").on_hover_text("Transparent").clicked() {
        *value = Color::TRANSPARENT;
    }
    color(ui, name, value);
}

/// A closed list that opens on `contents`.
pub(crate) fn combo(ui: &mut Ui, name: &str, shown: &str, contents: impl FnOnce(&mut Ui)) {
    let list = ComboBox::from_id_salt(ui.next_auto_id())
        .selected_text(mixed::shown(ui, shown))
        .width(ui.available_width())
        .truncate();
    let list = list.popup_style(menu_style.into()).icon(|ui, rect, _, _| {
        let font = theme::icon_font(10.0);
        let color = Palette::of(ui).weak;
        ui.painter().text(
            rect.center(),
            egui::Align2::CENTER_CENTER,
            icons::CARET_DOWN,
            font,
            color,
        );
    });
    named(list.show_ui(ui, contents).response, name);
}

/// One item of a [`combo`].
pub(super) fn option<T: PartialEq>(ui: &mut Ui, value: &mut T, option: T, label: &str) -> Response {
    let is_chosen = *value == option && !mixed::is_mixed(ui);
    let response = ui.selectable_label(is_chosen, label);
    if response.clicked() {
        *value = option;
        mixed::note_given(ui);
    }
    response
}

pub(crate) fn choice<T: Choice>(ui: &mut Ui, name: &str, value: &mut T) {
    let mut index = T::ALL.iter().position(|option| option == value).unwrap_or_default();
    choice_among(ui, name, T::NAMES, &mut index);
    *value = T::ALL[index];
}

/// One of some names from a file, by its place among them.
pub(crate) fn choice_among(ui: &mut Ui, name: &str, options: &[&str], chosen: &mut usize) {
    combo(ui, name, &title_case(options[*chosen]), |ui| {
        for (index, option) in options.iter().enumerate() {
            ui.selectable_value(chosen, index, title_case(option));
        }
    });
}

/// The value of a variable of any type. A number with a `range` gets a slider.
pub(crate) fn numbers(
    ui: &mut Ui,
    name: &str,
    kind: VariableType,
    value: &mut Numbers,
    range: Option<RangeInclusive<f64>>,
) {
    let parts = &mut value.parts;
    let whole = kind == VariableType::Int;
    match (kind, range) {
        (VariableType::Float | VariableType::Int, Some(range)) => slider(ui, name, &mut parts[0], range, whole),
        (VariableType::Float | VariableType::Int, None) => {
            let speed = if whole { 0.1 } else { (parts[0].abs() / 100.0).max(0.01) };
            let field = NumberField {
                whole,
                ..NumberField::with_speed(speed)
            };
            field.show(ui, name, &mut parts[0]);
        }
        (VariableType::Bool, _) => {
            let mut on = parts[0] != 0.0;
            if switch(ui, name, &mut on).changed() {
                parts[0] = f64::from(on);
            }
            if mixed::is_mixed(ui) {
                ui.weak(mixed::MIXED);
            }
        }
        (VariableType::Vec2 | VariableType::Vec3, _) => {
            NumberField::ANY.several(ui, name, &mut parts[..kind.width()], &["x", "y", "z"]);
        }
        (VariableType::Color, _) => {
            let before = Color::from(parts.map(|part| part as f32));
            if let Some(after) = edited(&before, |value| color(ui, name, value)) {
                *parts = after.to_array().map(f64::from);
            }
        }
    }
}

/// Gives the keyboard to the text field of that name that is added next, with all of its `text` selected.
pub(crate) fn focus_next_text(ui: &Ui, name: &str, text: &str) {
    let id = ui.next_auto_id().with(name);
    let mut state = TextEdit::load_state(ui, id).unwrap_or_default();
    let whole_text = CCursorRange::two(CCursor::new(0), CCursor::new(text.chars().count()));
    state.cursor.set_char_range(Some(whole_text));
    state.store(ui, id);
    ui.memory_mut(|memory| memory.request_focus(id));
}
