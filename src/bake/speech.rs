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
    /// The cue's text.
    plain: String,
    /// In order. Each has bytes of that text.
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
            plain: String::new(),
            words: Vec::new(),
        })
    }

    pub fn of_cue(project: &Project, cue: &Cue, effect: &Entry) -> Arc<Self> {
        let said = cue.words_among(project);
        let words = said.words.into_iter().map(|word| SaidWord {
            range: word.bytes,
            times: Interval::new(word.times.start - cue.start, word.times.end - cue.start),
        });
        Arc::new(Self {
            effect: effect.clone(),
            plain: said.plain,
            words: words.collect(),
        })
    }

    /// Its words, each with its glyphs.
    pub(super) fn words_in(&self, glyphs: &Glyphs) -> Vec<SaidWord> {
        let has_been_rewritten = self.plain != glyphs.text && self.plain.contains(['{', '[']);
        let shared_out = has_been_rewritten.then(|| self.shared_among(&glyphs.text));
        let in_glyphs = shared_out.as_ref().unwrap_or(&self.words).iter().map(|word| SaidWord {
            range: glyphs.count_before(word.range.start)..glyphs.count_before(word.range.end),
            times: word.times,
        });
        in_glyphs.filter(|word| !word.range.is_empty()).collect()
    }

    /// A choice or a dialect's tag shows other letters than the cue has, so its times go to the words in their order.
    fn shared_among(&self, shown: &str) -> Vec<SaidWord> {
        let shown_words: Vec<&str> = shown.split_inclusive(char::is_whitespace).collect();
        let mut start = 0;
        let mut words = Vec::new();
        for (index, word) in shown_words.iter().enumerate() {
            if let Some(said) = self.words.get(index * self.words.len() / shown_words.len()) {
                words.push(SaidWord {
                    range: start..start + word.trim_end().len(),
                    times: said.times,
                });
            }
            start += word.len();
        }
        words
    }
}
