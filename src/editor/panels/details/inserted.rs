//! The cards of what the Insert menu has put beside the caret, such as a pause or a running number.

use std::ops::Range;

use egui::Ui;

use crate::editor::state::Studio;
use crate::editor::state::actions::writing;
use crate::editor::widgets::theme::Palette;
use crate::editor::widgets::{self, fields, form, icons, title_case};
use crate::markup::written::WrittenText;
use crate::markup::{Tag, built_in};
use crate::project::edits::tags;
use crate::runtime::{Choice, Easing};

const MOST_CARDS: usize = 4;

pub(super) fn at_caret(ui: &mut Ui, studio: &mut Studio) {
    let has_lone_tags = writing::reads_tags(studio) && writing::shown_text(studio).contains("/>");
    if !has_lone_tags || studio.table.is_some() {
        return;
    }
    let Ok(letters) = writing::letters(studio) else { return };
    let written = &letters.written;
    for (index, span) in lone_tags_beside(written, studio.selection.caret()).enumerate() {
        let source = &written.source[span.clone()];
        let Some(tag) = tags::first_tag(source) else { continue };
        if let Some(rewritten) = card(ui, index, &tag, source) {
            writing::change_text(studio, "Change tag", |text, _| {
                text.replace_range(span.clone(), &rewritten);
                let caret = span.start + rewritten.len();
                caret..caret
            });
            return;
        }
    }
}

/// Those between the letters on each side of the caret, and the letter before it if that is one.
fn lone_tags_beside(written: &WrittenText, caret: usize) -> impl Iterator<Item = Range<usize>> {
    let next = written.letters_before(caret);
    let start = written.letters[..next].last().map_or(0, |letter| letter.source.start);
    let pieces = written.pieces_in(&(start..written.gap_before(next).end)).iter();
    let spans = pieces
        .filter(|piece| written.is_lone_tag(piece))
        .map(|piece| piece.source.clone());
    spans.take(MOST_CARDS)
}

/// Returns what is to be written in the tag's place.
fn card(ui: &mut Ui, index: usize, tag: &Tag, source: &str) -> Option<String> {
    let known = built_in(tag.name_in(source)).filter(|known| known.image_attribute().is_none())?;
    let (icon, title) = widgets::tag_title(known.name);
    let mut rewritten = None;
    form::card(ui, ("inserted", index), |ui| {
        form::heading(ui, icon, Palette::of(ui).amber, &title, |ui| {
            if widgets::icon_button(ui, icons::X, &format!("Remove this {}", title.to_lowercase())).clicked() {
                rewritten = Some(String::new());
            }
        });
        for attribute in known.attributes {
            let label = title_case(attribute.names[0]);
            let given = attribute.names.iter().find_map(|name| tag.attribute(source, name));
            let value = given.map_or("", |given| &source[given.value.clone()]);
            form::row(ui, &label, |ui| {
                let name = format!("{title} {}", attribute.names[0]);
                let given = match attribute.names[0] {
                    "ease" => picked(ui, &name, Easing::NAMES, value),
                    "align" => picked(ui, &name, &["left", "center", "right"], value),
                    _ => fields::committed_text(ui, &name, value, attribute.holds),
                };
                if let Some(given) = given {
                    rewritten = Some(tags::lone_tag_with(tag, source, attribute.names, &given));
                }
            });
        }
    });
    rewritten
}

/// The option that has just been picked. It is empty for the usual one.
fn picked(ui: &mut Ui, name: &str, options: &[&str], current: &str) -> Option<String> {
    let label_of = |option: &str| title_case(if option.is_empty() { "the usual" } else { option });
    let mut chosen = current;
    fields::combo(ui, name, &label_of(current), |ui| {
        for option in [""].iter().chain(options) {
            ui.selectable_value(&mut chosen, option, label_of(option));
        }
    });
    (chosen != current).then(|| chosen.to_owned())
}
