//! The form of the open blueprint's variables: a part of Details in Designer mode, and a tab of its own in Graph mode.

use std::ops::RangeInclusive;

use egui::{Id, Ui};

use super::heading::name_row;
use crate::editor::state::actions::{edit, library};
use crate::editor::state::{FilePurpose, OpenBlueprint, Studio};
use crate::editor::widgets::menus::{self, NewBlueprint};
use crate::editor::widgets::theme::Palette;
use crate::editor::widgets::{self, NumberField, edited, fields, form, icons, variable_type_label};
use crate::project::edits::ProjectItem;
use crate::project::edits::effects;
use crate::project::{Numbers, Variable, VariableType};
use crate::runtime::Choice;

pub(crate) fn show_variables(ui: &mut Ui, studio: &mut Studio) {
    if let Some(open) = studio.open_blueprint() {
        widgets::scrolled(ui, "variables", |ui| list(ui, studio, &open));
        return;
    }
    let advice = "Variables belong to a blueprint.";
    widgets::empty_state(ui, icons::SLIDERS_HORIZONTAL, advice, |ui| {
        widgets::dropdown(
            ui,
            "Start a blueprint",
            "Start a blueprint",
            |ui| match menus::new_blueprint(ui) {
                Some(NewBlueprint::Start(stage)) => library::add_blueprint(studio, stage),
                Some(NewBlueprint::LinkFile) => studio.dialogs.ask_for_file(FilePurpose::LinkBlueprint),
                None => {}
            },
        );
    });
}

pub(super) fn list(ui: &mut Ui, studio: &mut Studio, open: &OpenBlueprint) {
    if !open.editable {
        ui.disable();
    }
    for (index, (name, variable)) in open.blueprint.variables.iter().enumerate() {
        form::card(ui, (&open.name, index), |ui| {
            card(ui, studio, VariablePlace::new(open, index), name, variable)
        });
    }
    if open.blueprint.variables.is_empty() {
        widgets::hint(
            ui,
            "A variable is a value that each entry or tag can set for itself. A variable node reads it.",
        );
    }
    widgets::dropdown(ui, "Add variable", "Add variable", |ui| {
        for &kind in VariableType::ALL {
            if ui.button(variable_type_label(kind)).clicked() {
                let name = library::unused_name(
                    studio,
                    &ProjectItem::Variable(open.name.clone(), String::new()),
                    "amount",
                );
                set_unfolded(ui, Some(VariablePlace::new(open, open.blueprint.variables.len())));
                edit::blueprint(studio, "New variable", |blueprint| {
                    blueprint.variables.set(&name, effects::new_variable(kind))
                });
            }
        }
    });
}

/// Names a variable in a way that outlasts a new name.
#[derive(Clone, PartialEq)]
struct VariablePlace {
    blueprint: String,
    index: usize,
}

impl VariablePlace {
    fn new(open: &OpenBlueprint, index: usize) -> Self {
        Self {
            blueprint: open.name.clone(),
            index,
        }
    }
}

const UNFOLDED_ID: &str = "unfolded variable";

/// The one variable whose settings show.
fn unfolded(ui: &Ui) -> Option<VariablePlace> {
    ui.data(|data| data.get_temp(Id::new(UNFOLDED_ID))).flatten()
}

fn set_unfolded(ui: &Ui, place: Option<VariablePlace>) {
    ui.data_mut(|data| data.insert_temp(Id::new(UNFOLDED_ID), place));
}

fn card(ui: &mut Ui, studio: &mut Studio, place: VariablePlace, name: &str, before: &Variable) {
    let item = ProjectItem::Variable(place.blueprint.clone(), name.to_owned());
    let is_unfolded = unfolded(ui).as_ref() == Some(&place);
    form::heading(ui, icons::SLIDERS_HORIZONTAL, Palette::of(ui).teal, name, |ui| {
        if widgets::icon_button(ui, icons::X, &format!("Delete {name}")).clicked() {
            library::delete(studio, &item);
        }
        if widgets::icon_toggle(ui, icons::GEAR_SIX, &format!("Settings of {name}"), is_unfolded).clicked() {
            set_unfolded(ui, if is_unfolded { None } else { Some(place.clone()) });
        }
    });
    let mut after = before.clone();
    ui.horizontal(|ui| {
        ui.set_max_width((ui.available_width() - 5.0).max(0.0));
        let label = format!("{name} default");
        if let Some(default) = edited(&default_of(before), |default| value(ui, &label, before, default)) {
            after.default = Some(before.kind.to_value(default));
        }
    });
    if is_unfolded {
        name_row(ui, studio, &item, "Variable name");
        settings(ui, &mut after);
    }
    if after.kind != before.kind {
        edit::project(studio, "Change variable type", |project| {
            effects::retype_variable(project, &place.blueprint, name, after.kind)
        });
    } else if after != *before {
        edit::blueprint(studio, "Change variable", |blueprint| {
            if let Some(variable) = blueprint.variables.get_mut(name) {
                *variable = after;
            }
        });
    }
}

fn settings(ui: &mut Ui, variable: &mut Variable) {
    form::row(ui, "Type", |ui| {
        fields::combo(ui, "Type", variable_type_label(variable.kind), |ui| {
            for &kind in VariableType::ALL {
                ui.selectable_value(&mut variable.kind, kind, variable_type_label(kind));
            }
        });
    });
    if matches!(variable.kind, VariableType::Float | VariableType::Int) {
        form::optional_number(ui, "Slider from", &mut variable.min, 0.0, &NumberField::ANY);
        form::optional_number(ui, "Slider to", &mut variable.max, 1.0, &NumberField::ANY);
    }
    form::row(ui, "Note", |ui| {
        fields::text(ui, "Variable note", &mut variable.description, "What it changes")
    });
}

fn slider_range(variable: &Variable) -> Option<RangeInclusive<f64>> {
    let is_bounded = variable.min.is_some() || variable.max.is_some();
    let low = variable.min.unwrap_or(0.0);
    let high = variable.max.unwrap_or(1.0);
    (is_bounded && low < high).then_some(low..=high)
}

/// Zero where the file's default is of the wrong type, which Problems reports.
pub(super) fn default_of(variable: &Variable) -> Numbers {
    variable.default_value().unwrap_or(variable.kind.zero())
}

/// The control for a value of `variable`.
pub(super) fn value(ui: &mut Ui, name: &str, variable: &Variable, value: &mut Numbers) {
    let shown = ui.scope(|ui| fields::numbers(ui, name, variable.kind, value, slider_range(variable)));
    if !variable.description.is_empty() {
        shown.response.on_hover_text(&variable.description);
    }
}
