//! A slider for each axis of a variable font.

use egui::{Label, Slider, Ui};

use super::form;
use super::labels::named;
use super::number_field::NumberField;
use crate::project::form::{FormRow, FormValue};
use crate::project::{Axes, FontTag};
use crate::text::{FontAxis, FontOptions};

const NUMBER_WIDTH: f32 = 48.0;

/// A row for the field as a whole, and one for each axis. `weight` is the style's own.
pub(super) fn axis_sliders(ui: &mut Ui, row: &mut FormRow, font: &FontOptions, weight: u16) {
    let summary = match font.axes.len() {
        0 => format!("{} has none", font.family),
        count => format!("{} has {count}", font.family),
    };
    form::optional(ui, row.label, &mut row.own, row.first.clone(), |ui, _, _| {
        ui.add(Label::new(summary).truncate())
    });
    let FormValue::Axes(before) = row.own.as_ref().unwrap_or(&row.first) else {
        return;
    };
    let mut axes = before.clone();
    for axis in &font.axes {
        let usual = if axis.tag == FontTag::WEIGHT {
            f64::from(weight).max(*axis.range.start()).min(*axis.range.end())
        } else {
            axis.usual
        };
        axis_row(ui, &mut axes, axis, usual);
    }
    // One that the font lacks has a row too, so that it can be reset.
    for &(tag, _) in &before.0 {
        if font.axes.iter().all(|axis| axis.tag != tag) {
            let mut value = axes.get(tag);
            form::optional(ui, &label_of(tag), &mut value, 0.0, |ui, _, _| {
                ui.weak("Not in this font")
            });
            axes.set(tag, value);
        }
    }
    if axes != *before {
        row.own = Some(FormValue::Axes(axes));
    }
}

fn axis_row(ui: &mut Ui, axes: &mut Axes, axis: &FontAxis, usual: f64) {
    let span = axis.range.end() - axis.range.start();
    let decimals = if span > 20.0 { 0 } else { 2 };
    let mut value = axes.get(axis.tag);
    form::optional(ui, &label_of(axis.tag), &mut value, usual, |ui, name, value| {
        ui.spacing_mut().slider_width = (ui.available_width() - NUMBER_WIDTH - 8.0).max(0.0);
        // A slider rounds and limits its value by merely showing it.
        let mut slid = *value;
        let slider = Slider::new(&mut slid, axis.range.clone())
            .show_value(false)
            .max_decimals(decimals);
        let response = named(ui.add(slider), &format!("{name} slider"));
        if response.changed() && (response.has_focus() || response.interact_pointer_pos().is_some()) {
            *value = slid;
        }
        NumberField::new(axis.range.clone(), span / 400.0, "").show(ui, name, value);
    });
    axes.set(axis.tag, value);
}

fn label_of(tag: FontTag) -> String {
    match &tag.0 {
        b"wght" => "Weight axis".to_owned(),
        b"wdth" => "Width axis".to_owned(),
        b"slnt" => "Slant axis".to_owned(),
        b"ital" => "Italic axis".to_owned(),
        b"opsz" => "Optical size".to_owned(),
        b"GRAD" => "Grade axis".to_owned(),
        _ => format!("Axis {tag}"),
    }
}
