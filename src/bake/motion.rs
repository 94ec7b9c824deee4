//! Putting a scene's motion together: each page's instances, baked or reused, then scheduled.

use std::ops::Range;

use foldhash::{HashMap, HashMapExt};

use super::StyledText;
use super::cache::{BakeCache, BakedEffect};
use super::facts::{InstanceFacts, SceneFacts};
use super::fingerprint::{instance_key, letters_hash, scene_fingerprint};
use super::memory::{HeldBytes, MemoryTally};
use super::pace::{AtMarks, Pace, PaceRequest};
use super::pages::{PageText, split_into_pages};
use super::program::ProgramInput;
use super::resolved_effect::{ResolvedEffect, in_own_file};
use super::resolved_effects::{RangedEffect, ResolvedEffects};
use super::schedule::{InstanceOrigin, PendingInstance, ScheduledPage, Scheduler};
use super::speech::SaidWord;
use super::spoken_effect::follow_word;
use super::typing_sounds::Typing;
use super::word_mark::word_mark;
use crate::markup::{MarkKind, Styling, TextWarnings};
use crate::project::{Play, Project, Scene};
use crate::runtime::{Column, Fingerprint, Instance, Interval, Motion, Page, Playback, Problem, ProblemKind};

/// What each instance takes while its page is scheduled.
const INSTANCE_BYTES: usize = size_of::<PendingInstance>() + size_of::<Instance>();

/// All that a scene's motion is made from.
#[derive(Clone, Copy)]
pub(super) struct MotionSources<'a> {
    pub project: &'a Project,
    pub scene: &'a Scene,
    pub text: &'a StyledText<'a>,
    pub facts: &'a SceneFacts<'a>,
    pub effects: &'a ResolvedEffects,
    /// The part of the text's time in which a voice says it.
    pub voice: Option<Interval>,
}

/// A length that a text's motion must have.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct FixedLength {
    pub seconds: f64,
    /// The most of it that intros and outros may take.
    pub moving_share: f64,
}

impl FixedLength {
    /// A caption is there to be read, so it is at rest for half its time.
    pub fn of_caption(seconds: f64) -> Self {
        Self {
            seconds,
            moving_share: 0.5,
        }
    }

    pub fn of_item(seconds: f64) -> Self {
        Self {
            seconds,
            moving_share: 1.0,
        }
    }
}

pub(super) struct MotionBuilder<'a> {
    /// How many were not found in the cache.
    pub instances_baked: usize,
    sources: MotionSources<'a>,
    motion: Motion,
    /// Indices into the motion's libraries, by blueprint hash.
    library_indices: HashMap<u64, u32>,
    /// Indices into the motion's effects, by instance key and letters.
    effect_indices: HashMap<(u64, u64), u32>,
    pages: Vec<PagePlan>,
    pub memory: MemoryTally,
}

struct PagePlan {
    text: PageText,
    instances: Vec<PendingInstance>,
    /// Its words that are said, each with the effect that follows them.
    spoken: Vec<(SaidWord, PendingInstance)>,
}

impl<'a> MotionBuilder<'a> {
    pub fn new(sources: MotionSources<'a>) -> Self {
        let MotionSources {
            project,
            scene,
            text,
            effects,
            ..
        } = sources;
        let motion = Motion {
            fps: project.canvas_of(scene).fps,
            play: playback(&scene.play),
            text_fingerprint: Fingerprint(cityhasher::hash(text.source)),
            blueprint_fingerprint: scene_fingerprint(project, scene, text, effects),
            motion_blur: project.canvas_of(scene).motion_blur(),
            has_hold: scene.hold.is_some(),
            ..Motion::default()
        };
        Self {
            instances_baked: 0,
            sources,
            motion,
            library_indices: HashMap::new(),
            effect_indices: HashMap::new(),
            pages: Vec::new(),
            memory: effects.memory,
        }
    }

    /// `starts` has each page's first glyph. Fails only past the limit on memory.
    pub fn bake_pages(
        &mut self,
        starts: &[u32],
        cache: &mut BakeCache,
        warnings: &mut Vec<Problem>,
    ) -> Result<(), Problem> {
        let effects = self.sources.effects;
        let whole_text_instances = starts.len().saturating_mul(effects.whole_text.len());
        self.memory.add(whole_text_instances.saturating_mul(INSTANCE_BYTES))?;
        let mut not_begun = &effects.ranged[..];
        let mut open: Vec<&RangedEffect> = Vec::new();
        for text in split_into_pages(&self.sources.text.parsed, starts) {
            let page = text.glyphs.clone();
            let (begun, later) = not_begun.split_at(not_begun.partition_point(|ranged| ranged.glyphs.start < page.end));
            not_begun = later;
            open.retain(|ranged| ranged.glyphs.end > page.start);
            open.extend(begun);

            self.memory.add(open.len() * INSTANCE_BYTES)?;
            let mut instances = Vec::with_capacity(effects.whole_text.len() + open.len());
            if !page.is_empty() {
                for effect in &effects.whole_text {
                    instances.push(self.bake_instance(effect, page.clone(), InstanceOrigin::Scene, cache, warnings)?);
                }
            }
            for RangedEffect { glyphs, effect } in &open {
                let on_page = glyphs.start.max(page.start)..glyphs.end.min(page.end);
                if !on_page.is_empty() {
                    instances.push(self.bake_instance(effect, on_page, InstanceOrigin::Tag, cache, warnings)?);
                }
            }
            if self.sources.scene.reveal.is_some() || !text.marks.is_empty() {
                let paced_glyphs: usize = instances.iter().map(|one| one.instance.glyphs.len()).sum();
                self.memory.add(paced_glyphs * size_of::<f64>())?;
            }
            let spoken = self.bake_spoken(&page, cache, warnings)?;
            self.pages.push(PagePlan {
                text,
                instances,
                spoken,
            });
        }
        Ok(())
    }

    fn bake_spoken(
        &mut self,
        page: &Range<usize>,
        cache: &mut BakeCache,
        warnings: &mut Vec<Problem>,
    ) -> Result<Vec<(SaidWord, PendingInstance)>, Problem> {
        let MotionSources { facts, effects, .. } = self.sources;
        let Some(effect) = &effects.spoken else {
            return Ok(Vec::new());
        };
        let mut spoken = Vec::new();
        for word in facts.said_words.iter().filter(|word| page.contains(&word.range.start)) {
            let range = word.range.start..word.range.end.min(page.end);
            let instance = self.bake_instance(effect, range.clone(), InstanceOrigin::Tag, cache, warnings)?;
            spoken.push((SaidWord { range, ..*word }, instance));
        }
        Ok(spoken)
    }

    /// Adds what follows the words, once the pages have their times. It changes none of those.
    fn add_spoken(&mut self) {
        let Some(effect) = &self.sources.effects.spoken else {
            return;
        };
        let mut words = Vec::new();
        let mut page_start = 0.0;
        for (plan, page) in self.pages.iter().zip(&mut self.motion.pages) {
            for (word, pending) in &plan.spoken {
                let times = Interval::new(word.times.start - page_start, word.times.end - page_start);
                let mut instance = pending.instance.clone();
                follow_word(&mut instance, &pending.baked, times);
                page.instances.push(instance);
                words.push(SaidWord { times, ..word.clone() });
            }
            page.instances.sort_by_key(|instance| instance.glyphs.start);
            page_start += page.duration();
        }
        self.motion.word_mark = word_mark(effect, &words, self.sources.facts);
    }

    /// Pages share a voice by their glyphs, and only the first waits for it to begin.
    fn voice_of(&self, page: &PageText) -> Option<Interval> {
        let voice = self.sources.voice?;
        let share = page.glyphs.len() as f64 / self.sources.facts.glyphs.len().max(1) as f64;
        let start = if page.glyphs.start == 0 { voice.start } else { 0.0 };
        Some(Interval::new(start, start + voice.length() * share))
    }

    fn bake_instance(
        &mut self,
        effect: &ResolvedEffect,
        glyphs: Range<usize>,
        origin: InstanceOrigin,
        cache: &mut BakeCache,
        warnings: &mut Vec<Problem>,
    ) -> Result<PendingInstance, Problem> {
        let program = &effect.program;
        let facts = InstanceFacts::new(self.sources.facts, glyphs.clone());
        let key = instance_key(effect, &facts);
        let baked = cache.effect(key, glyphs.len() * program.layer_count, || {
            self.instances_baked += 1;
            let output = program.run(ProgramInput {
                facts: &facts,
                variables: &effect.variables,
            })?;
            Ok(BakedEffect::new(output, &program.library, glyphs.len()))
        })?;
        // Other letters get an effect of their own even where it is the same, as stored files have it.
        let key = (key, letters_hash(&facts));
        if !self.effect_indices.contains_key(&key) {
            self.memory.add(baked.held_bytes())?;
        }
        let effect_index = *self.effect_indices.entry(key).or_insert_with(|| {
            for warning in &baked.warnings {
                let problem = warning
                    .fault
                    .placed(&effect.blueprint_name, &warning.node)
                    .into_warning();
                warnings.push(in_own_file(self.sources.project, &effect.blueprint_name, problem));
            }
            self.motion.effects.push(baked.effect.clone());
            self.motion.effects.len() as u32 - 1
        });
        let library_index = *self.library_indices.entry(program.hash).or_insert_with(|| {
            self.motion.libraries.push(program.library.clone());
            self.motion.libraries.len() as u32 - 1
        });
        let instance = Instance {
            name: effect.name.clone(),
            library: library_index,
            effect: effect_index,
            glyphs: glyphs.start as u32..glyphs.end as u32,
            hide_before_start: effect.hide_first_frame,
            ..Instance::default()
        };
        Ok(PendingInstance {
            instance,
            baked,
            start: effect.start,
            plays_once: program.blueprint.once,
            origin,
        })
    }

    fn schedule(&self, plan: &PagePlan, tempo: f64, at_marks: AtMarks) -> ScheduledPage {
        let MotionSources { scene, text, facts, .. } = self.sources;
        let pace = Pace::new(&PaceRequest {
            text,
            reveal: scene.reveal.as_ref(),
            lines: &facts.lines,
            page: &plan.text,
            tempo,
            at_marks,
            voice: self.voice_of(&plan.text),
        });
        let scheduler = Scheduler {
            glyphs: plan.text.glyphs.clone(),
            pace: &pace,
            counts: &text.typography.counts,
            sequential: scene.sequential,
            hold: scene.hold,
            tempo,
        };
        scheduler.schedule(&plan.instances)
    }

    /// How much faster the intros and outros must run to keep to their share of `length`.
    fn tempo_to_fit(&self, length: FixedLength) -> f64 {
        let pages = self
            .pages
            .iter()
            .map(|plan| self.schedule(plan, 1.0, AtMarks::Ignored).page);
        let moving: f64 = pages.map(|page| page.intro_end + page.outro_length).sum();
        let room = length.seconds * length.moving_share;
        if moving > room { (moving / room).min(1e12) } else { 1.0 }
    }

    /// The motion, but for its glyphs and display text.
    pub fn finish(mut self, length: Option<FixedLength>, warnings: &mut TextWarnings) -> Motion {
        let tempo = length.map_or(1.0, |length| self.tempo_to_fit(length));
        let mut revealed = Vec::with_capacity(self.sources.facts.glyphs.len());
        for plan in &self.pages {
            let mut scheduled = self.schedule(plan, tempo, AtMarks::Kept);
            if let Some(reveal) = &self.sources.scene.reveal {
                let typing = Typing {
                    reveal,
                    glyphs: self.sources.facts.glyphs,
                    seed: self.sources.scene.seed,
                };
                typing.add_sounds(&mut scheduled.page, &scheduled.revealed);
            }
            warn_of_idle_pauses(&plan.text, &scheduled, warnings);
            self.motion.hides_unrevealed |= scheduled.has_reveal;
            revealed.extend(scheduled.revealed);
            self.motion.counts.extend(scheduled.counts);
            self.motion.pages.push(scheduled.page);
        }
        if self.sources.scene.reveal.is_none() {
            warn_of_idle_speeds(self.sources.text, warnings);
        }
        if let Some(length) = length {
            hold_to_fit(&mut self.motion.pages, length.seconds);
        }
        self.add_spoken();
        Motion {
            revealed: Column::from_fn(revealed.len(), |glyph| revealed[glyph]),
            tempo,
            ..self.motion
        }
    }
}

fn playback(play: &Play) -> Playback {
    Playback {
        mode: play.mode,
        speed: play.speed.unwrap_or(play.mode.usual_speed()),
        max_loops: play.max_loops.clamp(0, i64::from(u32::MAX)) as u32,
        wait: play.wait,
    }
}

/// Gives each page the same hold, so that together they last `seconds`.
fn hold_to_fit(pages: &mut [Page], seconds: f64) {
    let without_holds: f64 = pages.iter().map(|page| page.settle + page.outro_length).sum();
    let hold = (seconds - without_holds) / pages.len() as f64;
    for page in pages {
        page.outro_start = (page.settle + hold).max(0.0);
        page.settle = page.settle.min(page.outro_start);
        page.intro_end = page.intro_end.min(page.outro_start);
    }
}

fn warn_of_idle_pauses(page: &PageText, scheduled: &ScheduledPage, warnings: &mut TextWarnings) {
    if scheduled.has_reveal {
        return;
    }
    for mark in page.marks.iter().filter(|mark| matches!(mark.kind, MarkKind::Pause(_))) {
        let ends_page = mark.glyph >= page.glyphs.end;
        let moves_a_glyph = scheduled.last_moved.is_some_and(|last| mark.glyph <= last);
        if !ends_page && !moves_a_glyph {
            warnings.add(mark.span.clone(), ProblemKind::NoEffect, || {
                "this pause moves nothing; give the scene a reveal or an intro".to_owned()
            });
        }
    }
}

fn warn_of_idle_speeds(text: &StyledText<'_>, warnings: &mut TextWarnings) {
    for node in &text.parsed.nodes {
        if node.stylings.iter().any(|styling| matches!(styling, Styling::Speed(_))) {
            warnings.add(node.span.clone(), ProblemKind::NoEffect, || {
                "<speed> does nothing without a reveal; give the scene one".to_owned()
            });
        }
    }
}
