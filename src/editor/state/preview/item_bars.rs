//! When each item of the selected scene is on screen.
//!
//! Starts and ends are read from the project, and only the stages from the bake, which may lag or be an older one.

use std::sync::Arc;

use super::mediator::Preview;
use super::schedule::TimedText;
use crate::bake::{PlayedFile, SceneMedia};
use crate::project::edits::links;
use crate::project::edits::timing::{self, TimeSpan};
use crate::project::{Item, Project, Scene};
use crate::runtime::{Baked, BakedItem, Interval, Stage, Stop};

/// Seconds that are shown of an item in which nothing happens.
const STILL_LENGTH: f64 = 1.0;

/// A bar has the place of its item. The bar after the last item's is that of the scene's own text.
pub(crate) struct ItemBars {
    project: Arc<Project>,
    scene: usize,
    baked: Option<Baked>,
    media: Arc<SceneMedia>,
    /// Whether the bake is of one text under one blueprint, in place of the scene.
    is_alone: bool,
    spans: Vec<TimeSpan>,
    outro_start: f64,
    duration: f64,
}

#[derive(Clone)]
pub(crate) struct ItemBar {
    pub start: f64,
    pub end: f64,
    /// False for an item that stays until the scene's outro.
    pub has_end: bool,
    /// None until it has been baked.
    pub text: Option<TimedText>,
}

impl ItemBar {
    /// Of its first page, if that has one.
    pub fn intro(&self) -> Option<Interval> {
        let times = self.text.as_ref()?.pages().next()?.stage_times(Stage::Intro);
        (times.length() > 0.0).then_some(times)
    }

    /// The seconds of pauses and waits before the last glyph of its first page.
    pub fn intro_pauses(&self) -> f64 {
        let Some(page) = self.text.as_ref().and_then(|text| text.motion.pages.first()) else {
            return 0.0;
        };
        let before_last = page.stops.iter().filter(|stop| stop.glyph < page.glyphs.end);
        before_last.map(Stop::length).sum()
    }

    /// Of its last page, if that has one.
    pub fn outro(&self) -> Option<Interval> {
        let times = self.text.as_ref()?.pages().last()?.stage_times(Stage::Outro);
        (times.length() > 0.0).then_some(times)
    }
}

impl ItemBars {
    /// None where the project has no such scene.
    pub fn new(project: Arc<Project>, scene: usize, preview: &Preview) -> Option<Self> {
        let is_alone = preview.blueprint_alone().is_some();
        Self::of_bake(
            project,
            scene,
            preview.baked().cloned(),
            preview.media().clone(),
            is_alone,
        )
    }

    pub(super) fn of_bake(
        project: Arc<Project>,
        scene: usize,
        baked: Option<Baked>,
        media: Arc<SceneMedia>,
        is_alone: bool,
    ) -> Option<Self> {
        project.scenes.get(scene)?;
        let mut bars = Self {
            project,
            scene,
            media,
            is_alone,
            spans: Vec::new(),
            outro_start: baked.as_ref().map_or(0.0, |baked| baked.motion.outro_start()),
            duration: baked.as_ref().map_or(0.0, Baked::duration),
            baked,
        };
        let mut spans = Vec::new();
        if !bars.is_alone {
            spans = timing::spans(&bars.scene().items, |index| bars.own_length(index));
        }
        if bars.is_alone || bars.scene().has_own_text() {
            spans.push(TimeSpan::default());
        }
        bars.spans = spans;
        Some(bars)
    }

    pub fn project(&self) -> &Project {
        &self.project
    }

    pub fn scene(&self) -> &Scene {
        &self.project.scenes[self.scene]
    }

    /// False while a blueprint plays alone, when the one bar is not the scene's.
    pub fn are_editable(&self) -> bool {
        !self.is_alone
    }

    /// One for each bar.
    pub fn spans(&self) -> &[TimeSpan] {
        &self.spans
    }

    /// None for the scene's own text.
    pub fn item(&self, index: usize) -> Option<&Item> {
        if self.is_alone {
            None
        } else {
            self.scene().items.get(index).map(|item| &**item)
        }
    }

    pub fn label(&self, index: usize) -> String {
        match self.item(index) {
            Some(item) => links::label(item, index),
            None => "Text".to_owned(),
        }
    }

    pub fn is_main_text(&self, index: usize) -> bool {
        self.item(index).is_none() || self.scene().main_item() == Some(index)
    }

    /// How many of a page's instances come from the list of effects. The rest are tags and anchors.
    pub fn listed_effect_count(&self, index: usize) -> usize {
        match self.item(index) {
            Some(item) => item.effects.len(),
            None if self.is_alone => 1,
            None => self.scene().effects.len(),
        }
    }

    /// The scene's hold, and how many times it passes before the last outro.
    pub fn hold(&self) -> Option<(f64, usize)> {
        let motion = &self.baked.as_ref()?.motion;
        let passes = match &motion.shot {
            Some(shot) if !shot.text_stays() => 1,
            _ => motion.pages.len(),
        };
        Some((motion.outro_start() - motion.settle_time(), passes))
    }

    fn baked_item(&self, index: usize) -> Option<&BakedItem> {
        let baked = self.baked.as_ref()?.items.as_ref()?.own().get(index)?;
        let is_this_item = self.item(index).is_none_or(|item| *baked.name == *item.name);
        is_this_item.then_some(baked)
    }

    /// What a sound, video or captions item found in its file. None until that has been baked.
    pub fn file(&self, index: usize) -> Option<&PlayedFile> {
        self.baked_item(index)?;
        self.media.files.get(&index)
    }

    /// The seconds of an item's file that it does not skip.
    pub fn rest_of_file(&self, index: usize) -> Option<f64> {
        Some((self.file(index)?.length? - self.item(index)?.from).max(0.0))
    }

    /// Of an item that ends by itself.
    fn own_length(&self, index: usize) -> Option<f64> {
        let item = self.item(index)?;
        if item.scene.is_none() && !item.plays_file() {
            return None;
        }
        if let Some(seconds) = self.rest_of_file(index) {
            return Some(seconds);
        }
        let timing = self.baked_item(index)?.timing;
        Some(timing.end? - timing.start)
    }

    fn timed_text(&self, index: usize) -> Option<TimedText> {
        let main = &self.baked.as_ref()?.motion;
        if main.shot.is_none() {
            return self.item(index).is_none().then(|| TimedText::main_of(main));
        }
        let baked = self.baked_item(index)?;
        let span = self.spans[index];
        let outro_start = match span.end {
            Some(end) => end - baked.timing.outro_length,
            None => self.outro_start + self.item(index).map_or(0.0, |item| item.leave),
        };
        Some(TimedText {
            motion: baked.glyphs.as_ref().map_or(main, |glyphs| &glyphs.motion).clone(),
            start: span.start,
            outro_start,
        })
    }

    /// The timing of an item, or with none of the scene's own text.
    pub fn text_of(&self, item: Option<usize>) -> Option<TimedText> {
        let index = item.or(self.spans.len().checked_sub(1))?;
        self.spans.get(index).and_then(|_| self.timed_text(index))
    }

    pub fn bar(&self, index: usize) -> ItemBar {
        let span = self.spans[index];
        let mut bar = ItemBar {
            start: span.start,
            end: span.start + STILL_LENGTH,
            has_end: span.end.is_some(),
            text: self.timed_text(index),
        };
        if let Some(end) = span.end.or_else(|| Some(bar.outro()?.end)) {
            bar.end = end;
        } else if self.duration > span.start {
            // With no outro it stays in the picture.
            bar.end = self.duration;
        }
        bar
    }
}
