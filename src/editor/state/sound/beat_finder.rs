//! Finds the beats of one file at a time, on a thread of its own.

use std::time::Duration;

use egui::Context;

use crate::editor::state::worker::Worker;
use crate::media::{SoundSource, find_beats};
use crate::runtime::Problem;

/// In seconds of the file.
type Beats = Result<Vec<f64>, Problem>;

pub(crate) struct BeatFinder {
    worker: Worker<SoundSource, Beats>,
    search: Option<BeatSearch>,
}

/// The item whose beats are wanted.
pub(in crate::editor::state) struct BeatSearch {
    /// Tells one opened project from the next.
    pub project_number: usize,
    pub scene: usize,
    pub item: usize,
    pub source: SoundSource,
}

impl BeatFinder {
    pub(in crate::editor::state) fn new(ctx: &Context) -> Self {
        Self {
            worker: Worker::new(ctx, |(): &mut (), source| find_beats(&source)),
            search: None,
        }
    }

    pub fn is_busy(&self) -> bool {
        self.worker.is_busy()
    }

    /// Call this only while it is not busy.
    pub(in crate::editor::state) fn start(&mut self, search: BeatSearch) {
        self.worker.start(search.source.clone());
        self.search = Some(search);
    }

    pub(in crate::editor::state) fn take_finished(&mut self) -> Option<(BeatSearch, Beats)> {
        let beats = self.worker.finished(Duration::ZERO)?;
        Some((self.search.take()?, beats))
    }
}
