//! Saves and quits that would lose someone's work.

use std::fs;
use std::sync::Arc;

use egui::os::OperatingSystem;
use egui::{Key, Modifiers};

use super::harness::{Driver, FILE};
use crate::editor::state::actions::edit;
use crate::project::edits;

const LINKED: &str = "own.blueprint.json";

fn project(text: &str) -> String {
    format!(r#"{{ "blueprints": {{ "own": "{LINKED}" }}, "scenes": [{{ "text": "{text}", "effects": ["own"] }}] }}"#)
}

fn blueprint(description: &str) -> String {
    format!(r#"{{ "description": "{description}" }}"#)
}

fn open() -> Driver {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join(FILE), project("first")).unwrap();
    fs::write(folder.path().join(LINKED), blueprint("first")).unwrap();
    Driver::start(Arc::new(folder), Some(FILE))
}

fn edit_blueprint(driver: &mut Driver) {
    edit::project(driver.studio_mut(), "Describe", |project| {
        edits::blueprint_mut(project, "own").unwrap().description = "mine".to_owned();
    });
    driver.settle();
}

/// Ends the editor with its work unsaved, changes both files, and recovers the work in another.
fn recover_after_outside_changes(driver: Driver) -> Driver {
    let folder = driver.folder.clone();
    drop(driver);
    fs::write(folder.path().join(FILE), project("theirs")).unwrap();
    fs::write(folder.path().join(LINKED), blueprint("theirs")).unwrap();
    let mut driver = Driver::start(folder, None);
    driver.click("Recover");
    driver
}

#[test]
fn recovered_work_asks_before_it_replaces_a_newer_project_and_leaves_an_unedited_blueprint() {
    let mut driver = open();
    driver.write("mine");
    let mut driver = recover_after_outside_changes(driver);
    assert_eq!(driver.project().blueprints["own"].blueprint.description, "theirs");
    driver.ctrl(Key::S);
    assert!(driver.shows(&format!("Replace {FILE}?")));
    driver.click("Cancel");
    assert_eq!(driver.read(FILE), project("theirs"));

    driver.ctrl(Key::S);
    driver.click("Replace");
    assert!(driver.read(FILE).contains("mine"));
    assert_eq!(driver.read("test.kinetype.json.bak"), project("theirs"));
    assert_eq!(driver.read(LINKED), blueprint("theirs"));
}

#[test]
fn recovered_work_asks_before_it_replaces_a_newer_blueprint_and_leaves_an_unedited_project() {
    let mut driver = open();
    edit_blueprint(&mut driver);
    let mut driver = recover_after_outside_changes(driver);
    driver.ctrl(Key::S);
    assert!(driver.shows(&format!("Replace {LINKED}?")));
    driver.click("Replace");
    assert!(driver.read(LINKED).contains("mine"));
    assert_eq!(driver.read("own.blueprint.json.bak"), blueprint("theirs"));
    assert_eq!(driver.read(FILE), project("theirs"));
    assert_eq!(driver.text(), "theirs");
    assert!(!driver.studio().document.is_unsaved());
}

#[test]
fn a_change_that_comes_while_a_question_is_open_is_asked_about() {
    let mut driver = open();
    driver.write("mine");
    driver.ctrl(Key::Q);
    fs::write(driver.path(FILE), project("theirs")).unwrap();
    fs::write(driver.path(LINKED), blueprint("theirs")).unwrap();
    driver.click("Save");
    assert!(driver.shows(&format!("Replace {FILE}?")));
    assert!(!driver.studio().workspace.is_quitting());
    assert_eq!(driver.read(FILE), project("theirs"));
    driver.click("Replace");
    assert!(driver.studio().workspace.is_quitting());
    assert!(driver.read(FILE).contains("mine"));
    assert_eq!(driver.read(LINKED), blueprint("theirs"));
}

#[test]
fn saves_with_no_outside_change_ask_nothing_and_write_only_what_was_edited() {
    let mut driver = open();
    edit_blueprint(&mut driver);
    driver.ctrl(Key::S);
    assert!(driver.read(LINKED).contains("mine"));
    assert_eq!(driver.read(FILE), project("first"));
    driver.ctrl(Key::Z);
    driver.write("mine");
    driver.ctrl(Key::S);
    assert!(driver.read(LINKED).contains("first") && driver.read(FILE).contains("mine"));
    assert!(!driver.studio().dialogs.is_open());
}

#[test]
fn quitting_during_an_export_asks() {
    let mut driver = open();
    driver.ctrl(Key::E);
    driver.click("Custom");
    // Far more frames than can be drawn before the test ends.
    driver.studio_mut().settings.export.duration = 9000.0;
    driver.click_through(&["Export", "Keep working"]);
    driver.ctrl(Key::Q);
    driver.click("Keep exporting");
    assert!(driver.studio().export.is_running());
    assert!(!driver.studio().workspace.is_quitting());
    driver.ctrl(Key::Q);
    driver.click("Stop it and quit");
    assert!(driver.studio().workspace.is_quitting());
}

#[test]
fn cmd_q_on_a_mac_asks_about_unsaved_work_also_while_typing() {
    let mut driver = open();
    driver.harness.ctx.set_os(OperatingSystem::Mac);
    // What the window reports for the Cmd key.
    let cmd = Modifiers::MAC_CMD | Modifiers::COMMAND;
    driver.write("mine");
    driver.press_with(cmd, Key::Q);
    assert!(driver.shows("Save the changes"));
    assert!(!driver.studio().workspace.is_quitting());
    driver.click("Cancel");
    assert!(!driver.studio().workspace.is_quitting());
    assert_eq!(driver.text(), "mine");

    driver.press_with(cmd, Key::Q);
    driver.click("Don't save");
    assert!(driver.studio().workspace.is_quitting());
    assert_eq!(driver.read(FILE), project("first"));
}
