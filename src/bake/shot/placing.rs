//! Bakes one item whose box and times are known.

use super::boxes::PlacedBox;
use super::captions::CaptionsJob;
use super::item_file::{FileContent, ItemFile};
use super::kept::KeptItem;
use super::links::ItemLinks;
use super::part::{PartJob, PartTerms};
use super::placed::{PlacedFile, PlacedItem, PlacedScene};
use super::review::{idle_fields, idle_placing};
use super::scene_use::SceneUse;
use super::tally::PartSize;
use super::timing::{ItemSpan, TimedItem, events_of};
use crate::bake::hash::hash_of;
use crate::bake::text_baker::TextBaker;
use crate::files::IS_SMALL_BAKER;
use crate::project::{Project, SharedItem};
use crate::runtime::{Interval, ItemTiming, Motion, Point, Problem, ProblemKind};

pub(super) struct Placing<'a> {
    pub item: &'a SharedItem,
    /// None for the scene's own text.
    pub index: Option<usize>,
    pub is_main: bool,
    pub links: &'a ItemLinks,
    pub own_box: PlacedBox,
    pub span: ItemSpan,
    pub inner: Option<Box<PlacedScene>>,
    pub file: Option<&'a ItemFile>,
    /// The scene times in which the voice of its reveal speaks.
    pub voice: Option<Interval>,
}

impl Placing<'_> {
    pub fn place(
        self,
        project: &Project,
        texts: &mut TextBaker,
        used: SceneUse<'_>,
        kept: &mut KeptItem,
    ) -> Result<PlacedItem, Problem> {
        let Self {
            item,
            is_main,
            own_box,
            span,
            ..
        } = self;
        let job = PartJob {
            project,
            surroundings: used.surroundings,
            options: used.options,
            item,
            terms: self.terms(),
            speech: if is_main { used.options.speech.clone() } else { None },
        };
        let part = kept.part(texts, &job)?;
        let file = self.place_file(&job, texts, used, kept)?;
        let mut warnings = self.own_warnings(&job, used);
        warnings.extend_from_slice(&part.warnings);

        let outro_length = part.outro_length();
        let cues = file.iter().flat_map(|file| &file.cues).flat_map(|cues| &cues.items);
        let inner_leaving = self.inner.as_deref().map_or(0.0, PlacedScene::leaving_length);
        let timing = ItemTiming {
            start: span.start,
            end: span.end,
            leave: item.leave,
            outro_length,
            leaving_length: cues
                .map(|cue| cue.part.outro_length())
                .fold(outro_length.max(inner_leaving), f64::max),
        };
        let keys = kept.keys(&item.keys.0);
        let inner_motion = self.inner.as_ref().map(|inner| &inner.motion);
        let keys_length = keys.as_ref().map_or(0.0, |keys| keys.curves.length);
        let other_settle = inner_motion.map_or(0.0, Motion::settle_time).max(keys_length);
        // A plate around nothing is no plate.
        let hidden = item.hidden || (item.guide && !used.options.shows_guides) || own_box.held.is_none();
        let mut events = Vec::new();
        if !is_main {
            events = events_of(inner_motion.unwrap_or(&part.motion), timing);
            events.retain(|event| event.sound.is_none() || !hidden);
        }

        let area = own_box.area.to_rect();
        let clip = self.links.clip(item);
        let keys_hash = keys.as_ref().map(|keys| keys.hash);
        let has_voice = item.reveal.as_ref().is_some_and(|reveal| reveal.voice.is_some());
        Ok(PlacedItem {
            fingerprint: hash_of(&(part.fingerprint, area, timing, keys_hash, clip, hidden)),
            artwork: part.typeset.as_ref().map(|typeset| typeset.artwork.clone()),
            size: PartSize::of(&part),
            timed: TimedItem::new(timing, &part.motion, other_settle, is_main),
            depends_on_more: self.inner.is_some() || file.is_some() || has_voice,
            part,
            area,
            keys,
            clip,
            hidden,
            inner: self.inner,
            file,
            events,
            warnings,
        })
    }

    fn terms(&self) -> PartTerms {
        let from_start = |time: f64| (time - self.span.start).max(0.0);
        PartTerms {
            size: self.own_box.area.size(),
            length: self.span.length(),
            is_main: self.is_main,
            index: self.index,
            voice: self
                .voice
                .map(|voice| Interval::new(from_start(voice.start), from_start(voice.end))),
            video_size: match self.file.map(|file| &file.content) {
                Some(FileContent::Video(_, info)) => Some(Point::from(info.size)),
                _ => None,
            },
        }
    }

    fn place_file(
        &self,
        job: &PartJob<'_>,
        texts: &mut TextBaker,
        used: SceneUse<'_>,
        kept: &mut KeptItem,
    ) -> Result<Option<Box<PlacedFile>>, Problem> {
        let Some(opened) = self.file else { return Ok(None) };
        let mut cues = None;
        if !IS_SMALL_BAKER && let FileContent::Captions(pages) = &opened.content {
            let captions = CaptionsJob {
                holder: job,
                pages,
                near: used.time.map(|time| time - self.span.start),
                length: self.span.length().map_or(opened.length, |length| length.seconds),
            };
            cues = Some(captions.bake(texts, &mut kept.cues)?);
        }
        Ok(Some(Box::new(PlacedFile {
            item: self.item.clone(),
            opened: opened.clone(),
            cues,
        })))
    }

    fn own_warnings(&self, job: &PartJob<'_>, used: SceneUse<'_>) -> Vec<Problem> {
        let Some(index) = self.index else { return Vec::new() };
        let list = used.item_list();
        let mut warnings = Vec::new();
        idle_placing(list, index, self.is_main, &mut warnings);
        warnings.extend(idle_fields(self.item, index, &job.own_options()));
        if let Some(file) = self.file {
            warnings.extend_from_slice(&file.warnings);
            if file.length == 0.0 && self.item.from > 0.0 {
                let complaint = "skips all of its file; give it an earlier \"from\"";
                warnings.push(
                    list.error(ProblemKind::NoEffect, index, "from", complaint)
                        .into_warning(),
                );
            }
        }
        warnings
    }
}
