//! Remembers what has been learnt of files, since every bake asks again and an answer may take a second.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use crate::files::{Assets, FileStamp};
use crate::runtime::{Problem, ProblemKind, locked};

/// When so many are known, all are forgotten.
const MOST_FILES: usize = 1024;

pub(super) struct KnownFiles<T>(Mutex<BTreeMap<(PathBuf, u64), KnownFile<T>>>);

struct KnownFile<T> {
    stamp: Option<FileStamp>,
    answer: Result<T, Problem>,
}

impl<T: Clone> KnownFiles<T> {
    pub const fn new() -> Self {
        Self(Mutex::new(BTreeMap::new()))
    }

    /// What `learn` gave for the file, unless that has changed since.
    pub fn get(&self, path: &Path, assets: &Assets, learn: impl FnOnce() -> Result<T, Problem>) -> Result<T, Problem> {
        let lock = || locked(&self.0);
        let key = (path.to_owned(), assets.number());
        let stamp = assets.stamp(path);
        if let Some(known) = lock().get(&key).filter(|known| known.stamp == stamp) {
            return known.answer.clone();
        }
        let answer = learn().map_err(|error| error.in_file(path));
        // A program may be installed, or a file made readable, with no change to the file.
        let may_pass = |error: &Problem| matches!(error.kind(), ProblemKind::OutsideProgram | ProblemKind::Unreadable);
        if !answer.as_ref().is_err_and(may_pass) {
            let mut known = lock();
            if known.len() == MOST_FILES {
                known.clear();
            }
            let answer = answer.clone();
            known.insert(key, KnownFile { stamp, answer });
        }
        answer
    }
}
