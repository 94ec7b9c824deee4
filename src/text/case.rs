//! Upper and lower case, with each glyph keeping its number.

use std::ops::Range;

use icu_casemap::CaseMapper;
use icu_locale_core::LanguageIdentifier;
use unicode_segmentation::UnicodeSegmentation;

use crate::bake::TypesetRequest;
use crate::project::Case;
use crate::runtime::Glyphs;

/// A scene's text with each glyph in the case of its style.
pub(super) struct CasedText {
    text: String,
    /// The byte at which each glyph starts, and then the text's length.
    starts: Vec<usize>,
}

impl CasedText {
    pub fn new(request: &TypesetRequest<'_>) -> Self {
        let glyphs = request.glyphs;
        if request.styles.iter().all(|style| style.case == Case::AsWritten) {
            let ends = glyphs.ends.iter().map(|end| *end as usize);
            return Self {
                text: glyphs.text.clone(),
                starts: [0].into_iter().chain(ends).collect(),
            };
        }
        let language = request
            .locale
            .and_then(|code| code.split(['-', '_']).next()?.parse().ok());
        let language = language.unwrap_or(LanguageIdentifier::UNKNOWN);
        let mut cased = Self {
            text: String::with_capacity(glyphs.text.len()),
            starts: Vec::with_capacity(glyphs.len() + 1),
        };
        for glyph in 0..glyphs.len() {
            cased.starts.push(cased.text.len());
            match request.style_of(glyph).case {
                Case::AsWritten => cased.text.push_str(glyphs.text_of(glyph)),
                case => cased
                    .text
                    .push_str(&in_context(glyphs, glyph, |text| mapped(text, case, &language))),
            }
        }
        cased.starts.push(cased.text.len());
        cased
    }

    pub fn whole(&self) -> &str {
        &self.text
    }

    pub fn start_of(&self, glyph: usize) -> usize {
        self.starts[glyph]
    }

    pub fn of(&self, glyphs: Range<usize>) -> &str {
        &self.text[self.starts[glyphs.start]..self.starts[glyphs.end]]
    }
}

/// One glyph's share of what `map` makes of it and its neighbours. Greek letters change by what stands beside them.
fn in_context(glyphs: &Glyphs, glyph: usize, map: impl Fn(&str) -> String) -> String {
    let own = glyphs.text_of(glyph);
    if own.is_ascii() {
        return map(own);
    }
    let before = glyph.saturating_sub(1)..glyph;
    let cluster_count = |text: &str| map(text).graphemes(true).count();
    let together = map(glyphs.slice(before.start..(glyph + 2).min(glyphs.len())));
    together
        .graphemes(true)
        .skip(cluster_count(glyphs.slice(before)))
        .take(cluster_count(own))
        .collect()
}

fn mapped(text: &str, case: Case, language: &LanguageIdentifier) -> String {
    match case {
        Case::AsWritten => text.to_owned(),
        Case::Upper => CaseMapper::new().uppercase_to_string(text, language).into_owned(),
        // Outside Turkish, İ would keep its dot as a mark, which fonts draw over the i's own.
        Case::Lower => CaseMapper::new()
            .lowercase_to_string(&text.replace('İ', "i"), language)
            .into_owned(),
    }
}
