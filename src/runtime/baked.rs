//! A baked scene: immutable data that a player reads.

use std::sync::Arc;

use super::evaluate::{evaluate, expose};
use super::moment::Moment;
use super::timeline::Timeline;
use super::{
    Artwork, BakedItem, Event, EventKind, Frame, GlyphState, Items, Layout, Motion, Problem, ProblemKind,
    is_right_to_left, limits,
};

/// One scene, ready to play. It is cheap to clone and safe to share between threads.
#[derive(Clone, Debug, PartialEq)]
pub struct Baked {
    pub(crate) motion: Arc<Motion>,
    pub(crate) layout: Option<Arc<Layout>>,
    pub(crate) artwork: Option<Arc<Artwork>>,
    /// None for a scene that is one text, or that holds motion only.
    pub(crate) items: Option<Arc<Items>>,
}

/// A scene that has all that drawing needs.
#[derive(Clone, Copy)]
pub(crate) struct Drawable<'a> {
    pub motion: &'a Motion,
    pub layout: &'a Layout,
    pub artwork: &'a Arc<Artwork>,
    pub items: Option<&'a Items>,
}

impl<'a> Drawable<'a> {
    /// The layout of one of its items: from the corner of its box, but on the canvas for the main text.
    pub fn layout_of(self, item: &'a BakedItem) -> &'a Layout {
        item.glyphs.as_ref().map_or(self.layout, |glyphs| &glyphs.layout)
    }

    /// Whether a wipe crosses an item from right to left.
    pub fn starts_right_to_left(self, item: &'a BakedItem) -> bool {
        let layout = self.layout_of(item);
        !layout.cells.is_empty() && is_right_to_left(layout.levels.at(0))
    }
}

impl Baked {
    /// Seconds until the end of the last outro, with every wait at its baked length.
    pub fn duration(&self) -> f64 {
        self.motion.duration()
    }

    /// How many glyphs, and so how many states, the scene has. In a scene with items, all that is said of glyphs and
    /// text means the main text.
    pub fn glyph_count(&self) -> usize {
        self.motion.glyphs.len()
    }

    /// The text with no markup.
    pub fn plain_text(&self) -> &str {
        &self.motion.glyphs.text
    }

    /// One glyph's grapheme cluster.
    pub fn glyph_text(&self, glyph: usize) -> Option<&str> {
        (glyph < self.glyph_count()).then(|| self.motion.glyphs.text_of(glyph))
    }

    /// One glyph's cell at rest, `[x, y, width, height]` in canvas pixels. None without a layout.
    pub fn cell(&self, glyph: usize) -> Option<[f32; 4]> {
        let layout = self.layout.as_ref()?;
        (glyph < layout.cells.len()).then(|| layout.resting_cell(glyph).to_array())
    }

    /// The canvas's width and height in pixels. None without a layout.
    pub fn canvas_size(&self) -> Option<[u32; 2]> {
        self.layout.as_ref().map(|layout| layout.size())
    }

    /// How many pages the main text has. There is at least one.
    pub fn page_count(&self) -> usize {
        self.motion.pages.len()
    }

    /// The bounds of a page's letters at rest, `[x, y, width, height]` in canvas pixels. None if it has none, and without
    /// a layout.
    pub fn page_bounds(&self, page: usize) -> Option<[f32; 4]> {
        let glyphs = self.motion.pages.get(page)?.glyph_range();
        let bounds = self.layout.as_ref()?.inked_cells_among(&self.motion.glyphs, glyphs)?;
        Some(bounds.to_rect().to_array())
    }

    /// The same for the item of that name: the letters of a text, or the box of anything else.
    pub fn item_bounds(&self, name: &str) -> Option<[f32; 4]> {
        let mut items = self.items.as_ref()?.own().iter();
        let item = items.find(|item| item.name.eq_ignore_ascii_case(name))?;
        let bounds = match &item.glyphs {
            Some(own) => own.layout.inked_cells(&own.motion.glyphs)?.moved(item.area.origin()),
            None => self.layout.as_ref()?.inked_cells(&self.motion.glyphs)?,
        };
        Some(bounds.to_rect().to_array())
    }

    /// Fills `states` with the glyphs' states at `time` seconds, from glyph 0 for as many as fit. Allocates nothing.
    pub fn sample(&self, time: f64, states: &mut [GlyphState]) {
        if let Some(moment) = Moment::at_plain_time(&self.motion, time) {
            evaluate(&self.motion, &moment, 0..states.len().min(self.glyph_count()), states);
        }
    }

    /// The events of one forward pass at plain scene time, in time order, ending with `Complete`.
    pub fn events(&self) -> Vec<Event<'_>> {
        let mut timeline = Timeline::new(&self.motion);
        timeline.rewind(&self.motion, f64::INFINITY);
        let mut events = Vec::with_capacity(timeline.events.len() + 1);
        for event in timeline.events.iter().filter(|event| event.time.is_finite()) {
            events.push(event.for_host(&self.motion));
        }
        events.push(Event::new(self.duration(), EventKind::Complete));
        events
    }

    /// The scene with no layout and no artwork, for a host that draws its own text.
    pub fn motion_only(&self) -> Self {
        let mut motion = self.motion.clone();
        if motion.motion_blur.is_some() {
            Arc::make_mut(&mut motion).motion_blur = None;
        }
        Self {
            motion,
            layout: None,
            artwork: None,
            items: None,
        }
    }

    /// Fills `frame` with the page that is on show at `time` seconds. The other pages cost nothing.
    pub(crate) fn sample_frame(&self, time: f64, frame: &mut Frame) {
        if let Some(moment) = Moment::at_plain_time(&self.motion, time) {
            frame.reset(moment.page.glyph_range());
            evaluate(&self.motion, &moment, frame.glyphs(), frame);
            frame.clock = Some(self.motion.plain_clock(time));
        }
    }

    /// The same for a picture, which has the scene's motion blur as it is at `fps` frames a second.
    pub(crate) fn sample_picture(&self, time: f64, fps: f64, frame: &mut Frame) {
        self.sample_frame(time, frame);
        if let Some(blur) = self.motion.motion_blur
            && let Some(moment) = Moment::at_plain_time(&self.motion, time)
        {
            expose(&self.motion, &moment, blur.exposure(fps), frame);
        }
    }

    /// Fills `frame` with a host's states for the first glyphs. All that a state does not hold is as settled.
    pub(crate) fn frame_of_states(&self, states: &[GlyphState], frame: &mut Frame) {
        let states = &states[..states.len().min(self.glyph_count())];
        frame.reset(0..states.len());
        if self.motion.exceeds_states()
            && let Some(moment) = Moment::at_plain_time(&self.motion, self.motion.settle_time())
        {
            evaluate(&self.motion, &moment, frame.glyphs(), frame);
        }
        frame.set_states(states);
    }

    pub(crate) fn frame_at(&self, time: f64) -> Frame {
        let mut frame = Frame::default();
        self.sample_frame(time, &mut frame);
        frame
    }

    /// What the pixels of all its images take.
    pub(crate) fn image_bytes(&self) -> usize {
        let images = self.artwork.iter().flat_map(|artwork| &artwork.images);
        images.map(|image| image.rgba.len()).sum()
    }

    /// Fails if its images are too large to be written as text, which takes several times their memory.
    pub(crate) fn check_size_as_text(&self) -> Result<(), Problem> {
        limits::IMAGE_BYTES_AS_TEXT.check(self.image_bytes() as u64)
    }

    pub(crate) fn drawable(&self) -> Result<Drawable<'_>, Problem> {
        match (&self.layout, &self.artwork) {
            (Some(layout), Some(artwork)) => Ok(Drawable {
                motion: &self.motion,
                layout,
                artwork,
                items: self.items.as_deref(),
            }),
            _ => Err(Problem::error(
                ProblemKind::MotionOnly,
                "this holds motion only, so it cannot be drawn; bake it again with its artwork",
            )),
        }
    }
}
