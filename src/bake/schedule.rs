//! When each instance of a page starts, how its glyphs are paced, and when the page settles.

use std::ops::Range;
use std::sync::Arc;

use super::arrivals::Arrivals;
use super::cache::BakedEffect;
use super::pace::Pace;
use crate::markup::WrittenCount;
use crate::project::Start;
use crate::runtime::{Column, Count, Instance, Page, Stop};

/// The least seconds between settling and an outro, where the scene gives no `hold`.
const LEAST_HOLD_BEFORE_OUTRO: f64 = 1.0;

/// A baked effect on its way into a page.
pub(super) struct PendingInstance {
    /// With its name, indices and range; its times are still to be filled.
    pub instance: Instance,
    pub baked: Arc<BakedEffect>,
    pub start: Start,
    /// Whether it starts when its glyphs have arrived.
    pub plays_once: bool,
    pub origin: InstanceOrigin,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum InstanceOrigin {
    /// The scene's list of effects.
    Scene,
    /// A tag or an anchor.
    Tag,
}

pub(super) struct ScheduledPage {
    pub page: Page,
    pub has_reveal: bool,
    /// When each of its glyphs is revealed.
    pub revealed: Vec<f64>,
    pub counts: Vec<Count>,
    /// The last glyph that a pause before it would move.
    pub last_moved: Option<usize>,
}

struct PlacedInstance<'a> {
    pending: &'a PendingInstance,
    /// With its times.
    instance: Instance,
    settle: f64,
}

pub(super) struct Scheduler<'a> {
    pub glyphs: Range<usize>,
    pub pace: &'a Pace,
    /// Those of the whole text.
    pub counts: &'a [WrittenCount],
    pub sequential: bool,
    pub hold: Option<f64>,
    pub tempo: f64,
}

impl PendingInstance {
    fn is_tag(&self) -> bool {
        self.origin == InstanceOrigin::Tag
    }
}

impl PlacedInstance<'_> {
    /// The last glyph that a pause before it would move. A tag moves as a whole with its first.
    fn last_moved(&self) -> Option<usize> {
        let glyphs = &self.instance.glyphs;
        let has_cue = |glyph: &usize| self.pending.baked.first_times.at(*glyph).is_some();
        let last_paced = if self.instance.paced {
            (0..glyphs.len()).rfind(has_cue)
        } else {
            None
        };
        let glyph = last_paced.or(self.pending.is_tag().then_some(0))?;
        Some(glyphs.start as usize + glyph)
    }
}

impl Scheduler<'_> {
    /// `pending` has the effects in list order, then the tags by first glyph, outermost first.
    pub fn schedule(&self, pending: &[PendingInstance]) -> ScheduledPage {
        if !pending.iter().any(|one| one.plays_once) {
            return self.finish(self.place_all(pending, None));
        }
        // An intro may come later in the list than an effect that waits for it, so a first pass finds them all.
        let mut arrivals = Arrivals::new(self.pace, &self.glyphs);
        self.place_all(pending, Some(&mut arrivals));
        self.finish(self.place_all(pending, Some(&mut arrivals)))
    }

    /// Each intro is noted in `arrivals`.
    fn place_all<'p>(
        &self,
        pending: &'p [PendingInstance],
        mut arrivals: Option<&mut Arrivals>,
    ) -> Vec<PlacedInstance<'p>> {
        let mut placed: Vec<PlacedInstance<'_>> = Vec::with_capacity(pending.len());
        // Both are indices into `placed`.
        let mut open: Vec<usize> = Vec::new();
        let mut last_outermost_tag: Option<usize> = None;
        for next in pending {
            while let Some(&outer) = open.last()
                && placed[outer].instance.glyphs.end < next.instance.glyphs.end
            {
                open.pop();
            }
            let is_outermost_tag = next.is_tag() && open.last().is_none_or(|outer| !placed[*outer].pending.is_tag());
            let follows = if is_outermost_tag && self.sequential {
                last_outermost_tag.map(|index| &placed[index])
            } else {
                None
            };
            // Only tags and `settled` effects depend on what is around them, and a list of effects may be long.
            let mut around = Vec::new();
            if next.is_tag() || next.start == Start::Settled {
                around.extend(open.iter().map(|outer| &placed[*outer]));
            }
            let instance = self.place(next, &around, follows, arrivals.as_deref());
            if let Some(arrivals) = &mut arrivals {
                self.note_intro(&instance, arrivals);
            }
            if is_outermost_tag {
                last_outermost_tag = Some(placed.len());
            }
            open.push(placed.len());
            placed.push(instance);
        }
        placed
    }

    /// An intro that waits for the others to settle comes after the text has arrived.
    fn note_intro(&self, placed: &PlacedInstance<'_>, arrivals: &mut Arrivals) {
        let PlacedInstance { pending, instance, .. } = placed;
        if !pending.baked.has_intro() || pending.plays_once || pending.start == Start::Settled {
            return;
        }
        let first = self.in_page(instance.glyphs.start);
        for glyph in 0..instance.glyphs.len() {
            if let Some(times) = pending.baked.first_times.at(glyph) {
                let end = instance.start + (times.end + instance.pacing.at(glyph)) / self.tempo;
                arrivals.put_off(first + glyph, end);
            }
        }
    }

    /// A glyph of the scene, numbered in the page.
    fn in_page(&self, glyph: u32) -> usize {
        glyph as usize - self.glyphs.start
    }

    /// How fast an effect's first stage runs.
    fn rate(&self, pending: &PendingInstance) -> f64 {
        if pending.baked.has_intro() { self.tempo } else { 1.0 }
    }

    /// The page time of the cue of an instance's intro, for its own glyph number.
    fn intro_cue(&self, placed: &PlacedInstance<'_>, glyph: usize) -> Option<f64> {
        let baked = &placed.pending.baked;
        if !baked.has_intro() {
            return None;
        }
        let cue = baked.first_times.at(glyph)?.start;
        Some(placed.instance.start + (cue + placed.instance.pacing.at(glyph)) / self.tempo)
    }

    /// When an instance starts if nothing else is said. A tag starts when its text appears.
    fn usual_start(
        &self,
        next: &PendingInstance,
        around: &[&PlacedInstance<'_>],
        follows: Option<&PlacedInstance<'_>>,
    ) -> f64 {
        if !next.is_tag() {
            return 0.0;
        }
        let glyphs = &next.instance.glyphs;
        let first = self.in_page(glyphs.start);
        if let Some(times) = &self.pace.reveal {
            return times[first];
        }
        let pauses = &self.pace.pauses;
        let mut start = pauses.at(first);
        for outer in around {
            let origin = outer.instance.glyphs.start;
            let cues = glyphs
                .clone()
                .filter_map(|glyph| self.intro_cue(outer, (glyph - origin) as usize));
            if let Some(first_cue) = cues.reduce(f64::min) {
                start = start.max(first_cue);
            }
            if outer.pending.is_tag() {
                start = start.max(outer.instance.start);
            }
        }
        if let Some(before) = follows {
            let last_before = self.in_page(before.instance.glyphs.end - 1);
            start = start.max(before.settle + pauses.at(first) - pauses.at(last_before));
        }
        start
    }

    /// What moves each glyph of the first stage to its reveal, or past the pauses before it.
    fn pacing(&self, next: &PendingInstance, usual_start: f64) -> Column<f64> {
        if next.start == Start::Settled {
            return Column::Same(0.0);
        }
        let first = self.in_page(next.instance.glyphs.start);
        let count = next.instance.glyphs.len();
        let rate = self.rate(next);
        if let Some(times) = &self.pace.reveal {
            return Column::from_fn(count, |glyph| match next.baked.first_times.at(glyph) {
                Some(own) => (times[first + glyph] - usual_start) * rate - own.start,
                None => 0.0,
            });
        }
        let pauses = &self.pace.pauses;
        let already_passed = if next.is_tag() { pauses.at(first) } else { 0.0 };
        Column::from_fn(count, |glyph| (pauses.at(first + glyph) - already_passed) * rate)
    }

    fn place<'p>(
        &self,
        next: &'p PendingInstance,
        around: &[&PlacedInstance<'_>],
        follows: Option<&PlacedInstance<'_>>,
        arrivals: Option<&Arrivals>,
    ) -> PlacedInstance<'p> {
        let mut usual_start = self.usual_start(next, around, follows);
        let pacing = match arrivals {
            Some(arrivals) if next.plays_once && next.start != Start::Settled => {
                let glyphs = &next.instance.glyphs;
                let times = arrivals.of(self.in_page(glyphs.start)..self.in_page(glyphs.end));
                usual_start = usual_start.max(times.at(0));
                times.map(|time| (time - usual_start).max(0.0) * self.rate(next))
            }
            _ => self.pacing(next, usual_start),
        };
        let start = match next.start {
            Start::Delay(delay) => usual_start + delay / self.tempo,
            Start::Settled => {
                let all_revealed = if self.pace.reveal.is_some() { self.pace.end } else { 0.0 };
                let settles = around.iter().map(|outer| outer.settle);
                settles.fold(usual_start.max(all_revealed), f64::max)
            }
        };
        let baked = &next.baked;
        let ends = baked
            .first_times
            .zip(&pacing, |times, shift| times.map_or(0.0, |times| times.end + shift));
        let latest_end = ends.values().iter().copied().fold(0.0, f64::max);
        let first_stage_end = start + latest_end / self.rate(next);
        let instance = Instance {
            start,
            default_start: if baked.has_intro() { first_stage_end } else { start },
            pacing,
            paced: next.start != Start::Settled,
            ..next.instance.clone()
        };
        PlacedInstance {
            pending: next,
            instance,
            settle: first_stage_end + baked.default_length,
        }
    }

    fn finish(&self, placed: Vec<PlacedInstance<'_>>) -> ScheduledPage {
        let effects = || placed.iter().map(|one| &one.pending.baked);
        let revealed = match &self.pace.reveal {
            Some(times) => times.clone(),
            None => self.revealed_by_intros(&placed),
        };
        let counts = self.timed_counts(&revealed);
        let count_ends = counts.iter().map(|count| count.start + count.duration);
        let text_end = count_ends.fold(self.pace.end, f64::max);
        let with_intro = placed.iter().filter(|one| one.pending.baked.has_intro());
        let intro_end = with_intro
            .map(|one| one.instance.default_start)
            .fold(text_end, f64::max);
        let settle = placed.iter().map(|one| one.settle).fold(text_end, f64::max);
        let longest_period = effects().map(|baked| baked.longest_period).fold(0.0, f64::max);
        let outro_length = effects().filter_map(|baked| baked.outro_length).reduce(f64::max);
        let least_hold = if outro_length.is_some() {
            LEAST_HOLD_BEFORE_OUTRO
        } else {
            0.0
        };
        let hold = self.hold.unwrap_or(longest_period.max(least_hold));
        let last_moved = placed.iter().filter_map(PlacedInstance::last_moved).max();
        let last_moved = last_moved.max(counts.last().map(|count| count.glyphs.start as usize));

        let mut stops = self.pace.stops.clone();
        if self.pace.reveal.is_none() {
            self.move_stops_with_glyphs(&mut stops, &revealed, settle);
        }
        let page = Page {
            glyphs: self.glyphs.start as u32..self.glyphs.end as u32,
            instances: placed.into_iter().map(|one| one.instance).collect(),
            stops,
            intro_end,
            settle,
            outro_start: settle + hold,
            outro_length: outro_length.unwrap_or(0.0) / self.tempo,
        };
        ScheduledPage {
            page,
            has_reveal: self.pace.reveal.is_some(),
            revealed,
            counts,
            last_moved,
        }
    }

    /// The page's counts. Each starts with the first of its glyphs to be revealed.
    fn timed_counts(&self, revealed: &[f64]) -> Vec<Count> {
        let first = self
            .counts
            .partition_point(|count| count.glyphs.start < self.glyphs.start);
        let on_page = self.counts[first..]
            .iter()
            .take_while(|count| count.glyphs.end <= self.glyphs.end);
        let timed = |count: &WrittenCount| {
            let glyphs = count.glyphs.start as u32..count.glyphs.end as u32;
            let times = &revealed[self.in_page(glyphs.start)..self.in_page(glyphs.end)];
            Count {
                glyphs,
                from: count.values.from as f64,
                to: count.values.to as f64,
                start: times.iter().copied().fold(f64::INFINITY, f64::min),
                duration: count.values.duration / self.tempo,
                ease: count.values.ease,
            }
        };
        on_page.map(timed).collect()
    }

    /// With no reveal, a glyph counts as revealed when its last intro starts on it.
    fn revealed_by_intros(&self, placed: &[PlacedInstance<'_>]) -> Vec<f64> {
        let mut revealed: Vec<f64> = (0..self.glyphs.len()).map(|glyph| self.pace.pauses.at(glyph)).collect();
        for one in placed.iter().filter(|one| one.pending.baked.has_intro()) {
            let glyphs = &one.instance.glyphs;
            let times = &mut revealed[self.in_page(glyphs.start)..self.in_page(glyphs.end)];
            for (glyph, time) in times.iter_mut().enumerate() {
                if let Some(cue) = self.intro_cue(one, glyph) {
                    *time = cue.max(*time);
                }
            }
        }
        revealed
    }

    /// Delays each stop by as much as the intros delay the glyph before it.
    fn move_stops_with_glyphs(&self, stops: &mut [Stop], revealed: &[f64], settle: f64) {
        for stop in stops {
            let Some(before) = self.in_page(stop.glyph).checked_sub(1) else {
                continue;
            };
            let delay = revealed[before] - self.pace.pauses.at(before);
            let latest = settle - stop.length();
            stop.time = (stop.time + delay).min(latest).max(0.0);
        }
    }
}
