//! A list of a font's OpenType features, each with a tick.

use std::collections::BTreeSet;

use egui::{Button, ScrollArea, Ui};

use super::buttons::{caret, popover};
use super::form;
use super::labels::named;
use crate::project::form::{FormRow, FormValue};
use crate::project::{Features, FontFeature, FontTag};
use crate::text::FontOptions;

const LIST_HEIGHT: f32 = 260.0;

/// The features that a designer chooses among. A font's others are what its scripts need.
const NAMES: [(&[u8; 4], &str); 31] = [
    (b"afrc", "Stacked fractions"),
    (b"c2sc", "Capitals as small capitals"),
    (b"calt", "Contextual alternates"),
    (b"case", "Punctuation for capitals"),
    (b"cpsp", "Spacing for capitals"),
    (b"cswh", "Contextual swashes"),
    (b"dlig", "Rare ligatures"),
    (b"dnom", "Denominators"),
    (b"frac", "Fractions"),
    (b"fwid", "Full widths"),
    (b"halt", "Half-width punctuation"),
    (b"hist", "Historical forms"),
    (b"hlig", "Historical ligatures"),
    (b"hwid", "Half widths"),
    (b"kern", "Kerning"),
    (b"liga", "Ligatures"),
    (b"lnum", "Lining figures"),
    (b"numr", "Numerators"),
    (b"onum", "Old-style figures"),
    (b"ordn", "Ordinals"),
    (b"palt", "Proportional widths"),
    (b"pnum", "Proportional figures"),
    (b"salt", "Stylistic alternates"),
    (b"sinf", "Scientific inferiors"),
    (b"smcp", "Small capitals"),
    (b"subs", "Subscripts"),
    (b"sups", "Superscripts"),
    (b"swsh", "Swashes"),
    (b"titl", "Titling forms"),
    (b"tnum", "Tabular figures"),
    (b"zero", "Slashed zero"),
];

pub(super) fn feature_picker(ui: &mut Ui, row: &mut FormRow, font: &FontOptions) {
    form::optional(ui, row.label, &mut row.own, row.first.clone(), |ui, name, value| {
        if let FormValue::Features(features) = value {
            feature_list(ui, name, features, font);
        }
    });
}

fn feature_list(ui: &mut Ui, name: &str, features: &mut Features, font: &FontOptions) {
    let written: Vec<String> = features.0.iter().map(FontFeature::to_string).collect();
    let shown = if written.is_empty() {
        "The usual".to_owned()
    } else {
        written.join(", ")
    };
    let button = Button::new(shown).right_text(caret()).truncate();
    let button = named(ui.add_sized(ui.available_size(), button), name);
    popover(&button, |ui| {
        // One that the font lacks is listed while it is set, so that it can be taken out.
        let offered = font.features.iter().copied().filter(|tag| name_of(*tag).is_some());
        let tags: BTreeSet<FontTag> = offered.chain(features.0.iter().map(|feature| feature.tag)).collect();
        if tags.is_empty() {
            ui.weak(format!("{} has no features.", font.family));
        }
        ScrollArea::vertical().max_height(LIST_HEIGHT).show(ui, |ui| {
            for tag in tags {
                feature_tick(ui, features, tag);
            }
        });
    });
}

fn feature_tick(ui: &mut Ui, features: &mut Features, tag: FontTag) {
    let is_usually_on = matches!(&tag.0, b"kern" | b"calt");
    let given = features.0.iter().rfind(|feature| feature.tag == tag);
    let mut is_on = given.map_or(is_usually_on, |feature| feature.value > 0);
    let label = name_of(tag).map_or_else(|| tag.to_string(), |name| format!("{name} ({tag})"));
    if ui.checkbox(&mut is_on, label).changed() {
        features.0.retain(|feature| feature.tag != tag);
        if is_on != is_usually_on {
            features.0.push(FontFeature {
                tag,
                value: is_on.into(),
            });
        }
    }
}

fn name_of(tag: FontTag) -> Option<&'static str> {
    match tag.0 {
        [b's', b's', b'0'..=b'9', b'0'..=b'9'] => Some("Stylistic set"),
        [b'c', b'v', b'0'..=b'9', b'0'..=b'9'] => Some("Letter variant"),
        _ => NAMES.iter().find(|(known, _)| **known == tag.0).map(|(_, name)| *name),
    }
}
