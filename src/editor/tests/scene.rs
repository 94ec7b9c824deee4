//! The viewport, the transport and a scene's settings.

use egui::{Event, Key, Modifiers, MouseWheelUnit, vec2};
use serde_json::json;

use super::harness::Driver;
use crate::editor::state::Subject;
use crate::project::field::Field;
use crate::runtime::Channel;

const PROJECT: &str = r#"{ "canvas": { "width": 400, "height": 200, "fps": 10 },
  "scenes": [{ "text": "AB", "effects": ["fade_in", "fade_out"], "hold": 1 }] }"#;

#[test]
fn the_wheel_zooms_about_the_pointer_and_the_corner_resizes_the_canvas() {
    let mut driver = Driver::open(PROJECT);
    let corner = driver.center("Resize canvas");
    let pointer = driver.center("Canvas") + vec2(-150.0, 40.0);
    driver.move_to(pointer);
    let unit = MouseWheelUnit::Point;
    let phase = egui::TouchPhase::Move;
    driver.send(Event::MouseWheel {
        unit,
        delta: vec2(0.0, -200.0),
        phase,
        modifiers: Modifiers::NONE,
    });
    driver.harness.run_steps(60);
    let before = corner - pointer;
    let after = driver.center("Resize canvas") - pointer;
    assert!(after.length() < 0.7 * before.length());
    assert!((after.angle() - before.angle()).abs() < 0.01);

    driver.press_with(Modifiers::SHIFT, Key::F);
    let corner = driver.center("Resize canvas");
    driver.drag(corner, corner + vec2(50.0, -30.0));
    assert_eq!(
        driver.project().canvas.write(),
        json!({ "width": 450, "height": 170, "fps": 10 })
    );
}

#[test]
fn a_click_on_a_glyph_shows_when_it_starts() {
    let mut driver = Driver::open(PROJECT);
    driver.fill("Gap", "0");
    driver.click_at(driver.center("Canvas") + vec2(15.0, 0.0));
    assert_eq!(driver.studio().selection.glyph(), Some(1));
    assert!(driver.shows("Letter, in word 1"));
    assert!(driver.shows("Fade in / "));
}

#[test]
fn a_stage_has_its_own_clock_and_the_work_range_bounds_play() {
    let mut driver = Driver::open(PROJECT);
    let bakes = driver.preview().bake_count();
    driver.click_through(&["Preview source", "Outro stage"]);
    let opacity = |driver: &Driver| driver.values(Channel::Opacity)[1];
    assert_eq!(driver.preview().time(), 0.0);
    assert_eq!(opacity(&driver), 1.0);
    driver.press(Key::End);
    assert!(driver.preview().time() < 1.0);
    assert_eq!(opacity(&driver), 0.0);

    driver.click_through(&["Preview source", "Whole scene"]);
    for key in [
        Key::Home,
        Key::ArrowRight,
        Key::I,
        Key::ArrowRight,
        Key::ArrowRight,
        Key::O,
        Key::Space,
    ] {
        driver.press(key);
    }
    let mut times = Vec::new();
    for _ in 0..40 {
        driver.harness.step();
        times.push(driver.preview().time());
    }
    assert!(
        times.iter().all(|time| (0.1..=0.3).contains(time)) && !times.is_sorted(),
        "{times:?}"
    );
    assert_eq!(driver.preview().bake_count(), bakes);
}

#[test]
fn a_scenes_style_reveal_and_play_are_set_in_details() {
    let mut driver = Driver::open(r#"{ "scenes": [{ "text": "AB" }] }"#);
    driver.fill("Size", "40 px");
    driver.fill("Colour", "red");
    driver.click_through(&[
        "Outline and shadow section",
        "Outline",
        "Paragraph section",
        "Align",
        "Left",
    ]);
    driver.fill("Outline width", "1,5");
    driver.click_through(&[
        "Reveal section",
        "Type it out",
        "By",
        "Word",
        "Playback in a game section",
        "Mode",
        "Ping pong",
    ]);
    driver.fill("Loops", "2");
    driver.click("Reset size");
    let expected = json!({
        "text": "AB",
        "reveal": { "unit": "word" },
        "play": { "mode": "ping_pong", "max_loops": 2 },
        "style": { "color": "#ff0000", "align": "left", "outline": { "width": 1.5 } },
    });
    assert_eq!(driver.project().scenes[0].write(), expected);
}

#[test]
fn an_image_is_added_used_and_followed_to_another_folder() {
    let mut driver = Driver::open(r#"{ "scenes": [{ "text": "AB" }] }"#);
    std::fs::write(driver.path("coin.png"), include_bytes!("../../../assets/icon.png")).unwrap();
    std::fs::create_dir(driver.path("other")).unwrap();
    driver.click_through(&["Add a file", "Add an image…"]);
    driver.give_path("coin.png");
    driver.click("Insert it at the caret");
    driver.press_with(Modifiers::COMMAND | Modifiers::SHIFT, Key::S);
    driver.give_path("other/moved");
    assert_eq!(driver.project().scenes[0].text, "<img src=\"coin\"/>AB");
    assert!(driver.shows("No problems"));
    assert_eq!(driver.baked().artwork.as_ref().unwrap().images.len(), 1);
    driver.ctrl(Key::Z);
    assert_eq!(driver.project().scenes[0].text, "AB");
    assert_eq!(driver.project().images["coin"], "../coin.png");
}

#[test]
fn the_style_form_has_its_rows_in_their_groups_and_order() {
    let mut driver = Driver::open(r#"{ "scenes": [{ "text": "AB", "style": { "outline": {}, "shadow": {} } }] }"#);
    driver.harness.set_size(vec2(1600.0, 2400.0));
    driver.click_through(&[
        "More about letters section",
        "Outline and shadow section",
        "Paragraph section",
    ]);
    let rows = [
        "Font",
        "Size",
        "Weight",
        "Colour",
        "Italic",
        "More about letters section",
        "Letter spacing",
        "Line height",
        "Underline",
        "Strike",
        "Case",
        "Outline and shadow section",
        "Outline",
        "Outline width",
        "Outline colour",
        "Shadow",
        "Shadow offset x",
        "Shadow blur",
        "Shadow colour",
        "Paragraph section",
        "Align",
        "Vertical align",
        "Padding top",
        "Wrap",
        "Overflow",
        "Direction",
    ];
    for pair in rows.windows(2) {
        assert!(driver.center(pair[0]).y < driver.center(pair[1]).y, "{pair:?}");
    }
    assert!(!driver.studio().document.is_unsaved(), "showing a form changes nothing");
}

#[test]
fn a_problem_leads_to_the_item_that_its_path_names() {
    let mut driver = Driver::open(
        r#"{ "entries": { "a": { "blueprint": "wave" }, "a.b": { "blueprint": "wvae" } },
             "scenes": [{ "text": "x" }] }"#,
    );
    let message = driver.studio().checker.problems()[0].message().to_owned();
    driver.click_through(&["Show problems", &message]);
    assert_eq!(*driver.studio().selection.subject(), Subject::Entry("a.b".to_owned()));
}
