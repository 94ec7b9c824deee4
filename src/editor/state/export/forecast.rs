//! Rehearses the export that the dialog describes, so that its warnings come before it and not after.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use egui::Context;

use super::order::ExportOrder;
use super::writing::{ExportOutcome, OrderWriter};
use crate::editor::state::worker::Worker;

pub(crate) struct Forecast {
    worker: Worker<RehearsalJob, ExportOutcome>,
    /// What the dialog describes now.
    wanted: Option<ExportOrder>,
    /// Stops the running rehearsal. It is set once that one is out of date.
    cancel: Arc<AtomicBool>,
    outcome: Option<ExportOutcome>,
}

struct RehearsalJob {
    order: ExportOrder,
    cancel: Arc<AtomicBool>,
}

impl Drop for Forecast {
    fn drop(&mut self) {
        self.cancel.store(true, Ordering::Relaxed);
    }
}

impl Forecast {
    pub(super) fn new(ctx: &Context) -> Self {
        let rehearse = |(): &mut (), job: RehearsalJob| {
            let writer = OrderWriter {
                order: &job.order,
                is_rehearsal: true,
                progress: &|_| {},
                cancel: &job.cancel,
            };
            writer.write_all()
        };
        Self {
            worker: Worker::new(ctx, rehearse),
            wanted: None,
            cancel: Arc::default(),
            outcome: None,
        }
    }

    /// None until the rehearsal of the present choices has ended.
    pub fn outcome(&self) -> Option<&ExportOutcome> {
        self.outcome.as_ref()
    }

    /// Call it once a frame, with no order while the dialog is closed.
    pub(in crate::editor::state) fn follow(&mut self, order: Option<ExportOrder>) {
        if order != self.wanted {
            self.wanted = order;
            self.outcome = None;
            self.cancel.store(true, Ordering::Relaxed);
        }
        let was_busy = self.worker.is_busy();
        let finished = self.worker.finished(Duration::ZERO);
        if was_busy && !self.worker.is_busy() && !self.cancel.load(Ordering::Relaxed) {
            self.outcome = Some(finished.unwrap_or_default());
        }
        if let Some(order) = &self.wanted
            && self.outcome.is_none()
            && !self.worker.is_busy()
        {
            self.cancel = Arc::default();
            self.worker.start(RehearsalJob {
                order: order.clone(),
                cancel: self.cancel.clone(),
            });
        }
    }
}
