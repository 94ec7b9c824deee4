//! Typing in a text where it stands on the canvas, and moving it or the view, all with the Text panel closed.

use std::fs;

use egui::{Event, ImeEvent, Key, Modifiers, PointerButton, Pos2, vec2};
use fastrand::Rng;
use serde_json::{Value, json};

use super::harness::Driver;
use super::item_gestures::LOGO;
use crate::editor::state::actions::writing;
use crate::editor::widgets::cell_rect;

impl Driver {
    /// The editor on one scene, with the Text panel closed.
    pub fn on_canvas_alone(scene: Value) -> Self {
        let font = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/faults/variable.ttf");
        let mut driver = Self::open(&json!({ "version": 2, "fonts": [font], "scenes": [scene] }).to_string());
        driver.click_through(&["View", "Show the Text panel"]);
        assert!(driver.controls(|label| label == "Scene text").is_empty());
        driver
    }

    /// A place on the screen in one of the main text's glyphs. `across` is 0 at its left edge and 1 at its right.
    pub fn in_glyph(&self, glyph: usize, across: f32) -> Pos2 {
        let cell = cell_rect(self.baked().layout.as_ref().unwrap().cells[glyph]);
        let place = cell.lerp_inside(vec2(across, 0.5));
        self.on_canvas(place.x, place.y)
    }

    pub fn double_click_glyph(&mut self, glyph: usize) {
        self.double_click_at(self.in_glyph(glyph, 0.4));
    }

    fn selected_letters(&self) -> String {
        writing::selected_letters(self.studio()).unwrap_or_default()
    }

    /// Where an input method is told that the caret is.
    fn caret_place(&self) -> Pos2 {
        self.harness.output().platform_output.ime.unwrap().cursor_rect.center()
    }

    fn hold_space(&mut self, pressed: bool) {
        self.send(Event::Key {
            key: Key::Space,
            physical_key: None,
            pressed,
            repeat: false,
            modifiers: Modifiers::NONE,
        });
    }
}

fn typing_in(text: &str) -> Driver {
    let mut driver = Driver::on_canvas_alone(json!({ "text": text }));
    driver.double_click_glyph(0);
    driver
}

#[test]
fn a_typo_is_mended_in_the_middle_of_an_arabic_line() {
    let mut driver = typing_in("البوابة <wave>القدسمة</> تفتح");
    let typo = 12;
    assert_eq!(driver.baked().motion.glyphs.text_of(typo), "س");
    // The place after a letter is at its left.
    let distance_from_left_edge = |driver: &Driver| (driver.caret_place().x - driver.in_glyph(typo, 0.0).x).abs();
    driver.click_at(driver.in_glyph(typo, 0.15));
    assert!(distance_from_left_edge(&driver) < 1.0);
    driver.press(Key::Backspace);
    driver.type_text("ي");
    assert_eq!(driver.text(), "البوابة <wave>القديمة</> تفتح");
    assert!(distance_from_left_edge(&driver) < 1.0);

    driver.press_with(Modifiers::SHIFT, Key::ArrowLeft);
    assert_eq!(driver.selected_letters(), "م", "leftwards is onwards");
    driver.press(Key::Escape);
    assert!(!driver.studio().typing.is_open());
    driver.ctrl(Key::Z);
    assert_eq!(driver.text(), "البوابة <wave>القدسمة</> تفتح");
}

#[test]
fn what_is_typed_is_never_a_tag_or_a_shortcut() {
    let mut driver = typing_in("Hello");
    assert_eq!(driver.selected_letters(), "Hello");
    for (key, letter) in [(Key::T, "t"), (Key::Space, " "), (Key::M, "m")] {
        driver.harness.key_press(key);
        driver.send(Event::Text(letter.to_owned()));
    }
    driver.type_text("<b>{x}");
    assert_eq!(driver.baked().plain_text(), "t m<b>{x}");
    assert!(driver.items().is_empty() && !driver.preview().is_playing());
    driver.assert_no_problems();
}

#[test]
fn a_text_that_is_emptied_or_ends_in_a_new_line_keeps_its_caret() {
    let mut driver = typing_in("Hello");
    driver.press(Key::Backspace);
    assert_eq!(driver.text(), "");
    driver.type_text("a");
    let on_first_line = driver.caret_place();
    driver.press(Key::Enter);
    assert!(driver.caret_place().y > on_first_line.y);
    driver.type_text("b");
    driver.press(Key::ArrowUp);
    driver.press(Key::Home);
    driver.type_text("c");
    assert_eq!(driver.text(), "ca\nb");
}

#[test]
fn a_drag_selects_letters_and_they_are_pasted_with_their_effects() {
    let mut driver = typing_in("one <wave>two</> three");
    driver.click_at(driver.in_glyph(0, 0.1));
    driver.drag(driver.in_glyph(4, 0.1), driver.in_glyph(6, 0.9));
    assert_eq!(driver.selected_letters(), "two");
    driver.send(Event::Cut);
    driver.press(Key::End);
    driver.send(Event::Paste("two".to_owned()));
    assert_eq!(driver.text(), "one  three<wave>two</>");
}

#[test]
fn an_input_method_composes_on_the_canvas_and_edits_only_on_commit() {
    let mut driver = typing_in("ab");
    driver.click_at(driver.in_glyph(1, 0.1));
    driver.send(Event::Ime(ImeEvent::Preedit {
        text: "にほん".to_owned(),
        active_range_chars: None,
    }));
    driver.settle();
    assert_eq!(driver.baked().plain_text(), "aにほんb");
    assert!(!driver.studio().document.is_unsaved());
    driver.send(Event::Ime(ImeEvent::Commit("日本".to_owned())));
    assert_eq!(driver.text(), "a日本b");
}

#[test]
fn the_arrows_cross_a_page_break_and_backspace_removes_it() {
    let mut driver = Driver::on_canvas_alone(json!({ "text": "ONE<page/>TWO" }));
    driver.press(Key::Home);
    driver.press(Key::Enter);
    assert_eq!(driver.selected_letters(), "ONE");
    driver.press(Key::End);
    driver.press(Key::ArrowRight);
    driver.type_text("x");
    assert_eq!(driver.text(), "ONE<page/>xTWO");
    driver.press(Key::Backspace);
    driver.press(Key::Backspace);
    assert_eq!(driver.text(), "ONETWO");
}

#[test]
fn a_text_that_is_only_an_argument_edits_the_argument() {
    let mut driver = Driver::on_canvas_alone(json!({ "text": "<wave>{name}</>", "arguments": { "name": "Ann" } }));
    driver.double_click_glyph(1);
    driver.press(Key::End);
    driver.type_text("a <3");
    assert_eq!(driver.text(), "<wave>{name}</>");
    assert_eq!(driver.project().scenes[0].arguments["name"], "Anna <3");
    assert_eq!(driver.baked().plain_text(), "Anna <3");
}

#[test]
fn an_item_is_typed_in_where_its_keys_have_put_it_and_a_click_outside_finishes() {
    let mut driver = Driver::on_canvas_alone(json!({ "items": [
        { "name": "title", "text": "Title", "box": [0, 0, 400, 100] },
        { "name": "note", "text": "Note", "box": [0, 400, 400, 100], "style": { "align": "left" },
          "keys": { "translation.x": [{ "t": 0, "v": 600 }] } },
    ] }));
    driver.double_click_at(driver.on_canvas(640.0, 450.0));
    driver.click_canvas(602.0, 450.0);
    assert!(driver.caret_place().distance(driver.on_canvas(600.0, 450.0)) < 1.0);
    driver.press(Key::Delete);
    driver.type_text("V");
    assert_eq!(driver.item("note").text.unwrap(), "Vote");
    driver.click_canvas(200.0, 50.0);
    assert!(!driver.studio().typing.is_open());
    assert_eq!(driver.selected_names(), ["title"]);
}

#[test]
fn an_image_file_is_put_at_the_caret_and_a_file_that_is_no_image_is_not() {
    let mut driver = typing_in("ab");
    fs::write(driver.path("logo.svg"), LOGO).unwrap();
    fs::write(driver.path("beat.png"), "no picture").unwrap();
    driver.click_at(driver.in_glyph(1, 0.1));
    driver.click_through(&["Insert", "Add an image file…"]);
    driver.give_path("logo.svg");
    driver.type_text("c");
    assert_eq!(driver.text(), r#"a<img src="logo"/>cb"#);
    assert_eq!(driver.baked().artwork.as_ref().unwrap().images.len(), 1);

    driver.click_through(&["Insert", "Add an image file…"]);
    driver.give_path("beat.png");
    assert!(driver.shows("beat.png cannot be used as an image"));
    assert_eq!(driver.text(), r#"a<img src="logo"/>cb"#);
}

#[test]
fn a_pause_is_inserted_by_name_and_timed_in_details() {
    let mut driver = typing_in("ab");
    driver.click_at(driver.in_glyph(1, 0.1));
    driver.click_through(&["Insert", "Pause"]);
    driver.fill("Pause seconds", "2");
    assert_eq!(driver.text(), "a<pause seconds=2/>b");
    driver.click("Remove this pause");
    assert_eq!(driver.text(), "ab");
}

#[test]
fn a_running_number_s_easing_is_picked_from_a_list() {
    let mut driver = typing_in("$");
    driver.click_through(&["Insert", "Running number", "Running number ease", "In sine"]);
    assert_eq!(driver.text(), "$<count to=12500 ease=in_sine/>");
    driver.click_through(&["Running number ease", "The usual"]);
    assert_eq!(driver.text(), "$<count to=12500/>");
}

#[test]
fn a_drag_moves_a_lone_text_in_one_step() {
    let mut driver = Driver::on_canvas_alone(json!({ "text": "Hello" }));
    let before = driver.project();
    let from = driver.in_glyph(0, 0.5);
    let to = from + vec2(-150.0, 90.0);
    driver.holding(Modifiers::COMMAND, |driver| driver.drag(from, to));
    assert!(driver.in_glyph(0, 0.5).distance(to) < 1.0);
    driver.ctrl(Key::Z);
    assert_eq!(driver.project(), before);
}

#[test]
fn space_and_the_middle_button_pan_and_only_a_tap_on_space_plays() {
    let mut driver = Driver::on_canvas_alone(json!({ "text": "Hello", "effects": ["wave"] }));
    let corner = driver.center("Resize canvas");
    let from = driver.in_glyph(2, 0.5);
    driver.hold_space(true);
    driver.drag(from, from - vec2(120.0, 60.0));
    driver.hold_space(false);
    let after_space = driver.center("Resize canvas");
    assert!(after_space.x < corner.x - 80.0 && after_space.y < corner.y - 40.0);

    driver.move_to(from);
    driver.button_down(from, PointerButton::Middle);
    for step in [20.0, 40.0, 60.0] {
        driver.move_to(from - vec2(step, 0.0));
    }
    driver.button_up(from - vec2(60.0, 0.0), PointerButton::Middle);
    assert!(driver.center("Resize canvas").x < after_space.x - 30.0);
    assert!(!driver.studio().document.is_unsaved() && !driver.preview().is_playing());
    driver.press(Key::Space);
    assert!(driver.preview().is_playing());
}

/// One key, click, drag or piece of text.
fn type_at_random(driver: &mut Driver, random: &mut Rng) {
    use Key::*;
    let keys = [
        ArrowLeft, ArrowRight, ArrowUp, ArrowDown, Home, End, PageUp, PageDown, Backspace, Delete, Enter,
    ];
    let modifiers = [Modifiers::NONE, Modifiers::NONE, Modifiers::SHIFT, Modifiers::ALT];
    let piece = random
        .choice(["a", " ", "שלום", "\u{301}", "👩‍🚀", "<", "{name}", "x\ny"])
        .unwrap();
    let [from, to] = [(); 2].map(|()| driver.on_canvas(400.0 + 480.0 * random.f32(), 260.0 + 200.0 * random.f32()));
    match random.u8(..12) {
        0..=4 => {
            let key = random.choice(keys).unwrap();
            driver
                .harness
                .key_press_modifiers(random.choice(modifiers).unwrap(), key);
        }
        5 => driver
            .harness
            .key_press_modifiers(Modifiers::COMMAND, random.choice([Z, Y, B, A]).unwrap()),
        6 | 7 => driver.harness.event(Event::Text(piece.to_owned())),
        8 => driver.harness.event(Event::Ime(ImeEvent::Preedit {
            text: random.choice([piece, "", ""]).unwrap().to_owned(),
            active_range_chars: None,
        })),
        9 => driver.harness.event(Event::Ime(ImeEvent::Commit(piece.to_owned()))),
        10 => driver.click_at(from),
        _ => driver.drag(from, to),
    }
    driver.harness.step();
}

#[test]
fn random_typing_in_pages_arguments_and_paths_can_all_be_undone() {
    let text = "One <wave>{name}</><page/>\n<ruby=よみ>漢字</> אב <count to=1250/><wait/>x<page/>";
    let scenes = [
        json!({ "text": text, "arguments": { "name": "Ann" } }),
        json!({ "text": "{name}", "arguments": { "name": "Ann" } }),
        json!({ "text": text, "markup": false, "style": { "path": { "arc": 90 } } }),
        json!({ "text": text, "style": { "size": 300, "overflow": "page", "case": "upper" } }),
        json!({ "items": [{ "text": text, "start": 1, "effects": ["fade_in"] }, { "text": text }] }),
    ];
    let mut random = Rng::with_seed(1);
    let step_count = 60;
    for scene in scenes {
        let mut driver = Driver::on_canvas_alone(scene);
        let before = driver.project();
        for _ in 0..step_count {
            if !driver.studio().typing.is_open() {
                // A drag may have selected both items.
                driver.click_canvas(640.0, 360.0);
                driver.press(Key::Enter);
                assert!(driver.studio().typing.is_open());
            }
            type_at_random(&mut driver, &mut random);
        }
        assert_ne!(driver.project(), before);
        for _ in 0..step_count {
            driver.harness.key_press_modifiers(Modifiers::COMMAND, Key::Z);
            driver.harness.step();
        }
        assert_eq!(driver.project().to_text(), before.to_text());
    }
}
