//! The Text panel.

use egui::{Event, ImeEvent, Key};

use super::harness::Driver;
use crate::editor::state::actions::writing;

fn with_text(text: &str) -> Driver {
    let mut driver = Driver::open(r#"{ "scenes": [{ "text": "" }] }"#);
    driver.write(text);
    driver
}

/// Where the field tells an input method that its caret is.
fn caret_x(driver: &Driver) -> f32 {
    driver.harness.output().platform_output.ime.unwrap().cursor_rect.left()
}

#[test]
fn a_mistyped_tag_is_found_in_problems_and_mended() {
    let mut driver = with_text("Hello <wvae>World</>");
    let message = driver.studio().checker.problems()[0].message().to_owned();
    assert!(message.contains("did you mean \"wave\""), "{message}");
    driver.click_through(&["Problems panel", &message]);
    assert_eq!(writing::selected_words(driver.studio()), Some("<wvae>"));
    driver.type_text("<wa");
    driver.press(Key::Tab);
    assert_eq!(driver.text(), "Hello <wave>World</>");
    assert!(driver.shows("No problems"));
}

#[test]
fn shortcuts_do_not_fire_while_typing_and_a_run_of_typing_is_one_step() {
    let mut driver = with_text("a");
    driver.click("Scene text");
    for (key, letter) in [(Key::Space, " "), (Key::K, "k"), (Key::F, "f")] {
        driver.harness.key_press(key);
        driver.send(Event::Text(letter.to_owned()));
    }
    assert_eq!(driver.text(), "a kf");
    assert!(!driver.preview().is_playing());
    driver.ctrl(Key::Z);
    assert_eq!(driver.text(), "a");
}

#[test]
fn right_to_left_text_runs_from_the_right_and_the_arrows_follow_the_screen() {
    let mut driver = with_text("<wave>שלום</> עולם");
    let field = driver.rect("Scene text");
    let end = caret_x(&driver);
    assert!(
        end > field.center().x,
        "a leading tag does not make the paragraph left-to-right"
    );
    driver.press(Key::ArrowRight);
    assert!(caret_x(&driver) > end);
    driver.press(Key::Backspace);
    assert_eq!(driver.text(), "<wave>שלום</> עום");
    driver.click_at(egui::pos2(field.left() + 20.0, field.top() + 12.0));
    let before = caret_x(&driver);
    driver.type_text("י");
    assert_eq!(driver.text(), "<wave>שלום</> עוםי");
    assert!(caret_x(&driver) < before);
}

#[test]
fn an_input_method_composes_at_the_caret_and_edits_only_on_commit() {
    let mut driver = with_text("a👩‍🚀b");
    driver.press(Key::ArrowLeft);
    let before = caret_x(&driver);
    driver.send(Event::Ime(ImeEvent::Preedit {
        text: "にほん".to_owned(),
        active_range_chars: None,
    }));
    driver.press(Key::Backspace);
    assert!(caret_x(&driver) > before);
    assert_eq!(driver.text(), "a👩‍🚀b");
    driver.send(Event::Ime(ImeEvent::Commit("日本".to_owned())));
    assert_eq!(driver.text(), "a👩‍🚀日本b");
    for _ in 0..3 {
        driver.press(Key::Backspace);
    }
    assert_eq!(driver.text(), "ab");
}

#[test]
fn a_tag_among_right_to_left_words_reads_from_left_to_right() {
    let mut driver = with_text("אב <b>ג</>");
    driver.ctrl(Key::Home);
    let mut visited = Vec::new();
    for _ in 0..10 {
        driver.press(Key::ArrowLeft);
        visited.push(driver.studio().selection.caret());
    }
    // Leftwards is onwards in the words, and backwards inside each tag.
    assert_eq!(visited, [2, 4, 5, 7, 6, 8, 10, 12, 11, 13]);
}

#[test]
fn a_one_line_field_runs_arabic_from_the_right() {
    let mut driver = Driver::open(r#"{ "scenes": [{ "text": "{name}", "arguments": { "name": "" } }] }"#);
    driver.click_through(&["Arguments section", "Value of name"]);
    let mut places = Vec::new();
    for word in ["باب", " قديم", " هنا"] {
        driver.type_text(word);
        places.push(caret_x(&driver));
    }
    assert!(places[0] > places[1] && places[1] > places[2], "{places:?}");
    driver.press(Key::ArrowRight);
    driver.press(Key::Backspace);
    driver.press(Key::Enter);
    assert_eq!(driver.project().scenes[0].arguments["name"], "باب قديم ها");
}
