//! The list of cues that a reader fills.

use super::cue::Cue;
use super::dialect::Dialect;
use super::timestamp::timestamp;
use crate::content::table::shortened;
use crate::runtime::{Interval, Place, Problem, ProblemKind, limits};

pub(super) const NO_TIMES: &str = "it has no times; write them like 00:00:01,000 --> 00:00:02,500";
pub(super) const BACKWARD_TIMES: &str = "it does not end after it starts; mend its times";

/// The cues so far, in the file's order.
#[derive(Default)]
pub(super) struct CueList {
    pub cues: Vec<Cue>,
    pub warnings: Vec<Problem>,
    /// What the file holds before its first cue. In JSON, it is all but the cues.
    pub head: String,
    /// What it has held since the last cue.
    pub tail: String,
}

impl CueList {
    /// Starts a cue from the two sides of its arrow, or warns. Returns whether its times could be read.
    pub fn start_cue(&mut self, line: usize, (start, rest): (&str, &str), dialect: Dialect) -> bool {
        let rest = rest.trim();
        let (end, settings) = rest.split_once(char::is_whitespace).unwrap_or((rest, ""));
        match cue_times(start, end) {
            Ok(times) => {
                let mut cue = Cue::new(times, line, dialect);
                cue.kept.settings = settings.trim_start().to_owned();
                self.add(cue);
                true
            }
            Err(cause) => {
                self.skip_cue(line, &cause);
                false
            }
        }
    }

    pub fn add(&mut self, mut cue: Cue) {
        let kept = if self.cues.is_empty() {
            &mut self.head
        } else {
            &mut cue.kept.before
        };
        kept.push_str(&std::mem::take(&mut self.tail));
        self.cues.push(cue);
    }

    pub fn add_text(&mut self, line: &str) {
        let Some(cue) = self.cues.last_mut() else { return };
        if !cue.text.is_empty() {
            cue.text.push('\n');
        }
        cue.text.push_str(line);
    }

    /// Keeps a line that is no part of a cue, for when the file is written back.
    pub fn keep_line(&mut self, line: &str) {
        self.tail.push_str(line);
        self.tail.push('\n');
    }

    pub fn skip_cue(&mut self, line: usize, cause: &str) {
        self.warnings.push(skipped_cue(cause).at(Place::line(line)));
    }

    pub fn warn(&mut self, line: usize, message: String) {
        self.warnings
            .push(Problem::warning(ProblemKind::Syntax, message).at(Place::line(line)));
    }

    /// Call it after each line. Cues that were skipped count too.
    pub fn check_limits(&self) -> Result<(), Problem> {
        limits::CUES.check((self.cues.len() + self.warnings.len()) as u64)?;
        let Some(last) = self.cues.last() else { return Ok(()) };
        let checked = limits::CUE_BYTES.check(last.text.len() as u64);
        checked.map_err(|error| error.at(last.place_in_file()))
    }
}

pub(super) fn skipped_cue(cause: &str) -> Problem {
    Problem::warning(ProblemKind::Syntax, format!("this cue is skipped: {cause}"))
}

/// Joined files leave byte order marks inside, and old tools pad with NUL or end with Ctrl+Z.
pub(super) fn trimmed(line: &str) -> &str {
    line.trim_matches(|letter: char| letter.is_whitespace() || matches!(letter, '\u{feff}' | '\0' | '\u{1a}'))
}

pub(super) fn is_number(line: &str) -> bool {
    line.trim_end_matches('.').parse::<i64>().is_ok()
}

/// A cue may have no length, since its words can still join a neighbour.
pub(super) fn cue_times(start: &str, end: &str) -> Result<Interval, String> {
    let read = |text: &str| {
        timestamp(text).ok_or_else(|| format!("\"{}\" is not a time; write it like 00:01:02,500", shortened(text)))
    };
    let start = read(start.trim())?;
    let end = read(end.trim())?;
    if end < start {
        return Err(BACKWARD_TIMES.to_owned());
    }
    Ok(Interval { start, end })
}
