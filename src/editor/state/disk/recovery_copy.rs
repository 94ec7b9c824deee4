//! Unsaved work, and the file that it is kept in. The names of the stored fields must not change.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::content::Subtitles;
use crate::editor::state::document::{KnownCues, KnownFiles, OpenProject};
use crate::files;
use crate::project::edits::cues;
use crate::project::{self, Project};
use crate::runtime::{Problem, ProblemKind};

pub(crate) struct UnsavedWork {
    pub project: Arc<Project>,
    /// The project's own file, if it has one.
    pub path: Option<PathBuf>,
    pub name: String,
    pub known_files: KnownFiles,
    pub known_cues: KnownCues,
}

#[derive(Serialize, Deserialize)]
struct StoredCopy {
    name: String,
    path: Option<PathBuf>,
    folder: PathBuf,
    /// The project file's text, with every blueprint written in place.
    project: String,
    /// The files of the linked blueprints, by name.
    links: BTreeMap<String, String>,
    /// The first release kept none, so a save of its work asks about each file that differs.
    #[serde(default)]
    known_files: KnownFiles,
    /// The edited cues, by their files.
    #[serde(default)]
    cues: BTreeMap<PathBuf, StoredCues>,
}

/// Both are texts of subtitle files.
#[derive(Serialize, Deserialize)]
struct StoredCues {
    edited: String,
    /// What the file was last known to hold.
    known: String,
}

impl UnsavedWork {
    pub(super) fn of(document: &OpenProject) -> Self {
        Self {
            project: document.project().clone(),
            path: document.path().map(Path::to_owned),
            name: document.name(),
            known_files: document.known_files().clone(),
            known_cues: document.known_cues().clone(),
        }
    }

    pub(super) fn write(self, file: &Path) -> Result<(), Problem> {
        let mut project = Arc::unwrap_or_clone(self.project);
        let mut links = BTreeMap::new();
        for (name, slot) in project.blueprints.iter_mut() {
            if let Some(linked) = slot.file.take() {
                links.insert(name.clone(), linked);
            }
        }
        let mut cues = BTreeMap::new();
        for (file, edited) in self.known_cues.edited(&project) {
            let stored = StoredCues {
                edited: edited.to_whole_text(),
                known: self.known_cues.get(&file).unwrap_or(&edited).to_whole_text(),
            };
            cues.insert(file, stored);
        }
        let stored = StoredCopy {
            cues,
            name: self.name,
            path: self.path,
            project: project.to_text(),
            folder: project.folder,
            links,
            known_files: self.known_files,
        };
        let bytes =
            serde_json::to_vec(&stored).map_err(|error| Problem::error(ProblemKind::Unwritable, error.to_string()))?;
        files::write(file, &bytes)
    }

    pub(super) fn read(file: &Path) -> Result<Self, Problem> {
        let bytes = files::read_bytes(file)?;
        let damaged = |error| Problem::error(ProblemKind::Damaged, format!("it is damaged ({error})")).in_file(file);
        let mut stored: StoredCopy = serde_json::from_slice(&bytes).map_err(damaged)?;
        let loaded = project::parse(&stored.project, &stored.folder).map_err(|error| error.in_file(file))?;
        let mut project = loaded.project;
        for (name, slot) in project.blueprints.iter_mut() {
            slot.file = stored.links.remove(name);
        }
        let mut known_cues = KnownCues::default();
        let read_cues = |text: &str| {
            Subtitles::parse(text)
                .map(Arc::new)
                .map_err(|error| error.in_file(file))
        };
        for (subtitle_file, stored) in &stored.cues {
            cues::hold(&mut project, subtitle_file, &read_cues(&stored.edited)?);
            known_cues.note(subtitle_file, &read_cues(&stored.known)?);
        }
        Ok(Self {
            known_cues,
            project: Arc::new(project),
            path: stored.path,
            name: stored.name,
            known_files: stored.known_files,
        })
    }
}
