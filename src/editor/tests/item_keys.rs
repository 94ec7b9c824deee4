//! An item's keys in the dope sheet and the curves.

use egui::{Event, Key, Modifiers, PointerButton, pos2, vec2};
use serde_json::json;

use super::harness::Driver;
use super::timeline::assert_near;
use crate::editor::state::PreviewSource;
use crate::project::edits::keys;
use crate::runtime::{Channel, Frame};

const PROJECT: &str = r#"{
  "canvas": { "width": 400, "height": 200, "fps": 10 },
  "blueprints": { "drop": { "animations": [{ "name": "fall", "channels": {
    "translation.y": [{ "t": 0, "v": -30 }, { "t": 0.8, "v": 0 }] } }] } },
  "scenes": [
    { "name": "film", "items": [
      { "name": "first", "scene": "card" },
      { "name": "second", "scene": "card", "start": { "after": "first" } } ] },
    { "name": "card", "text": "Card", "effects": ["drop"], "hold": 1.2 } ]
}"#;

fn keyed_second_card() -> Driver {
    let mut driver = Driver::open(PROJECT);
    driver.double_click_at(driver.center("second bar"));
    for (track, value) in [("Position X", "120"), ("Rotation", "90")] {
        driver.click_through(&["Add track", track]);
        driver.fill("Playhead", "2");
        driver.press(Key::K);
        driver.fill("Playhead", "3");
        driver.fill(&format!("{track} value"), value);
    }
    driver
}

fn key_times(driver: &Driver, channel: Channel) -> Vec<f64> {
    let project = driver.project();
    let track = keys::track(&project.scenes[0].items[1].keys.0, channel);
    track.iter().map(|key| key.t).collect()
}

#[test]
fn a_scene_item_is_keyed_to_move_and_turn_from_its_own_start() {
    let driver = keyed_second_card();
    assert_eq!(*driver.preview().source(), PreviewSource::Scene);
    assert_eq!(driver.preview().time(), 3.0);
    assert_eq!(key_times(&driver, Channel::TranslationX), [0.0, 1.0]);

    let baked = driver.baked();
    let mut frame = Frame::default();
    baked.items.as_ref().unwrap().own()[1].sample_keys(baked.motion.plain_clock(2.5), &mut frame);
    assert_near(frame.glyph(0).get(Channel::TranslationX).into(), 60.0);
    assert_near(frame.glyph(0).get(Channel::Rotation).into(), 45.0);
    assert_eq!(driver.project().blueprints, Driver::open(PROJECT).project().blueprints);
}

#[test]
fn an_items_keys_are_dragged_nudged_typed_and_deleted() {
    let mut driver = keyed_second_card();
    let last = driver.center("Rotation key 2");
    let second = last.x - driver.center("Rotation key 1").x;
    driver.click_at(last + vec2(80.0, 0.0));
    driver.drag(last, last + vec2(second / 2.0, 0.0));
    driver.press_with(Modifiers::ALT, Key::ArrowRight);
    assert_eq!(key_times(&driver, Channel::Rotation), [0.0, 1.6]);
    driver.press(Key::Period);
    assert_near(driver.preview().time(), 3.6);
    driver.fill("Value", "180");
    assert_eq!(
        driver.saved(1, "keys")["rotation"][1],
        json!({ "t": 1.6, "v": 180, "interp": "cubic" })
    );

    driver.click("Curves");
    let key = driver.center("Position X key 2");
    driver.drag(key, key + vec2(0.0, 30.0));
    assert!(driver.saved(1, "keys")["translation.x"][1]["v"].as_f64().unwrap() < 110.0);
    driver.press(Key::Delete);
    assert_eq!(key_times(&driver, Channel::TranslationX), [0.0]);
    assert_eq!(driver.project().scenes[0].items.len(), 2);
}

#[test]
fn the_key_views_go_back_to_an_animation_that_is_opened() {
    let mut driver = keyed_second_card();
    let items = driver.project().scenes[0].items.clone();
    driver.click_through(&["Preview source", "Open animation"]);
    assert!(driver.studio().selection.keys().is_empty());
    assert!(driver.shows("Position Y key 2") && !driver.shows("Rotation key"));
    driver.fill("Position Y value", "7");
    assert_eq!(driver.project().scenes[0].items, items);

    driver.click_through(&["Items", "second bar", "Dope sheet"]);
    assert!(driver.shows("Rotation key 2"));
}

#[test]
fn an_items_keys_snap_to_markers_and_are_pasted_at_the_playhead() {
    let mut driver = keyed_second_card();
    driver.fill("Playhead", "3.6");
    driver.press(Key::M);
    driver.fill("Playhead", "2.3");
    let key = driver.center("Rotation key 2");
    let marker = driver.rect("Marker marker 1").left() + 6.0;
    driver.hold_and_move(key, pos2(marker + 4.0, key.y));
    assert!(driver.shows("3.6 s, at marker 1"));
    driver.button_up(pos2(marker + 4.0, key.y), PointerButton::Primary);
    driver.send(Event::Copy);
    let copied = driver.studio().clipboard.text().to_owned();
    driver.send(Event::Paste(copied));
    assert_eq!(key_times(&driver, Channel::Rotation), [0.0, 0.3, 1.6]);
}

#[test]
fn keys_lie_on_the_scenes_frames_where_an_item_starts_between_two() {
    let mut driver = Driver::open(&PROJECT.replace("1.2", "1.23"));
    driver.click_through(&["second bar", "Dope sheet", "Add track", "Rotation"]);
    for time in ["1", "3"] {
        driver.fill("Playhead", time);
        driver.press(Key::K);
    }
    assert_near(driver.preview().time(), 3.0);
    assert_eq!(key_times(&driver, Channel::Rotation), [0.0, 0.97]);
}
