//! Decides when the preview bakes: only after a change that a bake reads, and not on every frame of a drag.

use std::sync::Arc;
use std::time::Duration;

use egui::Context;

use super::baker::{PreviewBaker, PreviewResult};
use super::request::{PreviewJob, PreviewRequest};
use crate::bake::Cooldown;
use crate::editor::state::worker::Worker;
use crate::project::Project;

/// Seconds after a bake from which the next need not wait.
const IDLE: f64 = 0.5;

pub(super) struct BakeQueue {
    worker: Worker<PreviewJob, PreviewResult>,
    timeout: Duration,
    cooldown: Cooldown,
    project_number: u64,
    asked: Option<JobInputs>,
    job: Option<PreviewJob>,
    started_count: usize,
    last_started_at: f64,
    /// Whether the running job is for a project that has since been closed.
    abandoned: bool,
    /// Whether the next job need not wait for the cooldown.
    is_hurried: bool,
}

/// What the latest job was made from.
struct JobInputs {
    project: Arc<Project>,
    request: PreviewRequest,
}

impl BakeQueue {
    pub fn new(ctx: &Context, timeout: Duration) -> Self {
        Self {
            worker: Worker::new(ctx, PreviewBaker::bake),
            timeout,
            cooldown: Cooldown::default(),
            project_number: 0,
            asked: None,
            job: None,
            started_count: 0,
            last_started_at: 0.0,
            abandoned: false,
            is_hurried: false,
        }
    }

    pub fn is_busy(&self) -> bool {
        self.worker.is_busy()
    }

    pub fn is_behind(&self, project: &Arc<Project>) -> bool {
        let is_asked = self
            .asked
            .as_ref()
            .is_some_and(|asked| Arc::ptr_eq(&asked.project, project));
        !is_asked || self.is_hurried || self.cooldown.is_stale() || self.is_busy()
    }

    pub fn hurry(&mut self) {
        self.is_hurried = true;
    }

    pub fn has_job(&self) -> bool {
        self.job.is_some()
    }

    pub fn started_count(&self) -> usize {
        self.started_count
    }

    pub fn forget_project(&mut self) {
        self.project_number += 1;
        self.asked = None;
        self.abandoned = self.worker.is_busy();
    }

    /// Makes a new job, unless the change is one that no bake reads.
    pub fn ask(&mut self, project: &Arc<Project>, request: PreviewRequest) {
        if let Some(asked) = &self.asked
            && Arc::ptr_eq(&asked.project, project)
            && asked.request == request
        {
            return;
        }
        let job = request.job(project, self.project_number);
        if job != self.job {
            self.job = job;
            self.cooldown.mark_stale();
        }
        self.asked = Some(JobInputs {
            project: project.clone(),
            request,
        });
    }

    /// The result of a job from an earlier frame, if it has come.
    pub fn finished(&mut self) -> Option<PreviewResult> {
        self.collect(Duration::ZERO)
    }

    /// Starts the job if it is due, and returns its result if that comes within the timeout.
    pub fn start_if_due(&mut self, ctx: &Context) -> Option<PreviewResult> {
        if self.worker.is_busy() {
            return None;
        }
        let now = ctx.time();
        let mut is_due = self.cooldown.frame();
        // An idle editor draws no frames for the cooldown to count.
        let has_waited = now - self.last_started_at > IDLE;
        let is_hurried = std::mem::take(&mut self.is_hurried);
        if !is_due && (has_waited || is_hurried) {
            is_due = self.cooldown.take();
        }
        if is_due && let Some(job) = self.job.clone() {
            self.last_started_at = now;
            self.started_count += 1;
            self.worker.start(job);
            return self.collect(self.timeout);
        }
        if self.cooldown.is_stale() {
            ctx.request_repaint();
        }
        None
    }

    fn collect(&mut self, timeout: Duration) -> Option<PreviewResult> {
        let result = self.worker.finished(timeout);
        let is_wanted = !self.abandoned && self.has_job();
        if !self.worker.is_busy() {
            self.abandoned = false;
        }
        if is_wanted { result } else { None }
    }
}
