//! Exporting a web element.

use egui::Key;

use super::harness::Driver;
use crate::runtime::Baked;

const PROJECT: &str = r#"{ "scenes": [{ "name": "a \"b\"", "text": "1 < 2\n& so on", "effects": ["fade_out"] }] }"#;
const TEXT: &str = "1 &lt; 2<br>&amp; so on";

#[test]
fn a_baked_element_is_a_folder_with_its_player_and_a_snippet() {
    let mut driver = Driver::open(PROJECT);
    driver.ctrl(Key::E);
    driver.click_through(&["Format", "Web element"]);
    driver.studio_mut().export.typed_name = "my #1".to_owned();
    driver.export("Export");
    let script = r#"<script type="module" src="my%20%231/kinetype.js"></script>"#;
    let tag = format!(r#"<kine-type src="my%20%231/my%20%231.ktb" autoplay loop>{TEXT}</kine-type>"#);
    assert_eq!(driver.read("my #1/snippet.txt"), format!("{script}\n{tag}\n"));
    let baked = Baked::from_bytes(&std::fs::read(driver.path("my #1/my #1.ktb")).unwrap()).unwrap();
    assert_eq!(baked.plain_text(), "1 < 2\n& so on");
    assert_eq!(driver.path("my #1").read_dir().unwrap().count(), 4);
}

#[test]
fn an_element_with_live_text_has_a_pack_and_every_file_that_the_script_may_fetch() {
    let mut driver = Driver::open(PROJECT);
    driver.ctrl(Key::E);
    driver.click_through(&["Format", "Web element", "Live text"]);
    driver.export("Export");
    let tag = format!(r#"<kine-type src="test/test.ktp" scene="a &quot;b&quot;" autoplay loop>{TEXT}<"#);
    assert!(driver.read("test/snippet.txt").contains(&tag));
    crate::project::load(&driver.path("test/test.ktp")).unwrap();

    let script = driver.read("test/kinetype.js");
    let addresses = script.split("new URL(\"./").skip(1);
    let fetched: Vec<&str> = addresses.filter_map(|rest| rest.split('"').next()).collect();
    assert!(fetched.contains(&"baker.wasm"), "{fetched:?}");
    for path in fetched {
        assert!(driver.path("test").join(path).is_file(), "{path}");
    }
}
