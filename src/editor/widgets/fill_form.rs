//! The rows of a fill: one colour, a gradient or an image.

use std::sync::Arc;

use egui::Ui;
use egui_phosphor::regular as icons;

use super::buttons::icon_button;
use super::form::{self, RowButton};
use super::number_field::NumberField;
use super::stop_bar::{add_stop, room_of, stop_bar};
use super::{edited, fields};
use crate::project::form::{FormRow, FormValue};
use crate::project::{FillFields, GradientKind, Project, Stop, Stops, StyleFill};
use crate::runtime::Color;

#[derive(Clone, Copy, PartialEq)]
enum FillChoice {
    Color,
    Gradient(GradientKind),
    Image,
}

const CHOICES: [(FillChoice, &str); 4] = [
    (FillChoice::Color, "One colour"),
    (FillChoice::Gradient(GradientKind::Linear), "Linear gradient"),
    (FillChoice::Gradient(GradientKind::Radial), "Radial gradient"),
    (FillChoice::Image, "Image"),
];

/// The fill that shows, which is none where the nearest level gives a colour.
pub(super) fn fill_in_use(row: &FormRow, color: &FormRow) -> Option<StyleFill> {
    let inherited = if color.own.is_some() {
        None
    } else {
        row.inherited.as_ref()
    };
    match row.own.as_ref().or(inherited) {
        Some(FormValue::Fill(fill)) => Some(fill.clone()),
        _ => None,
    }
}

/// `color` is the row that the fill stands in for.
pub(super) fn fill_form(ui: &mut Ui, project: &Project, row: &mut FormRow, color: &mut FormRow) {
    let in_use = fill_in_use(row, color);
    let before = choice_of(in_use.as_ref());
    let mut chosen = before;
    let reset_name = format!("Reset {}", row.label.to_lowercase());
    let reset = RowButton::reset(&reset_name);
    let was_reset = form::row_with(ui, row.label, row.own.is_some().then_some(reset), |ui| {
        let shown = CHOICES
            .iter()
            .find(|(choice, _)| *choice == before)
            .map_or("", |(_, label)| label);
        fields::combo(ui, row.label, shown, |ui| {
            for (choice, label) in CHOICES {
                let is_possible = choice != FillChoice::Image || !project.images.is_empty();
                ui.add_enabled_ui(is_possible, |ui| ui.selectable_value(&mut chosen, choice, label))
                    .inner
                    .on_disabled_hover_text("Add an image to the project first.");
            }
        });
    });
    if was_reset {
        row.own = None;
    } else if chosen == FillChoice::Color && before != chosen {
        row.own = None;
        if row.inherited.is_some() {
            color.own.get_or_insert(color.first.clone());
        }
    } else if chosen != before {
        row.own = Some(FormValue::Fill(turned_into(chosen, in_use, color, project)));
    } else if let Some(StyleFill(fill)) = in_use
        && let Some(changed) = edited(&*fill, |fill| fill_rows(ui, project, row.label, fill))
    {
        row.own = Some(FormValue::Fill(StyleFill(Arc::new(changed))));
    }
}

fn choice_of(fill: Option<&StyleFill>) -> FillChoice {
    match fill {
        None => FillChoice::Color,
        Some(StyleFill(fill)) if fill.image.is_some() => FillChoice::Image,
        Some(StyleFill(fill)) => FillChoice::Gradient(fill.kind),
    }
}

/// A new gradient runs from the colour that showed to a darker one, or to a lighter one from a dark colour.
fn turned_into(choice: FillChoice, old: Option<StyleFill>, color: &FormRow, project: &Project) -> StyleFill {
    let start = match color.own.as_ref().unwrap_or(&color.first) {
        FormValue::Color(color) if color.alpha > 0.0 => *color,
        _ => Color::WHITE,
    };
    let other = if start.red.max(start.green).max(start.blue) > 0.4 {
        Color::BLACK
    } else {
        Color::WHITE
    };
    let end = Color::from_rgba8(start.tinted(Color { alpha: 0.5, ..other }).to_rgba8());
    let gradient = StyleFill::between(start, end);
    let mut fields = FillFields::clone(&old.unwrap_or(gradient.clone()).0);
    if let FillChoice::Gradient(kind) = choice {
        fields.kind = kind;
        if fields.image.take().is_some() {
            fields.stops = gradient.0.stops.clone();
        }
    } else {
        fields.image = project.images.keys().next().cloned();
        fields.stops = Stops::default();
    }
    StyleFill(Arc::new(fields))
}

fn fill_rows(ui: &mut Ui, project: &Project, name: &str, fill: &mut FillFields) {
    if let Some(image) = &mut fill.image {
        form::row(ui, "Image", |ui| {
            fields::combo(ui, &format!("{name} image"), &image.clone(), |ui| {
                for known in project.images.keys() {
                    ui.selectable_value(image, known.clone(), known);
                }
            });
        });
    } else {
        stop_rows(ui, name, &mut fill.stops.0);
        if fill.kind == GradientKind::Linear {
            let degrees = NumberField::new(-360.0..=360.0, 1.0, "°");
            form::row(ui, "Angle", |ui| {
                degrees.show(ui, &format!("{name} angle"), &mut fill.angle)
            });
        }
    }
    form::row(ui, "Across each", |ui| {
        fields::choice(ui, &format!("{name} span"), &mut fill.span)
    });
}

/// The bar, and the colour and the place of one of its stops.
fn stop_rows(ui: &mut Ui, name: &str, stops: &mut Vec<Stop>) {
    let id = ui.id().with((name, "chosen stop"));
    let mut chosen = ui.data(|data| data.get_temp(id)).unwrap_or(0).min(stops.len() - 1);
    let add = RowButton {
        icon: icons::PLUS,
        name: &format!("Add {} stop", name.to_lowercase()),
    };
    if form::row_with(ui, "Stops", Some(add), |ui| stop_bar(ui, name, stops, &mut chosen)) {
        let neighbour = if chosen + 1 < stops.len() {
            chosen + 1
        } else {
            chosen - 1
        };
        let middle = (stops[chosen].place + stops[neighbour].place) / 2.0;
        chosen = add_stop(stops, middle);
    }
    form::row(ui, "Stop colour", |ui| {
        fields::color(ui, &format!("{name} stop colour"), &mut stops[chosen].color)
    });
    form::row(ui, "Stop place", |ui| {
        let room = room_of(stops, chosen);
        let field = NumberField::new(room.start() * 100.0..=room.end() * 100.0, 0.5, "%");
        let width = ui.available_width() - if stops.len() > 2 { 28.0 } else { 0.0 };
        let changed = edited(&(stops[chosen].place * 100.0), |percent| {
            field.sized(ui, &format!("{name} stop place"), percent, width);
        });
        if let Some(percent) = changed {
            stops[chosen].place = ((percent * 10.0).round() / 1000.0).clamp(*room.start(), *room.end());
        }
        if stops.len() > 2 && icon_button(ui, icons::TRASH, &format!("Remove {} stop", name.to_lowercase())).clicked() {
            stops.remove(chosen);
        }
    });
    ui.data_mut(|data| data.insert_temp(id, chosen));
}
