//! ASS, SSA and the JSON of speech recognisers.

use super::*;
use crate::runtime::ProblemKind;

pub(super) const ASS: &str = "[Script Info]\n; made by hand\nScriptType: v4.00+\n\n[V4+ Styles]\n\
    Format: Name, Fontname, PrimaryColour, Bold, Italic, Alignment\n\
    Style: Default,Arial,&H00FFFFFF,0,0,2\nStyle: Sign,Arial,&H0000FFFF,-1,0,8\n\n[Events]\n\
    Format: Layer, Start, End, Style, Name, Text\n\
    Dialogue: 0,0:00:01.00,0:00:03.00,Default,Ann,Well, {\\i1\\fad(200,0)}<so>{\\i0} &amp;\\N{note}{\\c&HFF0000&}blue\n\
    Comment: 0,0:00:02.00,0:00:03.00,Default,,unseen\n\
    Dialogue: 0,0:00:04.00,0:00:05.00,Sign,,{\\p1}m 0 0 l 9 9{\\p0}Harbour {\\t(\\b0)\\b0}office\n\
    Dialogue: 1,0:00:06.00,0:00:09.00,Default,,{\\kf50}{\\kf20}Hel{\\kf30}lo {\\kf25}{\\u1}{\\kf75}sea\n\n\
    [Fonts]\nfontname: a.ttf\n";

pub(super) const WHISPER: &str = r#"{ "text": " Hello, wide world. Again", "language": "en", "segments": [
    { "id": 0, "seek": 0, "start": 0.5, "end": 2.0, "text": " Hello, wide world.", "words": [
        { "word": " Hello,", "start": 0.5, "end": 0.9, "probability": 0.9 },
        { "word": " wide", "start": 1.0, "end": 1.3, "probability": 0.4 },
        { "word": " world.", "start": 1.3, "end": 2.0, "probability": 0.8 } ] },
    { "id": 1, "seek": 0, "start": 3.0, "end": 4.0, "text": " Again" } ] }"#;

#[test]
fn ass_gives_its_times_text_looks_places_and_karaoke_and_warns_once() {
    let subtitles = parsed(ASS);
    let expected = [
        "Well, <i>&#60;so&#62;</> &#38;amp;\n<color=#0000ff>blue</>",
        "<b><color=#ffff00>Harbour</></> <color=#ffff00>office</>",
        "Hello <u>sea</>",
    ];
    assert_eq!(markups(&subtitles), expected);
    assert_eq!(words(&subtitles)[2], "6.5-7 Hello, 7.25-8 sea");
    assert_eq!(subtitles.cues[0].place, CuePlace::default());
    assert_eq!(subtitles.cues[1].place.down, Some(Edge::Start));
    let [warning] = &subtitles.warnings[..] else {
        panic!("{:?}", subtitles.warnings)
    };
    assert!(
        ["drawings", "fades and movement", "fonts"]
            .iter()
            .all(|part| warning.message().contains(part))
    );
}

#[test]
fn ssa_has_its_own_numbers_and_a_bad_line_is_skipped() {
    let subtitles = parsed(
        "[Script Info]\n[V4 Styles]\nFormat: Name, PrimaryColour, Alignment\nStyle: Default,255,6\n[Events]\n\
         Dialogue: Marked=0,0:00:01.00,0:00:02.00,*Default,,0,0,0,,a\nDialogue: 0,soon\n",
    );
    assert_eq!(markups(&subtitles), ["<color=#ff0000>a</>"]);
    assert_eq!(subtitles.cues[0].place.down, Some(Edge::Start));
    assert_eq!(subtitles.warnings[0].place(), &Place::line(7));
}

#[test]
fn whisper_and_its_kin_give_the_times_of_words() {
    let expected = ["0.5-0.9 Hello,, 1-1.3 wide, 1.3-2 world.", "3-4 Again"];
    assert_eq!(words(&parsed(WHISPER)), expected);

    // WhisperX writes no spaces, and no times for a number.
    let aligned = r#"{ "segments": [{ "start": 1, "end": 3, "text": "In 1984 <b>", "words": [
        { "word": "In", "start": 1, "end": 1.2 }, { "word": "1984" }, { "word": "<b>", "start": 2, "end": 3 }] },
        { "start": 4, "end": 5, "text": "晴れだ", "words": [
        { "word": "晴れ", "start": 4, "end": 4.2 }, { "word": "だ", "start": 4.6, "end": 5 }] }] }"#;
    assert_eq!(
        words(&parsed(aligned)),
        ["1-1.2 In, 1.2-2 1984, 2-3 <b>", "4-4.2 晴れ, 4.6-5 だ"]
    );

    let beside = r#"{ "words": [{ "word": "Hi", "start": 0, "end": 0.2 }, { "word": "you", "start": 0.7, "end": 1 }],
                     "segments": [{ "start": 0, "end": 1, "text": " Hi, you!" }] }"#;
    assert_eq!(words(&parsed(beside)), ["0-0.2 Hi,, 0.7-1 you!"]);
}

#[test]
fn the_tokens_of_whisper_cpp_become_words() {
    let entry = |text: &str, from: u32, to: u32, more: &str| {
        format!(r#"{{ "text": "{text}", "offsets": {{ "from": {from}, "to": {to} }}{more} }}"#)
    };
    let tokens = [
        ("[_BEG_]", 0, 0),
        (" Kine", 100, 300),
        ("type", 300, 500),
        (" works", 600, 900),
        (".", 900, 1000),
    ];
    let tokens = tokens.map(|(text, from, to)| entry(text, from, to, "")).join(",");
    let full = entry(" Kinetype works.", 0, 1000, &format!(r#", "tokens": [{tokens}]"#));
    let expected = "0.1-0.5 Kinetype, 0.6-1 works.";
    assert_eq!(
        words(&parsed(&format!(r#"{{ "transcription": [{full}] }}"#))),
        [expected]
    );
    let token_a_line = parsed(&format!(
        r#"{{ "transcription": [{}] }}"#,
        tokens.replace("[_BEG_]", "")
    ));
    assert_eq!(words(&token_a_line).join(", "), expected);
}

#[test]
fn other_json_and_segments_with_no_times_are_named() {
    assert_eq!(
        Subtitles::parse(r#"{ "scenes": [] }"#).unwrap_err().kind(),
        ProblemKind::WrongFile
    );
    let subtitles = parsed(r#"[{ "start": 0, "end": 1, "text": "a" }, { "text": "b" }, 7]"#);
    assert_eq!(cues(&subtitles), ["0-1: a"]);
    assert!(subtitles.warnings[0].to_string().contains("segments[1]"));
}
