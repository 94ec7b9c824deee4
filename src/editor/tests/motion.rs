//! Effects that play once, and motion blur.

use serde_json::json;

use super::harness::Driver;
use crate::project::field::Field;

const PROJECT: &str = r#"{ "scenes": [{ "text": "Big idea", "effects": ["slide_in", "wave"] }] }"#;

#[test]
fn a_preset_that_plays_once_replaces_only_its_own_kind() {
    let mut driver = Driver::open(PROJECT);
    driver.click_through(&["Once", "Jolt preset", "Flash preset"]);
    assert_eq!(
        driver.project().scenes[0].effects.write(),
        json!(["slide_in", "wave", "flash"])
    );
}

#[test]
fn motion_blur_is_switched_on_in_details_and_shows_in_the_viewport() {
    let mut driver = Driver::open(PROJECT);
    driver.fill("Playhead", "0.15");
    let sharp = driver.viewport_picture();
    driver.click_through(&["Canvas section", "Motion blur"]);
    driver.fill("Shutter", "360");
    driver.fill("Samples", "9999");
    let written = json!({ "motion_blur": { "shutter": 360, "samples": 256 } });
    assert_eq!(driver.project().scenes[0].canvas.write(), written);
    assert!(driver.viewport_picture() != sharp);
    driver.click("Motion blur");
    assert!(driver.viewport_picture() == sharp);
}
