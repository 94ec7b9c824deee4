//! The tags that say something of their words as a whole, and change no style: links and readings.

use std::ops::Range;

use super::Reading;
use crate::markup::{ParsedText, Styling};
use crate::runtime::{GlyphClass, Glyphs, ProblemKind, TextLink, is_line_feed};

/// In bytes. Each reading is shaped, and no limit on glyphs counts it.
const LONGEST_READING: usize = 1000;

pub(super) fn links_of(parsed: &ParsedText) -> Vec<TextLink> {
    let mut links = Vec::new();
    for node in parsed.nodes.iter().filter(|node| !node.glyphs.is_empty()) {
        if let Some(Styling::Link(id)) = node.stylings.first() {
            links.push(TextLink {
                id: id.clone(),
                glyphs: node.glyphs.start as u32..node.glyphs.end as u32,
            });
        }
    }
    links
}

/// Warns of those that cannot be set. `page_breaks` are in rising order.
pub(super) fn readings_of(parsed: &mut ParsedText, page_breaks: &[u32]) -> Vec<Reading> {
    let mut readings: Vec<Reading> = Vec::new();
    let mut last_tag_end = 0;
    for node in &parsed.nodes {
        let Some(Styling::Reading(text)) = node.stylings.first() else {
            continue;
        };
        let mut ignore = |fault: &str| {
            let message = || format!("the reading is left out: {fault}");
            parsed.warnings.add(node.span.clone(), ProblemKind::BadValue, message);
        };
        if node.glyphs.start < last_tag_end {
            ignore("it is inside another <ruby>; close that one first");
            continue;
        }
        last_tag_end = node.glyphs.end;
        let glyphs = without_outer_spaces(&parsed.glyphs, node.glyphs.clone());
        if glyphs.is_empty() {
            ignore("it has no word; put one between <ruby> and </>");
        } else if is_broken(&parsed.glyphs, &glyphs, page_breaks) {
            ignore("its word has a line or page break in it; give each part a <ruby> of its own");
        } else if text.len() > LONGEST_READING {
            ignore("it is over the limit of 1,000 bytes; give each word a <ruby> of its own");
        } else {
            let text = text.replace(is_line_feed, " ");
            readings.push(Reading { glyphs, text });
        }
    }
    readings
}

fn without_outer_spaces(glyphs: &Glyphs, mut range: Range<usize>) -> Range<usize> {
    let is_inked = |glyph: &usize| !glyphs.classes[*glyph].is(GlyphClass::WHITESPACE);
    let Some(first) = range.find(is_inked) else {
        return 0..0;
    };
    first..range.rfind(is_inked).unwrap_or(first) + 1
}

fn is_broken(glyphs: &Glyphs, word: &Range<usize>, page_breaks: &[u32]) -> bool {
    let later_breaks = &page_breaks[page_breaks.partition_point(|first| *first as usize <= word.start)..];
    let has_page_break = later_breaks.first().is_some_and(|first| (*first as usize) < word.end);
    has_page_break || glyphs.slice(word.clone()).contains(is_line_feed)
}
