//! The scene with what the pointer is on tried on it. It has a bake and a clock of its own, so the preview is untouched.

use std::ops::Range;
use std::sync::Arc;
use std::time::Duration;

use egui::Context;

use super::item_bars::ItemBars;
use super::queue::BakeQueue;
use super::request::PreviewRequest;
use super::schedule::{TimedPage, TimedText};
use super::source::PreviewSource;
use crate::bake::SceneMedia;
use crate::editor::state::fonts::SharedFonts;
use crate::editor::state::letter_cache::TextAddress;
use crate::editor::state::offer::Offer;
use crate::editor::state::selection::Selection;
use crate::project::edits::effects::Joining;
use crate::project::edits::timing;
use crate::project::{Project, Scene, same_name};
use crate::runtime::{Baked, Frame, Interval, Stage};

/// Seconds with the pointer still, after which a trial stands still too, so that an idle editor draws nothing.
pub(in crate::editor::state) const LONGEST_TRIAL: f64 = 12.0;
/// Seconds on the first frame of what plays, and on its last.
const REST_BEFORE: f64 = 0.15;
const REST_AFTER: f64 = 0.6;
/// A page's very end is already the next page.
const JUST_BEFORE: f64 = 1e-4;

pub(crate) struct Trial {
    ctx: Context,
    queue: BakeQueue,
    /// What the pointer is on in this frame.
    offered: Option<Offer>,
    dismissed: Option<Offer>,
    terms: Option<TrialTerms>,
    /// What is being baked.
    awaited: Option<TrialPlan>,
    shown: Option<ShownTrial>,
}

/// All that a trial is made from.
pub(in crate::editor::state) struct TrialTerms {
    pub offer: Offer,
    pub joining: Joining,
    pub project: Arc<Project>,
    pub address: TextAddress,
    pub selected: Range<usize>,
}

impl PartialEq for TrialTerms {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.project, &other.project)
            && self.offer == other.offer
            && self.joining == other.joining
            && self.address == other.address
            && self.selected == other.selected
    }
}

/// What to bake, and where in it to look.
pub(in crate::editor::state) struct TrialPlan {
    pub title: String,
    /// With the offer tried on it.
    pub project: Arc<Project>,
    /// The row of a string table that stands in for the scene.
    pub table_row: Option<Scene>,
    pub scene: usize,
    /// None for the scene's own text.
    pub item: Option<usize>,
    /// The first selected one.
    pub glyph: Option<usize>,
    /// The page to show where no glyph is selected.
    pub page: usize,
    /// The effect whose part to play. With none the text stands still.
    pub effect: Option<String>,
    /// In scene time. Captions are tried on the cue that is there.
    pub playhead: f64,
}

impl TrialPlan {
    /// The scene time whose cues are baked.
    fn captions_time(&self) -> f64 {
        let items = self
            .project
            .scenes
            .get(self.scene)
            .map_or(&[][..], |scene| &scene.items);
        match self.item.filter(|index| *index < items.len()) {
            Some(index) if items[index].captions.is_some() => self.playhead,
            Some(index) => timing::spans(items, |_| None)[index].start,
            None => 0.0,
        }
    }

    /// For captions, the times of the cue at the playhead, else of the next or the last.
    fn cue_times(&self, baked: &Baked) -> Option<Interval> {
        let index = self.item?;
        self.project
            .scenes
            .get(self.scene)?
            .items
            .get(index)?
            .captions
            .as_ref()?;
        let items = baked.items.as_ref()?;
        let holder = items.own().get(index)?;
        let places = &holder.scene.as_ref()?.items;
        let start = holder.timing.start;
        let cues = items.all[places.start as usize..places.end as usize].iter();
        let mut times = cues.filter_map(|cue| Some(Interval::new(start + cue.timing.start, start + cue.timing.end?)));
        let last = times.clone().next_back();
        times.find(|times| times.end > self.playhead).or(last)
    }
}

pub(crate) struct ShownTrial {
    pub title: String,
    pub baked: Baked,
    pub media: Arc<SceneMedia>,
    /// A scene time at which the text can be read.
    settled: f64,
    /// The scene times that play over and over.
    part: Option<Interval>,
    /// When it began, on the window's clock.
    since: f64,
}

impl Trial {
    pub fn new(ctx: &Context, bake_timeout: Duration) -> Self {
        Self {
            ctx: ctx.clone(),
            queue: BakeQueue::new(ctx, bake_timeout),
            offered: None,
            dismissed: None,
            terms: None,
            awaited: None,
            shown: None,
        }
    }

    /// Call it on each frame in which the pointer is on something.
    pub fn offer(&mut self, offer: Offer) {
        self.offered = Some(offer);
    }

    /// What the viewport shows in place of the preview.
    pub fn shown(&self) -> Option<&ShownTrial> {
        self.shown.as_ref()
    }

    /// Ends the trial of the gallery's card that the pointer is on, until the pointer has left that.
    pub(in crate::editor::state) fn dismiss_card(&mut self) {
        self.dismissed = self.offered.clone().filter(|offer| !matches!(offer, Offer::Setting(_)));
    }

    pub(in crate::editor::state) fn take_offer(&mut self) -> Option<Offer> {
        let offered = self.offered.take();
        self.dismissed.take_if(|dismissed| offered.as_ref() != Some(dismissed));
        if self.dismissed.is_some() { None } else { offered }
    }

    pub(in crate::editor::state) fn is_on(&self, terms: Option<&TrialTerms>) -> bool {
        self.terms.as_ref() == terms
    }

    /// The last trial stays in sight until this one is baked. With no plan it ends at once.
    pub(in crate::editor::state) fn start(
        &mut self,
        terms: Option<TrialTerms>,
        plan: Option<TrialPlan>,
        selection: &Selection,
        fonts: &SharedFonts,
    ) {
        self.terms = terms;
        self.queue.forget_project();
        if let Some(plan) = &plan {
            let request = PreviewRequest::new(&PreviewSource::Scene, selection, fonts, plan.table_row.clone());
            self.queue.ask(&plan.project, request.near(plan.captions_time()));
            self.queue.hurry();
        } else if self.shown.take().is_some() {
            self.ctx.request_repaint();
        }
        self.awaited = plan;
    }

    pub(in crate::editor::state) fn update(&mut self) {
        if self.awaited.is_some()
            && let Some(result) = self.queue.finished().or_else(|| self.queue.start_if_due(&self.ctx))
            && let Some(plan) = self.awaited.take()
        {
            self.shown = result
                .baked
                .map(|baked| ShownTrial::new(plan, baked, result.media, self.ctx.time()));
            self.ctx.request_repaint();
        }
        if self.shown().is_some_and(|shown| shown.moving_part(&self.ctx).is_some()) {
            self.ctx.request_repaint();
        }
    }
}

impl ShownTrial {
    fn new(plan: TrialPlan, baked: Baked, media: Arc<SceneMedia>, now: f64) -> Self {
        let bars = ItemBars::of_bake(
            plan.project.clone(),
            plan.scene,
            Some(baked.clone()),
            media.clone(),
            false,
        );
        let text = bars.and_then(|bars| bars.text_of(plan.item));
        let mut shown = Self {
            title: plan.title.clone(),
            settled: baked.motion.first_settle_time(),
            baked,
            media,
            part: None,
            since: now,
        };
        if let Some(cue) = plan.cue_times(&shown.baked) {
            shown.settled = cue.start.midpoint(cue.end);
            shown.part = plan.effect.is_some().then_some(cue);
        } else if let Some(text) = &text
            && let Some(page) = page_to_show(text, &plan)
        {
            let latest = page.outro_start.min(page.end() - JUST_BEFORE);
            shown.settled = (page.start + page.page.settle).min(latest).max(page.start);
            shown.part = part_to_play(text, &page, &plan);
        }
        shown
    }

    fn moving_part(&self, ctx: &Context) -> Option<Interval> {
        let still_for = f64::from(ctx.input(|input| input.pointer.time_since_last_movement()));
        let is_idle = still_for.min(ctx.time() - self.since) >= LONGEST_TRIAL;
        if is_idle { None } else { self.part }
    }

    /// The scene time that is on show.
    pub fn time(&self, ctx: &Context) -> f64 {
        let Some(part) = self.moving_part(ctx) else {
            return self.settled;
        };
        let in_round = (ctx.time() - self.since) % (REST_BEFORE + part.length() + REST_AFTER);
        part.start + (in_round - REST_BEFORE).min(part.length() - JUST_BEFORE).max(0.0)
    }

    pub fn frame(&self, ctx: &Context) -> Frame {
        self.baked.frame_at(self.time(ctx))
    }
}

fn page_to_show<'a>(text: &'a TimedText, plan: &TrialPlan) -> Option<TimedPage<'a>> {
    let with_glyph = |glyph: usize| text.pages().find(|timed| timed.page.glyph_range().contains(&glyph));
    let page = plan.glyph.and_then(with_glyph).or_else(|| text.pages().nth(plan.page));
    page.or_else(|| text.pages().next())
}

/// The first stage of the tried effect.
fn part_to_play(text: &TimedText, page: &TimedPage<'_>, plan: &TrialPlan) -> Option<Interval> {
    let effect = plan.effect.as_ref()?;
    let mut instances = page
        .page
        .instances
        .iter()
        .filter(|instance| same_name(&instance.name, effect));
    let is_on_glyph = |glyphs: &Range<u32>| plan.glyph.is_some_and(|glyph| glyphs.contains(&(glyph as u32)));
    let on_glyph = instances.clone().rfind(|instance| is_on_glyph(&instance.glyphs));
    let instance = on_glyph.or_else(|| instances.next())?;
    let first = *text.effect_stages(page, instance).first()?;
    let part = if first.is_endless {
        Interval::new(first.times.start.max(page.start + page.page.settle), page.outro_start)
    } else if first.stage == Stage::Outro {
        first.times
    } else {
        let revealed = page.start + text.motion.revealed.at(instance.glyphs.start as usize);
        Interval::new(first.times.start.max(revealed), first.times.end)
    };
    (part.length() > 0.0).then_some(part)
}
