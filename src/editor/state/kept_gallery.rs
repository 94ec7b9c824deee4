//! The blueprints and looks that the user keeps for every project: a file for each, in a folder beside the settings.

use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{SystemTime, UNIX_EPOCH};

use crate::files;
use crate::project::edits::free_name;
use crate::project::edits::kept::Kept;
use crate::project::{self, same_name};
use crate::runtime::{Problem, ProblemKind};

pub(crate) struct KeptGallery {
    /// None where the system gives the editor no place for its files.
    folder: Option<PathBuf>,
    /// The newest first.
    entries: Vec<Arc<KeptEntry>>,
    /// Why each of the other files in the folder is of no use.
    unreadable: Vec<Problem>,
}

#[derive(Debug, PartialEq)]
pub(crate) struct KeptEntry {
    pub kept: Kept,
    pub file: PathBuf,
    /// The fonts and images that it names and that are gone. It does without them.
    pub lost: Vec<PathBuf>,
}

pub(super) enum Keeping {
    /// Under this title, which is numbered if another had it.
    Added(String),
    /// Under this title.
    ThereAlready(String),
}

impl KeptGallery {
    pub(super) fn new(folder: Option<PathBuf>) -> Self {
        let mut gallery = Self {
            folder,
            entries: Vec::new(),
            unreadable: Vec::new(),
        };
        gallery.read();
        gallery
    }

    pub fn entries(&self) -> &[Arc<KeptEntry>] {
        &self.entries
    }

    pub fn unreadable(&self) -> &[Problem] {
        &self.unreadable
    }

    /// Reads the folder again, which another window may have changed.
    pub(super) fn read(&mut self) {
        self.entries.clear();
        self.unreadable.clear();
        let Some(folder) = &self.folder else { return };
        let listing = match fs::read_dir(folder) {
            Ok(listing) => listing,
            Err(error) if error.kind() == ErrorKind::NotFound => return,
            Err(error) => {
                let problem = Problem::error(ProblemKind::Unreadable, format!("cannot be listed: {error}"));
                return self.unreadable.push(problem.in_file(folder));
            }
        };
        let mut files: Vec<PathBuf> = listing.flatten().map(|entry| entry.path()).collect();
        files.retain(|file| file.is_file() && file.extension().is_some_and(|ending| ending == "json"));
        files.sort();
        for file in files.into_iter().rev() {
            match read_entry(&file) {
                Ok(entry) => self.entries.push(Arc::new(entry)),
                Err(problem) => self.unreadable.push(problem),
            }
        }
    }

    /// Never replaces what is there.
    pub(super) fn add(&mut self, mut kept: Kept) -> Result<Keeping, Problem> {
        self.read();
        if let Some(like) = self.entries.iter().find(|entry| entry.kept.is_like(&kept)) {
            return Ok(Keeping::ThereAlready(like.kept.title().to_owned()));
        }
        let Some(folder) = &self.folder else {
            let message = "this system gives Kinetype no folder for its settings; set a home folder";
            return Err(Problem::error(ProblemKind::Unwritable, message));
        };
        let is_taken = |title: &str| self.entries.iter().any(|entry| same_name(entry.kept.title(), title));
        let title = free_name(kept.title(), is_taken);
        kept.set_title(title.clone());
        fs::create_dir_all(folder).map_err(|error| files::write_error(folder, &error))?;
        files::write(&new_file_in(folder), kept.to_text().as_bytes())?;
        self.read();
        Ok(Keeping::Added(title))
    }

    pub(super) fn remove(&mut self, entry: &KeptEntry) -> Result<(), Problem> {
        let removed = fs::remove_file(&entry.file);
        self.read();
        match removed {
            Err(error) if error.kind() != ErrorKind::NotFound => {
                let message = format!("cannot be deleted: {error}; check the folder's permissions");
                Err(Problem::error(ProblemKind::Unwritable, message).in_file(&entry.file))
            }
            _ => Ok(()),
        }
    }
}

fn read_entry(file: &Path) -> Result<KeptEntry, Problem> {
    let mut kept = Kept::read(project::load(file)?.project).map_err(|problem| problem.in_file(file))?;
    let mut lost = kept.files();
    lost.retain(|needed| !needed.is_file());
    kept.do_without(&lost);
    Ok(KeptEntry {
        kept,
        file: file.to_owned(),
        lost,
    })
}

/// A file is named after the time and the process, so that no title is ever part of a path.
fn new_file_in(folder: &Path) -> PathBuf {
    let named = |number: u128| folder.join(format!("{number}-{}.kinetype.json", std::process::id()));
    let mut number = SystemTime::now()
        .duration_since(UNIX_EPOCH)
        .unwrap_or_default()
        .as_millis();
    while named(number).exists() {
        number += 1;
    }
    named(number)
}
