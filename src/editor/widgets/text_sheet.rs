//! A field's text as the engine lays it out. egui's own text knows nothing of right-to-left scripts.

use std::ops::Range;
use std::path::PathBuf;
use std::sync::Arc;

use egui::{Color32, Painter, Pos2, Rect};
use unicode_bidi::{BidiClass, bidi_class};

use super::camera::CanvasCamera;
use super::caret_map::{CaretMap, PageEnd};
use super::picture::BakedPicture;
use crate::bake::{TypesetRequest, Typesetter};
use crate::files::Assets;
use crate::project::{Align, ResolvedCanvas, ResolvedStyle, VerticalAlign};
use crate::runtime::{Baked, Color, Frame, GlyphClass, Glyphs, Motion, Problem};
use crate::text::Shaper;

const LINE_HEIGHT: f32 = 1.5;

pub(crate) struct TextSheet {
    baked: Baked,
    pub map: CaretMap,
}

/// The glyphs to lay out.
#[derive(Default)]
pub(crate) struct SheetGlyphs {
    glyphs: Glyphs,
    /// Where each starts in the text. A mark that is no part of the text shares the next glyph's start.
    starts: Vec<usize>,
    /// Each one's place among the sheet's colours.
    colors: Vec<u32>,
}

pub(crate) struct SheetStyle<'a> {
    pub size: f32,
    pub colors: &'a [Color32],
    pub width: u32,
    pub wraps: bool,
    pub locale: Option<&'a str>,
    pub font_files: &'a [PathBuf],
    pub assets: &'a Assets,
}

pub(crate) fn has_right_to_left(text: &str) -> bool {
    !text.is_ascii() && text.contains(|letter| matches!(bidi_class(letter), BidiClass::R | BidiClass::AL))
}

impl SheetGlyphs {
    pub fn push(&mut self, shown: &str, start: usize, color: u32) {
        let class = if shown.trim().is_empty() {
            GlyphClass::WHITESPACE
        } else {
            GlyphClass::default()
        };
        self.glyphs.text.push_str(shown);
        self.glyphs.ends.push(self.glyphs.text.len() as u32);
        self.glyphs.classes.push(class);
        self.glyphs.words.push(0);
        self.starts.push(start);
        self.colors.push(color);
    }
}

impl TextSheet {
    /// `length` is that of the text, in bytes.
    pub fn new(
        mut shaper: Shaper,
        mut text: SheetGlyphs,
        length: usize,
        style: &SheetStyle<'_>,
    ) -> Result<Self, Problem> {
        // One blank gives the end of the text a place.
        text.push(" ", length, 0);
        let in_color = |color: &Color32| ResolvedStyle {
            size: style.size,
            color: Color::from_rgba8(color.to_array()),
            align: Align::Start,
            valign: VerticalAlign::Top,
            line_height: LINE_HEIGHT,
            wrap: style.wraps,
            ..ResolvedStyle::default()
        };
        let canvas = ResolvedCanvas {
            width: style.width,
            ..ResolvedCanvas::default()
        };
        let typeset = shaper.typeset(&TypesetRequest {
            glyphs: &text.glyphs,
            styles: &style.colors.iter().map(in_color).collect::<Vec<_>>(),
            glyph_styles: &text.colors,
            images: &[],
            fill_images: &[],
            page_breaks: &[],
            arguments: &[],
            typography: &Default::default(),
            canvas,
            size: canvas.size(),
            locale: style.locale,
            fonts: style.font_files,
            assets: style.assets,
        })?;
        let map = CaretMap::new(
            typeset.layout.clone(),
            text.starts,
            0..text.glyphs.len(),
            PageEnd::Closed,
        );
        let motion = Motion {
            glyphs: Arc::new(text.glyphs),
            ..Motion::default()
        };
        let baked = Baked {
            motion: Arc::new(motion),
            layout: Some(typeset.layout),
            artwork: Some(typeset.artwork),
            items: None,
        };
        Ok(Self { baked, map })
    }

    pub fn height(&self) -> f32 {
        let lines = &self.map.layout().lines;
        lines.last().map_or(0.0, |line| line.top + line.height)
    }

    /// Paints the letters within the painter's clip. `origin` is where the sheet's top left corner is on the screen.
    pub fn paint(&self, painter: &Painter, picture: &mut BakedPicture, origin: Pos2) {
        let mut at_rest = Frame::default();
        at_rest.reset(0..self.baked.glyph_count());
        let camera = CanvasCamera { origin, zoom: 1.0 };
        picture.paint(painter, painter.clip_rect(), &self.baked, &at_rest, camera);
    }

    /// The rectangles on the screen that cover a stretch of the text.
    pub fn cover(&self, range: Range<usize>, origin: Pos2) -> impl Iterator<Item = Rect> {
        let rects = self.map.cover(range).into_iter();
        rects.map(move |rect| rect.translate(origin.to_vec2()))
    }
}
