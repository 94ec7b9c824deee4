//! A scene whose items have their parts, boxes and times.
//!
//! The next bake starts from it, and places again only the items that an edit reaches. So an item holds all that the
//! whole scene asks of it, and one that has not changed is passed with no look at its fields or its part.

use std::sync::Arc;

use super::boxes::PlacedBox;
use super::kept::BakedKeys;
use super::links::{ItemList, Links, has_same_links};
use super::part::Part;
use super::tally::PartSize;
use super::timing::{ItemSpan, TimedItem, in_time_order, markers_of, shot_of, with_shot};
use crate::project::{ResolvedCanvas, Scene, SharedItem};
use crate::runtime::{Artwork, ItemClip, Marker, Motion, Problem, Rect, TIME_EPSILON};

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
    /// The markers that it adds to its scene's.
    pub events: Vec<Marker>,
    pub warnings: Vec<Problem>,
    /// Of its part, and of where and when that is.
    pub fingerprint: u64,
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
