//! One cue of a subtitle file.

use std::ops::Range;
use std::sync::OnceLock;

use super::dialect::Dialect;
use super::placement::CuePlace;
use crate::runtime::{FieldPath, Interval, Place};

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Cue {
    pub start: f64,
    pub end: f64,
    pub place: CuePlace,
    /// In the file's own markup, less the times of its words.
    pub text: String,
    /// The line of its times. In JSON, it is its place in the list, from 0.
    pub(super) line: usize,
    pub(super) dialect: Dialect,
    /// In order. It is empty where the file gives no times inside the cue.
    pub(super) timed: Vec<TimedText>,
    /// Whether its timed words appear one by one, as those of WebVTT do.
    pub(super) reveals_words: bool,
    /// In running speech, where each cue overlaps the next: when its own words have been said.
    pub(super) said_by: Option<f64>,
    pub(super) kept: KeptParts,
    pub(super) known_words: KnownWords,
}

// No time is NaN. With this, two lists that share a cue compare it by its address.
impl Eq for Cue {}

/// Some of a cue's text, and when it is said.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct TimedText {
    pub bytes: Range<usize>,
    pub times: Interval,
}

/// What the file says of a cue that Kinetype only writes back.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct KeptParts {
    /// The comments before it, and whatever could not be read there.
    pub before: String,
    /// A WebVTT cue's name, or the karaoke tag that an ASS line uses.
    pub name: String,
    /// What follows the times in SRT and WebVTT, the fields before the text in ASS, or a segment's JSON.
    pub settings: String,
}

/// A cue's text with no markup, and its words.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct CueWords {
    /// Its lines are joined by LF.
    pub plain: String,
    pub words: Vec<Word>,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Word {
    /// Of the plain text, with its punctuation.
    pub bytes: Range<usize>,
    pub times: Interval,
    pub ends_sentence: bool,
}

/// Worked out when they are first asked for. A copy starts without them, since a cue is copied in order to be changed.
#[derive(Debug, Default)]
pub(super) struct KnownWords(pub OnceLock<CueWords>);

impl Clone for KnownWords {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl PartialEq for KnownWords {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl Cue {
    /// It has no text yet.
    pub(super) fn new(times: Interval, line: usize, dialect: Dialect) -> Self {
        Self {
            start: times.start,
            end: times.end,
            place: CuePlace::default(),
            text: String::new(),
            line,
            dialect,
            timed: Vec::new(),
            reveals_words: false,
            said_by: None,
            kept: KeptParts::default(),
            known_words: KnownWords::default(),
        }
    }

    pub fn times(&self) -> Interval {
        Interval::new(self.start, self.end)
    }

    /// Whether the times of its words are the file's, and not shared out.
    pub fn has_word_times(&self) -> bool {
        !self.timed.is_empty()
    }

    pub fn reveals_words(&self) -> bool {
        self.reveals_words && self.has_word_times()
    }

    /// Whether it is one of a run of cues that each overlap the next.
    pub fn is_running_speech(&self) -> bool {
        self.said_by.is_some()
    }

    /// Where it is written.
    pub fn place_in_file(&self) -> Place {
        match self.dialect {
            Dialect::Plain => FieldPath::of("segments").item(self.line).into(),
            _ => Place::line(self.line),
        }
    }
}

impl CueWords {
    pub fn text_of(&self, word: &Word) -> &str {
        &self.plain[word.bytes.clone()]
    }
}
