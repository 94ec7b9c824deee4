//! Saving, hot reload and recovery.

use std::fs;
use std::panic::{self, AssertUnwindSafe};
use std::path::Path;
use std::sync::Arc;

use egui::{Event, Key, Modifiers};

use super::harness::{Driver, FILE};

fn project(text: &str) -> String {
    format!(r#"{{ "scenes": [{{ "text": "{text}", "effects": ["fade_in"] }}] }}"#)
}

/// Saves by rename, as text editors do.
fn change_outside(driver: &Driver, content: &str) {
    fs::write(driver.path("new"), content).unwrap();
    fs::rename(driver.path("new"), driver.path(FILE)).unwrap();
}

#[test]
fn a_reload_is_one_undo_step_and_a_broken_or_deleted_file_keeps_the_last_good_result() {
    let mut driver = Driver::open(&project("one"));
    driver.fill("Playhead", "0.25");
    change_outside(&driver, &project("two"));
    driver.wait_until("the reload", |driver| driver.text() == "two");
    assert_eq!(driver.preview().time(), 0.25);
    assert!(!driver.studio().document.is_unsaved());

    change_outside(&driver, "{ \"scenes\": [");
    driver.wait_until("the error", |driver| driver.shows("1 problem"));
    fs::remove_file(driver.path(FILE)).unwrap();
    driver.wait_until("the deletion", |driver| driver.shows("no such file"));
    assert_eq!(driver.baked().plain_text(), "two");
    change_outside(&driver, &project("three"));
    driver.wait_until("the mend", |driver| {
        driver.text() == "three" && driver.shows("No problems")
    });
    driver.ctrl(Key::Z);
    assert_eq!(driver.text(), "two");
}

#[test]
fn an_outside_change_asks_when_there_are_unsaved_edits() {
    let mut driver = Driver::open(&project("one"));
    driver.write("mine");
    for (theirs, answer, result) in [("two", "Keep mine", "mine"), ("three", "Take theirs", "three")] {
        change_outside(&driver, &project(theirs));
        driver.wait_until("the question", |driver| driver.shows("was changed outside"));
        driver.click(answer);
        assert_eq!(driver.text(), result);
        assert_eq!(driver.studio().document.is_unsaved(), result == "mine");
    }
    driver.ctrl(Key::Z);
    assert_eq!(driver.text(), "mine");
}

#[test]
fn unsaved_work_is_not_dropped_without_asking_and_comments_are_kept_in_a_backup() {
    let commented = format!("// notes\n{}", project("one"));
    let mut driver = Driver::open(&commented);
    driver.write("mine");
    for key in [Key::N, Key::O, Key::Q] {
        driver.ctrl(key);
        assert!(driver.shows("Save the changes"));
        driver.click("Cancel");
    }
    assert_eq!(driver.text(), "mine");
    assert!(!driver.studio().workspace.is_quitting());
    driver.ctrl(Key::N);
    driver.click("Save");
    assert!(driver.shows("test.kinetype.json.bak"));
    driver.click("Save");
    assert_eq!(driver.read("test.kinetype.json.bak"), commented);
    assert!(driver.read(FILE).contains("mine"));
    assert!(driver.studio().document.path().is_none());
}

#[test]
fn a_failed_save_says_why_and_leaves_the_work_open() {
    let mut driver = Driver::welcome();
    driver.click("New project");
    driver.write("mine");
    driver.ctrl(Key::Q);
    driver.click("Save");
    driver.give_path("missing/title");
    assert!(driver.shows("create its folder first"));
    assert!(!driver.studio().workspace.is_quitting());
    assert!(driver.studio().document.is_unsaved());
}

#[test]
fn work_that_a_panic_interrupts_is_offered_at_the_next_start_and_only_then() {
    let mut driver = Driver::open(&project("one"));
    driver.write("mine");
    driver.write("undone");
    let folder = driver.folder.clone();
    assert!(
        !Driver::start(folder.clone(), None).shows("Recover"),
        "a running editor's copy is its own"
    );

    // One frame undoes and then panics, before it reaches the usual copying. Only the panic's own copy has the undo.
    let input = driver.harness.input_mut();
    input.events.push(Event::Key {
        key: Key::Z,
        physical_key: None,
        pressed: true,
        repeat: false,
        modifiers: Modifiers::COMMAND,
    });
    input.dropped_files.push(Arc::new(FaultyFile));
    let fault = panic::catch_unwind(AssertUnwindSafe(|| driver.harness.step())).unwrap_err();
    assert_eq!(fault.downcast_ref::<&str>(), Some(&FAULT));
    drop(driver);

    let mut driver = Driver::start(folder.clone(), None);
    driver.click("Recover");
    assert_eq!(driver.text(), "mine");
    assert!(driver.studio().document.is_unsaved());
    driver.ctrl(Key::S);
    assert!(driver.read(FILE).contains("mine"));
    drop(driver);
    assert!(!Driver::start(folder, None).shows("Recover"));
}

#[test]
fn an_unreadable_recovery_copy_is_reported_and_kept_and_the_others_are_still_offered() {
    let mut driver = Driver::open(&project("one"));
    driver.write("mine");
    let folder = driver.folder.clone();
    drop(driver);
    let cut_short = r#"{ "name": "Untitled", "project": "{"#;
    fs::write(folder.path().join("recovery/9-9.json"), cut_short).unwrap();

    let mut driver = Driver::start(folder, None);
    assert!(driver.shows("cannot be recovered"));
    assert!(driver.shows("9-9.json: it is damaged"));
    driver.click_through(&["OK", "Recover"]);
    assert_eq!(driver.text(), "mine");
    assert_eq!(driver.read("recovery/9-9.json"), cut_short);
}

const FAULT: &str = "a fault in the middle of a frame";

/// A dropped file that panics when the editor asks where it is.
#[derive(Debug)]
struct FaultyFile;

impl egui::DroppedFile for FaultyFile {
    fn path(&self) -> &Path {
        panic::panic_any(FAULT)
    }

    fn bytes(&self) -> Result<Vec<u8>, String> {
        Ok(Vec::new())
    }
}

#[test]
fn saving_over_a_file_that_cannot_be_read_asks_and_keeps_it() {
    let mut driver = Driver::open(&project("one"));
    let newer = r#"{ "version": 99 }"#;
    change_outside(&driver, newer);
    driver.wait_until("the error", |driver| driver.shows("1 problem"));
    driver.ctrl(Key::S);
    assert_eq!(driver.read(FILE), newer);
    driver.click("Replace");
    assert_eq!(driver.read("test.kinetype.json.bak"), newer);
    assert!(driver.read(FILE).contains("one"));
}

#[test]
fn closing_the_window_asks_and_giving_the_work_up_leaves_no_recovery_copy() {
    let mut driver = Driver::open(&project("one"));
    driver.write("mine");
    let viewports = &mut driver.harness.input_mut().viewports;
    let window = viewports.entry(egui::ViewportId::ROOT).or_default();
    window.events.push(egui::ViewportEvent::Close);
    driver.settle();
    assert!(driver.shows("Save the changes"));
    assert!(!driver.studio().workspace.is_quitting());
    driver.click("Don't save");
    assert!(driver.studio().workspace.is_quitting());
    let folder = driver.folder.clone();
    drop(driver);
    assert!(!Driver::start(folder, None).shows("Recover"));
}

#[test]
fn a_dropped_project_is_opened_and_a_dropped_font_is_added() {
    let mut driver = Driver::welcome();
    for (name, content) in [
        (FILE, project("one").as_bytes()),
        ("Title.OTF", crate::text::BUNDLED_FILES[1]),
    ] {
        driver.drop_file(name, content);
    }
    driver.click("Use it for the whole project");
    let project = driver.project();
    assert_eq!(driver.text(), "one");
    assert_eq!(project.fonts[0], "Title.OTF");
    assert_eq!(project.style.font.as_deref(), Some("Inter"));
}
