//! Looks in the gallery, and the controls of fills, outlines, glow and plates.

use serde_json::json;

use super::harness::Driver;
use crate::project::field::Field;

const PROJECT: &str =
    r#"{ "images": { "tile": "tile.png" }, "scenes": [{ "text": "Big idea", "style": { "color": "red" } }] }"#;

#[test]
fn a_look_from_the_gallery_shows_at_once_and_comes_off_again() {
    let mut driver = Driver::open(PROJECT);
    driver.click_through(&["Looks", "Gold look"]);
    assert_eq!(driver.style(), json!({ "look": "gold" }));
    assert!(driver.baked().artwork.as_ref().unwrap().paints[0].fill.is_some());
    driver.click("Gold look");
    assert_eq!(driver.style(), json!({}));
}

#[test]
fn a_look_on_words_replaces_the_one_that_they_have() {
    let mut driver = Driver::open(PROJECT);
    driver.write("Big idea");
    driver.select_word(4);
    driver.click_through(&["Looks", "Gold look", "Silver look"]);
    assert_eq!(driver.text(), "Big <look=silver>idea</>");
}

#[test]
fn a_gradient_is_made_and_edited_on_its_bar() {
    let mut driver = Driver::open(PROJECT);
    driver.click_through(&["Fill", "Linear gradient", "Add fill stop"]);
    driver.fill("Fill stop colour", "blue");
    driver.fill("Fill angle", "90");
    let stops = |middle: f64| json!([[0, "#ff0000"], [middle, "#0000ff"], [1, "#800000"]]);
    assert_eq!(driver.style()["fill"], json!({ "angle": 90, "stops": stops(0.5) }));

    let [first, middle] = ["Fill stop 1", "Fill stop 2"].map(|handle| driver.center(handle));
    driver.drag(middle, first.lerp(middle, 0.5));
    assert_eq!(driver.style()["fill"]["stops"], stops(0.25));
    driver.click("Remove fill stop");
    assert_eq!(driver.style()["fill"]["stops"].as_array().unwrap().len(), 2);

    driver.click_through(&["Fill", "Image"]);
    assert_eq!(driver.style()["fill"], json!({ "angle": 90, "image": "tile" }));
    driver.click_through(&["Fill", "One colour"]);
    assert_eq!(driver.style(), json!({ "color": "#ff0000" }));
}

#[test]
fn an_outline_becomes_a_list_and_a_length_takes_the_unit_that_is_typed() {
    let mut driver = Driver::open(PROJECT);
    driver.click_through(&["Outline and shadow section", "Outline"]);
    driver.fill("Outline width", "0.05em");
    driver.click("Add outline");
    let outer = json!({ "width": "0.1em", "color": "#ffffff" });
    let outlines = json!([{ "width": "0.05em", "color": "#000000" }, outer]);
    assert_eq!(driver.style(), json!({ "color": "#ff0000", "outlines": outlines }));
    driver.click("Remove outline 1");
    driver.fill("Outline width", "3 px");
    assert_eq!(driver.style()["outlines"], json!([{ "width": 3, "color": "#ffffff" }]));
}

#[test]
fn glow_side_plate_and_pixel_each_have_their_controls() {
    let mut driver = Driver::open(PROJECT);
    driver.click_through(&["Glow and depth section", "Glow", "Solid side", "Pixel art"]);
    driver.fill("Glow strength", "2");
    driver.fill("Side offset y", "9 px");
    driver.click_through(&["Plate section", "Plate"]);
    driver.fill("Plate radius", "0.5");
    let paint = &driver.baked().artwork.as_ref().unwrap().paints[0];
    assert_eq!(
        (paint.glow.unwrap().strength, paint.extrusion.unwrap().offset.y),
        (2.0, 9.0)
    );
    assert_eq!((paint.plates[0].radius, paint.pixel), (32.0, true));
}

#[test]
fn renaming_an_image_or_a_style_follows_into_fills_and_looks() {
    use crate::project::edits::{ProjectItem, items};
    let style = json!({ "look": "mine", "extrude": { "fill": { "image": "tile" } } });
    let file = json!({ "images": { "tile": "a.png" }, "styles": { "mine": {} }, "style": style, "scenes": [{ "text": "<look=mine>a</>" }] });
    let mut project = crate::project::parse(&file.to_string(), "".as_ref()).unwrap().project;
    items::rename(&mut project, &ProjectItem::Image("tile".into()), "brick").unwrap();
    items::rename(&mut project, &ProjectItem::Style("mine".into()), "ours").unwrap();
    assert_eq!(
        project.style.write(),
        json!({ "look": "ours", "extrude": { "fill": { "image": "brick" } } })
    );
    assert_eq!(project.scenes[0].text, "<look=ours>a</>");
}
