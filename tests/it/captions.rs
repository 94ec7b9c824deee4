//! Captions that follow the voice: as an item, and through the `captions` command.

use std::ops::Range;

use serde_json::{Value, json};

use crate::program::{Folder, in_repository};

const WIDTH: usize = 400;
const HEIGHT: usize = 200;
const SPEECH: &str = r#"{ "segments": [{ "start": 1, "end": 5, "text": " HH HH HH", "words": [
    { "word": " HH", "start": 1, "end": 2 }, { "word": " HH", "start": 2, "end": 3 }, { "word": " HH", "start": 4, "end": 5 }] }] }"#;

/// Has `a.json` with a captions item, and `template.json` with the same look.
fn folder_with(subtitles: &str, mut item: Value) -> Folder {
    let folder = Folder::new();
    item["captions"] = "speech".into();
    let mut project = json!({ "canvas": { "width": WIDTH, "height": HEIGHT, "fps": 10 },
        "style": { "size": 30, "weight": 800, "valign": "bottom", "padding": 0 }, "scenes": [{ "text": "" }] });
    folder
        .write("template.json", project.to_string())
        .write("speech", subtitles);
    project["scenes"] = json!([{ "items": [item] }]);
    folder.write("a.json", project.to_string());
    folder
}

fn fault(name: &str) -> String {
    std::fs::read_to_string(in_repository(&format!("tests/faults/{name}"))).unwrap()
}

fn frame_of(folder: &Folder, file: &str, time: f64) -> Vec<u8> {
    folder.ok(&["render", file, "-o", "-", "--time", &time.to_string()])
}

fn command_frame(folder: &Folder, time: f64, flags: &[&str]) -> Vec<u8> {
    let usual = [
        "captions",
        "template.json",
        "--subtitles",
        "speech",
        "-o",
        "-",
        "--time",
        &time.to_string(),
    ];
    folder.ok(&[&usual, flags].concat())
}

/// The columns and the rows that hold the pixels which pass a test.
fn extent(frame: &[u8], test: impl Fn(&[u8]) -> bool) -> Option<[Range<usize>; 2]> {
    let places: Vec<usize> = (0..WIDTH * HEIGHT)
        .filter(|place| test(&frame[place * 4..][..4]))
        .collect();
    let columns = || places.iter().map(|place| place % WIDTH);
    Some([
        columns().min()?..columns().max()? + 1,
        places.first()? / WIDTH..places.last()? / WIDTH + 1,
    ])
}

fn ink(frame: &[u8]) -> [Range<usize>; 2] {
    extent(frame, |pixel| pixel[3] > 128).unwrap()
}

fn red_columns(frame: &[u8]) -> Option<Range<usize>> {
    extent(frame, |pixel| pixel == [255, 0, 0, 255]).map(|[columns, _]| columns)
}

fn spoken_in_red(preset: &str) -> Folder {
    folder_with(
        SPEECH,
        json!({ "spoken": { "blueprint": preset, "overrides": { "color": "red" } } }),
    )
}

#[test]
fn each_spoken_preset_marks_only_the_word_that_is_being_said() {
    let plain = frame_of(&folder_with(SPEECH, json!({})), "a.json", 3.5);
    let [all, _] = ink(&plain);
    for preset in [
        "spoken_color",
        "spoken_pop",
        "spoken_pill",
        "spoken_sweep",
        "spoken_underline",
    ] {
        let folder = spoken_in_red(preset);
        for (word, time) in [1.98, 2.98, 4.98].into_iter().enumerate() {
            let frame = frame_of(&folder, "a.json", time);
            let marked = red_columns(&frame).unwrap();
            let middle = all.start + all.len() * (2 * word + 1) / 6;
            assert!(
                marked.contains(&middle) && marked.len().abs_diff(all.len() / 3) < 15,
                "{preset} at {time}: {marked:?}"
            );
            assert!(ink(&frame)[0].len() >= all.len());
            assert!(
                frame == command_frame(&folder, time, &["--spoken", preset, "--set", "color=red"]),
                "{preset}"
            );
        }
        assert!(frame_of(&folder, "a.json", 3.5) == plain, "{preset} in the silence");
    }
}

#[test]
fn a_pill_glides_and_a_sweep_takes_as_long_as_its_word() {
    let pill = spoken_in_red("spoken_pill");
    let lefts = [1.99, 2.02, 2.05, 2.2].map(|time| red_columns(&frame_of(&pill, "a.json", time)).unwrap().start);
    assert!(lefts.is_sorted_by(|earlier, later| earlier < later), "{lefts:?}");
    let sweep = spoken_in_red("spoken_sweep");
    let [half, whole] = [2.5, 2.99].map(|time| red_columns(&frame_of(&sweep, "a.json", time)).unwrap().len());
    assert!(half.abs_diff(whole / 2) <= 3, "{half} of {whole}");
    let staying = command_frame(
        &sweep,
        3.5,
        &["--spoken", "spoken_sweep", "--set", "color=red", "--set", "stays=true"],
    );
    assert!(red_columns(&staying).unwrap().len() > 2 * whole);
}

#[test]
fn baked_files_and_long_exports_show_what_one_frame_does() {
    let cue = |index: usize| format!("00:{index:02},000 --> 00:{:02},500\nword {index}\n\n", index + 1);
    let item = json!({ "spoken": "spoken_pill", "effects": ["pop_in", "fade_out"], "start": 2, "from": 1.5, "box": [20, 0, 300, 150] });
    let folder = folder_with(&String::from_iter((0..30).map(cue)), item);
    folder.ok(&["bake", "a.json", "-o", "a.ktb"]);
    let frames = |file: &str| folder.ok(&["render", file, "-o", "-", "--fps", "1.3"]);
    let whole = frames("a.json");
    assert!(whole == frames("a.ktb"));
    let mut each = whole.chunks(WIDTH * HEIGHT * 4);
    assert!(each.nth(26).unwrap() == frame_of(&folder, "a.json", 20.0));
    assert_eq!(folder.json(&["info", "a.json", "--json"])["duration"], 31.0);
    folder.says(
        &["render", "a.json", "--loop", "-o", "a.gif"],
        1,
        &["cannot be held for a loop"],
    );
}

#[test]
fn running_speech_reads_downwards_and_a_cue_stands_where_it_asks() {
    let is_white = |pixel: &[u8]| pixel == [255; 4];
    let is_red = |pixel: &[u8]| pixel == [255, 0, 0, 255];
    let running = fault("youtube-overlap.srt").replace("second", "<font color=red>second");
    let placed = "WEBVTT\n\n00:00.000 --> 00:09.000 line:50% position:25% align:left\nH";
    for in_item in [true, false] {
        let frame = |subtitles: &str, time: f64| {
            let folder = folder_with(subtitles, json!({}));
            if in_item {
                frame_of(&folder, "a.json", time)
            } else {
                command_frame(&folder, time, &[])
            }
        };
        let rows = |time: f64, test: &dyn Fn(&[u8]) -> bool| extent(&frame(&running, time), test).unwrap()[1].clone();
        assert!(rows(2.0, &is_white).end < rows(2.0, &is_red).start);
        assert!(rows(3.5, &is_red).end < rows(3.5, &is_white).start);
        let [_, both] = ink(&frame(&fault("an8.srt"), 1.0));
        assert!(both.start < 15 && both.end > HEIGHT - 15);
        let [columns, rows] = ink(&frame(placed, 1.0));
        assert!((100..104).contains(&columns.start) && (100..112).contains(&rows.start));
    }
}

#[test]
fn a_repeated_text_has_no_intro_between_its_cues() {
    let folder = folder_with(
        &fault("whisper-highlight.srt"),
        json!({ "effects": ["fade_in", "fade_out"] }),
    );
    assert!(frame_of(&folder, "a.json", 0.99) == frame_of(&folder, "a.json", 1.12));
    assert!(frame_of(&folder, "a.json", 0.05) != frame_of(&folder, "a.json", 1.12));
}

#[test]
fn the_list_has_each_pages_words() {
    let folder = folder_with(SPEECH, json!({}));
    let listed = folder.text(&["captions", "--subtitles", "speech", "--list", "--words", "5"]);
    let last: Value = serde_json::from_str(listed.lines().nth(1).unwrap()).unwrap();
    let words = json!([{ "text": "HH", "start": 4.0, "end": 5.0 }]);
    assert_eq!(last, json!({ "start": 4.0, "end": 5.0, "plain": "HH", "words": words }));
}

#[test]
fn faults_in_captions_name_their_place() {
    let late =
        String::from_iter((0..20).map(|index| format!("00:{index:02},000 --> 00:{index:02},900\nline {index}\n\n")));
    let folder = folder_with(&(late + "00:30,000 --> 00:31,000\n" + &"long ".repeat(99)), json!({}));
    folder.says(
        &["check", "a.json", "--strict"],
        1,
        &["speech", "line 61", "does not fit"],
    );
    folder.says(
        &["render", "a.json", "-o", "a.rgba", "--fps", "1"],
        0,
        &["line 61", "does not fit"],
    );
    folder_with(SPEECH, json!({ "spoken": "spoken_pil" })).says(
        &["check", "a.json"],
        1,
        &["items[0].spoken", "spoken_pill"],
    );
    folder_with("no cues", json!({})).says(
        &["render", "a.json", "-o", "a.png"],
        0,
        &["speech", "the captions are left out"],
    );
}
