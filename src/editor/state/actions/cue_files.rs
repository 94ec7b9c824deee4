//! Keeping edited cues safe while their files, and the project's, change on the disk.

use std::path::Path;
use std::sync::Arc;

use crate::content::load_subtitles;
use crate::editor::state::disk::OutsideChange;
use crate::editor::state::document::file_holds;
use crate::editor::state::studio::Studio;
use crate::project::Project;
use crate::project::edits::cues;
use crate::runtime::Problem;

/// What a subtitle file holds now, if that is news, and whether taking it would drop edits.
pub(super) fn outside_change(studio: &Studio, file: &Path) -> Result<Option<(OutsideChange, bool)>, Problem> {
    let document = &studio.document;
    let project = document.project();
    let theirs = Arc::new(load_subtitles(file, None, &project.assets)?);
    let mine = cues::held(project).remove(file);
    let last_seen = mine
        .as_ref()
        .map(|mine| document.known_cues().get(file).unwrap_or(mine));
    if last_seen.is_some_and(|seen| file_holds(file, &theirs, seen)) {
        return Ok(None);
    }
    let conflicts = last_seen != mine.as_ref() && mine.is_some_and(|mine| !file_holds(file, &theirs, &mine));
    let with_theirs = |project: &Project| {
        let mut changed = project.clone();
        cues::hold(&mut changed, file, &theirs);
        changed
    };
    let change = OutsideChange {
        file: file.to_owned(),
        text: theirs.to_whole_text(),
        theirs: with_theirs(project),
        saved: with_theirs(document.saved()),
        cues: Some(theirs),
    };
    Ok(Some((change, conflicts)))
}

/// Gives a project that was read again the cues of the open one, and makes `saved` what the files hold. Returns
/// whether it has no item for some that were edited.
pub(super) fn carry_over(studio: &Studio, reloaded: &mut Project, saved: &mut Project) -> bool {
    let known = studio.document.known_cues();
    for (file, mine) in cues::held(studio.document.project()) {
        cues::hold(reloaded, &file, &mine);
        cues::hold(saved, &file, known.get(&file).unwrap_or(&mine));
    }
    let edited = known.edited(studio.document.project());
    edited.keys().any(|file| !cues::names_file(reloaded, file))
}
