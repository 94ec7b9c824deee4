//! Paragraphs as they were last shaped, so that typing in one leaves the others alone.

use std::collections::HashMap;

use super::font_faults::FontFaults;
use super::shaped::{Cluster, FontGlyph, LineBreaks, Paragraph, ShapedText};

/// How many glyphs are kept beyond twice those of the last text. The editor sets a text twice: as it plays, and as markup.
const SPARE_GLYPHS: usize = 200_000;
/// What a paragraph takes besides its glyphs, counted in glyphs.
const PARAGRAPH_WEIGHT: usize = 8;

/// Font numbers in it are those of the library that holds it.
#[derive(Default)]
pub(super) struct KeptParagraphs {
    /// Whether the text under way reads and fills it.
    pub is_in_use: bool,
    /// How many paragraphs the text under way has had to shape.
    pub shaped_count: usize,
    by_key: HashMap<u64, KeptParagraph>,
    weight: usize,
    /// Counts the texts.
    clock: u64,
}

struct KeptParagraph {
    /// Their ranges count from the first of `font_glyphs`.
    clusters: Vec<Cluster>,
    font_glyphs: Vec<FontGlyph>,
    right_to_left: bool,
    joined: bool,
    font_faults: FontFaults,
    breaks: LineBreaks,
    last_used: u64,
}

/// What shaping a paragraph finds besides its clusters.
#[derive(Default)]
pub(super) struct ParagraphFindings {
    pub font_faults: FontFaults,
    /// Whether some script's letters touch.
    pub joined: bool,
}

impl KeptParagraph {
    fn weight(&self) -> usize {
        self.clusters.len() + PARAGRAPH_WEIGHT
    }
}

impl KeptParagraphs {
    /// Adds the clusters that are kept under `key` to the end of `shaped`. Returns whether there were any.
    pub fn reuse(&mut self, key: u64, paragraph: &mut Paragraph, shaped: &mut ShapedText) -> bool {
        let Some(kept) = self.by_key.get_mut(&key) else {
            return false;
        };
        kept.last_used = self.clock;
        let offset = shaped.font_glyphs.len() as i64;
        let clusters = kept.clusters.iter().map(|cluster| shifted(cluster, offset));
        shaped.clusters.extend(clusters);
        shaped.font_glyphs.extend_from_slice(&kept.font_glyphs);
        shaped.font_faults.add_all(&kept.font_faults);
        shaped.joined |= kept.joined;
        paragraph.right_to_left = kept.right_to_left;
        paragraph.breaks = Some(kept.breaks.clone());
        true
    }

    /// Keeps the paragraph that has just been shaped, whose font glyphs start at `first_font_glyph`.
    pub fn keep(
        &mut self,
        key: u64,
        paragraph: &mut Paragraph,
        shaped: &ShapedText,
        first_font_glyph: usize,
        findings: ParagraphFindings,
    ) {
        let offset = -(first_font_glyph as i64);
        let clusters = &shaped.clusters[paragraph.glyphs.clone()];
        let kept = KeptParagraph {
            clusters: clusters.iter().map(|cluster| shifted(cluster, offset)).collect(),
            font_glyphs: shaped.font_glyphs[first_font_glyph..].to_vec(),
            right_to_left: paragraph.right_to_left,
            joined: findings.joined,
            font_faults: findings.font_faults,
            breaks: LineBreaks::default(),
            last_used: self.clock,
        };
        paragraph.breaks = Some(kept.breaks.clone());
        self.weight += kept.weight();
        self.by_key.insert(key, kept);
    }

    /// Once it is full, it keeps the paragraphs that were used last, and frees half of its spare room.
    pub fn finish_text(&mut self) {
        if !self.is_in_use {
            return;
        }
        let in_use = self.by_key.values().filter(|kept| kept.last_used == self.clock);
        let needed = 2 * in_use.map(KeptParagraph::weight).sum::<usize>();
        if self.weight > needed + SPARE_GLYPHS {
            self.forget_down_to(needed + SPARE_GLYPHS / 2);
        }
        self.clock += 1;
    }

    fn forget_down_to(&mut self, weight: usize) {
        let mut oldest_first: Vec<(u64, u64)> = self.by_key.iter().map(|(key, kept)| (kept.last_used, *key)).collect();
        oldest_first.sort_unstable();
        for (_, key) in oldest_first {
            if self.weight <= weight {
                break;
            }
            self.weight -= self.by_key.remove(&key).map_or(0, |kept| kept.weight());
        }
    }

    #[cfg(test)]
    pub fn glyph_count(&self) -> usize {
        self.by_key.values().map(|kept| kept.clusters.len()).sum()
    }
}

/// A cluster whose font glyphs lie `offset` places further on. One that has none stays as it is.
fn shifted(cluster: &Cluster, offset: i64) -> Cluster {
    let mut shifted = cluster.clone();
    if !cluster.font_glyphs.is_empty() {
        shifted.font_glyphs.start = (i64::from(cluster.font_glyphs.start) + offset) as u32;
        shifted.font_glyphs.end = (i64::from(cluster.font_glyphs.end) + offset) as u32;
    }
    shifted
}
