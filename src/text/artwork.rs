//! From shaped text to its artwork: each glyph's figure and paint.

use std::sync::Arc;

use foldhash::{HashMap, HashMapExt};

use super::alternates::AlternateMaker;
use super::counts::CountSpecimens;
use super::drawing::{Drawing, DrawingContent};
use super::figures::{Figures, USUAL_FIGURES};
use super::font::{Font, Metrics};
use super::font_faults::FontFaults;
use super::lettering::Lettering;
use super::paints::{FillImages, PaintMaker};
use super::ruby::GlyphReadings;
use super::shaped::{ClusterKind, ShapedText};
use crate::bake::{TypesetRequest, hash_of};
use crate::project::ResolvedStyle;
use crate::runtime::{Artwork, Bar, Column, Image, Paint, Point};

/// Inline images by their glyphs.
pub(super) type GlyphImages = HashMap<usize, Arc<Image>>;

/// All that decides the figure of a glyph that is one glyph of a font. Most are, and most of those come again and again.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct LoneLetter {
    font: u32,
    id: u32,
    style: u32,
    /// The bits of the room on its left, and of its offset.
    place: [u32; 3],
}

impl LoneLetter {
    fn of(lettering: Lettering<'_>, glyph: usize) -> Option<Self> {
        let cluster = &lettering.shaped.clusters[glyph];
        let ([only], None) = (lettering.shaped.font_glyphs_of(cluster), cluster.hidden_hyphen) else {
            return None;
        };
        Some(Self {
            font: cluster.font,
            id: only.id,
            style: lettering.request.glyph_styles[glyph],
            place: [cluster.indent() + cluster.margins[0], only.offset.x, only.offset.y].map(f32::to_bits),
        })
    }
}

/// Colours that cannot be drawn are noted in `faults`.
pub(super) fn artwork_of(
    lettering: Lettering<'_>,
    images: &GlyphImages,
    fill_images: &FillImages,
    readings: &GlyphReadings,
    counts: &[CountSpecimens],
    fonts: &mut [Font],
    faults: &mut FontFaults,
) -> Artwork {
    let Lettering {
        request,
        shaped,
        shrink,
    } = lettering;
    let mut figures = Figures::with_room_for(shaped.clusters.len());
    let mut known_letters = HashMap::with_capacity(shaped.clusters.len().min(USUAL_FIGURES));
    let glyph_figures = Column::from_fn(shaped.clusters.len(), |glyph| {
        let is_bare = !images.contains_key(&glyph) && !readings.contains_key(&glyph);
        let key = if is_bare {
            LoneLetter::of(lettering, glyph)
        } else {
            None
        };
        if let Some(figure) = key.and_then(|key| known_letters.get(&key)) {
            return *figure;
        }
        let cluster = &shaped.clusters[glyph];
        let pen = lettering.pen(glyph, fonts);
        let mut lacks_colors = false;
        for letter in lettering.letters(glyph, pen) {
            lacks_colors |= letter.add_to(&mut figures, fonts);
        }
        let font = &fonts[cluster.font as usize];
        if lacks_colors && cluster.kind == ClusterKind::Letter {
            faults.add_uncolored(font.face.family(), request.glyphs.text_of(glyph));
        }
        if let Some(image) = images.get(&glyph) {
            figures.add(&inline_image(image, font.metrics), pen, lettering.size(glyph));
        }
        for letter in readings.get(&glyph).into_iter().flatten() {
            letter.add_to(&mut figures, fonts);
        }
        let figure = figures.finish_figure();
        if let Some(key) = key
            && !lacks_colors
        {
            known_letters.insert(key, figure);
        }
        figure
    });
    let alternates = AlternateMaker::new(lettering, readings, &mut figures, fonts).make(&glyph_figures, counts);
    figures.artwork.alternates = alternates.map(Arc::new);
    let (paints, glyph_paints) = paints_of(
        request,
        shaped,
        fonts,
        PaintMaker::new(&mut figures, fill_images, shrink),
        shrink,
    );
    let has_bars = paints.iter().any(|paint| !paint.bars.is_empty());
    Artwork {
        background: request.canvas.background,
        joined: figures.artwork.joined || shaped.joined || has_bars,
        paints,
        glyph_figures,
        glyph_paints,
        ..figures.artwork
    }
}

/// One em tall, in the middle of the cell.
fn inline_image(image: &Arc<Image>, metrics: Metrics) -> Drawing {
    let scale = 1.0 / image.height as f32;
    Drawing {
        content: DrawingContent::Image(image.clone()),
        origin: Point::new(0.0, (metrics.descent - metrics.ascent - 1.0) / 2.0),
        scale: Point::new(scale, scale),
    }
}

/// The distinct paints, and each glyph's index among them. Styles that differ only in their letters share one.
fn paints_of(
    request: &TypesetRequest<'_>,
    shaped: &ShapedText,
    fonts: &[Font],
    mut maker: PaintMaker<'_>,
    shrink: f32,
) -> (Vec<Paint>, Column<u32>) {
    let mut paints = Vec::new();
    let mut by_style = vec![None; request.styles.len()];
    let mut by_content = HashMap::new();
    let indices = Column::from_fn(shaped.clusters.len(), |glyph| {
        *by_style[request.glyph_styles[glyph] as usize].get_or_insert_with(|| {
            let metrics = fonts[shaped.clusters[glyph].primary as usize].metrics;
            let style = request.style_of(glyph);
            let paint = Paint {
                bars: bars_of(style, metrics, shrink),
                ..maker.paint_of(style, &request.styles[0])
            };
            *by_content.entry(hash_of(&paint)).or_insert_with(|| {
                paints.push(paint);
                paints.len() as u32 - 1
            })
        })
    });
    (paints, indices)
}

/// `metrics` are those of the style's own font.
fn bars_of(style: &ResolvedStyle, metrics: Metrics, shrink: f32) -> Vec<Bar> {
    let in_pixels = |bar: Bar| Bar {
        top: bar.top * style.size * shrink,
        thickness: bar.thickness * style.size * shrink,
    };
    let mut bars = Vec::new();
    if style.underline {
        bars.push(in_pixels(metrics.underline));
    }
    if style.strike {
        bars.push(in_pixels(metrics.strike));
    }
    bars
}
