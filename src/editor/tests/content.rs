//! Dialogue, languages and tables.

use std::fs;

use egui::Key;

use super::harness::{Driver, SMALL};
use crate::runtime::Channel;

fn shown(driver: &Driver) -> &str {
    driver.baked().plain_text()
}

#[test]
fn the_preview_holds_at_a_wait_until_advance() {
    let mut driver = Driver::open(r#"{ "scenes": [{ "text": "ab<wait/>cd", "reveal": { "cps": 20 } }] }"#);
    driver.press(Key::Space);
    driver.harness.run_steps(100);
    let preview = driver.preview();
    assert!(preview.is_waiting());
    assert_eq!(driver.values(Channel::Opacity)[2], 0.0);
    assert!(
        (1.09..1.1).contains(&preview.time()),
        "it stops just short of the next letter"
    );
    driver.click("Advance");
    assert_eq!(driver.values(Channel::Opacity)[2], 1.0);
    assert!(driver.preview().time() > 1.1);
}

#[test]
fn a_translation_an_argument_and_an_anchor_are_made_without_json() {
    let mut driver = Driver::open(r#"{ "scenes": [{ "name": "line", "text": "Beware, {who}" }] }"#);
    driver.click_through(&["Arguments section", "New argument"]);
    driver.fill("Value of who", "<Li>");
    assert_eq!(shown(&driver), "Beware, <Li>");
    driver.click_through(&["Language on show", "German"]);
    driver.write("Drachen, {who}");
    driver.click_through(&["line", "Anchors section", "New anchor"]);
    driver.fill("Words in de", "drachen");
    let scene = &driver.project().scenes[0];
    let motion = &driver.baked().motion;
    assert_eq!(scene.text, "Beware, {who}");
    assert_eq!(scene.translations["de"], "Drachen, {who}");
    assert_eq!(shown(&driver), "Drachen, <Li>");
    assert_eq!(motion.pages[0].instances[0].glyphs.clone(), 0..7);
}

#[test]
fn a_language_shows_the_reveal_rate_of_the_text_until_it_has_its_own() {
    let item = r#"{ "name": "line", "text": "abcd", "reveal": { "cps": 20 } }"#;
    let mut driver = Driver::with_items(item);
    driver.click_through(&["New language", "German"]);
    assert!(driver.value_of("Reveal rate").starts_with("20"));
    driver.fill("Reveal rate", "2");
    assert_eq!(driver.project().locales["de"].cps, Some(2.0));
    assert_eq!(driver.baked().motion.revealed.at(1), 0.5);
    driver.click("Reset reveal rate");
    assert_eq!(driver.baked().motion.revealed.at(1), 0.05);
}

#[test]
fn a_tables_rows_stand_in_for_the_text_and_leave_the_project_alone() {
    let mut driver = Driver::open(SMALL);
    fs::write(driver.path("lines.csv"), "key,en,de\nyes,Yes,Ja\nno,No,Nein\n").unwrap();
    driver.click_through(&["File", "Preview a string table…"]);
    driver.give_path("lines.csv");
    assert_eq!(shown(&driver), "Yes");
    driver.click_through(&["Next row", "Language on show", "German (de)"]);
    driver.write("changed");
    assert_eq!(shown(&driver), "Nein");
    driver.click("Close the table");
    assert_eq!(shown(&driver), "Hi");
    assert!(!driver.studio().document.is_unsaved());
}

#[test]
fn a_row_has_only_the_anchors_whose_words_it_holds() {
    let mut driver = Driver::open(
        r#"{ "scenes": [{ "text": "dragon", "anchors": { "foe": { "match": "dragon", "entry": "shake" } } }] }"#,
    );
    fs::write(driver.path("lines.csv"), "key,en\nfoe,A dragon\ncart,A wagon\n").unwrap();
    driver.click_through(&["File", "Preview a string table…"]);
    driver.give_path("lines.csv");
    assert_eq!(driver.baked().motion.pages[0].instances.len(), 1);
    driver.click("Next row");
    assert_eq!(shown(&driver), "A wagon");
    assert!(driver.baked().motion.pages[0].instances.is_empty());
}

#[test]
fn a_saved_sample_takes_its_fonts_and_images_along() {
    let mut driver = Driver::welcome();
    let sample = crate::project::samples::ALL
        .iter()
        .find(|sample| sample.name == "dialogue")
        .unwrap();
    driver.click_through(&["Samples", sample.title]);
    driver.ctrl(Key::S);
    driver.give_path("mine");
    assert_eq!(
        fs::read_to_string(driver.path("mine.kinetype.json")).unwrap().trim(),
        sample.source.trim()
    );
    assert!(
        ["fonts/SampleJapanese.otf", "fonts/OFL.txt", "images/key.png"]
            .iter()
            .all(|name| driver.path(name).is_file())
    );
}
