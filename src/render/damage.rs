//! The parts of a picture that must be drawn again, and how two draw lists give them.

use super::area::PixelArea;
use crate::runtime::Matrix;
use crate::runtime::draw::{Draw, DrawEntry, DrawKey, DrawList, Entries, Group, Shapes};

/// Each window is a pass over the list.
const MOST_WINDOWS: usize = 4;
/// Two windows are one if that adds no more than this many pixels.
const SPARE_PIXELS: usize = 64 * 64;
/// No blur changes a pixel further away than this many deviations, though it is made at a lower resolution.
const BLUR_REACH: f32 = 5.0;
/// Around a shape, for the smoothing of an image's edge and the error of a stroke.
const EDGE_MARGIN: i32 = 1;
/// Around a blur, for the margin of the picture that it is made in.
const BLUR_MARGIN: f32 = 4.0;

/// Windows that do not overlap.
#[derive(Default)]
pub(super) struct Damage {
    windows: Vec<PixelArea>,
}

impl Damage {
    pub fn windows(&self) -> &[PixelArea] {
        &self.windows
    }

    pub fn clear(&mut self) {
        self.windows.clear();
    }

    pub fn add(&mut self, mut area: PixelArea) {
        if area.is_empty() {
            return;
        }
        loop {
            let waste = |other: &PixelArea| match other.meets(&area) {
                true => 0,
                false => other.union(&area).pixel_count() - other.pixel_count() - area.pixel_count(),
            };
            let nearest = self.windows.iter().map(waste).zip(0..).min();
            match nearest {
                Some((waste, index)) if waste <= SPARE_PIXELS || self.windows.len() == MOST_WINDOWS => {
                    area = area.union(&self.windows.swap_remove(index));
                }
                _ => break,
            }
        }
        self.windows.push(area);
    }

    /// Adds all that differs between two lists of one artwork. False if that is more than `most_changes` entries.
    pub fn add_differences(&mut self, old: &DrawList, new: &DrawList, surface: PixelArea, most_changes: usize) -> bool {
        let mut comparison = Comparison {
            old,
            new,
            surface,
            damage: self,
            changes_left: most_changes,
        };
        comparison
            .compare(old.entries(), new.entries(), Matrix::IDENTITY)
            .is_some()
    }
}

/// Holds every pixel that an entry may change. `outer` takes the entry's coordinates to the surface.
pub(super) fn area_of(entry: DrawEntry<'_>, shapes: &Shapes, outer: Matrix) -> PixelArea {
    match entry {
        DrawEntry::Draw(draw) => match draw.bounds(shapes) {
            Some(bounds) => PixelArea::around(bounds.mapped(draw.matrix).mapped(outer)).grown(EDGE_MARGIN),
            None => PixelArea::EMPTY,
        },
        DrawEntry::Group(group, inside) if group.blur > 0.0 => {
            // The picture of a blur has the shape of its content's bounds, which may have been turned.
            let Some(content) = inside.bounds(shapes) else {
                return PixelArea::EMPTY;
            };
            let matrix = outer.after(group.matrix);
            let coarsest_pixel = content.width().max(content.height()) / 512.0;
            let reach = (BLUR_REACH * group.blur + BLUR_MARGIN * coarsest_pixel) * matrix.stretch() + BLUR_MARGIN;
            PixelArea::around(content.mapped(matrix).grown(reach))
        }
        DrawEntry::Group(group, inside) => {
            let matrix = outer.after(group.matrix);
            inside.fold(PixelArea::EMPTY, |all, entry| {
                all.union(&area_of(entry, shapes, matrix))
            })
        }
    }
}

/// None for a group of many glyphs.
pub(super) fn key_of(entry: DrawEntry<'_>) -> Option<DrawKey> {
    match entry {
        DrawEntry::Draw(draw) => Some(draw.key),
        DrawEntry::Group(group, _) => group.key,
    }
}

struct Comparison<'a> {
    old: &'a DrawList,
    new: &'a DrawList,
    surface: PixelArea,
    damage: &'a mut Damage,
    changes_left: usize,
}

impl Comparison<'_> {
    /// Pairs entries by their keys. Any pairing that keeps their order gives the right picture, and a poor one only
    /// draws more. None once there are too many changes.
    fn compare(&mut self, old: Entries<'_>, new: Entries<'_>, outer: Matrix) -> Option<()> {
        let mut old = old.peekable();
        let mut new = new.peekable();
        while let (Some(&before), Some(&after)) = (old.peek(), new.peek()) {
            let order = key_of(before).cmp(&key_of(after));
            if order.is_le() {
                old.next();
            }
            if order.is_ge() {
                new.next();
            }
            if order.is_eq() && self.compare_pair(before, after, outer)? {
                continue;
            }
            if order.is_le() {
                self.add(area_of(before, self.old.shapes(), outer))?;
            }
            if order.is_ge() {
                self.add(area_of(after, self.new.shapes(), outer))?;
            }
        }
        for gone in old {
            self.add(area_of(gone, self.old.shapes(), outer))?;
        }
        for added in new {
            self.add(area_of(added, self.new.shapes(), outer))?;
        }
        Some(())
    }

    /// Whether all that differs between the two has been added.
    fn compare_pair(&mut self, before: DrawEntry<'_>, after: DrawEntry<'_>, outer: Matrix) -> Option<bool> {
        if let (DrawEntry::Group(old_group, old), DrawEntry::Group(group, new)) = (before, after)
            && group.key.is_none()
            && group.blur == 0.0
            && self.are_same_groups((old_group, old), (group, new))
        {
            self.compare(old, new, outer.after(group.matrix))?;
            return Some(true);
        }
        Some(self.are_same(before, after))
    }

    fn add(&mut self, area: PixelArea) -> Option<()> {
        self.changes_left = self.changes_left.checked_sub(1)?;
        self.damage.add(area.within(&self.surface));
        Some(())
    }

    fn are_same(&self, before: DrawEntry<'_>, after: DrawEntry<'_>) -> bool {
        match (before, after) {
            (DrawEntry::Draw(old), DrawEntry::Draw(new)) => match (old.shading, new.shading) {
                (Some(old_index), Some(index)) => {
                    let renumbered = Draw {
                        shading: new.shading,
                        ..*old
                    };
                    renumbered == *new && self.old.shading(old_index) == self.new.shading(index)
                }
                _ => old == new,
            },
            (DrawEntry::Group(old_group, old), DrawEntry::Group(group, new)) => {
                self.are_same_groups((old_group, old), (group, new)) && self.are_all_same(old, new)
            }
            _ => false,
        }
    }

    /// Their content aside.
    fn are_same_groups(&self, (old_group, old): (&Group, Entries<'_>), (group, new): (&Group, Entries<'_>)) -> bool {
        old_group == group
            && match (old.mask(), new.mask()) {
                (Some(old_mask), Some(mask)) => self.are_all_same(old_mask, mask),
                (old_mask, mask) => old_mask.is_none() && mask.is_none(),
            }
    }

    fn are_all_same(&self, mut old: Entries<'_>, mut new: Entries<'_>) -> bool {
        loop {
            match (old.next(), new.next()) {
                (None, None) => return true,
                (Some(before), Some(after)) if self.are_same(before, after) => {}
                _ => return false,
            }
        }
    }
}
