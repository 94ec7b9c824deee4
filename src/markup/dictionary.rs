//! Words in the scripts that put no space between them, found with ICU's dictionaries and models.

use icu_properties::props::{EnumeratedProperty, LineBreak, Script};
use icu_segmenter::options::{LineBreakOptions, WordBreakInvariantOptions};
use icu_segmenter::{LineSegmenter, WordSegmenter};
use unicode_segmentation::UnicodeSegmentation;

use crate::runtime::Glyphs;

/// A segmenter takes quadratic time over a run with no spaces, so it is given this many bytes at once.
const WINDOW: usize = 2048;
/// Breaks this near the end of a window may depend on what follows.
const MARGIN: usize = 256;

/// Calls `found` with each word and each gap between words, in order.
pub(super) fn each_piece(glyphs: &Glyphs, mut found: impl FnMut(&str)) {
    let is_unspaced = |glyph: usize| glyphs.text_of(glyph).starts_with(needs_dictionary);
    let mut start = 0;
    while start < glyphs.len() {
        let run_is_unspaced = is_unspaced(start);
        let end = (start..glyphs.len()).find(|glyph| is_unspaced(*glyph) != run_is_unspaced);
        let end = end.unwrap_or(glyphs.len());
        let run = glyphs.slice(start..end);
        if run_is_unspaced {
            each_dictionary_word(run, &mut found);
        } else {
            run.split_word_bounds().for_each(&mut found);
        }
        start = end;
    }
}

/// Thai, Lao, Khmer and Burmese, and Chinese and Japanese. UAX #29 already keeps a run of katakana together.
fn needs_dictionary(letter: char) -> bool {
    !letter.is_ascii()
        && (LineBreak::for_char(letter) == LineBreak::ComplexContext
            || [Script::Han, Script::Hiragana].contains(&Script::for_char(letter)))
}

fn each_dictionary_word(run: &str, mut found: impl FnMut(&str)) {
    let segmenter = word_segmenter(run);
    let mut word = 0..0;
    breaks_by_window(
        run,
        |window| segmenter.as_borrowed().segment_str(window),
        |end| {
            if !is_lone_consonant(&run[word.end..end]) {
                found(&run[word.clone()]);
                word.start = word.end;
            }
            word.end = end;
        },
    );
    found(&run[word]);
}

/// Calls `found` with each byte of a paragraph before which a line may break, in rising order.
pub(crate) fn each_line_break(text: &str, options: LineBreakOptions<'_>, found: impl FnMut(usize)) {
    let segmenter = line_segmenter(text, options);
    breaks_by_window(text, |window| segmenter.as_borrowed().segment_str(window), found);
}

/// It knows at least the scripts of the text.
fn word_segmenter(_text: &str) -> WordSegmenter {
    #[cfg(feature = "web-baker")]
    if crate::files::IN_BROWSER {
        return super::fetched_dictionaries::word_segmenter(_text);
    }
    WordSegmenter::new_auto(WordBreakInvariantOptions::default()).static_to_owned()
}

fn line_segmenter(_text: &str, options: LineBreakOptions<'_>) -> LineSegmenter {
    #[cfg(feature = "web-baker")]
    if crate::files::IN_BROWSER {
        return super::fetched_dictionaries::line_segmenter(_text, options);
    }
    LineSegmenter::new_dictionary(options).static_to_owned()
}

/// A Thai or Lao word needs a vowel or a second consonant, but the model may cut the last consonant off one.
fn is_lone_consonant(piece: &str) -> bool {
    piece.chars().count() == 1 && piece.starts_with(|letter| matches!(letter, 'ก'..='ฮ' | 'ກ'..='ຮ'))
}

/// Calls `found` with each byte after the first at which `breaks_in` breaks `text`, in rising order.
fn breaks_by_window<'a, Breaks: Iterator<Item = usize>>(
    text: &'a str,
    breaks_in: impl Fn(&'a str) -> Breaks,
    mut found: impl FnMut(usize),
) {
    let mut start = 0;
    while start < text.len() {
        let end = text.floor_char_boundary(start + WINDOW);
        let sure = if end == text.len() {
            end
        } else {
            text.floor_char_boundary(end - MARGIN)
        };
        let mut last = None;
        for byte in breaks_in(&text[start..end])
            .filter(|&byte| byte > 0)
            .map(|byte| start + byte)
        {
            if byte > sure {
                break;
            }
            found(byte);
            last = Some(byte);
        }
        start = last.unwrap_or(sure);
    }
}
