//! Edited cues and their files: saving, reloading and recovering.

use std::fs;

use egui::Key;

use super::cues::{SRT, WHISPER, held, open, open_with, project, texts, word_times};
use super::harness::{Driver, FILE};
use crate::content::{Subtitles, load_subtitles};
use crate::editor::state::UiCommand;
use crate::editor::state::actions::item_commands;
use crate::files::Assets;
use crate::project::edits::cues;

const MENDED: &str = "Hello there world";

fn mend(driver: &mut Driver) {
    driver.tap("talk cue 1");
    driver.fill("Cue line 1", MENDED);
}

fn on_disk(driver: &Driver, name: &str) -> Subtitles {
    load_subtitles(&driver.path(name), None, &Assets::default()).unwrap()
}

fn is_unsaved(driver: &Driver) -> bool {
    driver.studio().document.is_unsaved()
}

/// Ends the editor with its work unsaved, does something, and recovers the work in another.
fn recover_after(driver: Driver, meanwhile: impl FnOnce(&std::path::Path)) -> Driver {
    let folder = driver.folder.clone();
    drop(driver);
    meanwhile(folder.path());
    let mut driver = Driver::start(folder, None);
    driver.click("Recover");
    driver
}

#[test]
fn only_an_edited_file_is_written_and_undo_reaches_past_the_save() {
    let untidy = SRT.replace('\n', "\r\n");
    let mut driver = open("talk.srt", &untidy);
    mend(&mut driver);
    assert!(is_unsaved(&driver));
    driver.ctrl(Key::Z);
    driver.ctrl(Key::S);
    assert_eq!(driver.read("talk.srt"), untidy);

    driver.ctrl(Key::Y);
    driver.ctrl(Key::S);
    assert_eq!(driver.read("talk.srt").trim(), SRT.replace("their", "there").trim());
    assert!(!is_unsaved(&driver) && !driver.path("talk.srt.bak").exists());
    driver.ctrl(Key::Z);
    driver.ctrl(Key::S);
    assert_eq!(driver.read("talk.srt").trim(), SRT.trim());
}

#[test]
fn word_times_go_beside_an_srt_file_under_a_free_name() {
    let mut driver = open("talk.srt", SRT);
    fs::write(driver.path("talk.vtt"), "someone else's").unwrap();
    driver.tap("Unfold talk");
    driver.tap("talk cue 1 word 2");
    driver.press_with(egui::Modifiers::ALT, Key::ArrowRight);
    let timed = word_times(&held(&driver), 0);
    driver.ctrl(Key::S);
    assert!(driver.message().contains("now in talk-2.vtt"), "{}", driver.message());
    assert_eq!(
        [driver.read("talk.srt"), driver.read("talk.vtt")],
        [SRT, "someone else's"]
    );
    assert_eq!(word_times(&on_disk(&driver, "talk-2.vtt"), 0), timed);
    assert!(driver.read(FILE).contains("talk-2.vtt") && !is_unsaved(&driver));

    mend(&mut driver);
    driver.ctrl(Key::S);
    assert_eq!(texts(&on_disk(&driver, "talk-2.vtt"))[0], MENDED);
}

#[test]
fn a_file_in_an_old_encoding_is_kept_as_a_copy() {
    let old = b"1\n00:00:01,000 --> 00:00:03,000\nHello\n\n2\n00:00:04,000 --> 00:00:06,000\nUn caf\xe9 tr\xe8s fort\n";
    let mut driver = open("talk.srt", old);
    mend(&mut driver);
    driver.ctrl(Key::S);
    assert!(driver.read("talk.srt").contains("café très"));
    assert_eq!(fs::read(driver.path("talk.srt.bak")).unwrap(), old);
    assert!(held(&driver).warnings.is_empty());
}

#[test]
fn items_that_name_one_file_share_its_edits_also_when_cut_and_pasted() {
    let two = project("talk.srt").replace("}] }] }", r#"}] }, { "items": [{ "captions": "./talk.srt" }] }] }"#);
    let mut driver = open_with(&two, "talk.srt", SRT);
    mend(&mut driver);
    let other = cues::of_item(&driver.project().scenes[1].items[0]).unwrap().clone();
    assert_eq!(texts(&other)[0], MENDED);

    let mut driver = open("talk.srt", SRT);
    mend(&mut driver);
    item_commands::perform(driver.studio_mut(), UiCommand::Cut);
    driver.settle();
    item_commands::perform(driver.studio_mut(), UiCommand::Paste);
    driver.ctrl(Key::S);
    assert_eq!(texts(&on_disk(&driver, "talk.srt"))[0], MENDED);
}

#[test]
fn the_file_reloads_and_asks_if_it_has_edits_which_a_reload_of_the_project_keeps() {
    let mut driver = open("talk.srt", SRT);
    fs::write(driver.path("talk.srt"), SRT.replace("last", "final")).unwrap();
    driver.wait_until("the cues", |driver| driver.shows("The final world"));
    assert!(!is_unsaved(&driver));

    mend(&mut driver);
    fs::write(driver.path(FILE), project("talk.srt").replace("30", "24")).unwrap();
    driver.wait_until("the project", |driver| driver.message().contains(FILE));
    assert!(texts(&held(&driver))[0] == MENDED && is_unsaved(&driver));

    fs::write(driver.path("talk.srt"), SRT.replace("last", "very last")).unwrap();
    driver.wait_until("the question", |driver| driver.shows("talk.srt was changed outside"));
    driver.click("Take theirs");
    assert!(driver.shows("The very last world") && !is_unsaved(&driver));
    driver.ctrl(Key::Z);
    assert_eq!(texts(&held(&driver))[0], MENDED);
}

#[test]
fn recovered_cues_are_saved_in_their_own_format_and_ask_before_replacing_newer_ones() {
    let mut driver = open("talk.json", WHISPER);
    let timed = word_times(&held(&driver), 0);
    mend(&mut driver);
    let mut driver = recover_after(driver, |_| {});
    driver.ctrl(Key::S);
    let saved = on_disk(&driver, "talk.json");
    assert_eq!((&*texts(&saved)[0], word_times(&saved, 0)), (MENDED, timed));

    let mut driver = open("talk.srt", SRT);
    mend(&mut driver);
    let theirs = SRT.replace("last", "final");
    let mut driver = recover_after(driver, |folder| fs::write(folder.join("talk.srt"), &theirs).unwrap());
    driver.ctrl(Key::S);
    assert!(driver.shows("Replace talk.srt?"));
    driver.click("Replace");
    assert_eq!(driver.read("talk.srt.bak"), theirs);
    assert_eq!(texts(&on_disk(&driver, "talk.srt"))[0], MENDED);
}
