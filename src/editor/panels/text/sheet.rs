//! Markup laid out for editing: highlighted, wrapped and in visual order. Places in the text are in bytes.

use std::ops::Range;
use std::path::PathBuf;
use std::sync::Arc;

use egui::{Color32, Pos2, Rect, pos2};
use icu_properties::CodePointMapData;
use icu_properties::props::BidiClass;
use unicode_segmentation::UnicodeSegmentation;

use super::highlight::{Highlighting, MarkupPart};
use crate::bake::{TypesetRequest, Typesetter};
use crate::editor::state::SharedFonts;
use crate::editor::widgets::cell_rect;
use crate::editor::widgets::theme::Palette;
use crate::files::Assets;
use crate::project::{Align, ResolvedCanvas, ResolvedStyle, VerticalAlign};
use crate::runtime::{Baked, Color, GlyphClass, Glyphs, Layout, Motion, Problem, is_right_to_left};

const SIZE: f32 = 14.0;

/// All that a sheet depends on.
#[derive(Clone, PartialEq)]
pub(super) struct SheetDraft {
    pub text: String,
    pub has_tags: bool,
    pub width: u32,
    pub dark: bool,
    pub locale: Option<String>,
    pub fonts: SharedFonts,
    pub assets: Assets,
    pub font_files: Vec<PathBuf>,
}

/// Its glyphs are the text's grapheme clusters and then one blank, which gives the end of the text a place.
pub(super) struct MarkupSheet {
    pub draft: SheetDraft,
    pub baked: Baked,
    layout: Arc<Layout>,
    /// Where each glyph starts in the text. A mark that is no part of the text shares the next glyph's start.
    starts: Vec<usize>,
}

/// A place for the caret.
#[derive(Clone, Copy)]
struct CaretStop {
    x: f32,
    byte: usize,
}

/// A line with the glyphs on it.
#[derive(Default)]
struct SheetLine {
    top: f32,
    bottom: f32,
    is_right_to_left: bool,
    glyphs: Range<usize>,
}

const ISOLATE_START: &str = "\u{2066}";
const ISOLATE_END: &str = "\u{2069}";

fn has_right_to_left(text: &str) -> bool {
    let classes = CodePointMapData::<BidiClass>::new();
    text.chars()
        .any(|letter| matches!(classes.get(letter), BidiClass::RightToLeft | BidiClass::ArabicLetter))
}

/// The glyphs to lay out.
struct SheetGlyphs {
    glyphs: Glyphs,
    /// Where each starts in the text.
    starts: Vec<usize>,
}

fn glyphs_of(text: &str, highlighting: &Highlighting) -> SheetGlyphs {
    // Among right-to-left words each tag is isolated, so that it reads in one piece and sets no direction.
    let isolated = if has_right_to_left(text) {
        &highlighting.tags[..]
    } else {
        &[]
    };
    let mut marks = isolated
        .iter()
        .flat_map(|tag| [(tag.start, ISOLATE_START), (tag.end, ISOLATE_END)])
        .peekable();
    let mut glyphs = Glyphs::default();
    let mut starts = Vec::new();
    for (start, cluster) in text.grapheme_indices(true).chain([(text.len(), " ")]) {
        let class = if cluster.trim().is_empty() {
            GlyphClass::WHITESPACE
        } else {
            GlyphClass::default()
        };
        let mut push = |shown: &str| {
            glyphs.text.push_str(shown);
            glyphs.ends.push(glyphs.text.len() as u32);
            glyphs.classes.push(class);
            glyphs.words.push(0);
            starts.push(start);
        };
        while let Some((_, mark)) = marks.next_if(|(at, _)| *at <= start) {
            push(mark);
        }
        push(match cluster {
            "\r" | "\r\n" => "\n",
            // A word joiner keeps a line from breaking inside `/>`.
            "/" if highlighting.parts[start] == MarkupPart::Bracket => "/\u{2060}",
            other => other,
        });
    }
    SheetGlyphs { glyphs, starts }
}

impl MarkupSheet {
    pub fn new(draft: SheetDraft, palette: &Palette) -> Result<Self, Problem> {
        let highlighting = if draft.has_tags {
            Highlighting::of_markup(&draft.text)
        } else {
            Highlighting::plain(&draft.text)
        };
        let SheetGlyphs { glyphs, starts } = glyphs_of(&draft.text, &highlighting);
        let glyph_styles: Vec<u32> = starts.iter().map(|start| highlighting.parts[*start] as u32).collect();
        let style = |color: Color32| ResolvedStyle {
            size: SIZE,
            color: Color::from_rgba8(color.to_array()),
            align: Align::Start,
            valign: VerticalAlign::Top,
            line_height: 1.5,
            ..ResolvedStyle::default()
        };
        let canvas = ResolvedCanvas {
            width: draft.width,
            ..ResolvedCanvas::default()
        };
        let typeset = draft.fonts.shaper().typeset(&TypesetRequest {
            glyphs: &glyphs,
            styles: &MarkupPart::colors(palette).map(style),
            glyph_styles: &glyph_styles,
            images: &[],
            fill_images: &[],
            page_breaks: &[],
            arguments: &[],
            typography: &Default::default(),
            canvas,
            size: canvas.size(),
            locale: draft.locale.as_deref(),
            fonts: &draft.font_files,
            assets: &draft.assets,
        })?;
        let motion = Arc::new(Motion {
            glyphs: Arc::new(glyphs),
            ..Motion::default()
        });
        let baked = Baked {
            motion,
            layout: Some(typeset.layout.clone()),
            artwork: Some(typeset.artwork),
            items: None,
        };
        Ok(Self {
            draft,
            baked,
            layout: typeset.layout,
            starts,
        })
    }

    pub fn height(&self) -> f32 {
        self.layout.lines.last().map_or(0.0, |line| line.top + line.height)
    }

    fn glyph_at(&self, byte: usize) -> usize {
        self.starts.partition_point(|start| *start <= byte).saturating_sub(1)
    }

    /// The line of this number, or the last one.
    fn line(&self, number: usize) -> SheetLine {
        let lines = &self.layout.lines;
        let number = number.min(lines.len().saturating_sub(1));
        let Some(line) = lines.get(number) else {
            return SheetLine::default();
        };
        SheetLine {
            top: line.top,
            bottom: line.top + line.height,
            is_right_to_left: line.anchor > 0.5,
            glyphs: self.layout.line_glyphs(number),
        }
    }

    fn line_of(&self, glyph: usize) -> SheetLine {
        self.line(self.layout.lines.partition_point(|line| line.end as usize <= glyph))
    }

    /// The caret before a glyph stands at the trailing edge of the glyph before, so it follows what was just typed.
    fn caret_x(&self, glyph: usize, line: &SheetLine) -> f32 {
        let is_trailing = glyph > line.glyphs.start;
        let beside = if is_trailing { glyph - 1 } else { glyph };
        let cell = cell_rect(self.layout.cells[beside]);
        let is_left_to_right = !is_right_to_left(self.layout.levels.at(beside));
        if is_trailing == is_left_to_right {
            cell.right()
        } else {
            cell.left()
        }
    }

    /// A rectangle of no width.
    pub fn caret(&self, byte: usize) -> Rect {
        let glyph = self.glyph_at(byte);
        let line = self.line_of(glyph);
        let x = self.caret_x(glyph, &line).clamp(0.0, self.draft.width as f32);
        Rect::from_min_max(pos2(x, line.top), pos2(x, line.bottom))
    }

    /// A line's caret places from left to right.
    fn stops(&self, line: &SheetLine) -> Vec<CaretStop> {
        let mut stops = Vec::new();
        for glyph in line.glyphs.clone() {
            let byte = self.starts[glyph];
            let is_added_mark = self.starts.get(glyph + 1) == Some(&byte);
            if !is_added_mark {
                let x = self.caret_x(glyph, line);
                stops.push(CaretStop { x, byte });
            }
        }
        // The sort keeps the order of places that coincide.
        if line.is_right_to_left {
            stops.reverse();
        }
        stops.sort_by(|a, b| a.x.total_cmp(&b.x));
        stops
    }

    /// The caret place nearest to a point.
    pub fn byte_at(&self, point: Pos2) -> usize {
        let number = self
            .layout
            .lines
            .partition_point(|line| line.top + line.height <= point.y);
        let gap = |stop: &CaretStop| (stop.x - point.x).abs();
        let stops = self.stops(&self.line(number));
        let nearest = stops.iter().min_by(|a, b| gap(a).total_cmp(&gap(b)));
        nearest.map_or(0, |stop| stop.byte)
    }

    /// One place to the right or left on the screen, and from a line's edge on to the next or the one before.
    pub fn step(&self, byte: usize, rightwards: bool) -> usize {
        let glyph = self.glyph_at(byte);
        let byte = self.starts[glyph];
        let line = self.line_of(glyph);
        let stops = self.stops(&line);
        let here = stops.iter().position(|stop| stop.byte == byte).unwrap_or(0);
        let beside = if rightwards {
            Some(here + 1)
        } else {
            here.checked_sub(1)
        };
        if let Some(stop) = beside.and_then(|index| stops.get(index)) {
            return stop.byte;
        }
        let onwards = rightwards != line.is_right_to_left;
        let beyond = if onwards {
            Some(line.glyphs.end)
        } else {
            line.glyphs.start.checked_sub(1)
        };
        beyond.and_then(|glyph| self.starts.get(glyph).copied()).unwrap_or(byte)
    }

    pub fn is_right_to_left(&self, byte: usize) -> bool {
        self.line_of(self.glyph_at(byte)).is_right_to_left
    }

    /// From the first caret place to the last, on the line that holds `byte`.
    pub fn line_around(&self, byte: usize) -> Range<usize> {
        let glyphs = self.line_of(self.glyph_at(byte)).glyphs;
        self.starts[glyphs.start]..self.starts[glyphs.end.saturating_sub(1)]
    }

    /// The rectangles that cover a stretch of the text, of which mixed directions can make several on a line.
    pub fn cover(&self, range: Range<usize>) -> Vec<Rect> {
        let first = self.glyph_at(range.start);
        let end = self.starts.partition_point(|start| *start < range.end);
        let mut rects: Vec<Rect> = Vec::new();
        for glyph in first..end {
            let line = self.line_of(glyph);
            let cell = cell_rect(self.layout.cells[glyph]);
            let rect = Rect::from_x_y_ranges(cell.x_range(), line.top..=line.bottom);
            match rects.last_mut() {
                Some(last) if last.top() == rect.top() && last.expand(0.6).intersects(rect) => *last = last.union(rect),
                _ => rects.push(rect),
            }
        }
        rects
    }
}
