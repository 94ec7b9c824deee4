//! What a renderer drew last, so that the next frame on the same surface draws only what differs.
//!
//! A text whose glyphs are each drawn alone is compared channel by channel, and only the glyphs near a change get into the
//! draw list. Any other scene makes its whole list, which is compared with the last.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use super::Surface;
use super::area::PixelArea;
use super::damage::{Damage, area_of, key_of};
use crate::runtime::draw::{DrawEntry, DrawList, DrawListBuilder, Entries, Purpose, Shapes, View};
use crate::runtime::draw::{draws_glyphs_alone, find_changed_glyphs};
use crate::runtime::{Baked, Drawable, Frame, Matrix};

/// Where more than one in this many glyphs or entries have changed, drawing them all is as quick.
const FEW: usize = 3;

static NEXT_PICTURE_NUMBER: AtomicU64 = AtomicU64::new(0);

/// One frame of one scene.
#[derive(Clone, Copy)]
pub(super) struct Picture<'a> {
    pub baked: &'a Baked,
    pub scene: Drawable<'a>,
    pub frame: &'a Frame,
    pub view: View,
}

pub(super) struct History {
    /// The surface has this number for as long as it holds the picture.
    number: u64,
    baked: Baked,
    view: View,
    frame: Frame,
    /// The pixels that each of the frame's glyphs may have changed. Empty until they are needed.
    glyph_areas: Vec<PixelArea>,
    /// Whether the scene's builder holds the whole list of the frame.
    has_list: bool,
    /// It takes turns with the scene's builder.
    spare_builder: DrawListBuilder,
    /// Room for some glyphs' numbers.
    glyphs: Vec<usize>,
    damage: Damage,
}

impl History {
    pub fn new(picture: Picture<'_>) -> Self {
        Self {
            number: NEXT_PICTURE_NUMBER.fetch_add(1, Ordering::Relaxed),
            baked: picture.baked.clone(),
            view: picture.view,
            frame: picture.frame.clone(),
            glyph_areas: Vec::new(),
            has_list: true,
            spare_builder: DrawListBuilder::default(),
            glyphs: Vec::new(),
            damage: Damage::default(),
        }
    }

    /// Whether `surface` holds the last frame, and `picture` is another of the same scene.
    pub fn leads_to(&self, picture: Picture<'_>, surface: &Surface) -> bool {
        let Baked {
            motion,
            layout,
            artwork,
            items,
        } = &self.baked;
        let other = picture.baked;
        surface.picture_number == Some(self.number)
            && self.view == picture.view
            && Arc::ptr_eq(motion, &other.motion)
            && layout.as_ref().map(Arc::as_ptr) == other.layout.as_ref().map(Arc::as_ptr)
            && artwork.as_ref().map(Arc::as_ptr) == other.artwork.as_ref().map(Arc::as_ptr)
            && items.as_ref().map(Arc::as_ptr) == other.items.as_ref().map(Arc::as_ptr)
    }

    /// Notes that `surface` holds the last frame.
    pub fn sign(&mut self, surface: &mut Surface) {
        self.number = NEXT_PICTURE_NUMBER.fetch_add(1, Ordering::Relaxed);
        surface.picture_number = Some(self.number);
    }

    /// Goes on to the next frame, and leaves in `builder` a list to draw. Gives the windows to draw it in, or none if it
    /// is the whole list and all of it must be drawn.
    pub fn advance(
        &mut self,
        picture: Picture<'_>,
        builder: &mut DrawListBuilder,
        surface: &Surface,
    ) -> Option<&[PixelArea]> {
        let Picture { scene, frame, view, .. } = picture;
        let purpose = Purpose::Picture(surface.size());
        self.damage.clear();
        let is_partial = if draws_glyphs_alone(scene, &self.frame) && draws_glyphs_alone(scene, frame) {
            let most_changes = frame.glyphs().len() / FEW;
            let are_few = find_changed_glyphs(&self.frame, frame, most_changes, &mut self.glyphs);
            if are_few {
                self.list_changed_glyphs(picture, builder, surface);
            } else {
                self.glyph_areas.clear();
                builder.build(scene, frame, view, purpose);
            }
            self.has_list = !are_few;
            are_few
        } else {
            self.glyph_areas.clear();
            std::mem::swap(builder, &mut self.spare_builder);
            let new = builder.build(scene, frame, view, purpose);
            let old = self.spare_builder.list();
            let most_changes = (old.entry_count() + new.entry_count()) / FEW;
            let had_list = std::mem::replace(&mut self.has_list, true);
            had_list && self.damage.add_differences(old, new, surface.area(), most_changes)
        };
        self.frame.copy_looks_from(frame);
        is_partial.then_some(self.damage.windows())
    }

    /// Finds the damage that `self.glyphs` do, and builds the list of the glyphs that it touches.
    fn list_changed_glyphs(&mut self, picture: Picture<'_>, builder: &mut DrawListBuilder, surface: &Surface) {
        let Picture { scene, frame, view, .. } = picture;
        let purpose = Purpose::Picture(surface.size());
        let first = frame.glyphs().start;
        if self.glyphs.is_empty() && !self.has_list {
            return;
        }
        if self.glyph_areas.is_empty() {
            self.glyph_areas.resize(frame.glyphs().len(), PixelArea::EMPTY);
            self.add_glyph_areas(builder.list());
        }
        for glyph in &self.glyphs {
            let before = std::mem::take(&mut self.glyph_areas[glyph - first]);
            self.damage.add(before.within(&surface.area()));
        }
        self.add_glyph_areas(builder.build_glyphs(scene, frame, view, purpose, &self.glyphs));
        for glyph in &self.glyphs {
            self.damage.add(self.glyph_areas[glyph - first].within(&surface.area()));
        }

        let windows = self.damage.windows();
        let all = windows.iter().fold(PixelArea::EMPTY, |all, window| all.union(window));
        self.glyphs.clear();
        for (area, glyph) in self.glyph_areas.iter().zip(first..) {
            let is_level = area.rows.end > all.rows.start && area.rows.start < all.rows.end;
            if is_level && windows.iter().any(|window| window.meets(area)) {
                self.glyphs.push(glyph);
            }
        }
        builder.build_glyphs(scene, frame, view, purpose, &self.glyphs);
    }

    fn add_glyph_areas(&mut self, list: &DrawList) {
        self.add_entry_areas(list.entries(), list.shapes());
    }

    /// The groups that hold many glyphs of a text neither move nor blur them.
    fn add_entry_areas(&mut self, entries: Entries<'_>, shapes: &Shapes) {
        for entry in entries {
            if let Some(key) = key_of(entry) {
                let area = &mut self.glyph_areas[key.glyph as usize - self.frame.glyphs().start];
                *area = area.union(&area_of(entry, shapes, Matrix::IDENTITY));
            } else if let DrawEntry::Group(_, inside) = entry {
                self.add_entry_areas(inside, shapes);
            }
        }
    }
}
