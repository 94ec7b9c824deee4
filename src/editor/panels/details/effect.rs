//! The forms of entries, and of the effects on a scene, which are entries written in place.

use std::sync::Arc;

use egui::Ui;

use super::variables;
use crate::editor::state::actions::applying;
use crate::editor::state::actions::library;
use crate::editor::state::actions::{edit, navigate, writing};
use crate::editor::state::{PanelId, Studio};
use crate::editor::widgets::form::{self, RowButton};
use crate::editor::widgets::theme::Palette;
use crate::editor::widgets::{self, NumberField, edited, fields, icons, menus, title_case};
use crate::project::edits::ProjectItem;
use crate::project::edits::effects::Joining;
use crate::project::edits::effects::stage_of;
use crate::project::edits::{self, references};
use crate::project::{Blueprint, EffectUse, Entry, Numbers, Project, Scene, Start, Variable, effect_label};

const SECTION: &str = "Effects";

pub(super) fn section(ui: &mut Ui, studio: &mut Studio, scene: &Scene) {
    let new_effect = studio.workspace.new_effect.take();
    if new_effect.is_some() {
        form::unfold_section(ui, SECTION);
    }
    form::section(ui, SECTION, |ui| list(ui, studio, scene, new_effect));
}

fn list(ui: &mut Ui, studio: &mut Studio, scene: &Scene, new_effect: Option<String>) {
    let project = studio.project();
    for (index, EffectUse(entry)) in scene.effects.iter().enumerate() {
        let rect = form::card(ui, (index, &entry.blueprint), |ui| {
            card(ui, studio, &project, index, entry)
        });
        if new_effect.as_ref() == Some(&entry.blueprint) {
            ui.scroll_to_rect(rect, None);
        }
    }
    if scene.effects.is_empty() {
        widgets::hint(ui, "Click a preset to animate all of it, or add an effect here.");
    }
    widgets::dropdown(ui, "Add effect", "Add effect", |ui| {
        if let Some(name) = menus::effect_menu(ui, &project) {
            applying::apply_to_scene(studio, &name, Joining::Stack);
        }
    });
}

fn card(ui: &mut Ui, studio: &mut Studio, project: &Project, index: usize, entry: &Entry) {
    let name = &entry.blueprint;
    let blueprint = project.blueprint_of_effect(name).map(|(_, blueprint)| &**blueprint);
    let palette = Palette::of(ui);
    let tint = blueprint.map_or(palette.error, |blueprint| palette.stage(stage_of(blueprint)));
    let timing_id = ui.id().with("timing");
    let is_timed = entry.hide_first_frame.is_some() || entry.start.is_some();
    let mut timing_shown = ui.data(|data| data.get_temp(timing_id)).unwrap_or(is_timed);
    let label = effect_label(name);
    form::heading(ui, icons::SPARKLE, tint, &label, |ui| {
        if widgets::icon_button(ui, icons::X, &format!("Remove {label}")).clicked() {
            edit::text(studio, "Remove effect", |scene| scene.effects.remove(index));
        }
        widgets::icon_menu(ui, icons::DOTS_THREE, &format!("More for {label}"), |ui| {
            menu(ui, studio, project, index, entry)
        });
        widgets::flip_toggle(ui, icons::CLOCK, &format!("When {label} starts"), &mut timing_shown);
    });
    ui.data_mut(|data| data.insert_temp(timing_id, timing_shown));
    let changed = edited(entry, |entry| {
        overrides(ui, entry, blueprint, project.entries.find(name));
        if timing_shown {
            timing(ui, entry, project.entries.find(name));
        }
    });
    if let Some(changed) = changed {
        edit::text(studio, "Change effect", |scene| {
            if let Some(effect) = scene.effects.get_mut(index) {
                *effect = EffectUse(changed);
            }
        });
    }
}

fn menu(ui: &mut Ui, studio: &mut Studio, project: &Project, index: usize, entry: &Entry) {
    if let Some((blueprint, _)) = project.blueprint_of_effect(&entry.blueprint) {
        if ui.button("Open its keys").clicked() {
            navigate::select_animation(studio, blueprint, 0);
        }
        if ui.button("Open its graph").clicked() {
            navigate::select_blueprint(studio, blueprint);
            navigate::show_panel(studio, PanelId::Graph);
        }
        if project.blueprints.find(blueprint).is_none() && ui.button("Copy to project").clicked() {
            library::copy_preset(studio, blueprint);
        }
        if project.entries.find(&entry.blueprint).is_none() && ui.button("Make an entry with these values").clicked() {
            library::add_entry(studio, entry.clone());
        }
        ui.separator();
    }
    for (direction, label) in widgets::NUDGES {
        if ui.button(label).clicked() {
            edit::text(studio, "Move effect", |scene| {
                edits::nudge(&mut scene.effects, index, direction)
            });
        }
    }
}

pub(super) fn entry(ui: &mut Ui, studio: &mut Studio, name: &str) {
    let project = studio.project();
    let Some(entry) = project.entries.find(name) else {
        return;
    };
    let changed = edited(entry, |entry| {
        form::row(ui, "Blueprint", |ui| blueprint_picker(ui, &project, entry));
        let blueprint = project.blueprint(&entry.blueprint).map(|(_, blueprint)| &**blueprint);
        form::section(ui, "Values", |ui| {
            overrides(ui, entry, blueprint, None);
            if blueprint.is_some_and(|blueprint| blueprint.variables.is_empty()) {
                widgets::hint(ui, "Its blueprint has no variables to set.");
            }
        });
        form::section(ui, "Start", |ui| timing(ui, entry, None));
    });
    if let Some(changed) = changed {
        edit::project(studio, "Change entry", |project| project.entries.set(name, changed));
    }
    use_section(ui, studio, &ProjectItem::Entry(name.to_owned()));
}

/// Another blueprint keeps only the overrides that it has variables for.
fn blueprint_picker(ui: &mut Ui, project: &Project, entry: &mut Entry) {
    let mut picked = None;
    fields::combo(ui, "Blueprint", &effect_label(&entry.blueprint), |ui| {
        picked = menus::blueprint_menu(ui, project)
    });
    if let Some((name, blueprint)) = picked.and_then(|name| project.blueprint(&name)) {
        entry.blueprint = name.to_owned();
        entry
            .overrides
            .retain(|variable, _| blueprint.variables.find(variable).is_some());
    }
}

/// Where an entry or a blueprint is used, and a button that uses it.
pub(super) fn use_section(ui: &mut Ui, studio: &mut Studio, item: &ProjectItem) {
    form::section(ui, "Use", |ui| {
        let project = studio.project();
        let places = places_using(ui, &project, item);
        if places.is_empty() {
            widgets::hint(ui, "Not used yet.");
        } else {
            widgets::hint(ui, &format!("Used in {}.", places.join(", ")));
        }
        let label = if writing::selected_words(studio).is_some() {
            "Apply to the selected words"
        } else {
            "Apply to the scene"
        };
        if widgets::button(ui, icons::MAGIC_WAND, label).clicked() {
            applying::apply(studio, &item.name(&project), Joining::Stack);
        }
    });
}

#[derive(Clone)]
struct FoundUses {
    project: Arc<Project>,
    places: Vec<String>,
}

/// Finding the uses reads every text, so they are kept until the project changes.
fn places_using(ui: &Ui, project: &Arc<Project>, item: &ProjectItem) -> Vec<String> {
    let id = ui.id().with(item);
    if let Some(known) = ui.data(|data| data.get_temp::<FoundUses>(id))
        && Arc::ptr_eq(&known.project, project)
    {
        return known.places;
    }
    let places = references::uses(project, item);
    let found = FoundUses {
        project: project.clone(),
        places: places.clone(),
    };
    ui.data_mut(|data| data.insert_temp(id, found));
    places
}

/// A row for each variable. An effect that names an entry starts from the values of that `base`.
pub(super) fn overrides(ui: &mut Ui, entry: &mut Entry, blueprint: Option<&Blueprint>, base: Option<&Entry>) {
    if let Some(blueprint) = blueprint {
        for (name, variable) in blueprint.variables.iter() {
            override_row(ui, entry, name, variable, base);
        }
    }
    if let Some(stray) = stray_rows(ui, entry, blueprint) {
        entry.overrides.remove(&stray);
    }
}

/// A row for each value that no variable takes. Returns the one that is to be removed.
pub(super) fn stray_rows(ui: &mut Ui, entry: &Entry, blueprint: Option<&Blueprint>) -> Option<String> {
    let is_stray = |name: &&String| blueprint.is_none_or(|open| open.variables.find(name).is_none());
    let mut removed = None;
    for name in entry.overrides.keys().filter(is_stray) {
        let remove = RowButton {
            icon: icons::X,
            name: &format!("Remove {name}"),
        };
        if form::row_with(ui, name, Some(remove), |ui| ui.weak("no such variable")) {
            removed = Some(name.clone());
        }
    }
    removed
}

/// What a variable is where an effect does not set it. `base` is the entry that the effect names.
pub(super) fn inherited_value(name: &str, variable: &Variable, base: Option<&Entry>) -> Numbers {
    let from_base = base.and_then(|base| variable.kind.parse(base.overrides.find(name)?).ok());
    from_base.unwrap_or(variables::default_of(variable))
}

pub(super) fn variable_row(
    ui: &mut Ui,
    name: &str,
    variable: &Variable,
    own: &mut Option<Numbers>,
    inherited: Numbers,
) {
    form::optional(ui, &title_case(name), own, inherited, |ui, label, value| {
        variables::value(ui, label, variable, value)
    });
}

fn override_row(ui: &mut Ui, entry: &mut Entry, name: &str, variable: &Variable, base: Option<&Entry>) {
    let inherited = inherited_value(name, variable, base);
    let own = entry.overrides.find(name);
    let before = own.map(|value| variable.kind.parse(value).unwrap_or(inherited));
    let mut after = before;
    variable_row(ui, name, variable, &mut after, inherited);
    if after == before {
        return;
    }
    match after {
        Some(value) => entry.overrides.set(name, variable.kind.to_value(value)),
        None => entry.overrides.remove(name),
    }
}

/// What `entry` leaves out comes from `named`, the entry that it names.
fn timing(ui: &mut Ui, entry: &mut Entry, named: Option<&Entry>) {
    let inherited_start = named.and_then(|named| named.start).unwrap_or_default();
    let old_start = entry.start.unwrap_or(inherited_start);
    let mut start = old_start;
    start_fields(ui, &mut start);
    if start != old_start {
        entry.start = (start != inherited_start).then_some(start);
    }

    let inherits_hiding = named.and_then(|named| named.hide_first_frame).unwrap_or(false);
    let hid = entry.hide_first_frame.unwrap_or(inherits_hiding);
    let mut hides = hid;
    form::value(ui, "Hide until then", &mut hides, fields::switch);
    if hides != hid {
        entry.hide_first_frame = (hides != inherits_hiding).then_some(hides);
    }
}

pub(super) fn start_fields(ui: &mut Ui, start: &mut Start) {
    let waited = *start == Start::Settled;
    let mut waits = waited;
    form::switch(
        ui,
        "After the rest",
        &mut waits,
        "Waits until the effects around it have settled",
    );
    if waits != waited {
        *start = if waits { Start::Settled } else { Start::default() };
    }
    if let Start::Delay(delay) = start {
        form::number(ui, "Delay", delay, &NumberField::seconds_from(-1e6));
    }
}
