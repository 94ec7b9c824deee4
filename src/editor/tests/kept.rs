//! The user's own blueprints and looks in the gallery.

use std::fs;
use std::path::{Path, PathBuf};

use egui::{Key, Modifiers};
use serde_json::{Value, json};

use super::harness::{Driver, FILE};
use crate::project::field::Field;
use crate::runtime::Channel;

const KEY: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/projects/images/key.png");
const PLAIN: &str = r#"{ "scenes": [{ "text": "One two" }] }"#;

fn with_blueprint(name: &str, height: f64) -> Value {
    let keys = json!([{ "t": 0, "v": height }, { "t": 1, "v": 0 }]);
    let blueprint = json!({ "animations": [{ "name": "a", "channels": { "translation.y": keys } }] });
    json!({ "blueprints": { name: blueprint }, "scenes": [{ "text": "One two" }] })
}

impl Driver {
    /// Another run of the editor with the same settings, on a project of this text.
    fn again_on(self, project: &str) -> Self {
        fs::write(self.path(FILE), project).unwrap();
        Self::start(self.folder.clone(), Some(FILE))
    }

    fn keep(&mut self, row: &str) {
        self.right_click_at(self.center(row));
        self.click("Keep in the gallery");
    }

    fn keep_look_as(&mut self, title: &str) {
        self.click("Keep this text's look in the gallery");
        self.type_text(title);
        self.press(Key::Enter);
    }

    fn kept_files(&self) -> Vec<PathBuf> {
        let listing = fs::read_dir(self.path("gallery")).unwrap();
        listing.map(|entry| entry.unwrap().path()).collect()
    }

    fn copy_in_examples(&self) {
        fs::create_dir(self.path("gallery")).unwrap();
        let examples = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/formats/v2/gallery");
        for name in ["blueprint.kinetype.json", "look.kinetype.json"] {
            fs::copy(examples.join(name), self.path("gallery").join(name)).unwrap();
        }
    }
}

#[test]
fn an_effect_is_keyed_given_a_stagger_slider_kept_and_used_in_a_new_project() {
    let mut driver = Driver::welcome();
    driver.studio_mut().settings.hides_text_panel = true;
    driver.click_through(&["New project", "New blueprint", "Start empty", "Add track", "Position Y"]);
    driver.fill("Position Y value", "-80");
    driver.fill("Playhead", "0.5");
    driver.fill("Position Y value", "0");
    driver.click_through(&["Graph", "Make editable"]);
    driver.press_with(Modifiers::SHIFT, Key::A);
    driver.type_text("stagger");
    driver.press(Key::Enter);
    driver.click("Tidy the layout");
    let wire = driver
        .center("layer_1 out pin")
        .lerp(driver.center("stack layers pin"), 0.5);
    driver.drag(driver.center("stagger node"), wire);
    driver.click("Tidy the layout");

    let clicks_before = driver.click_count;
    driver.right_click_at(driver.center("stagger step"));
    driver.tap("Expose as slider");
    assert_eq!(driver.click_count - clicks_before, 2);

    driver.keep("my_effect");
    driver.ctrl(Key::N);
    driver.click("Don't save");
    assert!(driver.project().blueprints.is_empty());
    driver.click("my_effect kept effect");
    driver.fill("Stagger", "0.2");
    assert_eq!(driver.values_at(0.5, Channel::TranslationY)[0], 0.0);
    assert_eq!(driver.values_at(0.6, Channel::TranslationY)[3], -80.0);
    assert!(driver.controls(|label| label == "Scene text").is_empty());
    driver.assert_no_problems();

    driver.ctrl(Key::S);
    driver.give_path("new");
    fs::remove_dir_all(driver.path("gallery")).unwrap();
    let alone = Driver::start(driver.folder.clone(), Some("new.kinetype.json"));
    assert_eq!(alone.values_at(0.6, Channel::TranslationY)[3], -80.0);
    alone.assert_no_problems();
}

#[test]
fn the_stored_examples_are_previewed_applied_ticked_and_undone_in_one_step() {
    let driver = Driver::open(PLAIN);
    driver.copy_in_examples();
    let mut driver = driver.again_on(PLAIN);
    let before = driver.project();
    driver.click("Once");
    driver.hover("my_effect kept effect");
    assert!(driver.tried().duration() > 0.5 && driver.project() == before);
    driver.click("my_effect kept effect");
    assert_eq!(driver.values_at(0.0, Channel::TranslationY)[0], -140.1);
    assert!(driver.is_ticked("my_effect kept effect"));
    driver.ctrl(Key::Z);
    assert_eq!(driver.project(), before);

    driver.select_word(4);
    driver.fill("Search the gallery", "pink!");
    driver.click("Hot pink! kept look");
    assert_eq!(driver.text(), "One <look=Hot_pink>two</>");
    assert_eq!(driver.project().styles["Hot_pink"].write()["color"], "#8273ff");
    driver.click("Hot pink! kept look");
    assert_eq!(driver.text(), "One two");
}

#[test]
fn a_texts_look_is_kept_whole_and_looks_the_same_in_another_project() {
    let style = json!({ "look": "gold", "size": 90, "align": "left", "outline": { "color": "blue" } });
    let project = json!({ "style": { "italic": true }, "scenes": [{ "text": "One two", "style": style }] });
    let mut driver = Driver::open(&project.to_string());
    let paints = driver.baked().artwork.clone().unwrap().paints.clone();
    driver.keep_look_as("gold");
    assert!(!driver.studio().document.is_unsaved());

    let other = json!({ "style": { "size": 90 }, "scenes": [{ "text": "One two" }] });
    let mut driver = driver.again_on(&other.to_string());
    driver.click_through(&["Looks", "gold kept look"]);
    assert_eq!(driver.baked().artwork.as_ref().unwrap().paints, paints);
    let look = &driver.project().styles["gold_2"];
    assert_eq!((look.italic, look.size, look.align), (Some(true), None, None));
    assert!(driver.is_ticked("gold kept look") && !driver.is_ticked("Gold look"));
}

#[test]
fn a_title_stays_text_and_is_never_part_of_a_path() {
    let mut driver = Driver::open(PLAIN);
    let titles = ["../outside", "a/b\\c:<b>", "日本", "CON"];
    for (index, title) in titles.iter().enumerate() {
        driver.fill("Colour", &format!("#00000{index}"));
        driver.keep_look_as(title);
    }
    let is_numbered = |file: &PathBuf| {
        let name = file.file_name().unwrap().to_str().unwrap();
        let stem = name.strip_suffix(".kinetype.json").unwrap();
        stem.chars().all(|letter| letter.is_ascii_digit() || letter == '-')
    };
    assert_eq!(driver.kept_files().iter().filter(|file| is_numbered(file)).count(), 4);
    let mut driver = driver.again_on(PLAIN);
    driver.click("Looks");
    driver.select_word(4);
    for title in titles {
        driver.click(&format!("{title} kept look"));
        driver.assert_no_problems();
    }
    let names: Vec<String> = driver.project().styles.keys().cloned().collect();
    assert_eq!(names, ["outside", "a_b_c_b", "my_look", "CON"]);
}

#[test]
fn names_that_clash_lose_nothing_in_the_gallery_or_in_the_project() {
    let mut driver = Driver::open(&with_blueprint("drop", 10.0).to_string());
    driver.keep("drop");
    driver.keep("drop");
    assert_eq!(driver.message(), "The gallery has this already, as \"drop\"");
    let mut driver = driver.again_on(&with_blueprint("drop", 20.0).to_string());
    driver.keep("drop");
    assert_eq!(driver.card_names()[..2], ["drop_2 kept effect", "drop kept effect"]);

    let mut driver = driver.again_on(&with_blueprint("drop", 30.0).to_string());
    driver.click("Once");
    for (card, height) in [
        ("drop kept effect", 10.0),
        ("drop_2 kept effect", 20.0),
        ("drop kept effect", 10.0),
    ] {
        driver.click(card);
        assert_eq!(driver.values_at(0.0, Channel::TranslationY)[0], height);
        driver.click(card);
    }
    let project = driver.project();
    let first_key = |slot: &crate::project::BlueprintSlot| {
        slot.blueprint.animations[0].channels.tracks[&Channel::TranslationY][0].v
    };
    assert_eq!(
        project.blueprints.values().map(first_key).collect::<Vec<_>>(),
        [30.0, 10.0, 20.0]
    );
}

#[test]
fn removing_asks_first_and_leaves_the_projects_copy() {
    let mut driver = Driver::open(&with_blueprint("drop", 10.0).to_string());
    driver.keep("drop");
    for (answer, left) in [("Keep it", 1), ("Remove", 0)] {
        driver.right_click_at(driver.center("drop kept effect"));
        driver.click_through(&["Remove from the gallery", answer]);
        assert_eq!(driver.kept_files().len(), left);
    }
    assert!(!driver.shows("drop kept effect") && driver.project().blueprints.len() == 1);
}

#[test]
fn a_damaged_file_is_named_and_left_and_spoils_nothing_else() {
    let driver = Driver::open(PLAIN);
    driver.copy_in_examples();
    let damaged = [
        ("cut.json", "{ \"scenes\": [{"),
        ("bare.json", "{ \"scenes\": [] }"),
        ("new.json", "{ \"version\": 99 }"),
    ];
    for (name, text) in damaged {
        fs::write(driver.path("gallery").join(name), text).unwrap();
    }
    let mut driver = driver.again_on(PLAIN);
    assert!(driver.message().starts_with("The gallery cannot read 3 files"));
    driver.click("Part of your gallery cannot be read");
    assert!(damaged.iter().all(|(name, _)| driver.shows(name)) && driver.shows("update Kinetype"));
    driver.click_through(&["OK", "Looks", "Hot pink! kept look"]);
    driver.assert_no_problems();
    driver.keep_look_as("Another");
    assert_eq!(driver.kept_files().len(), 6);
    assert_eq!(driver.read("gallery/cut.json"), damaged[0].1);
}

#[test]
fn a_gallery_that_cannot_be_written_says_so() {
    let mut driver = Driver::open(PLAIN);
    fs::write(driver.path("gallery"), "in the way").unwrap();
    driver.keep_look_as("Mine");
    assert!(driver.shows("It cannot be kept in the gallery"));
    assert_eq!(driver.read("gallery"), "in the way");
}

#[test]
fn a_look_links_to_its_font_and_image_and_does_without_them_once_they_are_gone() {
    let driver = Driver::open(PLAIN);
    let font = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/faults/variable.ttf");
    fs::copy(font, driver.path("mine.ttf")).unwrap();
    fs::copy(KEY, driver.path("tile.png")).unwrap();
    let styles = json!({ "tiled": { "font": "Varying", "fill": { "image": "tile" } } });
    // Tests that are built for Windows on another system get a path with no drive.
    let key = std::path::absolute(KEY).unwrap();
    let images = json!({ "tile": "tile.png", "unused": key });
    let project = json!({ "fonts": ["mine.ttf"], "images": images, "styles": styles, "scenes": [{ "text": "I" }] });
    let mut driver = driver.again_on(&project.to_string());
    driver.click_through(&["tiled", "Keep this style in the gallery"]);
    assert!(driver.message().contains("links to mine.ttf and tile.png"));

    let other = json!({ "images": { "tile": key }, "scenes": [{ "text": "I" }] }).to_string();
    let mut driver = driver.again_on(&other);
    driver.click_through(&["Looks", "tiled kept look"]);
    assert!(driver.message().contains("links to mine.ttf and tile.png"));
    let written = driver.project().write();
    assert_eq!(written["fonts"], json!(["mine.ttf"]));
    assert_eq!(written["images"], json!({ "tile": key, "tile_2": "tile.png" }));
    assert_eq!(written["styles"]["tiled"]["fill"], json!({ "image": "tile_2" }));
    assert!(driver.is_ticked("tiled kept look"));
    driver.assert_no_problems();
    driver.ctrl(Key::Z);

    for name in ["mine.ttf", "tile.png"] {
        fs::remove_file(driver.path(name)).unwrap();
    }
    let mut driver = driver.again_on(&other);
    driver.click_through(&["Looks", "tiled kept look"]);
    assert!(driver.message().contains("tile.png, which cannot be found"));
    assert!(driver.project().fonts.is_empty() && driver.project().images.len() == 1);
    driver.assert_no_problems();
}
