//! The forms of the open animation and of the keys that are selected in it.

use egui::Ui;

use super::effect;
use crate::editor::state::actions::{dispatch, edit, keying, navigate};
use crate::editor::state::{PanelId, Studio, UiCommand};
use crate::editor::widgets::theme::Palette;
use crate::editor::widgets::{
    self, CommandControl, NumberField, channel_label, common_value, edited, fields, form, icons,
};
use crate::project::edits::ProjectItem;
use crate::project::edits::keys::{self, HandleFields, HandleSide, KeyId, KeySet, Tangents};
use crate::project::{Animation, Blueprint, Input, Interp, Key, Node, USUAL_WEIGHT, automatic_slope, same_name};
use crate::runtime::counted;

const LENGTH: NumberField = NumberField::seconds_from(0.01);
const BOUNCE: NumberField = NumberField::new(0.0..=1.0, 0.005, "");

pub(super) fn animation(ui: &mut Ui, studio: &mut Studio) {
    let Some(open) = studio.open_blueprint() else { return };
    let Some(animation) = studio.animation().cloned() else {
        return;
    };
    let every_key: KeySet = keys::all(&animation).map(|(id, _)| id).collect();
    let tracks = counted(animation.channels.tracks.len(), "track");
    form::fact(ui, "Blueprint", &open.name);
    form::fact(ui, "Holds", &format!("{} on {tracks}", counted(every_key.len(), "key")));
    if animation.length() > 0.0
        && let Some(length) = form::changed_number(ui, "Length", animation.length(), &LENGTH)
    {
        let factor = length / animation.length();
        edit::animation(studio, "Stretch animation", |open| {
            keys::stretch(open, &every_key, 0.0, factor)
        });
    }
    if !is_played(&open.blueprint, &animation.name) {
        let warning = "No layer node plays this animation yet, so the scene does not show it.";
        ui.colored_label(Palette::of(ui).warning, warning);
        if widgets::button(ui, icons::FLOW_ARROW, "Open the graph").clicked() {
            navigate::show_panel(studio, PanelId::Graph);
        }
    }
    ui.add_space(6.0);
    widgets::hint(
        ui,
        "To set keys, move the playhead and then change a track's value or drag a letter in the viewport. \
         Select keys to see them here.",
    );
    effect::use_section(ui, studio, &ProjectItem::Blueprint(open.name));
}

/// A graph with no `bake` plays every animation, as a plain stack.
fn is_played(blueprint: &Blueprint, animation: &str) -> bool {
    let names_it = |node: &Node| match node.inputs.find("animation") {
        Some(Input::Literal(name)) => name.as_str().is_some_and(|name| same_name(name, animation)),
        _ => false,
    };
    blueprint.graph.values().all(|node| node.kind != "bake") || blueprint.graph.values().any(names_it)
}

pub(super) fn selected_keys(ui: &mut Ui, studio: &mut Studio) {
    let Some(animation) = studio.animation().cloned() else {
        return;
    };
    let ids = studio.selection.keys().clone();
    let chosen: Vec<(KeyId, &Key)> = keys::chosen(&animation, &ids).collect();
    let Some((_, first_key)) = chosen.first() else { return };
    keys_heading(ui, studio, &ids);
    time_rows(ui, studio, &animation, &ids);

    let speed = if first_key.v.abs() > 3.0 { 0.25 } else { 0.01 };
    if let Some(value) = shared_number(ui, "Value", &chosen, |key| key.v, &NumberField::with_speed(speed)) {
        keying::change_each_key(studio, "Change key value", |key| key.v = value);
    }
    form::row(ui, "Easing", |ui| {
        if let Some(interp) = widgets::easing_picker(ui, "Easing", &animation, &ids, ui.available_width()) {
            keying::set_easing(studio, interp);
        }
    });
    if chosen.iter().all(|(_, key)| key.interp == Interp::Spring)
        && let Some(bounce) = shared_number(ui, "Bounce", &chosen, |key| key.bounce, &BOUNCE)
    {
        keying::change_each_key(studio, "Change bounce", |key| key.bounce = bounce);
    }
    form::section(ui, "Tangents", |ui| tangents(ui, studio, &animation, &chosen));
}

/// A row for a number that each key has. Returns the one that the user has just given to all.
fn shared_number(
    ui: &mut Ui,
    label: &str,
    chosen: &[(KeyId, &Key)],
    read: fn(&Key) -> f64,
    field: &NumberField,
) -> Option<f64> {
    let first = read(chosen.first()?.1);
    let is_mixed = chosen.iter().any(|(_, key)| read(key) != first);
    let mut value = first;
    let was_given = widgets::mixed_if(ui, is_mixed, |ui| form::number(ui, label, &mut value, field));
    (was_given || value != first).then_some(value)
}

fn keys_heading(ui: &mut Ui, studio: &mut Studio, ids: &KeySet) {
    let palette = Palette::of(ui);
    let channel = common_value(ids.iter().map(|id| id.channel));
    let mut title = counted(ids.len(), "key");
    if let Some(channel) = channel {
        title += &format!(" of {}", channel_label(channel));
    }
    let tint = channel.map_or(palette.accent, |channel| palette.channel(channel));
    form::heading(ui, icons::DIAMOND, tint, &title, |ui| {
        if widgets::icon_button(ui, icons::TRASH, "Delete these keys").clicked() {
            keying::delete_keys(studio, ids);
        }
        let reverse = UiCommand::ReverseKeys;
        let button = CommandControl::new(reverse.icon(), reverse.label(), reverse.shortcut_text(ui));
        if button.enabled(dispatch::is_enabled(studio, reverse)).icon_button(ui) {
            studio.commands.ask(reverse);
        }
    });
}

/// A drag in a time field starts again from the keys as they were, or it would wipe out those that it passes.
#[derive(Clone)]
struct KeysBeforeDrag {
    animation: Animation,
    ids: KeySet,
}

fn keys_before_drag(ui: &Ui, animation: &Animation, ids: &KeySet) -> KeysBeforeDrag {
    let id = ui.id().with("before the drag");
    if ui.dragged_id().is_some()
        && let Some(held) = ui.data(|data| data.get_temp(id))
    {
        return held;
    }
    let now = KeysBeforeDrag {
        animation: animation.clone(),
        ids: ids.clone(),
    };
    ui.data_mut(|data| data.insert_temp(id, now.clone()));
    now
}

fn time_rows(ui: &mut Ui, studio: &mut Studio, animation: &Animation, ids: &KeySet) {
    let Some(span) = keys::time_span(animation, ids) else {
        return;
    };
    let base = keys_before_drag(ui, animation, ids);
    let base_span = keys::time_span(&base.animation, &base.ids).unwrap_or(span);
    let length = span.length();
    let base_length = base_span.length();
    let label = if length > 0.0 { "Start" } else { "Time" };
    if let Some(time) = form::changed_number(ui, label, span.start, &NumberField::SECONDS) {
        keying::change_keys(studio, "Move keys", |open, _| {
            open.clone_from(&base.animation);
            keys::change(open, &base.ids, |_, key| key.t += time - base_span.start)
        });
    }
    let has_span = length > 0.0 && base_length > 0.0;
    if has_span && let Some(wanted) = form::changed_number(ui, "Span", length, &LENGTH) {
        keying::change_keys(studio, "Stretch keys", |open, _| {
            open.clone_from(&base.animation);
            keys::stretch(open, &base.ids, base_span.start, wanted / base_length)
        });
    }
}

fn has_handle(animation: &Animation, id: KeyId, side: HandleSide) -> bool {
    keys::handle(keys::track(animation, id.channel), id.index, side).is_some()
}

fn tangents(ui: &mut Ui, studio: &mut Studio, animation: &Animation, chosen: &[(KeyId, &Key)]) {
    let mode_of = |&(id, key): &(KeyId, &Key)| {
        let is_shaped = has_handle(animation, id, HandleSide::Arrive) || has_handle(animation, id, HandleSide::Leave);
        is_shaped.then(|| keys::tangents_of(key))
    };
    let modes = [
        (Tangents::Automatic, "Automatic"),
        (Tangents::Joined, "Joined"),
        (Tangents::Broken, "Broken"),
    ];
    let current = common_value(chosen.iter().map(mode_of)).flatten();
    if let Some(mode) = widgets::segmented(ui, current, &modes) {
        let ids = studio.selection.keys().clone();
        edit::animation(studio, "Change tangents", |open| keys::set_tangents(open, &ids, mode));
    }
    if chosen.iter().all(|key| mode_of(key).is_none()) {
        widgets::hint(
            ui,
            "Pick one to make the curve smooth here. Its handles then show in Curves.",
        );
        return;
    }
    let all_weighted = chosen.iter().all(|(_, key)| keys::is_weighted(key));
    if let Some(weighted) = edited(&all_weighted, |on| form::value(ui, "Weighted", on, fields::switch)) {
        keying::change_each_key(studio, "Change tangents", |key| keys::set_weighted(key, weighted));
    }
    if let [(id, key)] = *chosen
        && let Some(changed) = edited(key, |key| handle_rows(ui, animation, id, key))
    {
        keying::change_each_key(studio, "Change tangents", |key| key.clone_from(&changed));
    }
}

/// The slope and the weight on each side of one key.
fn handle_rows(ui: &mut Ui, animation: &Animation, id: KeyId, key: &mut Key) {
    let automatic = keys::rounded(automatic_slope(keys::track(animation, id.channel), id.index), 4);
    let is_joined = keys::tangents_of(key) != Tangents::Broken;
    let is_weighted = keys::is_weighted(key);
    for (side, word) in [(HandleSide::Arrive, "Arrive"), (HandleSide::Leave, "Leave")] {
        if !has_handle(animation, id, side) {
            continue;
        }
        let HandleFields {
            slope,
            other_slope,
            weight,
        } = keys::handle_fields(key, side);
        let shown = slope.unwrap_or(automatic);
        if let Some(changed) = form::changed_number(ui, &format!("{word} slope"), shown, &NumberField::with_speed(0.1))
        {
            *slope = Some(changed);
            if is_joined {
                *other_slope = Some(changed);
            }
        }
        if is_weighted {
            let field = NumberField::new(0.0..=1.0, 0.005, "");
            form::optional_number(ui, &format!("{word} weight"), weight, USUAL_WEIGHT, &field);
        }
    }
}
