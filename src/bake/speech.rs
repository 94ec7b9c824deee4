//! The words of a caption as they are said, and what is to follow them.

use std::ops::Range;
use std::sync::Arc;

use super::cache::BakedEffect;
use crate::content::Cue;
use crate::project::{Entry, Project};
use crate::runtime::{Glyphs, Instance, Interval, Span, SpokenTimes};

/// Later than any caption lasts.
const NEVER: f64 = 1e9;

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

/// Times an instance of `baked` by its word: its intro as that starts, and its outro as that ends.
pub(super) fn follow_word(instance: &mut Instance, baked: &BakedEffect, word: Interval) {
    let first_ends = baked.first_times.map(|times| times.map_or(0.0, |times| times.end));
    let first_end = word.start + first_ends.values().iter().copied().fold(0.0, f64::max);
    let effect = &baked.effect;
    let end = match &effect.outro {
        Some(outro)
            if outro
                .layers
                .iter()
                .any(|layer| layer.span.values().contains(&Span::Endless)) =>
        {
            NEVER
        }
        Some(_) => word.end + baked.outro_length.unwrap_or(0.0).max(effect.outro_fade),
        None => word.end.max(first_end),
    };
    instance.start = word.start;
    instance.default_start = if baked.has_intro() { first_end } else { word.start };
    instance.hide_before_start = false;
    instance.spoken = Some(SpokenTimes {
        outro_start: word.end,
        end,
    });
}
