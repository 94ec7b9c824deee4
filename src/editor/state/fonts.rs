//! The fonts and images that the preview, the checker, exports, thumbnails and the Text panel all share.

use crate::bake::Baker;
use crate::files::Assets;
use crate::text::Shaper;

/// Clones share what has been read. Two are equal unless the files have been forgotten in between, so whatever keeps
/// a clone beside its work knows when that work is out of date.
#[derive(Clone, Default)]
pub(crate) struct SharedFonts {
    shaper: Shaper,
    generation: u64,
}

impl PartialEq for SharedFonts {
    fn eq(&self, other: &Self) -> bool {
        self.generation == other.generation
    }
}

impl SharedFonts {
    pub fn shaper(&self) -> Shaper {
        self.shaper.for_typing()
    }

    pub(super) fn baker(&self) -> Baker {
        Baker::new(Some(Box::new(self.shaper())))
    }

    /// Has every file read again, and everything baked again with no cache.
    pub(super) fn forget_files(&mut self) {
        self.shaper = Shaper::new();
        self.generation += 1;
    }

    /// For work that cannot wait for the watcher to report a change.
    pub(super) fn notice_changes(&self, assets: &Assets) {
        self.shaper.notice_changes(assets);
    }
}

/// A baker that a thread keeps from job to job, for its caches.
#[derive(Default)]
pub(super) struct KeptBaker {
    /// None before the first job.
    fonts: Option<SharedFonts>,
    pub baker: Baker,
}

impl KeptBaker {
    /// Starts afresh unless it already has these fonts. Returns whether it did.
    pub fn follow(&mut self, fonts: &SharedFonts) -> bool {
        if self.fonts.as_ref() == Some(fonts) {
            return false;
        }
        self.baker = fonts.baker();
        self.fonts = Some(fonts.clone());
        true
    }
}
