//! The rows that time an item: when it starts, and when it ends or leaves.

use egui::Ui;

use super::item_links::FormSubject;
use crate::editor::state::Studio;
use crate::editor::state::actions::edit;
use crate::editor::widgets::{NumberField, edited, fields, form};
use crate::project::edits::keys::{LATEST, rounded};
use crate::project::edits::links::LinkKind;
use crate::project::{Follow, Item, ItemStart, same_name};

const LABEL: &str = "Time item";
/// Seconds that an item lasts when it is first given an end.
const USUAL_LENGTH: f64 = 3.0;

pub(super) fn show(ui: &mut Ui, studio: &mut Studio, subject: FormSubject<'_>) {
    let start = rounded(subject.place().start, 6);
    let changed = edited(subject.item, |item| start_row(ui, item));
    if let Some(changed) = changed {
        edit::item(studio, LABEL, subject.index, |item| *item = changed);
    }
    follow_row(ui, studio, subject, start);
    let usual_end = subject.place().end.unwrap_or(start + USUAL_LENGTH);
    let changed = edited(subject.item, |item| end_rows(ui, item, start, rounded(usual_end, 3)));
    if let Some(changed) = changed {
        edit::item(studio, LABEL, subject.index, |item| *item = changed);
    }
}

/// An end goes along with its start, so that it never comes before it.
fn move_end(item: &mut Item, by: f64) {
    if let Some(end) = &mut item.end
        && by != 0.0
    {
        *end = rounded((*end + by).clamp(0.0, LATEST), 6);
    }
}

fn start_row(ui: &mut Ui, item: &mut Item) {
    let (label, seconds, field) = match &mut item.start {
        ItemStart::At(seconds) => ("Start", seconds, NumberField::SECONDS),
        ItemStart::After(follow) => ("Start gap", &mut follow.gap, NumberField::seconds_from(-LATEST)),
    };
    let before = *seconds;
    form::number(ui, label, seconds, &field);
    let moved = *seconds - before;
    move_end(item, moved);
}

fn follow_row(ui: &mut Ui, studio: &mut Studio, subject: FormSubject<'_>, start: f64) {
    let leader = match &subject.item.start {
        ItemStart::At(_) => None,
        ItemStart::After(follow) => Some(follow.after.as_str()),
    };
    let mut stops = false;
    let mut picked = None;
    form::row(ui, "Follow", |ui| {
        fields::combo(ui, "Follow", leader.unwrap_or("Nothing"), |ui| {
            stops = ui.selectable_label(leader.is_none(), "Nothing").clicked();
            picked = subject.choices(ui, LinkKind::Start, |name| {
                leader.is_some_and(|own| same_name(own, name))
            });
            ui.weak("Only an item with an end can be followed.");
        });
    });
    if let Some(other) = picked {
        let new_start = subject.layout.places[other].end.unwrap_or(start);
        subject.link(studio, LABEL, other, |item, after| {
            item.start = ItemStart::After(Follow {
                after,
                ..Follow::default()
            });
            move_end(item, new_start - start);
        });
    } else if stops {
        edit::item(studio, LABEL, subject.index, |item| item.start = ItemStart::At(start));
    }
}

fn end_rows(ui: &mut Ui, item: &mut Item, start: f64, usual_end: f64) {
    let had_end = item.end.is_some();
    form::switched(ui, "Set an end", &mut item.end, usual_end.min(LATEST));
    let ends_with_file = item.plays_file();
    match &mut item.end {
        Some(end) => form::number(ui, "End", end, &NumberField::seconds_from(start.min(LATEST))),
        None if ends_with_file => {}
        None => form::value(ui, "Leave after", &mut item.leave, |ui, name, leave| {
            NumberField::SECONDS
                .show(ui, name, leave)
                .on_hover_text("From when the scene's outs start until this item's does")
        }),
    }
    if item.end.is_some() && !had_end {
        item.leave = 0.0;
    }
}
