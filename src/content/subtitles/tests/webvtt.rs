//! WebVTT, as a browser reads it.

use super::*;

fn parse_cues(blocks: &str) -> Subtitles {
    Subtitles::parse(&format!("WEBVTT\n\n{blocks}")).unwrap()
}

#[test]
fn only_an_empty_line_ends_a_cue_and_only_the_full_arrow_starts_one() {
    let subtitles = Subtitles::parse(include_str!("../../../../tests/faults/text.vtt")).unwrap();
    let expected = [
        "1-2: Café — it’s open…",
        "3-4: Open C:\\home\\New",
        "5-6: Train times\n10:30 -> 11:15\nDo not be late",
        "7-8: Yellow words",
        "9-10: First line\n \nThird line",
        "11-12: Score\n3:1 -> we won",
    ];
    assert_eq!(cues(&subtitles), expected);
    assert_eq!(subtitles.warnings, []);
}

#[test]
fn spaces_at_a_cues_edges_and_the_next_cues_number_do_not_show() {
    let subtitles = parse_cues("00:01.000 --> 00:02.000\n \nNOTE that\n \n2\n00:03.000 --> 00:04.000\na\\Nb\n");
    assert_eq!(cues(&subtitles), ["1-2: NOTE that", "3-4: a\\Nb"]);
}

#[test]
fn what_a_browser_drops_in_silence_is_warned_of() {
    let subtitles = parse_cues("00:01.000 --> 00:02.000\na\nb --> c\nd\n\n00:03.000 -> 00:04.000\ne\n\nNOTE f --> g\n");
    assert_eq!(cues(&subtitles), ["1-2: a"]);
    let places: Vec<Place> = subtitles
        .warnings
        .iter()
        .map(|warning| warning.place().clone())
        .collect();
    assert_eq!(places, [5, 8].map(Place::line));
}

#[test]
fn entities_are_those_of_html_and_are_read_once() {
    let text = "00:01.000 --> 00:02.000\n&amp;lt; &lt;b&gt; &#x1F600;&#146; &nosuch; R&D &copy 1";
    assert_eq!(cues(&parse_cues(text)), ["1-2: &lt; <b> 😀’ &nosuch; R&D © 1"]);
    assert_eq!(
        cues(&Subtitles::parse(text).unwrap()),
        ["1-2: &lt; <b> 😀’ &nosuch; R&D &copy 1"]
    );
}

#[test]
fn a_path_in_an_srt_file_keeps_its_backslashes() {
    let subtitles = Subtitles::parse("00:01,000 -> 00:02,000\nC:\\home\\New A:\\Nyes").unwrap();
    assert_eq!(cues(&subtitles), ["1-2: C:\\home\\New A:\nyes"]);
}
