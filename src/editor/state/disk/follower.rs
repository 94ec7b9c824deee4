//! Notices changes that other programs make to the project's files.

use std::path::PathBuf;
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver};

use egui::Context;

use crate::content::Subtitles;
use crate::editor::state::host::Host;
use crate::files::{FollowedFiles, Watcher};
use crate::project::Project;

pub(crate) struct FileFollower {
    source: ChangeSource,
    followed: Vec<PathBuf>,
}

enum ChangeSource {
    Thread {
        watcher: Watcher,
        changes: Receiver<Vec<PathBuf>>,
    },
    EachFrame(FollowedFiles),
}

/// A change that another program made to a file.
pub(crate) struct OutsideChange {
    pub file: PathBuf,
    /// What the file now holds, as Kinetype would write it.
    pub text: String,
    /// The open project with the change taken.
    pub theirs: Project,
    /// What the files now hold.
    pub saved: Project,
    /// Where it is a subtitle file.
    pub cues: Option<Arc<Subtitles>>,
}

impl ChangeSource {
    fn on_thread(ctx: &Context) -> Self {
        let (sender, changes) = mpsc::channel();
        let ctx = ctx.clone();
        let watcher = Watcher::new(move |files| {
            let _ = sender.send(files);
            ctx.request_repaint();
        });
        Self::Thread { watcher, changes }
    }
}

impl FileFollower {
    pub fn new(ctx: &Context, host: &Host) -> Self {
        let source = if host.is_lockstep {
            ChangeSource::EachFrame(FollowedFiles::default())
        } else {
            ChangeSource::on_thread(ctx)
        };
        Self {
            source,
            followed: Vec::new(),
        }
    }

    pub(in crate::editor::state) fn follow(&mut self, files: Vec<PathBuf>) {
        if files == self.followed {
            return;
        }
        match &mut self.source {
            ChangeSource::Thread { watcher, .. } => watcher.follow(files.clone()),
            ChangeSource::EachFrame(known) => known.replace_with(FollowedFiles::as_now(files.clone())),
        }
        self.followed = files;
    }

    /// The next batch of followed files that have changed.
    pub(in crate::editor::state) fn next_changes(&mut self) -> Option<Vec<PathBuf>> {
        match &mut self.source {
            ChangeSource::Thread { changes, .. } => {
                let mut changed = changes.try_recv().ok()?;
                changed.retain(|file| self.followed.contains(file));
                Some(changed)
            }
            ChangeSource::EachFrame(known) => Some(known.take_changes()).filter(|changed| !changed.is_empty()),
        }
    }
}
