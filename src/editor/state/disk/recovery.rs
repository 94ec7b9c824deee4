//! Copies of unsaved work, which outlive a crash and are offered at the next start.
//!
//! Each running editor keeps one copy, `NAME.json`, and holds a lock on `NAME.lock`. A copy whose lock is free was
//! left behind.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};
use std::time::{Duration, SystemTime};

use super::recovery_copy::UnsavedWork;
use crate::editor::state::document::OpenProject;
use crate::project::Project;
use crate::runtime::{Problem, ProblemKind, locked};

/// How long after an edit its copy is written.
const DELAY: Duration = Duration::from_secs(1);

/// Keeps this editor's copy.
pub(crate) struct Recovery {
    /// None where there is no folder to write in.
    file: Option<Arc<CopyFile>>,
    /// Not part of `file`, which the thread that writes it may hold a little longer than the editor lives.
    _lock: Option<File>,
    /// The unsaved project that the copy holds, or soon will.
    copied: Option<Arc<Project>>,
}

struct CopyFile {
    path: PathBuf,
    /// Work that is waiting to be written. Holding this lock is the right to touch the file.
    waiting: Mutex<Option<UnsavedWork>>,
    failure: Mutex<Option<Problem>>,
}

/// A copy that an earlier run left behind.
pub(crate) struct RecoveredWork {
    path: PathBuf,
    /// So that another editor does not offer it too.
    _lock: File,
    work: UnsavedWork,
}

/// What earlier runs left behind.
#[derive(Default)]
pub(crate) struct LeftCopies {
    /// Of those that can be read.
    pub newest: Option<RecoveredWork>,
    /// Why each of the others cannot. Their files stay, since a later release or their owner may make sense of them.
    pub unreadable: Vec<Problem>,
}

impl Recovery {
    pub fn new(folder: Option<&Path>) -> Self {
        let (file, lock) = folder.and_then(CopyFile::reserve).unzip();
        Self {
            file: file.map(Arc::new),
            _lock: lock,
            copied: None,
        }
    }

    /// Keeps the copy in step with the document: there while it is unsaved, and gone when it is saved.
    pub fn follow(&mut self, document: &OpenProject) {
        if !document.is_unsaved() {
            self.remove_copy();
            return;
        }
        let Some(file) = &self.file else { return };
        if self
            .copied
            .as_ref()
            .is_some_and(|copied| Arc::ptr_eq(copied, document.project()))
        {
            return;
        }
        let earlier = locked(&file.waiting).replace(UnsavedWork::of(document));
        if earlier.is_none() {
            // The first copy is not delayed, since it may stand in for one that was just recovered.
            let delay = if self.copied.is_some() { DELAY } else { Duration::ZERO };
            let file = Arc::downgrade(file);
            std::thread::spawn(move || {
                std::thread::sleep(delay);
                if let Some(file) = file.upgrade() {
                    file.flush();
                }
            });
        }
        self.copied = Some(document.project().clone());
    }

    /// For work that has been saved or given up.
    pub fn remove_copy(&mut self) {
        if let Some(file) = &self.file
            && self.copied.is_some()
        {
            let mut waiting = locked(&file.waiting);
            *waiting = None;
            let _ = fs::remove_file(&file.path);
            self.copied = None;
        }
    }

    pub fn write_now(&self, document: &OpenProject) {
        if let Some(file) = &self.file
            && document.is_unsaved()
        {
            *locked(&file.waiting) = Some(UnsavedWork::of(document));
            file.flush();
        }
    }

    /// Why the last copy could not be written.
    pub fn take_failure(&self) -> Option<Problem> {
        locked(&self.file.as_ref()?.failure).take()
    }
}

/// Waits for a write that is under way, so that the copy is whole and free by the time the editor has gone.
impl Drop for Recovery {
    fn drop(&mut self) {
        if let Some(file) = &self.file {
            file.flush();
            remove_lock(&file.path);
        }
    }
}

impl CopyFile {
    /// Also returns its lock.
    fn reserve(folder: &Path) -> Option<(Self, File)> {
        fs::create_dir_all(folder).ok()?;
        let now = SystemTime::now()
            .duration_since(SystemTime::UNIX_EPOCH)
            .unwrap_or_default();
        let path = folder.join(format!("{}-{}.json", now.as_nanos(), std::process::id()));
        let lock = lock_copy(&path)?;
        let file = Self {
            path,
            waiting: Mutex::default(),
            failure: Mutex::default(),
        };
        Some((file, lock))
    }

    fn flush(&self) {
        let mut waiting = locked(&self.waiting);
        if let Some(work) = waiting.take() {
            let written = work.write(&self.path);
            *locked(&self.failure) = written.err();
        }
    }
}

impl LeftCopies {
    /// Looks at each copy that no running editor holds. Locks that were left with no copy are cleared on the way.
    pub(in crate::editor::state) fn find(folder: &Path) -> Self {
        let mut left = Self::default();
        for path in copies_in(folder).into_iter().rev() {
            let Some(lock) = lock_copy(&path) else { continue };
            match UnsavedWork::read(&path) {
                Ok(work) => {
                    left.newest.get_or_insert(RecoveredWork {
                        path,
                        _lock: lock,
                        work,
                    });
                }
                Err(problem) => {
                    remove_lock(&path);
                    if problem.kind() != ProblemKind::MissingFile {
                        left.unreadable.push(problem);
                    }
                }
            }
        }
        left
    }
}

/// The path of each copy that exists or has a lock, the oldest first.
fn copies_in(folder: &Path) -> BTreeSet<PathBuf> {
    let mut copies = BTreeSet::new();
    let Ok(entries) = fs::read_dir(folder) else {
        return copies;
    };
    for entry in entries.flatten() {
        let path = entry.path();
        if path
            .extension()
            .is_some_and(|ending| ending == "json" || ending == "lock")
        {
            copies.insert(path.with_extension("json"));
        }
    }
    copies
}

impl RecoveredWork {
    pub fn work(&self) -> &UnsavedWork {
        &self.work
    }

    pub(in crate::editor::state) fn discard(&self) {
        let _ = fs::remove_file(&self.path);
        remove_lock(&self.path);
    }
}

/// None if another editor holds the copy.
fn lock_copy(copy: &Path) -> Option<File> {
    let path = copy.with_extension("lock");
    let file = File::options().create(true).append(true).read(true).open(path).ok()?;
    match file.try_lock() {
        Err(fs::TryLockError::WouldBlock) => None,
        // Where the file system has no locks, offering a live copy is better than keeping none.
        _ => Some(file),
    }
}

fn remove_lock(copy: &Path) {
    let _ = fs::remove_file(copy.with_extension("lock"));
}

#[cfg(test)]
mod tests {
    use super::{LeftCopies, OpenProject, Project, Recovery};

    #[test]
    fn a_copy_is_whole_and_free_once_its_editor_has_gone_though_its_writer_has_not() {
        let folder = tempfile::tempdir().unwrap();
        let mut document = OpenProject::new(&egui::Context::default(), Project::default(), None, "Untitled");
        let mut recovery = Recovery::new(Some(folder.path()));
        // The second copy is delayed, so it is still waiting when the editor goes.
        for locale in ["de", "fr"] {
            document.edit("Edit", |project| project.locale = Some(locale.to_owned()));
            recovery.follow(&document);
        }
        let _held_by_writer = recovery.file.clone();
        drop(recovery);

        let left = LeftCopies::find(folder.path()).newest.unwrap();
        assert_eq!(left.work().project.locale.as_deref(), Some("fr"));
    }
}
