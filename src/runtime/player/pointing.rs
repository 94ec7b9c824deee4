//! What lies at a point of the canvas.
//!
//! Glyphs are found in their cells at rest, so that a word that shakes is no harder to click.

use std::ops::Range;

use super::Player;
use crate::runtime::draw::RigidPiece;
use crate::runtime::moment::Moment;
use crate::runtime::{BakedItem, Bounds, Frame, Items, Layout, Matrix, Motion, Point, Rect, SceneClock, TIME_EPSILON};

/// A glyph of the main text or of an item.
struct Hit<'a> {
    motion: &'a Motion,
    glyph: usize,
    is_main_text: bool,
}

impl Player {
    /// The revealed glyph of the main text at a point of the canvas.
    pub fn glyph_at(&self, point: [f32; 2]) -> Option<usize> {
        self.find_hit(point.into(), &|hit| hit.is_main_text)
            .map(|hit| hit.glyph)
    }

    /// The id of the revealed `<link>` at a point of the canvas, in any item. Of links inside each other, the innermost.
    pub fn link_at(&self, point: [f32; 2]) -> Option<&str> {
        self.find_hit(point.into(), &|hit| hit.link().is_some())?.link()
    }

    /// The topmost hit that is wanted.
    fn find_hit(&self, point: Point, is_wanted: &dyn Fn(&Hit<'_>) -> bool) -> Option<Hit<'_>> {
        match &self.baked.items {
            Some(items) => self.hit_in_items(items, 0..items.own_count, self.scene_clock(), point, is_wanted),
            None => self.hit_in_main_text(point).filter(is_wanted),
        }
    }

    fn hit_in_main_text(&self, point: Point) -> Option<Hit<'_>> {
        let motion = &self.baked.motion;
        Some(Hit {
            motion,
            glyph: revealed_glyph_at(motion, self.baked.layout.as_ref()?, &self.moment(), point)?,
            is_main_text: true,
        })
    }

    fn hit_in_items<'a>(
        &'a self,
        items: &'a Items,
        indices: Range<u32>,
        clock: SceneClock,
        point: Point,
        is_wanted: &dyn Fn(&Hit<'_>) -> bool,
    ) -> Option<Hit<'a>> {
        indices.rev().find_map(|index| {
            let item = &items.all[index as usize];
            let in_box = point_in_box(item, clock, point)?;
            let Some(glyphs) = &item.glyphs else {
                // The main text's cells are on the canvas.
                return self.hit_in_main_text(in_box + item.area.origin()).filter(is_wanted);
            };
            if !item.timing.is_on_screen(clock) {
                return None;
            }
            if let Some(scene) = &item.scene {
                let inner_clock = item.timing.inner_clock(clock, scene.outro_start);
                let inside = scene.fitted_in(item.area.size()).inverse()?.map(in_box);
                return self.hit_in_items(items, scene.items.clone(), inner_clock, inside, is_wanted);
            }
            let moment = Moment::of_item(&glyphs.motion, &item.timing, clock)?;
            let hit = Hit {
                motion: &glyphs.motion,
                glyph: revealed_glyph_at(&glyphs.motion, &glyphs.layout, &moment, in_box)?,
                is_main_text: false,
            };
            is_wanted(&hit).then_some(hit)
        })
    }
}

impl<'a> Hit<'a> {
    fn link(&self) -> Option<&'a str> {
        let mut links = self.motion.links.iter();
        let link = links.rfind(|link| link.glyphs.contains(&(self.glyph as u32)))?;
        Some(&link.id)
    }
}

/// A point of an item's scene, from the corner of the item's box as its keys have moved that. None if they hide it.
fn point_in_box(item: &BakedItem, clock: SceneClock, point: Point) -> Option<Point> {
    if item.hidden {
        return None;
    }
    if item.keys.is_none() {
        return Some(point - item.area.origin());
    }
    let mut keys = Frame::default();
    item.sample_keys(clock, &mut keys);
    let piece = RigidPiece::new(item.area, Matrix::IDENTITY, keys.glyph(0), false)?;
    Some(piece.matrix.inverse()?.map(point))
}

fn revealed_glyph_at(motion: &Motion, layout: &Layout, moment: &Moment<'_>, point: Point) -> Option<usize> {
    let is_gone = moment.page.outro_length > 0.0 && moment.time >= moment.outro_start + moment.page.outro_length;
    if !moment.is_on_screen || is_gone {
        return None;
    }
    let now = moment.time.min(moment.outro_start) + TIME_EPSILON;
    let mut glyphs = moment.page.glyph_range();
    glyphs.find(|&glyph| is_in_cell(layout, glyph, point) && now >= motion.revealed.at(glyph) + moment.delay(glyph))
}

/// On a straight line a cell is as tall as the line, so that a link of two lines has no gap.
fn is_in_cell(layout: &Layout, glyph: usize, point: Point) -> bool {
    let cell = layout.cells[glyph];
    if layout.path.is_some() {
        let to_cell = layout.resting_matrix(glyph).inverse();
        return to_cell.is_some_and(|to_cell| {
            Rect::of_size(cell.size())
                .bounds()
                .contains(Bounds::at(to_cell.map(point)))
        });
    }
    let line = layout.lines[layout.line_of(glyph)];
    (cell.x..cell.x + cell.width).contains(&point.x) && (line.top..line.top + line.height).contains(&point.y)
}
