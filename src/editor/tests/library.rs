//! Presets, entries, variables and blueprints.

use egui::{Key, vec2};
use serde_json::json;

use super::harness::Driver;
use crate::editor::state::actions::writing;
use crate::project::VariableType;
use crate::project::edits::effects::stage_of;
use crate::runtime::{Channel, Choice, Stage};

const SWELL: &str = r#"{
  "blueprints": { "swell": {
    "variables": { "height": { "type": "float", "default": 1, "min": 0, "max": 50 } },
    "animations": [{ "name": "rise", "channels": { "translation.y": [{ "t": 0, "v": 0 }, { "t": 1, "v": -1 }] } }],
    "graph": {
      "rise": { "type": "layer", "animation": "rise" },
      "height": { "type": "variable", "name": "height" },
      "tall": { "type": "tweak", "in": { "from": "rise" }, "property": "translation", "value": { "from": "height" } },
      "out": { "type": "bake", "in": { "from": "tall" } } } } },
  "scenes": [{ "text": "one two" }]
}"#;

fn heights(driver: &Driver) -> Vec<f32> {
    let drops = driver.values_at(1.0, Channel::TranslationY);
    drops.iter().map(|drop| -drop).collect()
}

#[test]
fn a_new_user_types_a_title_clicks_three_presets_and_plays() {
    let mut driver = Driver::welcome();
    driver.click_through(&["New project", "Scene text"]);
    driver.ctrl(Key::A);
    driver.type_text("You win");
    driver.click_through(&[
        "Fade in preset",
        "Drop in preset",
        "Loop",
        "Wave preset",
        "Out",
        "Fade out preset",
    ]);
    let scene = &driver.project().scenes[0];
    let effects: Vec<&str> = scene.effects.iter().map(|effect| &*effect.0.blueprint).collect();
    assert_eq!(scene.text, "You win");
    assert_eq!(effects, vec!["drop_in", "wave", "fade_out"]);
    assert_eq!(driver.values(Channel::Opacity), [1.0; 7], "the text rests in sight");
    driver.press(Key::Space);
    let preview = driver.preview();
    assert!(preview.is_playing());
    assert!(preview.time() > 0.0);
    assert_eq!(driver.values(Channel::Opacity)[6], 0.0);
}

#[test]
fn two_entries_with_different_heights_tag_two_words() {
    let mut driver = Driver::open(SWELL);
    for (name, height, clusters) in [("high", "30", 4), ("low", "10", 0)] {
        driver.click_through(&["New entry", "swell"]);
        driver.fill("Name", name);
        driver.fill("Height", height);
        driver.select_word(clusters);
        driver.click_through(&["Effect on words", name]);
    }
    let project = driver.project();
    assert_eq!(project.scenes[0].text, "<low>one</> <high>two</>");
    assert_eq!(project.entries["high"].overrides["height"], json!(30));
    assert_eq!(heights(&driver), [10.0, 10.0, 10.0, 0.0, 30.0, 30.0, 30.0]);
    driver.click_through(&["low", "Reset height"]);
    assert!(driver.project().entries["low"].overrides.is_empty());
    assert_eq!(heights(&driver)[0], 1.0);
}

#[test]
fn renaming_an_entry_changes_its_tags_and_deleting_it_says_where_it_is_used() {
    let mut driver = Driver::open(
        r#"{ "entries": { "angry": { "blueprint": "shake" } },
             "scenes": [{ "name": "one", "text": "<angry>angry</angry> <anim id=\"angry\">you</>" }] }"#,
    );
    driver.click("angry");
    driver.fill("Name", "b");
    assert!(driver.message().contains("taken"));
    driver.fill("Name", "very cross");
    assert_eq!(
        driver.project().scenes[0].text,
        "<very_cross>angry</very_cross> <anim id=\"very_cross\">you</>"
    );
    assert!(driver.shows("<very_cross>angry"));
    assert!(driver.shows("No problems"));
    driver.click("Delete this entry");
    assert!(driver.shows("is in use"));
    assert!(driver.shows("•  the text of \"one\""));
    driver.click("Keep it");
    assert_eq!(driver.project().entries.len(), 1);
}

#[test]
fn a_fast_slider_drag_bakes_once_in_three_frames_and_ends_on_the_last_value() {
    let mut driver = Driver::open(&SWELL.replace("\"one two\"", "\"one two\", \"effects\": [\"swell\"]"));
    let rail = driver.rect("Height slider");
    let bakes = driver.preview().bake_count();
    driver.move_to(rail.left_center() + vec2(10.0, 0.0));
    driver.button_down(rail.left_center() + vec2(10.0, 0.0), egui::PointerButton::Primary);
    for step in 1..=30 {
        driver.move_to(rail.left_center() + vec2(10.0 + 3.0 * step as f32, 0.0));
    }
    driver.button_up(rail.left_center() + vec2(100.0, 0.0), egui::PointerButton::Primary);
    driver.settle();
    let last = driver.project().scenes[0].effects[0].0.overrides["height"]
        .as_f64()
        .unwrap();
    let baked = driver.preview().bake_count() - bakes;
    assert!((5..=12).contains(&baked), "{baked} bakes");
    assert!(last > 10.0);
    assert!((f64::from(heights(&driver)[0]) - last).abs() < 1e-4);
    driver.ctrl(Key::Z);
    assert!(!driver.studio().document.is_unsaved(), "the drag was one step");
}

#[test]
fn a_preset_is_read_only_until_it_is_copied() {
    let mut driver = Driver::open(r#"{ "scenes": [{ "text": "one two" }] }"#);
    driver.select_word(4);
    driver.click_through(&["Pop in preset", "Fade in preset"]);
    assert_eq!(driver.project().scenes[0].text, "one <fade_in>two</>");
    driver.right_click_at(driver.center("Fade in preset"));
    driver.click("Open its graph");
    driver.fill("speed default", "3");
    assert!(driver.project().blueprints.is_empty());
    driver.click("Copy to project");
    driver.fill("speed default", "3");
    assert_eq!(
        driver.project().blueprints["fade_in"].blueprint.variables["speed"].default,
        Some(json!(3))
    );
    assert!(driver.shows("hides the preset"));
}

#[test]
fn each_new_blueprint_works_and_takes_variables_of_every_type() {
    let mut driver = Driver::open(r#"{ "scenes": [{ "text": "one" }] }"#);
    for start in ["Start from an in", "Start from a loop", "Start from an out"] {
        driver.click_through(&["New blueprint", start]);
    }
    let stages: Vec<Stage> = driver
        .project()
        .blueprints
        .values()
        .map(|slot| stage_of(&slot.blueprint))
        .collect();
    assert_eq!(stages, vec![Stage::Intro, Stage::Default, Stage::Outro]);
    assert_eq!(driver.project().scenes[0].effects.len(), 3);
    driver.click("Graph");
    for kind in ["Number", "Whole number", "Switch", "Point", "3D point", "Colour"] {
        driver.click_through(&["Add variable", kind]);
    }
    driver.fill("amount_6 default", "#ff0000");
    let variables = &driver.project().blueprints["my_out"].blueprint.variables;
    assert_eq!(
        variables
            .values()
            .skip(1)
            .map(|variable| variable.kind)
            .collect::<Vec<_>>(),
        VariableType::ALL
    );
    assert_eq!(variables["amount_6"].default, Some(json!("#ff0000")));
    assert!(driver.shows("No problems"));
}

#[test]
fn a_blueprint_is_saved_to_its_own_file_and_linked_from_another_project() {
    let mut driver = Driver::open(SWELL);
    let original = driver.project().blueprints["swell"].blueprint.clone();
    driver.click_through(&["swell", "Save to its own file…"]);
    driver.give_path("house");
    driver.fill("height default", "7");
    driver.ctrl(Key::S);
    assert!(
        driver
            .project()
            .to_text()
            .contains("\"swell\": \"house.blueprint.json\"")
    );
    driver.ctrl(Key::N);
    driver.click_through(&["New blueprint", "Link a blueprint file…"]);
    driver.give_path("house.blueprint.json");
    let linked = &driver.project().blueprints["house"].blueprint;
    assert_eq!(&linked.graph, &original.graph);
    assert_eq!(&linked.variables["height"].default, &Some(json!(7)));

    let file = driver.path("house.blueprint.json");
    let changed = driver
        .read("house.blueprint.json")
        .replace("\"default\": 7", "\"default\": 9");
    std::fs::write(file, changed).unwrap();
    driver.wait_until("the reload", |driver| {
        driver.project().blueprints["house"].blueprint.variables["height"].default == Some(json!(9))
    });
}

#[test]
fn a_preset_on_words_has_sliders_that_write_its_tag() {
    let mut driver = Driver::open(r#"{ "scenes": [{ "text": "<anim id='wave' value=2 start=1>one</> two" }] }"#);
    driver.click("Scene text");
    driver.ctrl(Key::Home);
    driver.press(Key::ArrowRight);
    driver.fill("Speed", "3");
    driver.click("Reset intensity");
    driver.click("Scene text");
    driver.click_through(&["Effect on words", "Slide in"]);
    driver.fill("From y", "-1");
    let text = "<anim id=\"wave\" start=1 speed=3>one</> <slide_in from=0.8,-1>two</>";
    assert_eq!(driver.project().scenes[0].text, text);
    assert_eq!(writing::selected_words(driver.studio()), Some("two"));
    assert!(driver.shows("No problems"));
}
