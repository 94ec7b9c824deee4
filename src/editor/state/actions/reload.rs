//! Hot reload: following the project and every file that it names.

use std::path::Path;
use std::sync::Arc;

use egui::Context;

use super::{cue_files, tables};
use crate::editor::state::dialog::PendingQuestion;
use crate::editor::state::disk::{FileFollower, OutsideChange};
use crate::editor::state::studio::Studio;
use crate::editor::state::wording::file_name;
use crate::project::edits::{cues, paths};
use crate::project::{self, Blueprint, BlueprintSlot, LoadedBlueprint, Project};
use crate::runtime::Problem;

/// Takes in what other programs have changed.
pub(crate) fn follow_files(ctx: &Context, studio: &mut Studio, follower: &mut FileFollower) {
    let mut files = studio.document.files();
    // A broken project may name a new file, whose arrival mends it.
    files.extend(studio.document.unreadable_file().map(Path::to_owned));
    files.extend(studio.table.as_ref().map(|open| open.path().to_owned()));
    follower.follow(files);
    // A change waits for a drag to end and for a question to be answered.
    while ctx.dragged_id().is_none() && studio.dialogs.allows_reload() {
        let Some(changed) = follower.next_changes() else { break };
        for file in changed {
            reload_file(studio, &file);
        }
    }
}

/// Reads each linked blueprint that has no edits here again, so that a save has no cause to write it.
pub(super) fn take_in_unedited_blueprints(studio: &mut Studio) {
    let project = studio.project();
    for slot in project.blueprints.values() {
        let Some(name) = &slot.file else { continue };
        let file = project.resolve(name);
        if studio.document.known_files().held(&file, &slot.blueprint.to_text()) {
            // One that cannot be read stays as it is here, and a save asks before it replaces that file.
            let _ = reload_blueprint(studio, &file);
        }
    }
}

pub(super) fn reload_file(studio: &mut Studio, file: &Path) {
    let is_at_fault = studio.document.unreadable_file() == Some(file);
    if let Some(path) = studio.document.path().map(Path::to_owned)
        && (path == file || is_at_fault)
    {
        let result = reload_project(studio, &path);
        note_result(studio, file, result);
    } else if studio.table.as_ref().is_some_and(|open| open.path() == file) {
        tables::open_table(studio, file);
    } else if linked_text(studio.document.project(), file).is_some() {
        let result = reload_blueprint(studio, file);
        note_result(studio, file, result);
    } else if cues::names_file(studio.document.project(), &paths::resolved(file)) {
        reload_cues(studio, &paths::resolved(file));
    } else {
        studio.fonts.forget_files();
        studio.status.say(format!("Reloaded {}", file_name(file)));
    }
}

fn note_result(studio: &mut Studio, file: &Path, result: Result<(), Problem>) {
    if let Err(problem) = &result {
        let name = file_name(problem.file().unwrap_or(file));
        studio.status.warn(format!("{name}: {}", problem.message()));
    } else if studio.document.unreadable_file().is_some() {
        studio.status.say(format!("Reloaded {}", file_name(file)));
    }
    studio.document.set_read_error(result.err());
}

fn reload_project(studio: &mut Studio, path: &Path) -> Result<(), Problem> {
    let loaded = project::load(path)?;
    studio.document.set_warnings(loaded.warnings);
    if save_alike(&loaded.project, studio.document.saved()) {
        return Ok(());
    }
    let mut change = OutsideChange {
        file: path.to_owned(),
        text: loaded.project.to_text(),
        theirs: loaded.project.clone(),
        saved: loaded.project,
        cues: None,
    };
    let drops_cues = cue_files::carry_over(studio, &mut change.theirs, &mut change.saved);
    let mine = studio.document.project();
    let drops_edits = drops_cues || !save_alike(mine, studio.document.saved());
    let conflicts = drops_edits && !save_alike(&change.theirs, mine);
    take_or_ask(studio, change, conflicts);
    Ok(())
}

/// The cues stay as they are here while their file cannot be read.
fn reload_cues(studio: &mut Studio, file: &Path) {
    match cue_files::outside_change(studio, file) {
        Ok(Some((change, conflicts))) => take_or_ask(studio, change, conflicts),
        Ok(None) => {}
        Err(problem) => studio
            .status
            .warn(format!("{}: {}", file_name(file), problem.message())),
    }
}

fn take_or_ask(studio: &mut Studio, change: OutsideChange, conflicts: bool) {
    if conflicts {
        studio.dialogs.ask(PendingQuestion::Conflict(Box::new(change)));
    } else {
        take_theirs(studio, change);
    }
}

fn reload_blueprint(studio: &mut Studio, file: &Path) -> Result<(), Problem> {
    let LoadedBlueprint { blueprint, warnings } = project::load_blueprint(file, &studio.document.project().assets)?;
    let document = &mut studio.document;
    document.forget_warnings_of(file);
    document.add_warnings(warnings);
    let theirs = blueprint.to_text();
    if document.known_files().held(file, &theirs) {
        return Ok(());
    }
    let mine = linked_text(document.project(), file).unwrap_or_default();
    let conflicts = mine != theirs && !document.known_files().held(file, &mine);
    let blueprint = Arc::new(blueprint);
    let change = OutsideChange {
        file: file.to_owned(),
        text: theirs,
        theirs: with_linked(document.project(), file, &blueprint),
        saved: with_linked(document.saved(), file, &blueprint),
        cues: None,
    };
    take_or_ask(studio, change, conflicts);
    Ok(())
}

/// Takes an outside change as one undo step.
pub(crate) fn take_theirs(studio: &mut Studio, change: OutsideChange) {
    if studio.document.path() == Some(&change.file) {
        // Its linked blueprints were read with it.
        studio.document.known_files_mut().note_project(&change.theirs, None);
    }
    note_as_seen(studio, &change);
    studio.document.replace("Reload", change.theirs);
    studio.document.set_saved(change.saved);
    studio.status.say(format!("Reloaded {}", file_name(&change.file)));
}

/// Keeps the open project, as unsaved work on top of the outside change.
pub(crate) fn keep_mine(studio: &mut Studio, change: OutsideChange) {
    note_as_seen(studio, &change);
    studio.document.set_saved(change.saved);
}

fn note_as_seen(studio: &mut Studio, change: &OutsideChange) {
    studio.document.known_files_mut().note(&change.file, &change.text);
    if let Some(cues) = &change.cues {
        studio.document.known_cues_mut().note(&change.file, cues);
    }
}

fn is_linked_to(project: &Project, slot: &BlueprintSlot, file: &Path) -> bool {
    slot.file.as_ref().is_some_and(|name| project.resolve(name) == file)
}

/// The text of the blueprint that `project` links from `file`.
fn linked_text(project: &Project, file: &Path) -> Option<String> {
    let slot = project
        .blueprints
        .values()
        .find(|slot| is_linked_to(project, slot, file))?;
    Some(slot.blueprint.to_text())
}

/// A copy of `project` in which `file` holds `blueprint`.
fn with_linked(project: &Project, file: &Path, blueprint: &Arc<Blueprint>) -> Project {
    let mut changed = project.clone();
    for slot in changed.blueprints.values_mut() {
        if is_linked_to(project, slot, file) {
            slot.blueprint = blueprint.clone();
        }
    }
    changed
}

/// Whether two projects give the same files. That is how the editor knows its own writes.
fn save_alike(a: &Project, b: &Project) -> bool {
    let mut slots = a.blueprints.values().zip(b.blueprints.values());
    a.to_text() == b.to_text() && slots.all(|(a, b)| a.file.is_none() || a.blueprint.to_text() == b.blueprint.to_text())
}
