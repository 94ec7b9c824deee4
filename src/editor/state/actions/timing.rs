//! Moving and trimming items in time, and the timeline's commands.

use std::collections::{BTreeMap, BTreeSet};

pub(crate) use super::bar_part::BarPart;
use super::{beats, cues, edit, keying, markers, navigate};
use crate::editor::state::command::UiCommand::{self, *};
use crate::editor::state::preview::ItemBars;
use crate::editor::state::studio::Studio;
use crate::editor::state::workspace::PanelId;
use crate::project::Item;
use crate::project::edits::timing::{self, TimeSpan, tidy_time};
use crate::runtime::Interval;

pub(crate) const MARKER_COMMANDS: &[UiCommand] = &[
    AddMarker,
    RenameMarker,
    DeleteMarker,
    PreviousMarker,
    NextMarker,
    FindBeats,
];
pub(crate) const BAR_COMMANDS: &[UiCommand] = &[StartHere, TrimStart, TrimEnd, ClearEnd, Unfold];
pub(crate) const NUDGE_COMMANDS: &[UiCommand] = &[Earlier, Later, MuchEarlier, MuchLater, Snap];

/// Moves a part of each chosen bar, from where `bars` has it, by the seconds that `later` gives for the bar.
pub(crate) fn shift(
    studio: &mut Studio,
    bars: &ItemBars,
    chosen: &BTreeSet<usize>,
    part: BarPart,
    later: impl Fn(usize) -> f64,
) {
    let frame = 1.0 / studio.fps();
    let mut wanted = BTreeMap::new();
    for &index in chosen.iter().filter(|index| **index < bars.spans().len()) {
        let before = bars.spans()[index];
        let file = times_of_file(bars, index);
        let after = match part {
            BarPart::Whole => before.later_by(later(index)),
            BarPart::Start => {
                let latest = before.end.map_or(f64::INFINITY, |end| end - frame);
                let start = (before.start + later(index)).min(latest).max(file.start);
                TimeSpan { start, ..before }
            }
            BarPart::End => {
                let end = (bars.bar(index).end + later(index))
                    .min(file.end)
                    .max(before.start + frame);
                TimeSpan {
                    end: Some(end),
                    ..before
                }
            }
        };
        if after != before {
            wanted.insert(index, after);
        }
    }
    if wanted.keys().any(|index| bars.item(*index).is_none()) {
        edit::own_text_into_item(studio, part.undo_label());
    }
    if !wanted.is_empty() {
        edit::scene(studio, part.undo_label(), |scene| {
            timing::retime(&mut scene.items, bars.spans(), &wanted);
            if part != BarPart::Start {
                return;
            }
            for (&index, after) in &wanted {
                if let Some(before) = bars.item(index).filter(|item| item.plays_file()) {
                    keep_file_in_place(&mut scene.items[index], before, after.start - bars.spans()[index].start);
                }
            }
        });
    }
}

/// The scene times that a bar can be trimmed out to: those of its whole file, where it plays one.
pub(crate) fn times_of_file(bars: &ItemBars, index: usize) -> Interval {
    let span = bars.spans()[index];
    let Some(item) = bars.item(index).filter(|item| item.plays_file()) else {
        return Interval::new(0.0, f64::INFINITY);
    };
    let end = bars.rest_of_file(index).map_or(f64::INFINITY, |rest| span.start + rest);
    Interval::new((span.start - item.from).max(0.0), end.max(span.end.unwrap_or(0.0)))
}

/// For an item whose start has been trimmed by `seconds`. One that ended with its file still does.
fn keep_file_in_place(item: &mut Item, before: &Item, seconds: f64) {
    item.from = tidy_time(before.from + seconds);
    item.end = before.end;
}

/// The bars that a command works on: those of the selected items, else that of the scene's own text.
pub(crate) fn chosen_bars(studio: &Studio) -> BTreeSet<usize> {
    let Some(scene) = studio.scene() else {
        return BTreeSet::new();
    };
    let mut chosen = studio.selection.items().clone();
    chosen.retain(|index| *index < scene.items.len());
    if chosen.is_empty() && scene.has_own_text() {
        chosen.insert(scene.items.len());
    }
    chosen
}

/// The earliest start among some bars.
pub(crate) fn first_start(bars: &ItemBars, chosen: &BTreeSet<usize>) -> f64 {
    let spans = chosen.iter().filter_map(|index| bars.spans().get(*index));
    spans.map(|span| span.start).reduce(f64::min).unwrap_or(0.0)
}

pub(super) fn handles(command: UiCommand) -> bool {
    let groups = [MARKER_COMMANDS, BAR_COMMANDS, NUDGE_COMMANDS];
    groups.iter().any(|group| group.contains(&command))
}

pub(super) fn is_enabled(studio: &Studio, command: UiCommand) -> bool {
    let has_bars = || studio.preview.is_on_scene_clock() && !chosen_bars(studio).is_empty();
    match command {
        AddMarker => studio.scene().is_some(),
        RenameMarker | DeleteMarker => studio.preview.is_on_scene_clock() && markers::current(studio).is_some(),
        FindBeats => beats::can_find(studio),
        PreviousMarker | NextMarker => !markers::all(studio).is_empty(),
        StartHere | TrimStart | TrimEnd => has_bars(),
        ClearEnd => {
            let mut items = studio.selection.items().iter().filter_map(|index| studio.item(*index));
            items.any(|item| item.end.is_some())
        }
        Earlier | Later | MuchEarlier | MuchLater => {
            has_bars() || studio.selection.marker().is_some() || keying::has_keys_on_show(studio)
        }
        _ => true,
    }
}

pub(super) fn perform(studio: &mut Studio, command: UiCommand) {
    match command {
        AddMarker => markers::add(studio, studio.preview.scene_time()),
        DeleteMarker => {
            if let Some(index) = markers::current(studio) {
                markers::delete(studio, index);
            }
        }
        FindBeats => beats::find(studio),
        PreviousMarker => markers::go_to_neighbour(studio, -1.0),
        NextMarker => markers::go_to_neighbour(studio, 1.0),
        StartHere => move_to_playhead(studio, BarPart::Whole),
        TrimStart => move_to_playhead(studio, BarPart::Start),
        TrimEnd => move_to_playhead(studio, BarPart::End),
        ClearEnd => clear_ends(studio),
        Earlier => nudge(studio, -1.0),
        Later => nudge(studio, 1.0),
        MuchEarlier => nudge(studio, -10.0),
        MuchLater => nudge(studio, 10.0),
        Snap => studio.settings.free_time = !studio.settings.free_time,
        _ => {
            navigate::show_panel(studio, PanelId::Timeline);
            studio.commands.offer(command);
        }
    }
}

fn editable_bars(studio: &Studio) -> Option<ItemBars> {
    studio.item_bars().filter(ItemBars::are_editable)
}

fn move_to_playhead(studio: &mut Studio, part: BarPart) {
    let Some(bars) = editable_bars(studio) else { return };
    let chosen = chosen_bars(studio);
    let now = match markers::current(studio).map(|index| markers::all(studio)[index].t) {
        // A marker may lie between two frames.
        Some(time) if (time - studio.preview.scene_time()).abs() < 0.5 / studio.fps() => time,
        _ => keying::snapped(studio, studio.preview.scene_time()),
    };
    if let Some((cues, pick)) = cues::selected(studio) {
        return cues::move_to(studio, &cues, pick, part, now);
    }
    let first_start = first_start(&bars, &chosen);
    shift(studio, &bars, &chosen, part, |index| match part {
        BarPart::Whole => now - first_start,
        BarPart::Start => now - bars.spans()[index].start,
        BarPart::End => now - bars.bar(index).end,
    });
    studio.selection.select_marker(None);
}

/// Moves the selected marker, else the selected keys that are on show, else the selected cue, else the chosen bars.
fn nudge(studio: &mut Studio, frames: f64) {
    let seconds = frames / studio.fps();
    if let Some(index) = studio.selection.marker()
        && let Some(marker) = markers::all(studio).get(index)
    {
        markers::move_to(studio, index, marker.t + seconds);
    } else if keying::has_keys_on_show(studio) {
        keying::move_keys(studio, seconds);
    } else if let Some((cues, pick)) = cues::selected(studio) {
        cues::shift(studio, &cues, pick, BarPart::Whole, seconds);
    } else if let Some(bars) = editable_bars(studio) {
        let chosen = chosen_bars(studio);
        let seconds = seconds.max(-first_start(&bars, &chosen));
        shift(studio, &bars, &chosen, BarPart::Whole, |_| seconds);
    }
}

/// Lets the selected items stay. One that another starts after needs its end, unless it ends by itself.
fn clear_ends(studio: &mut Studio) {
    let Some(scene) = studio.scene() else { return };
    let mut chosen = studio.selection.items().clone();
    chosen.retain(|index| *index < scene.items.len());
    let mut leaders = timing::leaders(&scene.items).into_iter().flatten();
    let ends_by_itself = |item: &Item| item.scene.is_some() || item.plays_file();
    if let Some(leader) = leaders.find(|index| chosen.contains(index) && !ends_by_itself(&scene.items[*index])) {
        let title = scene.items[leader].title(leader);
        let warning = format!("Another item starts after {title}, so that must keep its end");
        studio.status.warn(warning);
        return;
    }
    edit::scene(studio, "Remove the end", |scene| {
        for index in chosen {
            scene.items[index].end = None;
        }
    });
}
