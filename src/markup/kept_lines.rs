//! The glyphs and words of a long text's lines, kept so that an edit to one line cuts only that line again.

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::ops::Range;

use super::segment::{find_words, number_words, segment, without_words};
use crate::runtime::{GlyphClass, Glyphs, Problem, limits};

/// A text of fewer bytes is cut in no time.
const SHORTEST_KEPT: usize = 4096;

/// It holds the lines of the last long text, and no others.
#[derive(Default)]
pub(crate) struct KeptLines {
    /// By the hash of their text.
    lines: HashMap<u64, CutLine>,
}

/// Bytes and glyphs count from the line's start.
struct CutLine {
    ends: Vec<u32>,
    classes: Vec<GlyphClass>,
    words: Vec<Range<u32>>,
}

impl CutLine {
    fn new(text: &str) -> Result<Self, Problem> {
        let glyphs = without_words(text.to_owned())?;
        Ok(Self {
            words: find_words(&glyphs),
            ends: glyphs.ends,
            classes: glyphs.classes,
        })
    }
}

impl KeptLines {
    /// Gives what [`segment`] does, since no glyph and no word goes past a line feed.
    pub(super) fn segment(&mut self, text: String) -> Result<Glyphs, Problem> {
        if text.len() < SHORTEST_KEPT || !text.contains('\n') {
            return segment(text);
        }
        let mut earlier = std::mem::take(&mut self.lines);
        let mut glyphs = Glyphs::default();
        let mut words = Vec::new();
        for line_text in text.split_inclusive('\n') {
            let key = cityhasher::hash(line_text);
            let line = match self.lines.entry(key) {
                Entry::Occupied(known) => known.into_mut(),
                Entry::Vacant(place) => place.insert(earlier.remove(&key).map_or_else(|| CutLine::new(line_text), Ok)?),
            };
            let first_glyph = glyphs.len() as u32;
            let first_byte = glyphs.start(glyphs.len()) as u32;
            glyphs.ends.extend(line.ends.iter().map(|end| first_byte + end));
            glyphs.classes.extend_from_slice(&line.classes);
            let placed = |word: &Range<u32>| first_glyph + word.start..first_glyph + word.end;
            words.extend(line.words.iter().map(placed));
            limits::GLYPHS.check(glyphs.len() as u64)?;
        }
        limits::CODE_POINTS.check(text.chars().count() as u64)?;
        glyphs.text = text;
        glyphs.words = number_words(&glyphs, &words);
        Ok(glyphs)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_text_that_is_cut_by_lines_is_cut_as_a_whole_one_is() {
        let pieces = [
            "\n",
            "\n",
            " ",
            "one",
            "can't",
            "3.5",
            "\"",
            "(",
            "¿",
            "古い門は",
            "ประตูเก่า",
            "\u{301}",
            "🇩",
            "\u{200d}",
            "👩",
        ];
        let mut random = fastrand::Rng::with_seed(1);
        let mut text: String = (0..1500).map(|_| random.choice(pieces).unwrap()).collect();
        let mut kept = KeptLines::default();
        for step in 0..25 {
            let place = text.floor_char_boundary(random.usize(..=text.len()));
            text.insert_str(place, random.choice(pieces).unwrap());
            assert!(
                kept.segment(text.clone()).unwrap() == segment(text.clone()).unwrap(),
                "step {step}"
            );
            let lines: std::collections::HashSet<&str> = text.split_inclusive('\n').collect();
            assert_eq!(kept.lines.len(), lines.len(), "it holds this text's lines alone");
        }
    }
}
