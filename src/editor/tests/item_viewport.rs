//! Adding, picking, moving, resizing and turning items in the viewport.

use std::fs;

use egui::{Event, Key, Modifiers, PointerButton, vec2};

use super::harness::{Driver, FILE};
use super::item_gestures::{LOGO, area, assert_near};
use crate::editor::state::Subject;
use crate::runtime::Channel;

const TWO_BOXES: &str = r#"{ "name": "a", "shape": "rect", "box": [100, 100, 200, 100] },
  { "name": "b", "shape": "rect", "box": [800, 420, 100, 100] }"#;
const PLATED: &str = r#"{ "name": "plate", "shape": "rect", "fit": ["words"], "padding": 40 },
  { "name": "words", "text": "Hello", "box": [200, 200, 800, 100], "style": { "align": "left" } },
  { "name": "dot", "shape": "ellipse", "box": [0, 200, 80, 80], "after": { "item": "plate", "gap": 20 } }"#;

#[test]
fn a_lone_text_stays_version_1_until_an_item_joins_it_and_a_new_text_is_ready_to_type_in() {
    let mut driver = Driver::open(r#"{ "scenes": [{ "text": "Hello" }] }"#);
    let first_cell = driver.baked().cell(0);
    driver.click_canvas(640.0, 360.0);
    driver.press(Key::ArrowDown);
    assert!(!driver.studio().document.is_unsaved());
    assert!(driver.project().to_text().contains(r#""version": 1"#));

    driver.click("Add a text");
    driver.type_text("World");
    assert_eq!(driver.item_names(), ["text", "text_2"]);
    assert_eq!(driver.item("text_2").text.unwrap(), "World");
    assert_eq!(driver.baked().cell(0), first_cell);
    assert!(driver.area("text_2").top() > 380.0, "it does not lie on the first");
    assert!(driver.shows("Editing \"text_2\""));
    driver.assert_no_problems();
}

#[test]
fn shapes_and_pictures_are_added_from_the_toolbar_the_menu_the_search_and_a_drop() {
    let mut driver = Driver::open(r#"{ "scenes": [{ "text": "" }] }"#);
    driver.click_through(&["Add a shape", "Add a rectangle", "Add", "Add an ellipse"]);
    driver.command("add a path");
    assert!(driver.shows("\"path\" has no text"));
    fs::write(driver.path("icon.png"), include_bytes!("../../../assets/icon.png")).unwrap();
    driver.click_through(&["Add an image", "From a file…"]);
    driver.give_path("icon.png");
    driver.move_to(driver.on_canvas(300.0, 200.0));
    driver.drop_file("logo.svg", LOGO.as_bytes());
    assert_eq!(driver.item_names(), ["rectangle", "ellipse", "path", "icon", "logo"]);
    assert_ne!(driver.item("rectangle").style.color, driver.item("ellipse").style.color);
    assert_eq!(driver.area("logo"), area(60.0, 80.0, 480.0, 240.0));
    driver.assert_no_problems();

    driver.ctrl(Key::Z);
    assert_eq!((driver.items().len(), driver.project().images.len()), (4, 1));
    driver.move_to(driver.center("Project settings"));
    driver.drop_file("logo.svg", LOGO.as_bytes());
    assert_eq!((driver.items().len(), driver.project().images.len()), (4, 2));
}

#[test]
fn clicks_and_a_box_select() {
    let mut driver = Driver::with_items(TWO_BOXES);
    driver.click_canvas(150.0, 150.0);
    assert_eq!(driver.selected_names(), ["a"]);
    driver.holding(Modifiers::SHIFT, |driver| driver.click_canvas(850.0, 450.0));
    assert_eq!(driver.selected_names(), ["a", "b"]);
    driver.click_canvas(600.0, 600.0);
    assert!(driver.selected_names().is_empty());
    driver.drag_on_canvas([600.0, 600.0], [850.0, 450.0]);
    assert_eq!(driver.selected_names(), ["b"]);
    driver.press(Key::PageDown);
    assert_eq!(driver.selected_names(), ["a"]);
    assert!(!driver.studio().document.is_unsaved());
}

#[test]
fn picking_follows_keys_and_time_and_prefers_letters() {
    let mut driver = Driver::with_items(
        r#"{ "name": "back", "shape": "rect", "box": [0, 0, 1280, 400] },
        { "name": "words", "text": "Hi", "box": [100, 200, 800, 400], "style": { "align": "left", "valign": "top" } },
        { "name": "locked", "shape": "rect", "box": [0, 0, 100, 100], "locked": true },
        { "name": "hidden", "shape": "rect", "box": [0, 0, 100, 100], "hidden": true },
        { "name": "late", "shape": "rect", "box": [0, 0, 100, 100], "start": 1,
          "keys": { "translation.x": [{ "t": 0, "v": 0 }, { "t": 1, "v": 1000 }] } }"#,
    );
    for (time, [x, y], picked) in [
        ("0.5", [50.0, 50.0], "back"),
        ("0.5", [120.0, 240.0], "words"),
        ("0.5", [700.0, 300.0], "back"),
        ("0.5", [700.0, 500.0], "words"),
        ("1", [50.0, 50.0], "late"),
        ("2", [50.0, 50.0], "back"),
        ("2", [1050.0, 50.0], "late"),
    ] {
        driver.fill("Playhead", time);
        driver.click_canvas(x, y);
        assert_eq!(driver.selected_names(), [picked], "at {time} s, {x}, {y}");
    }
    driver.click_canvas(120.0, 240.0);
    driver.click_canvas(120.0, 240.0);
    assert_eq!(driver.studio().selection.glyph(), Some(0));
    assert_eq!(*driver.studio().selection.subject(), Subject::Glyph);
}

#[test]
fn a_drag_is_one_step_that_escape_cancels_and_arrows_nudge() {
    let mut driver = Driver::with_items(TWO_BOXES);
    let before = driver.project();
    driver.drag_on_canvas([150.0, 150.0], [250.0, 180.0]);
    assert_eq!(driver.area("a"), area(200.0, 130.0, 200.0, 100.0));
    driver.ctrl(Key::Z);
    assert_eq!(driver.project(), before);

    let to = driver.on_canvas(400.0, 300.0);
    driver.hold_and_move(driver.on_canvas(150.0, 150.0), to);
    assert_ne!(driver.project(), before);
    driver.press(Key::Escape);
    driver.button_up(to, PointerButton::Primary);
    driver.settle();
    assert_eq!(driver.project(), before);

    let time = driver.preview().time();
    driver.press(Key::ArrowRight);
    driver.press_with(Modifiers::SHIFT, Key::ArrowDown);
    assert_eq!(driver.area("a"), area(101.0, 110.0, 200.0, 100.0));
    assert_eq!(driver.preview().time(), time);
}

#[test]
fn drags_snap_to_the_canvas_its_safe_area_and_other_items_unless_ctrl_is_held() {
    let mut driver = Driver::with_items(TWO_BOXES);
    driver.drag_on_canvas([200.0, 150.0], [643.0, 89.0]);
    assert_near(driver.area("a"), area(540.0, 36.0, 200.0, 100.0));
    driver.drag_on_canvas([640.0, 86.0], [697.0, 573.0]);
    assert_near(driver.area("a"), area(600.0, 520.0, 200.0, 100.0));
    driver.holding(Modifiers::COMMAND, |driver| {
        driver.drag_on_canvas([700.0, 570.0], [643.0, 89.0])
    });
    assert_near(driver.area("a"), area(543.0, 39.0, 200.0, 100.0));
}

#[test]
fn handles_resize_and_turn() {
    let mut driver = Driver::with_items(TWO_BOXES);
    driver.click_canvas(150.0, 150.0);
    driver.drag_handle("Resize from top left", [140.0, 120.0]);
    assert_near(driver.area("a"), area(140.0, 120.0, 160.0, 80.0));
    driver.holding(Modifiers::SHIFT, |driver| {
        driver.drag_handle("Resize from right", [460.0, 160.0])
    });
    assert_near(driver.area("a"), area(140.0, 80.0, 320.0, 160.0));

    driver.drag_handle("Turn item", [600.0, 160.0]);
    assert_eq!(driver.item_keys("a", Channel::Rotation), [(0.0, 90.0)]);
    let fixed_corner = driver.center("Resize from top left");
    driver.drag_handle("Resize from right", [300.0, 420.0]);
    assert_eq!(driver.area("a").size(), vec2(420.0, 160.0));
    assert!(driver.center("Resize from top left").distance(fixed_corner) < 0.1);
    driver.fill("Turn", "0");
    assert!(driver.item("a").keys.0.channels.tracks.is_empty());
}

#[test]
fn a_fitted_item_moves_its_contents_and_resizes_by_its_padding() {
    let mut driver = Driver::with_items(PLATED);
    let plate = driver.area("plate");
    let dot = driver.area("dot");
    driver.holding(Modifiers::COMMAND, |driver| {
        driver.drag_on_canvas([175.0, 250.0], [205.0, 300.0])
    });
    assert_near(driver.area("plate"), plate.translate(vec2(30.0, 50.0)));
    assert_near(driver.area("dot"), dot.translate(vec2(30.0, 50.0)));
    assert_eq!(driver.item("plate").area, None);
    driver.drag_handle("Resize from left", [150.0, 300.0]);
    assert_eq!(driver.item("plate").padding.left, 80.0);

    driver.click_canvas(driver.area("dot").center().x, 290.0);
    driver.press_with(Modifiers::SHIFT, Key::ArrowRight);
    assert_eq!(driver.item("dot").after.unwrap().gap, 30.0);
    driver.ctrl(Key::A);
    driver.press(Key::ArrowRight);
    assert_near(driver.area("dot"), dot.translate(vec2(41.0, 50.0)));
    driver.assert_no_problems();
}

#[test]
fn recording_sets_keys_that_count_from_the_items_start() {
    let mut driver = Driver::with_items(r#"{ "name": "a", "shape": "rect", "box": [100, 100, 200, 100], "start": 1 }"#);
    driver.fill("Playhead", "1.5");
    driver.click("Record keys");
    driver.drag_on_canvas([200.0, 150.0], [400.0, 250.0]);
    assert_eq!(driver.item_keys("a", Channel::TranslationX), [(0.0, 0.0), (0.5, 200.0)]);
    driver.drag_handle("Resize from right", [600.0, 250.0]);
    assert_eq!(driver.item_keys("a", Channel::ScaleX), [(0.0, 1.0), (0.5, 2.0)]);
    assert!(driver.item_keys("a", Channel::ScaleY).is_empty());
    driver.drag_handle("Turn item", [700.0, 250.0]);
    assert_eq!(driver.item_keys("a", Channel::Rotation), [(0.0, 0.0), (0.5, 90.0)]);
    assert_eq!(driver.area("a"), area(100.0, 100.0, 200.0, 100.0));
    assert_eq!(driver.preview().time(), 1.5);
}

#[test]
fn a_scene_of_items_is_panned_with_the_middle_button_or_alt() {
    let mut driver = Driver::with_items(TWO_BOXES);
    driver.click_canvas(150.0, 150.0);
    let handle = driver.center("Resize from top left");
    let from = driver.on_canvas(150.0, 150.0);
    driver.holding(Modifiers::ALT, |driver| driver.drag(from, from + vec2(120.0, 0.0)));
    let panned = driver.center("Resize from top left");
    assert!(panned.x > handle.x + 60.0);

    driver.move_to(from);
    driver.button_down(from, PointerButton::Middle);
    for step in 1..=6 {
        driver.move_to(from + vec2(0.0, 20.0 * step as f32));
    }
    driver.button_up(from + vec2(0.0, 120.0), PointerButton::Middle);
    assert!(driver.center("Resize from top left").y > panned.y + 60.0);
    assert!(!driver.studio().document.is_unsaved());
}

#[test]
fn reloads_follow_an_svg_and_an_inner_scene_and_a_broken_link_keeps_the_picture() {
    let project = |words: &str, fit: &str| {
        format!(
            r#"{{ "version": 2, "images": {{ "logo": "logo.svg" }}, "scenes": [
            {{ "name": "shot", "items": [{{ "name": "logo", "image": "logo", "box": [0, 0, 200, 100] }},
              {{ "name": "plate", "shape": "rect", "fit": ["{fit}"], "hidden": true }},
              {{ "name": "shown", "scene": "inner" }}] }},
            {{ "name": "inner", "text": "{words}" }}] }}"#
        )
    };
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join(FILE), project("one", "logo")).unwrap();
    fs::write(folder.path().join("logo.svg"), LOGO).unwrap();
    let mut driver = Driver::start(folder.into(), Some(FILE));
    let has_blue = |driver: &Driver| driver.viewport_picture().pixels.contains(&egui::Color32::BLUE);
    assert!(!has_blue(&driver));
    fs::write(driver.path("logo.svg"), LOGO.replace("#ff0000", "blue")).unwrap();
    driver.wait_until("the new logo", has_blue);

    let picture = driver.viewport_picture();
    fs::write(driver.path(FILE), project("one more", "logo")).unwrap();
    driver.wait_until("the inner scene", |driver| driver.viewport_picture() != picture);

    let picture = driver.viewport_picture();
    fs::write(driver.path(FILE), project("one more", "gone")).unwrap();
    driver.wait_until("the error", |driver| driver.preview().error().is_some());
    assert!(driver.viewport_picture() == picture);
    driver.click("Problems panel");
    assert!(driver.shows("shot, plate"));
    let problem = driver
        .controls(|label| label.contains("\"gone\""))
        .pop()
        .unwrap()
        .rect();
    driver.click_at(problem.center());
    assert_eq!(driver.selected_names(), ["plate"]);
    driver.click_through(&["Fit round", "Nothing"]);
    driver.assert_no_problems();
}

#[test]
fn a_double_click_on_a_text_is_ready_to_type_over_it() {
    let mut driver = Driver::with_items(PLATED);
    driver.double_click_at(driver.on_canvas(250.0, 250.0));
    driver.type_text("tea");
    assert_eq!(driver.item("words").text.unwrap(), "tea");
    assert_eq!(driver.items().len(), 3);
}

#[test]
fn a_drag_that_leaves_its_handle_within_one_frame_still_resizes() {
    let mut driver = Driver::with_items(TWO_BOXES);
    driver.click_canvas(150.0, 150.0);
    let from = driver.center("Resize from bottom right");
    let to = driver.on_canvas(400.0, 300.0);
    driver.move_to(from);
    let press = Event::PointerButton {
        pos: from,
        button: PointerButton::Primary,
        pressed: true,
        modifiers: Modifiers::NONE,
    };
    driver
        .harness
        .input_mut()
        .events
        .extend([press, Event::PointerMoved(to)]);
    driver.settle();
    driver.button_up(to, PointerButton::Primary);
    driver.settle();
    assert_near(driver.area("a"), area(100.0, 100.0, 300.0, 200.0));
}

#[test]
fn alt_and_an_arrow_move_an_item_in_time_and_not_on_the_canvas() {
    let mut driver = Driver::with_items(r#"{ "name": "a", "shape": "rect", "box": [100, 100, 200, 200] }"#);
    driver.click_canvas(200.0, 200.0);
    driver.press_with(Modifiers::ALT, Key::ArrowRight);
    assert_near(driver.area("a"), area(100.0, 100.0, 200.0, 200.0));
    assert!(driver.baked_item("a").timing.start > 0.0);
}

#[test]
fn an_item_beside_a_plate_stays_level_with_it_as_the_plate_is_dragged() {
    let mut driver = Driver::with_items(
        r#"{ "name": "plate", "shape": "rect", "fit": ["dot"], "padding": 50 },
           { "name": "dot", "shape": "ellipse", "box": [400, 500, 100, 100] },
           { "name": "logo", "shape": "rect", "box": [0, 460, 80, 80], "after": { "item": "plate", "side": "left" } }"#,
    );
    let offset = |driver: &Driver| driver.area("logo").min - driver.area("plate").min;
    let before = offset(&driver);
    driver.drag_on_canvas([370.0, 470.0], [570.0, 170.0]);
    assert!(driver.area("plate").top() < 200.0);
    assert_eq!(offset(&driver), before);
}
