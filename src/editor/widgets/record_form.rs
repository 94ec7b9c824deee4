//! The form of a style or a canvas, made from the rows that its table gives. Nothing here knows any one field.

use egui::Ui;

use super::axis_sliders::axis_sliders;
use super::chosen_font::ChosenFont;
use super::feature_picker::feature_picker;
use super::font_picker::font_picker;
use super::number_field::NumberField;
use super::path_picker::path_picker;
use super::{fields, form};
use crate::project::Project;
use crate::project::form::{Control, FormGroup, FormRow, FormValue, NumberUnit};

/// The names of the weights 100, 200 and so on.
const WEIGHTS: [&str; 9] = [
    "Thin",
    "Extra light",
    "Light",
    "Regular",
    "Medium",
    "Semibold",
    "Bold",
    "Extra bold",
    "Black",
];

/// Shows the rows by group, and changes their own values. The project is where a font picker finds its files.
pub(crate) fn record_form(ui: &mut Ui, project: &Project, rows: &mut [FormRow]) {
    let font = ChosenFont::of(rows);
    for group in FormGroup::ALL {
        let members: Vec<&mut FormRow> = rows.iter_mut().filter(|row| row.group == group).collect();
        if members.is_empty() {
            continue;
        }
        let show_members = |ui: &mut Ui| {
            for row in members {
                match row.control {
                    Control::Axes => axis_sliders(ui, row, &font.options(ui, project), font.weight),
                    Control::Features => feature_picker(ui, row, &font.options(ui, project)),
                    Control::Path => path_picker(ui, row),
                    _ => show_row(ui, project, row),
                }
            }
        };
        match group.title() {
            Some(title) => form::folded_section(ui, title, show_members),
            None => show_members(ui),
        }
    }
}

fn show_row(ui: &mut Ui, project: &Project, row: &mut FormRow) {
    if row.control == Control::Parts {
        switched_parts(ui, project, row);
        return;
    }
    let mut own = row.own.take();
    form::optional(ui, row.label, &mut own, row.first.clone(), |ui, _, value| {
        control(ui, project, row, value)
    });
    row.own = own;
}

/// A switch for a field that has rows itself, as an outline has. With one inherited, the switch is for changing it.
fn switched_parts(ui: &mut Ui, project: &Project, row: &mut FormRow) {
    let label = if row.inherited.is_some() {
        format!("Own {}", row.label.to_lowercase())
    } else {
        row.label.to_owned()
    };
    form::switched(ui, &label, &mut row.own, row.first.clone());
    if let Some(FormValue::Parts(parts)) = &mut row.own {
        for part in parts {
            show_row(ui, project, part);
        }
    }
}

fn control(ui: &mut Ui, project: &Project, row: &FormRow, value: &mut FormValue) {
    let name = row.label;
    match (row.control, value) {
        (Control::Switch, FormValue::Switch(on)) => {
            fields::switch(ui, name, on);
        }
        (Control::Color, FormValue::Color(color)) => fields::color(ui, name, color),
        (Control::ColorOrNone, FormValue::Color(color)) => fields::color_or_none(ui, name, color),
        (Control::Choice(options), FormValue::Choice(chosen)) => fields::choice_among(ui, name, options, chosen),
        (Control::Font, FormValue::Text(family)) => font_picker(ui, name, family, project),
        (Control::Weight, FormValue::Number(weight)) => weight_picker(ui, row, weight),
        (Control::Number(unit), FormValue::Number(number)) => {
            number_field(row, unit).show(ui, name, number);
        }
        (Control::Numbers(unit, parts), FormValue::Numbers(numbers)) => {
            let mut field = number_field(row, unit);
            // More than two leave no room for their unit.
            if parts.len() > 2 {
                field.unit = "";
            }
            field.several(ui, name, numbers, parts);
        }
        (control, value) => debug_assert!(false, "{name}: {control:?} does not take {value:?}"),
    }
}

fn number_field(row: &FormRow, unit: NumberUnit) -> NumberField {
    let range = row.range.clone();
    match unit {
        // A length that starts at nothing, as a line's width does, is a small one.
        NumberUnit::Pixels if *range.start() == 0.0 => NumberField::new(range, 0.1, " px"),
        NumberUnit::Pixels => NumberField::new(range, 0.25, " px"),
        NumberUnit::WholePixels => NumberField::whole(range, 1.0, " px"),
        NumberUnit::Factor => NumberField::new(range, 0.01, "×"),
        NumberUnit::FramesASecond => NumberField::new(range, 0.1, " fps"),
    }
}

fn weight_picker(ui: &mut Ui, row: &FormRow, weight: &mut f64) {
    let named_weights = || WEIGHTS.into_iter().zip((100..).step_by(100).map(f64::from));
    let known = named_weights().find(|(_, known)| known == weight);
    let shown = known.map_or("Custom", |(name, _)| name);
    ui.scope(|ui| {
        ui.set_max_width((ui.available_width() - 50.0).max(0.0));
        fields::combo(ui, row.label, shown, |ui| {
            for (label, option) in named_weights() {
                ui.selectable_value(weight, option, label);
            }
        });
    });
    NumberField::whole(row.range.clone(), 1.0, "").show(ui, &format!("{} number", row.label), weight);
}
