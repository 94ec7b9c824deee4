//! A subtitle file as footage. Cues are baked as they come, so a film costs the memory of the cues on screen.

use std::path::Path;
use std::sync::{Mutex, PoisonError};

use super::clip_readers::ClipReaders;
use super::scene::SceneExport;
use super::{Footage, FootageInfo, FrameSource};
use crate::bake::{BakeOptions, Baker, CueBlock, MOST_CUES_AT_ONCE, Speech, stacked};
use crate::content::{Cue, CuePages};
use crate::media::{MediaNames, SoundClip, VideoClip};
use crate::project::{Project, Scene, scene_for_cue};
use crate::render::{Renderer, Surface};
use crate::runtime::draw::View;
use crate::runtime::{Baked, Frame, Interval, Problem, ProblemKind, locked};
use crate::text::Shaper;

/// More warnings than this about one track help no one, and would grow with the film.
const MOST_WARNINGS: usize = 100;

pub(crate) struct CaptionTrack<'a> {
    project: &'a Project,
    template: &'a Scene,
    options: &'a BakeOptions,
    pages: CuePages,
    /// The subtitle file, for messages.
    file: &'a Path,
    under: Option<VideoUnder<'a>>,
    shaper: Shaper,
    warnings: Mutex<Vec<CueWarning>>,
}

/// A scene of one video, which gives the track its size, rate, length and sound.
struct VideoUnder<'a> {
    scene: SceneExport<'a>,
    /// How many of its pixels each of the template's takes.
    scale: f32,
}

struct CueWarning {
    /// Of the first cue that gave it.
    page: usize,
    problem: Problem,
}

impl<'a> CaptionTrack<'a> {
    /// The effect of the speech in `options`, if they have any, follows the words of each cue.
    pub fn new(
        project: &'a Project,
        template: &'a Scene,
        options: &'a BakeOptions,
        pages: CuePages,
        file: &'a Path,
    ) -> Self {
        Self {
            project,
            template,
            options,
            pages,
            file,
            under: None,
            shaper: Shaper::new(),
            warnings: Mutex::default(),
        }
    }

    /// Shows the cues over a scene of one video, whose canvas is `scale` times the template's.
    #[cfg(feature = "cli")]
    pub fn over(self, scene: SceneExport<'a>, scale: f32) -> Self {
        Self {
            under: Some(VideoUnder { scene, scale }),
            ..self
        }
    }

    /// Lays the cues out with fonts that are loaded already.
    #[cfg(feature = "editor")]
    pub fn with_shaper(self, shaper: Shaper) -> Self {
        Self { shaper, ..self }
    }

    /// Bakes every cue for its warnings, and draws nothing. It stops early once `cancel` is set.
    #[cfg(feature = "editor")]
    pub fn rehearse(&self, cancel: &std::sync::atomic::AtomicBool) -> Result<(), Problem> {
        let mut baker = self.new_baker();
        for page in 0..self.pages.len() {
            if cancel.load(std::sync::atomic::Ordering::Relaxed) {
                break;
            }
            self.bake(&mut baker, page)?;
        }
        Ok(())
    }

    fn new_baker(&self) -> Baker {
        Baker::new(Some(Box::new(self.shaper.clone()))).without_history()
    }

    fn bake(&self, baker: &mut Baker, page: usize) -> Result<BakedCue, Problem> {
        let cue = self.pages.cue(page);
        let spoken = self.options.speech.as_ref().map(|speech| &speech.effect);
        let mut scene = scene_for_cue(
            self.project,
            self.template,
            &cue,
            self.options.locale.as_deref(),
            spoken.is_some(),
        );
        let options = BakeOptions {
            fit: Some(cue.times().length()),
            speech: spoken.map(|effect| Speech::of_cue(self.project, &cue, effect)),
            ..self.options.clone()
        };
        let output = baker.bake(self.project, &scene, &options)?;
        let media = &output.media;
        let left_out = MediaNames::new(&media.sounds, &media.videos).left_out_of("the scene that plays the cues");
        for warning in output.warnings.iter().chain(&left_out) {
            self.warn(page, warning.kind(), warning.message());
        }
        if output.overflows {
            let message = "this cue does not fit the canvas; shorten it or lower the size";
            self.warn(page, ProblemKind::Overflow, message);
        }
        Ok(BakedCue {
            page,
            start: cue.start,
            block: self.block_of(&cue, &mut scene, &output.baked),
            baked: output.baked,
        })
    }

    fn block_of(&self, cue: &Cue, scene: &mut Scene, baked: &Baked) -> Option<CueBlock> {
        let own_style = scene.edit_main_text(|main| main.style.clone());
        let style = self
            .project
            .style_of(scene)
            .with_style(&own_style, &self.project.styles);
        let size = self.project.canvas_of(scene).size();
        CueBlock::new(cue, &baked.motion.glyphs, baked.layout.as_ref()?, &style, size)
    }

    /// Keeps each warning once, with the first cue that gave it.
    fn warn(&self, page: usize, kind: ProblemKind, message: &str) {
        let problem = Problem::warning(kind, message);
        let mut warnings = locked(&self.warnings);
        if let Some(known) = warnings.iter_mut().find(|known| known.problem == problem) {
            known.page = known.page.min(page);
        } else if warnings.len() < MOST_WARNINGS {
            warnings.push(CueWarning { page, problem });
        }
    }

    /// What was odd about the cues that have been baked, by their places in the subtitle file.
    pub fn into_warnings(self) -> Vec<Problem> {
        let mut warnings = self.warnings.into_inner().unwrap_or_else(PoisonError::into_inner);
        warnings.sort_by(|a, b| a.page.cmp(&b.page).then(a.problem.message().cmp(b.problem.message())));
        let placed = |warning: CueWarning| warning.problem.at(self.pages.cue(warning.page).place_in_file());
        warnings
            .into_iter()
            .map(placed)
            .map(|problem| problem.in_file(self.file))
            .collect()
    }
}

impl Footage for CaptionTrack<'_> {
    fn info(&self) -> Result<FootageInfo, Problem> {
        if self.pages.len() == 0 {
            let message = "the subtitle file has no cues; choose an SRT, WebVTT, ASS or Whisper file";
            return Err(Problem::error(ProblemKind::MissingValue, message));
        }
        let first = self.pages.times(0);
        let canvas = self.project.canvas_of(self.template);
        let own = FootageInfo {
            size: [canvas.width, canvas.height],
            fps: canvas.fps,
            background: canvas.background,
            duration: self.pages.end(),
            settle: first.start.midpoint(first.end),
            periods: Vec::new(),
            has_hold: true,
            has_outro: false,
            has_motion_blur: canvas.motion_blur().is_some(),
            names: MediaNames::default(),
            follows_files: false,
            ends_on_cut: false,
        };
        let Some(under) = &self.under else { return Ok(own) };
        Ok(FootageInfo {
            settle: own.settle,
            has_motion_blur: own.has_motion_blur,
            ..under.scene.info()?
        })
    }

    fn frame_source<'s>(&'s self, fps: f64, clips: &'s ClipReaders) -> Box<dyn FrameSource + 's> {
        Box::new(CaptionFrames {
            track: self,
            fps,
            under: self.under.as_ref().map(|under| under.scene.frame_source(fps, clips)),
            baker: self.new_baker(),
            showing: Vec::new(),
            frame: Frame::default(),
        })
    }

    fn sounds(&self) -> &[SoundClip] {
        self.under.as_ref().map_or(&[], |under| under.scene.sounds())
    }

    fn videos(&self) -> &[VideoClip] {
        self.under.as_ref().map_or(&[], |under| under.scene.videos())
    }
}

struct CaptionFrames<'a> {
    track: &'a CaptionTrack<'a>,
    fps: f64,
    under: Option<Box<dyn FrameSource + 'a>>,
    baker: Baker,
    /// The cues of the last frame.
    showing: Vec<BakedCue>,
    frame: Frame,
}

struct BakedCue {
    page: usize,
    start: f64,
    baked: Baked,
    /// None if it has no letters.
    block: Option<CueBlock>,
}

impl FrameSource for CaptionFrames<'_> {
    fn draw(&mut self, time: f64, view: View, renderer: &mut Renderer, surface: &mut Surface) -> Result<(), Problem> {
        if let Some(under) = &mut self.under {
            under.draw(time, view, renderer, surface)?;
        }
        let mut shown_before = std::mem::take(&mut self.showing);
        for page in self
            .track
            .pages
            .showing(Interval::new(time, time))
            .take(MOST_CUES_AT_ONCE)
        {
            self.showing
                .push(match shown_before.iter().position(|shown| shown.page == page) {
                    Some(kept) => shown_before.swap_remove(kept),
                    None => self.track.bake(&mut self.baker, page)?,
                });
        }
        let blocks: Vec<CueBlock> = self.showing.iter().filter_map(|cue| cue.block).collect();
        let lettered = self.showing.iter().filter(|cue| cue.block.is_some());
        let scale = view.scale * self.track.under.as_ref().map_or(1.0, |under| under.scale);
        for (cue, shift) in lettered.zip(stacked(&blocks)) {
            let offset = view.offset + shift * scale;
            cue.baked.sample_picture(time - cue.start, self.fps, &mut self.frame);
            renderer.draw(&cue.baked, &self.frame, View { scale, offset }, surface);
        }
        Ok(())
    }
}
