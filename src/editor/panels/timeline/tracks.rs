//! The list of the open animation's tracks, beside both key views.

use std::collections::BTreeSet;

use egui::{Rect, Sense, Ui, WidgetInfo, WidgetType, pos2, vec2};

use crate::editor::state::Studio;
use crate::editor::state::actions::{edit, keying};
use crate::editor::widgets::theme::{self, Palette, ROW};
use crate::editor::widgets::{self, NumberField, channel_label, edited, fields, icons, property_label};
use crate::project::Animation;
use crate::project::edits::keys::{self, KeyId, KeySet};
use crate::runtime::{Channel, ChannelUnit, Color, Property};

pub(super) const ROW_HEIGHT: f32 = 24.0;
const VALUE_WIDTH: f32 = 2.0 * ROW + 10.0;

/// Which curves are hidden, or shown alone.
#[derive(Default)]
pub(super) struct CurveVisibility {
    hidden: BTreeSet<Channel>,
    solo: BTreeSet<Channel>,
}

impl CurveVisibility {
    /// Also ends the solo of a track that has gone.
    pub fn shown_channels(&mut self, animation: &Animation) -> Vec<Channel> {
        let tracks = &animation.channels.tracks;
        self.solo.retain(|channel| tracks.contains_key(channel));
        let shows = |channel: &Channel| {
            if self.solo.is_empty() {
                !self.hidden.contains(channel)
            } else {
                self.solo.contains(channel)
            }
        };
        tracks.keys().copied().filter(shows).collect()
    }

    fn switches(&mut self, ui: &mut Ui, track: &TrackRow) {
        track.membership_toggle(ui, icons::CROSSHAIR_SIMPLE, "Solo", &mut self.solo);
        let (eye, verb) = if track.is_in(&self.hidden) {
            (icons::EYE_SLASH, "Show")
        } else {
            (icons::EYE, "Hide")
        };
        track.membership_toggle(ui, eye, verb, &mut self.hidden);
    }
}

/// One channel, or a property that stands for several.
pub(super) struct TrackRow {
    label: String,
    pub channels: Vec<Channel>,
    /// Whether it is listed under its property.
    is_part: bool,
    is_color: bool,
}

impl TrackRow {
    pub fn all_of(animation: &Animation) -> Vec<Self> {
        let mut rows = Vec::new();
        for property in Property::all() {
            let mut present = property.channels.to_vec();
            present.retain(|channel| animation.channels.tracks.contains_key(channel));
            let is_color = property.is_color();
            let is_grouped = present.len() > 1 || (is_color && !present.is_empty());
            if is_grouped {
                let channels = if is_color {
                    property.channels.to_vec()
                } else {
                    present.clone()
                };
                rows.push(Self {
                    label: property_label(property.name),
                    channels,
                    is_part: false,
                    is_color,
                });
            }
            for channel in present {
                rows.push(Self {
                    label: channel_label(channel),
                    channels: vec![channel],
                    is_part: is_grouped,
                    is_color: false,
                });
            }
        }
        rows
    }

    fn is_in(&self, set: &BTreeSet<Channel>) -> bool {
        self.channels.iter().all(|channel| set.contains(channel))
    }

    fn add_to(&self, set: &mut BTreeSet<Channel>) {
        set.extend(&self.channels);
    }

    fn remove_from(&self, set: &mut BTreeSet<Channel>) {
        set.retain(|channel| !self.channels.contains(channel));
    }

    fn membership_toggle(&self, ui: &mut Ui, icon: &str, verb: &str, set: &mut BTreeSet<Channel>) {
        let is_member = self.is_in(set);
        if widgets::icon_toggle(ui, icon, &format!("{verb} {}", self.label), is_member).clicked() {
            if is_member {
                self.remove_from(set);
            } else {
                self.add_to(set);
            }
        }
    }

    /// Its line in the list. With `visibility`, it has the switches that hide and solo its curves.
    pub fn show(
        &self,
        ui: &mut Ui,
        rect: Rect,
        animation: &Animation,
        visibility: Option<&mut CurveVisibility>,
        studio: &mut Studio,
    ) {
        let is_chosen = self.is_in(studio.selection.channels());
        let response = ui.interact(rect, ui.id().with(("track", &self.label)), Sense::click());
        response.widget_info(|| {
            let name = format!("{} track", self.label);
            WidgetInfo::selected(WidgetType::SelectableLabel, true, is_chosen, name)
        });
        if response.clicked() {
            let mut chosen = studio.selection.channels().clone();
            if !ui.input(|input| input.modifiers.shift) {
                chosen.clear();
            }
            if is_chosen {
                self.remove_from(&mut chosen);
            } else {
                self.add_to(&mut chosen);
            }
            studio.selection.select_channels(chosen);
        }
        if is_chosen {
            ui.painter()
                .rect_filled(rect, 0, Palette::of(ui).selected.gamma_multiply(0.6));
        }
        let controls_width = widgets::from_right(ui, rect.shrink2(vec2(4.0, 1.0)), |ui| {
            ui.spacing_mut().item_spacing.x = 0.0;
            ui.push_id(&self.label, |ui| {
                self.remove_button(ui, studio);
                if let Some(visibility) = visibility {
                    visibility.switches(ui, self);
                }
                self.key_button(ui, animation, studio);
                ui.add_space(3.0);
                self.value_field(ui, animation, studio);
            });
            ui.min_rect().width()
        });
        self.paint_label(ui, rect.with_max_x(rect.right() - controls_width - 6.0));
    }

    fn paint_label(&self, ui: &Ui, rect: Rect) {
        let palette = Palette::of(ui);
        let left = rect.left() + if self.is_part { 20.0 } else { 8.0 };
        let color = match self.channels[..] {
            [channel] => palette.channel(channel),
            _ => palette.hovered,
        };
        let chip = Rect::from_center_size(pos2(left + 1.5, rect.center().y), vec2(3.0, 12.0));
        ui.painter().rect_filled(chip, 1, color);
        let label = if self.is_part {
            self.label.rsplit(' ').next().unwrap_or_default()
        } else {
            &self.label
        };
        widgets::paint_text(
            ui.painter(),
            rect.with_min_x(left + 9.0),
            label,
            theme::body(),
            palette.text,
        );
    }

    fn remove_button(&self, ui: &mut Ui, studio: &mut Studio) {
        if widgets::icon_button(ui, icons::X, &format!("Remove the {} track", self.label)).clicked() {
            edit::animation(studio, "Remove track", |open| {
                open.channels
                    .tracks
                    .retain(|channel, _| !self.channels.contains(channel))
            });
        }
    }

    /// Sets a key at the playhead, or removes the one that is there.
    fn key_button(&self, ui: &mut Ui, animation: &Animation, studio: &mut Studio) {
        let time = keying::key_time(studio);
        let key_here = |&channel: &Channel| {
            let index = keys::index_at(keys::track(animation, channel), time)?;
            Some(KeyId { channel, index })
        };
        let keyed: Option<KeySet> = self.channels.iter().map(key_here).collect();
        let verb = if keyed.is_some() { "Remove the" } else { "Set a" };
        let name = format!("{verb} {} key here", self.label);
        if widgets::icon_toggle(ui, icons::DIAMOND, &name, keyed.is_some()).clicked() {
            match keyed {
                Some(ids) => keying::delete_keys(studio, &ids),
                None => keying::key_channels(studio, &self.channels),
            }
        }
    }

    /// The value at the playhead. Changing it sets a key.
    fn value_field(&self, ui: &mut Ui, animation: &Animation, studio: &mut Studio) {
        let time = keying::playhead(studio);
        let value_of = |channel| keys::value_at(animation, channel, time);
        if self.is_color {
            let shown = Color::from(std::array::from_fn(|part| {
                value_of(self.channels[part]).clamp(0.0, 1.0) as f32
            }));
            let name = format!("{} picker", self.label);
            if let Some(picked) = edited(&shown, |color| fields::swatch(ui, &name, color, VALUE_WIDTH)) {
                let parts = picked.to_array();
                let values: Vec<_> = self.channels.iter().copied().zip(parts.map(f64::from)).collect();
                keying::key_values(studio, &values);
            }
        } else if let [channel] = self.channels[..] {
            let field = NumberField::with_speed(match channel.unit() {
                ChannelUnit::Factor | ChannelUnit::Fraction => 0.01,
                _ => 0.25,
            });
            let mut value = value_of(channel);
            field.sized(ui, &format!("{} value", self.label), &mut value, VALUE_WIDTH);
            if value != value_of(channel) {
                keying::key_values(studio, &[(channel, value)]);
            }
        }
    }
}
