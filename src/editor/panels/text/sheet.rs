//! Markup laid out for editing: highlighted, wrapped and in visual order. Places in the text are in bytes.

use std::path::PathBuf;

use egui::Rect;
use unicode_segmentation::UnicodeSegmentation;

use super::highlight::{Highlighting, MarkupPart};
use crate::editor::state::SharedFonts;
use crate::editor::widgets::theme::Palette;
use crate::editor::widgets::{SheetGlyphs, SheetStyle, TextSheet, has_right_to_left};
use crate::files::Assets;
use crate::markup::Dialect;
use crate::runtime::Problem;

const SIZE: f32 = 14.0;

/// All that a sheet depends on.
#[derive(Clone, PartialEq)]
pub(super) struct SheetDraft {
    pub text: String,
    pub has_tags: bool,
    pub dialect: Dialect,
    pub width: u32,
    pub dark: bool,
    pub locale: Option<String>,
    pub fonts: SharedFonts,
    pub assets: Assets,
    pub font_files: Vec<PathBuf>,
}

pub(super) struct MarkupSheet {
    pub draft: SheetDraft,
    pub text: TextSheet,
}

const ISOLATE_START: &str = "\u{2066}";
const ISOLATE_END: &str = "\u{2069}";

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
    let mut glyphs = SheetGlyphs::default();
    for (start, cluster) in text.grapheme_indices(true) {
        let part = highlighting.parts[start];
        while let Some((_, mark)) = marks.next_if(|(at, _)| *at <= start) {
            glyphs.push(mark, start, part as u32);
        }
        let shown = match cluster {
            "\r" | "\r\n" => "\n",
            // A word joiner keeps a line from breaking inside `/>`.
            "/" if part == MarkupPart::Bracket => "/\u{2060}",
            other => other,
        };
        glyphs.push(shown, start, part as u32);
    }
    for (_, mark) in marks {
        glyphs.push(mark, text.len(), MarkupPart::Text as u32);
    }
    glyphs
}

impl MarkupSheet {
    pub fn new(draft: SheetDraft, palette: &Palette) -> Result<Self, Problem> {
        let highlighting = if draft.has_tags {
            Highlighting::of_markup(&draft.text, draft.dialect)
        } else {
            Highlighting::plain(&draft.text)
        };
        let style = SheetStyle {
            size: SIZE,
            colors: &MarkupPart::colors(palette),
            width: draft.width,
            wraps: true,
            locale: draft.locale.as_deref(),
            font_files: &draft.font_files,
            assets: &draft.assets,
        };
        let glyphs = glyphs_of(&draft.text, &highlighting);
        let text = TextSheet::new(draft.fonts.shaper(), glyphs, draft.text.len(), &style)?;
        Ok(Self { draft, text })
    }

    /// A rectangle of no width. It stays in sight where spaces hang past the edge.
    pub fn caret(&self, byte: usize) -> Rect {
        let caret = self.text.map.caret(byte);
        let x = caret.left().clamp(0.0, self.draft.width as f32);
        Rect::from_x_y_ranges(x..=x, caret.y_range())
    }
}
