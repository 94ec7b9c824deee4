//! Typing on the canvas. Places are bytes of the text as it shows, with no tags; the selection itself is kept in the source.

use std::ops::Range;
use std::sync::Arc;

use super::{edit, navigate, writing};
use crate::bake::StyledText;
use crate::editor::state::canvas_typing::{CopiedLetters, OpenArgument, OpenText};
use crate::editor::state::scene_layout::SceneLayout;
use crate::editor::state::studio::Studio;
use crate::project::Scene;
use crate::project::edits::letters::{Letters, Rewritten};
use crate::runtime::Problem;

const LABEL: &str = "Typing";
/// Stands after a text whose last line is empty, so that the caret has a place there.
pub(crate) const BLANK: &str = " ";

/// Which letter a caret goes with, where marks or tags lie between two.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Lean {
    Back,
    Forward,
}

/// Opens the edited text on the canvas, with the page on show selected.
pub(crate) fn open(studio: &mut Studio) {
    if !writing::may_write(studio) {
        return;
    }
    if !SceneLayout::is_on_show(studio) {
        navigate::show_scene(studio);
    }
    studio.selection.clear_nodes();
    studio.selection.select_items(studio.edited_item());
    studio.selection.set_glyph(None);
    start_translation(studio);
    let markup = match writing::letters(studio) {
        Ok(letters) => letters,
        Err(problem) => return studio.status.warn(problem.message()),
    };
    let argument = markup.written.lone_argument().map(|name| OpenArgument {
        name: name.to_owned(),
        anchor: 0,
        caret: 0,
    });
    studio.typing.open = Some(OpenText {
        project_number: studio.workspace.opened_count(),
        address: writing::address(studio),
        composing: String::new(),
        argument,
    });
    if let Some(letters) = letters(studio) {
        let page = page_on_show(studio, &letters.written.plain);
        select(studio, page.start, page.end, Lean::Back);
    }
    focus(studio);
}

/// A language that has no text yet shows another's, and that is what the user means to type over.
fn start_translation(studio: &mut Studio) {
    let Some(code) = studio.selection.locale() else { return };
    if !writing::shown_text(studio).is_empty() {
        return;
    }
    let Some(text) = studio.edited_text() else { return };
    let shown = StyledText::new(studio.document.project(), &text, Some(code)).map(|shown| shown.source.to_owned());
    if let Some(shown) = shown.ok().filter(|shown| !shown.is_empty()) {
        let message = format!("The \"{code}\" text starts as a copy of the one that was on show");
        writing::change_text(studio, "Start translation", |text, _| {
            *text = shown;
            0..0
        });
        studio.status.say(message);
    }
}

/// Only the main text has pages.
fn page_on_show(studio: &Studio, plain: &str) -> Range<usize> {
    let is_main = studio
        .scene()
        .is_some_and(|scene| scene.main_item() == studio.edited_item());
    match studio.preview.baked().map(|baked| &baked.motion.glyphs) {
        Some(glyphs) if is_main && glyphs.text == plain => {
            let page = studio.preview.frame().glyphs();
            glyphs.start(page.start)..glyphs.start(page.end)
        }
        _ => 0..plain.len(),
    }
}

/// Gives the open text the keyboard, and stops the playing so that it can be seen.
pub(crate) fn focus(studio: &mut Studio) {
    if studio.preview.is_playing() {
        studio.preview.toggle_play();
    }
    navigate::focus_text(studio);
}

pub(crate) fn close(studio: &mut Studio) {
    deselect(studio);
    studio.typing.open = None;
}

/// Leaves the caret, with no letters selected.
pub(crate) fn deselect(studio: &mut Studio) {
    studio.selection.place_caret(studio.selection.caret());
    if let Some(argument) = studio.typing.argument_mut() {
        argument.anchor = argument.caret;
    }
}

/// Closes the open text once something else is selected or on show.
pub(super) fn keep_valid(studio: &mut Studio) {
    let Some(open) = &studio.typing.open else { return };
    let is_still_edited = open.project_number == studio.workspace.opened_count()
        && open.address == writing::address(studio)
        && studio.selection.items().iter().copied().eq(open.address.item)
        && writing::has_text(studio)
        && writing::shown_row(studio).is_none();
    let markup = match writing::letters(studio) {
        Ok(markup) if is_still_edited && SceneLayout::is_on_show(studio) => markup,
        _ => {
            studio.typing.open = None;
            return;
        }
    };
    if let Some(open) = &mut studio.typing.open {
        let lone_name = markup.written.lone_argument();
        open.argument.take_if(|argument| Some(&*argument.name) != lone_name);
    }
}

/// What is typed in: the edited text, or the value of the argument that is all of it.
pub(crate) fn letters(studio: &Studio) -> Option<Arc<Letters>> {
    let Some(argument) = studio.typing.argument() else {
        return writing::letters(studio).ok();
    };
    let text = studio.edited_text()?;
    let value = text.arguments.find(&argument.name).map_or("", String::as_str);
    Letters::literal(studio.project(), value).ok().map(Arc::new)
}

/// The anchor and the caret, in the source of [`letters`].
pub(crate) fn source_selection(studio: &Studio) -> (usize, usize) {
    match studio.typing.argument() {
        Some(argument) => (argument.anchor, argument.caret),
        None => (studio.selection.anchor(), studio.selection.caret()),
    }
}

fn selected_source(studio: &Studio) -> Range<usize> {
    let (anchor, caret) = source_selection(studio);
    anchor.min(caret)..anchor.max(caret)
}

fn select_source(studio: &mut Studio, anchor: usize, caret: usize) {
    if let Some(argument) = studio.typing.argument_mut() {
        argument.anchor = anchor;
        argument.caret = caret;
        // An argument is formatted as a whole.
        let length = writing::shown_text(studio).len();
        studio
            .selection
            .select_text(if anchor == caret { length..length } else { 0..length });
    } else {
        writing::select(studio, anchor, caret);
    }
}

/// A selection grows to whole letters. With nothing selected, `lean` places the caret.
pub(crate) fn select(studio: &mut Studio, anchor: usize, caret: usize, lean: Lean) {
    let Some(letters) = letters(studio) else { return };
    let written = &letters.written;
    if anchor == caret {
        let gap = written.gap_before(written.letters_before_plain(caret));
        let byte = if lean == Lean::Forward { gap.end } else { gap.start };
        return select_source(studio, byte, byte);
    }
    let Range { start, end } = written.source_of(anchor.min(caret)..anchor.max(caret));
    if anchor < caret {
        select_source(studio, start, end);
    } else {
        select_source(studio, end, start);
    }
}

fn rewrite(studio: &mut Studio, change: impl FnOnce(&Letters) -> Result<Rewritten, Problem>) {
    studio.preview.hurry();
    let Some(name) = studio.typing.argument_name().map(str::to_owned) else {
        writing::rewrite(studio, LABEL, change);
        return;
    };
    let Some(letters) = letters(studio) else { return };
    match change(&letters) {
        Ok(Rewritten { source, selected }) => {
            let item = studio.edited_item();
            edit::scene(studio, LABEL, |scene| set_argument(scene, item, &name, source));
            select_source(studio, selected.start, selected.end);
        }
        Err(problem) => studio.status.warn(problem.message()),
    }
}

/// Sets it on the item if that gives it a value, and else on the scene.
fn set_argument(scene: &mut Scene, item: Option<usize>, name: &str, value: String) {
    match item.filter(|index| scene.items[*index].arguments.find(name).is_some()) {
        Some(index) => scene.items[index].arguments.set(name, value),
        None => scene.arguments.set(name, value),
    }
}

pub(crate) fn type_over_selection(studio: &mut Studio, typed: &str) {
    let selected = selected_source(studio);
    rewrite(studio, |letters| letters.type_over(selected, typed));
}

/// Deletes the pause, wait or page break beside the caret. Returns whether there was one.
pub(crate) fn erase_mark(studio: &mut Studio, onwards: bool) -> bool {
    let (_, caret) = source_selection(studio);
    let mark = letters(studio).and_then(|letters| {
        if onwards {
            letters.mark_after(caret)
        } else {
            letters.mark_before(caret)
        }
    });
    let Some(mark) = mark else { return false };
    rewrite(studio, |letters| letters.type_over(mark, ""));
    true
}

pub(crate) fn copy(studio: &mut Studio) {
    let Some(letters) = letters(studio) else { return };
    let range = selected_source(studio);
    let written = &letters.written;
    let plain = written.plain[written.plain_of(range.start)..written.plain_of(range.end)].to_owned();
    studio.clipboard.copy(plain.clone());
    studio.typing.copied = Some(CopiedLetters {
        project_number: studio.workspace.opened_count(),
        letters,
        range,
        plain,
    });
}

/// Letters that were copied on the canvas of this project keep their styles, effects and images.
pub(crate) fn paste(studio: &mut Studio, pasted: &str) {
    let is_ours =
        |copied: &&CopiedLetters| copied.plain == pasted && copied.project_number == studio.workspace.opened_count();
    let Some(copied) = studio.typing.copied.as_ref().filter(is_ours) else {
        return type_over_selection(studio, pasted);
    };
    let from = copied.letters.clone();
    let range = copied.range.clone();
    let selected = selected_source(studio);
    rewrite(studio, |letters| letters.paste_over(selected, &from, range));
}

/// Whether [`BLANK`] is shown after the text.
pub(crate) fn needs_blank(studio: &Studio, letters: &Letters) -> bool {
    let written = &letters.written;
    let last_gap = written.gap_before(written.letters.len());
    let ends_line =
        written.plain.is_empty() || written.plain.ends_with('\n') || letters.page_ends_after(last_gap.start);
    let is_composing_there = !studio.typing.composing().is_empty() && source_selection(studio).1 >= last_gap.start;
    ends_line && !is_composing_there
}

/// The scene as the viewport shows it, if that is with what is being composed or with [`BLANK`].
pub(super) fn drafted_scene(studio: &Studio) -> Option<Scene> {
    let open = studio.typing.open.as_ref()?;
    let letters = letters(studio)?;
    let needs_blank = needs_blank(studio, &letters);
    if open.composing.is_empty() && !needs_blank {
        return None;
    }
    let mut source = letters.written.source.clone();
    if !open.composing.is_empty() {
        source = letters.type_over(selected_source(studio), &open.composing).ok()?.source;
    }
    if needs_blank {
        source += BLANK;
    }
    let mut scene = studio.scene()?.clone();
    let item = open.address.item;
    match (&open.argument, &open.address.locale) {
        (Some(argument), _) => set_argument(&mut scene, item, &argument.name, source),
        (None, Some(code)) => scene.edit_text_of(item, |text| text.translations.set(code, source)),
        (None, None) => scene.edit_text_of(item, |text| text.text = source),
    }
    Some(scene)
}

/// Makes an undo or a redo. The same letters stay selected if only their tags change; else, on the canvas, the caret
/// goes to the change.
pub(super) fn through_history(studio: &mut Studio, step: fn(&mut Studio)) {
    let is_followed = studio.typing.is_open() || !writing::selected_range(studio).is_empty();
    let before = if is_followed { letters(studio) } else { None };
    let address = writing::address(studio);
    let (anchor, caret) = source_selection(studio);
    step(studio);
    let project = studio.project();
    studio.selection.keep_valid(&project);
    if writing::address(studio) != address {
        return;
    }
    let Some(before) = before else { return };
    let Some(after) = letters(studio) else { return };
    let (old, new) = (&before.written, &after.written);
    if old.source == new.source {
        return;
    }
    if old.plain == new.plain {
        select(studio, old.plain_of(anchor), old.plain_of(caret), Lean::Back);
    } else if studio.typing.is_open() {
        let end = writing::end_of_change(&old.plain, &new.plain);
        select(studio, end, end, Lean::Back);
    }
}
