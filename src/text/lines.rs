//! Cuts shaped text into lines and pages, and shrinks it to fit.

use std::ops::Range;

use super::font::Font;
use super::shaped::{Cluster, ClusterKind, Paragraph, ShapedText};
use crate::bake::TypesetRequest;
use crate::project::{Overflow, WordBreak};

/// Text that is over by no more than this many pixels fits.
pub(super) const SLACK: f64 = 0.01;
const SMALLEST_SHRINK: f64 = 1e-4;
/// A long word is broken sooner than shrink the text further than this.
const SMALLEST_FOR_A_WORD: f64 = 0.2;
/// Shrinking ends within this factor of the largest size that fits.
const SHRINK_PRECISION: f64 = 1.003;

/// Lengths are in pixels, before shrinking.
pub(super) struct MeasuredLine {
    pub glyphs: Range<usize>,
    /// One past the last glyph that is not hanging space.
    pub inked_end: usize,
    pub width: f64,
    /// What would part its end from its start in a ring: its letter spacing, and a space if it has any.
    pub seam: f64,
    /// From the baseline to the top and to the bottom.
    pub above: f64,
    pub below: f64,
    pub right_to_left: bool,
    pub starts_page: bool,
    /// Whether its paragraph goes on in the next line.
    pub wrapped: bool,
}

pub(super) struct Lines {
    pub lines: Vec<MeasuredLine>,
    pub shrink: f64,
    pub overflows: bool,
}

/// The text's box less its padding.
pub(super) struct ContentBox {
    pub left: f64,
    pub top: f64,
    pub width: f64,
    pub height: f64,
}

/// What lines must fit in.
pub(super) trait LineRoom {
    /// The width at which they wrap.
    fn line_length(&self) -> f64;

    fn holds(&self, lines: &[MeasuredLine], shrink: f64) -> bool;
}

/// What becomes of a word that is wider than a line.
#[derive(Clone, Copy, PartialEq)]
enum LongWords {
    Kept,
    Split,
}

impl MeasuredLine {
    pub fn height(&self) -> f64 {
        self.above + self.below
    }
}

impl ContentBox {
    pub fn of(request: &TypesetRequest<'_>) -> Self {
        let padding = request.styles[0].padding.at(request.styles[0].size);
        let left = f64::from(padding.left);
        let top = f64::from(padding.top);
        Self {
            left,
            top,
            width: f64::from(request.size.x) - left - f64::from(padding.right),
            height: f64::from(request.size.y) - top - f64::from(padding.bottom),
        }
    }
}

impl LineRoom for ContentBox {
    fn line_length(&self) -> f64 {
        self.width
    }

    fn holds(&self, lines: &[MeasuredLine], shrink: f64) -> bool {
        let is_too_wide = lines
            .iter()
            .any(|line| line.width > (self.width + SLACK) / shrink + SLACK);
        let is_too_tall = pages(lines).any(|page| height_of(page) * shrink > self.height + SLACK);
        !is_too_wide && !is_too_tall
    }
}

pub(super) fn pages(lines: &[MeasuredLine]) -> impl Iterator<Item = &[MeasuredLine]> {
    lines.chunk_by(|_, next| !next.starts_page)
}

pub(super) fn height_of(lines: &[MeasuredLine]) -> f64 {
    lines.iter().map(MeasuredLine::height).sum()
}

impl Lines {
    pub fn new(shaped: &mut ShapedText, request: &TypesetRequest<'_>, fonts: &[Font], room: &dyn LineRoom) -> Self {
        let line_length = room.line_length();
        let style = &request.styles[0];
        if style.wrap {
            find_breaks_in_wide_paragraphs(shaped, line_length, style.word_break);
        }
        let lay_out = |shrink: f64, long_words: LongWords| {
            let limit = if style.wrap {
                line_length / shrink
            } else {
                f64::INFINITY
            };
            let mut lines = Wrapper {
                shaped,
                request,
                fonts,
                limit,
                long_words,
            }
            .lines();
            if style.overflow == Overflow::Page {
                paginate(&mut lines, ContentBox::of(request).height);
            }
            Self {
                overflows: !room.holds(&lines, shrink),
                lines,
                shrink,
            }
        };
        if style.overflow != Overflow::Shrink {
            return lay_out(1.0, LongWords::Split);
        }
        largest_that_fits(SMALLEST_FOR_A_WORD, |shrink| lay_out(shrink, LongWords::Kept))
            .or_else(|| largest_that_fits(SMALLEST_SHRINK, |shrink| lay_out(shrink, LongWords::Split)))
            .unwrap_or_else(|| lay_out(1.0, LongWords::Split))
    }
}

/// Finding breaks is slow, and most paragraphs fit on one line.
fn find_breaks_in_wide_paragraphs(shaped: &mut ShapedText, width: f64, word_break: WordBreak) {
    for index in 0..shaped.paragraphs.len() {
        let glyphs = shaped.paragraphs[index].glyphs.clone();
        let widest: f64 = shaped.clusters[glyphs]
            .iter()
            .map(|cluster| cluster.step().max(0.0))
            .sum();
        if widest > width {
            shaped.mark_breaks(index, word_break);
        }
    }
}

/// Searches from `smallest` up to full size, by bisection.
fn largest_that_fits(smallest: f64, lay_out: impl Fn(f64) -> Lines) -> Option<Lines> {
    let if_it_fits = |shrink: f64| Some(lay_out(shrink)).filter(|lines| !lines.overflows);
    if let Some(full_size) = if_it_fits(1.0) {
        return Some(full_size);
    }
    let mut best = if_it_fits(smallest)?;
    let mut too_large = 1.0;
    while too_large > best.shrink * SHRINK_PRECISION {
        let middle = (best.shrink * too_large).sqrt();
        match if_it_fits(middle) {
            Some(lines) => best = lines,
            None => too_large = middle,
        }
    }
    Some(best)
}

fn paginate(lines: &mut [MeasuredLine], height: f64) {
    let mut used = 0.0;
    for line in lines {
        if used > 0.0 && used + line.height() > height + SLACK && !line.starts_page {
            // A blank line at the foot of a page is dropped, so that no page starts with one or is only one.
            if line.inked_end == line.glyphs.start {
                line.above = 0.0;
                line.below = 0.0;
                continue;
            }
            line.starts_page = true;
        }
        used = if line.starts_page {
            line.height()
        } else {
            used + line.height()
        };
    }
}

struct Wrapper<'a> {
    shaped: &'a ShapedText,
    request: &'a TypesetRequest<'a>,
    fonts: &'a [Font],
    /// The width of a line.
    limit: f64,
    long_words: LongWords,
}

impl Wrapper<'_> {
    fn lines(&self) -> Vec<MeasuredLine> {
        let mut lines = Vec::new();
        for paragraph in &self.shaped.paragraphs {
            let mut start = paragraph.glyphs.start;
            while start < paragraph.glyphs.end {
                let end = self.line_end(start..paragraph.glyphs.end);
                lines.push(self.measure(start..end, paragraph));
                start = end;
            }
        }
        lines
    }

    /// Fills a line greedily. No glyph is measured more than twice in all, whatever the length of a word.
    fn line_end(&self, rest: Range<usize>) -> usize {
        let mut width = 0.0;
        let mut last_break = None;
        let mut last_split = None;
        let mut has_ink = false;
        for glyph in rest.clone() {
            let cluster = &self.shaped.clusters[glyph];
            if matches!(cluster.kind, ClusterKind::Letter | ClusterKind::Object) {
                if cluster.may_break && has_ink && self.hyphen_fits(glyph - 1, width) {
                    last_break = Some(glyph);
                }
                if has_ink && !cluster.is_tied && self.long_words == LongWords::Split {
                    last_split = Some(glyph);
                }
                let is_over = cluster.advance > 0.0 && width + f64::from(cluster.advance) > self.limit + SLACK;
                if is_over && let Some(end) = last_break.or(last_split) {
                    return end;
                }
                has_ink = true;
            }
            width += cluster.step();
        }
        rest.end
    }

    fn hyphen_fits(&self, glyph: usize, width: f64) -> bool {
        let hyphen = self.shaped.clusters[glyph].hidden_hyphen;
        hyphen.is_none_or(|hyphen| width + f64::from(hyphen) <= self.limit + SLACK)
    }

    fn measure(&self, glyphs: Range<usize>, paragraph: &Paragraph) -> MeasuredLine {
        let clusters = &self.shaped.clusters;
        let wrapped = glyphs.end < paragraph.glyphs.end;
        let last_inked = glyphs
            .clone()
            .rfind(|&glyph| !matches!(clusters[glyph].kind, ClusterKind::Space | ClusterKind::LineFeed));
        let inked_end = last_inked.map_or(glyphs.start, |last| last + 1);
        let trailing = last_inked.map_or(0.0, |last| f64::from(clusters[last].spacing));
        let hyphen = if wrapped {
            clusters[glyphs.end - 1].hidden_hyphen.unwrap_or(0.0)
        } else {
            0.0
        };
        let inked_width: f64 = clusters[glyphs.start..inked_end].iter().map(Cluster::step).sum();
        let space = clusters[glyphs.clone()]
            .iter()
            .find(|cluster| cluster.kind == ClusterKind::Space);

        // As in CSS, each style's line height is centred on its font's ascent and descent.
        let mut above = f32::MIN;
        let mut below = f32::MIN;
        let measured = &clusters[glyphs.start..inked_end.max(glyphs.start + 1)];
        for (glyph, cluster) in glyphs.clone().zip(measured) {
            let style = self.request.style_of(glyph);
            let metrics = self.fonts[cluster.primary as usize].metrics;
            let lean = metrics.ascent - metrics.descent;
            above = above.max(style.size * (style.line_height + lean) / 2.0);
            if cluster.headroom > 0.0 {
                above = above.max(cluster.headroom);
            }
            below = below.max(style.size * (style.line_height - lean) / 2.0);
        }
        MeasuredLine {
            inked_end,
            width: inked_width - trailing + f64::from(hyphen),
            seam: trailing + space.map_or(0.0, Cluster::step),
            above: above.into(),
            below: below.into(),
            right_to_left: paragraph.right_to_left,
            starts_page: paragraph.starts_page && glyphs.start == paragraph.glyphs.start,
            wrapped,
            glyphs,
        }
    }
}
