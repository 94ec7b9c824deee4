//! Formatting the selected letters in Details and from the menus.

use egui::{Key, Modifiers, vec2};
use serde_json::json;

use super::harness::Driver;
use crate::runtime::Channel;

/// With all of the text selected on the canvas.
fn formatting(text: &str) -> Driver {
    let mut driver = Driver::on_canvas_alone(json!({ "text": text }));
    driver.double_click_glyph(0);
    driver
}

/// The glyphs that are away from their places at some time from `start` to 0.4 s later.
fn shaken_glyphs(driver: &Driver, start: f64) -> Vec<usize> {
    let frames: Vec<_> = (0..=8)
        .map(|step| driver.values_at(start + f64::from(step) * 0.05, Channel::TranslationX))
        .collect();
    let is_shaken = |glyph: &usize| frames.iter().any(|frame| frame[*glyph] != 0.0);
    (0..driver.baked().glyph_count()).filter(is_shaken).collect()
}

#[test]
fn a_word_is_made_red_larger_and_of_another_font_with_a_late_shake_and_then_plain_again() {
    let mut driver = formatting("One big word");
    driver.double_click_glyph(5);
    driver.fill("Colour", "red");
    driver.fill("Size", "120");
    driver.click("Font");
    driver.type_text("Varying");
    driver.press(Key::Enter);
    driver.click_through(&["Add effect", "Shake"]);
    driver.fill("Delay", "0.5");
    let formatted = "One <color=#ff0000><size=120><font=Varying><shake start=0.5>big</></></></> word";
    assert_eq!(driver.text(), formatted);
    assert!(shaken_glyphs(&driver, 0.0).is_empty());
    assert_eq!(shaken_glyphs(&driver, 0.55), [4, 5, 6]);
    driver.assert_no_problems();

    driver.click("Clear formatting");
    assert_eq!(driver.text(), "One big word");
    driver.ctrl(Key::Z);
    assert_eq!(driver.text(), formatted);
    driver.click_through(&[
        "Reset size",
        "Remove Shake from the letters",
        "Reset colour",
        "Reset font",
    ]);
    assert_eq!(driver.text(), "One big word");
}

#[test]
fn values_that_differ_read_mixed_until_one_is_given_to_all() {
    let mut driver = formatting("<size=40><shake start=1>a</></><shake>b</><wave>c</>");
    assert_eq!(driver.value_of("Size"), "Mixed");
    assert_eq!(driver.value_of("Weight number"), "400");
    // It is the value that the first letter has.
    driver.fill("Size", "40");
    assert_eq!(driver.value_of("Size"), "40 px");
    driver.click("Remove Wave from the letters");
    assert_eq!(driver.value_of("Delay"), "Mixed");
    driver.fill("Delay", "1");
    driver.click("Give Shake to all the letters");
    assert_eq!(driver.text(), "<size=40><shake start=1>abc</></>");
}

#[test]
fn a_drag_on_a_slider_is_one_step_and_one_attribute() {
    let mut driver = formatting("<shake>ab</>");
    let slider = driver.rect("Intensity slider");
    driver.drag(slider.center(), slider.right_center());
    let text = driver.text();
    assert!(
        text.starts_with("<shake intensity=") && text.matches('=').count() == 1,
        "{text}"
    );
    driver.ctrl(Key::Z);
    assert_eq!(driver.text(), "<shake>ab</>");
}

#[test]
fn letters_that_are_selected_in_the_text_panel_have_the_same_form() {
    let mut driver = Driver::open(r#"{ "scenes": [{ "text": "one two three" }] }"#);
    driver.click("Project settings");
    driver.select_word(4);
    driver.click_through(&["Look", "Gold", "Weight", "Light"]);
    assert_eq!(driver.text(), "one <look=gold><weight=300>two</></> three");
    driver.click("Deselect the letters");
    driver.fill("Size", "50");
    assert_eq!(driver.project().style_of(&driver.project().scenes[0]).size, 50.0);
}

#[test]
fn the_letters_form_and_an_effect_that_was_just_added_come_into_sight() {
    let mut driver = Driver::on_canvas_alone(json!({ "text": "<wave><pulse>ab</></>" }));
    driver.harness.set_size(vec2(1280.0, 720.0));
    driver.click_through(&["Timing section", "Playback in a game section", "Markers section"]);
    let is_in_sight = |driver: &mut Driver, label: &str| {
        driver.harness.run_steps(30);
        let details = driver.rect("Details panel").bottom()..driver.rect("Timeline panel").top();
        details.contains(&driver.center(label).y)
    };
    assert!(!is_in_sight(&mut driver, "Size"));
    driver.double_click_glyph(0);
    assert!(is_in_sight(&mut driver, "Size"));
    driver.click_through(&["Effect on words", "Shake"]);
    assert!(is_in_sight(&mut driver, "Remove Shake from the letters"));
}

#[test]
fn the_style_and_insert_menus_show_no_code_and_a_second_click_takes_a_style_off() {
    let mut driver = formatting("ab");
    for menu in ["Style on words", "Insert"] {
        driver.click(menu);
        assert!(driver.controls(|label| label.contains(['<', '='])).is_empty());
        driver.click(menu);
    }
    driver.click_through(&["Style on words", "Superscript"]);
    assert_eq!(driver.text(), "<sup>ab</>");
    driver.click_through(&["Style on words", "Superscript"]);
    assert_eq!(driver.text(), "ab");
}

#[test]
fn keys_whose_values_differ_read_mixed() {
    let mut driver = Driver::open(
        r#"{ "version": 2, "blueprints": { "drop": { "animations": [{ "name": "fall", "channels": { "translation.y": [
          { "t": 0, "v": -40, "interp": "spring", "bounce": 0.2 }, { "t": 1, "v": 0, "interp": "spring", "bounce": 0.6 }
        ] } }] } }, "scenes": [{ "text": "A", "effects": ["drop"] }] }"#,
    );
    driver.click("Dope sheet");
    driver.tap("Position Y key 1");
    driver.holding(Modifiers::SHIFT, |driver| driver.tap("Position Y key 2"));
    for (label, first) in [("Value", "-40"), ("Bounce", "0.2")] {
        assert_eq!(driver.value_of(label), "Mixed");
        driver.fill(label, first);
        assert_eq!(driver.value_of(label), first);
    }
}
