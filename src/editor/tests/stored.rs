//! What earlier releases of the editor stored must open whole.

use std::collections::HashMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use eframe::{App, CreationContext, Storage};
use egui::Context;
use serde_json::Value;

use super::harness::{Driver, host_in};
use crate::editor::shell::Editor;

fn example_folder() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/formats/v1")
}

fn example(name: &str) -> String {
    let text = fs::read_to_string(example_folder().join("editor").join(name)).unwrap();
    text.trim_end().to_owned()
}

#[derive(Default)]
struct MemoryStorage(HashMap<String, String>);

impl MemoryStorage {
    fn holding(key: &str, value: &str) -> Self {
        Self([(key.to_owned(), value.to_owned())].into())
    }
}

impl Storage for MemoryStorage {
    fn get_string(&self, key: &str) -> Option<String> {
        self.0.get(key).cloned()
    }

    fn set_string(&mut self, key: &str, value: String) {
        self.0.insert(key.to_owned(), value);
    }

    fn remove_string(&mut self, key: &str) {
        self.0.remove(key);
    }

    fn flush(&mut self) {}
}

/// What an editor that starts with `value` under `key` stores there again. Whatever it could not read is lost.
fn stored_again(key: &str, value: &str) -> String {
    let folder = tempfile::tempdir().unwrap();
    let before = MemoryStorage::holding(key, value);
    let mut creation = CreationContext::_new_kittest(Context::default());
    creation.storage = Some(&before);
    let mut after = MemoryStorage::default();
    Editor::new(&creation, host_in(folder.path()), Default::default()).save(&mut after);
    after.get_string(key).unwrap()
}

#[test]
fn the_first_releases_settings_open_whole() {
    let settings = example("settings.ron");
    assert_eq!(stored_again("settings", &settings), settings);
}

#[test]
fn the_first_releases_dock_layouts_open_whole() {
    let layouts = example("layouts.ron");
    assert_eq!(stored_again("layouts", &layouts), layouts);
    assert_ne!(
        stored_again("layouts", "()"),
        layouts,
        "the example is not the usual layout"
    );
}

#[test]
fn the_renderer_is_remembered() {
    let settings = example("settings.ron").replace("free_time:", "renderer:r#tiny-skia,free_time:");
    assert_eq!(stored_again("settings", &settings), settings);
}

#[test]
fn a_layout_that_lacks_panels_gains_them_and_keeps_its_shape() {
    let layouts = example("layouts.ron");
    assert!(layouts.contains("tabs:[Problems,Details]"));
    let lacking = layouts.replacen("tabs:[Problems,Details]", "tabs:[Details]", 1);
    // Problems is usually behind the timeline.
    let expected = lacking.replacen("tabs:[Timeline]", "tabs:[Timeline,Problems]", 1);
    assert_eq!(stored_again("layouts", &lacking), expected);

    // Details usually has a place of its own.
    let lacking = layouts.replacen("tabs:[Problems,Details]", "tabs:[Problems]", 1);
    let expected = lacking.replacen("tabs:[Project]", "tabs:[Project,Details]", 1);
    assert_eq!(stored_again("layouts", &lacking), expected);
}

#[test]
fn each_export_format_and_range_of_the_first_release_is_remembered() {
    let examples = example("export-choices.ron");
    assert_eq!(examples.lines().count(), 14);
    for choices in examples.lines() {
        let settings = stored_again("settings", &format!("(export:{choices})"));
        assert!(settings.contains(choices), "{choices} became {settings}");
    }
}

#[test]
fn the_first_releases_recovery_copy_opens_whole() {
    let folder = Arc::new(tempfile::tempdir().unwrap());
    for name in ["all.kinetype.json", "own.blueprint.json", "key.png"] {
        fs::copy(example_folder().join(name), folder.path().join(name)).unwrap();
    }
    // The copy names the folder that it was written in, which is now this one.
    let path = folder.path().join("all.kinetype.json");
    let mut copy: Value = serde_json::from_str(&example("recovery.json")).unwrap();
    copy["path"] = path.to_str().into();
    copy["folder"] = folder.path().to_str().into();
    fs::create_dir(folder.path().join("recovery")).unwrap();
    fs::write(folder.path().join("recovery/1-1.json"), copy.to_string()).unwrap();

    let mut driver = Driver::start(folder, None);
    assert!(driver.shows("the changes to all.kinetype.json"));
    driver.click("Recover");
    let mut expected = crate::project::load(&path).unwrap().project;
    expected.scenes[0].text = "Unsaved <wave>words</>".to_owned();
    let recovered = driver.project();
    assert_eq!(recovered.to_text(), expected.to_text());
    assert_eq!(
        recovered.blueprints["own"].blueprint.to_text(),
        expected.blueprints["own"].blueprint.to_text()
    );
    assert_eq!(recovered.folder, expected.folder);
    assert_eq!(driver.studio().document.path(), Some(&*path));
}
