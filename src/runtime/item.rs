//! The items of a baked scene: texts, shapes, pictures and scenes, each with its place and its time.

use std::ops::Range;
use std::sync::Arc;

use serde::Serialize;

use super::calm::calmed;
use super::evaluate::{evaluate, expose};
use super::moment::Moment;
use super::{
    Alternates, Bounds, Channel, Color, Column, CurveSet, Exposure, Frame, ItemTiming, Layout, Matrix, Motion, Point,
    Rect, SceneClock,
};

/// A scene's items, and those of the scenes inside it.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Items {
    /// The items of one scene are neighbours, bottom first, and come after the item that shows that scene.
    pub all: Vec<BakedItem>,
    /// How many of the first are the scene's own.
    pub own_count: u32,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct BakedItem {
    pub name: Arc<str>,
    /// Its box, on the canvas of the scene that it is in.
    pub area: Rect,
    pub timing: ItemTiming,
    /// Channels for the item as one rigid piece, from its start.
    pub keys: Option<Arc<CurveSet>>,
    pub clip: ItemClip,
    /// A video is hidden too, since baked data has none of its pictures.
    pub hidden: bool,
    /// None for the main text, which is the baked scene's own motion, layout and artwork.
    pub glyphs: Option<Arc<ItemGlyphs>>,
    /// What a scene item shows in its one glyph.
    pub scene: Option<InnerScene>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub(crate) enum ItemClip {
    Nothing,
    OwnBox,
    /// To the shape of a neighbour, by its place among all items.
    Item(u32),
}

/// An item's glyphs, laid out from the top left corner of its box. A shape, a picture or a scene is one glyph.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct ItemGlyphs {
    pub motion: Arc<Motion>,
    pub layout: Arc<Layout>,
    pub looks: GlyphLooks,
    /// Bounds that all of its ink stays in, where no effect moves a glyph. They let an item out of sight be skipped.
    pub reach: Option<Bounds>,
}

/// Each glyph's figure and paint among those of the scene's artwork.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct GlyphLooks {
    pub figures: Column<u32>,
    pub paints: Column<u32>,
    /// As in the artwork.
    pub joined: bool,
    pub alternates: Option<Arc<Alternates>>,
    /// Whether a figure's layers are one picture, which fades and takes a tint as a whole.
    pub is_picture: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct InnerScene {
    /// Its items, among all.
    pub items: Range<u32>,
    /// The width and height of its canvas.
    pub size: Point,
    pub background: Color,
    /// In its own time.
    pub outro_start: f64,
    /// Whether what lies outside its canvas shows too, as it does of the cues of a captions item.
    pub is_uncropped: bool,
}

impl Items {
    pub fn own(&self) -> &[BakedItem] {
        &self.all[..self.own_count as usize]
    }
}

impl BakedItem {
    /// Fills `frame` with its own glyphs. The main text has none.
    pub fn sample(&self, clock: SceneClock, frame: &mut Frame) {
        frame.reset(0..0);
        if let Some(glyphs) = &self.glyphs
            && let Some(moment) = Moment::of_item(&glyphs.motion, &self.timing, clock)
        {
            frame.reset(moment.page.glyph_range());
            evaluate(&glyphs.motion, &moment, frame.glyphs(), frame);
        }
    }

    /// As [`BakedItem::sample`], at one moment of an exposure.
    pub(super) fn sample_during(&self, clock: SceneClock, exposure: Option<Exposure>, frame: &mut Frame) {
        self.sample(clock, frame);
        if let Some(exposure) = exposure.filter(|exposure| exposure.phase != 0.0)
            && let Some(glyphs) = &self.glyphs
            && !glyphs.motion.effects.is_empty()
            && let Some(moment) = Moment::of_item(&glyphs.motion, &self.timing, clock)
        {
            expose(&glyphs.motion, &moment, exposure, frame);
            frame.move_to_phase(exposure.phase);
        }
    }

    /// As [`BakedItem::sample_keys`], at one moment of an exposure.
    pub(super) fn sample_keys_during(&self, clock: SceneClock, exposure: Option<Exposure>, frame: &mut Frame) {
        self.sample_keys(clock, frame);
        if let Some(exposure) = exposure.filter(|exposure| exposure.phase != 0.0) {
            frame.expose(exposure, &mut |seconds, other| {
                let time = clock.time + seconds;
                self.sample_keys(SceneClock { time, ..clock }, other);
            });
            frame.move_to_phase(exposure.phase);
        }
    }

    /// Fills `frame` with one glyph that stands for the whole item, and has the values of its keys.
    pub fn sample_keys(&self, clock: SceneClock, frame: &mut Frame) {
        frame.reset(0..1);
        for (channel, curve) in self.keys.iter().flat_map(|keys| &keys.curves) {
            let (least, most) = channel.range().into_inner();
            let mut value = curve.value_at(clock.time - self.timing.start);
            // A fade is no motion.
            if clock.calm > 0.0 && *channel != Channel::Opacity {
                value = calmed(*channel, value, clock.calm);
            }
            // Unlike `clamp`, these also turn NaN into a number.
            frame.column_mut(*channel)[0] = value.max(least).min(most);
        }
    }
}

impl InnerScene {
    /// From its canvas to a box of this size, in which it is as large as fits, and centred.
    pub fn fitted_in(&self, size: Point) -> Matrix {
        let scale = (size.x / self.size.x).min(size.y / self.size.y);
        let spare = size + self.size * -scale;
        Matrix::placing(spare * 0.5, Point::new(scale, scale))
    }
}
