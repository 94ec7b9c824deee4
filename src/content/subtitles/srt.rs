//! SRT files, as untidy as they come. A WebVTT file that has lost its first line is read here too.

use super::cue_list::{CueList, NO_TIMES, is_number, trimmed};
use super::dialect::Dialect;
use super::timestamp::timestamp;
use crate::runtime::Problem;

/// What the lines being read belong to.
#[derive(Clone, Copy, PartialEq)]
enum SubtitleBlock {
    /// None has begun since the last empty line.
    NotBegun,
    Cue,
    Skipped,
}

struct SrtReader {
    list: CueList,
    block: SubtitleBlock,
    /// Whether the last cue was read and not skipped.
    follows_cue: bool,
}

pub(super) fn read_srt(text: &str) -> Result<CueList, Problem> {
    let mut reader = SrtReader {
        list: CueList::default(),
        block: SubtitleBlock::NotBegun,
        follows_cue: false,
    };
    let mut lines = (1..).zip(text.lines().map(trimmed)).peekable();
    while let Some((number, line)) = lines.next() {
        let next = lines.peek().map_or("", |(_, next)| *next);
        reader.read_line(number, line, next);
        reader.list.check_limits()?;
    }
    Ok(reader.list)
}

impl SrtReader {
    fn read_line(&mut self, number: usize, line: &str, next: &str) {
        if line.is_empty() {
            self.block = SubtitleBlock::NotBegun;
        } else if looks_like_times(line) {
            self.start_cue(number, line);
        } else if self.is_cue_label(line, next) {
            // A cue's number or name is of no use.
        } else if self.block == SubtitleBlock::NotBegun {
            self.start_block(number, line, next);
        } else if self.block == SubtitleBlock::Cue {
            self.add_text(line);
        }
    }

    fn is_cue_label(&self, line: &str, next: &str) -> bool {
        let may_be_name = self.block == SubtitleBlock::NotBegun && !self.follows_cue;
        looks_like_times(next) && (may_be_name || is_number(line))
    }

    fn start_cue(&mut self, number: usize, line: &str) {
        let sides = split_at_arrow(line).unwrap_or_default();
        self.follows_cue = self.list.start_cue(number, sides, Dialect::Srt);
        self.block = if self.follows_cue {
            SubtitleBlock::Cue
        } else {
            SubtitleBlock::Skipped
        };
    }

    /// Reads the line after an empty one, where that line is not a cue's times.
    fn start_block(&mut self, number: usize, line: &str, next: &str) {
        let awaits_text = self.follows_cue && self.list.cues.last().is_some_and(|cue| cue.text.is_empty());
        if is_header(line) {
            self.block = SubtitleBlock::Skipped;
        } else if awaits_text {
            self.add_text(line);
        } else if is_number(line) && next.is_empty() {
            // A number with an empty line before its times, as in a file whose line breaks were doubled.
        } else if !self.follows_cue || is_number(line) || starts_with_time(line) {
            let times_line = if is_number(line) && starts_with_time(next) {
                number + 1
            } else {
                number
            };
            self.list.skip_cue(times_line, NO_TIMES);
            self.block = SubtitleBlock::Skipped;
            self.follows_cue = false;
        } else if !looks_like_times(next) {
            // With times after it, the line would be the next cue's name.
            self.add_text(line);
        }
    }

    fn add_text(&mut self, line: &str) {
        self.list.add_text(line);
        self.block = SubtitleBlock::Cue;
    }
}

fn is_header(line: &str) -> bool {
    let word = line.split([' ', '\t', ':']).next().unwrap_or_default();
    word.eq_ignore_ascii_case("WEBVTT") || matches!(line, "STYLE" | "REGION")
}

fn starts_with_time(line: &str) -> bool {
    line.split_whitespace().next().and_then(timestamp).is_some() && line.matches(':').count() > 2
}

fn split_at_arrow(line: &str) -> Option<(&str, &str)> {
    let (before, after) = line.split_once('>')?;
    let start = before.trim_end_matches(['-', '–', '—', ' ']);
    let has_shaft = !before[start.len()..].trim().is_empty();
    has_shaft.then_some((start, after))
}

/// Text may hold an arrow too, but not straight after something like a time.
fn looks_like_times(line: &str) -> bool {
    let Some((start, end)) = split_at_arrow(line) else {
        return false;
    };
    let is_like_time = |text: &str| {
        let unsigned = text.trim_start_matches(['-', ' ']);
        text.contains(':') && unsigned.starts_with(|first: char| first.is_ascii_digit())
    };
    (is_like_time(end) && start.len() < 20) || (is_like_time(start) && start.split_whitespace().count() <= 2)
}
