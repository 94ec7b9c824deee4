//! The words of a caption as they are said, and what is to follow them.

use std::ops::Range;
use std::sync::Arc;

use crate::content::Cue;
use crate::project::{Entry, Project};
use crate::runtime::{Glyphs, Interval};

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Speech {
    /// It plays on each word by itself.
    pub effect: Entry,
    /// In order. Each has bytes of the plain text.
    words: Vec<SaidWord>,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) struct SaidWord {
    pub range: Range<usize>,
    /// From the text's start.
    pub times: Interval,
}

impl Speech {
    pub fn without_words(effect: Entry) -> Arc<Self> {
        Arc::new(Self {
            effect,
            words: Vec::new(),
        })
    }

    pub fn of_cue(project: &Project, cue: &Cue, effect: &Entry) -> Arc<Self> {
        let words = cue.words_among(project).words.into_iter().map(|word| SaidWord {
            range: word.bytes,
            times: Interval::new(word.times.start - cue.start, word.times.end - cue.start),
        });
        Arc::new(Self {
            effect: effect.clone(),
            words: words.collect(),
        })
    }

    /// Its words, each with its glyphs.
    pub(super) fn words_in(&self, glyphs: &Glyphs) -> Vec<SaidWord> {
        let in_glyphs = self.words.iter().map(|word| SaidWord {
            range: glyphs.count_before(word.range.start)..glyphs.count_before(word.range.end),
            times: word.times,
        });
        in_glyphs.filter(|word| !word.range.is_empty()).collect()
    }
}
