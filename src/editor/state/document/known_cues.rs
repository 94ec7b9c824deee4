//! What subtitle files held when the editor last read or wrote them, and how edited cues are saved.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::content::{SubtitleFormat, Subtitles, load_subtitles};
use crate::files::{self, Assets};
use crate::project::Project;
use crate::project::edits::cues::{self, CuesByFile};
use crate::runtime::{Problem, ProblemKind};

/// A file comes here when its cues first change, so one that is not here has no edits.
#[derive(Clone, Default)]
pub(crate) struct KnownCues(CuesByFile);

/// How the edited cues of one file are saved.
pub(crate) struct CueSave {
    pub file: PathBuf,
    /// A new WebVTT file to write instead, where the file's own format would lose something.
    pub beside: Option<PathBuf>,
    /// As they are written.
    pub cues: Arc<Subtitles>,
    /// Whether it would replace what another program has written.
    pub is_changed_outside: bool,
}

impl KnownCues {
    pub fn note(&mut self, file: &Path, cues: &Arc<Subtitles>) {
        self.0.insert(file.to_owned(), cues.clone());
    }

    pub fn get(&self, file: &Path) -> Option<&Arc<Subtitles>> {
        self.0.get(file)
    }

    /// The cues of `project` that their files do not hold.
    pub fn edited(&self, project: &Project) -> CuesByFile {
        let mut held = cues::held(project);
        held.retain(|file, cues| self.get(file).is_some_and(|known| known != cues));
        held
    }

    pub fn plan_saves(&self, project: &Project) -> Vec<CueSave> {
        let mut saves: Vec<CueSave> = Vec::new();
        for (file, cues) in self.edited(project) {
            let theirs = load_subtitles(&file, None, &Assets::default()).ok();
            if theirs.as_ref().is_some_and(|theirs| file_holds(&file, theirs, &cues)) {
                continue;
            }
            let is_own_format = match &theirs {
                Some(theirs) => theirs.format == cues.format,
                None => cues.format != SubtitleFormat::WebVtt || is_named_as_webvtt(&file),
            };
            let is_as_known = theirs.is_some_and(|theirs| file_holds(&file, &theirs, &self.0[&file]));
            saves.push(if is_own_format && cues.fits_own_format() {
                CueSave {
                    is_changed_outside: !is_as_known && file.is_file(),
                    beside: None,
                    cues: as_utf8(cues),
                    file,
                }
            } else {
                CueSave {
                    is_changed_outside: false,
                    beside: Some(free_webvtt_name(&file, &saves)),
                    cues: Arc::new(cues.as_webvtt()),
                    file,
                }
            });
        }
        saves
    }
}

/// Whether a file, which reads as `theirs`, holds `cues`. Reading tidies them, so its own text is tried first.
pub(crate) fn file_holds(file: &Path, theirs: &Subtitles, cues: &Subtitles) -> bool {
    let text = cues.to_whole_text();
    files::read_bytes(file).is_ok_and(|bytes| bytes == text.as_bytes()) || theirs.to_whole_text() == text
}

/// Less the warning of an encoding that their file will no longer have.
fn as_utf8(mut cues: Arc<Subtitles>) -> Arc<Subtitles> {
    let is_of_encoding = |warning: &Problem| warning.kind() == ProblemKind::GuessedEncoding;
    if cues.warnings.iter().any(is_of_encoding) {
        Arc::make_mut(&mut cues)
            .warnings
            .retain(|warning| !is_of_encoding(warning));
    }
    cues
}

fn is_named_as_webvtt(file: &Path) -> bool {
    file.extension()
        .is_some_and(|ending| ending.eq_ignore_ascii_case("vtt"))
}

/// A name beside `file` that no file has, and none of the `planned` ones.
fn free_webvtt_name(file: &Path, planned: &[CueSave]) -> PathBuf {
    let is_taken = |path: &Path| path.symlink_metadata().is_ok() || planned.iter().any(|save| save.target() == path);
    let mut path = file.with_extension("vtt");
    let mut number = 1;
    while is_taken(&path) {
        number += 1;
        let mut name = file.file_stem().unwrap_or_default().to_owned();
        name.push(format!("-{number}.vtt"));
        path.set_file_name(name);
    }
    path
}

impl CueSave {
    pub fn target(&self) -> &Path {
        self.beside.as_deref().unwrap_or(&self.file)
    }

    /// Returns the copy that is made of a file which was changed outside, or which is not UTF-8.
    pub(super) fn write(&self) -> Result<Option<PathBuf>, Problem> {
        let target = self.target();
        let is_in_other_encoding = files::read_bytes(target).is_ok_and(|bytes| std::str::from_utf8(&bytes).is_err());
        let needs_backup = self.is_changed_outside || is_in_other_encoding;
        let backup = needs_backup.then(|| files::back_up(target)).transpose()?;
        files::write(target, self.cues.to_text().as_bytes())?;
        Ok(backup)
    }

    /// Gives the items the cues as they are written, and the new file if there is one.
    pub(super) fn point_items(&self, project: &mut Project) {
        cues::hold(project, &self.file, &self.cues);
        if let Some(beside) = &self.beside {
            cues::point_at(project, &self.file, beside);
        }
    }
}
