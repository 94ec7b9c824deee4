//! Shapes a scene's text once, whole. Runs split only where the font, size, features, script or direction change.

use std::collections::HashMap;
use std::ops::Range;

use cosmic_text::harfrust::{self, Direction, GlyphBuffer, Language, Tag, UnicodeBuffer};
use unicode_script::Script;

use super::case::CasedText;
use super::direction::DirectionRules;
use super::font::{Font, Ligatures};
use super::font_faults::FontFaults;
use super::library::FontLibrary;
use super::scripts::{han_locale, is_cursive, letters_touch, script_of};
use super::shaped::{Cluster, ClusterKind, FontGlyph, Paragraph, ShapedText};
use crate::bake::TypesetRequest;
use crate::project::Features;
use crate::runtime::{Point, is_right_to_left};

const TAB_SPACES: f32 = 4.0;
const SOFT_HYPHEN: &str = "\u{ad}";

/// `style_faces` has the library's number for each style.
pub(super) fn shape(request: &TypesetRequest<'_>, library: &mut FontLibrary, style_faces: &[usize]) -> ShapedText {
    let mut shaping = Shaping {
        request,
        language: request.locale.and_then(|code| code.replace('_', "-").parse().ok()),
        shaped: ShapedText {
            text: CasedText::new(request),
            clusters: Vec::with_capacity(request.glyphs.len()),
            font_glyphs: Vec::new(),
            paragraphs: Vec::new(),
            font_faults: FontFaults::default(),
            joined: false,
        },
    };
    shaping.classify();
    shaping.choose_fonts(library, style_faces);
    let directions = DirectionRules::new(request);
    for index in 0..shaping.shaped.paragraphs.len() {
        shaping.set_levels(index, &directions);
        shaping.shape_paragraph(index, &mut library.fonts);
    }
    shaping.shaped
}

struct Shaping<'a> {
    request: &'a TypesetRequest<'a>,
    language: Option<Language>,
    shaped: ShapedText,
}

/// What the glyphs of a run have in common.
#[derive(PartialEq)]
struct RunKey<'a> {
    has_letters: bool,
    font: u32,
    level: u8,
    script: Script,
    size: f32,
    rise: f32,
    features: &'a Features,
}

impl<'a> Shaping<'a> {
    /// Finds each glyph's kind and script, and cuts the text into paragraphs.
    fn classify(&mut self) {
        let glyphs = self.request.glyphs;
        let shaped = &mut self.shaped;
        let mut page_breaks = self.request.page_breaks.iter().peekable();
        // Digits and punctuation go with the script before them, or at the start with the first.
        let mut script = script_of(&glyphs.text).unwrap_or(Script::Latin);
        for glyph in 0..glyphs.len() {
            let page_break = page_breaks.next_if(|&&at| at as usize <= glyph);
            let starts_page = glyph == 0 || page_break.is_some();
            match shaped.paragraphs.last_mut() {
                Some(last) if !starts_page && shaped.clusters[glyph - 1].kind != ClusterKind::LineFeed => {
                    last.glyphs.end += 1
                }
                _ => shaped.paragraphs.push(Paragraph {
                    glyphs: glyph..glyph + 1,
                    right_to_left: false,
                    starts_page,
                }),
            }
            let text = glyphs.text_of(glyph);
            script = script_of(text).unwrap_or(script);
            shaped.joined |= letters_touch(script);
            shaped.clusters.push(Cluster::new(ClusterKind::of(text), script));
        }
    }

    fn choose_fonts(&mut self, library: &mut FontLibrary, style_faces: &[usize]) {
        let shaped = &mut self.shaped;
        let han_locale = han_locale(self.request.locale, shaped.text.whole());
        // By font and style.
        let mut varied_fonts = HashMap::new();
        for (glyph, cluster) in shaped.clusters.iter_mut().enumerate() {
            let style = self.request.glyph_styles[glyph] as usize;
            let style_face = style_faces[style];
            let choice = library.choose(style_face, shaped.text.of(glyph..glyph + 1), cluster.script, han_locale);
            cluster.font = choice.font as u32;
            cluster.primary = choice.primary as u32;
            let axes = &self.request.styles[style].axes;
            if !axes.0.is_empty() {
                for font in [&mut cluster.font, &mut cluster.primary] {
                    let varied = varied_fonts.entry((*font, style));
                    *font = *varied.or_insert_with(|| library.varied(*font as usize, axes) as u32);
                }
            }
            shaped.font_faults.missing.extend(choice.missing);
            if let Some(font) = choice.passed_over {
                shaped
                    .font_faults
                    .add_undrawn(library.fonts[font].face.family(), shaped.text.of(glyph..glyph + 1));
            }
        }
    }

    /// Sets a paragraph's direction and bidi levels.
    fn set_levels(&mut self, paragraph: usize, directions: &DirectionRules<'_>) {
        let shaped = &mut self.shaped;
        let paragraph = &mut shaped.paragraphs[paragraph];
        let Some(found) = directions.levels(&shaped.text, paragraph.glyphs.clone()) else {
            return;
        };
        paragraph.right_to_left = found.right_to_left;
        for (cluster, level) in shaped.clusters[paragraph.glyphs.clone()].iter_mut().zip(found.levels) {
            cluster.level = level;
        }
    }

    fn shape_paragraph(&mut self, index: usize, fonts: &mut [Font]) {
        let paragraph = self.shaped.paragraphs[index].glyphs.clone();
        let mut start = paragraph.start;
        while start < paragraph.end {
            let key = self.run_key(start);
            let end = (start + 1..paragraph.end)
                .find(|&glyph| self.run_key(glyph) != key)
                .unwrap_or(paragraph.end);
            let font = &mut fonts[key.font as usize];
            if key.has_letters
                && let Some(output) = self.shape_run(start..end, &paragraph, font)
            {
                let scale = font.metrics.unit * key.size;
                self.add_font_glyphs(&output, scale);
                for glyph in start..end {
                    self.finish_cluster(glyph, font, scale);
                }
            }
            start = end;
        }
    }

    fn run_key(&self, glyph: usize) -> RunKey<'a> {
        let Cluster {
            kind,
            font,
            level,
            script,
            ..
        } = self.shaped.clusters[glyph];
        let has_letters = !matches!(kind, ClusterKind::LineFeed | ClusterKind::Object);
        RunKey {
            has_letters,
            font,
            level,
            script,
            size: self.request.style_of(glyph).size,
            rise: self.request.rise_of(glyph),
            features: &self.request.style_of(glyph).features,
        }
    }

    /// Shapes with as few ligatures as the script allows, so that each glyph can move by itself.
    fn shape_run(&self, run: Range<usize>, paragraph: &Range<usize>, font: &mut Font) -> Option<GlyphBuffer> {
        let script = self.shaped.clusters[run.start].script;
        let buffer = || self.buffer_of(run.clone(), paragraph);
        let features = &self.request.style_of(run.start).features.0;
        // Emoji sequences and most Brahmic scripts are spelled with ligatures that they do not call required.
        if font.has_color || (letters_touch(script) && script != Script::Arabic) {
            return font.shape(buffer(), Ligatures::All, features);
        }
        let output = font.shape(buffer(), Ligatures::NoStandard, features)?;
        let cluster_count = count_clusters(&output);
        if cluster_count == run.len() || script == Script::Arabic {
            return Some(output);
        }
        let parted = font.shape(buffer(), Ligatures::None, features)?;
        // Ligatures that the style has asked for are no reason to give up the contextual alternates.
        let has_not_helped = !features.is_empty() && count_clusters(&parted) == cluster_count;
        Some(if has_not_helped { output } else { parted })
    }

    fn buffer_of(&self, run: Range<usize>, paragraph: &Range<usize>) -> UnicodeBuffer {
        let text = &self.shaped.text;
        let Cluster { level, script, .. } = self.shaped.clusters[run.start];
        let mut buffer = UnicodeBuffer::new();
        for glyph in run.clone() {
            for letter in text.of(glyph..glyph + 1).chars() {
                buffer.add(if letter == '\t' { ' ' } else { letter }, glyph as u32);
            }
        }
        // Letters join across a change of font or weight.
        buffer.set_pre_context(text.of(paragraph.start..run.start));
        buffer.set_post_context(text.of(run.end..paragraph.end));
        buffer.set_direction(if is_right_to_left(level) {
            Direction::RightToLeft
        } else {
            Direction::LeftToRight
        });
        let tag = Tag::from_u32(script.as_iso15924_tag());
        buffer.set_script(harfrust::Script::from_iso15924_tag(tag).unwrap_or(harfrust::script::UNKNOWN));
        if let Some(language) = &self.language {
            buffer.set_language(language.clone());
        }
        buffer
    }

    /// `scale` is the pixels in a font unit.
    fn add_font_glyphs(&mut self, output: &GlyphBuffer, scale: f32) {
        let ShapedText {
            clusters, font_glyphs, ..
        } = &mut self.shaped;
        for (info, position) in output.glyph_infos().iter().zip(output.glyph_positions()) {
            let cluster = &mut clusters[info.cluster as usize];
            if cluster.font_glyphs.is_empty() {
                cluster.font_glyphs.start = font_glyphs.len() as u32;
            }
            let offset = Point::new(
                cluster.advance + position.x_offset as f32 * scale,
                -position.y_offset as f32 * scale,
            );
            font_glyphs.push(FontGlyph {
                id: info.glyph_id,
                offset,
            });
            cluster.font_glyphs.end = font_glyphs.len() as u32;
            cluster.advance += position.x_advance as f32 * scale;
        }
    }

    /// Sees to ligatures, tabs, soft hyphens and letter spacing.
    fn finish_cluster(&mut self, glyph: usize, font: &Font, scale: f32) {
        let text = self.request.glyphs.text_of(glyph);
        let cluster = &mut self.shaped.clusters[glyph];
        if cluster.font_glyphs.is_empty() && cluster.kind == ClusterKind::Letter {
            cluster.kind = ClusterKind::Joined;
        } else if text == "\t" {
            cluster.advance *= TAB_SPACES;
        } else if text == SOFT_HYPHEN
            && let Some(hyphen) = font.hyphen()
        {
            cluster.hidden_hyphen = Some(hyphen.advance * scale);
            self.shaped.font_glyphs[cluster.font_glyphs.start as usize].id = hyphen.id;
        }
        // Spacing would pull a cursive word apart.
        if cluster.advance != 0.0 && !script_of(text).is_some_and(is_cursive) {
            cluster.spacing = self.request.style_of(glyph).spacing();
        }
    }
}

fn count_clusters(output: &GlyphBuffer) -> usize {
    output.glyph_infos().chunk_by(|a, b| a.cluster == b.cluster).count()
}
