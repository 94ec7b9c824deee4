//! Draws a scene's items, bottom first, each under its keys and its clip.

use std::ops::Range;

use super::glyphs::GlyphGatherer;
use super::rigid::RigidPiece;
use super::run::{GlyphRun, PlacedRun, Role};
use super::{Draw, DrawKey, DrawList, Entries, Group, Pass, Purpose, Shape, blur_reach};
use crate::runtime::{
    BakedItem, Bounds, Color, Drawable, Frame, InnerScene, ItemClip, Items, Matrix, Point, Rect, SceneClock,
};

/// What lies this many pixels outside an inner scene's canvas is not worth a mask.
const OVERHANG: f32 = 0.01;
/// Stands for the edges of a picture that has none.
const FURTHEST: f32 = 1e9;

pub(super) struct ItemDrawer<'a> {
    pub scene: Drawable<'a>,
    pub items: &'a Items,
    /// The main text's glyphs, which a host may have given.
    pub text_frame: &'a Frame,
    /// From the outermost canvas to the output.
    pub view: Matrix,
    pub purpose: Purpose,
    pub list: &'a mut DrawList,
    pub gatherer: &'a mut GlyphGatherer,
    /// Room for one item's glyphs or keys.
    pub frame: &'a mut Frame,
}

/// When and where the items of one scene are drawn.
#[derive(Clone, Copy)]
pub(super) struct ScenePlace {
    pub clock: SceneClock,
    /// From its canvas.
    pub to_output: Matrix,
}

impl<'a> ItemDrawer<'a> {
    pub fn add_items(&mut self, indices: Range<u32>, place: ScenePlace) {
        for index in indices {
            let item = &self.items.all[index as usize];
            let is_shown = !item.hidden || self.text_frame.video_of(index).is_some();
            if is_shown && is_on_screen(item, place.clock) {
                self.add_item(index, place, Role::Ink);
            }
        }
    }

    fn add_item(&mut self, index: u32, place: ScenePlace, role: Role) {
        let item = &self.items.all[index as usize];
        let Some(piece) = self.keyed_piece(item, place, role) else {
            return;
        };
        if !self.may_be_in_sight(item, piece) {
            return;
        }
        if item.clip == ItemClip::Nothing && piece.group == Group::PLAIN {
            self.add_content(index, place.clock, piece.matrix, role);
            return;
        }
        let mut open = self.list.open_group();
        self.add_content(index, place.clock, piece.matrix, role);
        let has_content = !self.list.entries_of(&open).is_empty();
        if has_content && item.clip != ItemClip::Nothing {
            self.list.start_mask(&mut open);
            self.add_clip(index, place, piece.matrix);
        }
        self.list.close_group(open, piece.group);
    }

    /// None if its keys hide it.
    fn keyed_piece(&mut self, item: &'a BakedItem, place: ScenePlace, role: Role) -> Option<RigidPiece> {
        if item.keys.is_none() {
            return Some(RigidPiece::at_rest(item.area, place.to_output));
        }
        item.sample_keys_during(place.clock, self.text_frame.exposure, self.frame);
        self.piece_of_frame(item, item.area, place.to_output, role)
    }

    /// `area` under the one glyph that the drawer's frame holds.
    fn piece_of_frame(&self, item: &'a BakedItem, area: Rect, to_output: Matrix, role: Role) -> Option<RigidPiece> {
        let is_right_to_left = self.scene.starts_right_to_left(item);
        let piece = RigidPiece::new(area, to_output, self.frame.glyph(0), is_right_to_left)?;
        Some(if role == Role::Mask { piece.shape_only() } else { piece })
    }

    fn may_be_in_sight(&self, item: &BakedItem, piece: RigidPiece) -> bool {
        let reach = item.glyphs.as_ref().and_then(|glyphs| glyphs.reach);
        match (reach, self.output_bounds()) {
            (Some(reach), Some(output)) => {
                let reach = reach.mapped(piece.matrix).grown(blur_reach(piece.group.blur) + 1.0);
                reach.intersection(output).is_some()
            }
            _ => true,
        }
    }

    fn output_bounds(&self) -> Option<Bounds> {
        match self.purpose {
            Purpose::Picture(size) => Some(Bounds::of_picture(size)),
            Purpose::Placing => Some(Bounds::at(Point::ZERO).grown(FURTHEST)),
            Purpose::Tracking => None,
        }
    }

    /// `box_to_output` starts from the top left corner of the item's box.
    fn add_content(&mut self, index: u32, clock: SceneClock, box_to_output: Matrix, role: Role) {
        let item = &self.items.all[index as usize];
        item.sample_during(clock, self.text_frame.exposure, self.frame);
        if let Some(scene) = &item.scene {
            self.add_scene(index, scene, clock, box_to_output, role);
            return;
        }
        let mut placed = PlacedRun {
            run: GlyphRun::of_item(self.scene, item),
            frame: self.frame,
            to_output: box_to_output,
            view: self.view,
            purpose: self.purpose,
            role,
        };
        if item.glyphs.is_none() {
            // Hosts read the main text's cells, so those are on the canvas and not in the box.
            placed.frame = self.text_frame;
            placed.to_output = box_to_output.after(Matrix::IDENTITY.moved(-item.area.origin()));
        }
        let first_entry = self.list.entry_count();
        self.gatherer.add(self.list, placed);
        if let Some(video) = self.text_frame.video_of(index) {
            self.list.show_video(first_entry, video);
        }
    }

    /// The drawer's frame holds the item's one glyph. As a mask, a scene is its whole canvas.
    fn add_scene(&mut self, index: u32, scene: &InnerScene, clock: SceneClock, box_to_output: Matrix, role: Role) {
        let item = &self.items.all[index as usize];
        let size = item.area.size();
        let Some(piece) = self.piece_of_frame(item, Rect::of_size(size), box_to_output, role) else {
            return;
        };
        let inner = ScenePlace {
            clock: item.timing.inner_clock(clock, scene.outro_start),
            to_output: piece.matrix.after(scene.fitted_in(size)),
        };
        let canvas = Rect::of_size(scene.size);
        let whole = self.list.open_group();
        let background = if role == Role::Mask {
            Color::WHITE
        } else {
            scene.background
        };
        if background.alpha > 0.0 {
            self.list.push(rectangle(canvas, inner.to_output, background));
        }
        if role == Role::Ink {
            let mut cropped = self.list.open_group();
            self.add_items(scene.items.clone(), inner);
            if !scene.is_uncropped && self.overhangs(self.list.entries_of(&cropped), canvas, inner.to_output) {
                self.list.start_mask(&mut cropped);
                self.list.push(rectangle(canvas, inner.to_output, Color::WHITE));
            }
            self.list.close_group(cropped, Group::PLAIN);
        }
        self.list.close_group(whole, piece.group);
    }

    /// Whether some of the entries might be seen outside a canvas.
    fn overhangs(&self, entries: Entries<'_>, canvas: Rect, to_output: Matrix) -> bool {
        let Some(output) = self.output_bounds() else {
            return true;
        };
        let seen = entries
            .bounds(self.list.shapes())
            .and_then(|all| all.intersection(output));
        match (seen, to_output.inverse()) {
            (Some(seen), Some(back)) => !canvas.bounds().grown(OVERHANG).contains(seen.mapped(back)),
            _ => false,
        }
    }

    fn add_clip(&mut self, index: u32, place: ScenePlace, box_to_output: Matrix) {
        let item = &self.items.all[index as usize];
        match item.clip {
            ItemClip::Item(other) if is_on_screen(&self.items.all[other as usize], place.clock) => {
                self.add_item(other, place, Role::Mask);
            }
            ItemClip::OwnBox => {
                let own_box = Rect::of_size(item.area.size());
                self.list.push(rectangle(own_box, box_to_output, Color::WHITE));
            }
            ItemClip::Item(_) | ItemClip::Nothing => {}
        }
    }
}

/// The main text's glyphs say for themselves whether they show.
#[inline(always)]
fn is_on_screen(item: &BakedItem, clock: SceneClock) -> bool {
    item.glyphs.is_none() || item.timing.is_on_screen(clock)
}

/// A rectangle that belongs to no glyph.
fn rectangle(rect: Rect, matrix: Matrix, color: Color) -> Draw {
    Draw::solid(DrawKey::of_glyph(Pass::Fill, 0), Shape::Rect(rect), matrix, color)
}
