//! Readings above words. A reading is no glyph of the scene: its letters are pieces of the glyphs under them.

use std::collections::HashMap;
use std::ops::Range;

use unicode_script::Script;

use super::font::Font;
use super::lettering::{Lettering, SetLetter};
use super::library::FontLibrary;
use super::shape::shape;
use super::shaped::{ClusterKind, ShapedText};
use crate::bake::{TypesetRequest, Typography};
use crate::markup::segment;
use crate::project::{ResolvedStyle, TextDirection};
use crate::runtime::{Bounds, GlyphClass, Glyphs, Layout, Point, Problem, visual_order};

/// A reading's size, as a share of its word's.
const READING_SIZE: f32 = 0.5;
/// How much of an em lies above the baseline, in the square scripts of East Asia and in the others.
const SQUARE_EM_TOP: f32 = 0.88;
const OTHER_EM_TOP: f32 = 0.8;

/// The letters that each glyph carries above it. Most have none.
pub(super) type GlyphReadings = HashMap<usize, Vec<SetLetter>>;

/// The readings of a text, shaped and measured.
#[derive(Default)]
pub(super) struct Readings(Vec<ShapedReading>);

/// Lengths are in pixels, before any shrinking.
struct ShapedReading {
    word: Range<usize>,
    /// From left to right.
    clusters: Vec<ReadingCluster>,
    /// Whether spare room goes between its letters, and not only at its ends.
    spreads: bool,
    /// From the line's baseline up to its own.
    lift: f32,
}

struct ReadingCluster {
    advance: f32,
    /// From its left edge on the baseline.
    letters: Vec<SetLetter>,
}

impl Readings {
    /// Also makes room in `shaped`: each word is kept whole, is as wide as its reading, and asks for a taller line.
    pub fn shape(
        request: &TypesetRequest<'_>,
        shaped: &mut ShapedText,
        library: &mut FontLibrary,
        style_faces: &[usize],
    ) -> Result<Self, Problem> {
        let readings = &request.typography.readings;
        if readings.is_empty() {
            return Ok(Self::default());
        }
        // All are shaped as one text, of which each is a paragraph.
        let glyphs = segment(readings.iter().flat_map(|reading| [&reading.text, "\n"]).collect())?;
        let mut glyph_styles = Vec::with_capacity(glyphs.len());
        let mut end = 0;
        for reading in readings {
            end += reading.text.len() + 1;
            glyph_styles.resize(glyphs.count_before(end), request.glyph_styles[reading.glyphs.start]);
        }
        let styles: Vec<ResolvedStyle> = request.styles.iter().map(reading_style).collect();
        let small_request = TypesetRequest {
            glyphs: &glyphs,
            styles: &styles,
            glyph_styles: &glyph_styles,
            images: &[],
            page_breaks: &[],
            arguments: &[],
            typography: &Typography::default(),
            ..*request
        };
        let mut small = shape(&small_request, library, style_faces);
        shaped.font_faults.missing.append(&mut small.font_faults.missing);
        shaped.joined |= small.joined;
        let small = Lettering {
            request: &small_request,
            shaped: &small,
            shrink: 1.0,
        };
        let mut all = Vec::with_capacity(readings.len());
        for (reading, paragraph) in readings.iter().zip(&small.shaped.paragraphs) {
            let own = paragraph.glyphs.start..paragraph.glyphs.end - 1;
            let word = reading.glyphs.clone();
            let large = Lettering {
                request,
                shaped,
                shrink: 1.0,
            };
            let word_top = extent(large, word.clone(), &mut library.fonts).top;
            let own_extent = extent(small, own.clone(), &mut library.fonts);
            let reading = ShapedReading {
                word,
                clusters: clusters_of(small, own.clone()),
                spreads: is_square(&glyphs, own),
                lift: own_extent.bottom - word_top,
            };
            reading.make_room(request.glyphs, shaped, reading.lift - own_extent.top);
            all.push(reading);
        }
        Ok(Self(all))
    }

    /// Gives each letter of each reading to the glyph under it.
    pub fn place(&self, lettering: Lettering<'_>, layout: &Layout) -> GlyphReadings {
        let mut carried = GlyphReadings::new();
        for reading in &self.0 {
            reading.place(lettering, layout, &mut carried);
        }
        carried
    }
}

impl ShapedReading {
    fn width(&self) -> f32 {
        self.clusters.iter().map(|cluster| cluster.advance).sum()
    }

    /// The glyphs of its word that have a width, from left to right.
    fn bearers(&self, shaped: &ShapedText) -> Vec<usize> {
        let mut order = Vec::new();
        visual_order(self.word.clone(), |glyph| shaped.clusters[glyph].level, &mut order);
        let is_letter = |glyph: &usize| {
            let cluster = &shaped.clusters[*glyph];
            cluster.advance > 0.0 && cluster.kind != ClusterKind::Space
        };
        order.retain(is_letter);
        if order.is_empty() {
            order.push(self.word.start);
        }
        order
    }

    fn make_room(&self, glyphs: &Glyphs, shaped: &mut ShapedText, headroom: f32) {
        shaped.tie(self.word.clone());
        shaped.clusters[self.word.start].headroom = headroom;
        let word = &shaped.clusters[self.word.clone()];
        let steps: f32 = word.iter().map(|cluster| cluster.advance + cluster.spacing).sum();
        let spare = self.width() - (steps - word[word.len() - 1].spacing);
        if spare <= 0.0 {
            return;
        }
        let bearers = self.bearers(shaped);
        if is_square(glyphs, self.word.clone()) {
            let margin = spare / (2 * bearers.len()) as f32;
            for glyph in bearers {
                shaped.clusters[glyph].widen(margin, margin);
            }
        } else {
            shaped.clusters[bearers[0]].widen(spare / 2.0, 0.0);
            shaped.clusters[bearers[bearers.len() - 1]].widen(0.0, spare / 2.0);
        }
    }

    fn place(&self, lettering: Lettering<'_>, layout: &Layout, carried: &mut GlyphReadings) {
        let Lettering { shaped, shrink, .. } = lettering;
        let bearers = self.bearers(shaped);
        let left_of = |glyph: usize| layout.cells[glyph].x + shaped.clusters[glyph].indent() * shrink;
        let right_of = |glyph: usize| left_of(glyph) + shaped.clusters[glyph].advance * shrink;
        let left = left_of(bearers[0]);
        let spare = right_of(bearers[bearers.len() - 1]) - left - self.width() * shrink;
        let gap = if self.spreads {
            spare.max(0.0) / self.clusters.len() as f32
        } else {
            0.0
        };
        let baseline = layout.lines[layout.line_of(self.word.start)].baseline - self.lift * shrink;
        let mut x = left + (spare - gap * (self.clusters.len() as f32 - 1.0)) / 2.0;
        for cluster in &self.clusters {
            let middle = x + cluster.advance * shrink / 2.0;
            let under = bearers.partition_point(|glyph| right_of(*glyph) < middle);
            let bearer = bearers[under.min(bearers.len() - 1)];
            let cell = layout.cells[bearer];
            let pen = Point::new(x - cell.x, baseline - cell.y);
            let placed = cluster.letters.iter().map(|letter| SetLetter {
                pen: pen + letter.pen * shrink,
                size: letter.size * shrink,
                ..*letter
            });
            carried.entry(bearer).or_default().extend(placed);
            x += cluster.advance * shrink + gap;
        }
    }
}

fn reading_style(word: &ResolvedStyle) -> ResolvedStyle {
    ResolvedStyle {
        size: word.size * READING_SIZE,
        letter_spacing: Default::default(),
        direction: TextDirection::Auto,
        ..word.clone()
    }
}

fn clusters_of(lettering: Lettering<'_>, glyphs: Range<usize>) -> Vec<ReadingCluster> {
    let clusters = &lettering.shaped.clusters;
    let mut order = Vec::new();
    visual_order(glyphs, |glyph| clusters[glyph].level, &mut order);
    let cluster_of = |glyph: usize| ReadingCluster {
        advance: clusters[glyph].advance,
        letters: lettering.letters(glyph, Point::ZERO).collect(),
    };
    order.into_iter().map(cluster_of).collect()
}

/// Whether the glyphs are Chinese, Japanese or Korean, which may stand apart in a word.
fn is_square(glyphs: &Glyphs, range: Range<usize>) -> bool {
    glyphs.classes[range].iter().all(|class| class.is(GlyphClass::CJK))
}

/// How far some glyphs reach above and below their line's baseline: their ems, and any ink outside those.
fn extent(lettering: Lettering<'_>, glyphs: Range<usize>, fonts: &mut [Font]) -> Bounds {
    let mut extent = Bounds::default();
    for glyph in glyphs {
        let size = lettering.size(glyph);
        let pen = Point::new(0.0, -lettering.request.rise_of(glyph));
        let em_top = match lettering.shaped.clusters[glyph].script {
            Script::Han | Script::Hangul | Script::Bopomofo => SQUARE_EM_TOP,
            _ => OTHER_EM_TOP,
        };
        extent.top = extent.top.min(pen.y - em_top * size);
        extent.bottom = extent.bottom.max(pen.y + (1.0 - em_top) * size);
        for letter in lettering.letters(glyph, pen) {
            let drawn = fonts[letter.font as usize].drawings(letter.id, letter.size, letter.color);
            for ink in drawn.drawings.iter().filter_map(|drawing| drawing.bounds()) {
                extent.top = extent.top.min(letter.pen.y + ink.top * size);
                extent.bottom = extent.bottom.max(letter.pen.y + ink.bottom * size);
            }
        }
    }
    extent
}
