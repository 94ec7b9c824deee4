//! Previews under the pointer, the gallery's search and ticks, and the way from the welcome view to a GIF.

use std::fs;
use std::sync::Arc;

use egui::accesskit::Toggled;
use egui::{Key, Rect, vec2};
use egui_kittest::kittest::NodeT;
use serde_json::json;

use super::harness::Driver;
use crate::project::looks;
use crate::runtime::{Baked, Channel};

impl Driver {
    pub fn hover(&mut self, label: &str) {
        self.scroll_to(label);
        self.move_to(self.center(label));
        self.settle();
    }

    pub fn is_ticked(&self, label: &'static str) -> bool {
        let card = self.controls(move |known| known == label).pop().unwrap();
        card.accesskit_node().toggled() == Some(Toggled::True)
    }

    /// The names of the gallery's cards, and where they are.
    pub fn cards(&self) -> Vec<(String, Rect)> {
        let is_card = |label: &str| {
            [" preset", " look", " kept effect"]
                .iter()
                .any(|sort| label.ends_with(sort))
        };
        let mut cards = self.controls(is_card);
        cards.retain(|card| card.accesskit_node().toggled().is_some());
        let named = cards
            .iter()
            .map(|card| (card.accesskit_node().label().unwrap(), card.rect()));
        named.collect()
    }

    pub fn card_names(&self) -> Vec<String> {
        self.cards().into_iter().map(|(name, _)| name).collect()
    }

    /// What the viewport shows in place of the project.
    pub fn tried(&self) -> &Baked {
        &self.studio().trial.shown().expect("nothing is previewed").baked
    }

    /// Runs the preview for some seconds, and gives the least and the greatest value that it shows for each glyph.
    fn tried_ranges(&mut self, seconds: usize, channel: Channel) -> Vec<(f32, f32)> {
        let mut ranges = vec![(f32::MAX, f32::MIN); self.tried().glyph_count()];
        for _ in 0..seconds * 60 {
            self.harness.step();
            let frame = self.studio().trial.shown().unwrap().frame(&self.harness.ctx);
            for glyph in frame.glyphs() {
                let value = frame.glyph(glyph).get(channel);
                ranges[glyph] = (ranges[glyph].0.min(value), ranges[glyph].1.max(value));
            }
        }
        ranges
    }
}

fn was_whole_and_gone(&(least, most): &(f32, f32)) -> bool {
    least < 0.05 && most > 0.95
}

#[test]
fn a_preview_shows_in_the_viewport_changes_nothing_and_ends_when_the_pointer_leaves() {
    let mut driver = Driver::on_canvas_alone(json!({ "text": "Mine", "effects": ["fade_in"] }));
    driver.fill("Playhead", "0.2");
    driver.click("Looks");
    let project = driver.project();
    let picture = driver.viewport_picture();
    let bakes = driver.preview().bake_count();
    for (tab, card) in [("Looks", "Gold look"), ("Out", "Scatter preset")] {
        driver.click(tab);
        driver.hover(card);
        driver.harness.run_steps(90);
        assert_eq!(driver.tried().plain_text(), "Mine");
        assert!(driver.viewport_picture() != picture, "{card}");
    }
    driver.hover("Undo");
    assert!(driver.studio().trial.shown().is_none() && driver.viewport_picture() == picture);
    let document = &driver.studio().document;
    assert!(Arc::ptr_eq(&driver.project(), &project));
    assert!(!document.is_unsaved() && document.history().undo_label().is_none());
    assert_eq!((driver.preview().time(), driver.preview().bake_count()), (0.2, bakes));
    let copies = fs::read_dir(driver.path("recovery")).into_iter().flatten().flatten();
    assert!(
        !copies
            .map(|copy| copy.path())
            .any(|path| path.extension() == Some("json".as_ref()))
    );
}

#[test]
fn a_preview_is_what_the_click_then_gives() {
    for selects_word in [false, true] {
        for (tab, card) in [
            ("In", "Pop in preset"),
            ("Out", "Fall out preset"),
            ("Looks", "Neon look"),
        ] {
            let scene =
                json!({ "text": "One <slide_in>big</> word", "effects": ["fade_in"], "style": { "color": "red" } });
            let mut driver = Driver::on_canvas_alone(scene);
            if selects_word {
                driver.double_click_glyph(5);
                driver.double_click_glyph(5);
            }
            driver.click(tab);
            driver.hover(card);
            let tried = driver.tried().to_json();
            assert!(tried != driver.baked().to_json(), "{card}");
            driver.click(card);
            assert!(
                driver.studio().trial.shown().is_none(),
                "the real thing shows after a click"
            );
            assert!(tried == driver.baked().to_json(), "{card}, {selects_word}");
            assert_eq!(driver.text() != "One <slide_in>big</> word", selects_word);
        }
    }
}

#[test]
fn a_presets_preview_plays_its_own_part_however_late_that_is() {
    let items = json!([{ "text": "Early", "end": 1 }, { "name": "late", "text": "Late", "start": 20 }]);
    let mut driver = Driver::on_canvas_alone(json!({ "text": "AB", "hold": 30 }));
    driver.click("Out");
    driver.hover("Fade out preset");
    assert!(driver.tried_ranges(2, Channel::Opacity).iter().all(was_whole_and_gone));

    let mut driver = Driver::on_canvas_alone(json!({ "items": items }));
    driver.studio_mut().selection.select_items([1]);
    driver.hover("Fade in preset");
    for _ in 0..100 {
        driver.harness.step();
        let time = driver.studio().trial.shown().unwrap().time(&driver.harness.ctx);
        assert!((20.0..21.0).contains(&time), "{time}");
    }
}

#[test]
fn a_preview_plays_on_the_selected_letters_of_a_later_page() {
    let mut driver = Driver::open(r#"{ "scenes": [{ "text": "a<page/>b c", "hold": 20, "effects": ["fade_out"] }] }"#);
    driver.studio_mut().selection.select_text(10..11);
    driver.click("Loop");
    driver.hover("Wave preset");
    let ranges = driver.tried_ranges(1, Channel::TranslationY);
    let moves: Vec<bool> = ranges.iter().map(|(least, most)| least < most).collect();
    assert_eq!(moves, [false, false, false, true]);
}

#[test]
fn a_key_puts_the_preview_away() {
    let mut driver = Driver::on_canvas_alone(json!({ "text": "AB", "effects": ["wave"] }));
    driver.hover("Fade in preset");
    driver.press(Key::Space);
    assert!(driver.preview().is_playing() && driver.studio().trial.shown().is_none());
    driver.hover("Typewriter preset");
    assert_eq!(driver.studio().trial.shown().unwrap().title, "Typewriter");
}

#[test]
fn an_editor_that_is_left_with_the_pointer_on_a_card_asks_for_no_frames() {
    let mut driver = Driver::on_canvas_alone(json!({ "text": "AB" }));
    for (tab, card) in [("Loop", "Wave preset"), ("Looks", "Gold look")] {
        driver.click(tab);
        driver.hover(card);
        driver.harness.input_mut().time = Some(driver.harness.ctx.time() + 13.0);
        driver.harness.step();
        driver.harness.input_mut().time = None;
        // The thumbnails wake the window once, when they are baked.
        driver.wait_until("rest", |driver| !driver.harness.ctx.has_requested_repaint());
        assert!(driver.studio().trial.shown().is_some());
    }
}

#[test]
fn the_search_finds_names_and_descriptions_in_every_tab() {
    let mut driver = Driver::on_canvas_alone(json!({ "text": "AB" }));
    let in_first_tab = driver.card_names();
    driver.fill("Search the gallery", "GLITCH");
    assert_eq!(driver.card_names()[..2], ["Glitch preset", "Glitch look"]);
    driver.fill("Search the gallery", "metal shadow");
    assert_eq!(driver.card_names(), ["Gold look", "Silver look"]);
    driver.fill("Search the gallery", "kick struck");
    driver.click("Typewriter preset");
    assert_eq!(driver.project().scenes[0].effects[0].0.blueprint, "typewriter");
    driver.fill("Search the gallery", "zebra");
    assert!(driver.cards().is_empty() && driver.shows("No effect or look has those words"));
    driver.click("Clear the search");
    assert_eq!(driver.card_names(), in_first_tab);
    assert!(looks::all().keys().all(|name| !looks::description(name).is_empty()));
}

#[test]
fn eight_whole_cards_are_in_sight_at_each_usual_size() {
    let mut driver = Driver::on_canvas_alone(json!({ "text": "AB" }));
    for size in [
        [1280, 720],
        [1366, 768],
        [1440, 860],
        [1536, 864],
        [1600, 900],
        [1920, 1080],
    ] {
        driver.harness.set_size(vec2(size[0] as f32, size[1] as f32));
        for mode in ["Designer", "Graph"] {
            driver.settle();
            driver.click_through(&[mode, "Presets panel"]);
            let gallery = driver.rect("Gallery");
            let cards = driver.cards();
            let in_sight = cards.iter().filter(|(_, card)| gallery.contains_rect(*card)).count();
            assert!(in_sight >= 8, "{in_sight} at {size:?} in {mode}");
            assert!(driver.harness.ctx.content_rect().contains_rect(gallery));
        }
    }
}

#[test]
fn the_ticks_follow_the_selection_and_a_click_takes_a_ticked_one_off() {
    let text = "<look=gold><pop_in>One</></> two";
    let mut driver =
        Driver::on_canvas_alone(json!({ "text": text, "effects": ["fade_in"], "style": { "look": "ice" } }));
    let ticks = |driver: &mut Driver| {
        driver.click("In");
        let effects = ["Fade in preset", "Pop in preset"].map(|card| driver.is_ticked(card));
        driver.click("Looks");
        [effects, ["Ice look", "Gold look"].map(|card| driver.is_ticked(card))]
    };
    assert_eq!(ticks(&mut driver), [[true, false]; 2]);
    driver.double_click_glyph(1);
    assert_eq!(ticks(&mut driver), [[false, false]; 2], "only some letters have them");
    driver.double_click_glyph(1);
    assert_eq!(ticks(&mut driver), [[false, true]; 2]);
    driver.click_through(&["Gold look", "In", "Pop in preset"]);
    assert_eq!(driver.text(), "One two");
}

#[test]
fn own_words_become_a_gif_with_a_look_an_in_and_an_out_in_seven_clicks() {
    let mut driver = Driver::welcome();
    driver.studio_mut().settings.hides_text_panel = true;
    driver.type_text("I <3 {you}");
    // These scroll to nothing: each control is in sight.
    for control in [
        "Start in Gold",
        "Pop in preset",
        "Out",
        "Fade out preset",
        "Export",
        "Export",
    ] {
        driver.tap(control);
    }
    driver.wait_until("the export", |driver| !driver.studio().export.is_running());
    driver.tap("Done");
    assert_eq!(driver.click_count, 7);
    assert!(driver.controls(|label| label == "Scene text").is_empty());
    assert_eq!(driver.baked().plain_text(), "I <3 {you}");
    driver.assert_no_problems();

    let mut options = gif::DecodeOptions::new();
    options.set_color_output(gif::ColorOutput::RGBA);
    let file = fs::File::open(driver.path("Untitled.gif")).unwrap();
    let is_gold = |pixel: &&[u8]| pixel[3] > 0 && pixel[0] > 200 && pixel[1] > 140 && pixel[2] < 110;
    let frames = options.read_info(file).unwrap().into_iter().map(Result::unwrap);
    let gold: Vec<usize> = frames
        .map(|frame| frame.buffer.chunks(4).filter(is_gold).count())
        .collect();
    assert!(gold[0] == 0 && gold[gold.len() - 1] == 0, "{gold:?}");
    assert!(gold.iter().any(|pixels| *pixels > 1000), "{gold:?}");
}

#[test]
fn enter_starts_the_words_plain_and_they_count_as_unsaved() {
    let mut driver = Driver::welcome();
    driver.press(Key::Enter);
    assert!(driver.studio().workspace.shows_welcome());
    driver.fill("Your words", "Hi");
    assert_eq!((&*driver.text(), &driver.project().scenes[0].style.look), ("Hi", &None));
    assert!(driver.studio().document.is_unsaved());
}
