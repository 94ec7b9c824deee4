//! The work on the preview's baking thread.

use std::collections::HashMap;
use std::sync::Arc;
use std::time::Instant;

use super::request::{ALONE_SLOT, PreviewJob};
use crate::bake::{BakeOptions, SceneMedia};
use crate::editor::state::fonts::KeptBaker;
use crate::project::{Blueprint, Project, edits};
use crate::runtime::{Baked, Place, Problem};

pub(super) struct PreviewResult {
    pub baked: Option<Baked>,
    pub media: Arc<SceneMedia>,
    /// The name of the blueprint that was baked alone.
    pub alone: Option<String>,
    pub error: Option<Problem>,
    pub stats: BakeStats,
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct BakeStats {
    pub seconds: f64,
    pub instances_baked: usize,
    pub reshaped: bool,
}

impl BakeStats {
    pub fn is_cached(&self) -> bool {
        self.instances_baked == 0 && !self.reshaped
    }
}

/// A blueprint that is shown alone is a changed copy, so it is remembered apart from the one in the scene.
#[derive(PartialEq, Eq, Hash)]
enum BakedBlueprint {
    InScene(String),
    Alone(String),
}

impl BakedBlueprint {
    fn in_slot(slot: &str, alone: Option<&str>) -> Self {
        match alone {
            Some(name) if slot == ALONE_SLOT => Self::Alone(name.to_owned()),
            _ => Self::InScene(slot.to_owned()),
        }
    }
}

#[derive(Default)]
pub(super) struct PreviewBaker {
    kept: KeptBaker,
    project_number: u64,
    /// Each blueprint as it was in the last bake with no error.
    last_good: HashMap<BakedBlueprint, Arc<Blueprint>>,
}

impl PreviewBaker {
    /// A blueprint in error plays as it last did, else as its default stack, so that the rest stays live.
    pub fn bake(&mut self, job: PreviewJob) -> PreviewResult {
        let started = Instant::now();
        self.kept.follow(&job.fonts);
        if self.project_number != job.project_number {
            self.project_number = job.project_number;
            self.last_good.clear();
        }
        let options = BakeOptions {
            locale: job.locale,
            shows_guides: true,
            ..BakeOptions::default()
        };
        let alone = job.alone.as_deref();
        let mut project = job.project;
        let mut error = None;
        let output = loop {
            match self
                .kept
                .baker
                .bake_near(&project, &job.scene, &options, Some(job.captions_time))
            {
                Ok(output) => break Some(output),
                Err(problem) => {
                    let can_retry = self.fall_back(Arc::make_mut(&mut project), &problem, alone);
                    error.get_or_insert(problem);
                    if !can_retry {
                        break None;
                    }
                }
            }
        };
        let mut stats = BakeStats {
            seconds: started.elapsed().as_secs_f64(),
            ..BakeStats::default()
        };
        if let Some(output) = &output {
            stats.instances_baked = output.instances_baked;
            stats.reshaped = output.reshaped;
            for (name, slot) in project.blueprints.iter() {
                self.last_good
                    .insert(BakedBlueprint::in_slot(name, alone), slot.blueprint.clone());
            }
        }
        let (baked, media) = output.map(|output| (output.baked, output.media)).unzip();
        PreviewResult {
            baked,
            media: Arc::new(media.unwrap_or_default()),
            alone: job.alone,
            error,
            stats,
        }
    }

    /// Replaces the blueprint that `problem` blames. Returns whether there was anything left to try.
    fn fall_back(&mut self, project: &mut Project, problem: &Problem, alone: Option<&str>) -> bool {
        let Place::Node { blueprint: name, .. } = problem.place() else {
            return false;
        };
        let Some(blueprint) = edits::blueprint_mut(project, name) else {
            return false;
        };
        match self.last_good.remove(&BakedBlueprint::in_slot(name, alone)) {
            Some(good) if *good != *blueprint => *blueprint = Arc::unwrap_or_clone(good),
            _ if blueprint.graph.is_empty() => return false,
            _ => blueprint.graph.clear(),
        }
        true
    }
}
