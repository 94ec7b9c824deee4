//! Choosing and editing the cues of a captions item.

use std::sync::Arc;

use super::bar_part::BarPart;
use super::{edit, navigate};
use crate::content::Subtitles;
use crate::editor::state::command::UiCommand;
use crate::editor::state::item_cues::ItemCues;
use crate::editor::state::selection::CuePick;
use crate::editor::state::studio::Studio;
use crate::editor::state::workspace::{PanelId, PanelRequest};
use crate::project::edits::cues;
use crate::project::edits::keys::{LATEST, SAME_TIME};
use crate::runtime::{Interval, counted};

/// Going to a still cue stops this many seconds into it, so that it stays in sight when it is nudged.
const JUST_INSIDE: f64 = 0.2;

/// The selected captions item, else the scene's first.
pub(crate) fn listed_item(studio: &Studio) -> Option<usize> {
    let items = &studio.scene()?.items;
    let mut candidates = studio.selection.items().iter().copied().chain(0..items.len());
    candidates.find(|index| items.get(*index).is_some_and(|item| item.captions.is_some()))
}

/// Whether the item that effects and looks go to is a captions item.
pub(crate) fn are_edited(studio: &Studio) -> bool {
    let item = studio.edited_item().and_then(|index| studio.item(index));
    item.is_some_and(|item| item.captions.is_some())
}

pub(crate) fn of_item(studio: &Studio, item: usize) -> Option<ItemCues> {
    ItemCues::of(&studio.item_bars()?, item)
}

pub(crate) fn selected(studio: &Studio) -> Option<(ItemCues, CuePick)> {
    let pick = studio.selection.cue()?;
    Some((of_item(studio, pick.item)?, pick))
}

/// Selects a cue, and puts the playhead where it can be read.
pub(crate) fn go_to(studio: &mut Studio, cues: &ItemCues, pick: CuePick) {
    let Some(times) = cues.times(pick) else { return };
    studio.selection.select_cue(pick);
    navigate::show_scene(studio);
    // A cue that moves has entered by its middle.
    let item = studio.item(pick.item);
    let moves = item.is_some_and(|item| !item.effects.is_empty() || item.reveal.is_some());
    let middle = times.start.midpoint(times.end);
    let time = if moves {
        middle
    } else {
        middle.min(times.start + JUST_INSIDE)
    };
    studio.preview.seek(time.max(0.0));
}

/// Unless a cue of the listed item is on screen, sends the playhead to the next, so that there is something to see.
pub(super) fn show_some_cue(studio: &mut Studio) {
    let now = studio.preview.scene_time();
    if let Some(cues) = listed_item(studio).and_then(|item| of_item(studio, item))
        && cues.at(now).is_none()
        && let Some(next) = cues.times(cues.pick(cues.started_by(now)))
    {
        studio.preview.seek(next.start.midpoint(next.end));
    }
}

/// Gives the keyboard to the selected cue's text.
pub(crate) fn focus_text(studio: &mut Studio) {
    navigate::show_panel(studio, PanelId::Captions);
    studio.workspace.request(PanelRequest::FocusCue);
}

/// Changes the cues as `before` has them, for each item that names their file. So a drag starts again on each frame.
pub(crate) fn change<R>(
    studio: &mut Studio,
    label: &str,
    before: &ItemCues,
    change: impl FnOnce(&mut Subtitles) -> R,
) -> R {
    let mut changed = Subtitles::clone(&before.subtitles);
    let result = change(&mut changed);
    let item = studio.item(before.item);
    if let Some(file) = item.and_then(|item| cues::file_of(studio.document.project(), item)) {
        let known = studio.document.known_cues_mut();
        if known.get(&file).is_none() {
            known.note(&file, &before.subtitles);
        }
        edit::project(studio, label, |project| cues::hold(project, &file, &Arc::new(changed)));
    }
    result
}

/// How far a part of a cue or a word can move, in seconds. It stays a `frame` long, and a word stays in its cue.
pub(crate) fn limits(cues: &ItemCues, pick: CuePick, part: BarPart, frame: f64) -> Interval {
    let times = cues.times(pick).unwrap_or_default();
    let room = match pick.word.and(cues.times(cues.pick(pick.cue))) {
        Some(cue) => cue,
        None => Interval::new(cues.offset, LATEST),
    };
    let slack = (times.length() - frame).max(0.0);
    let earliest = (room.start - times.start).min(0.0);
    let latest = (room.end - times.end).max(0.0);
    match part {
        BarPart::Whole => Interval::new(earliest, latest),
        BarPart::Start => Interval::new(earliest, slack),
        BarPart::End => Interval::new(-slack, latest),
    }
}

/// Moves a part of a cue or a word from where `cues` has it, and selects that.
pub(crate) fn shift(studio: &mut Studio, cues: &ItemCues, pick: CuePick, part: BarPart, seconds: f64) {
    let Some(before) = cues.times(pick) else { return };
    let limits = limits(cues, pick, part, 1.0 / studio.fps());
    let seconds = seconds.clamp(limits.start, limits.end);
    let mut times = Interval::new(before.start - cues.offset, before.end - cues.offset);
    if part != BarPart::End {
        times.start += seconds;
    }
    if part != BarPart::Start {
        times.end += seconds;
    }
    let label = match (pick.word, part) {
        (Some(_), _) => "Time a word",
        (None, BarPart::Whole) => "Move cue",
        (None, _) => "Trim cue",
    };
    let cue = change(studio, label, cues, |subtitles| match (pick.word, part) {
        _ if seconds.abs() < SAME_TIME => pick.cue,
        (Some(word), _) => {
            subtitles.time_word(pick.cue, word, times);
            pick.cue
        }
        (None, BarPart::Whole) => subtitles.move_cue(pick.cue, seconds),
        (None, _) => subtitles.trim_cue(pick.cue, times),
    });
    studio.selection.select_cue(CuePick { cue, ..pick });
}

/// Brings a part of a cue or a word to a scene time.
pub(crate) fn move_to(studio: &mut Studio, cues: &ItemCues, pick: CuePick, part: BarPart, time: f64) {
    let Some(times) = cues.times(pick) else { return };
    let from = if part == BarPart::End { times.end } else { times.start };
    shift(studio, cues, pick, part, time - from);
}

pub(crate) fn split(studio: &mut Studio, cues: &ItemCues, cue: usize, word: usize) {
    if !change(studio, "Split cue", cues, |subtitles| subtitles.split(cue, word)) {
        studio
            .status
            .warn("This cue is too short to split; make it longer first");
    }
    studio.selection.select_cue(cues.pick(cue));
}

pub(crate) fn join(studio: &mut Studio, cues: &ItemCues, cue: usize) {
    if !change(studio, "Join cues", cues, |subtitles| subtitles.join(cue)) {
        studio.status.warn("These cues have too much text to be one");
    }
    studio.selection.select_cue(cues.pick(cue));
}

/// The cue that takes its place is selected, so that Delete again does not take the whole item.
pub(crate) fn remove(studio: &mut Studio, cues: &ItemCues, cue: usize) {
    change(studio, "Remove cue", cues, |subtitles| subtitles.remove(cue));
    let last = cues.all().len().saturating_sub(2);
    studio.selection.select_cue(cues.pick(cue.min(last)));
}

pub(crate) fn shift_all(studio: &mut Studio, cues: &ItemCues, seconds: f64) {
    change(studio, "Shift all cues", cues, |subtitles| subtitles.shift_all(seconds));
    if cues.all().first().is_some_and(|first| first.start + seconds < 0.0) {
        let warning = "The cues stop where the first starts at 0; raise the item's Skip to leave out more";
        studio.status.warn(warning);
    } else {
        let count = counted(cues.all().len(), "cue");
        studio.status.say(format!("Shifted {count}"));
    }
}

/// Goes to the next cue that holds `found`, and after the last to the first.
pub(crate) fn find_next(studio: &mut Studio, cues: &ItemCues, found: &str) {
    let first = match studio.selection.cue() {
        Some(pick) => pick.cue + 1,
        None => cues.started_by(studio.preview.scene_time()).saturating_sub(1),
    };
    let count = cues.all().len();
    let mut in_turn = (first..first + count).map(|index| index % count);
    match in_turn.find(|index| cues.all()[*index].words().plain.contains(found)) {
        Some(index) => go_to(studio, cues, cues.pick(index)),
        None => tell_not_found(studio, found),
    }
}

pub(crate) fn replace_all(studio: &mut Studio, cues: &ItemCues, found: &str, with: &str) {
    match change(studio, "Replace in cues", cues, |subtitles| {
        subtitles.replace_all(found, with)
    }) {
        0 => tell_not_found(studio, found),
        count => studio.status.say(format!("Replaced it in {}", counted(count, "place"))),
    }
}

fn tell_not_found(studio: &mut Studio, found: &str) {
    studio
        .status
        .warn(format!("No cue has “{found}”; check its spelling and its capitals"));
}

/// While a cue is selected, Copy and Delete in the panel that is being drawn mean that, and not its item.
pub(crate) fn take_commands(studio: &mut Studio) {
    let Some((cues, pick)) = selected(studio) else { return };
    if studio.commands.take(UiCommand::Copy)
        && let Some(cue) = cues.all().get(pick.cue)
    {
        studio.clipboard.copy(cue.words().plain.clone());
    }
    if studio.commands.take(UiCommand::Delete) {
        match pick.word {
            Some(_) => studio.status.warn("To take a word out, retype its cue in Captions"),
            None => remove(studio, &cues, pick.cue),
        }
    }
}
