//! From the welcome view, through a template's page, to a project of one's own.

use std::fs;

use egui::Key;

use super::harness::Driver;
use crate::project::{self, templates};
use crate::runtime::Color;

const LOGO: &[u8] = include_bytes!("../../../assets/icon.png");

fn choose(tab: &str, title: &str) -> Driver {
    let mut driver = Driver::welcome();
    driver.click_through(&[tab, title]);
    driver
}

#[test]
fn a_template_is_filled_in_and_saved_with_its_files() {
    let mut driver = choose("Broadcast", "Breaking news");
    assert!(driver.studio().workspace.shows_welcome());
    // The first words are selected, so typing replaces them.
    driver.type_text("Live");
    driver.fill("Headline", "Tags <b> stay {text}");
    driver.fill("Alert colour", "#0044cc");
    fs::write(driver.path("mark.png"), LOGO).unwrap();
    driver.click("Choose a logo");
    driver.give_path("mark.png");
    driver.click("Open in the editor");
    assert!(!driver.studio().workspace.shows_welcome());
    assert!(driver.studio().document.is_unsaved());
    assert_eq!(driver.baked().glyph_count(), "Tags <b> stay {text}".len());

    fs::create_dir(driver.path("show")).unwrap();
    driver.ctrl(Key::S);
    driver.give_path("show/strap");
    let saved = project::load(&driver.path("show/strap.kinetype.json")).unwrap().project;
    let scene = &saved.scenes[0];
    assert_eq!(scene.arguments["label"], "Live");
    assert_eq!(scene.items[0].style.color, Color::parse("#0044cc"));
    assert_eq!(saved.images["logo"], "../mark.png");
    assert_eq!(saved.fonts, ["fonts/Oswald-SemiBold.ttf"]);
    assert!(driver.path("show/fonts/Oswald-SemiBold.ttf").is_file());
    assert!(driver.read("show/fonts/OFL-display-fonts.txt").contains("Oswald"));
}

#[test]
fn a_translucent_colour_stays_so_and_colours_can_change_places() {
    let template = templates::find("dialogue_box").unwrap();
    let mut colors = template.own_colors();
    colors.swap(0, 1);
    let project = template.project_in(&colors);
    let style = &project.scenes[0].items[0].style;
    assert_eq!(style.color, Color::parse("#f2c46df2"));
    assert_eq!(style.outlines.as_ref().unwrap().0[0].color, Color::parse("#151b36"));
}

#[test]
fn a_dropped_image_becomes_the_logo_and_another_file_is_refused() {
    let mut driver = choose("Social", "Follow");
    driver.drop_file("notes.png", b"These are no pixels.");
    assert!(driver.shows("notes.png"));
    driver.press(Key::Escape);
    driver.drop_file("mark.png", LOGO);
    driver.click("Open in the editor");
    assert_eq!(driver.project().images["logo"], "mark.png");
}

#[test]
fn no_logo_hides_its_frame_too_and_undo_brings_it_back() {
    let mut driver = choose("Social", "Follow");
    driver.click_through(&["No logo", "Open in the editor"]);
    let hidden_names = |driver: &Driver| -> Vec<String> {
        let project = driver.project();
        let hidden = project.scenes[0].items.iter().filter(|item| item.hidden);
        hidden.map(|item| item.name.clone()).collect()
    };
    assert_eq!(hidden_names(&driver), ["logo ripple", "logo ring", "logo"]);
    driver.ctrl(Key::Z);
    assert!(hidden_names(&driver).is_empty());
}

#[test]
fn a_number_that_cannot_be_counted_says_how_to_write_it() {
    let mut driver = choose("Social", "Milestone");
    driver.fill("Number", "25,000");
    assert!(driver.shows("write 25000"));
    driver.fill("Number", "25000");
    assert!(!driver.shows("write 25000"));
}

#[test]
fn going_back_shows_the_same_tab_and_the_next_template_starts_afresh() {
    let mut driver = choose("Web", "Terminal");
    driver.type_text("mine");
    driver.click_through(&["All templates", "Ring badge", "Open in the editor"]);
    assert!(!driver.studio().document.is_unsaved());
    assert_eq!(driver.project().scenes[0].name, "ring_badge");
}
