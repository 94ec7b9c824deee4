//! Exporting a pack, and opening one.

use std::fs;

use egui::Key;

use super::harness::Driver;
use crate::editor::state::actions::session;
use crate::markup::Dialect;

#[test]
fn a_pack_is_exported_and_opens_again_as_a_folder() {
    let mut driver = Driver::open(r#"{ "scenes": [{ "text": "Hello" }] }"#);
    driver.ctrl(Key::E);
    driver.click_through(&["Format", "Pack"]);
    driver.export("Export");
    let exported = crate::project::load(&driver.path("test.ktp")).unwrap().project;
    assert_eq!(exported.scenes[0].text, "Hello");

    let pack = driver.path("small.ktp");
    fs::write(&pack, include_bytes!("../../../tests/formats/v2/small.ktp")).unwrap();
    session::open_file(driver.studio_mut(), &pack);
    driver.settle();
    driver.click("Unpack and open");
    let project = driver.project();
    assert_eq!(project.folder, driver.path("small-unpacked"));
    assert_eq!(project.dialect, Dialect::BbCode);
    assert_eq!(project.named_files().iter().filter(|file| file.is_file()).count(), 4);
    assert!(driver.read("small-unpacked/tables/lines.csv").contains("Münzen"));
}
