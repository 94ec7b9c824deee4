//! Small things that a new user would trip over.

use std::fs;

use egui::{Event, Key, Modifiers, MouseWheelUnit, TouchPhase, vec2};
use serde_json::json;

use super::harness::{Driver, FILE};

const PLAIN: &str = r#"{ "scenes": [{ "text": "Hi" }] }"#;

#[test]
fn a_file_that_is_no_image_or_font_is_refused_with_the_reason() {
    use crate::editor::state::FilePurpose::{Font, Image, ImageItem};
    let mut driver = Driver::open(PLAIN);
    fs::write(driver.path("beat.wav"), b"RIFF\x24\0\0\0WAVEfmt ").unwrap();
    let before = driver.project();
    for (purpose, reason) in [(Image(None), "PNG"), (ImageItem, "PNG"), (Font(None), "TTF")] {
        driver.studio_mut().dialogs.ask_for_file(purpose);
        driver.settle();
        driver.give_path("beat.wav");
        assert!(driver.shows("beat.wav cannot be used") && driver.shows(reason));
        driver.click("OK");
        assert!(driver.project() == before);
    }
}

#[test]
fn a_preset_that_was_just_added_is_in_sight() {
    let mut driver = Driver::open(PLAIN);
    let top = driver.rect("Name").top();
    driver.click_through(&["Effects section", "More about letters section", "Paragraph section"]);
    driver.move_to(driver.center("Paragraph section"));
    driver.send(Event::MouseWheel {
        unit: MouseWheelUnit::Point,
        delta: vec2(0.0, -2000.0),
        phase: TouchPhase::Move,
        modifiers: Modifiers::NONE,
    });
    driver.harness.run_steps(30);
    assert!(driver.rect("Effects section").bottom() < top);
    driver.click("Pop in preset");
    driver.harness.run_steps(30);
    assert!(driver.rect("Remove Pop in").top() > top - 40.0);
}

#[test]
fn an_inherited_outline_shows_its_values_and_takes_a_change() {
    let mut driver = Driver::open(
        r##"{ "style": { "outline": { "width": 7, "color": "#123456" } }, "scenes": [{ "text": "Hi" }] }"##,
    );
    driver.click("Outline and shadow section");
    assert!(driver.shows("Inherited") && driver.shows("#123456"));
    assert_eq!(driver.style(), json!({}));
    driver.fill("Outline width", "3");
    assert_eq!(driver.style(), json!({ "outline": { "width": 3 } }));
    driver.click("Reset outline");
    assert_eq!(driver.style(), json!({}));
}

#[test]
fn the_status_bar_forgets_a_missing_file_once_it_is_back() {
    let mut driver = Driver::open(PLAIN);
    fs::remove_file(driver.path(FILE)).unwrap();
    driver.wait_until("the loss", |driver| driver.message().contains("no such file"));
    fs::write(driver.path(FILE), PLAIN).unwrap();
    driver.wait_until("its return", |driver| driver.message().starts_with("Reloaded"));
}

#[test]
fn record_keys_is_off_in_the_next_project() {
    let mut driver = Driver::welcome();
    driver.click_through(&["New project", "Item", "Record keys"]);
    assert!(driver.studio().settings.recording);
    driver.ctrl(Key::N);
    assert!(!driver.studio().settings.recording);
}
