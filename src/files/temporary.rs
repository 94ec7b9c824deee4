//! The hidden files that outputs are written to, and clearing away those of a run that was killed.
//!
//! A file is in use while it is locked, or while a `.lock` file of its name is. The system lets go of a lock however
//! its holder ends, and keeps it across the machines that share a disk.

use std::collections::BTreeSet;
use std::fs::{self, File, TryLockError};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use crate::runtime::locked;

const PREFIX: &str = ".kinetype-";
const RANDOM_LETTERS: usize = 6;

/// The temporary files that exist now, for an interrupt to remove.
static LISTED: Mutex<BTreeSet<PathBuf>> = Mutex::new(BTreeSet::new());
/// The folders that this process has cleared.
static CLEARED: Mutex<BTreeSet<PathBuf>> = Mutex::new(BTreeSet::new());

/// Removed when it is dropped, unless it has been renamed.
pub(super) struct TemporaryFile {
    pub file: File,
    path: ListedPath,
    /// Holds the lock in this file's place.
    stand_in: Option<Box<TemporaryFile>>,
}

/// Stays in [`LISTED`] for as long as it lives.
struct ListedPath(PathBuf);

impl TemporaryFile {
    pub fn create_in(folder: &Path) -> io::Result<Self> {
        clear_once(folder);
        let mut listed = locked(&LISTED);
        let made = tempfile::Builder::new()
            .prefix(PREFIX)
            .rand_bytes(RANDOM_LETTERS)
            .suffix(".tmp")
            .disable_cleanup(true)
            .make_in(folder, create_locked)?;
        let (file, path) = made.into_parts();
        listed.insert(path.to_path_buf());
        Ok(Self {
            file,
            path: ListedPath(path.to_path_buf()),
            stand_in: None,
        })
    }

    pub fn path(&self) -> &Path {
        &self.path.0
    }

    /// Lets another program write the file, which its lock would forbid on Windows and on network shares.
    #[cfg(feature = "export")]
    pub fn lend(&mut self) -> io::Result<()> {
        let mut listed = locked(&LISTED);
        let path = self.path().with_extension("lock");
        let file = create_locked(&path)?;
        listed.insert(path.clone());
        drop(listed);
        self.stand_in = Some(Box::new(Self {
            file,
            path: ListedPath(path),
            stand_in: None,
        }));
        // This fails only where there are no locks.
        let _ = self.file.unlock();
        Ok(())
    }
}

impl Drop for ListedPath {
    fn drop(&mut self) {
        let _ = fs::remove_file(&self.0);
        locked(&LISTED).remove(&self.0);
    }
}

/// Removes every temporary file and ends the process. No output can start or finish in between.
#[cfg(feature = "cli")]
pub(crate) fn exit_without_temporary_files(code: i32) -> ! {
    let listed = locked(&LISTED);
    for path in listed.iter() {
        let _ = fs::remove_file(path);
    }
    std::process::exit(code)
}

/// Opened by hand, so that a new file gets the user's usual permissions and not a temporary file's private ones.
fn create_locked(path: &Path) -> io::Result<File> {
    let file = File::options().read(true).write(true).create_new(true).open(path)?;
    // Another run may have taken it for a leftover just before the lock. This error has another name tried.
    if matches!(file.try_lock(), Err(TryLockError::WouldBlock)) || !path.exists() {
        return Err(io::ErrorKind::AlreadyExists.into());
    }
    Ok(file)
}

fn clear_once(folder: &Path) {
    let mut cleared = locked(&CLEARED);
    if !cleared.insert(folder.to_owned()) {
        return;
    }
    let Ok(entries) = fs::read_dir(folder) else { return };
    for entry in entries.flatten() {
        let is_ours = entry.file_name().to_str().is_some_and(is_temporary_name);
        if is_ours && entry.file_type().is_ok_and(|kind| kind.is_file()) {
            remove_if_abandoned(&entry.path());
        }
    }
}

fn is_temporary_name(name: &str) -> bool {
    let Some((letters, extension)) = name.strip_prefix(PREFIX).and_then(|rest| rest.split_once('.')) else {
        return false;
    };
    letters.len() == RANDOM_LETTERS && matches!(extension, "tmp" | "lock")
}

fn remove_if_abandoned(path: &Path) {
    let stand_in = path.with_extension("lock");
    let is_lent = || stand_in != path && stand_in.is_file() && lock_if_free(&stand_in).is_none();
    // Asked first too, since even a moment's lock could fail a write by the program that it is lent to.
    if is_lent() {
        return;
    }
    let Some(_lock) = lock_if_free(path) else { return };
    if !is_lent() {
        let _ = fs::remove_file(path);
    }
}

/// None also where there are no locks, since nothing can then be known to be abandoned.
fn lock_if_free(path: &Path) -> Option<File> {
    let file = File::options().write(true).open(path).ok()?;
    file.try_lock().ok()?;
    Some(file)
}

#[cfg(all(test, feature = "export"))]
mod tests {
    use super::*;

    #[test]
    fn only_files_that_nobody_holds_are_cleared() {
        let folder = tempfile::tempdir().unwrap();
        let held = TemporaryFile::create_in(folder.path()).unwrap();
        let mut lent = TemporaryFile::create_in(folder.path()).unwrap();
        lent.lend().unwrap();
        let names = [
            ".kinetype-abc123.tmp",
            ".kinetype-abc123.lock",
            ".kinetype-my-notes.tmp",
        ];
        let [abandoned, its_lock, foreign] = names.map(|name| folder.path().join(name));
        for path in [&abandoned, &its_lock, &foreign] {
            fs::write(path, "").unwrap();
        }

        // As for another run.
        locked(&CLEARED).remove(folder.path());
        clear_once(folder.path());
        assert!(held.path().exists() && lent.path().exists());
        assert!(!abandoned.exists() && !its_lock.exists());
        drop((held, lent));
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
        assert!(foreign.exists());
    }
}
