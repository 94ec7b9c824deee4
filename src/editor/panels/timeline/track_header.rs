//! Above the list of tracks: whose keys are open, and the menu that adds tracks.

use egui::{Button, Rect, Ui, vec2};

use crate::editor::state::Studio;
use crate::editor::state::actions::{edit, library, navigate};
use crate::editor::widgets::theme::{self, Palette};
use crate::editor::widgets::{self, channel_label, fields, icons, property_label};
use crate::project::Animation;
use crate::project::edits::links;
use crate::runtime::{Channel, Property, Stage};

pub(super) fn no_animation(ui: &mut Ui, studio: &mut Studio) {
    let advice = if studio.item(0).is_some() {
        "Select one item to key it as a whole, or open an animation of a blueprint."
    } else {
        "Keys belong to an animation of a blueprint."
    };
    widgets::empty_state(ui, icons::DIAMOND, advice, |ui| {
        if studio.open_blueprint().is_some_and(|open| open.editable) {
            if widgets::button(ui, icons::PLUS, "New animation").clicked() {
                library::add_animation(studio);
            }
        } else if widgets::button(ui, icons::PLUS, "Start a blueprint").clicked() {
            library::add_blueprint(studio, Some(Stage::Intro));
        }
    });
}

pub(super) fn show(ui: &mut Ui, rect: Rect, studio: &mut Studio) {
    match studio.selection.keyed_item() {
        Some(index) => of_item(ui, rect, index, studio),
        None => of_animation(ui, rect, studio),
    }
}

fn of_item(ui: &mut Ui, rect: Rect, index: usize, studio: &mut Studio) {
    let Some(item) = studio.item(index) else { return };
    let title = format!("Keys of {}", links::label(item, index));
    let animation = item.keys.0.clone();
    widgets::from_right(ui, rect.shrink2(vec2(6.0, 2.0)), |ui| {
        widgets::dropdown(ui, "Add track", "Add track", |ui| add_menu(ui, &animation, studio));
        let room = ui.available_rect_before_wrap().shrink2(vec2(2.0, 0.0));
        widgets::paint_text(ui.painter(), room, &title, theme::body(), Palette::of(ui).text);
    });
}

fn of_animation(ui: &mut Ui, rect: Rect, studio: &mut Studio) {
    let Some(open) = studio.open_blueprint() else { return };
    let Some(animation) = studio.animation().cloned() else {
        return;
    };
    widgets::from_right(ui, rect.shrink2(vec2(6.0, 2.0)), |ui| {
        if open.editable {
            widgets::dropdown(ui, "Add track", "Add track", |ui| add_menu(ui, &animation, studio));
        } else {
            let copy = ui.button("Copy to edit").on_hover_text("Presets cannot be changed");
            if copy.clicked() {
                library::copy_preset(studio, &open.name);
            }
        }
        fields::combo(
            ui,
            "Animation",
            &format!("{} / {}", widgets::effect_label(&open.name), animation.name),
            |ui| {
                for (index, other) in open.blueprint.animations.iter().enumerate() {
                    let is_open = studio.selection.animation() == Some(index);
                    if ui.selectable_label(is_open, &other.name).clicked() {
                        navigate::select_animation(studio, &open.name, index);
                    }
                }
            },
        );
    });
}

/// A colour's channels are added together, and all others one by one.
fn add_menu(ui: &mut Ui, animation: &Animation, studio: &mut Studio) {
    let is_for_item = studio.selection.keyed_item().is_some();
    for property in Property::all() {
        if is_for_item && property.channels.iter().any(|channel| channel.is_for_letters()) {
            continue;
        }
        if property.is_color() {
            add_item(ui, property_label(property.name), property.channels, animation, studio);
        } else {
            for &channel in property.channels {
                add_item(ui, channel_label(channel), &[channel], animation, studio);
            }
        }
    }
}

fn add_item(ui: &mut Ui, label: String, channels: &[Channel], animation: &Animation, studio: &mut Studio) {
    let is_new = channels
        .iter()
        .any(|channel| !animation.channels.tracks.contains_key(channel));
    if ui.add_enabled(is_new, Button::new(label)).clicked() {
        edit::animation(studio, "Add track", |open| {
            for channel in channels {
                open.channels.tracks.entry(*channel).or_default();
            }
        });
        studio.selection.select_channels(channels.iter().copied());
    }
}
