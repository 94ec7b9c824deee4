//! Where a line may break: UAX #14, and between the words of Thai, Lao, Khmer and Burmese.

use icu_segmenter::options::{LineBreakOptions, LineBreakWordOption};

use crate::markup::each_line_break;
use crate::project::WordBreak;

/// Calls `found` with each byte of a paragraph before which a line may break, in rising order.
pub(super) fn find(text: &str, word_break: WordBreak, found: impl FnMut(usize)) {
    let mut options = LineBreakOptions::default();
    if word_break == WordBreak::KeepAll {
        options.word_option = Some(LineBreakWordOption::KeepAll);
    }
    each_line_break(text, options, found);
}
