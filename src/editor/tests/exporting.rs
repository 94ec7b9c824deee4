//! The Export dialog.

use std::fs;

use egui::Key;

use super::harness::{Driver, FILE, SMALL};
use crate::runtime::Baked;

fn open_gif(driver: &Driver, name: &str) -> gif::Decoder<fs::File> {
    gif::Decoder::new(fs::File::open(driver.path(name)).unwrap()).unwrap()
}

/// A GIF's length in hundredths of a second.
fn gif_hundredths(driver: &Driver, name: &str) -> u16 {
    open_gif(driver, name)
        .into_iter()
        .map(|frame| frame.unwrap().delay)
        .sum()
}

fn wait_for_forecast(driver: &mut Driver) {
    driver.wait_until("the forecast", |driver| !driver.shows("Looking for problems"));
}

fn text_in(driver: &Driver, name: &str) -> String {
    Baked::load(driver.path(name)).unwrap().plain_text().to_owned()
}

#[test]
fn export_writes_pictures_captions_and_baked_files() {
    let mut driver = Driver::open(SMALL);
    driver.ctrl(Key::E);
    driver.click("Custom");
    driver.harness.run_steps(2);
    driver.export("Export");
    assert_eq!(open_gif(&driver, "test.gif").width(), 96);
    assert_eq!(gif_hundredths(&driver, "test.gif"), 200);

    fs::write(driver.path("film.srt"), "1\n00:00:01,000 --> 00:00:03,000\nHello\n").unwrap();
    driver.ctrl(Key::E);
    assert!(
        driver.shows("20 frames") && driver.shows("A file of this name exists"),
        "the choices are remembered"
    );
    driver.click_through(&["All", "Content", "Captions from a subtitle file…"]);
    driver.give_path("film.srt");
    driver.click("File name");
    driver.type_text("film");
    driver.export("Export");
    assert!(gif_hundredths(&driver, "film.gif") >= 300);

    driver.ctrl(Key::E);
    driver.click_through(&["Format", "Baked animation"]);
    driver.export("Export");
    let exported = Baked::from_bytes(&fs::read(driver.path("film.ktb")).unwrap()).unwrap();
    assert_eq!(exported.plain_text(), "Hi");
}

#[test]
fn a_cancelled_export_leaves_no_file() {
    let mut driver = Driver::open(r#"{ "scenes": [{ "text": "Hi", "effects": ["wave", "fade_in"], "hold": 9000 }] }"#);
    driver.ctrl(Key::E);
    driver.click_through(&["Export", "Keep working", "Cancel the export"]);
    driver.wait_until("the export to stop", |driver| driver.message().contains("cancelled"));
    let names = fs::read_dir(driver.folder.path())
        .unwrap()
        .map(|entry| entry.unwrap().file_name());
    assert_eq!(names.filter(|name| name != "recovery").collect::<Vec<_>>(), [FILE]);
}

#[test]
fn enter_in_a_field_of_the_export_dialog_starts_nothing() {
    let mut driver = Driver::open(SMALL);
    fs::write(driver.path("test.gif"), "mine").unwrap();
    driver.ctrl(Key::E);
    driver.fill("Scale", "0.5");
    driver.wait_until("any export", |driver| !driver.studio().export.is_running());
    assert_eq!(fs::read(driver.path("test.gif")).unwrap(), b"mine");
    driver.export("Replace");
    assert!(fs::read(driver.path("test.gif")).unwrap().starts_with(b"GIF89a\x30\0"));
}

#[test]
fn the_dialog_shows_the_real_rate_and_keeps_still() {
    let mut driver = Driver::open(r#"{ "scenes": [{ "text": "Hi", "effects": ["fade_in"] }] }"#);
    driver.ctrl(Key::E);
    assert!(driver.shows("frames at 50 fps") && !driver.shows("60 fps"));
    let places = |driver: &Driver| ["Format", "Cancel"].map(|label| driver.rect(label));
    let before = places(&driver);
    driver.click_through(&["Format", "MP4 video", "Custom"]);
    assert!(driver.shows("frames at 60 fps") && driver.shows("has no alpha"));
    assert_eq!(places(&driver), before);
}

#[test]
fn a_warning_comes_before_the_export_and_not_after() {
    let mut driver =
        Driver::open(r#"{ "scenes": [{ "text": "Hi", "effects": ["fade_in"], "style": { "look": "neon" } }] }"#);
    driver.ctrl(Key::E);
    driver.click_through(&["Format", "Lottie"]);
    wait_for_forecast(&mut driver);
    assert!(driver.shows("draws a glow fainter") && !driver.path("test.json").exists());
    driver.click("Export");
    driver.wait_until("the export", |driver| driver.shows("Exported test.json"));
    assert!(!driver.shows("draws a glow fainter"));
    driver.click("Show file");
    let asked_for = format!("tests have none for {}", driver.path("test.json").display());
    assert!(driver.message().contains(&asked_for), "{}", driver.message());
}

#[test]
fn a_cue_that_does_not_fit_is_named_beforehand() {
    let mut driver = Driver::open(SMALL);
    let cue = format!("1\n00:00:01,000 --> 00:00:03,000\n{}\n", "Long words ".repeat(9));
    fs::write(driver.path("film.srt"), cue).unwrap();
    driver.ctrl(Key::E);
    driver.click_through(&["Content", "Captions from a subtitle file…"]);
    driver.give_path("film.srt");
    wait_for_forecast(&mut driver);
    assert!(driver.shows("does not fit") && driver.shows("96 × 48, 31 frames"));

    // The second time too, the path can be typed at once.
    driver.export("Export");
    fs::write(driver.path("other.srt"), "1\n00:00:00,000 --> 00:00:01,000\nHi\n").unwrap();
    driver.ctrl(Key::E);
    driver.click_through(&["Content", "Captions from a subtitle file…"]);
    driver.type_text("other.srt");
    driver.press(Key::Enter);
    wait_for_forecast(&mut driver);
    assert!(driver.shows("11 frames") && !driver.shows("does not fit"));
}

#[test]
fn all_scenes_are_written_in_all_languages_and_one_that_fails_stops_no_other() {
    let mut driver = Driver::open(
        r#"{ "locale": "en", "scenes": [
            { "name": "../a", "text": "One", "translations": { "de": "Eins" } },
            { "name": "broken", "items": [{ "text": "x", "start": 2, "end": 1 }] },
            { "name": "B", "text": "Two" }] }"#,
    );
    driver.ctrl(Key::E);
    driver.click_through(&["Format", "Baked animation", "Content", "All scenes", "All languages"]);
    wait_for_forecast(&mut driver);
    assert!(driver.shows("6 files") && driver.shows("B-de.ktb: ") && driver.shows("broken-en.ktb and 1 other file"));
    assert!(!driver.path("test").exists());
    driver.click("Export");
    driver.wait_until("the export", |driver| driver.shows("Exported 4 of 6 files"));
    assert!(driver.shows("broken-en.ktb") && !driver.shows("B-de.ktb"));
    let texts =
        ["%2E.%2Fa-en", "%2E.%2Fa-de", "B-en", "B-de"].map(|stem| text_in(&driver, &format!("test/{stem}.ktb")));
    assert_eq!(texts, ["One", "Eins", "Two", "Two"]);
}

#[test]
fn all_rows_of_a_table_are_written_as_batch_writes_them() {
    let mut driver = Driver::open(SMALL);
    fs::write(driver.path("lines.csv"), "key,en,de\nyes,Yes,Ja\nno,No,Nein\n").unwrap();
    driver.ctrl(Key::E);
    driver.click_through(&["Format", "Baked animation", "Content", "All rows of a string table…"]);
    driver.give_path("lines.csv");
    driver.export("Export");
    assert_eq!(text_in(&driver, "test/en/no.ktb"), "No");
    assert!(!driver.path("test/de").exists());

    driver.ctrl(Key::E);
    driver.click_through(&["Format", "PNG sequence", "All languages"]);
    assert!(driver.shows("This folder exists"));
    driver.export("Export");
    assert!(driver.path("test/de/yes_0000.png").exists());
}

#[test]
fn a_size_limit_is_kept_and_its_choice_is_told() {
    let mut driver = Driver::open(
        r#"{ "canvas": { "width": 96, "height": 48, "fps": 10 }, "style": { "size": 30, "padding": 0 },
          "scenes": [{ "text": "Hello", "effects": ["pop_in", "fade_out"] }] }"#,
    );
    driver.ctrl(Key::E);
    driver.click_through(&["Size limit"]);
    driver.fill("Largest size", "1");
    driver.fill("Quality", "80");
    driver.click("Export");
    driver.wait_until("the export", |driver| driver.shows("Exported test.gif"));
    assert!(fs::read(driver.path("test.gif")).unwrap().len() <= 1000);
    assert!(driver.shows("To fit 1 KB"), "{}", driver.message());
}
