//! The commands for items, and the clipboard.

use std::fs;

use egui::{Event, Key, Modifiers, PointerButton, vec2};

use super::harness::Driver;
use super::item_gestures::{LOGO, area, assert_near};
use crate::project::{ClipTo, ItemStart};

const THREE_BOXES: &str = r#"{ "name": "a", "shape": "rect", "box": [100, 100, 100, 100] },
  { "name": "b", "shape": "rect", "box": [250, 300, 200, 50] },
  { "name": "c", "shape": "rect", "box": [900, 500, 100, 100] }"#;
const LINKED: &str = r#"{ "name": "plate", "shape": "rect", "fit": ["words"], "padding": 20 },
  { "name": "words", "text": "Hello", "box": [200, 200, 800, 100], "clip": "plate", "end": 2 },
  { "name": "dot", "shape": "ellipse", "box": [0, 200, 80, 80], "clip": "words",
    "after": { "item": "words", "gap": 20 }, "start": { "after": "words", "gap": 0.5 } }"#;

fn paste(driver: &mut Driver, text: &str) {
    driver.send(Event::Paste(text.to_owned()));
    driver.settle();
}

fn copy(driver: &mut Driver) -> String {
    driver.send(Event::Copy);
    driver.settle();
    driver.studio().clipboard.text().to_owned()
}

#[test]
fn items_line_up_with_each_other_and_one_with_the_canvas() {
    let mut driver = Driver::with_items(THREE_BOXES);
    driver.ctrl(Key::A);
    driver.click("Distribute across");
    assert_eq!(driver.area("b").left(), 450.0);
    driver.right_click_at(driver.on_canvas(150.0, 150.0));
    driver.click_through(&["Align", "Align bottom"]);
    for name in ["a", "b", "c"] {
        assert_eq!(driver.area(name).bottom(), 600.0);
    }
    driver.click_through(&["a", "Item", "Align centres"]);
    assert_eq!(driver.area("a"), area(590.0, 500.0, 100.0, 100.0));
}

#[test]
fn items_are_ordered_hidden_and_locked() {
    let mut driver = Driver::with_items(THREE_BOXES);
    assert!(driver.rect("c").top() < driver.rect("a").top(), "the top one is first");
    driver.select_rows(&["a", "b"]);
    driver.ctrl(Key::ArrowUp);
    assert_eq!(driver.item_names(), ["c", "a", "b"]);
    assert_eq!(driver.selected_names(), ["a", "b"]);
    driver.click("b");
    driver.press_with(Modifiers::COMMAND | Modifiers::SHIFT, Key::ArrowDown);
    assert_eq!(driver.item_names(), ["b", "c", "a"]);

    driver.click_through(&["Hide a", "Lock c"]);
    assert!(driver.item("a").hidden && driver.item("c").locked);
    driver.ctrl(Key::A);
    assert_eq!(driver.selected_names(), ["b", "a"]);
    driver.press_with(Modifiers::SHIFT, Key::H);
    assert!(driver.item("b").hidden);
    driver.click_through(&["c", "Align left"]);
    assert!(driver.message().contains("locked"));
    assert_eq!(driver.area("c").left(), 900.0);
}

#[test]
fn deleting_an_item_leaves_those_that_leaned_on_it_where_and_when_they_were() {
    let mut driver = Driver::with_items(LINKED);
    let plate = driver.area("plate");
    let dot = driver.area("dot");
    driver.click_through(&["words", "Timeline panel"]);
    driver.press(Key::Delete);
    assert_eq!(driver.item_names(), ["plate", "dot"]);
    assert_near(driver.area("plate"), plate);
    assert_near(driver.area("dot"), dot);
    assert_eq!(driver.item("dot").start, ItemStart::At(2.5));
    driver.assert_no_problems();
}

#[test]
fn duplicates_link_to_each_other() {
    let mut driver = Driver::with_items(LINKED);
    let plate = driver.area("plate");
    driver.select_rows(&["plate", "words"]);
    driver.ctrl(Key::D);
    assert_eq!(driver.selected_names(), ["plate_2", "words_2"]);
    assert_eq!(driver.item("plate_2").fit, ["words_2"]);
    assert_eq!(driver.item("words_2").clip, ClipTo::Item("plate_2".to_owned()));
    assert_near(driver.area("plate_2"), plate.translate(vec2(20.0, 20.0)));

    driver.click("plate");
    driver.ctrl(Key::D);
    assert_near(driver.area("plate"), plate);
    assert_near(driver.area("plate_3"), plate.translate(vec2(20.0, 20.0)));
    driver.assert_no_problems();
}

#[test]
fn items_are_cut_into_another_scene_but_a_scene_is_not_pasted_into_itself() {
    let mut driver = Driver::open(&format!(
        r#"{{ "version": 2, "scenes": [{{ "name": "shot", "items": [{LINKED}, {{ "name": "inset", "scene": "other" }}] }},
        {{ "name": "other", "text": "Other" }}] }}"#
    ));
    let dot = driver.area("dot");
    driver.click("dot");
    driver.send(Event::Cut);
    driver.click_through(&["other", "Edit", "Paste"]);
    assert_eq!(driver.project().scenes[0].items.len(), 3);
    assert_eq!(driver.item_names(), ["text", "dot"]);
    assert_near(driver.area("dot"), dot);
    driver.assert_no_problems();

    driver.click_through(&["shot", "inset"]);
    let copied = copy(&mut driver);
    driver.click("other");
    let before = driver.project();
    paste(&mut driver, &copied);
    assert!(driver.message().contains("cannot show itself"));
    paste(&mut driver, "{ \"scenes\": [] }");
    assert!(driver.message().contains("no items"));
    assert_eq!(driver.project(), before);
}

#[test]
fn pasting_into_another_project_brings_what_the_items_need_and_no_more() {
    let mut source = Driver::open(
        r#"{ "version": 2, "canvas": { "width": 640 }, "style": { "size": 30 },
        "images": { "logo": "logo.svg", "spare": "logo.svg" },
        "styles": { "loud": { "weight": 900 }, "spare_style": {} },
        "blueprints": { "drop": { "animations": [{ "name": "fall", "channels": {
          "translation.y": [{ "t": 0, "v": -30 }, { "t": 1, "v": 0 }] } }] } },
        "entries": { "late": { "blueprint": "drop", "start": 1 }, "spare_entry": { "blueprint": "wave" } },
        "scenes": [{ "name": "shot", "arguments": { "who": "Ada", "spare": "x" }, "items": [
          { "name": "logo", "image": "logo", "effects": ["late"] },
          { "name": "words", "text": "<loud>{who}</loud>", "clip": "logo" },
          { "name": "inset", "scene": "card" }] },
          { "name": "card", "text": "Card" }, { "name": "spare", "text": "x" }] }"#,
    );
    fs::write(source.path("logo.svg"), LOGO).unwrap();
    source.ctrl(Key::A);
    let copied = copy(&mut source);
    assert!(!copied.contains("spare"), "{copied}");

    let mut target = Driver::open(
        r#"{ "version": 2, "styles": { "loud": { "italic": true } },
        "scenes": [{ "name": "card", "items": [{ "name": "logo", "shape": "rect" }] }] }"#,
    );
    paste(&mut target, &copied);
    let project = target.project();
    assert_eq!(target.item_names(), ["logo", "logo_2", "words", "inset"]);
    assert_eq!(target.item("words").text.unwrap(), "<loud_2>{who}</loud_2>");
    assert_eq!(target.item("words").clip, ClipTo::Item("logo_2".to_owned()));
    assert_eq!(target.item("inset").scene.unwrap(), "card_2");
    assert_eq!(target.baked().plain_text(), "Ada");
    assert_eq!(project.entries["late"].blueprint, "drop");
    assert_eq!(
        fs::read_to_string(project.resolve(&project.images["logo"])).unwrap(),
        LOGO
    );
    assert_eq!(project.canvas_of(&project.scenes[1]).width, 640);
    assert_eq!(project.style_of(&project.scenes[1]).size, 30.0);
    target.assert_no_problems();

    paste(&mut target, &copied);
    let again = target.project();
    assert_eq!(target.items().len(), 7);
    assert!(
        again.has_same_definitions(&project),
        "a second paste brings nothing twice"
    );
    assert_eq!(again.scenes.len(), 2);
}

#[test]
fn a_plate_starts_with_its_items_and_ends_after_them_and_clips_them() {
    let mut driver = Driver::with_items(
        r#"{ "text": "One", "box": [100, 100, 400, 80], "start": 1, "end": 3 },
        { "name": "two", "text": "Two", "box": [100, 200, 400, 80], "start": 2, "end": 4 }"#,
    );
    driver.ctrl(Key::A);
    driver.click("Add a plate behind");
    let plate = driver.item("plate");
    assert_eq!(driver.item_names(), ["plate", "text", "two"]);
    assert_eq!(plate.fit, ["text", "two"]);
    assert_eq!((plate.start, plate.end), (ItemStart::At(1.0), Some(4.3)));

    driver.select_rows(&["text", "two"]);
    driver.command("clip to");
    for name in ["text", "two"] {
        assert_eq!(driver.item(name).clip, ClipTo::Item("plate".to_owned()));
    }
    driver.command("stop clipping");
    assert_eq!(driver.item("two").clip, ClipTo::Nothing);
    driver.assert_no_problems();
}

#[test]
fn a_plate_goes_behind_a_scenes_own_text_in_one_step() {
    let mut driver = Driver::open(r#"{ "scenes": [{ "text": "Hello", "effects": ["fade_out"] }] }"#);
    let before = driver.project();
    driver.right_click_at(driver.center("Canvas"));
    driver.click("Add a plate behind");
    assert_eq!(driver.item_names(), ["plate", "text"]);
    assert!(driver.item("plate").leave >= driver.baked_item("text").timing.outro_length - 1e-3);
    driver.ctrl(Key::Z);
    assert_eq!(driver.project(), before);
}

#[test]
fn ten_thousand_items_are_listed_moved_and_deleted() {
    let item = |index| {
        format!(
            r#"{{ "name": "dot_{index}", "shape": "rect", "box": [{}, 0, 1, 1] }}"#,
            index % 1000
        )
    };
    let mut driver = Driver::with_items(&(0..10_000).map(item).collect::<Vec<_>>().join(","));
    let row_count = driver.controls(|label| label.starts_with("dot_")).len();
    assert!((10..100).contains(&row_count), "{row_count}");
    driver.ctrl(Key::A);
    driver.press(Key::ArrowDown);
    assert_eq!(driver.area("dot_9999"), area(999.0, 1.0, 1.0, 1.0));
    driver.press(Key::Delete);
    assert!(driver.items().is_empty());
}

#[test]
fn a_tap_that_is_over_within_one_frame_gives_its_panel_the_commands() {
    let mut driver = Driver::with_items(LINKED);
    driver.click("Scene text");
    let pos = driver.center("dot");
    driver.move_to(pos);
    let tap = [true, false].map(|pressed| Event::PointerButton {
        pos,
        button: PointerButton::Primary,
        pressed,
        modifiers: Modifiers::NONE,
    });
    driver.harness.input_mut().events.extend(tap);
    driver.settle();
    driver.press(Key::Delete);
    assert_eq!(driver.item_names(), ["plate", "words"]);
}

#[test]
fn a_right_click_on_an_items_row_offers_its_commands() {
    let mut driver = Driver::with_items(THREE_BOXES);
    driver.right_click_at(driver.center("a"));
    driver.click("Bring to the front");
    assert_eq!(driver.item_names(), ["b", "c", "a"]);
}
