//! Saving, which replaces nothing that the user has not seen without asking.

use std::path::{Path, PathBuf};

use super::{reload, session};
use crate::editor::state::dialog::{PendingQuestion, SaveRequest};
use crate::editor::state::document::CueSave;
use crate::editor::state::file_purpose::{Departure, FilePurpose};
use crate::editor::state::studio::Studio;
use crate::editor::state::wording::file_name;
use crate::project;

/// Saves, asking for a name if there is none, and then does `then`.
pub(crate) fn save(studio: &mut Studio, then: Option<Departure>) {
    match studio.document.path().map(Path::to_owned) {
        Some(path) => save_as(studio, SaveRequest::new(path, then)),
        None => studio.dialogs.ask_for_file(FilePurpose::SaveProject(then)),
    }
}

/// Asks first if a file holds something that the editor does not: changes from outside, or comments. Each answer leads
/// back here, since the files may change while a question is open.
pub(crate) fn save_as(studio: &mut Studio, save: SaveRequest) {
    reload::take_in_unedited_blueprints(studio);
    let cue_saves = studio.document.known_cues().plan_saves(studio.document.project());
    let plan = studio.document.plan_save(&save.path, &cue_saves);
    let mut changed = plan.changed_outside;
    changed.retain(|file| !save.may_replace.contains(file));
    if !changed.is_empty() {
        studio.dialogs.ask(PendingQuestion::ChangedOutside { save, changed });
        return;
    }
    let mut commented = plan.files.clone();
    commented.retain(|file| !save.may_replace.contains(file) && project::has_comments(file));
    if !commented.is_empty() && !save.may_drop_comments {
        studio.dialogs.ask(PendingQuestion::Comments { save, commented });
        return;
    }
    let writes_project_file = plan.files.contains(&save.path);
    let mut backups = match studio.document.save_cues(&cue_saves) {
        Ok(backups) => backups,
        Err(problem) => return studio.dialogs.tell("The project was not saved", problem),
    };
    match studio.document.save_to(&save.path) {
        Ok(more_backups) => {
            backups.extend(more_backups);
            if !writes_project_file {
                // It may hold changes from outside.
                reload::reload_file(studio, &save.path);
            }
            finish(studio, save, &cue_saves, &backups);
        }
        Err(problem) => studio.dialogs.tell("The project was not saved", problem),
    }
}

fn finish(studio: &mut Studio, save: SaveRequest, cue_saves: &[CueSave], backups: &[PathBuf]) {
    studio.settings.note_recent(&save.path);
    let mut message = format!("Saved {}", file_name(&save.path));
    for cues in cue_saves {
        let name = file_name(&cues.file);
        message += &match &cues.beside {
            Some(beside) => format!(
                "; {name} cannot hold the edited cues, so they are now in {}",
                file_name(beside)
            ),
            None => format!("; the cues are saved in {name}"),
        };
    }
    for backup in backups {
        message += &format!("; the old file is kept as {}", file_name(backup));
    }
    studio.status.say(message);
    if let Some(departure) = save.then {
        session::leave_now(studio, departure);
    }
}
