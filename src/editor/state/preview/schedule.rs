//! When a text's pages, effects and glyphs play, and why then. All times are scene time.

use std::ops::Range;
use std::sync::Arc;

use crate::project::{Project, effect_label};
use crate::runtime::{Instance, Interval, Motion, Page, Span, Stage};

/// A word's schedule is made from this many glyphs at each of its ends.
const WORD_END_GLYPHS: usize = 16;

/// One text's motion, placed in its scene.
#[derive(Clone)]
pub(crate) struct TimedText {
    pub motion: Arc<Motion>,
    pub start: f64,
    /// Of its last page.
    pub outro_start: f64,
}

#[derive(Clone, Copy)]
pub(crate) struct TimedPage<'a> {
    pub page: &'a Page,
    pub start: f64,
    pub outro_start: f64,
}

#[derive(Default)]
pub(crate) struct GlyphSchedule {
    pub revealed_at: f64,
    pub bars: Vec<LayerBar>,
}

/// One layer of one glyph.
pub(crate) struct LayerBar {
    pub effect: String,
    /// Among the animations of the effect's blueprint.
    pub animation: usize,
    pub stage: Stage,
    pub stage_start: f64,
    /// The stagger and delay in its graph.
    pub delay: f64,
    /// The reveal and pauses before it.
    pub pacing: f64,
    pub end: f64,
    /// Of an endless layer.
    pub period: Option<f64>,
}

/// One stage of one effect, over all its glyphs.
#[derive(Clone, Copy)]
pub(crate) struct EffectStage {
    pub stage: Stage,
    pub times: Interval,
    pub is_endless: bool,
}

impl LayerBar {
    pub fn start(&self) -> f64 {
        self.stage_start + self.delay + self.pacing
    }

    /// The names of its effect and its animation.
    pub fn title(&self, project: &Project) -> String {
        let blueprint = project.blueprint_of_effect(&self.effect);
        let effect = effect_label(&self.effect);
        match blueprint.and_then(|(_, blueprint)| blueprint.animations.get(self.animation)) {
            Some(animation) => format!("{effect} / {}", animation.name),
            None => effect,
        }
    }

    fn is_same_layer(&self, other: &Self) -> bool {
        self.effect == other.effect && self.animation == other.animation && self.stage == other.stage
    }
}

impl TimedPage<'_> {
    pub fn end(&self) -> f64 {
        self.outro_start + self.page.outro_length
    }

    pub fn stage_times(&self, stage: Stage) -> Interval {
        let intro_end = (self.start + self.page.intro_end).min(self.outro_start);
        match stage {
            Stage::Intro => Interval::new(self.start, intro_end),
            Stage::Default => Interval::new(intro_end, self.outro_start),
            Stage::Outro => Interval::new(self.outro_start, self.end()),
        }
    }
}

impl TimedText {
    /// The main text of a bake.
    pub(super) fn main_of(motion: &Arc<Motion>) -> Self {
        let last_outro = motion.pages.last().map_or(0.0, |last| last.outro_start);
        Self {
            motion: motion.clone(),
            start: motion.text_start(),
            outro_start: motion.last_page_start() + last_outro,
        }
    }

    pub fn pages(&self) -> impl Iterator<Item = TimedPage<'_>> {
        let count = self.motion.pages.len();
        let mut next_start = self.start;
        self.motion.pages.iter().enumerate().map(move |(index, page)| {
            let start = next_start;
            next_start += page.duration();
            let outro_start = if index + 1 == count {
                self.outro_start.max(start)
            } else {
                start + page.outro_start
            };
            TimedPage {
                page,
                start,
                outro_start,
            }
        })
    }

    /// When a stage of an instance starts, and how much faster than authored it runs.
    fn stage_clock(&self, page: &TimedPage<'_>, instance: &Instance, stage: Stage) -> (f64, f64) {
        match stage {
            Stage::Intro => (page.start + instance.start, self.motion.tempo),
            Stage::Default => (page.start + instance.default_start, 1.0),
            Stage::Outro => (page.outro_start, self.motion.tempo),
        }
    }

    /// Only an effect's first stage waits for the reveal and the pauses.
    fn pacing(&self, instance: &Instance, stage: Stage, glyph: usize) -> f64 {
        let has_intro = self.motion.effects[instance.effect as usize].intro.is_some();
        match stage {
            Stage::Outro => 0.0,
            Stage::Default if has_intro => 0.0,
            _ => instance.pacing.at(glyph),
        }
    }

    pub fn effect_stages(&self, page: &TimedPage<'_>, instance: &Instance) -> Vec<EffectStage> {
        let mut stages = Vec::new();
        for (stage, baked) in self.motion.effects[instance.effect as usize].stages() {
            let (start, rate) = self.stage_clock(page, instance, stage);
            let end_of = |glyph| Some(baked.finite_times(glyph)?.end + self.pacing(instance, stage, glyph));
            let length = (0..instance.glyphs.len()).filter_map(end_of).fold(0.0, f64::max);
            let mut spans = baked.layers.iter().flat_map(|layer| layer.span.values());
            let is_endless = stage == Stage::Default && spans.any(|span| *span == Span::Endless);
            let end = if is_endless { page.end() } else { start + length / rate };
            stages.push(EffectStage {
                stage,
                times: Interval::new(start, end.max(start)),
                is_endless,
            });
        }
        stages
    }

    /// `alone` names the blueprint that the bake shows alone, if it does.
    pub fn glyph_schedule(&self, glyph: usize, alone: Option<&str>) -> GlyphSchedule {
        let motion = &self.motion;
        let number = glyph as u32;
        let Some(timed) = self.pages().find(|timed| timed.page.glyphs.contains(&number)) else {
            return GlyphSchedule::default();
        };
        let mut bars = Vec::new();
        let instances = timed.page.instances.iter();
        for instance in instances.filter(|instance| instance.glyphs.contains(&number)) {
            let library = &motion.libraries[instance.library as usize];
            let local = glyph - instance.glyphs.start as usize;
            for (stage, baked) in motion.effects[instance.effect as usize].stages() {
                let (stage_start, rate) = self.stage_clock(&timed, instance, stage);
                for layer in &baked.layers {
                    let animation = layer.animation as usize;
                    let mut bar = LayerBar {
                        effect: alone.unwrap_or(&instance.name).to_owned(),
                        animation,
                        stage,
                        stage_start,
                        delay: 0.0,
                        pacing: 0.0,
                        end: timed.end(),
                        period: layer.period(local, &library[animation]),
                    };
                    if let Some(times) = layer.finite_times(local) {
                        bar.delay = times.start / rate;
                        bar.pacing = self.pacing(instance, stage, local) / rate;
                        bar.end = stage_start + bar.pacing + times.end / rate;
                    } else if bar.period.is_none() {
                        continue;
                    }
                    bars.push(bar);
                }
            }
        }
        GlyphSchedule {
            revealed_at: timed.start + motion.revealed.at(glyph),
            bars,
        }
    }

    /// Each layer from when it starts on the first of some glyphs until it ends on the last.
    pub fn word_schedule(&self, glyphs: Range<usize>, alone: Option<&str>) -> GlyphSchedule {
        let mut word = self.glyph_schedule(glyphs.start, alone);
        let head_end = glyphs.end.min(glyphs.start + WORD_END_GLYPHS);
        let tail_start = head_end.max(glyphs.end.saturating_sub(WORD_END_GLYPHS));
        for glyph in (glyphs.start + 1..head_end).chain(tail_start..glyphs.end) {
            for bar in self.glyph_schedule(glyph, alone).bars {
                let Some(known) = word.bars.iter_mut().find(|known| known.is_same_layer(&bar)) else {
                    word.bars.push(bar);
                    continue;
                };
                let end = known.end.max(bar.end);
                if bar.start() < known.start() {
                    *known = bar;
                }
                known.end = end;
            }
        }
        word
    }
}
