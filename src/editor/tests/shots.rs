//! Whole shots, each put together from a new project with pointer and keys alone.

use std::fs;

use egui::{Key, Modifiers, Rect};
use image::RgbaImage;

use super::harness::Driver;
use super::item_gestures::LOGO;
use crate::editor::widgets::cell_rect;
use crate::runtime::Channel;

fn new_project() -> Driver {
    let mut driver = Driver::welcome();
    driver.ctrl(Key::N);
    driver
}

fn place(driver: &mut Driver, area: [u32; 4]) {
    for (label, value) in ["Position x", "Position y", "Box width", "Box height"]
        .into_iter()
        .zip(area)
    {
        driver.fill(label, &value.to_string());
    }
}

fn add_effects(driver: &mut Driver, names: &[&str]) {
    for name in names {
        driver.click_through(&["Add effect", name]);
    }
}

/// The frame at a time, through the Export dialog.
fn exported_frame(driver: &mut Driver, time: f64) -> RgbaImage {
    driver.fill("Playhead", &time.to_string());
    driver.ctrl(Key::E);
    driver.click_through(&["Format", "PNG picture", "Playhead"]);
    driver.fill("File name", "frame.png");
    driver.export("Export");
    let frame = image::open(driver.path("frame.png")).unwrap().into_rgba8();
    fs::remove_file(driver.path("frame.png")).unwrap();
    frame
}

const RED: [u8; 4] = [255, 0, 0, 255];

fn pixel(frame: &RgbaImage, at: egui::Pos2) -> [u8; 4] {
    frame.get_pixel(at.x as u32, at.y as u32).0
}

fn main_letters(driver: &Driver) -> Rect {
    let cells = driver.baked().layout.as_ref().unwrap().cells.iter();
    cells.map(|cell| cell_rect(*cell)).fold(Rect::NOTHING, Rect::union)
}

#[test]
fn a_news_strap_fits_any_headline_and_exports_with_alpha() {
    let mut driver = new_project();
    driver.click("Canvas section");
    driver.fill("Background", "#00000000");
    driver.fill("Size", "40");
    driver.click_through(&["Paragraph section", "Align", "Left"]);
    driver.write("Storm warning");
    driver.command("make the text an item");
    driver.fill("Name", "headline");
    driver.click("Reset padding");
    place(&mut driver, [260, 540, 980, 50]);
    add_effects(&mut driver, &["Slide in", "Fade out"]);
    driver.click("Add a text");
    driver.type_text("Ferries stay in port");
    driver.fill("Name", "detail");
    driver.fill("Size", "26");
    place(&mut driver, [260, 590, 980, 36]);
    add_effects(&mut driver, &["Fade in", "Fade out"]);
    driver.select_rows(&["headline", "detail"]);
    driver.click("Add a plate behind");
    for (name, start) in [("headline", "0.3"), ("detail", "0.6")] {
        driver.click(name);
        driver.fill("Start", start);
        driver.command("clip to");
    }
    driver.move_to(driver.on_canvas(100.0, 580.0));
    driver.drop_file("logo.svg", LOGO.as_bytes());
    place(&mut driver, [20, 540, 160, 80]);
    driver.click_through(&["Stand beside", "plate"]);
    driver.assert_no_problems();

    let clock = driver.baked().motion.plain_clock(0.0);
    let plate_leaves = driver.baked_item("plate").timing.outro_start(clock);
    for name in ["headline", "detail"] {
        assert!(driver.baked_item(name).timing.end_time(clock) <= plate_leaves + 1e-3);
    }

    let short = driver.area("plate");
    driver.click("headline");
    driver.write("Storm warning for all of the north coast");
    let plate = driver.area("plate");
    assert!(plate.width() > short.width() * 2.0 && plate.contains_rect(main_letters(&driver)));
    assert_eq!(driver.area("logo").right() + 16.0, plate.left());

    let clock = driver.baked().motion.plain_clock(0.0);
    let text_is_gone = driver.baked_item("headline").timing.end_time(clock);
    // A longer text takes longer to fade, but is still gone first.
    assert!(text_is_gone < driver.baked_item("plate").timing.end_time(clock));
    let left_edge = plate.left_center() + egui::vec2(4.0, 0.0);
    let right_edge = plate.right_center() - egui::vec2(4.0, 0.0);
    let wiping = exported_frame(&mut driver, 0.15);
    assert_eq!([pixel(&wiping, left_edge)[3], pixel(&wiping, right_edge)[3]], [255, 0]);
    let settled = exported_frame(&mut driver, clock.outro_start - 0.1);
    assert_eq!(pixel(&settled, right_edge)[3], 255);
    assert_eq!(pixel(&settled, driver.area("logo").center()), RED);
    assert_eq!(settled.get_pixel(640, 100).0[3], 0);
    assert!(settled.pixels().any(|pixel| pixel.0 == [255; 4]), "the text shows");
}

#[test]
fn a_dialogue_box_pages_on_advance_in_two_languages() {
    let mut driver = new_project();
    driver.fill("Size", "36");
    driver.write("Halt, stranger.<page/>Who goes there?");
    driver.click_through(&["Reveal section", "Type it out"]);
    driver.fill("Letters", "40");
    driver.click_through(&["Add a shape", "Add a rectangle"]);
    driver.press_with(Modifiers::COMMAND | Modifiers::SHIFT, Key::ArrowDown);
    driver.fill("Name", "frame");
    place(&mut driver, [60, 460, 1160, 220]);
    driver.click("Outline");
    driver.click("text");
    place(&mut driver, [260, 500, 940, 180]);
    driver.move_to(driver.on_canvas(160.0, 570.0));
    driver.drop_file("portrait.svg", LOGO.as_bytes());
    place(&mut driver, [80, 480, 180, 180]);
    driver.click_through(&["Sizing", "Cover", "Add a text"]);
    driver.type_text("Guard");
    place(&mut driver, [260, 470, 940, 50]);
    driver.click_through(&["Language on show", "German"]);
    driver.write("Wache");
    driver.click("text");
    driver.write("Halt!<page/>Wer da?");
    assert_eq!(driver.item_names(), ["frame", "text", "portrait", "text_2"]);
    driver.assert_no_problems();

    for (language, first_page, speaker) in [
        ("Original text", "Halt, stranger.", "Guard"),
        ("German (de)", "Halt!", "Wache"),
    ] {
        driver.click_through(&["Language on show", language]);
        driver.fill("Playhead", "0");
        driver.click("Advance");
        driver.wait_until("the first page", |driver| driver.preview().is_waiting());
        assert_eq!(driver.preview().frame().glyphs(), 0..first_page.len());
        driver.click("Advance");
        driver.harness.run_steps(30);
        assert_eq!(driver.preview().frame().glyphs().start, first_page.len());
        assert_eq!(driver.values(Channel::Opacity)[first_page.len()], 1.0);
        let name = driver.baked_item("text_2").glyphs.as_ref().unwrap();
        assert_eq!(name.motion.glyphs.text, speaker);
        let portrait_stays = driver.viewport_picture().pixels.contains(&egui::Color32::RED);
        assert!(portrait_stays);
    }
}

#[test]
fn three_scenes_play_in_a_row_and_one_moves_and_turns_by_recording() {
    let mut driver = new_project();
    for (name, background) in [("one", "#ff0000"), ("two", "#00ff00"), ("three", "#0000ff")] {
        driver.click("New scene");
        driver.fill("Name", name);
        add_effects(&mut driver, &["Fade in"]);
        if name == "one" {
            driver.click("Canvas section");
        }
        driver.fill("Background", background);
    }
    driver.click("title");
    driver.write("");
    driver.press(Key::Backspace);
    for name in ["one", "two", "three"] {
        driver.click_through(&["Add a scene", name]);
    }
    assert_eq!(driver.item_names(), ["one", "two", "three"]);
    let second = driver.baked_item("two").timing;
    let third = driver.baked_item("three").timing;
    assert_eq!(driver.baked_item("one").timing.end, Some(second.start));
    assert_eq!(second.end, Some(third.start));

    let late_in_second = third.start - 0.1;
    driver.fill("Playhead", &late_in_second.to_string());
    driver.click("Record keys");
    driver.drag_on_canvas([400.0, 360.0], [600.0, 360.0]);
    driver.fill("Turn", "90");
    assert_eq!(driver.selected_names(), ["two"]);
    driver.assert_no_problems();

    let corner = egui::pos2(20.0, 20.0);
    let green = [0, 255, 0, 255];
    assert_eq!(pixel(&exported_frame(&mut driver, 0.1), corner), RED);
    assert_eq!(
        pixel(
            &exported_frame(&mut driver, second.start + 0.02),
            egui::pos2(300.0, 100.0)
        ),
        green
    );
    let turned = exported_frame(&mut driver, late_in_second);
    assert_eq!(pixel(&turned, egui::pos2(1180.0, 20.0)), green);
    assert_ne!(pixel(&turned, egui::pos2(460.0, 20.0)), green);
    assert_eq!(
        pixel(&exported_frame(&mut driver, third.start + 0.1), corner),
        [0, 0, 255, 255]
    );

    driver.ctrl(Key::E);
    driver.click_through(&["Format", "GIF", "All"]);
    driver.fill("File name", "row.gif");
    driver.fill("Scale", "0.1");
    driver.export("Export");
    let frames = gif::Decoder::new(fs::File::open(driver.path("row.gif")).unwrap()).unwrap();
    let hundredths: u16 = frames.into_iter().map(|frame| frame.unwrap().delay).sum();
    assert!((f64::from(hundredths) / 100.0 - third.end.unwrap()).abs() < 0.1);
}
