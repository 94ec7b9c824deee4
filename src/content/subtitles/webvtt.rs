//! WebVTT files, cut into blocks as a browser cuts them.
//!
//! Only an empty line ends a block, and only `-->` marks a cue's times. Where a browser drops a block in silence,
//! this warns.

use std::sync::Arc;

use super::cue_list::{CueList, NO_TIMES, is_number, trimmed};
use super::dialect::Dialect;
use super::style_sheet::StyleSheet;
use crate::runtime::Problem;

const ARROW: &str = "-->";

#[derive(Clone, Copy, PartialEq)]
enum VttBlock {
    /// None has begun since the last empty line.
    NotBegun,
    Cue,
    Skipped,
}

struct VttReader {
    list: CueList,
    block: VttBlock,
    /// The number of the last line of only spaces in this block.
    blank_line: Option<usize>,
    /// The line before a cue's times.
    name: String,
    sheet: Arc<StyleSheet>,
}

pub(super) fn is_webvtt(text: &str) -> bool {
    text.trim_start()
        .get(..6)
        .is_some_and(|head| head.eq_ignore_ascii_case("WEBVTT"))
}

pub(super) fn read_webvtt(text: &str) -> Result<CueList, Problem> {
    let mut reader = VttReader {
        list: CueList::default(),
        block: VttBlock::NotBegun,
        blank_line: None,
        name: String::new(),
        sheet: Arc::new(style_sheet_of(text)),
    };
    let mut lines = (1..).zip(text.lines()).peekable();
    while let Some((number, line)) = lines.next() {
        let next_has_times = lines.peek().is_some_and(|(_, next)| next.contains(ARROW));
        if line.is_empty() {
            if reader.block == VttBlock::Skipped {
                reader.list.keep_line("");
            }
            reader.block = VttBlock::NotBegun;
            reader.blank_line = None;
        } else {
            reader.read_line(number, trimmed(line), next_has_times);
        }
        reader.list.check_limits()?;
    }
    Ok(reader.list)
}

fn style_sheet_of(text: &str) -> StyleSheet {
    let mut sheet = StyleSheet::default();
    for block in text.split("\n\n") {
        if let Some(css) = block.trim_start().strip_prefix("STYLE") {
            sheet.add(css);
        }
    }
    sheet
}

impl VttReader {
    fn read_line(&mut self, number: usize, line: &str, next_has_times: bool) {
        if self.block == VttBlock::NotBegun && starts_no_cue(line) {
            self.block = VttBlock::Skipped;
        } else if let Some(sides) = line.split_once(ARROW) {
            self.start_cue(number, sides);
        } else if self.block == VttBlock::Cue {
            self.read_text(number, line, next_has_times);
        } else if self.block == VttBlock::NotBegun && next_has_times {
            self.name = line.to_owned();
        } else if self.block == VttBlock::NotBegun && !line.is_empty() {
            self.list.skip_cue(number, &NO_TIMES.replace(',', "."));
            self.block = VttBlock::Skipped;
        }
        if self.block == VttBlock::Skipped {
            if !self.name.is_empty() {
                self.list.keep_line(&std::mem::take(&mut self.name));
            }
            // An empty line would end the block.
            self.list.keep_line(if line.is_empty() { " " } else { line });
        }
    }

    fn start_cue(&mut self, number: usize, sides: (&str, &str)) {
        if self.block == VttBlock::Skipped {
            self.list.keep_line("");
        }
        let has_begun = self.list.start_cue(number, sides, Dialect::WebVtt(self.sheet.clone()));
        self.block = if has_begun { VttBlock::Cue } else { VttBlock::Skipped };
        self.blank_line = None;
        if has_begun && let Some(cue) = self.list.cues.last_mut() {
            cue.kept.name = std::mem::take(&mut self.name);
        }
    }

    fn read_text(&mut self, number: usize, line: &str, next_has_times: bool) {
        if line.is_empty() {
            self.blank_line = Some(number);
            self.list.add_text(" ");
            return;
        }
        // A browser would show the next cue's number, which nobody means.
        if next_has_times && is_number(line) {
            return;
        }
        if self.blank_line == Some(number - 1) && (next_has_times || starts_no_cue(line)) {
            let message = "a line of only spaces does not end a cue, so what follows is shown too; make it empty";
            self.list.warn(number - 1, message.to_owned());
        }
        self.list.add_text(line);
    }
}

/// The file's header, a comment, a style sheet or a region.
fn starts_no_cue(line: &str) -> bool {
    let word = line.split([' ', '\t', ':']).next().unwrap_or_default();
    word.eq_ignore_ascii_case("WEBVTT") || matches!(word, "NOTE" | "STYLE" | "REGION" | "Region" | "Style")
}
