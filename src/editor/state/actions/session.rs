//! New, Open, Recover and Quit, none of which drops work without asking.

use std::path::Path;

use super::{edit, keeping, media_files, reload};
use crate::editor::state::dialog::PendingQuestion;
use crate::editor::state::disk::{LeftCopies, RecoveredWork};
use crate::editor::state::document::OpenProject;
use crate::editor::state::file_purpose::{Departure, FilePurpose};
use crate::editor::state::selection::Selection;
use crate::editor::state::studio::Studio;
use crate::editor::state::wording::UNTITLED;
use crate::export::{folder_for_unpacking, unpack};
use crate::markup::{Dialect, escaped};
use crate::project::edits::paths;
use crate::project::{self, Project};

/// Closes the open project, after asking if that would lose anything.
pub(crate) fn leave(studio: &mut Studio, departure: Departure) {
    // An export outlives its project, but not the window.
    if matches!(departure, Departure::Quit) && studio.export.is_running() {
        studio.dialogs.ask(PendingQuestion::QuitDuringExport);
    } else {
        leave_if_saved(studio, departure);
    }
}

pub(crate) fn leave_if_saved(studio: &mut Studio, departure: Departure) {
    let was_deleted = studio.document.path().is_some_and(|path| !path.exists());
    if studio.document.is_unsaved() || was_deleted {
        studio.dialogs.ask(PendingQuestion::Unsaved(departure));
    } else {
        leave_now(studio, departure);
    }
}

pub(crate) fn leave_now(studio: &mut Studio, departure: Departure) {
    match departure {
        Departure::New => open_untitled(studio, project::starter(), UNTITLED),
        Departure::OwnWords { words, look } => {
            open_untitled(studio, project::starter(), UNTITLED);
            edit::text(studio, "Start with your words", |text| {
                text.text = escaped(&words, Dialect::Kinetype);
                text.style.set_look(look);
            });
        }
        Departure::NewWith(kind, path) => {
            open_untitled(studio, project::starter(), UNTITLED);
            media_files::add(studio, kind, &path);
        }
        Departure::Sample(sample) => open_untitled(studio, sample.project(), sample.name),
        Departure::Template(form) => {
            open_untitled(studio, form.template.project(), form.template.name);
            let filled_in = form.project(&studio.host.start_folder);
            edit::project(studio, "Fill in the template", |project| *project = filled_in);
        }
        Departure::Choose => studio.dialogs.ask_for_file(FilePurpose::OpenProject),
        Departure::Open(path) => open_file(studio, &path),
        Departure::Quit => studio.workspace.quit(),
    }
}

fn open_untitled(studio: &mut Studio, project: Project, name: &str) {
    let project = paths::unsaved_in(project, &studio.host.start_folder);
    open_document(studio, studio.document.for_another(project, None, name));
}

pub(crate) fn open_file(studio: &mut Studio, path: &Path) {
    let path = std::path::absolute(path).unwrap_or_else(|_| path.to_owned());
    match project::load(&path) {
        Ok(loaded) if loaded.project.assets.pack().is_some() => {
            let folder = folder_for_unpacking(&path);
            studio.dialogs.ask(PendingQuestion::Unpack { pack: path, folder });
        }
        Ok(loaded) => {
            studio.settings.note_recent(&path);
            let mut document = studio.document.for_another(loaded.project, Some(path), UNTITLED);
            document.set_warnings(loaded.warnings);
            open_document(studio, document);
        }
        Err(problem) => {
            if !path.exists() {
                studio.settings.forget_recent(&path);
            }
            studio.dialogs.tell("The project cannot be opened", problem);
        }
    }
}

/// Writes a pack's files into a new folder, and opens the project there.
pub(crate) fn open_unpacked(studio: &mut Studio, pack: &Path, folder: &Path) {
    match unpack(pack, folder) {
        Ok(project) => open_file(studio, &project),
        Err(problem) => studio.dialogs.tell("The pack cannot be unpacked", problem),
    }
}

fn open_document(studio: &mut Studio, document: OpenProject) {
    // The first project of a run keeps the remembered settings, since it is most likely the same one.
    if studio.workspace.opened_count() > 0 {
        studio.settings.export.reset_for_another_project();
    }
    studio.selection = Selection::first_of(document.project());
    studio.document = document;
    studio.table = None;
    studio.template_form = None;
    studio.settings.recording = false;
    studio.workspace.start_project();
    studio.status.clear();
    studio.export.forget_files();
    studio.preview.start_over();
    studio.fonts.forget_files();
    keeping::read_gallery(studio);
}

/// Tells of each copy that an earlier run left and that cannot be read, and then offers the newest that can.
pub(crate) fn offer_recovery(studio: &mut Studio) {
    let left = left_copies(studio);
    if !left.unreadable.is_empty() {
        studio
            .dialogs
            .ask_in_turn(PendingQuestion::UnreadableCopies(left.unreadable));
    }
    offer(studio, left.newest);
}

fn left_copies(studio: &Studio) -> LeftCopies {
    let folder = studio.host.recovery_folder.as_deref();
    folder.map(LeftCopies::find).unwrap_or_default()
}

fn offer(studio: &mut Studio, copy: Option<RecoveredWork>) {
    if let Some(recovered) = copy {
        studio.dialogs.ask_in_turn(PendingQuestion::Recover(recovered));
    }
}

/// Opens the copy as unsaved work on top of its file, so that Undo shows what the file holds.
pub(crate) fn recover(studio: &mut Studio, recovered: &RecoveredWork) {
    let work = recovered.work();
    let saved = match work.path.as_deref().map(project::load) {
        Some(Ok(loaded)) => loaded.project,
        _ => Project {
            folder: work.project.folder.clone(),
            ..project::starter()
        },
    };
    let mut document = studio.document.for_another(saved, work.path.clone(), &work.name);
    document.replace("Recover", Project::clone(&work.project));
    // The files may have changed since the copy was made, and a save must know that.
    *document.known_files_mut() = work.known_files.clone();
    *document.known_cues_mut() = work.known_cues.clone();
    open_document(studio, document);
    reload::take_in_unedited_blueprints(studio);
    studio
        .status
        .say(format!("Recovered the unsaved work on {}", work.name));
    recovered.discard();
}

/// Throws the copy away, and offers the next.
pub(crate) fn discard_recovered(studio: &mut Studio, recovered: &RecoveredWork) {
    recovered.discard();
    let next = left_copies(studio).newest;
    offer(studio, next);
}
