//! A frame: the value of every channel of every glyph on show at one moment.

use std::ops::{Range, RangeInclusive};

use super::exposure::Trail;
use super::{Channel, Color, Exposure, GlyphState, Image, Point, RunningCount, SceneClock, TIME_EPSILON, TextUnit};

/// Holds a column for each channel that is away from rest, so a scene pays only for the channels that it uses. Filling
/// a frame again reuses its memory.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Frame {
    /// Every other glyph is hidden.
    glyphs: Range<usize>,
    /// By channel. Each is empty, or has a value for each of `glyphs`.
    columns: [Vec<f32>; Channel::COUNT],
    /// Counts the changes of scrambled glyphs since the page began.
    pub(super) tick: u32,
    /// In order of their glyphs.
    pub(super) counts: Vec<RunningCount>,
    /// The time at which a scene's other items are drawn. With none, they are drawn as settled.
    pub clock: Option<SceneClock>,
    /// The unit whose resting box clips each of `glyphs`. Empty where none is clipped.
    pub(super) masks: Vec<Option<TextUnit>>,
    /// Waits give each stretch of the page a time of its own. In order; a glyph past them all counts as revealed.
    pub(super) reveal_times: Vec<RevealTime>,
    /// None for a frame that is drawn sharp.
    pub(super) exposure: Option<Exposure>,
    /// One for each channel that moves during the exposure.
    pub(super) trails: Vec<Trail>,
    /// A video item is drawn only where it has a picture here.
    pub videos: Vec<VideoFrame>,
}

/// What a video item shows at one moment.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct VideoFrame {
    /// The item's place among all.
    pub item: u32,
    pub image: Image,
    /// It differs wherever the pixels may.
    pub serial: u32,
}

/// How far the reveal has come for the glyphs before `end`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct RevealTime {
    pub end: usize,
    pub time: f64,
}

/// One glyph of a frame.
#[derive(Clone, Copy)]
pub(crate) struct GlyphValues<'a> {
    frame: &'a Frame,
    /// Its place in the frame's columns.
    row: usize,
}

impl Default for Frame {
    fn default() -> Self {
        Self {
            glyphs: 0..0,
            tick: 0,
            counts: Vec::new(),
            columns: std::array::from_fn(|_| Vec::new()),
            clock: None,
            masks: Vec::new(),
            reveal_times: Vec::new(),
            exposure: None,
            trails: Vec::new(),
            videos: Vec::new(),
        }
    }
}

impl Frame {
    /// Puts `glyphs` at rest, and hides all others.
    pub fn reset(&mut self, glyphs: Range<usize>) {
        self.tick = 0;
        self.counts.clear();
        self.glyphs = glyphs;
        self.clock = None;
        self.masks.clear();
        self.reveal_times.clear();
        self.exposure = None;
        self.trails.clear();
        self.videos.clear();
        self.columns.iter_mut().for_each(Vec::clear);
    }

    /// Replaces the channels that a host's states hold. There is a state for each glyph of the frame.
    pub fn set_states(&mut self, states: &[GlyphState]) {
        let mut has_moved = [false; Channel::VERSION_1_COUNT];
        for state in states {
            for (index, has_moved) in has_moved.iter_mut().enumerate() {
                *has_moved |= state.values()[index] != GlyphState::IDENTITY.values()[index];
            }
        }
        for (index, column) in self.columns.iter_mut().take(Channel::VERSION_1_COUNT).enumerate() {
            column.clear();
            if has_moved[index] {
                column.extend(states.iter().map(|state| state.values()[index]));
            }
        }
    }

    /// The value of the count that starts at a glyph. None once it has ended.
    pub fn count_value(&self, first_glyph: u32) -> Option<f64> {
        let found = self
            .counts
            .binary_search_by_key(&first_glyph, |count| count.first_glyph);
        found.ok().map(|index| self.counts[index].value)
    }

    /// The glyphs that may be visible.
    pub fn glyphs(&self) -> Range<usize> {
        self.glyphs.clone()
    }

    #[inline(always)]
    pub fn glyph(&self, glyph: usize) -> GlyphValues<'_> {
        GlyphValues {
            frame: self,
            row: glyph.wrapping_sub(self.glyphs.start),
        }
    }

    /// Whether some glyph may be away from rest on one of these channels.
    pub fn uses_any(&self, channels: RangeInclusive<Channel>) -> bool {
        let columns = &self.columns[channels.start().index()..=channels.end().index()];
        columns.iter().any(|column| !column.is_empty())
    }

    pub fn has_masks(&self) -> bool {
        !self.masks.is_empty()
    }

    /// From the page's start. None for a frame that was not evaluated.
    pub fn page_time(&self) -> Option<f64> {
        self.reveal_times.last().map(|stretch| stretch.time)
    }

    pub fn video_of(&self, item: u32) -> Option<&VideoFrame> {
        self.videos.iter().find(|video| video.item == item)
    }

    /// `due` is the glyph's own time of reveal.
    pub fn is_revealed(&self, glyph: usize, due: f64) -> bool {
        let stretch = self.reveal_times.partition_point(|stretch| stretch.end <= glyph);
        let time = self.reveal_times.get(stretch).map(|stretch| stretch.time);
        self.glyphs.contains(&glyph) && time.is_none_or(|time| time + TIME_EPSILON >= due)
    }

    /// A value for each of [`Frame::glyphs`], or none if all are at rest.
    #[inline(always)]
    pub fn column(&self, channel: Channel) -> &[f32] {
        &self.columns[channel.index()]
    }

    /// Takes the glyphs of another frame, with their channels and masks, into the memory that it has.
    #[cfg(feature = "render")]
    pub fn copy_looks_from(&mut self, other: &Self) {
        self.glyphs = other.glyphs();
        self.columns.clone_from_slice(&other.columns);
        self.masks.clone_from(&other.masks);
    }

    /// A value for each of [`Frame::glyphs`], to be changed.
    #[inline(always)]
    pub fn column_mut(&mut self, channel: Channel) -> &mut [f32] {
        let column = &mut self.columns[channel.index()];
        column.resize(self.glyphs.len(), channel.rest());
        column
    }

    /// Puts some rows of the columns back at rest.
    #[inline(always)]
    pub(super) fn reset_rows(&mut self, rows: Range<usize>) {
        for (column, channel) in self.columns.iter_mut().zip(Channel::ALL) {
            if let Some(values) = column.get_mut(rows.clone()) {
                values.fill(channel.rest());
            }
        }
    }
}

impl GlyphValues<'_> {
    #[inline(always)]
    pub fn get(self, channel: Channel) -> f32 {
        match self.frame.columns[channel.index()].get(self.row) {
            Some(value) => *value,
            None if channel == Channel::Opacity && self.row >= self.frame.glyphs.len() => 0.0,
            None => channel.rest(),
        }
    }

    /// The unit whose resting box clips it.
    pub fn mask(self) -> Option<TextUnit> {
        self.frame.masks.get(self.row).copied().flatten()
    }

    #[inline(always)]
    pub fn point(self, x: Channel, y: Channel) -> Point {
        Point::new(self.get(x), self.get(y))
    }

    /// A value in 0..1. A host may hand in any state, so NaN reads as 0.
    #[inline(always)]
    pub fn fraction(self, channel: Channel) -> f32 {
        let value = self.get(channel);
        if value > 0.0 { value.min(1.0) } else { 0.0 }
    }

    /// The colour whose alpha is the channel `alpha`.
    #[inline(always)]
    pub fn color(self, alpha: Channel) -> Color {
        let [red, green, blue, alpha] = alpha.color_parts();
        Color::new(
            self.fraction(red),
            self.fraction(green),
            self.fraction(blue),
            self.fraction(alpha),
        )
    }
}
