//! Many small files on their way into place. Syncing them in groups is far quicker than one by one.

use std::sync::{Mutex, PoisonError};

use crate::files::AtomicFile;
use crate::runtime::{Problem, locked};

/// How many files are synced together. Two groups may be open at once, within the usual limits on open files.
const GROUP_SIZE: usize = if cfg!(target_os = "linux") { 256 } else { 16 };

#[derive(Default)]
pub(super) struct Staging {
    written: Mutex<Vec<AtomicFile>>,
    failures: Mutex<Vec<Problem>>,
}

impl Staging {
    pub fn add(&self, file: AtomicFile) {
        let mut written = locked(&self.written);
        written.push(file);
        if written.len() >= GROUP_SIZE {
            // Taken before `written` is let go, so that a third group cannot start.
            let mut failures = locked(&self.failures);
            let group = std::mem::take(&mut *written);
            drop(written);
            failures.extend(AtomicFile::commit_all(group));
        }
    }

    /// Returns an error for each file that could not be put in place.
    pub fn finish(self) -> Vec<Problem> {
        let last_group = self.written.into_inner().unwrap_or_else(PoisonError::into_inner);
        let mut failures = self.failures.into_inner().unwrap_or_else(PoisonError::into_inner);
        failures.extend(AtomicFile::commit_all(last_group));
        failures
    }
}
