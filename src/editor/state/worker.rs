//! A thread that does one job at a time, so that slow work never holds a frame up.

use std::panic::{self, AssertUnwindSafe};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::time::Duration;

use egui::Context;

pub(super) struct Worker<In, Out> {
    jobs: Sender<In>,
    /// None stands for a job that panicked.
    results: Receiver<Option<Out>>,
    busy: bool,
}

impl<In: Send + 'static, Out: Send + 'static> Worker<In, Out> {
    /// The thread keeps a `State` between jobs, and wakes the window after each.
    pub fn new<State: Default>(ctx: &Context, work: impl Fn(&mut State, In) -> Out + Send + 'static) -> Self {
        let (jobs, inbox) = mpsc::channel();
        let (outbox, results) = mpsc::channel();
        let ctx = ctx.clone();
        std::thread::spawn(move || {
            let mut state = State::default();
            for job in inbox {
                // A fault in one job must not end the preview for good.
                let result = panic::catch_unwind(AssertUnwindSafe(|| work(&mut state, job))).ok();
                if result.is_none() {
                    state = State::default();
                }
                let _ = outbox.send(result);
                ctx.request_repaint();
            }
        });
        Self {
            jobs,
            results,
            busy: false,
        }
    }

    pub fn is_busy(&self) -> bool {
        self.busy
    }

    /// Call this only while it is not busy.
    pub fn start(&mut self, job: In) {
        self.busy = self.jobs.send(job).is_ok();
    }

    /// The running job's result, if it comes within `timeout`.
    pub fn finished(&mut self, timeout: Duration) -> Option<Out> {
        if !self.busy {
            return None;
        }
        let received = self.results.recv_timeout(timeout);
        self.busy = matches!(received, Err(RecvTimeoutError::Timeout));
        debug_assert!(!matches!(received, Ok(None)), "a background job failed");
        received.ok().flatten()
    }
}
