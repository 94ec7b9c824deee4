//! Makes one cue of a run that repeats a text. Where a mark moves through it, as Whisper's underline does, that gives
//! the times of its words.

use std::collections::{HashMap, HashSet};
use std::ops::Range;

use super::cue::{Cue, TimedText};
use super::cue_output::{ConvertedCue, CueTag, LetterStyle};

/// `run` is in order, is not empty, and has one plain text.
pub(super) fn merged(run: Vec<Cue>) -> Cue {
    let mut whole = run[0].clone();
    if run.len() == 1 {
        return whole;
    }
    for later in &run[1..] {
        whole.end = whole.end.max(later.end);
        whole.kept.before.push_str(&later.kept.before);
    }
    if whole.has_word_times() || run.iter().all(|cue| cue.text == whole.text) {
        return whole;
    }
    let converted: Vec<ConvertedCue> = run.iter().map(Cue::dissected).collect();
    let marked = marked_words(&run, &converted);
    // A style that comes and goes in one place is no mark that moves.
    if marked.len() < 2 {
        return whole;
    }
    whole.remove(&tags_that_move(&run, &converted));
    let bare = whole.dissected();
    let in_source = |timed: TimedText| TimedText {
        bytes: bare.source_of(timed.bytes),
        times: timed.times,
    };
    whole.timed = marked.into_iter().map(in_source).collect();
    whole
}

/// The bytes of each letter that is not white space, with its style.
fn styled_letters(converted: &ConvertedCue) -> impl Iterator<Item = (Range<usize>, LetterStyle)> {
    let letters = converted.letters.iter();
    let inked = letters.filter(|letter| !converted.plain[letter.plain.clone()].trim().is_empty());
    inked.map(|letter| (letter.plain.clone(), letter.style))
}

/// For each of those letters, its style with no mark: that with the fewest tags, and then the commonest.
fn usual_styles(converted: &[ConvertedCue]) -> Vec<LetterStyle> {
    let mut counts: Vec<HashMap<LetterStyle, usize>> = Vec::new();
    counts.resize_with(styled_letters(&converted[0]).count(), HashMap::new);
    for cue in converted {
        for (counts, (_, style)) in counts.iter_mut().zip(styled_letters(cue)) {
            *counts.entry(style).or_default() += 1;
        }
    }
    let usual = |counts: HashMap<LetterStyle, usize>| {
        let ranked = counts
            .into_iter()
            .map(|(style, count)| (style.depth, std::cmp::Reverse(count), style));
        ranked.min().map(|(.., style)| style).unwrap_or_default()
    };
    counts.into_iter().map(usual).collect()
}

/// What each cue is the first to mark, as bytes of the plain text.
fn marked_words(run: &[Cue], converted: &[ConvertedCue]) -> Vec<TimedText> {
    let usual = usual_styles(converted);
    let mut words: Vec<TimedText> = Vec::new();
    for (cue, converted) in run.iter().zip(converted) {
        let letters = styled_letters(converted).zip(&usual);
        let marked = letters
            .filter(|((_, style), usual)| style != *usual)
            .map(|((bytes, _), _)| bytes);
        let Some(marked) = marked.reduce(|first, last| first.start..last.end) else {
            continue;
        };
        // A mark may also grow, as in karaoke.
        let said = words.last().map_or(0, |last| last.bytes.end);
        match words.last_mut() {
            Some(last) if marked.end <= said => last.times.end = cue.end,
            _ => {
                let fresh = &converted.plain[marked.start.max(said)..marked.end];
                words.push(TimedText {
                    bytes: marked.end - fresh.trim_start().len()..marked.end,
                    times: cue.times(),
                });
            }
        }
    }
    words
}

/// Those of the first cue's tags that some other cue lacks in that place.
fn tags_that_move(run: &[Cue], converted: &[ConvertedCue]) -> Vec<Range<usize>> {
    let key_of = |cue: usize, tag: &CueTag| (tag.plain_at, &run[cue].text[tag.source.clone()]);
    let keys_of = |cue: usize| converted[cue].tags.iter().map(|tag| key_of(cue, tag)).collect();
    let others: Vec<HashSet<_>> = (1..run.len()).map(keys_of).collect();
    let moves = |tag: &&CueTag| !others.iter().all(|keys| keys.contains(&key_of(0, tag)));
    converted[0]
        .tags
        .iter()
        .filter(moves)
        .map(|tag| tag.source.clone())
        .collect()
}
