//! Videos in the viewport, and exports with sound.

use std::fs;

use egui::{Color32, Key};
use serde_json::json;

use super::harness::Driver;
use super::media_tools::{BEATS, assert_times};
use crate::media::tests::run_ffmpeg;

/// `clip.mp4` is upright, at 25 frames a second, and of each colour for a second.
fn write_clip(driver: &Driver, [first, second]: [&str; 2]) {
    let part = |color| format!("color={color}:s=180x320:r=25:d=1");
    let sources = format!("{}[a];{}[b];[a][b]concat", part(first), part(second));
    run_ffmpeg(
        driver.folder.path(),
        &format!("-filter_complex {sources} -pix_fmt yuv420p clip.mp4"),
    );
}

/// Which of red, green and blue is strong near the top of the viewport's picture.
fn strong_colors(driver: &Driver) -> [bool; 3] {
    let picture = driver.viewport_picture();
    let pixel: Color32 = picture[(picture.width() / 2, picture.height() / 6)];
    [pixel.r(), pixel.g(), pixel.b()].map(|part| part > 200)
}

#[test]
#[ignore = "needs ffmpeg"]
fn a_dropped_video_shapes_a_new_project_and_shows_under_all_that_is_done() {
    let mut driver = Driver::welcome();
    write_clip(&driver, ["red", "blue"]);
    driver.drop_existing("clip.mp4");
    assert_eq!(driver.item_names(), ["clip"]);
    assert_eq!(
        (driver.baked().canvas_size(), driver.studio().fps()),
        (Some([180, 320]), 25.0)
    );
    for (time, colors) in [("1", [false, false, true]), ("0.96", [true, false, false])] {
        driver.fill("Playhead", time);
        assert_eq!(strong_colors(&driver), colors, "at {time}");
    }
    driver.press(Key::T);
    driver.type_text(".");
    assert_eq!(strong_colors(&driver), [true, false, false], "under typing");
    driver.press(Key::Escape);
    driver.hover("Fade in preset");
    assert!(driver.studio().trial.shown().is_some());
    assert_eq!(strong_colors(&driver), [true, false, false], "under a trial");

    driver.drag_on_canvas([90.0, 30.0], [120.0, 70.0]);
    assert_eq!(driver.saved(0, "box"), json!([30, 40, 180, 320]));
    write_clip(&driver, ["lime", "blue"]);
    driver.wait_until("the new clip", |driver| strong_colors(driver) == [false, true, false]);
}

#[test]
#[ignore = "needs ffmpeg"]
fn a_video_goes_under_other_items_and_a_missing_one_is_picked_and_relinked() {
    let mut driver = Driver::with_sounds(json!({ "text": "Hi" }), |_| {});
    write_clip(&driver, ["red", "blue"]);
    driver.click_through(&["Add", "Add a video…"]);
    driver.give_path("clip.mp4");
    assert_eq!(driver.item_names(), ["clip", "text"]);
    assert_eq!(driver.baked().canvas_size(), Some([320, 180]));
    assert!(driver.shows("Sizing") && !driver.shows("Volume"), "it has no sound");

    fs::rename(driver.path("clip.mp4"), driver.path("moved.mp4")).unwrap();
    driver.wait_until("the warning", |driver| driver.shows("1 problem"));
    driver.fill("Playhead", "0.5");
    driver.click("text");
    driver.click_canvas(20.0, 20.0);
    driver.click("Relink…");
    driver.give_path("moved.mp4");
    driver.assert_no_problems();
    assert_eq!(strong_colors(&driver), [true, false, false]);
}

#[test]
#[ignore = "needs ffmpeg"]
fn four_phrases_snap_to_the_beats_of_dropped_music_and_the_mp4_agrees_within_a_frame() {
    const FRAME: f64 = 1.0 / 20.0;
    let phrase = |name: &str| json!({ "name": name, "text": name, "end": 0.4 });
    let names = ["One", "Two", "Three", "Four"];
    let mut driver = Driver::with_sounds(json!({ "items": names.map(phrase) }), |_| {});
    driver.drop_existing("music.wav");
    driver.click("Find beats");
    driver.wait_for_beats();
    let beats = driver.marker_times();
    assert_times(&beats, &BEATS, 0.015);
    for (index, name) in names.into_iter().enumerate() {
        // A little off, so that it is the marker that places it.
        driver.drag_by(&format!("{name} bar"), BEATS[index] as f32 + 0.015);
        assert_eq!(driver.bar(index).start, beats[index]);
    }
    driver.choose_export(crate::export::Format::Mp4.info().label);
    assert!(driver.shows("with sound"));
    driver.export("Export");

    run_ffmpeg(
        driver.folder.path(),
        "-i test.mp4 heard.wav -pix_fmt gray -f rawvideo seen.raw",
    );
    let seen = fs::read(driver.path("seen.raw")).unwrap();
    let has_text = |frame: &[u8]| frame.iter().any(|gray| *gray > 128);
    let frames: Vec<bool> = seen.chunks(320 * 180).map(has_text).collect();
    let arrivals = (1..frames.len()).filter(|frame| frames[*frame] && !frames[frame - 1]);
    let arrivals: Vec<f64> = arrivals.map(|frame| frame as f64 * FRAME).collect();
    assert_times(&arrivals, &driver.onsets_in("heard.wav"), FRAME);
    assert_times(&arrivals, &BEATS, FRAME);
}
