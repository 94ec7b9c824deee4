//! A hash of all that shaping a paragraph reads, and of nothing that lies outside it.

use std::ops::Range;

use unicode_script::Script;

use super::case::CasedText;
use crate::bake::{TypesetRequest, hash_of};

pub(super) struct ParagraphKeys<'a> {
    request: &'a TypesetRequest<'a>,
    /// What holds for the whole text.
    shared: u64,
    /// One for each style. A style's number changes as tags come and go, and its hash does not.
    styles: Vec<u64>,
    bytes: Vec<u8>,
}

impl<'a> ParagraphKeys<'a> {
    pub fn new(request: &'a TypesetRequest<'a>, style_faces: &[usize], han_locale: &str) -> Self {
        let whole = &request.styles[0];
        let styles = request.styles.iter().zip(style_faces);
        Self {
            request,
            shared: hash_of(&(request.locale, han_locale, whole.direction, whole.word_break)),
            styles: styles
                .map(|(style, face)| hash_of(&(face, style.size, style.spacing(), &style.axes, &style.features)))
                .collect(),
            bytes: Vec::new(),
        }
    }

    /// `script` is that of the paragraph's first glyph, which may have it from the text before.
    pub fn key(&mut self, glyphs: Range<usize>, text: &CasedText, script: Script) -> u64 {
        let request = self.request;
        let written = request.glyphs.slice(glyphs.clone());
        let cased = text.of(glyphs.clone());
        self.bytes.clear();
        self.add(self.shared);
        self.add(script.as_iso15924_tag().into());
        self.add(glyphs.len() as u64);
        self.add(cityhasher::hash(written));
        self.add(cityhasher::hash(cased));
        if written.len() > glyphs.len() || cased.len() > glyphs.len() {
            for glyph in glyphs.clone() {
                let written_length = request.glyphs.text_of(glyph).len() as u64;
                self.add(written_length << 32 | text.of(glyph..glyph + 1).len() as u64);
            }
        }
        for run in request.glyph_styles[glyphs.clone()].chunk_by(|a, b| a == b) {
            self.add(self.styles[run[0] as usize]);
            self.add(run.len() as u64);
        }
        self.add_rises(glyphs.clone());
        self.add_arguments(glyphs);
        cityhasher::hash(&self.bytes)
    }

    fn add(&mut self, number: u64) {
        self.bytes.extend_from_slice(&number.to_le_bytes());
    }

    fn add_rises(&mut self, glyphs: Range<usize>) {
        let rises = self.request.typography.rises.iter().take(glyphs.end).skip(glyphs.start);
        for (glyph, rise) in rises.enumerate().filter(|(_, rise)| **rise != 0.0) {
            self.add((glyph as u64) << 32 | u64::from(rise.to_bits()));
        }
        self.add(u64::MAX);
    }

    fn add_arguments(&mut self, glyphs: Range<usize>) {
        let arguments = self.request.arguments;
        let later = &arguments[arguments.partition_point(|argument| argument.end <= glyphs.start)..];
        for argument in later.iter().take_while(|argument| argument.start < glyphs.end) {
            self.add(argument.start.saturating_sub(glyphs.start) as u64);
            self.add((argument.end.min(glyphs.end) - glyphs.start) as u64);
        }
    }
}
