//! What is kept of a scene's items from one bake to the next, by their places in it.

use std::collections::HashMap;
use std::sync::Arc;

use super::part::{Part, PartJob, PartTerms};
use crate::bake::hash::hash_of;
use crate::bake::text_baker::TextBaker;
use crate::bake::{BakeOptions, Speech};
use crate::content::CuePages;
use crate::project::{Animation, Scene, SharedItem};
use crate::runtime::{CurveSet, Problem};

#[derive(Default)]
pub(super) struct KeptScene {
    /// What the parts were baked under.
    surroundings: Scene,
    options: BakeOptions,
    pub items: Vec<KeptItem>,
}

#[derive(Default)]
pub(super) struct KeptItem {
    part: Option<KeptPart>,
    keys: Option<KeptKeys>,
    /// For a scene item.
    pub inner: Option<Box<KeptScene>>,
    /// For a captions item: its pages, and those of them that were baked, by their places.
    pub pages: Option<Arc<CuePages>>,
    pub cues: HashMap<usize, KeptItem>,
}

struct KeptPart {
    item: SharedItem,
    terms: PartTerms,
    speech: Option<Arc<Speech>>,
    /// A stale part is still held, so that its layout is there to be found again.
    is_stale: bool,
    part: Arc<Part>,
}

struct KeptKeys {
    written: Animation,
    baked: BakedKeys,
}

#[derive(Clone)]
pub(super) struct BakedKeys {
    pub curves: Arc<CurveSet>,
    pub hash: u64,
}

impl KeptScene {
    /// Makes ready for a bake of `count` items. Returns whether it is under the same terms as the last.
    pub fn follow(&mut self, surroundings: &Scene, options: &BakeOptions, count: usize) -> bool {
        let is_same = self.surroundings == *surroundings && self.options == *options;
        if !is_same {
            self.surroundings = surroundings.clone();
            self.options = options.clone();
            self.mark_stale();
        }
        self.items.resize_with(count, KeptItem::default);
        is_same
    }

    pub fn mark_stale(&mut self) {
        self.items.iter_mut().for_each(KeptItem::mark_stale);
    }
}

impl KeptItem {
    fn mark_stale(&mut self) {
        if let Some(part) = &mut self.part {
            part.is_stale = true;
        }
        if let Some(inner) = &mut self.inner {
            inner.mark_stale();
        }
        self.cues.values_mut().for_each(Self::mark_stale);
    }

    pub fn part(&mut self, texts: &mut TextBaker, job: &PartJob<'_>) -> Result<Arc<Part>, Problem> {
        if let Some(kept) = &self.part
            && !kept.is_stale
            && kept.terms == job.terms
            && kept.speech == job.speech
            && kept.item.has_same_content(job.item)
        {
            return Ok(kept.part.clone());
        }
        let part = Arc::new(Part::bake(texts, job)?);
        self.part = Some(KeptPart {
            item: job.item.clone(),
            terms: job.terms,
            speech: job.speech.clone(),
            is_stale: false,
            part: part.clone(),
        });
        Ok(part)
    }

    /// None for an item with no keys.
    pub fn keys(&mut self, written: &Animation) -> Option<BakedKeys> {
        if written.channels.tracks.values().all(Vec::is_empty) {
            self.keys = None;
        } else if self.keys.as_ref().is_none_or(|kept| kept.written != *written) {
            let curves = written.curves();
            let baked = BakedKeys {
                hash: hash_of(&curves),
                curves: Arc::new(curves),
            };
            self.keys = Some(KeptKeys {
                written: written.clone(),
                baked,
            });
        }
        self.keys.as_ref().map(|kept| kept.baked.clone())
    }
}
