//! Cutting plain text into glyphs and words.

use std::ops::Range;

use icu_properties::props::{
    BinaryProperty, EnumeratedProperty, ExtendedPictographic, GeneralCategory, GeneralCategoryGroup, Script,
};
use unicode_segmentation::UnicodeSegmentation;

#[cfg(feature = "text")]
use super::dictionary::each_piece;
use crate::runtime::{GlyphClass, Glyphs, Problem, limits};

/// Stands for an image or an empty glyph.
pub(super) const OBJECT: char = '\u{fffc}';
/// Makes an emoji of the digit or mark before it.
const KEYCAP: char = '\u{20e3}';
const CJK_SCRIPTS: [Script; 4] = [Script::Han, Script::Hiragana, Script::Katakana, Script::Hangul];

/// Fails, and soon, past the limit on glyphs.
pub(super) fn cluster_ends(text: &str) -> Result<Vec<u32>, Problem> {
    let most = limits::GLYPHS.most as usize + 1;
    // With no CR left in it, each ASCII byte is a cluster.
    let ends: Vec<u32> = if text.is_ascii() {
        (1..=text.len() as u32).take(most).collect()
    } else {
        text.grapheme_indices(true)
            .take(most)
            .map(|(start, cluster)| (start + cluster.len()) as u32)
            .collect()
    };
    limits::GLYPHS.check(ends.len() as u64)?;
    Ok(ends)
}

pub(crate) fn segment(text: String) -> Result<Glyphs, Problem> {
    let mut glyphs = without_words(text)?;
    glyphs.words = number_words(&glyphs, &find_words(&glyphs));
    Ok(glyphs)
}

pub(super) fn without_words(text: String) -> Result<Glyphs, Problem> {
    let mut glyphs = Glyphs {
        ends: cluster_ends(&text)?,
        text,
        ..Glyphs::default()
    };
    limits::CODE_POINTS.check(glyphs.text.chars().count() as u64)?;
    glyphs.classes = (0..glyphs.len()).map(|glyph| class_of(glyphs.text_of(glyph))).collect();
    Ok(glyphs)
}

pub(super) fn first_letter(cluster: &str) -> char {
    cluster.chars().next().unwrap_or(' ')
}

fn class_of(cluster: &str) -> GlyphClass {
    match first_letter(cluster) {
        letter if letter.is_ascii_alphanumeric() => GlyphClass::default(),
        letter if letter.is_whitespace() => GlyphClass::WHITESPACE,
        OBJECT => GlyphClass::DECORATOR,
        // The long-vowel marks belong to both kana, so Unicode gives them neither script.
        'ー' | 'ｰ' => GlyphClass::CJK,
        letter if is_punctuation(letter) && !cluster.contains(KEYCAP) => GlyphClass::PUNCTUATION,
        letter if CJK_SCRIPTS.contains(&Script::for_char(letter)) => GlyphClass::CJK,
        _ => GlyphClass::default(),
    }
}

fn is_punctuation(letter: char) -> bool {
    GeneralCategoryGroup::Punctuation.contains(GeneralCategory::for_char(letter))
}

fn is_emoji(letter: char) -> bool {
    let is_flag = ('\u{1f1e6}'..='\u{1f1ff}').contains(&letter);
    !letter.is_ascii() && (ExtendedPictographic::for_char(letter) || is_flag || letter == KEYCAP)
}

/// Calls `found` with each word and each gap between words, by the rules of UAX #29 alone.
#[cfg(not(feature = "text"))]
fn each_piece(glyphs: &Glyphs, found: impl FnMut(&str)) {
    glyphs.text.split_word_bounds().for_each(found);
}

/// The glyphs of each word.
pub(super) fn find_words(glyphs: &Glyphs) -> Vec<Range<u32>> {
    let mut words = Vec::new();
    let mut glyph = 0;
    let mut piece_end = 0;
    each_piece(glyphs, |piece| {
        piece_end += piece.len();
        let first = glyph;
        while glyph < glyphs.len() && glyphs.start(glyph) < piece_end {
            glyph += 1;
        }
        let is_word = piece.chars().any(|letter| letter.is_alphanumeric() || is_emoji(letter));
        if is_word && first < glyph {
            words.push(first as u32..glyph as u32);
        }
    });
    words
}

/// Each glyph's word. The gap between two words stays with the first, up to any mark that opens the second.
pub(super) fn number_words(glyphs: &Glyphs, words: &[Range<u32>]) -> Vec<u32> {
    let mut numbers = Vec::with_capacity(glyphs.len());
    let mut gap_start = 0;
    for (earlier_count, word) in (0_u32..).zip(words) {
        let first = word.start as usize;
        let word_start = (gap_start..first).find(|gap| opens(glyphs, *gap)).unwrap_or(first);
        numbers.resize(word_start, earlier_count.saturating_sub(1));
        gap_start = word.end as usize;
    }
    numbers.resize(glyphs.len(), words.len().saturating_sub(1) as u32);
    numbers
}

/// Whether a glyph is an opening bracket or quote. Most quotes open in one language and close in another, so the
/// spaces around them decide.
fn opens(glyphs: &Glyphs, glyph: usize) -> bool {
    if !glyphs.classes[glyph].is(GlyphClass::PUNCTUATION) {
        return false;
    }
    let follows_gap = glyph == 0 || glyphs.classes[glyph - 1].is(GlyphClass::WHITESPACE);
    let next = glyphs.classes.get(glyph + 1);
    let touches_next = next.is_some_and(|class| !class.is(GlyphClass::WHITESPACE));
    let touches_word = touches_next && next.is_some_and(|class| !class.is(GlyphClass::PUNCTUATION));
    let letter = first_letter(glyphs.text_of(glyph));
    match (GeneralCategory::for_char(letter), letter) {
        (GeneralCategory::OpenPunctuation, _) | (_, '¿' | '¡') => true,
        (GeneralCategory::InitialPunctuation, _) => follows_gap || touches_word,
        (_, '"' | '\'') => follows_gap && touches_next,
        (_, '»' | '›' | '”' | '’') => follows_gap && touches_word,
        _ => false,
    }
}
