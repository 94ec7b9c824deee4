//! The forms of sounds, the names and paths that lead to them, and what the Export dialog says of them.

use std::fs;

use egui::{Event, Key, Modifiers};
use serde_json::json;

use super::harness::Driver;
use crate::project::Reveal;

fn own_reveal(driver: &Driver) -> Reveal {
    driver.project().scenes[0].reveal.clone().unwrap()
}

#[test]
fn missing_files_keep_their_references_and_are_relinked() {
    let scene =
        json!({ "items": [{ "name": "tune", "sound": "gone.wav" }, { "name": "words", "captions": "gone.srt" }] });
    let mut driver = Driver::with_sounds(scene, |_| {});
    fs::write(driver.path("film.srt"), "1\n00:00:01,000 --> 00:00:03,000\nHello\n").unwrap();
    assert!(driver.shows("2 problems"));
    for (item, file) in [("tune", "music.wav"), ("words", "film.srt")] {
        driver.click_through(&[item, "Relink…"]);
        driver.give_path(file);
    }
    driver.assert_no_problems();
    assert_eq!([driver.bar(0).end, driver.bar(1).end], [4.0, 3.0]);
    driver.ctrl(Key::Z);
    assert_eq!(driver.saved(1, "captions"), "gone.srt");

    driver.click("tune");
    driver.fill("Volume", "0.5");
    driver.fill("Sound fade out", "2");
    driver.fill("Skip", "1");
    let clip = &driver.preview().media().sounds[0];
    assert_eq!((clip.volume, clip.fade_out, clip.from), (0.5, 2.0, 1.0));
}

#[test]
fn a_voice_follows_its_item_when_that_is_renamed_or_deleted() {
    let reveal = json!({ "voice": "line" });
    let items = json!([{ "name": "line", "sound": "music.wav" }, { "name": "aside", "text": "Oh", "reveal": reveal }]);
    let mut driver = Driver::with_sounds(json!({ "text": "Hi", "reveal": reveal, "items": items }), |_| {});
    let voices = |driver: &Driver| [own_reveal(driver).voice, driver.item("aside").reveal.unwrap().voice];
    driver.click("line");
    driver.fill("Name", "speech");
    assert_eq!(voices(&driver).map(Option::unwrap), ["speech", "speech"]);
    driver.click("Delete");
    assert_eq!(voices(&driver), [None, None]);
    driver.assert_no_problems();
}

#[test]
fn an_inserted_sound_joins_the_projects_sounds_where_it_is_renamed_and_deleted() {
    let mut driver = Driver::with_sounds(json!({ "text": "Hi", "reveal": {} }), |_| {});
    driver.click("Scene text");
    driver.ctrl(Key::End);
    driver.click_through(&["Insert", "Sound…"]);
    driver.give_path("ding.wav");
    assert_eq!(driver.text(), r#"Hi<sound src="ding"/>"#);
    driver.click_through(&["Reveal section", "Add a typing sound", "ding"]);
    driver.click("ding");
    driver.fill("Name", "bell");
    assert_eq!(driver.text(), r#"Hi<sound src="bell"/>"#);
    assert_eq!(own_reveal(&driver).sounds, ["bell"]);
    driver.assert_no_problems();
    driver.click("Delete this sound");
    assert!(driver.shows("the typing sounds"));
    driver.click("Delete anyway");
    assert!(driver.project().sounds.is_empty() && own_reveal(&driver).sounds.is_empty());
}

#[test]
fn pasted_and_saved_elsewhere_every_sound_is_still_found() {
    let mut driver = Driver::with_sounds(json!({ "text": "" }), |_| {});
    let project = json!({ "version": 2, "sounds": { "key": "tick.wav", "unused": "ding.wav" }, "scenes": [{ "items": [
        { "name": "music", "sound": "music.wav" },
        { "name": "line", "text": "Hi<sound src=ding.wav/>", "reveal": { "sounds": ["key"], "voice": "music" } },
    ] }] });
    driver.drop_file("first.kinetype.json", project.to_string().as_bytes());
    driver.select_rows(&["music", "line"]);
    driver.send(Event::Copy);
    driver.settle();
    let copied = driver.studio().clipboard.text().to_owned();

    fs::create_dir(driver.path("other")).unwrap();
    let other = json!({ "version": 2, "sounds": { "key": "../ding.wav" }, "scenes": [{ "text": "" }] });
    driver.drop_file("other/second.kinetype.json", other.to_string().as_bytes());
    driver.click_canvas(5.0, 5.0);
    driver.send(Event::Paste(copied));
    driver.settle();
    assert_eq!(driver.saved(0, "sound"), "../music.wav");
    assert_eq!(driver.saved(1, "reveal")["sounds"], json!(["key_2"]));
    assert_eq!(
        Vec::from_iter(driver.project().sounds.values()),
        ["../ding.wav", "../tick.wav"]
    );
    driver.assert_no_problems();

    driver.press_with(Modifiers::COMMAND | Modifiers::SHIFT, Key::S);
    driver.give_path("../third.kinetype.json");
    assert_eq!(driver.saved(0, "sound"), "music.wav");
    assert_eq!(driver.saved(1, "text"), "Hi<sound src=ding.wav/>");
    driver.assert_no_problems();
}

#[test]
fn the_export_dialog_says_beforehand_what_is_left_out_and_never_replaces_a_sound() {
    let scene = json!({ "text": "Hi", "items": [{ "name": "tick", "sound": "tick.wav" }] });
    let mut driver = Driver::with_sounds(scene, |_| {});
    driver.choose_export("GIF");
    assert!(driver.shows("with no sound") && driver.shows("leaves out that of tick.wav"));
    driver.click("Export");
    driver.wait_until("the export", |driver| !driver.studio().export.is_running());
    assert!(driver.shows("Exported test.gif") && !driver.shows("leaves out"));
    driver.click("Done");

    let before = fs::read(driver.path("tick.wav")).unwrap();
    driver.choose_export("WAV sound");
    driver.click("File name");
    driver.type_text("tick");
    driver.click("Replace");
    driver.wait_until("the refusal", |driver| driver.shows("tick.wav was not exported"));
    assert_eq!(fs::read(driver.path("tick.wav")).unwrap(), before);
    driver.press(Key::Escape);

    driver.click_through(&["tick", "More section", "Guide"]);
    assert!(driver.preview().has_sound());
    driver.choose_export("GIF");
    assert!(!driver.shows("leaves out"));
}
