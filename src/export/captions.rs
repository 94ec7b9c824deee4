//! A subtitle file as footage. Cues are baked as they come, so a film costs the memory of the cues on screen.

use std::ops::Range;
use std::sync::{Mutex, PoisonError};

use super::{Footage, FootageInfo, FrameSource};
use crate::bake::{BakeOptions, Baker};
use crate::content::Cue;
use crate::project::{Project, Scene, VerticalAlign, scene_for_cue};
use crate::render::{Renderer, Surface};
use crate::runtime::draw::View;
use crate::runtime::{Baked, Frame, Place, Point, Problem, ProblemKind, TIME_EPSILON};
use crate::text::Shaper;

/// More warnings than this about one track help no one, and would grow with the film.
const MOST_WARNINGS: usize = 100;

pub(crate) struct CaptionTrack<'a> {
    project: &'a Project,
    template: &'a Scene,
    options: &'a BakeOptions,
    cues: &'a [Cue],
    /// For each cue, the latest end of it and those before it.
    latest_ends: Vec<f64>,
    /// For each cue, whether it shows nothing. Any number of those could pile up in one frame.
    are_blank: Vec<bool>,
    shaper: Shaper,
    warnings: Mutex<Vec<CueWarning>>,
}

struct CueWarning {
    /// Of the first cue that gave it.
    line: usize,
    problem: Problem,
}

impl<'a> CaptionTrack<'a> {
    /// `cues` are in order of their starts.
    pub fn new(project: &'a Project, template: &'a Scene, options: &'a BakeOptions, cues: &'a [Cue]) -> Self {
        let latest_ends = cues.iter().scan(0.0, |latest, cue| {
            *latest = cue.end.max(*latest);
            Some(*latest)
        });
        Self {
            project,
            template,
            options,
            cues,
            latest_ends: latest_ends.collect(),
            are_blank: cues.iter().map(|cue| cue.plain(project).is_empty()).collect(),
            shaper: Shaper::new(),
            warnings: Mutex::default(),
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
        for (cue, is_blank) in self.cues.iter().zip(&self.are_blank) {
            if cancel.load(std::sync::atomic::Ordering::Relaxed) {
                break;
            }
            if !is_blank {
                self.bake(&mut baker, cue)?;
            }
        }
        Ok(())
    }

    /// What was odd about the cues that have been baked, by their lines in the subtitle file.
    pub fn into_warnings(self) -> Vec<Problem> {
        let mut warnings = self.warnings.into_inner().unwrap_or_else(PoisonError::into_inner);
        warnings.sort_by(|a, b| a.line.cmp(&b.line).then(a.problem.message().cmp(b.problem.message())));
        warnings
            .into_iter()
            .map(|warning| warning.problem.at(Place::line(warning.line)))
            .collect()
    }

    /// The indices of the cues that are on screen at `time`.
    fn cues_at(&self, time: f64) -> impl Iterator<Item = usize> {
        let now = time + TIME_EPSILON;
        let first = self.latest_ends.partition_point(|end| *end <= now);
        let end = self.cues.partition_point(|cue| cue.start <= now);
        (first..end).filter(move |index| self.cues[*index].end > now && !self.are_blank[*index])
    }

    fn new_baker(&self) -> Baker {
        Baker::new(Some(Box::new(self.shaper.clone()))).without_history()
    }

    fn bake(&self, baker: &mut Baker, cue: &Cue) -> Result<Baked, Problem> {
        let scene = scene_for_cue(self.project, self.template, cue, self.options.locale.as_deref());
        let options = BakeOptions {
            fit: Some(cue.end - cue.start),
            ..self.options.clone()
        };
        let output = baker.bake(self.project, &scene, &options)?;
        for warning in &output.warnings {
            self.warn(cue, warning.kind(), warning.message());
        }
        if output.overflows {
            self.warn(
                cue,
                ProblemKind::Overflow,
                "this cue does not fit the canvas; shorten it or lower the size",
            );
        }
        Ok(output.baked)
    }

    /// Keeps each warning once, with the first line that gave it.
    fn warn(&self, cue: &Cue, kind: ProblemKind, message: &str) {
        let problem = Problem::warning(kind, message);
        let mut warnings = self.warnings.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(known) = warnings.iter_mut().find(|known| known.problem == problem) {
            known.line = known.line.min(cue.line);
        } else if warnings.len() < MOST_WARNINGS {
            warnings.push(CueWarning {
                line: cue.line,
                problem,
            });
        }
    }
}

impl Footage for CaptionTrack<'_> {
    fn info(&self) -> Result<FootageInfo, Problem> {
        let Some(first) = self.cues.first() else {
            return Err(Problem::error(
                ProblemKind::MissingValue,
                "the subtitle file has no cues; choose an SRT or WebVTT file",
            ));
        };
        let canvas = self.project.canvas_of(self.template);
        Ok(FootageInfo {
            size: [canvas.width, canvas.height],
            fps: canvas.fps,
            background: canvas.background,
            duration: self.latest_ends.last().copied().unwrap_or_default(),
            settle: first.start.midpoint(first.end),
            periods: Vec::new(),
            has_hold: true,
            has_outro: false,
            has_motion_blur: canvas.motion_blur().is_some(),
        })
    }

    fn frame_source(&self, fps: f64) -> Box<dyn FrameSource + '_> {
        Box::new(CaptionFrames {
            track: self,
            fps,
            baker: self.new_baker(),
            stacks_upwards: self.project.style_of(self.template).valign == VerticalAlign::Bottom,
            canvas_height: self.project.canvas_of(self.template).height as f32,
            showing: Vec::new(),
            frame: Frame::default(),
        })
    }
}

struct CaptionFrames<'a> {
    track: &'a CaptionTrack<'a>,
    fps: f64,
    baker: Baker,
    /// Later cues stack away from the edge that the text is aligned to.
    stacks_upwards: bool,
    canvas_height: f32,
    /// The cues of the last frame.
    showing: Vec<BakedCue>,
    frame: Frame,
}

struct BakedCue {
    index: usize,
    baked: Baked,
}

impl FrameSource for CaptionFrames<'_> {
    fn draw(&mut self, time: f64, view: View, renderer: &mut Renderer, surface: &mut Surface) -> Result<(), Problem> {
        let mut shown_before = std::mem::take(&mut self.showing);
        // Where the cues so far end, and the next one starts.
        let mut edge: Option<f32> = None;
        for index in self.track.cues_at(time) {
            let cue = &self.track.cues[index];
            let baked = match shown_before.iter().position(|shown| shown.index == index) {
                Some(kept) => shown_before.swap_remove(kept).baked,
                None => self.track.bake(&mut self.baker, cue)?,
            };
            if let Some(lines) = vertical_extent(&baked) {
                let near = if self.stacks_upwards { lines.end } else { lines.start };
                let far = if self.stacks_upwards { lines.start } else { lines.end };
                let shift = edge.map_or(0.0, |edge| edge - near);
                edge = Some(far + shift);
                let shifted = View {
                    offset: view.offset + Point::new(0.0, shift * view.scale),
                    ..view
                };
                baked.sample_picture(time - cue.start, self.fps, &mut self.frame);
                renderer.draw(&baked, &self.frame, shifted, surface);
            }
            self.showing.push(BakedCue { index, baked });
            if edge.is_some_and(|edge| !(0.0..self.canvas_height).contains(&edge)) {
                break;
            }
        }
        Ok(())
    }
}

/// From the top of a scene's lines to their bottom; none for an empty text.
fn vertical_extent(baked: &Baked) -> Option<Range<f32>> {
    if baked.glyph_count() == 0 {
        return None;
    }
    let lines = baked
        .layout
        .as_ref()?
        .lines
        .iter()
        .map(|line| line.top..line.top + line.height);
    lines.reduce(|a, b| a.start.min(b.start)..a.end.max(b.end))
}
