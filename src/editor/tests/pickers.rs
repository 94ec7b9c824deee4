//! The list of fonts and the color picker.

use std::sync::Arc;

use egui::{Color32, ColorImage, Event, Key, PointerButton, UserData, ViewportCommand, ViewportId, vec2};
use serde_json::json;

use super::harness::Driver;
use crate::project::{Project, ResolvedStyle};
use crate::text::{FamilySample, Shaper, family_of};

const HEBREW: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/projects/fonts/SampleHebrew.ttf");

/// How many pictures of text are painted inside a row of the font list.
fn pictures_in_row(driver: &Driver, row: &str) -> usize {
    let row = driver.rect(row);
    let is_picture_in_row = |clipped: &&egui::epaint::ClippedShape| match &clipped.shape {
        egui::Shape::Mesh(mesh) => {
            mesh.texture_id != Default::default() && row.contains_rect(mesh.calc_bounds().shrink(1.0))
        }
        _ => false,
    };
    driver.harness.output().shapes.iter().filter(is_picture_in_row).count()
}

#[test]
fn a_font_is_previewed_on_the_text_or_on_the_selected_letters_as_a_click_would_give_it() {
    for selects_word in [false, true] {
        let mut driver = Driver::on_canvas_alone(json!({ "text": "I II" }));
        if selects_word {
            driver.double_click_glyph(2);
            driver.double_click_glyph(2);
        }
        let before = driver.project();
        driver.click("Font");
        driver.hover("Varying");
        let tried = driver.tried().to_json();
        assert!(tried != driver.baked().to_json() && Arc::ptr_eq(&driver.project(), &before));
        driver.click("Varying");
        assert!(tried == driver.baked().to_json() && driver.studio().trial.shown().is_none());
        assert_eq!(driver.text() == "I <font=Varying>II</>", selects_word);
    }
}

#[test]
fn the_arrow_keys_preview_fonts_and_escape_leaves_the_text_as_it_was() {
    let mut driver = Driver::on_canvas_alone(json!({ "text": "I", "style": { "font": "Inter" } }));
    driver.click("Font");
    driver.type_text("vary");
    assert_eq!(driver.studio().trial.shown().unwrap().title, "Varying");
    driver.press(Key::ArrowDown);
    assert!(driver.studio().trial.shown().is_some());
    driver.press(Key::Escape);
    assert!(driver.studio().trial.shown().is_none() && !driver.studio().document.is_unsaved());
}

#[test]
fn a_look_in_the_list_of_details_is_previewed() {
    let mut driver = Driver::on_canvas_alone(json!({ "text": "AB" }));
    driver.click("Look");
    driver.hover("Gold");
    let tried = driver.tried().to_json();
    driver.click("Gold");
    assert!(tried == driver.baked().to_json());
}

#[test]
fn only_the_fonts_in_sight_are_drawn_in_their_faces() {
    let mut driver = Driver::on_canvas_alone(json!({ "text": "AB" }));
    let texture_count = |driver: &Driver| driver.harness.ctx.tex_manager().read().num_allocated();
    // The gallery's thumbnails are textures too.
    driver.fill("Search the gallery", "no such card");
    let before = texture_count(&driver);
    driver.click("Font");
    assert_eq!(pictures_in_row(&driver, "Inter"), 1);
    assert!(texture_count(&driver) <= before + 13);
    driver.press(Key::Escape);
    assert_eq!(texture_count(&driver), before);
}

#[test]
fn a_face_that_cannot_spell_its_name_shows_its_own_letters_beside_it() {
    let project = Project {
        fonts: vec![HEBREW.to_owned()],
        ..Project::default()
    };
    let sample_of = |family: &str| {
        let style = ResolvedStyle {
            font: Some(family.to_owned()),
            ..ResolvedStyle::default()
        };
        Shaper::new().family_sample(&project, &style)
    };
    assert_eq!(sample_of("Inter"), Some(FamilySample::Name));
    assert_eq!(sample_of("No such family"), None);
    let family = family_of(HEBREW.as_ref()).unwrap();
    let Some(FamilySample::Letters(letters)) = sample_of(&family) else {
        panic!("it has no Latin letters");
    };
    assert!(!letters.is_empty() && letters.chars().all(|letter| ('א'..='ת').contains(&letter)));

    let mut driver = Driver::open(&json!({ "fonts": [HEBREW], "scenes": [{ "text": "AB" }] }).to_string());
    driver.click("Font");
    assert_eq!(pictures_in_row(&driver, &family), 1);
    let is_name = |shape: &egui::Shape| matches!(shape, egui::Shape::Text(text) if text.galley.text() == family);
    assert!(
        driver
            .harness
            .output()
            .shapes
            .iter()
            .any(|clipped| is_name(&clipped.shape))
    );
}

#[test]
fn a_variable_fonts_sliders_show_as_soon_as_it_is_picked() {
    let mut driver = Driver::on_canvas_alone(json!({ "text": "I" }));
    assert!(!driver.shows("Width axis slider"));
    driver.click_through(&["Font", "Varying"]);
    driver.fill("Width axis", "75");
    assert_eq!(driver.style(), json!({ "font": "Varying", "axes": { "wdth": 75 } }));
}

#[test]
fn the_picker_takes_hex_and_opacity_and_says_what_is_no_color() {
    let mut driver = Driver::on_canvas_alone(json!({ "text": "AB" }));
    driver.click("Colour picker");
    assert!(!driver.shows("U8"));
    for (typed, given) in [
        ("#f80", "#ff8800"),
        ("123456", "#123456"),
        ("teal", "#008080"),
        ("blurple", "#008080"),
    ] {
        driver.fill("Hex", typed);
        assert_eq!(driver.style()["color"], given);
        assert_eq!(driver.shows("is not a colour"), typed == "blurple");
    }
    driver.fill("Colour opacity", "50");
    assert_eq!(driver.style()["color"], "#00808080");
}

#[test]
fn a_drag_through_the_shades_keeps_its_hue_and_is_one_undo_step() {
    let mut driver = Driver::on_canvas_alone(json!({ "text": "AB", "style": { "color": "blue" } }));
    driver.click("Colour picker");
    let square = driver.rect("Shade").expand(3.0);
    driver.hold_and_move(square.center(), square.left_bottom());
    assert_eq!(driver.style()["color"], "#000000");
    driver.move_to(square.right_top());
    assert_eq!(driver.style()["color"], "#0000ff");
    driver.move_to(square.left_top());
    driver.button_up(square.left_top(), PointerButton::Primary);
    driver.ctrl(Key::Z);
    assert!(!driver.studio().document.is_unsaved());
}

#[test]
fn a_gradients_stop_is_offered_the_projects_colors_and_recent_ones() {
    let fill = json!({ "stops": ["#111111", "#222222"] });
    let scene =
        json!({ "text": "<color=tomato>#333333</>", "style": { "fill": fill }, "canvas": { "background": "navy" } });
    let mut driver = Driver::on_canvas_alone(scene);
    driver.click("Fill stop colour picker");
    assert_eq!(driver.controls(|label| label.starts_with("Project colour")).len(), 4);
    driver.click_through(&["Project colour #000080", "Project colour #ff6347"]);
    assert_eq!(driver.style()["fill"]["stops"], json!([[0, "#ff6347"], [1, "#222222"]]));
    driver.press(Key::Escape);

    driver.ctrl(Key::N);
    driver.click_through(&["Don't save", "Colour picker"]);
    assert_eq!(driver.controls(|label| label.starts_with("Recent colour")).len(), 1);
    driver.click("Recent colour #ff6347");
    assert_eq!(driver.style()["color"], "#ff6347");
}

/// Takes up the eyedropper, and answers it as the window would: with a picture that is green but for one orange pixel.
fn take_eyedropper(driver: &mut Driver, orange_at: egui::Pos2) {
    let button = driver.center("Pick a colour from the window");
    driver.move_to(button);
    driver.button_down(button, PointerButton::Primary);
    driver.button_up(button, PointerButton::Primary);
    driver.harness.step();
    let commands = &driver.harness.output().viewport_output[&ViewportId::ROOT].commands;
    assert!(
        commands
            .iter()
            .any(|command| matches!(command, ViewportCommand::Screenshot(_)))
    );
    assert!(!driver.shows("Hex"), "the picker is not in the picture");
    let mut image = ColorImage::filled([1600, 1000], Color32::GREEN);
    image[(orange_at.x as usize, orange_at.y as usize)] = Color32::from_rgb(255, 128, 0);
    driver.send(Event::Screenshot {
        viewport_id: ViewportId::ROOT,
        user_data: UserData::default(),
        image: Arc::new(image),
    });
    driver.settle();
}

#[test]
fn the_eyedropper_takes_the_pixel_that_is_clicked_and_the_click_does_nothing_else() {
    let mut driver = Driver::on_canvas_alone(json!({ "text": "AB" }));
    driver.double_click_glyph(0);
    let card = driver.center("Fade in preset") + vec2(0.3, 0.3);
    driver.click("Colour picker");
    take_eyedropper(&mut driver, card);
    driver.press(Key::Escape);
    assert_eq!(driver.text(), "AB");
    take_eyedropper(&mut driver, card);
    driver.click_at(card);
    assert_eq!(driver.text(), "<color=#ff8000>AB</>");
    assert!(driver.shows("Hex"));
}

#[test]
fn the_eyedropper_works_from_a_dialog() {
    let mut driver = Driver::on_canvas_alone(json!({ "text": "AB" }));
    let place = driver.rect("Canvas").left_top() + vec2(5.5, 5.5);
    driver.click_through(&["Export", "Background picker"]);
    take_eyedropper(&mut driver, place);
    driver.click_at(place);
    let background = driver.studio().settings.export.background.unwrap();
    assert_eq!(background.0.to_hex(), "#ff8000");
    assert!(driver.studio().dialogs.is_open());
}
