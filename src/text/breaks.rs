//! Where a line may break: UAX #14, and between the words of Thai, Lao, Khmer and Burmese.

use icu_segmenter::LineSegmenter;
use icu_segmenter::options::{LineBreakOptions, LineBreakWordOption};

use crate::markup::breaks_by_window;
use crate::project::WordBreak;

/// Calls `found` with each byte of a paragraph before which a line may break, in rising order.
pub(super) fn find(text: &str, word_break: WordBreak, found: impl FnMut(usize)) {
    let mut options = LineBreakOptions::default();
    if word_break == WordBreak::KeepAll {
        options.word_option = Some(LineBreakWordOption::KeepAll);
    }
    let segmenter = LineSegmenter::new_dictionary(options);
    breaks_by_window(text, |window| segmenter.segment_str(window), found);
}
