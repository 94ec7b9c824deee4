//! The rows that place an item: its box or what it fits, its neighbour, its turn and its clip.

use egui::Ui;

use super::item_links::FormSubject;
use crate::editor::state::actions::item_commands::{self, ALIGNING};
use crate::editor::state::actions::{arranging, edit};
use crate::editor::state::{Studio, UiCommand};
use crate::editor::widgets::form::RowButton;
use crate::editor::widgets::{self, CommandControl, NumberField, edited, fields, form, icons, title_case};
use crate::project::edits::links::{self, ItemSet, LinkKind};
use crate::project::edits::{keys, placing};
use crate::project::{Beside, ClipTo, FURTHEST_BOX, ItemBox, Padding, Side, same_name};
use crate::runtime::{Channel, counted};

const LABEL: &str = "Place item";
const PIXELS: NumberField = NumberField::new(-FURTHEST_BOX..=FURTHEST_BOX, 1.0, " px");
const SIDES: [Side; 4] = [Side::Right, Side::Left, Side::Top, Side::Bottom];
/// Pixels between an item and a new neighbour.
const USUAL_GAP: f64 = 16.0;

pub(super) fn show(ui: &mut Ui, studio: &mut Studio, subject: FormSubject<'_>) {
    if subject.item.fit.is_empty() {
        box_rows(ui, studio, subject);
    }
    turn_row(ui, studio, subject);
    command_row(ui, studio, "Align", &ALIGNING);
    fit_rows(ui, studio, subject);
    neighbour_rows(ui, studio, subject);
    clip_row(ui, studio, subject);
    keys_row(ui, studio, subject);
}

pub(super) fn command_buttons(ui: &mut Ui, studio: &mut Studio, commands: &[UiCommand]) {
    for &command in commands {
        let control = CommandControl::new(command.icon(), command.label(), command.shortcut_text(ui));
        let is_enabled = item_commands::is_enabled(studio, command) == Some(true);
        if control.enabled(is_enabled).icon_button(ui) {
            item_commands::perform(studio, command);
        }
    }
}

pub(super) fn command_row(ui: &mut Ui, studio: &mut Studio, label: &str, commands: &[UiCommand]) {
    form::row(ui, label, |ui| {
        ui.spacing_mut().item_spacing.x = 0.0;
        command_buttons(ui, studio, commands);
    });
}

fn box_rows(ui: &mut Ui, studio: &mut Studio, subject: FormSubject<'_>) {
    let old = subject.place().area;
    let mut position = [old.x, old.y];
    let mut size = [old.width, old.height];
    form::row(ui, "Position", |ui| {
        PIXELS.several(ui, "Position", &mut position, &["x", "y"])
    });
    let reset = RowButton {
        icon: icons::ARROW_COUNTER_CLOCKWISE,
        name: "Fill the canvas",
    };
    let fills_canvas = form::row_with(ui, "Box size", subject.item.area.map(|_| reset), |ui| {
        let lengths = NumberField::new(0.0..=FURTHEST_BOX, 1.0, " px");
        lengths.several(ui, "Box", &mut size, &["width", "height"]);
    });
    let new = ItemBox {
        x: position[0],
        y: position[1],
        width: size[0],
        height: size[1],
    };
    if fills_canvas {
        edit::item(studio, LABEL, subject.index, |item| item.area = None);
    } else if new != old {
        edit::item(studio, LABEL, subject.index, |item| placing::resize(item, old, new));
    }
}

fn turn_row(ui: &mut Ui, studio: &mut Studio, subject: FormSubject<'_>) {
    let start = subject.place().start;
    let before = keys::value_at(&subject.item.keys.0, Channel::Rotation, subject.layout.time - start);
    let degrees = NumberField::new(-1e6..=1e6, 0.5, "°");
    let Some(after) = form::changed_number(ui, "Turn", before, &degrees) else {
        return;
    };
    let recording_time = arranging::recording_time(studio, subject.layout);
    edit::item(studio, "Turn item", subject.index, |item| match recording_time {
        Some(time) => placing::record(item, time - start, &[(Channel::Rotation, after)]),
        None => placing::turn(item, after - before),
    });
}

fn fit_rows(ui: &mut Ui, studio: &mut Studio, subject: FormSubject<'_>) {
    let fit = &subject.item.fit;
    let is_fitted_to = |name: &str| fit.iter().any(|known| same_name(known, name));
    let shown = if fit.is_empty() {
        "Nothing".to_owned()
    } else {
        fit[..fit.len().min(20)].join(", ")
    };
    let mut stops = false;
    let mut picked = None;
    form::row(ui, "Fit round", |ui| {
        fields::combo(ui, "Fit round", &shown, |ui| {
            stops = ui.selectable_label(fit.is_empty(), "Nothing").clicked();
            picked = subject.choices(ui, LinkKind::Place, is_fitted_to);
        });
    });
    let removed = picked.map(|other| &subject.scene.items[other].name);
    let removed = removed.filter(|name| is_fitted_to(name));
    if (stops && !fit.is_empty()) || (removed.is_some() && fit.len() == 1) {
        edit::item(studio, LABEL, subject.index, |item| {
            let neighbour = item.after.take();
            links::pin(item, subject.place());
            item.after = neighbour;
        });
    } else if let Some(other) = picked {
        subject.link(studio, LABEL, other, |item, name| {
            item.area = None;
            match removed {
                Some(_) => item.fit.retain(|known| !same_name(known, &name)),
                None => item.fit.push(name),
            }
        });
    }
    if !fit.is_empty() {
        padding_rows(ui, studio, subject);
    }
}

fn padding_rows(ui: &mut Ui, studio: &mut Studio, subject: FormSubject<'_>) {
    let padding = subject.item.padding;
    let sides = [padding.top, padding.right, padding.bottom, padding.left];
    let changed = edited(&sides, |sides| {
        for (side, value) in ["top", "right", "bottom", "left"].into_iter().zip(sides) {
            form::row(ui, &format!("Padding {side}"), |ui| {
                PIXELS.show(ui, &format!("Fit padding {side}"), value)
            });
        }
    });
    if let Some(padding) = changed.and_then(|sides| Padding::from_sides(&sides)) {
        edit::item(studio, LABEL, subject.index, |item| item.padding = padding);
    }
}

fn neighbour_rows(ui: &mut Ui, studio: &mut Studio, subject: FormSubject<'_>) {
    let after = subject.item.after.as_ref();
    let neighbour = after.map(|beside| beside.item.as_str());
    let mut stops = false;
    let mut picked = None;
    form::row(ui, "Stand beside", |ui| {
        fields::combo(ui, "Stand beside", neighbour.unwrap_or("Nothing"), |ui| {
            stops = ui.selectable_label(after.is_none(), "Nothing").clicked();
            picked = subject.choices(ui, LinkKind::Place, |name| {
                neighbour.is_some_and(|own| same_name(own, name))
            });
        });
    });
    if let Some(other) = picked {
        let fresh = Beside {
            side: nearest_side(subject.place().held, subject.layout.places[other].held),
            gap: USUAL_GAP,
            ..Beside::default()
        };
        subject.link(studio, LABEL, other, |item, name| {
            item.after.get_or_insert(fresh).item = name
        });
    } else if stops && after.is_some() {
        edit::item(studio, LABEL, subject.index, |item| {
            item.after = None;
            if item.fit.is_empty() {
                links::pin(item, subject.place());
            }
        });
    }
    let Some(beside) = after else { return };
    let changed = edited(beside, |beside| {
        form::row(ui, "Side", |ui| {
            fields::combo(ui, "Side", &title_case(beside.side.name()), |ui| {
                for side in SIDES {
                    ui.selectable_value(&mut beside.side, side, title_case(side.name()));
                }
            });
        });
        form::number(ui, "Gap", &mut beside.gap, &PIXELS);
    });
    if changed.is_some() {
        edit::item(studio, LABEL, subject.index, |item| item.after = changed);
    }
}

/// The side of `other` that `own` is most clear of.
fn nearest_side(own: ItemBox, other: ItemBox) -> Side {
    let clearance = |side: &Side| match side {
        Side::Right => own.x - other.right(),
        Side::Left => other.x - own.right(),
        Side::Top => other.y - own.bottom(),
        Side::Bottom => own.y - other.bottom(),
    };
    let clearest = SIDES.into_iter().max_by(|a, b| clearance(a).total_cmp(&clearance(b)));
    clearest.unwrap_or_default()
}

fn clip_row(ui: &mut Ui, studio: &mut Studio, subject: FormSubject<'_>) {
    let before = &subject.item.clip;
    let shown = match before {
        ClipTo::Nothing => "Nothing",
        ClipTo::OwnBox => "Its own box",
        ClipTo::Item(name) => name,
    };
    let is_mask = |name: &str| matches!(before, ClipTo::Item(mask) if same_name(mask, name));
    let mut picked = None;
    let changed = edited(before, |clip| {
        form::row(ui, "Clip to", |ui| {
            fields::combo(ui, "Clip to", shown, |ui| {
                ui.selectable_value(clip, ClipTo::Nothing, "Nothing");
                ui.selectable_value(clip, ClipTo::OwnBox, "Its own box");
                picked = subject.choices(ui, LinkKind::Clip, is_mask);
            });
        });
    });
    if let Some(mask) = picked {
        arranging::clip_to(studio, &ItemSet::from([subject.index]), mask);
    } else if let Some(clip) = changed {
        edit::item(studio, "Clip", subject.index, |item| item.clip = clip);
    }
}

fn keys_row(ui: &mut Ui, studio: &mut Studio, subject: FormSubject<'_>) {
    let count = keys::all(&subject.item.keys.0).count();
    if count == 0 {
        return;
    }
    let clear = RowButton {
        icon: icons::TRASH,
        name: "Remove this item's keys",
    };
    if form::row_with(ui, "Keys", Some(clear), |ui| ui.label(counted(count, "key"))) {
        edit::item(studio, "Remove keys", subject.index, |item| {
            item.keys = Default::default()
        });
    }
    widgets::hint(ui, "Keys move the item as one piece, from its start.");
}
