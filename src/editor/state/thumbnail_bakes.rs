//! Bakes the first scenes of several projects in the background.

use std::time::Duration;

use egui::Context;

use super::fonts::SharedFonts;
use super::studio::Studio;
use super::worker::Worker;
use crate::bake::{BakeOptions, BakeOutput};
use crate::project::{Canvas, Length, Project, Scene, Style, Weight, looks};
use crate::runtime::{Baked, Color, Problem};

/// Both dark and light outlines show against it.
const BACKDROP: Color = Color::new(0.16, 0.17, 0.22, 1.0);
/// Pixel art shows its pixels only at about this size.
const PIXEL_ART_SIZE: f64 = 14.0;

#[derive(Default)]
pub(crate) struct ThumbnailBakes {
    worker: Option<Worker<ThumbnailJob, Vec<Result<BakeOutput, Problem>>>>,
    has_started: bool,
}

struct ThumbnailJob {
    projects: Vec<Project>,
    fonts: SharedFonts,
}

impl ThumbnailBakes {
    pub fn is_busy(&self) -> bool {
        self.worker.as_ref().is_some_and(Worker::is_busy)
    }

    /// Makes the next poll start on its projects. Call this only while it is not busy.
    pub fn start_over(&mut self) {
        self.has_started = false;
    }

    /// The first call starts on `projects`. The one call that finds the work done returns it.
    pub fn poll(
        &mut self,
        ctx: &Context,
        studio: &Studio,
        projects: impl FnOnce() -> Vec<Project>,
    ) -> Option<Vec<Option<Baked>>> {
        let outputs = self.poll_outputs(ctx, studio, projects)?;
        Some(outputs.into_iter().map(|output| Some(output.ok()?.baked)).collect())
    }

    /// As [`Self::poll`], with each bake's warnings or its error.
    pub fn poll_outputs(
        &mut self,
        ctx: &Context,
        studio: &Studio,
        projects: impl FnOnce() -> Vec<Project>,
    ) -> Option<Vec<Result<BakeOutput, Problem>>> {
        let worker = self
            .worker
            .get_or_insert_with(|| Worker::new(ctx, |(): &mut (), job| bake_all(job)));
        if !self.has_started {
            self.has_started = true;
            worker.start(ThumbnailJob {
                projects: projects(),
                fonts: studio.fonts.clone(),
            });
        }
        let timeout = if studio.host.is_lockstep {
            Duration::MAX
        } else {
            Duration::ZERO
        };
        worker.finished(timeout)
    }
}

fn bake_all(job: ThumbnailJob) -> Vec<Result<BakeOutput, Problem>> {
    let mut baker = job.fonts.baker();
    let bake = |project: &Project| {
        let scene = &project.scenes[project.scene_index(None)?];
        baker.bake(project, scene, &BakeOptions::default())
    };
    job.projects.iter().map(bake).collect()
}

/// The project with a scene that shows some words in one of its looks, or with none in bold.
pub(crate) fn look_demonstration(project: Project, look: Option<&str>, words: &str) -> Project {
    let style = look.and_then(|name| looks::find(&project.styles, name));
    let scene = Scene {
        text: words.to_owned(),
        markup: false,
        style: Style {
            look: look.map(str::to_owned),
            weight: look.is_none().then_some(Weight(700)),
            size: style
                .and_then(|style| style.pixel)
                .map(|_| Length::Pixels(PIXEL_ART_SIZE)),
            ..Style::default()
        },
        canvas: Canvas {
            background: Some(BACKDROP),
            ..Canvas::default()
        },
        ..Scene::default()
    };
    Project {
        scenes: vec![scene],
        ..project
    }
}
