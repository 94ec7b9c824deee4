//! Files that the system opens with Kinetype, as it starts and while it runs.

use std::fs;
use std::sync::Arc;

use egui::Key;

use super::harness::Driver;
use crate::media::tests::write_wav;

const PROJECT: &[u8] = br#"{ "scenes": [{ "text": "Opened" }] }"#;
const SUBTITLES: &[u8] = b"1\n00:00:00,500 --> 00:00:01,500\nHello\n";
const PICTURE: &[u8] = include_bytes!("../../../assets/icon.png");

fn started_on(name: &str, content: &[u8]) -> Driver {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join(name), content).unwrap();
    Driver::start(Arc::new(folder), Some(name))
}

fn open_while_running(driver: &mut Driver, name: &str, content: &[u8]) {
    fs::write(driver.path(name), content).unwrap();
    driver.opened_files.add(driver.path(name));
    driver.settle();
}

#[test]
fn a_project_opens_under_any_name() {
    for name in ["mon été 夏.kinetype.json", "plain.JSON", "old.json.bak"] {
        let driver = started_on(name, PROJECT);
        assert_eq!(driver.text(), "Opened");
        assert_eq!(driver.studio().document.path(), Some(driver.path(name).as_path()));
    }
}

#[test]
fn subtitles_a_picture_and_a_sound_each_start_a_project_that_shows_them() {
    let scratch = tempfile::tempdir().unwrap();
    write_wav(&scratch.path().join("a.wav"), 8000, 0.5, |time| {
        (time * 2000.0).sin() / 2.0
    });
    let sound = fs::read(scratch.path().join("a.wav")).unwrap();
    for (name, content) in [("mine.srt", SUBTITLES), ("mine.png", PICTURE), ("mine.wav", &sound)] {
        let driver = started_on(name, content);
        assert!(!driver.studio().workspace.shows_welcome(), "{name}");
        assert_eq!(driver.selected_names(), ["mine"], "{name}");
        driver.assert_no_problems();
    }
}

#[test]
fn a_blueprint_a_font_and_a_table_each_join_a_new_project() {
    let blueprint = started_on("mine.blueprint.json", b"{}");
    assert!(blueprint.project().blueprints.find("mine").is_some());
    let font = started_on("mine.otf", crate::text::BUNDLED_FILES[1]);
    assert_eq!(font.project().fonts, ["mine.otf"]);
    let table = started_on("mine.csv", b"key,en\na,Hi\n");
    assert_eq!(table.baked().plain_text(), "Hi");
}

#[test]
fn a_pack_is_offered_for_unpacking() {
    let driver = started_on("small.ktp", include_bytes!("../../../tests/formats/v2/small.ktp"));
    assert!(driver.shows("Unpack small.ktp?"));
}

#[test]
fn a_file_that_cannot_be_edited_is_explained() {
    let cases: [(&str, &[u8], &str); 5] = [
        (
            "a.ktb",
            include_bytes!("../../../tests/formats/v2/all.ktb"),
            "This is a baked file",
        ),
        (
            "a.json",
            include_bytes!("../../../tests/formats/v2/all.baked.json"),
            "This is a baked file",
        ),
        ("a.docx", b"PK\x03\x04\0\0", "none of those"),
        ("a.json", b"{ broken", "line 1"),
        ("a.png", b"words", "cannot be used as an image"),
    ];
    for (name, content, words) in cases {
        assert!(started_on(name, content).shows(words), "{name}: {words}");
    }
}

#[test]
fn a_file_that_comes_later_waits_for_the_dialog_and_asks_about_unsaved_work() {
    let mut driver = Driver::open(r#"{ "scenes": [{ "text": "First" }] }"#);
    driver.command("Add a rectangle");
    driver.ctrl(Key::E);
    open_while_running(&mut driver, "second.kinetype.json", PROJECT);
    assert!(!driver.shows("Save the changes"));
    driver.press(Key::Escape);
    // The picture is for the project that is still to be opened.
    open_while_running(&mut driver, "logo.png", PICTURE);
    driver.click("Don't save");
    assert_eq!(driver.studio().document.name(), "second.kinetype.json");
    assert_eq!(driver.selected_names(), ["logo"]);
}
