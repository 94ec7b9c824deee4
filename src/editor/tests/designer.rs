//! Keys, curves and handles.

use egui::{Key, Modifiers, PointerButton, vec2};

use super::harness::Driver;
use crate::editor::state::PreviewSource;
use crate::project::edits::keys::{self, Tangents};
use crate::project::{self, Interp};
use crate::runtime::{Channel, Easing};

const KEYED: &str = r#"{
  "canvas": { "width": 600, "height": 300 }, "style": { "size": 120 },
  "blueprints": { "move": { "animations": [{ "name": "all", "channels": {
    "opacity": [{ "t": 0, "v": 0 }, { "t": 0.4, "v": 1 }],
    "rotation": [{ "t": 0, "v": 90 }, { "t": 0.3, "v": 0 }],
    "translation.y": [{ "t": 0.1, "v": -40 }, { "t": 0.2, "v": 0 }] } }] } },
  "scenes": [{ "text": "H", "effects": ["move"] }]
}"#;

fn track(driver: &Driver, channel: &str) -> Vec<project::Key> {
    keys::track(
        &driver.project().blueprints[0].blueprint.animations[0],
        Channel::from_name(channel).unwrap(),
    )
    .to_vec()
}

fn points(driver: &Driver, channel: &str) -> Vec<(f64, f64)> {
    track(driver, channel).iter().map(|key| (key.t, key.v)).collect()
}

fn keyed() -> Driver {
    let mut driver = Driver::open(KEYED);
    driver.click("Dope sheet");
    driver
}

#[test]
fn a_drop_is_keyed_from_new_shaped_saved_and_found_the_same() {
    let mut driver = Driver::welcome();
    driver.click_through(&[
        "New project",
        "New blueprint",
        "Start empty",
        "Add track",
        "Position Y",
        "Add track",
        "Opacity",
    ]);
    driver.fill("Position Y value", "-80");
    driver.fill("Opacity value", "0");
    driver.fill("Playhead", "0.6");
    driver.fill("Position Y value", "0");
    driver.fill("Opacity value", "1");
    driver.tap("Position Y key 1");
    driver.click_through(&["Easing", "Out bounce"]);
    assert_eq!(points(&driver, "translation.y"), [(0.0, -80.0), (0.6, 0.0)]);
    assert_eq!(
        track(&driver, "translation.y")[0].interp,
        Interp::Ease(Easing::OutBounce)
    );

    driver.click_through(&["Curves", "Solo Opacity"]);
    driver.tap("Opacity key 1");
    let handle = driver.center("Opacity key 1 Leave handle");
    driver.drag(handle, handle - vec2(0.0, 60.0));
    let shaped = &track(&driver, "opacity")[0];
    assert!(
        shaped.leave.unwrap() > 1.0 && keys::tangents_of(shaped) == Tangents::Joined,
        "{shaped:?}"
    );
    driver.click_through(&["Broken", "Weighted"]);
    let handle = driver.center("Opacity key 1 Leave handle");
    driver.drag(handle, handle + vec2(120.0, 0.0));
    let key = &track(&driver, "opacity")[0];
    assert!(
        key.arrive == shaped.arrive && key.leave < shaped.leave && key.leave_weight.unwrap() > 0.4,
        "{key:?}"
    );

    driver.ctrl(Key::S);
    driver.give_path("drop");
    let saved = driver.project();
    driver.ctrl(Key::N);
    assert!(driver.project().blueprints.is_empty());
    driver.ctrl(Key::O);
    driver.give_path("drop.kinetype.json");
    assert_eq!(driver.project(), saved);
}

#[test]
fn six_keys_are_stretched_to_twice_the_time_in_one_undo_step() {
    let mut driver = keyed();
    let before = driver.project();
    let lanes = driver.rect("Keys");
    driver.drag(
        lanes.right_bottom() - vec2(40.0, 10.0),
        lanes.left_top() + vec2(3.0, 3.0),
    );
    assert_eq!(driver.studio().selection.keys().len(), 6);
    let bar = driver.center("Stretch from the end");
    let span = driver.center("Opacity key 2") - driver.center("Opacity key 1");
    driver.drag(bar, bar + span);
    let times = |channel| {
        points(&driver, channel)
            .iter()
            .map(|(time, _)| *time)
            .collect::<Vec<_>>()
    };
    assert_eq!(
        [times("opacity"), times("rotation"), times("translation.y")],
        [[0.0, 0.8], [0.0, 0.6], [0.2, 0.4]]
    );
    let stretched = driver.project();
    driver.ctrl(Key::Z);
    assert_eq!(driver.project(), before);
    assert!(!driver.studio().document.is_unsaved());
    driver.press_with(Modifiers::COMMAND | Modifiers::SHIFT, Key::Z);
    assert_eq!(driver.project(), stretched);
}

#[test]
fn a_glyph_is_moved_turned_and_scaled_at_two_times_and_played() {
    let mut driver = Driver::open(
        r#"{ "canvas": { "width": 600, "height": 400 }, "style": { "size": 90 }, "scenes": [{ "text": "H" }] }"#,
    );
    driver.click_through(&["New blueprint", "Start empty"]);
    driver.tap("Canvas");
    for time in ["0", "1"] {
        driver.fill("Playhead", time);
        let middle = driver
            .center("Scale from top left")
            .lerp(driver.center("Scale from bottom right"), 0.5);
        driver.drag(middle, middle + vec2(50.0, 0.0));
        let middle = middle + vec2(50.0, 0.0);
        let knob = driver.center("Turn letter");
        driver.drag(
            knob,
            middle + egui::emath::Rot2::from_angle(30f32.to_radians()) * (knob - middle),
        );
        let corner = driver.center("Scale from bottom right");
        driver.drag(corner, middle + (corner - middle) * 1.5);
    }
    assert_eq!(points(&driver, "rotation"), [(0.0, 30.0), (1.0, 60.0)]);
    assert_eq!(
        [points(&driver, "scale.x"), points(&driver, "scale.y")],
        [[(0.0, 1.5), (1.0, 2.25)]; 2]
    );
    let moved = points(&driver, "translation.x");
    assert!(
        moved[0].1 > 20.0 && (moved[1].1 - 2.0 * moved[0].1).abs() < 0.2,
        "{moved:?}"
    );

    driver.press(Key::Home);
    driver.press(Key::Space);
    driver.harness.run_steps(20);
    let preview = driver.preview();
    let turned = driver.values(Channel::Rotation)[0];
    assert!(
        preview.is_playing() && *preview.source() == PreviewSource::Animation && turned > 35.0 && turned < 55.0,
        "{turned}"
    );
}

#[test]
fn escape_cancels_a_drag_and_records_nothing() {
    let mut driver = keyed();
    let before = driver.project();
    let key = driver.center("Opacity key 2");
    driver.hold_and_move(key, key + vec2(90.0, 0.0));
    assert_ne!(driver.project(), before);
    driver.press(Key::Escape);
    driver.move_to(key + vec2(120.0, 0.0));
    driver.button_up(key + vec2(120.0, 0.0), PointerButton::Primary);
    assert_eq!(driver.project(), before);
    assert_eq!(driver.studio().document.history().undo_label(), None);
}

#[test]
fn keys_are_added_copied_pasted_and_deleted() {
    let mut driver = keyed();
    let first = driver.center("Opacity key 1");
    let last = driver.center("Opacity key 2");
    driver.double_click_at(first.lerp(last, 0.5));
    assert_eq!(points(&driver, "opacity"), [(0.0, 0.0), (0.2, 0.5), (0.4, 1.0)]);
    driver.holding(Modifiers::SHIFT, |driver| driver.click_at(last));
    driver.right_click_at(last);
    driver.click("Cut");
    driver.fill("Playhead", "0.7");
    driver.ctrl(Key::V);
    assert_eq!(points(&driver, "opacity"), [(0.0, 0.0), (0.7, 0.5), (0.9, 1.0)]);
    driver.press(Key::Period);
    assert_eq!(driver.preview().time(), 0.9);
    driver.press(Key::Delete);
    assert_eq!(points(&driver, "opacity"), [(0.0, 0.0)]);
}

#[test]
fn the_colour_picker_keys_all_four_channels() {
    let mut driver = keyed();
    driver.click_through(&["all", "Add track", "Colour", "Colour picker"]);
    driver.tap("Shade");
    assert!(
        ["color.r", "color.g", "color.b"]
            .iter()
            .all(|channel| track(&driver, channel).len() == 1)
    );
    assert_eq!(track(&driver, "color.a")[0].v, 1.0);
}

#[test]
fn an_idle_editor_asks_for_no_frames() {
    let mut driver = keyed();
    driver.click("Scene text");
    driver.harness.run_steps(120);
    assert!(
        !driver.harness.ctx.has_requested_repaint(),
        "{:?}",
        driver.harness.ctx.repaint_causes()
    );
}

#[test]
fn curves_open_with_every_shape_in_sight_and_a_chosen_track_is_framed() {
    let mut driver = keyed();
    driver.click("Curves");
    let lanes = driver.rect("Keys");
    let share_of = |driver: &Driver, track: &str| {
        let [first, second] = [1, 2].map(|key| driver.center(&format!("{track} key {key}")).y);
        (first - second).abs() / lanes.height()
    };
    for track in ["Opacity", "Rotation", "Position Y"] {
        assert!(share_of(&driver, track) > 0.7, "{track}");
    }
    driver.click("Scale each curve to fill the view");
    assert!(share_of(&driver, "Opacity") < 0.05);
    driver.click_at(driver.rect("Opacity track").left_center() + vec2(60.0, 0.0));
    assert!((0.7..1.0).contains(&share_of(&driver, "Opacity")));
}

#[test]
fn time_is_shown_and_typed_as_frames_or_a_timecode() {
    let mut driver = keyed();
    driver.click_through(&["View", "Time in frames"]);
    driver.fill("Playhead", "15");
    assert!(driver.preview().time() == 0.25 && driver.shows("15 f"));
    driver.click_through(&["View", "Time as a timecode"]);
    assert!(driver.shows("0:00:00:15"));
    for (typed, seconds) in [("0:06", 0.1), ("0.2 s", 0.2), ("18", 0.3), ("50 ms", 0.05)] {
        driver.fill("Playhead", typed);
        assert_eq!(driver.preview().time(), seconds);
    }
}

#[test]
fn a_key_becomes_a_spring_with_a_bounce_and_leaves_none_behind() {
    let mut driver = keyed();
    driver.tap("Rotation key 1");
    driver.click_through(&["Easing", "Spring"]);
    driver.fill("Bounce", "1");
    assert_eq!(track(&driver, "rotation")[0].interp, Interp::Spring);
    assert!((driver.values_at(0.03, Channel::Rotation)[0] + 45.0).abs() < 0.5);
    assert_eq!(driver.values_at(0.3, Channel::Rotation), [0.0]);
    driver.click_through(&["Easing", "Linear"]);
    assert!(driver.project().to_text().contains(r#""version": 1"#));
}
