//! Files that the system has asked Kinetype to open, waiting their turn.

use std::collections::VecDeque;
use std::path::PathBuf;
use std::sync::{Arc, Mutex, MutexGuard};

use egui::Context;

use crate::runtime::locked;

/// Its clones share one queue. Files may come before there is a window.
#[derive(Clone, Default)]
pub(crate) struct OpenedFiles(Arc<Mutex<Queue>>);

#[derive(Default)]
struct Queue {
    files: VecDeque<PathBuf>,
    window: Option<Context>,
}

impl OpenedFiles {
    pub fn add(&self, file: PathBuf) {
        let mut queue = self.lock();
        queue.files.push_back(file);
        if let Some(window) = &queue.window {
            window.request_repaint();
        }
    }

    /// Has each file that comes from now on wake this window.
    pub fn wake(&self, window: &Context) {
        self.lock().window = Some(window.clone());
    }

    pub fn take_next(&self) -> Option<PathBuf> {
        self.lock().files.pop_front()
    }

    fn lock(&self) -> MutexGuard<'_, Queue> {
        locked(&self.0)
    }
}
