//! Finding the beats of a sound, and dropping markers on them.

use egui::Context;

use crate::editor::state::sound::BeatSearch;
use crate::editor::state::studio::Studio;
use crate::editor::state::wording::file_name;
use crate::project::edits::{beats, timing};
use crate::project::{Item, Project};
use crate::runtime::counted;

/// For the top one of the selected items that has sound, else of all.
fn search(studio: &Studio) -> Option<BeatSearch> {
    let bars = studio.item_bars()?;
    let with_sound = |item: usize| Some((item, bars.file(item)?.sound.clone()?));
    let selected = studio.selection.items().iter().rev().copied();
    let all = (0..bars.scene().items.len()).rev();
    let (item, source) = selected.chain(all).find_map(with_sound)?;
    Some(BeatSearch {
        project_number: studio.workspace.opened_count(),
        scene: studio.selection.scene(),
        item,
        source,
    })
}

pub(super) fn can_find(studio: &Studio) -> bool {
    let mut files = studio.preview.media().files.values();
    !studio.beats.is_busy() && files.any(|file| file.sound.is_some())
}

pub(super) fn find(studio: &mut Studio) {
    let Some(search) = search(studio) else { return };
    let name = file_name(&search.source.path);
    studio.status.say(format!("Finding the beats of {name}…"));
    studio.beats.start(search);
}

/// Drops the markers of a search that has ended, as an undo step of their own. They wait for a drag to end.
pub(super) fn mark_if_found(ctx: &Context, studio: &mut Studio) {
    if ctx.input(|input| input.pointer.any_down()) || ctx.dragged_id().is_some() {
        return;
    }
    let Some((search, found)) = studio.beats.take_finished() else {
        return;
    };
    if search.project_number != studio.workspace.opened_count() {
        return;
    }
    match found {
        Ok(found) => mark(studio, &search, &found),
        Err(problem) => studio.status.warn(problem.to_string()),
    }
}

fn mark(studio: &mut Studio, search: &BeatSearch, found: &[f64]) {
    let name = file_name(&search.source.path);
    let Some(times) = scene_times(studio, search, found) else {
        let warning = format!("{name} was moved or removed while its beats were being found; try again");
        studio.status.warn(warning);
        return;
    };
    let mut project = Project::clone(studio.document.project());
    let added = beats::mark_beats(&mut project.scenes[search.scene], &times);
    if times.is_empty() {
        studio.status.warn(format!("No beats were found in {name}"));
    } else if added == 0 {
        studio.status.say(format!("Every beat of {name} has a marker already"));
    } else {
        studio.document.replace("Find beats", project);
        studio.selection.select_marker(None);
        studio
            .status
            .say(format!("Marked {} of {name}", counted(added, "beat")));
    }
}

/// The beats that the item plays, where it is now. None if it is no longer there.
fn scene_times(studio: &Studio, search: &BeatSearch, found: &[f64]) -> Option<Vec<f64>> {
    let project = studio.document.project();
    let items = &project.scenes.get(search.scene)?.items;
    let plays_file = |item: &Item| {
        let sound = item.sound.as_ref().map(|name| project.sound_file(name));
        let video = item.video.as_ref().map(|path| project.resolve(path));
        sound.or(video).as_ref() == Some(&search.source.path)
    };
    let item = items.get(search.item).filter(|item| plays_file(item))?;
    // Only the scene on show knows the lengths of the items that this one may follow.
    let span = match studio.item_bars() {
        Some(bars) if search.scene == studio.selection.scene() && bars.are_editable() => bars.spans()[search.item],
        _ => timing::spans(items, |_| None)[search.item],
    };
    let played = span.start..span.end.unwrap_or(f64::INFINITY);
    let times = found.iter().map(|time| time - item.from + span.start);
    Some(times.filter(|time| played.contains(time)).collect())
}
