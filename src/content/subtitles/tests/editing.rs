//! Editing cues, and writing them back.

use super::formats::{ASS, WHISPER};
use super::*;
use crate::runtime::Interval;

const WEBVTT: &str = "WEBVTT - a talk\n\nSTYLE\n::cue(.a) { color: red }\n\nfirst\n\
    00:00:01.000 --> 00:00:03.000 align:left\n<v Ann>the <00:00:01.500><i>quik</i> <00:00:02.000>brown fox\n\n\
    NOTE kept\n\n00:00:04.000 --> 00:00:05.000\nR&amp;D\n\nNOTE last\n";
const SRT: &str = "1\n00:00:01,000 --> 00:00:03,000\n{\\an8}<i>one two\nthree</i> four\n\n\
    2\n00:00:04,000 --> 00:00:05,000\nR&D\n\n";

/// All that a viewer sees of it.
fn shown(subtitles: &Subtitles) -> Vec<String> {
    let describe = |cue: &Arc<Cue>| {
        let look = (cue.place, cue.reveals_words());
        format!("{:?} {} {} {look:?}", cue.times(), cue.markup(&CueNames), words_of(cue))
    };
    subtitles.cues.iter().map(describe).collect()
}

fn saved(subtitles: &Subtitles) -> Subtitles {
    if subtitles.fits_own_format() {
        parsed(&subtitles.to_text())
    } else {
        parsed(&subtitles.as_webvtt().to_text())
    }
}

#[test]
fn a_file_is_written_back_as_it_was() {
    assert_eq!(parsed(WEBVTT).to_text(), WEBVTT);
    assert_eq!(parsed(SRT).to_text(), SRT);
    let ass = parsed(ASS).to_text();
    assert!(
        ASS.lines()
            .filter(|line| !line.contains("\\kf"))
            .all(|line| ass.contains(line)),
        "{ass}"
    );
    assert_eq!(shown(&parsed(&ass)), shown(&parsed(ASS)));
    let as_json = |text: &str| serde_json::from_str::<serde_json::Value>(text).unwrap();
    assert_eq!(as_json(&parsed(WHISPER).to_text()), as_json(WHISPER));
}

#[test]
fn mending_a_typo_keeps_the_markup_and_the_times_of_words() {
    let mut subtitles = parsed(WEBVTT);
    subtitles.retype(0, "The quick brown <fox>");
    assert_eq!(words(&subtitles)[0], "1-1.5 The, 1.5-2 quick, 2-2.5 brown, 2.5-3 <fox>");
    assert!(
        subtitles
            .to_text()
            .contains("<v Ann>The <00:00:01.500><i>quick</i> <00:00:02.000>brown &lt;fox&gt;\n")
    );

    let mut subtitles = parsed(WHISPER);
    subtitles.retype(0, "Hello, why the world.");
    assert_eq!(
        words(&subtitles)[0],
        "0.5-0.9 Hello,, 1-1.15 why, 1.15-1.3 the, 1.3-2 world."
    );
    subtitles.retype(0, "Hello, world.");
    assert_eq!(words(&subtitles)[0], "0.5-0.9 Hello,, 1.3-2 world.");
    let text = subtitles.to_text();
    assert!(text.contains(r#""text": " Hello, world. Again""#) && text.contains(r#""probability": 0.8"#));
}

#[test]
fn cues_split_join_move_and_have_words_replaced() {
    let mut subtitles = parsed(SRT);
    assert!(subtitles.split(0, 1) && !subtitles.split(0, 1));
    assert_eq!(markups(&subtitles)[..2], ["<i>one</>", "<i>two\nthree</> four"]);
    assert_eq!(cues(&subtitles)[0], "1-1.4: one");
    assert!(subtitles.join(1) && !subtitles.join(1));
    assert_eq!(subtitles.replace_all("o", "0"), 3);
    subtitles.shift_all(-9.0);
    assert_eq!(subtitles.move_cue(0, 7.0), 1);
    assert_eq!(cues(&subtitles), ["0.4-4: tw0\nthree f0ur R&D", "7-7.4: 0ne"]);
    assert!(subtitles.fits_own_format());
}

#[test]
fn srt_cannot_hold_the_times_of_words_so_it_becomes_webvtt_that_shows_alike() {
    let mut subtitles = parsed(SRT);
    subtitles.time_word(0, 1, Interval::new(1.2, 2.9));
    assert_eq!(
        words(&subtitles)[0],
        "1-1.2 one, 1.2-2.457 two, 2.457-2.467 three, 2.467-3 four"
    );
    assert!(!subtitles.fits_own_format());
    assert_eq!(shown(&saved(&subtitles)), shown(&subtitles));
}

#[test]
fn after_any_edits_a_saved_file_shows_as_the_edited_one_does() {
    const TYPED: [&str; 10] = ["a", "word ", " ", "\n", "<i>", "&amp;", "{\\b1}", "é", "ж ", "-->"];
    for (seed, text) in (0..60).zip([WEBVTT, SRT, ASS, WHISPER].into_iter().cycle()) {
        let mut random = fastrand::Rng::with_seed(seed);
        let mut subtitles = parsed(text);
        for _ in 0..12 {
            let index = random.usize(..subtitles.cues.len());
            let said = subtitles.cues[index].words().clone();
            let word = random.usize(..=said.words.len());
            let time = subtitles.cues[index].start + f64::from(random.u8(..200)) / 100.0;
            match random.u8(..6) {
                0 => drop(subtitles.split(index, word)),
                1 => drop(subtitles.join(index)),
                2 => subtitles.time_word(index, word, Interval::new(time, time + 0.3)),
                _ => {
                    let mut plain = said.plain.clone();
                    let mut place = || plain.floor_char_boundary(random.usize(..=plain.len()));
                    let start = place();
                    let end = plain.floor_char_boundary(start + random.usize(..3));
                    plain.replace_range(start..end, TYPED[random.usize(..TYPED.len())]);
                    subtitles.retype(index, &plain);
                    let retyped = subtitles.cues[index].plain(&CueNames);
                    assert!(
                        retyped.split_whitespace().eq(plain.split_whitespace()),
                        "{seed}: {retyped:?}, {plain:?}"
                    );
                }
            }
        }
        subtitles.cues.retain(|cue| !cue.words().plain.is_empty());
        let read_again = saved(&subtitles);
        assert_eq!(markups(&read_again), markups(&subtitles), "{seed}");
        // ASS writes hundredths of a second.
        for (again, cue) in read_again.cues.iter().zip(&subtitles.cues) {
            assert_eq!(again.words().words.len(), cue.words().words.len(), "{seed}");
            for (again, word) in again.words().words.iter().zip(&cue.words().words) {
                assert!(
                    (again.times.start - word.times.start).abs() < 0.011,
                    "{seed}: {again:?}, {word:?}"
                );
                assert!(
                    (again.times.end - word.times.end).abs() < 0.011,
                    "{seed}: {again:?}, {word:?}"
                );
            }
        }
    }
}
