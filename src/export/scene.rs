//! A scene to export, with its sounds, its videos and its captions.

use std::sync::Mutex;

use super::clip_readers::ClipReaders;
use super::{Footage, FootageInfo, FrameSource};
use crate::bake::{BakeOptions, BakeOutput, Baker, SceneMedia};
use crate::media::{MediaNames, SoundClip, VideoClip};
use crate::project::{Project, Scene};
use crate::render::{Renderer, Surface};
use crate::runtime::draw::View;
use crate::runtime::{Baked, Bounds, Color, Frame, Problem, TIME_EPSILON, locked};
use crate::text::Shaper;

/// More warnings than this about the cues of one scene help no one, and would grow with the film.
const MOST_WARNINGS: usize = 100;

pub(crate) struct SceneExport<'a> {
    baked: Baked,
    media: SceneMedia,
    sounds: Vec<SoundClip>,
    sources: Option<SceneSources<'a>>,
    /// Those of the first bake, and then those of later cues.
    warnings: Mutex<Vec<Problem>>,
    first_warning_count: usize,
}

/// What a scene is baked from again, as the export comes to cues that were not baked.
#[derive(Clone, Copy)]
pub(crate) struct SceneSources<'a> {
    pub project: &'a Project,
    pub scene: &'a Scene,
    pub options: &'a BakeOptions,
    pub shaper: &'a Shaper,
}

impl<'a> SceneExport<'a> {
    /// For a bake that has every cue.
    pub fn new(project: &Project, output: &BakeOutput) -> Self {
        Self {
            baked: output.baked.clone(),
            media: output.media.clone(),
            sounds: output.media.mix(project, &output.baked),
            sources: None,
            warnings: Mutex::new(output.warnings.clone()),
            first_warning_count: output.warnings.len(),
        }
    }

    /// For a bake that may have only the cues near one time.
    pub fn from_sources(sources: SceneSources<'a>, output: &BakeOutput) -> Self {
        Self {
            sources: Some(sources),
            ..Self::new(sources.project, output)
        }
    }

    /// Whether an opaque video fills the canvas from start to end, so that no background ever shows.
    fn is_covered(&self, info: &FootageInfo) -> bool {
        let canvas = Bounds::of_picture(info.size);
        self.media.videos.iter().any(|clip| {
            let lasts = clip.times.start <= 0.0 && clip.times.end + TIME_EPSILON >= info.duration;
            lasts
                && clip
                    .as_backdrop
                    .is_some_and(|area| area.bounds().grown(0.5).contains(canvas))
        })
    }

    fn add_warnings(&self, new: Vec<Problem>) {
        let mut warnings = locked(&self.warnings);
        for warning in new {
            if warnings.len() < self.first_warning_count + MOST_WARNINGS && !warnings.contains(&warning) {
                warnings.push(warning);
            }
        }
    }
}

impl Footage for SceneExport<'_> {
    fn info(&self) -> Result<FootageInfo, Problem> {
        let mut info = self.baked.info()?;
        info.names = MediaNames::new(&self.sounds, &self.media.videos);
        info.follows_files = self.media.has_captions || !self.media.videos.is_empty();
        let ends_with_scene = |clip: &VideoClip| clip.times.end + TIME_EPSILON >= info.duration;
        info.ends_on_cut = self.media.videos.iter().any(ends_with_scene);
        if self.is_covered(&info) {
            info.background = info.background.over(Color::BLACK);
        }
        Ok(info)
    }

    fn frame_source<'s>(&'s self, fps: f64, clips: &'s ClipReaders) -> Box<dyn FrameSource + 's> {
        Box::new(SceneFrames {
            export: self,
            fps,
            clips,
            baker: None,
            baked: self.baked.clone(),
            media: self.media.clone(),
            frame: Frame::default(),
        })
    }

    fn scene(&self) -> Option<&Baked> {
        Some(&self.baked)
    }

    fn sounds(&self) -> &[SoundClip] {
        &self.sounds
    }

    fn videos(&self) -> &[VideoClip] {
        &self.media.videos
    }

    fn later_warnings(&self) -> Vec<Problem> {
        let warnings = locked(&self.warnings);
        warnings[self.first_warning_count..].to_vec()
    }
}

struct SceneFrames<'a> {
    export: &'a SceneExport<'a>,
    fps: f64,
    clips: &'a ClipReaders,
    /// It is made when the first cues have run out.
    baker: Option<Baker>,
    baked: Baked,
    media: SceneMedia,
    frame: Frame,
}

impl FrameSource for SceneFrames<'_> {
    fn draw(&mut self, time: f64, view: View, renderer: &mut Renderer, surface: &mut Surface) -> Result<(), Problem> {
        if let Some(sources) = self.export.sources
            && !self.media.has_captions_at(time)
        {
            let new_baker = || Baker::new(Some(Box::new(sources.shaper.clone()))).without_history();
            let baker = self.baker.get_or_insert_with(new_baker);
            let output = baker.bake_near(sources.project, sources.scene, sources.options, Some(time))?;
            self.export.add_warnings(output.warnings);
            self.baked = output.baked;
            self.media = output.media;
        }
        self.baked.sample_picture(time, self.fps, &mut self.frame);
        self.clips.add_pictures(&self.media.videos, time, &mut self.frame)?;
        renderer.draw(&self.baked, &self.frame, view, surface);
        Ok(())
    }
}
