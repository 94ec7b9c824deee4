//! The open text as a typist sees it: its letters with no tags, one page at a time.

use std::ops::Range;
use std::sync::Arc;

use crate::editor::state::Studio;
use crate::editor::state::actions::formatting;
use crate::editor::state::actions::typing::{self, BLANK, Lean};
use crate::editor::widgets::{CaretMap, PageEnd, TextSelection, TypedText};
use crate::markup::Styling;
use crate::project::edits::letters::Letters;
use crate::runtime::{Baked, Glyphs, Layout};

pub(super) struct TypedLetters<'a> {
    studio: &'a mut Studio,
    letters: Arc<Letters>,
    /// From the first caret place of the page on show to its last.
    page: Range<usize>,
}

/// The open text in the last bake, which may be some keys behind.
pub(super) struct BakedLetters<'a> {
    pub glyphs: &'a Glyphs,
    pub layout: &'a Arc<Layout>,
}

impl<'a> TypedLetters<'a> {
    pub fn new(studio: &'a mut Studio, map: Option<&CaretMap>) -> Option<Self> {
        Some(Self {
            letters: typing::letters(studio)?,
            page: map.map(CaretMap::bytes).unwrap_or_default(),
            studio,
        })
    }

    fn edit<R>(&mut self, change: impl FnOnce(&mut Studio) -> R) -> R {
        let result = change(self.studio);
        if let Some(letters) = typing::letters(self.studio) {
            self.letters = letters;
        }
        result
    }
}

pub(super) fn selection_in(letters: &Letters, studio: &Studio) -> TextSelection {
    let (anchor, caret) = typing::source_selection(studio);
    TextSelection {
        anchor: letters.written.plain_of(anchor),
        caret: letters.written.plain_of(caret),
    }
}

/// Whether a page break is written just before a place.
fn has_page_mark(letters: &Letters, byte: usize) -> bool {
    let written = &letters.written;
    letters.page_ends_after(written.gap_before(written.letters_before_plain(byte)).start)
}

impl TypedText for TypedLetters<'_> {
    fn text(&self) -> &str {
        &self.letters.written.plain
    }

    fn selection(&self) -> TextSelection {
        selection_in(&self.letters, self.studio)
    }

    fn select(&mut self, TextSelection { anchor, caret }: TextSelection) {
        // The start of a page and the end of the one before are the same place among the letters.
        let starts_page = caret == self.page.start && has_page_mark(&self.letters, caret);
        let lean = if starts_page { Lean::Forward } else { Lean::Back };
        typing::select(self.studio, anchor, caret, lean);
    }

    fn type_over_selection(&mut self, typed: &str) {
        self.edit(|studio| typing::type_over_selection(studio, typed));
    }

    fn copy_selection(&mut self) {
        typing::copy(self.studio);
    }

    fn paste(&mut self, pasted: &str) {
        self.edit(|studio| typing::paste(studio, pasted));
    }

    fn toggle(&mut self, styling: Styling) {
        self.edit(|studio| formatting::toggle(studio, styling));
    }

    fn erase_mark(&mut self, onwards: bool) -> bool {
        self.edit(|studio| typing::erase_mark(studio, onwards))
    }

    fn turn_page(&mut self, onwards: bool) {
        let written = &self.letters.written;
        let edge = if onwards { self.page.end } else { self.page.start };
        let next = written.letters_before_plain(edge);
        let letter_beyond = if onwards {
            written.letters.get(next).map(|letter| letter.plain.end)
        } else {
            written.letters[..next].last().map(|letter| letter.plain.start)
        };
        // A line break straight after a page's mark is the last glyph of the page before.
        let is_at_mark =
            has_page_mark(&self.letters, edge) && !written.plain[edge.min(written.plain.len())..].starts_with('\n');
        let caret = if is_at_mark {
            edge
        } else {
            letter_beyond.unwrap_or(edge)
        };
        let lean = if onwards { Lean::Forward } else { Lean::Back };
        typing::select(self.studio, caret, caret, lean);
    }
}

impl<'a> BakedLetters<'a> {
    /// `item` is none for the scene's own text.
    pub fn of(baked: &'a Baked, item: Option<usize>) -> Option<Self> {
        let own = match item {
            Some(index) => baked.items.as_ref()?.own().get(index)?.glyphs.as_ref(),
            None => None,
        };
        Some(match own {
            Some(own) => Self {
                glyphs: &own.motion.glyphs,
                layout: &own.layout,
            },
            None => Self {
                glyphs: &baked.motion.glyphs,
                layout: baked.layout.as_ref()?,
            },
        })
    }

    /// Whether they are the letters as they are now, with whatever else is shown while typing.
    pub fn are_current(&self, letters: &Letters, studio: &Studio) -> bool {
        let (before, after) = letters.written.plain.split_at(selection_in(letters, studio).caret);
        let blank = if typing::needs_blank(studio, letters) {
            BLANK
        } else {
            ""
        };
        self.glyphs.text == [before, studio.typing.composing(), after, blank].concat()
    }

    /// The glyphs of the page that the caret is on.
    pub fn page(&self, letters: &Letters, studio: &Studio) -> Range<usize> {
        let caret = selection_in(letters, studio).caret;
        let mut glyph = self.glyphs.count_before(caret);
        let is_composing = !studio.typing.composing().is_empty();
        if letters.page_ends_after(typing::source_selection(studio).1) && !is_composing {
            glyph = glyph.saturating_sub(1);
        }
        let starts = &self.layout.pages;
        let next = starts.partition_point(|start| *start as usize <= glyph);
        starts[next - 1] as usize..starts.get(next).map_or(self.glyphs.len(), |start| *start as usize)
    }

    pub fn caret_map(&self, letters: &Letters, page: Range<usize>, studio: &Studio) -> CaretMap {
        let written = &letters.written;
        let mut starts: Vec<usize> = (0..=self.glyphs.len()).map(|glyph| self.glyphs.start(glyph)).collect();
        // The caret does not go inside an argument or a count.
        if written.letters.len() < written.glyph_ends.len() && studio.typing.composing().is_empty() {
            for start in starts.iter_mut().filter(|start| **start < written.plain.len()) {
                let before = written.letters[..written.letters_before_plain(*start)].last();
                *start = before.map_or(0, |letter| letter.plain.end);
            }
        }
        let is_open = if page.end == self.glyphs.len() {
            !typing::needs_blank(studio, letters)
        } else {
            let end = starts[page.end].saturating_sub(studio.typing.composing().len());
            has_page_mark(letters, end) && self.glyphs.text_of(page.end - 1) != "\n"
        };
        let end = if is_open { PageEnd::Open } else { PageEnd::Closed };
        CaretMap::new(self.layout.clone(), starts, page, end)
    }
}
