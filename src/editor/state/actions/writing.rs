//! The text that is on show, and the edits that any panel may make to it.

use std::ops::Range;
use std::sync::Arc;

use egui::{Event, Key, Modifiers};

use super::{edit, navigate};
use crate::editor::state::command::UiCommand;
use crate::editor::state::letter_cache::TextAddress;
use crate::editor::state::selection::Subject;
use crate::editor::state::studio::Studio;
use crate::markup::quoted;
use crate::project::edits::letters::{Letters, Rewritten};
use crate::runtime::Problem;

/// The edited item's markup, or the scene's, in the language on show, or the table row that stands in for it.
pub(crate) fn shown_text(studio: &Studio) -> &str {
    if let Some(row) = shown_row(studio) {
        return row;
    }
    let Some(scene) = studio.scene() else { return "" };
    let (text, translations) = match studio.edited_item().map(|index| &scene.items[index]) {
        Some(item) => (item.text.as_deref().unwrap_or_default(), &item.translations),
        None => (scene.text.as_str(), &scene.translations),
    };
    match studio.selection.locale() {
        Some(code) => translations.find(code).map_or("", String::as_str),
        None => text,
    }
}

/// The row of a string table that stands in for the edited text. Rows are only ever the main text.
pub(crate) fn shown_row(studio: &Studio) -> Option<&str> {
    let is_main_text = studio.edited_item() == studio.scene()?.main_item();
    if is_main_text { studio.preview.stand_in() } else { None }
}

/// Whether there is a text to write in. A shape, a picture or a scene item has none.
pub(crate) fn has_text(studio: &Studio) -> bool {
    match studio.edited_item() {
        Some(index) => studio.item(index).is_some_and(|item| item.text.is_some()),
        None => studio.scene().is_some(),
    }
}

pub(super) fn address(studio: &Studio) -> TextAddress {
    TextAddress {
        scene: studio.selection.scene(),
        item: studio.edited_item(),
        locale: studio.selection.locale().map(str::to_owned),
    }
}

/// [`shown_text`] as letters. A table's row has none, since it cannot be changed.
pub(crate) fn letters(studio: &Studio) -> Result<Arc<Letters>, Problem> {
    let project = studio.document.project();
    if shown_row(studio).is_some() {
        return Letters::new(project.clone(), &Default::default(), "", None).map(Arc::new);
    }
    studio.letter_cache.letters(project, address(studio), || {
        let text = studio.edited_text().unwrap_or_default();
        Letters::new(project.clone(), &text, shown_text(studio), studio.selection.locale())
    })
}

/// Selects bytes of [`shown_text`], and has Details show the letters. An effect's form stays, since it can be applied
/// to them.
pub(crate) fn select(studio: &mut Studio, anchor: usize, caret: usize) {
    use Subject::{Animation, Blueprint, Entry, Items, Scene};
    let has_use_for_letters = matches!(
        studio.selection.subject(),
        Scene | Items | Blueprint | Animation | Entry(_)
    );
    if anchor != caret && !has_use_for_letters {
        studio.selection.select_items(studio.edited_item());
    }
    studio.selection.place_caret(anchor);
    studio.selection.extend_text_to(caret);
}

/// The selected letters, with no tags.
pub(crate) fn selected_letters(studio: &Studio) -> Option<String> {
    let selected = selected_range(studio);
    if selected.is_empty() {
        return None;
    }
    let written = &letters(studio).ok()?.written;
    let letters = written.letters_in(&selected);
    Some(written.plain[letters.first()?.plain.start..letters.last()?.plain.end].to_owned())
}

/// The selected bytes of [`shown_text`]. An undo or a reload may have left the selection past its end.
pub(crate) fn selected_range(studio: &Studio) -> Range<usize> {
    let text = shown_text(studio);
    let range = studio.selection.text_range();
    text.floor_char_boundary(range.start)..text.floor_char_boundary(range.end)
}

/// The selected text, if it is more than spaces and is the scene's own.
pub(crate) fn selected_words(studio: &Studio) -> Option<&str> {
    let words = &shown_text(studio)[selected_range(studio)];
    (!words.trim().is_empty() && shown_row(studio).is_none()).then_some(words)
}

/// A scene of items with no text has nothing for an effect to play on, until one of them is selected. Nor has a
/// sound.
pub(super) fn has_target(studio: &Studio) -> bool {
    match studio.edited_item() {
        Some(index) => studio.item(index).is_some_and(|item| item.has_box()),
        None => studio.scene().is_some_and(|scene| scene.has_own_text()),
    }
}

/// Whether the scene takes its text as markup.
pub(crate) fn reads_tags(studio: &Studio) -> bool {
    match studio.edited_item().and_then(|index| studio.item(index)) {
        Some(item) => item.markup,
        None => studio.scene().is_some_and(|scene| scene.markup),
    }
}

/// Whether the edited text can be changed. If it cannot, the status bar says why.
pub(super) fn may_write(studio: &mut Studio) -> bool {
    let refusal = if !has_text(studio) {
        "This item has no text; select a text to write in"
    } else if shown_row(studio).is_some() {
        "This row belongs to the string table; change it there, or close the table"
    } else {
        return true;
    };
    studio.status.warn(refusal);
    false
}

/// Makes an edit by letters. Returns whether it could be made; if not, the status bar says why.
pub(super) fn rewrite(
    studio: &mut Studio,
    label: &str,
    change: impl FnOnce(&Letters) -> Result<Rewritten, Problem>,
) -> bool {
    if !may_write(studio) {
        return false;
    }
    match letters(studio).and_then(|letters| change(&letters)) {
        Ok(Rewritten { source, selected }) => {
            change_text(studio, label, |text, _| {
                *text = source;
                selected
            });
            true
        }
        Err(problem) => {
            studio.status.warn(problem.message());
            false
        }
    }
}

/// `change` gets the text and the selection, and returns what to select.
pub(crate) fn change_text(
    studio: &mut Studio,
    label: &str,
    change: impl FnOnce(&mut String, Range<usize>) -> Range<usize>,
) {
    if !may_write(studio) {
        return;
    }
    let mut text = shown_text(studio).to_owned();
    let selected = change(&mut text, selected_range(studio));
    let locale = studio.selection.locale().map(str::to_owned);
    edit::text(studio, label, |scene| match locale {
        None => scene.text = text,
        Some(code) if text.is_empty() => scene.translations.remove(&code),
        Some(code) => scene.translations.set(&code, text),
    });
    studio.selection.select_text(selected);
}

/// Types over the selection.
pub(crate) fn type_text(studio: &mut Studio, typed: &str) {
    change_text(studio, "Typing", |text, range| {
        let caret = range.start + typed.len();
        text.replace_range(range, typed);
        caret..caret
    });
}

/// Puts markup after the selection, and the caret after that.
pub(crate) fn insert_markup(studio: &mut Studio, markup: &str) {
    if let Err(problem) = letters(studio).and_then(|letters| letters.require_tags()) {
        studio.status.warn(problem.message());
        return;
    }
    change_text(studio, "Insert", |text, range| {
        text.insert_str(range.end, markup);
        let caret = range.end + markup.len();
        caret..caret
    });
    navigate::focus_text(studio);
}

pub(crate) fn insert_image(studio: &mut Studio, name: &str) {
    insert_markup(studio, &format!("<img src={}/>", quoted(name)));
}

pub(crate) fn insert_sound(studio: &mut Studio, name: &str) {
    insert_markup(studio, &format!("<sound src={}/>", quoted(name)));
}

/// The byte of `new` after which it is the same as the end of `old`.
pub(crate) fn end_of_change(old: &str, new: &str) -> usize {
    let same_start = old.bytes().zip(new.bytes()).take_while(|(a, b)| a == b).count();
    let old_backwards = old.bytes().skip(same_start).rev();
    let new_backwards = new.bytes().skip(same_start).rev();
    let same_end = old_backwards.zip(new_backwards).take_while(|(a, b)| a == b).count();
    new.ceil_char_boundary(new.len() - same_end)
}

/// The Edit menu's commands for the panel that is being drawn, as the events that their keys would give.
pub(crate) fn menu_events(studio: &mut Studio, has_selection: bool) -> Vec<Event> {
    let key = |modifiers, key| Event::Key {
        key,
        physical_key: None,
        pressed: true,
        repeat: false,
        modifiers,
    };
    let mut events = Vec::new();
    if studio.commands.take(UiCommand::SelectAll) {
        events.push(key(Modifiers::COMMAND, Key::A));
    }
    if studio.commands.take(UiCommand::Copy) {
        events.push(Event::Copy);
    }
    if studio.commands.take(UiCommand::Delete) && has_selection {
        events.push(key(Modifiers::NONE, Key::Delete));
    }
    if studio.commands.take(UiCommand::Paste) {
        events.push(Event::Paste(studio.clipboard.text().to_owned()));
    }
    events
}
