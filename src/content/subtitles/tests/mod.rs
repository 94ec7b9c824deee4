mod editing;
mod formats;
mod untidy;
mod webvtt;

use std::sync::Arc;

use super::placement::CuePlace;
use super::*;
use crate::markup::{NameKind, Names};
use crate::runtime::Place;

pub(in crate::content) struct CueNames;

impl Names for CueNames {
    fn has(&self, kind: NameKind, name: &str) -> bool {
        self.all(kind).iter().any(|known| known.eq_ignore_ascii_case(name))
    }

    fn all(&self, kind: NameKind) -> Vec<&str> {
        match kind {
            NameKind::Effect => vec!["wave"],
            NameKind::Style => vec!["Old Man", "loud"],
            NameKind::Image => Vec::new(),
        }
    }
}

/// Each cue as `start-end: text`.
fn cues(subtitles: &Subtitles) -> Vec<String> {
    let describe = |cue: &Arc<Cue>| format!("{}-{}: {}", cue.start, cue.end, cue.plain(&CueNames));
    subtitles.cues.iter().map(describe).collect()
}

/// Each word as `start-end text`, with the words of a cue between commas.
fn words(subtitles: &Subtitles) -> Vec<String> {
    subtitles.cues.iter().map(|cue| words_of(cue)).collect()
}

fn words_of(cue: &Cue) -> String {
    let said = cue.words();
    let described = said
        .words
        .iter()
        .map(|word| format!("{}-{} {}", word.times.start, word.times.end, said.text_of(word)));
    Vec::from_iter(described).join(", ")
}

fn markups(subtitles: &Subtitles) -> Vec<String> {
    subtitles.cues.iter().map(|cue| cue.markup(&CueNames)).collect()
}

fn markup(text: &str) -> String {
    let subtitles = Subtitles::parse(&format!("00:01,000 --> 00:05,000\n{text}")).unwrap();
    subtitles.cues[0].timed_markup(&CueNames)
}

#[track_caller]
fn parsed(text: &str) -> Subtitles {
    Subtitles::parse(text).unwrap()
}

#[test]
fn untidy_subtitles_read_like_the_clean_ones() {
    let forms = [
        "1\n00:00:01,500 --> 00:00:03,000\nOne\ntwo\n\n2\n00:01:00,250 --> 00:01:02,000\n42\n",
        "\n7\n0:0:1.5-->0:00:03 X1:10 X2:20\n One \ntwo\n7\n01:00,25 -> 01:02.0\n42",
        "00:01:00,250 --> 00:01:02,000\n42\n\n\n\n00:00:01,500 --> 00:00:03,000\n{\\an8}<i>One\\Ntwo\n",
        "1\n\n00:00:01,500 --> 00:00:03,000\n\nOne\n\ntwo\n\n2\n\n00:01:00,250 --> 00:01:02,000\n\n42\n",
        "WEBVTT - a film\nKind: captions\n\nNOTE a\nb\n\nSTYLE\n::cue { color: red }\n\nREGION\nid:top\n\nfirst cue\n\
         00:01.500 --> 00:03.000 align:start line:0\n<v Ann><lang en>One</lang><br>\
         <ruby>two<rt>2</rt></ruby>\n\nNOTE\nc\n\n01:00.250 --> 01:02.000\n<c.x>42\n",
    ];
    for form in forms {
        let subtitles = Subtitles::parse(form).unwrap();
        assert_eq!(cues(&subtitles), ["1.5-3: One\ntwo", "60.25-62: 42"], "{form}");
        assert_eq!(subtitles.warnings, [], "{form}");
    }
}

#[test]
fn a_cue_that_cannot_be_read_is_skipped_with_its_line() {
    let subtitles = Subtitles::parse(
        "1\n00:00:xx,000 --> 00:00:02,000\na\n\n2\n00:00:05,000 --> 00:00:04,000\nb\n\n\
         3\nc\n\n4\n00:00:06,000 --> 00:00:07,000\ngo --> there <3 a < b &amp; {x}\n",
    )
    .unwrap();
    assert_eq!(cues(&subtitles), ["6-7: go --> there <3 a < b & {x}"]);
    let places: Vec<Place> = subtitles
        .warnings
        .iter()
        .map(|warning| warning.place().clone())
        .collect();
    assert_eq!(places, [2, 6, 9].map(Place::line));
    assert!(Subtitles::parse("just some words").is_err());
}

#[test]
fn cue_markup_becomes_ours() {
    assert_eq!(markup("<b>a<i>b</b>c"), "<b>a<i>b</></><i>c</>");
    assert_eq!(
        markup("<font color=\"FF0000\" face=x>a</font> <00:00:02.500><c.loud.other>b</c>"),
        "<color=#ff0000>a</> <at=1.500/><span style=\"loud\">b</>"
    );
    assert_eq!(
        markup("<v old man>{a} <wave>b</>"),
        "<span style=\"old man\">&#123;a&#125; <wave>b</></>"
    );
}
