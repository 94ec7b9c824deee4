//! Shapes a scene's text, a paragraph at a time. Runs split only where the font, size, features, script or direction change.

use std::collections::HashMap;
use std::ops::Range;

use cosmic_text::harfrust::{self, Direction, GlyphBuffer, Language, Tag, UnicodeBuffer};
use unicode_script::Script;

use super::case::CasedText;
use super::direction::DirectionRules;
use super::font::{Font, Ligatures};
use super::font_faults::FontFaults;
use super::kept_paragraphs::ParagraphFindings;
use super::library::FontLibrary;
use super::paragraph_key::ParagraphKeys;
use super::scripts::{han_locale, is_cursive, letters_touch, script_of};
use super::shaped::{Cluster, ClusterKind, FontGlyph, Paragraph, ShapedText};
use crate::bake::TypesetRequest;
use crate::project::Features;
use crate::runtime::{Point, is_line_feed, is_right_to_left};

const TAB_SPACES: f32 = 4.0;
const SOFT_HYPHEN: &str = "\u{ad}";

/// `style_faces` has the library's number for each style.
pub(super) fn shape(request: &TypesetRequest<'_>, library: &mut FontLibrary, style_faces: &[usize]) -> ShapedText {
    let text = CasedText::new(request);
    let mut shaping = Shaping {
        request,
        style_faces,
        language: request.locale.and_then(|code| code.replace('_', "-").parse().ok()),
        han_locale: han_locale(request.locale, text.whole()),
        directions: DirectionRules::new(request),
        varied_fonts: HashMap::new(),
        shaped: ShapedText {
            text,
            clusters: Vec::with_capacity(request.glyphs.len()),
            font_glyphs: Vec::with_capacity(request.glyphs.len()),
            paragraphs: Vec::new(),
            font_faults: FontFaults::default(),
            joined: false,
        },
    };
    let mut paragraphs = paragraphs_of(request);
    // An edit to a text of one paragraph leaves nothing to use again.
    let is_kept = library.paragraphs.is_in_use && paragraphs.len() > 1;
    let mut keys = is_kept.then(|| ParagraphKeys::new(request, style_faces, shaping.han_locale));
    for paragraph in &mut paragraphs {
        let script = shaping.first_script(paragraph.glyphs.start);
        let key = keys
            .as_mut()
            .map(|keys| keys.key(paragraph.glyphs.clone(), &shaping.shaped.text, script));
        if key.is_some_and(|key| library.paragraphs.reuse(key, paragraph, &mut shaping.shaped)) {
            continue;
        }
        let first_font_glyph = shaping.shaped.font_glyphs.len();
        let findings = shaping.add_paragraph(paragraph, script, library);
        if let Some(key) = key {
            let kept = &mut library.paragraphs;
            kept.keep(key, paragraph, &shaping.shaped, first_font_glyph, findings);
        }
    }
    ShapedText {
        paragraphs,
        ..shaping.shaped
    }
}

/// Cuts the text after each line feed, and before each page.
fn paragraphs_of(request: &TypesetRequest<'_>) -> Vec<Paragraph> {
    let glyphs = request.glyphs;
    let mut ends: Vec<usize> = request.page_breaks.iter().map(|first| *first as usize).collect();
    for (byte, _) in glyphs.text.match_indices(is_line_feed) {
        let glyph = glyphs.count_before(byte);
        if glyph < glyphs.len() && glyphs.start(glyph) == byte {
            ends.push(glyph + 1);
        }
    }
    ends.push(glyphs.len());
    ends.sort_unstable();
    let mut paragraphs = Vec::with_capacity(ends.len());
    let mut start = 0;
    for end in ends {
        if end > start {
            paragraphs.push(Paragraph {
                glyphs: start..end,
                right_to_left: false,
                starts_page: start == 0 || request.page_breaks.binary_search(&(start as u32)).is_ok(),
                breaks: None,
            });
        }
        start = end;
    }
    paragraphs
}

/// What it reads of a paragraph must be part of that paragraph's key.
struct Shaping<'a> {
    request: &'a TypesetRequest<'a>,
    style_faces: &'a [usize],
    language: Option<Language>,
    han_locale: &'static str,
    directions: DirectionRules<'a>,
    /// By font and style.
    varied_fonts: HashMap<(u32, usize), u32>,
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
    /// The script of the next glyph to be added. Digits and punctuation go with the script before them, or at the start
    /// with the first.
    fn first_script(&self, glyph: usize) -> Script {
        let glyphs = self.request.glyphs;
        let before = || self.shaped.clusters.last().map(|cluster| cluster.script);
        let own = script_of(glyphs.text_of(glyph)).or_else(before);
        own.or_else(|| script_of(&glyphs.text)).unwrap_or(Script::Latin)
    }

    fn add_paragraph(
        &mut self,
        paragraph: &mut Paragraph,
        first_script: Script,
        library: &mut FontLibrary,
    ) -> ParagraphFindings {
        let mut findings = ParagraphFindings::default();
        let mut script = first_script;
        for glyph in paragraph.glyphs.clone() {
            let text = self.request.glyphs.text_of(glyph);
            script = script_of(text).unwrap_or(script);
            findings.joined |= letters_touch(script);
            self.shaped.clusters.push(Cluster::new(ClusterKind::of(text), script));
            self.choose_font(glyph, library, &mut findings.font_faults);
        }
        self.set_levels(paragraph);
        self.shape_paragraph(paragraph.glyphs.clone(), &mut library.fonts);
        library.paragraphs.shaped_count += 1;
        self.shaped.font_faults.add_all(&findings.font_faults);
        self.shaped.joined |= findings.joined;
        findings
    }

    fn choose_font(&mut self, glyph: usize, library: &mut FontLibrary, faults: &mut FontFaults) {
        let cluster = &mut self.shaped.clusters[glyph];
        let text = self.shaped.text.of(glyph..glyph + 1);
        let style = self.request.glyph_styles[glyph] as usize;
        let choice = library.choose(self.style_faces[style], text, cluster.script, self.han_locale);
        cluster.font = choice.font as u32;
        cluster.primary = choice.primary as u32;
        let axes = &self.request.styles[style].axes;
        if !axes.0.is_empty() {
            for font in [&mut cluster.font, &mut cluster.primary] {
                let varied = self.varied_fonts.entry((*font, style));
                *font = *varied.or_insert_with(|| library.varied(*font as usize, axes) as u32);
            }
        }
        faults.missing.extend(choice.missing);
        if let Some(font) = choice.passed_over {
            faults.add_undrawn(library.fonts[font].face.family(), text);
        }
    }

    /// Sets a paragraph's direction and bidi levels.
    fn set_levels(&mut self, paragraph: &mut Paragraph) {
        let shaped = &mut self.shaped;
        let Some(found) = self.directions.levels(&shaped.text, paragraph.glyphs.clone()) else {
            return;
        };
        paragraph.right_to_left = found.right_to_left;
        for (cluster, level) in shaped.clusters[paragraph.glyphs.clone()].iter_mut().zip(found.levels) {
            cluster.level = level;
        }
    }

    fn shape_paragraph(&mut self, paragraph: Range<usize>, fonts: &mut [Font]) {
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
