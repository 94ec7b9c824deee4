//! Sharing a text's glyphs and marks out among its pages.

use std::ops::Range;

use crate::markup::{Mark, MarkKind, ParsedText};

pub(super) struct PageText {
    pub glyphs: Range<usize>,
    pub marks: Vec<Mark>,
}

/// `starts` has each page's first glyph. There is always at least one page.
pub(super) fn split_into_pages(parsed: &ParsedText, starts: &[u32]) -> Vec<PageText> {
    let mut pages = Vec::with_capacity(starts.len());
    let mut start = starts.first().map_or(0, |first| *first as usize);
    let mut marks = &parsed.marks[..];
    for next_start in starts.iter().skip(1).map(|start| *start as usize) {
        let (own, later) = marks.split_at(marks_before_page(marks, next_start));
        let mut page = PageText {
            glyphs: start..next_start,
            marks: own.to_vec(),
        };
        page.end_in_wait();
        pages.push(page);
        start = next_start;
        marks = later;
    }
    pages.push(PageText {
        glyphs: start..parsed.glyphs.len(),
        marks: marks.to_vec(),
    });
    pages
}

impl PageText {
    /// A page before the last ends in one wait, whether or not the author wrote it.
    fn end_in_wait(&mut self) {
        let last = self.marks.iter().rfind(|mark| mark.kind != MarkKind::Page);
        let has_wait = last.is_some_and(|mark| mark.kind == MarkKind::Wait && mark.glyph + 1 >= self.glyphs.end);
        if !has_wait {
            self.marks.push(Mark {
                glyph: self.glyphs.end,
                kind: MarkKind::Wait,
                span: 0..0,
            });
        }
    }
}

/// How many marks belong before the page that starts at `start`. Those at its very edge go by which side of the
/// `<page/>` they were written on; at a break that the layout made, they stay with the page before.
fn marks_before_page(marks: &[Mark], start: usize) -> usize {
    let before_edge = marks.partition_point(|mark| mark.glyph < start);
    let up_to_edge = marks.partition_point(|mark| mark.glyph <= start);
    let is_this_break = |mark: &Mark| mark.kind == MarkKind::Page && mark.glyph + 1 >= start;
    match marks[..up_to_edge].iter().rposition(is_this_break) {
        Some(page_mark) => before_edge.max(page_mark + 1),
        None => up_to_edge,
    }
}
