//! The baker: from a scene to baked data, reusing whatever an edit has not changed.

use std::sync::Arc;

use super::cache::SharedPrograms;
use super::motion::FixedLength;
use super::shot::{ShotCache, bake_shot, markers_of, unknown_voice};
use super::text_baker::{TextBaker, TextJob, TextRole};
use super::{BakeOptions, SceneMedia, Typeset, Typesetter};
use crate::files::on_demand;
use crate::project::{Project, Scene};
use crate::runtime::{Baked, Problem, ProblemKind};

/// Bakes scenes. The result never depends on what it has baked before; only the time taken does.
#[derive(Default)]
pub(crate) struct Baker {
    texts: TextBaker,
    /// The layout of the last scene that was one text, which is kept for the next bake by being held here.
    last_layout: Option<Arc<Typeset>>,
    shot: ShotCache,
}

#[derive(Clone, Debug)]
pub(crate) struct BakeOutput {
    pub baked: Baked,
    pub warnings: Vec<Problem>,
    /// One for each of the options' variables that no effect has. The fault is the caller's, not the project's.
    pub unused_variables: Vec<Problem>,
    /// How many effects and tags were not found in the cache.
    pub instances_baked: usize,
    /// Whether some layout had to be made anew.
    pub reshaped: bool,
    /// Whether some of the main text lies outside its box less its padding.
    pub overflows: bool,
    /// The glyphs of the main text before which the author put a wait or a page break.
    pub breaks: Vec<u32>,
    pub media: SceneMedia,
}

impl Baker {
    /// Without a typesetter the result is motion only, and lines are the text's hard line breaks.
    pub fn new(typesetter: Option<Box<dyn Typesetter>>) -> Self {
        Self {
            texts: TextBaker::new(typesetter),
            ..Self::default()
        }
    }

    /// Compiles no blueprint that another baker with these has compiled.
    pub fn sharing(mut self, programs: &SharedPrograms) -> Self {
        self.texts.cache.programs = programs.clone();
        self
    }

    /// Keeps only the last bake's instances, for a stream of texts that never come back.
    pub fn without_history(mut self) -> Self {
        self.texts.cache.keeps_only_last_bake = true;
        self
    }

    /// Lets go of the last scene's layout and images, so that the next scene's do not come on top of them.
    #[cfg(any(feature = "cli", feature = "editor"))]
    pub fn forget_scene(&mut self) {
        self.last_layout = None;
        self.shot = ShotCache::default();
        self.texts.forget_unused_layouts();
    }

    /// The names of the items of the last bake whose text does not fit their box.
    pub fn overflowing_items(&self) -> Vec<Arc<str>> {
        self.shot.overflowing_items().cloned().collect()
    }

    pub fn bake(&mut self, project: &Project, scene: &Scene, options: &BakeOptions) -> Result<BakeOutput, Problem> {
        self.bake_near(project, scene, options, None)
    }

    /// With a `time`, only the cues near that are baked of each captions item, so a film costs no more than a minute.
    pub fn bake_near(
        &mut self,
        project: &Project,
        scene: &Scene,
        options: &BakeOptions,
        time: Option<f64>,
    ) -> Result<BakeOutput, Problem> {
        let output = if scene.items.is_empty() {
            self.bake_lone_text(project, scene, options)
        } else {
            self.bake_items(project, scene, options, time)
        };
        let work = self.texts.finish_bake();
        if on_demand::is_waiting() {
            return Err(self.forget_unfinished_bake());
        }
        let output = output?;
        Ok(BakeOutput {
            warnings: Problem::distinct(output.warnings),
            instances_baked: work.instances_baked,
            reshaped: work.reshaped,
            ..output
        })
    }

    /// A bake in a page has gone without a font, a dictionary or a picture, so all that it has left in a cache is wrong.
    fn forget_unfinished_bake(&mut self) -> Problem {
        let mut typesetter = self.texts.typesetter.take();
        if let Some(typesetter) = &mut typesetter {
            typesetter.forget_files();
        }
        *self = Self::new(typesetter).sharing(&self.texts.cache.programs);
        let message = "a font, a dictionary or a picture has not arrived yet; try again when it has";
        Problem::error(ProblemKind::Unfinished, message)
    }

    fn bake_lone_text(
        &mut self,
        project: &Project,
        scene: &Scene,
        options: &BakeOptions,
    ) -> Result<BakeOutput, Problem> {
        if let Some(name) = scene.reveal.as_ref().and_then(|reveal| reveal.voice.as_ref()) {
            return Err(unknown_voice(name, []).at(options.path_of("reveal").field("voice")));
        }
        let mut text = self.texts.bake(&TextJob {
            project,
            scene,
            options,
            size: project.canvas_of(scene).size(),
            length: options.fit.map(FixedLength::of_caption),
            role: TextRole::Main,
            voice: None,
        })?;
        self.last_layout = text.typeset.clone();
        self.shot = ShotCache::default();
        text.motion.markers = markers_of(scene);
        let typeset = text.typeset.as_deref();
        let baked = Baked {
            motion: Arc::new(text.motion),
            layout: typeset.map(|typeset| typeset.layout.clone()),
            artwork: typeset.map(|typeset| typeset.artwork.clone()),
            items: None,
        };
        Ok(BakeOutput {
            baked,
            warnings: text.warnings,
            unused_variables: text.variable_names.unused(options),
            instances_baked: 0,
            reshaped: false,
            overflows: typeset.is_some_and(|typeset| typeset.overflows),
            breaks: text.breaks,
            media: SceneMedia::default(),
        })
    }

    fn bake_items(
        &mut self,
        project: &Project,
        scene: &Scene,
        options: &BakeOptions,
        time: Option<f64>,
    ) -> Result<BakeOutput, Problem> {
        let shot = bake_shot(&mut self.texts, &mut self.shot, project, scene, options, time)?;
        self.last_layout = None;
        Ok(BakeOutput {
            baked: shot.baked,
            warnings: shot.warnings,
            unused_variables: shot.variable_names.unused(options),
            instances_baked: 0,
            reshaped: false,
            overflows: shot.overflows,
            breaks: shot.breaks,
            media: shot.media,
        })
    }
}
