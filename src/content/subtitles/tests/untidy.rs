//! Files as tools write them, and the times of their words.

use super::*;

macro_rules! fault {
    ($name:literal) => {
        parsed(include_str!(concat!("../../../../tests/faults/", $name)))
    };
}

fn pages(subtitles: Subtitles, most_words: u32) -> Vec<String> {
    let pages = CuePages::new(Arc::new(subtitles), Some(most_words));
    let describe = |cue: Arc<Cue>| format!("{}-{}: {}", cue.start, cue.end, cue.markup(&CueNames));
    (0..pages.len()).map(|index| describe(pages.cue(index))).collect()
}

#[test]
fn a_cues_time_is_shared_among_its_words_by_their_length() {
    let subtitles =
        parsed("00:01,000 --> 00:02,000\n- <i>Go</i> on,\nAnna !\n\n00:03,000 --> 00:04,000\n今日は晴れ。\n");
    assert_eq!(words(&subtitles)[0], "1-1.273 - Go, 1.273-1.545 on,, 1.545-2 Anna !");
    #[cfg(feature = "text")]
    assert_eq!(words(&subtitles)[1], "3-3.333 今日, 3.333-3.5 は, 3.5-4 晴れ。");
}

#[test]
fn inner_timestamps_start_words_and_a_second_one_ends_them() {
    let subtitles = parsed(
        "WEBVTT\n\n00:01.000 --> 00:04.000\none<00:01.400> <00:02.000>two and<00:03.200><c> so</c><00:03.500>\n",
    );
    assert_eq!(words(&subtitles), ["1-1.4 one, 2-2.6 two, 2.6-3.2 and, 3.2-3.5 so"]);
    assert_eq!(markups(&subtitles), ["one two and so"]);
    assert!(subtitles.cues[0].reveals_words());
}

#[test]
fn touching_cues_of_one_text_are_one_and_their_moving_mark_times_its_words() {
    let subtitles = fault!("whisper-highlight.srt");
    assert_eq!(
        words(&subtitles),
        ["0-0.5 Boats, 0.5-1 leave, 1.1-1.5 at, 1.5-2.2 dawn"]
    );
    assert_eq!(markups(&subtitles), ["Boats leave at dawn"]);
    assert!(!subtitles.cues[0].reveals_words());

    let cue = |second: u32, text: &str| format!("00:0{second},000 --> 00:0{},000\n<i>{text}</i>\n\n", second + 1);
    let green = |text: &str| format!("<font color=\"#00ff00\">{text}</font>");
    let moving = parsed(&[cue(0, &(green("a") + " b")), cue(1, &format!("a {}", green("b")))].concat());
    assert_eq!(words(&moving), ["0-1 a, 1-2 b"]);
    assert_eq!(markups(&moving), ["<i>a b</>"]);
    let growing = [
        cue(0, "<b>a</b> b c"),
        cue(1, "<b>a b</b> c"),
        cue(2, "<b>a b c</b>"),
        cue(3, "a b c"),
    ];
    assert_eq!(words(&parsed(&growing.concat())), ["0-1 a, 1-2 b, 2-3 c"]);
    let apart = parsed(&[cue(0, "no"), cue(1, "no"), cue(3, "no")].concat());
    assert_eq!(cues(&apart), ["0-2: no", "3-4: no"]);
}

#[test]
fn a_rolling_line_stays_on_and_each_word_is_there_once() {
    let subtitles = fault!("youtube-rolling.vtt");
    let expected = [
        "0.2-3.99: today we bake rye bread",
        "2-6: with seeds and honey",
        "4-6: so heat the oven",
    ];
    assert_eq!(cues(&subtitles), expected);
    assert_eq!(
        words(&subtitles)[1],
        "2-2.5 with, 2.5-3 seeds, 3-3.4 and, 3.4-3.99 honey"
    );
    assert!(subtitles.cues.iter().all(|cue| cue.is_running_speech()));
    assert_eq!(subtitles.warnings, []);
}

#[test]
fn cues_that_each_overlap_the_next_are_running_speech_but_two_are_not() {
    let subtitles = fault!("youtube-overlap.srt");
    assert!(subtitles.cues.iter().all(|cue| cue.is_running_speech()));
    assert!(words(&subtitles)[0].ends_with("-1.5 flour"));
    let two = parsed("00:01,000 --> 00:03,000\na\n\n00:02,000 --> 00:04,000\nb\n");
    assert!(!two.cues.iter().any(|cue| cue.is_running_speech()));
}

#[test]
fn the_words_of_a_cue_of_no_length_join_the_nearer_neighbour() {
    let subtitles = fault!("zero-length.srt");
    assert_eq!(
        cues(&subtitles),
        ["0-1: The ferry leaves at noon", "1-2: from pier two"]
    );
    assert_eq!(subtitles.warnings, []);
    let instant = |text: &str| format!("00:05,000 --> 00:05,000\n{text}\n\n");
    let text = format!(
        "00:00,000 --> 00:01,000\na\n\n{}{}00:05,100 --> 00:06,000\nd\n",
        instant("b"),
        instant("<i>c")
    );
    assert_eq!(markups(&parsed(&text)), ["a", "b <i>c</> d"]);
    assert!(Subtitles::parse(&instant("alone")).is_err());
}

#[test]
fn overrides_and_settings_place_a_cue() {
    let subtitles = fault!("an8.srt");
    assert_eq!(subtitles.cues[0].place.down, Some(Edge::Start));
    assert_eq!(subtitles.cues[1].place, CuePlace::default());
    let place = |settings: &str| parsed(&format!("WEBVTT\n\n00:01.000 --> 00:02.000 {settings}\na")).cues[0].place;
    let given = place("line:25%,center position:10% align:right size:50%");
    assert_eq!(
        (given.line, given.down),
        (Some(LinePlace::Fraction(0.25)), Some(Edge::Middle))
    );
    assert_eq!((given.position, given.across), (Some(0.1), Some(Edge::End)));
    assert_eq!(place("line:-3").line, Some(LinePlace::Inward(2.0)));
    assert_eq!((place("line:0").line, place("line:0").down), (None, Some(Edge::Start)));
    assert_eq!(place("line:up position:200% align:sideways"), CuePlace::default());
}

#[test]
fn classes_and_style_blocks_give_colours_unless_the_project_has_the_name() {
    let expected =
        "<color=#ffff00>Who is there?</>\n<plate=#000000><color=#00ffff>Only me.</></> <color=#00ff00>La la</>";
    assert_eq!(markups(&fault!("vtt-colours.vtt")), [expected]);
    let sheet =
        "STYLE\n/* a } b */ ::cue { color: red }\n::cue(v[voice=\"Ann\"]), ::cue(.loud) {\n  color: rgb(0, 0, 255);\n}";
    let subtitles = parsed(&format!(
        "WEBVTT\n\n{sheet}\n\n00:01.000 --> 00:02.000\na <v Ann>b</v> <c.loud>c</c>"
    ));
    assert_eq!(
        markups(&subtitles),
        ["<color=#ff0000>a <color=#0000ff>b</> <span style=\"loud\">c</></>"]
    );
}

#[test]
fn pages_have_at_most_so_many_words_and_end_at_a_sentence_or_a_silence() {
    let text = "00:00,000 --> 00:01,200\nAsk <i>Mr. Lee\nnow.</i>\n\n00:01,200 --> 00:01,600\n<b>Go on\n\n\
                00:01,700 --> 00:02,200\nto the\n\n00:03,000 --> 00:04,000\nend\n";
    let expected = [
        "0-0.831: Ask <i>Mr. Lee</>",
        "0.831-1.2: <i>now.</>",
        "1.2-1.9: <b>Go on</> to",
        "1.9-2.2: the",
        "3-4: end",
    ];
    assert_eq!(pages(parsed(text), 3), expected);
    assert_eq!(pages(parsed(text), 9)[0], "0-1.2: Ask <i>Mr. Lee now.</>");
    assert_eq!(
        pages(fault!("youtube-rolling.vtt"), 4)[1],
        "1.6-3.4: bread with seeds and"
    );
}

#[test]
fn a_word_of_no_length_still_gets_its_page() {
    let words = r#"[{ "word": " a", "start": 1, "end": 1 }, { "word": " b", "start": 1, "end": 1.4 },
                    { "word": " c", "start": 3, "end": 3 }]"#;
    let subtitles = parsed(&format!(
        r#"{{ "segments": [{{ "start": 1, "end": 3, "text": " a b c", "words": {words} }}] }}"#
    ));
    assert_eq!(pages(subtitles, 1), ["1-1.2: a", "1.2-1.4: b", "3-3.2: c"]);
}
