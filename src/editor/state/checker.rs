//! Finds the problems of every scene, language and blueprint, on a thread of its own.

use std::sync::Arc;
use std::time::Duration;

use egui::Context;

use super::fonts::{KeptBaker, SharedFonts};
use super::worker::Worker;
use crate::bake::{CheckedCues, check_definitions, check_scene};
use crate::project::{Project, Scene};
use crate::runtime::Problem;

pub(crate) struct Checker {
    ctx: Context,
    worker: Worker<CheckJob, Vec<Problem>>,
    timeout: Duration,
    last_job: Option<CheckJob>,
    problems: Vec<Problem>,
}

#[derive(Clone)]
struct CheckJob {
    project: Arc<Project>,
    fonts: SharedFonts,
}

/// What the thread knows, so that typing in one scene checks only that one.
#[derive(Default)]
struct CheckCache {
    kept: KeptBaker,
    /// The project less its scenes.
    shared: Project,
    scenes: Vec<CheckedScene>,
}

struct CheckedScene {
    scene: Scene,
    problems: Vec<Problem>,
}

impl Checker {
    pub(super) fn new(ctx: &Context, timeout: Duration) -> Self {
        Self {
            ctx: ctx.clone(),
            worker: Worker::new(ctx, CheckCache::check),
            timeout,
            last_job: None,
            problems: Vec::new(),
        }
    }

    /// Errors are first.
    pub fn problems(&self) -> &[Problem] {
        &self.problems
    }

    pub(super) fn update(&mut self, project: &Arc<Project>, fonts: &SharedFonts) {
        self.collect(Duration::ZERO);
        let is_same = |job: &CheckJob| Arc::ptr_eq(&job.project, project) && job.fonts == *fonts;
        if self.last_job.as_ref().is_some_and(is_same) || self.worker.is_busy() || self.ctx.dragged_id().is_some() {
            return;
        }
        let job = CheckJob {
            project: project.clone(),
            fonts: fonts.clone(),
        };
        self.last_job = Some(job.clone());
        self.worker.start(job);
        self.collect(self.timeout);
    }

    fn collect(&mut self, timeout: Duration) {
        if let Some(problems) = self.worker.finished(timeout) {
            self.problems = problems;
        }
    }
}

impl CheckCache {
    fn check(&mut self, job: CheckJob) -> Vec<Problem> {
        let project = &*job.project;
        let has_new_files = self.kept.follow(&job.fonts);
        let shared = Project {
            scenes: Vec::new(),
            ..project.clone()
        };
        if has_new_files || shared != self.shared {
            self.shared = shared;
            self.scenes.clear();
        }

        let mut known = std::mem::take(&mut self.scenes).into_iter();
        let mut problems = Vec::new();
        for (index, scene) in project.scenes.iter().enumerate() {
            let checked = match known.next() {
                // The problems of a scene that shows others depend on those too.
                Some(earlier) if earlier.scene == *scene && scene.items.iter().all(|item| item.scene.is_none()) => {
                    earlier
                }
                _ => CheckedScene {
                    scene: scene.clone(),
                    problems: check_scene(&mut self.kept.baker, project, index, CheckedCues::First),
                },
            };
            problems.extend_from_slice(&checked.problems);
            self.scenes.push(checked);
        }
        problems.extend(check_definitions(project));
        problems.sort_by_key(Problem::severity);
        Problem::distinct(problems)
    }
}
