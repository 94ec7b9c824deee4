//! The open project. Only `state` can change it, so panels must go through `actions`.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use egui::Context;

use super::known_cues::{CueSave, KnownCues};
use super::known_files::KnownFiles;
use super::save_plan::SavePlan;
use super::transaction::Transaction;
use crate::editor::state::wording::file_name;
use crate::files;
use crate::project::edits::paths;
use crate::project::history::History;
use crate::project::{self, Project, bundled_files};
use crate::runtime::Problem;

pub(crate) struct OpenProject {
    ctx: Context,
    history: History,
    transaction: Transaction,
    /// None until the first save.
    path: Option<PathBuf>,
    /// What to call it while it has no file.
    untitled_name: String,
    /// What its files hold, as far as is known.
    saved: Arc<Project>,
    /// What the user has seen of each file, which a save may replace without asking.
    known_files: KnownFiles,
    known_cues: KnownCues,
    /// From reading its files.
    warnings: Vec<Problem>,
    read_error: Option<Problem>,
}

impl OpenProject {
    pub(in crate::editor::state) fn new(
        ctx: &Context,
        project: Project,
        path: Option<PathBuf>,
        untitled_name: &str,
    ) -> Self {
        let mut known_files = KnownFiles::default();
        known_files.note_project(&project, path.as_deref());
        let saved = Arc::new(project);
        Self {
            ctx: ctx.clone(),
            history: History::new(saved.clone()),
            transaction: Transaction::default(),
            path,
            untitled_name: untitled_name.to_owned(),
            saved,
            known_files,
            known_cues: KnownCues::default(),
            warnings: Vec::new(),
            read_error: None,
        }
    }

    /// A document for another project, in the same window.
    pub(in crate::editor::state) fn for_another(
        &self,
        project: Project,
        path: Option<PathBuf>,
        untitled_name: &str,
    ) -> Self {
        Self::new(&self.ctx, project, path, untitled_name)
    }

    /// Each change gives a new `Arc`, so `Arc::ptr_eq` tells whether there has been one.
    pub fn project(&self) -> &Arc<Project> {
        self.history.current()
    }

    pub fn history(&self) -> &History {
        &self.history
    }

    /// The one place where edits are applied.
    pub(in crate::editor::state) fn edit<R>(&mut self, label: &str, change: impl FnOnce(&mut Project) -> R) -> R {
        self.ctx.request_repaint();
        self.transaction.apply(&mut self.history, label, change)
    }

    /// Replaces the project, as an undo step of its own.
    pub(in crate::editor::state) fn replace(&mut self, label: &str, project: Project) {
        self.history.commit();
        self.history.change(label, |current| *current = project);
        self.history.commit();
    }

    pub(in crate::editor::state) fn undo(&mut self) {
        self.history.undo();
    }

    pub(in crate::editor::state) fn redo(&mut self) {
        self.history.redo();
    }

    pub fn begin_frame(&mut self) {
        self.transaction.begin_frame(&self.ctx, &mut self.history);
    }

    pub fn end_frame(&mut self) {
        self.transaction.end_frame(&self.ctx, &mut self.history);
    }

    /// Whether Escape has cancelled the drag that is still held.
    pub fn drag_cancelled(&self) -> bool {
        self.transaction.is_cancelled()
    }

    pub fn path(&self) -> Option<&Path> {
        self.path.as_deref()
    }

    pub fn name(&self) -> String {
        match self.path() {
            Some(path) => file_name(path),
            None => self.untitled_name.clone(),
        }
    }

    /// The name with no extensions, for the files that are made from it.
    pub fn stem(&self) -> String {
        self.name()
            .trim_end_matches(".json")
            .trim_end_matches(".kinetype")
            .to_owned()
    }

    /// Where a typed path leads: from the project's folder, or with `~` from the user's.
    pub fn resolve_typed(&self, text: &str) -> PathBuf {
        let text = text.trim().trim_matches('"');
        if let Some(rest) = text.strip_prefix("~/")
            && let Some(home) = std::env::home_dir()
        {
            return home.join(rest);
        }
        self.project().folder.join(text)
    }

    /// The project's file and every file that it names.
    pub(in crate::editor::state) fn files(&self) -> Vec<PathBuf> {
        let mut files = self.project().named_files();
        files.extend(self.path.clone());
        files
    }

    pub fn is_unsaved(&self) -> bool {
        !Arc::ptr_eq(self.project(), &self.saved) && *self.project() != self.saved
    }

    pub(in crate::editor::state) fn saved(&self) -> &Project {
        &self.saved
    }

    /// Notes what the files now hold, and leaves the open project as it is.
    pub(in crate::editor::state) fn set_saved(&mut self, project: Project) {
        self.saved = Arc::new(project);
    }

    pub(in crate::editor::state) fn plan_save(&self, path: &Path, cue_saves: &[CueSave]) -> SavePlan {
        let mut project = Project::clone(self.project());
        for save in cue_saves {
            save.point_items(&mut project);
        }
        let mut plan = SavePlan::new(&project, &self.known_files, self.path(), path);
        let replacing = cue_saves.iter().filter(|save| save.is_changed_outside);
        plan.changed_outside.extend(replacing.map(|save| save.file.clone()));
        plan
    }

    /// Writes edited cues, which comes before a save of the project. Returns the copies that it has made.
    pub(in crate::editor::state) fn save_cues(&mut self, saves: &[CueSave]) -> Result<Vec<PathBuf>, Problem> {
        let mut backups = Vec::new();
        for save in saves {
            backups.extend(save.write()?);
            let mut project = Project::clone(self.project());
            save.point_items(&mut project);
            self.replace("Save cues in another form", project);
            self.known_cues.note(save.target(), &save.cues);
        }
        Ok(backups)
    }

    /// Saves to `path`, which becomes the document's. A file that had comments or was changed outside is first copied
    /// to `.bak`, and the result lists those copies.
    pub fn save_to(&mut self, path: &Path) -> Result<Vec<PathBuf>, Problem> {
        let folder = path.parent().unwrap_or(Path::new(""));
        let move_to_folder = |project: &mut Project| {
            paths::move_to(project, folder);
            bundled_files::bring_files(project);
        };
        let mut moved = Project::clone(self.project());
        move_to_folder(&mut moved);
        let backups = self.write_files(&moved, path)?;
        self.known_files.note_project(&moved, Some(path));
        self.history.commit();
        if **self.project() != moved {
            self.history.rewrite(move_to_folder);
        }
        self.saved = self.project().clone();
        self.path = Some(path.to_owned());
        self.read_error = None;
        Ok(backups)
    }

    fn write_files(&self, project: &Project, path: &Path) -> Result<Vec<PathBuf>, Problem> {
        let plan = SavePlan::new(project, &self.known_files, self.path(), path);
        let mut backups = Vec::new();
        for file in &plan.changed_outside {
            // Writing a file that has comments makes its copy.
            if !project::has_comments(file) {
                backups.push(files::back_up(file)?);
            }
        }
        if plan.files.iter().any(|file| file == path) {
            backups.extend(project::save(project, path)?);
            return Ok(backups);
        }
        for blueprint in project::files_to_save(project, path) {
            if blueprint.path == path {
                continue;
            }
            if project::has_comments(&blueprint.path) {
                backups.push(files::back_up(&blueprint.path)?);
            }
            files::write(&blueprint.path, blueprint.text.as_bytes())?;
        }
        Ok(backups)
    }

    pub(in crate::editor::state) fn known_files(&self) -> &KnownFiles {
        &self.known_files
    }

    pub(in crate::editor::state) fn known_files_mut(&mut self) -> &mut KnownFiles {
        &mut self.known_files
    }

    pub(in crate::editor::state) fn known_cues(&self) -> &KnownCues {
        &self.known_cues
    }

    pub(in crate::editor::state) fn known_cues_mut(&mut self) -> &mut KnownCues {
        &mut self.known_cues
    }

    pub fn warnings(&self) -> &[Problem] {
        &self.warnings
    }

    pub(in crate::editor::state) fn set_warnings(&mut self, warnings: Vec<Problem>) {
        self.warnings = warnings;
    }

    pub(in crate::editor::state) fn add_warnings(&mut self, warnings: Vec<Problem>) {
        self.warnings.extend(warnings);
    }

    pub(in crate::editor::state) fn forget_warnings_of(&mut self, file: &Path) {
        self.warnings.retain(|warning| warning.file() != Some(file));
    }

    /// Why its files cannot be read just now.
    pub fn read_error(&self) -> Option<&Problem> {
        self.read_error.as_ref()
    }

    /// The file that the read error is in.
    pub(in crate::editor::state) fn unreadable_file(&self) -> Option<&Path> {
        self.read_error()?.file()
    }

    pub(in crate::editor::state) fn set_read_error(&mut self, error: Option<Problem>) {
        self.read_error = error;
    }
}
