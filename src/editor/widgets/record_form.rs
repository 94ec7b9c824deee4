//! The form of a style or a canvas, made from the rows that its table gives. Nothing here knows any one field.

use std::ops::RangeInclusive;

use egui::Ui;
use egui_phosphor::regular as icons;

use super::axis_sliders::axis_sliders;
use super::buttons::{button, icon_button};
use super::chosen_font::ChosenFont;
use super::feature_picker::feature_picker;
use super::fill_form::{fill_form, fill_in_use};
use super::font_picker::font_picker;
use super::form::RowButton;
use super::labels::title_case;
use super::length_field::lengths;
use super::number_field::NumberField;
use super::path_picker::path_picker;
use super::pointed::point_at;
use super::theme::Palette;
use super::{edited, fields, form};
use crate::markup::Styling;
use crate::project::form::{Control, FormGroup, FormRow, FormValue, NumberUnit};
use crate::project::{Length, Project, looks};
use crate::runtime::{Color, limits};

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
    // A variable font's sliders are not folded away.
    if let Some(axes) = rows.iter_mut().find(|row| row.control == Control::Axes)
        && font.is_variable(ui, project)
    {
        axes.group = FormGroup::Main;
    }
    for group in FormGroup::ALL {
        let members: Vec<usize> = (0..rows.len()).filter(|index| rows[*index].group == group).collect();
        if members.is_empty() {
            continue;
        }
        let mut show_members = |ui: &mut Ui| {
            for &index in &members {
                let row = &mut rows[index];
                match row.control {
                    Control::Axes => axis_sliders(ui, row, &font.options(ui, project), font.weight),
                    Control::Features => feature_picker(ui, row, &font.options(ui, project)),
                    Control::Path => path_picker(ui, row),
                    _ => show_among(ui, project, rows, index),
                }
            }
        };
        match group.title() {
            Some(title) => form::folded_section(ui, title, show_members),
            None => show_members(ui),
        }
    }
}

/// Shows one of a record's rows. A row that stands in for another shows in its place while it is in use.
fn show_among(ui: &mut Ui, project: &Project, rows: &mut [FormRow], index: usize) {
    let stands_in_for = |row: &FormRow| match row.control {
        Control::Fill => Some("color"),
        Control::List(single) => Some(single),
        _ => None,
    };
    let place_of = |name: &str| rows.iter().position(|row| row.name == name);
    if let Some(other) = stands_in_for(&rows[index]).and_then(place_of)
        && let Ok([row, other]) = rows.get_disjoint_mut([index, other])
    {
        match row.control {
            Control::Fill => fill_form(ui, project, row, other),
            _ => list_form(ui, project, row, other),
        }
        return;
    }
    let row = &rows[index];
    let mut stand_ins = rows.iter().filter(|other| stands_in_for(other) == Some(row.name));
    let is_replaced = stand_ins.any(|other| fill_in_use(other, row).is_some() || list_in_use(other, row).is_some());
    if !is_replaced {
        show_row(ui, project, &mut rows[index]);
    }
}

fn show_parts(ui: &mut Ui, project: &Project, parts: &mut [FormRow]) {
    for index in 0..parts.len() {
        show_among(ui, project, parts, index);
    }
}

/// The records that show, which are none where the nearest level gives a single one.
fn list_in_use<'a>(row: &'a FormRow, single: &FormRow) -> Option<&'a Vec<Vec<FormRow>>> {
    match (&row.own, &row.inherited) {
        (Some(FormValue::List(own)), _) => Some(own),
        (None, Some(FormValue::List(inherited))) if single.own.is_none() && !inherited.is_empty() => Some(inherited),
        _ => None,
    }
}

/// A card for each record of a list, such as the outlines. Adding to a `single` one makes it the list's first.
fn list_form(ui: &mut Ui, project: &Project, row: &mut FormRow, single: &mut FormRow) {
    let noun = single.label.to_lowercase();
    let before = list_in_use(row, single).cloned();
    let mut records = before.clone().unwrap_or_default();
    let mut removed = None;
    for (index, parts) in records.iter_mut().enumerate() {
        form::card(ui, (row.name, index), |ui| {
            let title = format!("{} {}", single.label, index + 1);
            form::heading(ui, icons::STACK_SIMPLE, Palette::of(ui).weak, &title, |ui| {
                if icon_button(ui, icons::TRASH, &format!("Remove {}", title.to_lowercase())).clicked() {
                    removed = Some(index);
                }
            });
            show_parts(ui, project, parts);
        });
    }
    if let Some(index) = removed {
        records.remove(index);
    }
    let lone = match before {
        Some(_) => None,
        None => single.own.as_ref().or(single.inherited.as_ref()),
    };
    if before.is_none() && lone.is_none() {
        return;
    }
    let reset_name = format!("Reset {}", row.label.to_lowercase());
    let reset = RowButton::reset(&reset_name);
    let has_room = (records.len() as u64) < limits::PAINT_LAYERS.most;
    let mut adds = false;
    let was_reset = form::row_with(ui, "", row.own.is_some().then_some(reset), |ui| {
        adds = has_room && button(ui, icons::PLUS, &format!("Add {noun}")).clicked();
    });
    if adds {
        if let Some(FormValue::Parts(parts)) = lone {
            records.push(with_all_set(parts));
        }
        if let FormValue::Parts(first) = &single.first {
            records.push(next_layer(records.last().unwrap_or(first)));
        }
        single.own = None;
    }
    if was_reset {
        row.own = None;
    } else if records != before.unwrap_or_default() {
        row.own = Some(FormValue::List(records));
    }
}

/// A record of a list inherits nothing, so it sets what it showed.
fn with_all_set(parts: &[FormRow]) -> Vec<FormRow> {
    let has_color = parts.iter().any(|part| part.name == "color" && part.own.is_some());
    let mut parts = parts.to_vec();
    for part in parts.iter_mut().filter(|part| part.own.is_none()) {
        if !(has_color && part.control == Control::Fill) {
            part.own = part.inherited.clone();
        }
    }
    parts
}

/// A layer twice as far out as the last, and light where that is dark, so that it shows.
fn next_layer(last: &[FormRow]) -> Vec<FormRow> {
    let mut parts = with_all_set(last);
    for part in &mut parts {
        match &mut part.own {
            Some(FormValue::Lengths(lengths)) => {
                for Length::Pixels(number) | Length::Ems(number) in lengths {
                    *number = (*number * 2.0).clamp(*part.range.start(), *part.range.end());
                }
            }
            Some(FormValue::Color(color)) if color.alpha == 1.0 => {
                *color = if color.red + color.green + color.blue < 1.5 {
                    Color::WHITE
                } else {
                    Color::BLACK
                };
            }
            Some(FormValue::Fill(_)) => part.own = None,
            _ => {}
        }
    }
    parts
}

fn show_row(ui: &mut Ui, project: &Project, row: &mut FormRow) {
    if row.control == Control::Parts {
        switched_parts(ui, project, row);
        return;
    }
    if let Control::Lengths(sides @ [_, _, _, ..]) = row.control {
        side_rows(ui, row, sides);
        return;
    }
    let mut own = row.own.take();
    form::optional(ui, row.label, &mut own, row.first.clone(), |ui, _, value| {
        control(ui, project, row, value)
    });
    row.own = own;
}

/// More than two lengths leave no room for their names in one row, so each has its own.
fn side_rows(ui: &mut Ui, row: &mut FormRow, sides: &[&str]) {
    let FormValue::Lengths(before) = row.own.clone().unwrap_or(row.first.clone()) else {
        return;
    };
    let mut after = before.clone();
    let reset_name = format!("Reset {}", row.label.to_lowercase());
    let mut was_reset = false;
    for (index, side) in sides.iter().enumerate() {
        let name = format!("{} {side}", row.label);
        let label = format!("{} {side}", title_case(row.name));
        let reset = (index == 0 && row.own.is_some()).then(|| RowButton::reset(&reset_name));
        was_reset |= form::row_with(ui, &label, reset, |ui| {
            lengths(ui, &name, &mut after[index..=index], &[], &row.range)
        });
    }
    if was_reset {
        row.own = None;
    } else if after != before {
        row.own = Some(FormValue::Lengths(after));
    }
}

/// A field that has rows itself, as an outline has. It has a switch, unless it is inherited and so cannot be off.
fn switched_parts(ui: &mut Ui, project: &Project, row: &mut FormRow) {
    if row.inherited.is_none() {
        form::switched(ui, row.label, &mut row.own, row.first.clone());
    } else {
        let source = if row.own.is_some() { "Changed here" } else { "Inherited" };
        let reset_name = format!("Reset {}", row.label.to_lowercase());
        let reset = row.own.is_some().then(|| RowButton::reset(&reset_name));
        if form::row_with(ui, row.label, reset, |ui| ui.weak(source)) {
            row.own = None;
        }
    }
    let Some(FormValue::Parts(parts)) = row.own.as_ref().or(row.inherited.as_ref()) else {
        return;
    };
    let changed = edited(parts, |parts| {
        ui.push_id(row.name, |ui| show_parts(ui, project, parts));
    });
    if let Some(parts) = changed {
        row.own = Some(FormValue::Parts(parts));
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
        (Control::Weight, FormValue::Number(weight)) => weight_picker(ui, name, row.range.clone(), weight),
        (Control::Number(unit), FormValue::Number(number)) => {
            number_field(row, unit).show(ui, name, number);
        }
        (Control::Length, FormValue::Lengths(values)) => lengths(ui, name, values, &[], &row.range),
        (Control::Lengths(parts), FormValue::Lengths(values)) => lengths(ui, name, values, parts, &row.range),
        (Control::Look, FormValue::Text(look)) => look_picker(ui, name, look, project),
        (control, value) => debug_assert!(false, "{name}: {control:?} does not take {value:?}"),
    }
}

fn number_field(row: &FormRow, unit: NumberUnit) -> NumberField {
    let range = row.range.clone();
    match unit {
        NumberUnit::WholePixels => NumberField::whole(range, 1.0, " px"),
        NumberUnit::Whole => NumberField::whole(range, 0.2, ""),
        NumberUnit::Degrees => NumberField::new(range, 1.0, "°"),
        NumberUnit::Factor => NumberField::new(range, 0.01, "×"),
        NumberUnit::FramesASecond => NumberField::new(range, 0.1, " fps"),
    }
}

pub(crate) fn look_picker(ui: &mut Ui, name: &str, look: &mut String, project: &Project) {
    let shown = if look.is_empty() {
        "None".to_owned()
    } else {
        title_case(look)
    };
    fields::combo(ui, name, &shown, |ui| {
        for known in looks::all()
            .keys()
            .filter(|known| project.styles.find(known).is_none())
            .chain(project.styles.keys())
        {
            if fields::option(ui, look, known.clone(), &title_case(known)).hovered() {
                point_at(ui, Styling::Look(known.clone()));
            }
        }
    });
}

pub(crate) fn weight_picker(ui: &mut Ui, name: &str, range: RangeInclusive<f64>, weight: &mut f64) {
    let named_weights = || WEIGHTS.into_iter().zip((100..).step_by(100).map(f64::from));
    let known = named_weights().find(|(_, known)| known == weight);
    let shown = known.map_or("Custom", |(name, _)| name);
    ui.scope(|ui| {
        ui.set_max_width((ui.available_width() - 50.0).max(0.0));
        fields::combo(ui, name, shown, |ui| {
            for (label, option) in named_weights() {
                fields::option(ui, weight, option, label);
            }
        });
    });
    NumberField::whole(range, 1.0, "").show(ui, &format!("{name} number"), weight);
}
