//! A scene whose items have their parts, boxes and times.
//!
//! The next bake starts from it, and places again only the items that an edit reaches. So an item holds all that the
//! whole scene asks of it, and one that has not changed is passed with no look at its fields or its part.

use std::sync::Arc;

use super::boxes::PlacedBox;
use super::item_file::ItemFile;
use super::kept::BakedKeys;
use super::links::{ItemList, Links, has_same_links};
use super::part::Part;
use super::tally::PartSize;
use super::timing::{ItemSpan, TimedItem, in_time_order, markers_of, shot_of, with_shot};
use crate::bake::hash::hash_of;
use crate::project::{ResolvedCanvas, Scene, SharedItem};
use crate::runtime::{Artwork, Interval, ItemClip, ItemTiming, Marker, Motion, Problem, Rect, TIME_EPSILON};

pub(super) struct PlacedScene {
    pub canvas: ResolvedCanvas,
    /// Bottom first. The scene's own text is the last.
    pub items: Vec<PlacedItem>,
    pub main: Option<usize>,
    /// The main text, or an empty one in its place.
    pub main_part: Arc<Part>,
    /// The main text's, with the timing and markers of the whole scene.
    pub motion: Motion,
    pub arrangement: Arrangement,
}

pub(super) struct PlacedItem {
    pub part: Arc<Part>,
    /// The part's.
    pub artwork: Option<Arc<Artwork>>,
    pub size: PartSize,
    pub area: Rect,
    pub timed: TimedItem,
    pub keys: Option<BakedKeys>,
    /// Another item is given by its place in the scene.
    pub clip: ItemClip,
    pub hidden: bool,
    pub inner: Option<Box<PlacedScene>>,
    pub file: Option<Box<PlacedFile>>,
    /// Whether it plays a scene or a file, or follows a voice.
    pub depends_on_more: bool,
    /// The markers that it adds to its scene's.
    pub events: Vec<Marker>,
    pub warnings: Vec<Problem>,
    /// Of its part, and of where and when that is.
    pub fingerprint: u64,
}

/// What a sound, video or captions item plays.
pub(super) struct PlacedFile {
    pub item: SharedItem,
    pub opened: ItemFile,
    pub cues: Option<PlacedCues>,
}

pub(super) struct PlacedCues {
    /// Their times count from the start of the captions item.
    pub items: Vec<PlacedItem>,
    /// The times for which these are all that is on screen.
    pub complete: Interval,
}

/// How a scene's items stand to each other, in space and time. Its lists are in the items' order.
pub(super) struct Arrangement {
    /// What it was worked out from.
    written: Vec<SharedItem>,
    pub main_item: Option<usize>,
    pub links: Links,
    pub spans: Vec<ItemSpan>,
    pub boxes: Vec<PlacedBox>,
}

impl Arrangement {
    /// Its spans and boxes are still to be worked out.
    pub fn new(list: ItemList<'_>, main_item: Option<usize>) -> Result<Self, Problem> {
        Ok(Self {
            written: list.items.to_vec(),
            main_item,
            links: Links::new(list)?,
            spans: vec![ItemSpan::default(); list.items.len()],
            boxes: vec![PlacedBox::default(); list.items.len()],
        })
    }

    /// Takes over `items`, and says of each whether it was edited. None if they are linked in another way.
    pub fn follow(&mut self, items: &[SharedItem]) -> Option<Vec<bool>> {
        if items.len() != self.written.len() {
            return None;
        }
        let mut edited = vec![false; items.len()];
        for (index, (written, item)) in self.written.iter_mut().zip(items).enumerate() {
            if written.is_shared_with(item) {
                continue;
            }
            if !has_same_links(written, item) {
                return None;
            }
            *written = item.clone();
            edited[index] = true;
        }
        Some(edited)
    }
}

impl PlacedItem {
    pub fn of_cue(part: Arc<Part>, area: Rect, times: Interval, warnings: Vec<Problem>) -> Self {
        let outro_length = part.outro_length();
        let timing = ItemTiming {
            start: times.start,
            end: Some(times.end),
            leave: 0.0,
            outro_length,
            leaving_length: outro_length,
        };
        Self {
            fingerprint: hash_of(&(part.fingerprint, timing)),
            artwork: part.typeset.as_ref().map(|typeset| typeset.artwork.clone()),
            size: PartSize::of(&part),
            timed: TimedItem::new(timing, &part.motion, 0.0, false),
            part,
            area,
            keys: None,
            clip: ItemClip::Nothing,
            hidden: false,
            inner: None,
            file: None,
            depends_on_more: false,
            events: Vec::new(),
            warnings,
        }
    }

    pub fn cues(&self) -> Option<&[PlacedItem]> {
        Some(&self.file.as_ref()?.cues.as_ref()?.items)
    }

    /// Those of its scene, or its cues.
    pub fn items_inside(&self) -> Option<&[PlacedItem]> {
        self.inner.as_ref().map(|inner| &inner.items[..]).or(self.cues())
    }
}

impl PlacedScene {
    /// None for a scene in which nothing happens, which stays as a picture would.
    pub fn length(&self) -> Option<f64> {
        Some(self.motion.duration()).filter(|seconds| *seconds > TIME_EPSILON)
    }

    /// The most seconds that its items need to go.
    pub fn leaving_length(&self) -> f64 {
        let timings = self.items.iter().map(|item| item.timed.timing);
        timings
            .map(|timing| timing.leave + timing.leaving_length)
            .fold(0.0, f64::max)
    }
}

pub(super) fn scene_motion(scene: &Scene, items: &[PlacedItem], main_part: &Part) -> Motion {
    let mut markers = markers_of(scene);
    let mut timed = Vec::with_capacity(items.len());
    for item in items {
        markers.extend(item.events.iter().cloned());
        timed.push(&item.timed);
    }
    let motion = Motion {
        markers: in_time_order(markers),
        ..Motion::clone(&main_part.motion)
    };
    with_shot(motion, shot_of(&timed, scene.hold))
}
