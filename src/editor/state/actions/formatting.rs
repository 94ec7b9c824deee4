//! Giving the selected letters a style or an effect, from any panel.

use std::ops::Range;
use std::sync::Arc;

use super::{library, navigate, writing};
use crate::editor::state::file_purpose::FilePurpose;
use crate::editor::state::studio::Studio;
use crate::editor::state::workspace::PanelId;
use crate::markup::Styling;
use crate::markup::written::word_at;
use crate::project::edits::effects::{Joining, kind_of};
use crate::project::edits::letters::{Aspect, Change, LetterSummary, TextTool};
use crate::project::{BOLD_WEIGHT, Project, ResolvedStyle, presets, same_name};

const LABEL: &str = "Format letters";

/// What some letters of the edited text have. None if `range`, which is in its source, holds none.
pub(crate) fn summary_of(studio: &Studio, range: Range<usize>) -> Option<Arc<LetterSummary>> {
    if range.is_empty() || writing::shown_row(studio).is_some() {
        return None;
    }
    writing::letters(studio).ok()?;
    studio.letter_cache.summary(range)
}

pub(crate) fn summary(studio: &Studio) -> Option<Arc<LetterSummary>> {
    summary_of(studio, writing::selected_range(studio))
}

/// Changes the selected letters, or with none the word at the caret.
pub(crate) fn change(studio: &mut Studio, change: &Change) {
    select_word_if_need_be(studio);
    let selected = writing::selected_range(studio);
    let is_backwards = studio.selection.caret() < selected.end;
    if writing::rewrite(studio, LABEL, |letters| letters.format(selected, change)) && is_backwards {
        let selected = writing::selected_range(studio);
        writing::select(studio, selected.end, selected.start);
    }
}

/// Changes the letters in `range`, which holds the caret, and leaves the caret among them.
pub(crate) fn change_around_caret(studio: &mut Studio, range: Range<usize>, change: &Change) {
    let Ok(before) = writing::letters(studio) else { return };
    let letter = before.written.letters_before(studio.selection.caret());
    if writing::rewrite(studio, LABEL, |letters| letters.format(range, change))
        && let Ok(after) = writing::letters(studio)
    {
        let changed = writing::selected_range(studio);
        let caret = after.written.gap_before(letter).start;
        studio.selection.place_caret(caret.clamp(changed.start, changed.end));
    }
}

fn select_word_if_need_be(studio: &mut Studio) {
    let selected = writing::selected_range(studio);
    if !selected.is_empty() {
        return;
    }
    let Ok(letters) = writing::letters(studio) else { return };
    let written = &letters.written;
    let word = word_at(&written.plain, written.plain_of(selected.start));
    if !word.is_empty() {
        studio.selection.select_text(written.source_of(word));
    }
}

/// What the letters that a change would go to have.
fn summary_for_change(studio: &mut Studio) -> Option<Arc<LetterSummary>> {
    select_word_if_need_be(studio);
    summary(studio)
}

/// Gives the selected letters a styling, or takes it off if all have it.
pub(crate) fn toggle(studio: &mut Studio, styling: Styling) {
    let aspect = Aspect::of(&styling);
    let Some(summary) = summary_for_change(studio) else {
        return change(studio, &Change::Set(styling));
    };
    let all_have = |test: fn(&ResolvedStyle) -> bool| summary.value(test).common() == Some(true);
    let is_on = match &styling {
        Styling::Bold => all_have(is_bold),
        Styling::Italic => all_have(|style| style.italic),
        Styling::Underline => all_have(|style| style.underline),
        Styling::Strike => all_have(|style| style.strike),
        Styling::Script(_) | Styling::Look(_) => summary.tagged(&aspect).common().flatten().as_ref() == Some(&styling),
        _ => summary.tagged(&aspect).common().flatten().is_some(),
    };
    if !is_on {
        change(studio, &Change::Set(styling));
    } else if styling == Styling::Bold {
        take_bold_off(studio);
    } else if summary.has_tag(&aspect) {
        change(studio, &Change::Clear(aspect));
    } else {
        let advice = "That comes from the style of the whole text; deselect the letters to change it in Details";
        studio.status.warn(advice);
    }
}

fn is_bold(style: &ResolvedStyle) -> bool {
    style.shown_weight() >= BOLD_WEIGHT
}

fn take_bold_off(studio: &mut Studio) {
    change(studio, &Change::Clear(Aspect::Weight));
    if summary(studio).is_some_and(|summary| summary.value(is_bold).common() != Some(false)) {
        change(studio, &Change::Set(Styling::Weight(ResolvedStyle::default().weight)));
    }
}

/// Gives the selected letters an effect, or takes it off if all have it.
pub(crate) fn toggle_effect(studio: &mut Studio, name: &str, joining: Joining) {
    let Some(summary) = summary_for_change(studio) else {
        return change(studio, &Change::AddEffect(name.to_owned()));
    };
    if summary.all_have_effect(name) {
        return change(studio, &Change::Clear(Aspect::effect(name)));
    }
    for step in changes_for_effect(&studio.project(), &summary, name, joining) {
        change(studio, &step);
    }
    studio.workspace.new_effect = Some(name.to_owned());
}

/// What gives an effect to letters that have `summary`, in order.
pub(super) fn changes_for_effect(
    project: &Project,
    summary: &LetterSummary,
    name: &str,
    joining: Joining,
) -> Vec<Change> {
    let kind = project
        .blueprint_of_effect(name)
        .map(|(_, blueprint)| kind_of(blueprint));
    let mut changes = Vec::new();
    for other in summary.effects.iter().filter(|other| !same_name(&other.name, name)) {
        let is_same_kind = presets::find(&other.name).is_some_and(|preset| Some(preset.kind) == kind);
        if joining == Joining::Replace && is_same_kind {
            changes.push(Change::Clear(Aspect::effect(&other.name)));
        }
    }
    changes.push(Change::AddEffect(name.to_owned()));
    changes
}

pub(crate) fn use_tool(studio: &mut Studio, tool: TextTool) {
    match tool {
        TextTool::Toggle(styling) => toggle(studio, styling),
        TextTool::ToggleTag(opening) => toggle_tag(studio, opening),
        TextTool::Effect(name) => {
            toggle_effect(studio, &name, Joining::Stack);
            navigate::show_edited_text(studio);
        }
        TextTool::NewStyle if summary_for_change(studio).is_none() => studio.status.warn("Select some letters first"),
        TextTool::NewStyle => {
            let name = library::add_style(studio);
            change(studio, &Change::Set(Styling::Named(name)));
        }
        TextTool::ClearAll => change(studio, &Change::ClearAll),
        TextTool::ShowDetails => {
            select_word_if_need_be(studio);
            navigate::show_edited_text(studio);
            studio.workspace.raise(PanelId::Details);
        }
        TextTool::InsertTag(tag) => writing::insert_markup(studio, tag),
        TextTool::InsertImage(name) => writing::insert_image(studio, &name),
        TextTool::InsertImageFile => studio.dialogs.ask_for_file(FilePurpose::ImageAtCaret),
        TextTool::InsertSound(name) => writing::insert_sound(studio, &name),
        TextTool::InsertSoundFile => studio.dialogs.ask_for_file(FilePurpose::SoundAtCaret),
        TextTool::InsertOriginal => {
            let original = studio.edited_text().map(|text| text.text.clone());
            writing::insert_markup(studio, &original.unwrap_or_default());
        }
    }
}

fn toggle_tag(studio: &mut Studio, opening: &str) {
    let tag = writing::letters(studio).and_then(|letters| letters.styling_of(opening));
    match tag {
        Ok(styling) => toggle(studio, styling),
        Err(problem) => studio.status.warn(problem.message()),
    }
}
