//! What is shown at a time: a file's own cues, or its speech regrouped into pages of a few words.

use std::sync::Arc;

use super::cue::{Cue, Word};
use super::file::Subtitles;
use super::timestamp::rounded;
use super::words::space_between;
use crate::runtime::{Interval, TIME_EPSILON};

/// A pause of this many seconds between two words ends a page.
const SILENCE: f64 = 0.5;
/// How long a page stays if its words take no time, and nothing follows them.
const GLIMPSE: f64 = 0.2;

/// Only the pages that are asked for are put together, so a long file costs little more than a short one.
#[derive(Debug)]
pub(crate) struct CuePages {
    subtitles: Arc<Subtitles>,
    most_words: Option<u32>,
    /// In order of their starts. None is blank.
    pages: Vec<Page>,
    /// For each page, the latest end of it and those before it.
    latest_ends: Vec<f64>,
}

#[derive(Clone, Copy, Debug)]
struct Page {
    times: Interval,
    first: WordPlace,
    /// None for a whole cue.
    last: Option<WordPlace>,
}

#[derive(Clone, Copy, Debug)]
struct WordPlace {
    cue: usize,
    word: usize,
}

impl CuePages {
    /// With `most_words`, a page has at most that many, and ends sooner at the end of a sentence or at a silence.
    pub fn new(subtitles: Arc<Subtitles>, most_words: Option<u32>) -> Self {
        let pages = match most_words {
            Some(most) => regrouped(&subtitles.cues, most as usize),
            None => whole_cues(&subtitles.cues),
        };
        let latest_ends = pages.iter().scan(0.0, |latest, page| {
            *latest = page.times.end.max(*latest);
            Some(*latest)
        });
        Self {
            latest_ends: latest_ends.collect(),
            subtitles,
            most_words,
            pages,
        }
    }

    pub fn is_of(&self, subtitles: &Arc<Subtitles>, most_words: Option<u32>) -> bool {
        Arc::ptr_eq(&self.subtitles, subtitles) && self.most_words == most_words
    }

    pub fn len(&self) -> usize {
        self.pages.len()
    }

    pub fn times(&self, index: usize) -> Interval {
        self.pages[index].times
    }

    /// When the last one has left.
    pub fn end(&self) -> f64 {
        self.latest_ends.last().copied().unwrap_or_default()
    }

    /// How many have started by `time`.
    pub fn started_by(&self, time: f64) -> usize {
        self.pages
            .partition_point(|page| page.times.start <= time + TIME_EPSILON)
    }

    /// Those that are on screen at some moment of `during`, its end included.
    pub fn showing(&self, during: Interval) -> impl Iterator<Item = usize> {
        let from = during.start + TIME_EPSILON;
        let first = self.latest_ends.partition_point(|end| *end <= from);
        (first..self.started_by(during.end)).filter(move |index| self.pages[*index].times.end > from)
    }

    /// A page as a cue.
    pub fn cue(&self, index: usize) -> Arc<Cue> {
        let Page { times, first, last } = self.pages[index];
        let cues = &self.subtitles.cues;
        let Some(last) = last else {
            return cues[first.cue].clone();
        };
        let mut parts = (first.cue..=last.cue).filter_map(|index| {
            let words = &cues[index].words().words;
            let first_word = words.get(if index == first.cue { first.word } else { 0 })?;
            let last_word = if index == last.cue {
                &words[last.word]
            } else {
                words.last()?
            };
            let mut part = Cue::clone(&cues[index]);
            part.pin_words();
            part.keep_only(first_word.bytes.start..last_word.bytes.end);
            Some(part)
        });
        let mut page = parts.next().expect("a page has its first word");
        for part in parts {
            page.join(&part);
        }
        run_lines_together(&mut page);
        page.start = times.start;
        page.end = times.end;
        page.said_by = None;
        Arc::new(page)
    }
}

/// The breaks suited the cue's old length.
fn run_lines_together(cue: &mut Cue) {
    let plain = cue.dissected().plain;
    for (at, _) in plain.rmatch_indices('\n') {
        cue.replace(at..at + 1, space_between(&plain[..at], &plain[at + 1..]));
    }
}

fn whole_cues(cues: &[Arc<Cue>]) -> Vec<Page> {
    let is_blank = |cue: &Cue| {
        let may_be_only_markup = cue.text.trim_start().starts_with(['<', '{', '&', '\\']);
        cue.text.trim().is_empty() || (may_be_only_markup && cue.dissected().plain.is_empty())
    };
    let shown = cues.iter().enumerate().filter(|(_, cue)| !is_blank(cue));
    let page_of = |(index, cue): (usize, &Arc<Cue>)| Page {
        times: cue.times(),
        first: WordPlace { cue: index, word: 0 },
        last: None,
    };
    shown.map(page_of).collect()
}

fn regrouped(cues: &[Arc<Cue>], most_words: usize) -> Vec<Page> {
    let mut pages: Vec<Page> = Vec::new();
    let mut count = 0;
    let mut before: Option<(&Cue, &Word)> = None;
    for (cue_index, cue) in cues.iter().enumerate() {
        for (word_index, word) in cue.words().words.iter().enumerate() {
            let place = WordPlace {
                cue: cue_index,
                word: word_index,
            };
            let goes_on = before.is_some_and(|(cue_before, word_before)| {
                let is_same_voice =
                    word_index > 0 || (cue.place == cue_before.place && cue.dialect == cue_before.dialect);
                is_same_voice && follows_on(word_before.times, word.times) && !word_before.ends_sentence
            });
            match pages.last_mut() {
                Some(page) if goes_on && count < most_words => {
                    page.last = Some(place);
                    page.times.end = word.times.end;
                    count += 1;
                }
                _ => {
                    pages.push(Page {
                        times: word.times,
                        first: place,
                        last: Some(place),
                    });
                    count = 1;
                }
            }
            before = Some((cue, word));
        }
    }
    close_gaps(&mut pages);
    pages.sort_by(|a, b| a.times.start.total_cmp(&b.times.start));
    pages
}

/// False after a silence, and for someone who speaks across the first.
fn follows_on(first: Interval, second: Interval) -> bool {
    let pause = second.start - first.end;
    second.start >= first.start && pause > -GLIMPSE && pause + TIME_EPSILON < SILENCE
}

/// Has each page stay until the next, unless there is a silence, and gives a share of time to those that have none.
fn close_gaps(pages: &mut [Page]) {
    for index in 1..pages.len() {
        if follows_on(pages[index - 1].times, pages[index].times) {
            pages[index - 1].times.end = pages[index].times.start;
        }
    }
    for together in pages.chunk_by_mut(|page, next| page.times.length() <= 0.0 && page.times.start == next.times.start)
    {
        let Interval { start, end } = together[together.len() - 1].times;
        let length = if end > start { end - start } else { GLIMPSE };
        let share = length / together.len() as f64;
        for (index, page) in together.iter_mut().enumerate() {
            let time_at = |index: usize| rounded(start + share * index as f64);
            page.times = Interval::new(time_at(index), time_at(index + 1));
        }
    }
}
