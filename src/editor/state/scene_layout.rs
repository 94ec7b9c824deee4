//! Where and when the selected scene's items are, at the playhead.

use std::collections::HashMap;

use super::preview::PreviewSource;
use super::studio::Studio;
use crate::bake::BakeOptions;
use crate::project::edits::keys;
use crate::project::edits::links::ItemPlace;
use crate::project::{Item, ItemBox, ItemStart, Scene};
use crate::runtime::draw::Pose;
use crate::runtime::{Baked, BakedItem, Bounds, Channel, Matrix, Point, Rect, SceneClock};

/// The scene as it is now, with what only a bake knows taken from the last good one.
#[derive(Clone, Default)]
pub(crate) struct SceneLayout {
    /// One for each item. The scene's own text is one more, last, as it is once it has been made an item.
    pub places: Vec<ItemPlace>,
    /// One for each place.
    pub poses: Vec<ItemPose>,
    pub canvas: ItemBox,
    /// Seconds of scene time.
    pub time: f64,
}

/// What an item's keys and times make of it at the playhead.
#[derive(Clone, Copy)]
pub(crate) struct ItemPose {
    /// From its box, with the origin at the top left corner, to the canvas.
    pub matrix: Matrix,
    /// What it turns about, as a share of its box.
    pub pivot: Point,
    pub is_in_picture: bool,
}

impl SceneLayout {
    /// By what the viewport shows.
    pub fn shown(studio: &Studio) -> Self {
        let baked = studio.preview.baked();
        let clock = baked.map(|baked| baked.motion.clock_of(&studio.preview.frame()));
        Self::of(studio, baked, clock)
    }

    /// For a command, which must not work from a bake that is behind or that shows one text alone.
    pub fn exact(studio: &Studio) -> Self {
        let is_current = !studio.preview.is_baking() && studio.preview.error().is_none();
        if is_current && Self::is_on_show(studio) {
            return Self::shown(studio);
        }
        let Some(baked) = bake_now(studio) else {
            return Self::shown(studio);
        };
        let time = studio.preview.scene_time();
        Self::of(studio, Some(&baked), Some(baked.motion.plain_clock(time)))
    }

    /// Whether the viewport plays the scene with its items, and not one text alone.
    pub fn is_on_show(studio: &Studio) -> bool {
        use PreviewSource::{Scene, Stage, Static};
        matches!(studio.preview.source(), Static | Scene | Stage(_))
    }

    fn of(studio: &Studio, baked: Option<&Baked>, clock: Option<SceneClock>) -> Self {
        let Some(scene) = studio.scene() else {
            return Self::default();
        };
        let mut layout = Self {
            canvas: studio.document.project().canvas_box(scene),
            time: clock.map_or(0.0, |clock| clock.time),
            ..Self::default()
        };
        let baked_items = baked.and_then(|baked| baked.items.as_ref());
        let matches = matching(scene, baked_items.map_or(&[], |items| items.own()));
        for (item, found) in scene.items.iter().zip(matches) {
            let place = match baked.zip(found) {
                Some((baked, found)) => baked_place(item, baked, found, layout.canvas),
                None => written_place(item, layout.canvas),
            };
            let is_on_screen = found
                .zip(clock)
                .is_some_and(|(found, clock)| found.timing.is_on_screen(clock));
            layout.poses.push(pose_of(item, &place, layout.time, is_on_screen));
            layout.places.push(place);
        }
        if scene.has_own_text() {
            layout.add_own_text(baked);
        }
        layout
    }

    fn add_own_text(&mut self, baked: Option<&Baked>) {
        let letters = baked.and_then(|baked| baked.layout.as_ref()?.inked_cells(&baked.motion.glyphs));
        let last_page = baked.and_then(|baked| baked.motion.pages.last());
        let place = ItemPlace {
            area: self.canvas,
            held: letters.map_or(self.canvas, box_of),
            outro_length: last_page.map_or(0.0, |page| page.duration() - page.outro_start),
            ..ItemPlace::default()
        };
        self.poses
            .push(pose_of(&Item::default(), &place, 0.0, letters.is_some()));
        self.places.push(place);
    }

    /// What an item holds, from the top left corner of its box.
    pub fn held_in_box(&self, index: usize) -> Bounds {
        let ItemPlace { area, held, .. } = self.places[index];
        let inside = ItemBox {
            x: held.x - area.x,
            y: held.y - area.y,
            ..held
        };
        inside.to_rect().bounds()
    }

    /// The upright bounds of what an item holds, as its keys have it.
    pub fn bounds(&self, index: usize) -> ItemBox {
        box_of(self.held_in_box(index).mapped(self.poses[index].matrix))
    }
}

fn bake_now(studio: &Studio) -> Option<Baked> {
    let options = BakeOptions {
        locale: studio.selection.locale().map(str::to_owned),
        shows_guides: true,
        ..Default::default()
    };
    let time = Some(studio.preview.item_time());
    let output = studio
        .fonts
        .baker()
        .bake_near(studio.document.project(), studio.scene()?, &options, time);
    Some(output.ok()?.baked)
}

/// Each item's counterpart in a bake, which may be of the scene as it was some edits ago.
fn matching<'a>(scene: &Scene, baked: &'a [BakedItem]) -> Vec<Option<&'a BakedItem>> {
    let mut by_name: Option<HashMap<&str, &BakedItem>> = None;
    let mut matches = Vec::with_capacity(scene.items.len());
    for (index, item) in scene.items.iter().enumerate() {
        let in_place = baked.get(index).filter(|found| *found.name == *item.name);
        if in_place.is_some() || item.name.is_empty() {
            matches.push(in_place);
            continue;
        }
        let by_name = by_name.get_or_insert_with(|| baked.iter().map(|found| (&*found.name, found)).collect());
        matches.push(by_name.get(item.name.as_str()).copied());
    }
    matches
}

fn written_place(item: &Item, canvas: ItemBox) -> ItemPlace {
    let area = item.area.unwrap_or(canvas);
    ItemPlace {
        area,
        held: area,
        start: match item.start {
            ItemStart::At(seconds) => seconds,
            ItemStart::After(_) => 0.0,
        },
        end: item.end,
        outro_length: 0.0,
    }
}

fn baked_place(item: &Item, baked: &Baked, found: &BakedItem, canvas: ItemBox) -> ItemPlace {
    let is_linked = !item.fit.is_empty() || item.after.is_some();
    let area = if is_linked {
        box_of_rect(found.area)
    } else {
        item.area.unwrap_or(canvas)
    };
    let letters = match (&item.text, &found.glyphs, &baked.layout) {
        (None, ..) | (_, None, None) => None,
        (_, Some(glyphs), _) => glyphs.layout.inked_cells(&glyphs.motion.glyphs),
        // The main text's cells are on the canvas, and not in its box.
        (_, None, Some(layout)) => layout
            .inked_cells(&baked.motion.glyphs)
            .map(|letters| letters.mapped(Matrix::IDENTITY.moved(-found.area.origin()))),
    };
    let on_canvas = |letters: ItemBox| ItemBox {
        x: area.x + letters.x,
        y: area.y + letters.y,
        ..letters
    };
    ItemPlace {
        area,
        held: letters.map(box_of).map_or(area, on_canvas),
        start: found.timing.start,
        end: found.timing.end,
        outro_length: found.timing.outro_length,
    }
}

fn pose_of(item: &Item, place: &ItemPlace, scene_time: f64, is_on_screen: bool) -> ItemPose {
    let value = |channel: Channel| {
        let (least, most) = channel.range().into_inner();
        (keys::value_at(&item.keys.0, channel, scene_time - place.start) as f32).clamp(least, most)
    };
    let point = |x, y| Point::new(value(x), value(y));
    let area = place.area.to_rect();
    let pivot = point(Channel::PivotX, Channel::PivotY);
    let pose = Pose {
        pivot: Point::new(pivot.x * area.width, pivot.y * area.height),
        rotation: value(Channel::Rotation),
        scale: point(Channel::ScaleX, Channel::ScaleY),
        shear: point(Channel::ShearX, Channel::ShearY),
    };
    ItemPose {
        matrix: pose.matrix(area.origin() + point(Channel::TranslationX, Channel::TranslationY)),
        pivot,
        is_in_picture: is_on_screen && item.has_box() && !item.hidden && value(Channel::Opacity) > 0.0,
    }
}

fn box_of(bounds: Bounds) -> ItemBox {
    box_of_rect(Rect::new(bounds.left, bounds.top, bounds.width(), bounds.height()))
}

fn box_of_rect(rect: Rect) -> ItemBox {
    ItemBox {
        x: rect.x.into(),
        y: rect.y.into(),
        width: rect.width.into(),
        height: rect.height.into(),
    }
}
