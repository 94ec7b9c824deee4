//! The Details panel's controls for axes, features, word breaks and paths.

use egui::vec2;
use serde_json::{Value, json};

use super::harness::Driver;

fn open(style: Value, text: &str) -> Driver {
    let font = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/faults/variable.ttf");
    let project = json!({ "fonts": [font], "style": style, "scenes": [{ "text": text }] });
    Driver::open(&project.to_string())
}

#[test]
fn each_axis_of_the_font_has_a_slider_and_a_number() {
    let mut driver = open(json!({ "font": "Varying", "axes": { "wdth": 80.25 } }), "I");
    driver.click("More about letters section");
    assert!(driver.shows("Varying has 2"));
    assert_eq!(driver.style(), json!({}));
    driver.fill("Weight axis", "650");
    assert_eq!(driver.style(), json!({ "axes": { "wdth": 80.25, "wght": 650 } }));
    let slider = driver.center("Width axis slider");
    driver.drag(slider, slider - vec2(300.0, 0.0));
    assert_eq!(driver.style(), json!({ "axes": { "wdth": 50, "wght": 650 } }));
    driver.click("Reset weight axis");
    assert_eq!(driver.style(), json!({ "axes": { "wdth": 50 } }));
    driver.assert_no_problems();
    driver.click("Reset axes");
    assert_eq!(driver.style(), json!({}));
}

#[test]
fn the_fonts_features_are_ticked_on_and_off() {
    let mut driver = open(json!({}), "10");
    driver.click_through(&["More about letters section", "Features", "Tabular figures (tnum)"]);
    driver.settle();
    let width = |glyph: usize| driver.baked().cell(glyph).unwrap()[2];
    assert_eq!(width(0), width(1));
    driver.click("Kerning (kern)");
    assert_eq!(driver.style(), json!({ "features": ["tnum", "-kern"] }));
    driver.click("Tabular figures (tnum)");
    assert_eq!(driver.style(), json!({ "features": ["-kern"] }));
}

#[test]
fn a_path_is_straight_an_arc_or_svg() {
    let mut driver = open(json!({}), "Round");
    driver.click_through(&["Paragraph section", "Word break", "Keep all", "Path", "Arc"]);
    driver.fill("Arc angle", "360");
    assert_eq!(
        driver.style(),
        json!({ "word_break": "keep_all", "path": { "arc": 360 } })
    );
    driver.settle();
    assert!(driver.baked().layout.as_ref().unwrap().path.as_ref().unwrap().is_closed);
    driver.click_through(&["Path", "SVG path"]);
    driver.fill("Path data", "M0 300 H900");
    assert_eq!(driver.style()["path"], json!({ "d": "M0 300 H900" }));
    driver.assert_no_problems();
    driver.click_through(&["Path", "Straight"]);
    assert_eq!(driver.style()["path"], "none");
}
