//! The cues of a captions item, each baked as a text item inside it.

use std::collections::HashMap;
use std::sync::Arc;

use super::kept::{BakedKeys, KeptItem};
use super::part::{PartJob, PartTerms};
use super::placed::{PlacedCues, PlacedItem};
use crate::bake::cue_stack::{CueBlock, MOST_CUES_AT_ONCE, stacked};
use crate::bake::hash::hash_of;
use crate::bake::motion::FixedLength;
use crate::bake::speech::Speech;
use crate::bake::text_baker::TextBaker;
use crate::content::{Cue, CuePages};
use crate::project::{EffectUse, Item, SharedItem, item_for_cue};
use crate::runtime::{
    Channel, Curve, CurvePoint, CurveSet, Interval, Place, Point, Problem, ProblemKind, Rect, SegmentShape,
    TIME_EPSILON, limits,
};

/// A bake near some time has so many cues that start before it, and so many after.
const CUES_BEFORE: usize = 2;
const CUES_AFTER: usize = 8;

pub(super) struct CaptionsJob<'a> {
    /// That of the captions item itself.
    pub holder: &'a PartJob<'a>,
    pub pages: &'a CuePages,
    /// Only the cues near this time are baked, which counts from the item's start. With none, all are.
    pub near: Option<f64>,
    /// The seconds that the item is on screen for.
    pub length: f64,
}

struct BakedCue {
    /// Its place among the pages.
    index: usize,
    placed: PlacedItem,
    block: CueBlock,
    /// Each place that it has while it is on screen, with the time from which it does.
    shifts: Vec<(f64, Point)>,
}

impl CaptionsJob<'_> {
    /// `kept` holds the cues of the last bake by their places, and is left with those of this one.
    pub fn bake(&self, texts: &mut TextBaker, kept: &mut HashMap<usize, KeptItem>) -> Result<PlacedCues, Problem> {
        let from = self.holder.item.from;
        let window = self.window();
        let shown = Interval::new(window.start.max(from), window.end.min(from + self.length));
        let indices = self.shown_pages(shown)?;
        kept.retain(|index, _| indices.binary_search(index).is_ok());
        let mut cues = Vec::new();
        for index in indices {
            cues.extend(self.bake_cue(texts, index, kept.entry(index).or_default())?);
        }
        self.stack(&mut cues, shown.start);
        Ok(PlacedCues {
            items: cues.into_iter().map(|cue| cue.into_item(from)).collect(),
            complete: Interval::new(window.start - from, window.end - from),
        })
    }

    /// The times of the file whose cues are baked.
    fn window(&self) -> Interval {
        let Some(near) = self.near else {
            return Interval::new(f64::NEG_INFINITY, f64::INFINITY);
        };
        let started = self.pages.started_by(near + self.holder.item.from);
        let start_of = |index: usize| (index < self.pages.len()).then(|| self.pages.times(index).start);
        let earlier = started.checked_sub(CUES_BEFORE).and_then(start_of);
        Interval::new(
            earlier.map_or(f64::NEG_INFINITY, |start| start - TIME_EPSILON),
            start_of(started + CUES_AFTER).unwrap_or(f64::INFINITY),
        )
    }

    fn shown_pages(&self, shown: Interval) -> Result<Vec<usize>, Problem> {
        if shown.length() <= 0.0 {
            return Ok(Vec::new());
        }
        let indices = self.pages.showing(shown);
        if self.near.is_some() {
            return Ok(indices.take(MOST_CUES_AT_ONCE + CUES_BEFORE + CUES_AFTER).collect());
        }
        let indices = Vec::from_iter(indices);
        let within_limit = limits::BAKED_CUES.check(indices.len() as u64);
        within_limit.map_err(|error| error.at(self.holder.own_options().path_of("captions")))?;
        Ok(indices)
    }

    /// None for one with no letters.
    fn bake_cue(&self, texts: &mut TextBaker, index: usize, kept: &mut KeptItem) -> Result<Option<BakedCue>, Problem> {
        let PartJob {
            project, item, terms, ..
        } = *self.holder;
        let mut cue = self.pages.cue(index);
        if cue.start < item.from {
            let mut rest = Cue::clone(&cue);
            rest.start = item.from;
            cue = Arc::new(rest);
        }
        let text: SharedItem = item_for_cue(project, item, &cue, self.holder.options.locale.as_deref()).into();
        let job = PartJob {
            item: &text,
            terms: PartTerms {
                length: Some(FixedLength::of_caption(cue.times().length())),
                ..terms
            },
            speech: item
                .spoken
                .as_ref()
                .map(|EffectUse(effect)| Speech::of_cue(project, &cue, effect)),
            ..*self.holder
        };
        let part = kept.part(texts, &job).map_err(|error| self.at_cue(error, &cue))?;
        let Some(typeset) = &part.typeset else { return Ok(None) };
        let style = project.style_of(&project.item_as_scene(self.holder.surroundings, &text));
        let Some(block) = CueBlock::new(&cue, &part.motion.glyphs, &typeset.layout, &style, terms.size) else {
            return Ok(None);
        };
        let mut warnings: Vec<Problem> = part
            .warnings
            .iter()
            .map(|warning| self.at_cue(warning.clone(), &cue))
            .collect();
        if typeset.overflows {
            let message = "this cue does not fit the box of its captions; show fewer words, or lower the size";
            warnings.push(self.in_file(Problem::warning(ProblemKind::Overflow, message), &cue));
        }
        let times = Interval::new(cue.start - item.from, cue.end - item.from);
        Ok(Some(BakedCue {
            index,
            placed: PlacedItem::of_cue(part, Rect::of_size(terms.size), times, warnings),
            block,
            shifts: Vec::new(),
        }))
    }

    /// A problem with a cue's text is the subtitle file's. Any other stays the project's.
    fn at_cue(&self, problem: Problem, cue: &Cue) -> Problem {
        match problem.place() {
            Place::Text { .. } => self.in_file(problem, cue),
            _ => problem,
        }
    }

    fn in_file(&self, problem: Problem, cue: &Cue) -> Problem {
        let Item { captions, .. } = &**self.holder.item;
        let path = self.holder.project.resolve(captions.as_deref().unwrap_or_default());
        problem.at(cue.place_in_file()).in_file(&path)
    }

    /// Notes where each cue stands, from `first_time` on, whenever one comes or goes.
    fn stack(&self, cues: &mut [BakedCue], first_time: f64) {
        let ends = cues.iter().map(|cue| self.pages.times(cue.index));
        let mut changes: Vec<f64> = ends
            .flat_map(|times| [times.start.max(first_time), times.end])
            .collect();
        changes.sort_by(f64::total_cmp);
        changes.dedup();
        for time in changes {
            let showing = self.pages.showing(Interval::new(time, time)).take(MOST_CUES_AT_ONCE);
            let place_of = |index: usize| cues.binary_search_by_key(&index, |cue| cue.index).ok();
            let places: Vec<usize> = showing.filter_map(place_of).collect();
            let blocks: Vec<CueBlock> = places.iter().map(|place| cues[*place].block).collect();
            for (place, shift) in places.into_iter().zip(stacked(&blocks)) {
                let shifts = &mut cues[place].shifts;
                if shifts.last().is_none_or(|(_, last)| *last != shift) {
                    shifts.push((time, shift));
                }
            }
        }
    }
}

impl BakedCue {
    /// Its box is at its first place, and keys take it to the others. `from` is the file's time at the item's start.
    fn into_item(self, from: f64) -> PlacedItem {
        let Self { mut placed, shifts, .. } = self;
        let Some(&(_, first)) = shifts.first() else {
            placed.hidden = true;
            return placed;
        };
        placed.area = placed.area.bounds().moved(first).to_rect();
        if shifts.len() > 1 {
            let start = from + placed.timed.timing.start;
            let point_of = |(time, shift): &(f64, Point)| CurvePoint {
                time: time - start,
                value: shift.y - first.y,
                shape: SegmentShape::Constant,
            };
            let points: Vec<CurvePoint> = shifts.iter().map(point_of).collect();
            let curves = CurveSet {
                length: points.last().map_or(0.0, |last| last.time),
                curves: vec![(Channel::TranslationY, Curve { points })],
            };
            placed.keys = Some(BakedKeys {
                hash: hash_of(&curves),
                curves: Arc::new(curves),
            });
        }
        placed
    }
}
