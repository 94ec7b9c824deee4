//! Adding sounds and captions, their bars, and their beats.

use std::fmt::Write;
use std::fs;

use egui::{Key, Modifiers};
use serde_json::json;

use super::harness::Driver;
use super::media_tools::{BEATS, assert_times};
use super::timeline::assert_near;
use crate::media::tests::write_wav;

const SRT: &[u8] = b"1\n00:00:01,000 --> 00:00:03,000\nHello\n";

fn with_music() -> Driver {
    let scene = json!({ "items": [{ "name": "music", "sound": "music.wav", "start": 1 }] });
    Driver::with_sounds(scene, |_| {})
}

#[test]
fn files_that_cannot_be_read_are_refused_and_a_silent_one_is_warned_of() {
    let mut driver = with_music();
    let before = driver.project();
    for (name, refusal) in [("bad.mp3", "a sound"), ("bad.mp4", "a video"), ("bad.srt", "captions")] {
        driver.drop_file(name, b"nothing of the kind");
        assert!(driver.shows(&format!("{name} cannot be used as {refusal}")));
        driver.press(Key::Escape);
    }
    assert_eq!(driver.project(), before);
    write_wav(&driver.path("hush.wav"), 8000, 0.5, |_| 0.0);
    driver.click_through(&["Add", "Add a sound…"]);
    driver.give_path("hush.wav");
    assert_eq!(driver.selected_names(), ["hush"]);
    assert_eq!(driver.message(), "hush.wav holds only silence");
}

#[test]
fn dropped_subtitles_become_captions_and_a_project_in_json_still_opens() {
    let mut driver = Driver::welcome();
    driver.drop_file(
        "talk.json",
        br#"{ "segments": [{ "start": 0, "end": 2, "text": "scenes" }] }"#,
    );
    driver.drop_file("film.srt", SRT);
    assert_eq!(driver.item_names(), ["text", "talk", "film"]);
    let film = driver.item("film");
    assert_eq!(film.subtitles.unwrap().unwrap().cues.len(), 1);
    assert!(film.style.outline.is_some() && film.area.unwrap().y > 360.0);
    driver.assert_no_problems();
    driver.ctrl(Key::Z);
    assert_eq!(driver.item_names(), ["text", "talk"]);

    let mut driver = Driver::welcome();
    driver.drop_file("old.json", br#"{ "scenes": [{ "text": "segments" }] }"#);
    assert_eq!(driver.text(), "segments");
}

#[test]
fn new_captions_show_their_first_cue() {
    let mut driver = Driver::with_sounds(json!({ "text": "" }), |_| {});
    driver.drop_file("film.srt", SRT);
    assert_near(driver.preview().scene_time(), 2.0);
    assert!(driver.viewport_picture().pixels.iter().any(|pixel| pixel.r() > 200));
}

#[test]
fn two_hours_of_captions_are_baked_near_the_playhead_and_ahead_of_it() {
    let mut srt = String::new();
    let clock = |second: u32| format!("{}:{:02}:{:02}", second / 3600, second / 60 % 60, second % 60);
    for second in 0..7200 {
        writeln!(srt, "{0},000 --> {0},900\nCue {second}\n", clock(second)).unwrap();
    }
    let mut driver = Driver::with_sounds(json!({ "text": "" }), |_| {});
    driver.drop_file("film.srt", srt.as_bytes());
    let cue_count = |baked: &crate::runtime::Baked| baked.items.as_ref().unwrap().all.len() - 1;
    driver.fill("Playhead", "5000.5");
    assert!(driver.preview().media().has_captions_at(5000.5) && cue_count(driver.baked()) <= 12);
    assert!(driver.viewport_picture().pixels.iter().any(|pixel| pixel.a() > 0));

    driver.hover("Fade in preset");
    let trial = driver.studio().trial.shown().unwrap();
    assert!(cue_count(&trial.baked) <= 12);
    assert!((5000.0..5001.0).contains(&trial.time(&driver.harness.ctx)));

    driver.click_through(&["Playback speed", "4×", "Play or pause"]);
    let bakes = driver.preview().bake_count();
    while driver.preview().time() < 5012.0 {
        driver.harness.step();
        assert!(driver.preview().media().has_captions_at(driver.preview().time() + 1.0));
    }
    assert!(driver.preview().bake_count() - bakes <= 4);
    driver.click("Play or pause");
    driver.choose_export("WAV sound");
    assert!(driver.shows("Silence, 7199.90 s"));
}

#[test]
fn trimming_leaves_the_sound_in_place_and_stops_at_the_ends_of_its_file() {
    let mut driver = with_music();
    assert_near(driver.bar(0).end, 5.0);
    driver.drag_by("music start", 1.5);
    assert_eq!([driver.saved(0, "start"), driver.saved(0, "from")], [2.5, 1.5]);
    assert!(driver.saved(0, "end").is_null());
    assert_near(driver.bar(0).end, 5.0);
    driver.drag_by("music start", -2.2);
    assert_eq!(driver.saved(0, "start"), 1);
    assert_eq!(driver.item("music").from, 0.0);
    driver.drag_by("music end", -1.0);
    assert_eq!(driver.saved(0, "end"), 4);
    driver.fill("Playhead", "9");
    driver.press_with(Modifiers::ALT, Key::O);
    assert_near(driver.bar(0).end, 5.0);
}

#[test]
fn a_bar_shows_the_waveform_of_the_file_as_it_is_now() {
    let mut driver = with_music();
    let loudest_at = |driver: &Driver| {
        let bar = driver.rect("music bar");
        let meshes = driver
            .harness
            .output()
            .shapes
            .iter()
            .filter_map(|clipped| match &clipped.shape {
                egui::Shape::Mesh(mesh) if bar.contains(mesh.calc_bounds().center()) => Some(mesh),
                _ => None,
            });
        let places = meshes.flat_map(|mesh| &mesh.vertices).map(|vertex| vertex.pos);
        let top = places.min_by(|a, b| a.y.total_cmp(&b.y))?;
        Some(f64::from((top.x - bar.left()) / driver.second()))
    };
    let is_near = |found: Option<f64>, time: f64| found.is_some_and(|found| (found - time).abs() < 0.05);
    driver.wait_until("the waveform", |driver| {
        BEATS.iter().any(|beat| is_near(loudest_at(driver), *beat))
    });
    write_wav(
        &driver.path("music.wav"),
        8000,
        2.0,
        crate::media::tests::strikes(&[1.6], 440.0),
    );
    driver.wait_until("the new waveform", |driver| is_near(loudest_at(driver), 1.6));
    assert_near(driver.bar(0).end, 3.0);
}

#[test]
fn beats_are_marked_once_where_the_item_plays_them_in_one_undo_step() {
    let scene = json!({ "items": [{ "name": "music", "sound": "music.wav", "start": 3, "from": 1, "end": 4.5 }] });
    let mut driver = Driver::with_sounds(scene, |_| {});
    driver.right_click_at(driver.center("music bar"));
    driver.click("Find beats");
    driver.wait_for_beats();
    assert_times(&driver.marker_times(), &[3.25, 4.0], 0.015);
    driver.command("find beats");
    driver.wait_for_beats();
    assert_eq!(driver.message(), "Every beat of music.wav has a marker already");
    driver.ctrl(Key::Z);
    assert!(driver.marker_times().is_empty());
}

#[test]
fn of_crowded_markers_only_as_many_show_as_can_be_told_apart() {
    let markers: Vec<_> = (0..2000).map(|beat| json!({ "t": f64::from(beat) / 2.0 })).collect();
    let driver = Driver::with_sounds(json!({ "text": "Hi", "markers": markers }), |_| {});
    let shown = driver.controls(|label| label.starts_with("Marker marker")).len();
    assert!(
        (50..=driver.rect("Markers").width() as usize / 5).contains(&shown),
        "{shown}"
    );
}

#[test]
fn a_sound_has_no_box_and_takes_no_effect() {
    let scene = json!({ "items": [{ "name": "plate", "shape": "rect" }, { "name": "music", "sound": "music.wav" }] });
    let mut driver = Driver::with_sounds(scene, |_| {});
    driver.click_canvas(160.0, 90.0);
    assert_eq!(driver.selected_names(), ["plate"]);
    assert!(driver.shows("Place section"));
    driver.click("music");
    assert!(driver.shows("Volume") && !driver.shows("Place section") && !driver.shows("Effects section"));
    driver.click("Fade in preset");
    assert!(driver.item("music").effects.is_empty());
    fs::remove_file(driver.path("music.wav")).unwrap();
    driver.wait_until("the warning", |driver| driver.shows("1 problem"));
}
