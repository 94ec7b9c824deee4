//! Markers, and phrases that are timed by them.

use egui::{Key, Modifiers, pos2, vec2};
use serde_json::{Value, json};

use super::harness::{Driver, FILE};
use super::timeline::open_scene;
use crate::project::field::Field;

fn one_item() -> Driver {
    open_scene(json!({ "items": [{ "name": "title", "text": "Title", "start": 1.03, "end": 5 }] }))
}

fn markers(driver: &Driver) -> Value {
    driver.project().scenes[0].markers.write()
}

#[test]
fn markers_are_added_dragged_renamed_and_deleted_by_mouse() {
    let mut driver = one_item();
    let at_three = driver.rect("title bar").right() - 2.0 * driver.second();
    driver.double_click_at(pos2(at_three, driver.center("Time ruler").y));
    assert_eq!(markers(&driver), json!([{ "t": 3, "name": "marker 1" }]));
    driver.drag_by("Marker marker 1", -1.96);
    assert_eq!(markers(&driver)[0]["t"], 1.03);
    driver.ctrl(Key::Z);
    assert_eq!(markers(&driver)[0]["t"], 3);

    driver.double_click_at(driver.center("Marker marker 1"));
    driver.type_text("drop");
    driver.press(Key::Enter);
    assert_eq!(driver.baked().motion.markers[0].name, "drop");
    driver.right_click_at(driver.center("Marker drop"));
    driver.click("Delete the marker");
    assert_eq!(markers(&driver), json!([]));
}

#[test]
fn markers_are_added_moved_renamed_and_deleted_by_keys() {
    let mut driver = one_item();
    driver.tap("title bar");
    for time in ["4", "2", "2"] {
        driver.fill("Playhead", time);
        driver.press(Key::M);
    }
    driver.press_with(Modifiers::ALT, Key::ArrowRight);
    driver.press_with(Modifiers::SHIFT, Key::M);
    driver.type_text("dropped");
    driver.press(Key::Escape);
    let both = json!([{ "t": 2.1, "name": "marker 2" }, { "t": 4, "name": "marker 1" }]);
    assert_eq!(markers(&driver), both);

    driver.press(Key::End);
    driver.ctrl(Key::ArrowLeft);
    assert_eq!(driver.preview().time(), 4.0);
    driver.press_with(Modifiers::SHIFT, Key::M);
    driver.type_text("chorus");
    driver.press(Key::Enter);
    driver.ctrl(Key::ArrowLeft);
    driver.press(Key::Delete);
    assert_eq!(markers(&driver), json!([{ "t": 4, "name": "chorus" }]));
    assert_eq!(driver.saved(0, "start"), 1.03);
}

#[test]
fn a_marker_is_dropped_without_stopping_the_playing() {
    let mut driver = one_item();
    driver.press(Key::Space);
    driver.harness.run_steps(30);
    driver.press(Key::M);
    assert!(driver.preview().is_playing());
    let time = driver.project().scenes[0].markers[0].t;
    assert!(0.4 < time && time < driver.preview().time(), "{time}");
}

/// Each with its box and its size. No two boxes overlap.
const PHRASES: [(&str, [usize; 4], u32); 5] = [
    ("Every", [0, 0, 200, 60], 40),
    ("word", [200, 0, 200, 60], 24),
    ("finds", [0, 60, 400, 80], 64),
    ("its", [0, 140, 150, 60], 18),
    ("moment", [150, 140, 250, 60], 32),
];

/// For each phrase, whether the viewport has ink in its box.
fn phrases_in_sight(driver: &Driver) -> Vec<bool> {
    let picture = driver.viewport_picture();
    let [width, height] = picture.size;
    let has_ink = |[left, top, across, down]: [usize; 4]| {
        let columns = (left + 2) * width / 400..(left + across - 2) * width / 400;
        let mut rows = (top + 2) * height / 200..(top + down - 2) * height / 200;
        rows.any(|y| columns.clone().any(|x| picture[(x, y)].r() > 200))
    };
    PHRASES.iter().map(|(_, area, _)| has_ink(*area)).collect()
}

#[test]
fn five_phrases_are_timed_by_dragging_their_bars_to_markers() {
    let items = PHRASES.map(|(text, area, size)| {
        let style = json!({ "size": size, "color": "#ffffff" });
        json!({ "name": text, "text": text, "box": area, "style": style, "effects": ["fade_in", "fade_out"] })
    });
    let canvas = json!({ "width": 400, "height": 200, "fps": 60, "background": "#000000" });
    let mut driver = Driver::open(&json!({ "canvas": canvas, "scenes": [{ "items": items }] }).to_string());
    let beats = [0.5, 1.75, 3.0, 4.25, 5.5, 6.75, 8.0];
    for beat in beats {
        driver.fill("Playhead", &beat.to_string());
        driver.press(Key::M);
    }
    driver.press(Key::F);

    // Each drag misses its marker by more than a frame.
    let miss = vec2(5.0, 0.0);
    let pin = |driver: &Driver, number: usize| driver.rect(&format!("Marker marker {}", number + 1)).left() + 6.0;
    for (number, (name, ..)) in PHRASES.iter().enumerate() {
        let bar = driver.rect(&format!("{name} bar"));
        let from = bar.left_center() + vec2(30.0, 0.0);
        driver.drag(from, from + vec2(pin(&driver, number) - bar.left(), 0.0) + miss);
        let right = driver.rect(&format!("{name} bar")).right();
        let from = driver.center(&format!("{name} end"));
        driver.drag(from, from + vec2(pin(&driver, number + 2) - right, 0.0) - miss);
    }
    driver.ctrl(Key::S);
    let saved: Value = serde_json::from_str(&driver.read(FILE)).unwrap();
    for number in 0..PHRASES.len() {
        let item = &saved["scenes"][0]["items"][number];
        assert_eq!([&item["start"], &item["end"]], [beats[number], beats[number + 2]]);
    }
    // Soon after a beat, one phrase has come and the one before it has yet to leave.
    for (number, beat) in beats.iter().enumerate().take(PHRASES.len()) {
        driver.fill("Playhead", &(beat + 0.45).to_string());
        let wanted: Vec<bool> = (0..PHRASES.len())
            .map(|other| other == number || other + 1 == number)
            .collect();
        assert_eq!(phrases_in_sight(&driver), wanted, "after {beat} s");
    }
    driver.fill("Playhead", "8");
    assert_eq!(phrases_in_sight(&driver), [false; 5]);
}

#[test]
fn the_keys_that_step_through_markers_move_the_caret_in_a_right_to_left_name() {
    let mut driver = one_item();
    driver.press(Key::M);
    driver.press_with(Modifiers::SHIFT, Key::M);
    driver.type_text("שלום");
    driver.press(Key::End);
    driver.press_with(Modifiers::CTRL | Modifiers::COMMAND, Key::ArrowRight);
    driver.type_text("1");
    driver.press(Key::Enter);
    let name = driver.project().scenes[0].markers[0].name.clone();
    assert_eq!(name, "1שלום");
}
