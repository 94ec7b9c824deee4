//! What the mediator bakes, and what it does not.

use egui::{Key, vec2};

use super::harness::{Driver, host_in};
use crate::editor::state::actions::edit;
use crate::editor::state::wording::headline;
use crate::editor::state::{Host, Mode, Preview, Selection, SharedFonts};
use crate::project::edits::blueprint_mut;
use crate::project::{Input, Project};
use crate::runtime::Channel;

const PROJECT: &str = r#"{
  "blueprints": { "drop": {
    "variables": { "gap": { "type": "float", "default": 0.1, "min": 0, "max": 0.5 } },
    "animations": [{ "name": "fall", "channels": { "translation.y": [{ "t": 0, "v": -40 }, { "t": 1, "v": 0 }] } }],
    "graph": {
      "gap": { "type": "variable", "name": "gap" },
      "fall": { "type": "layer", "animation": "fall", "pos": [0, 0] },
      "spread": { "type": "stagger", "in": { "from": "fall" }, "step": { "from": "gap" } },
      "out": { "type": "bake", "in": { "from": "spread" }, "stage": "intro" } } } },
  "scenes": [{ "text": "A <wave=1>bb</> <shake>cc</>", "effects": ["drop"] }]
}"#;

fn change_project(driver: &mut Driver, change: impl FnOnce(&mut Project)) {
    edit::project(driver.studio_mut(), "Test", change);
    driver.settle();
}

#[test]
fn a_scrub_and_a_node_move_bake_nothing() {
    let mut driver = Driver::open(PROJECT);
    let bakes = driver.preview().bake_count();
    let ruler = driver.rect("Time ruler");
    let before = driver.preview().frame();
    driver.drag(ruler.center(), ruler.left_center() + vec2(60.0, 0.0));
    assert_ne!(driver.preview().frame(), before);
    change_project(&mut driver, |project| {
        blueprint_mut(project, "drop").unwrap().graph[1].pos = Some([80.0, 9.0])
    });
    assert!(driver.studio().document.is_unsaved());
    assert_eq!(driver.preview().bake_count(), bakes);
}

#[test]
fn an_edit_to_one_tag_bakes_one_instance_and_compile_bakes_all() {
    let mut driver = Driver::open(PROJECT);
    change_project(&mut driver, |project| {
        project.scenes[0].text = project.scenes[0].text.replace("wave=1", "wave=2")
    });
    let report = driver.preview().stats();
    assert_eq!((report.instances_baked, report.reshaped), (1, false));
    driver.ctrl(Key::Z);
    assert!(driver.shows("(cached)"));
    driver.click("Compile");
    let report = driver.preview().stats();
    assert_eq!((report.instances_baked, report.reshaped), (3, true));
}

#[test]
fn a_graph_in_error_keeps_its_last_good_bake_while_the_text_stays_live() {
    let mut driver = Driver::open(PROJECT);
    change_project(&mut driver, |project| {
        blueprint_mut(project, "drop").unwrap().graph.shift_remove("fall");
        project.scenes[0].text = "xyz".to_owned();
    });
    let preview = driver.preview();
    assert!(preview.error().is_some());
    assert_eq!(preview.baked().unwrap().plain_text(), "xyz");
    assert!(
        (preview.length() - 1.2).abs() < 1e-6,
        "the stagger is still there: {}",
        preview.length()
    );

    driver.click("Show problems");
    let message = headline(&driver.studio().checker.problems()[0]);
    driver.click(&message);
    assert_eq!(driver.studio().workspace.mode(), Mode::Graph);
    assert!(driver.studio().selection.nodes().contains("spread"));
}

#[test]
fn a_node_alone_plays_without_what_comes_after_it_or_the_tags() {
    let mut driver = Driver::open(PROJECT);
    change_project(&mut driver, |project| {
        blueprint_mut(project, "drop").unwrap().graph[2]
            .inputs
            .set("step", Input::Literal(5.into()));
    });
    driver.click("Graph");
    driver.tap("Preview fall alone");
    let preview = driver.preview();
    assert_eq!(preview.length(), 1.0);
    assert_eq!(driver.values_at(0.5, Channel::TranslationX), [0.0; 7]);
    assert_eq!(driver.values_at(0.5, Channel::TranslationY), [-20.0; 7]);
}

#[test]
fn a_blueprint_that_plays_alone_keeps_its_name_in_the_schedule() {
    let mut driver = Driver::open(PROJECT);
    driver.click_through(&["Preview source", "Blueprint alone"]);
    // This glyph is also inside a tag, which must not play.
    let bars = driver.preview().glyph_schedule(2).bars;
    let titles: Vec<String> = bars.iter().map(|bar| bar.title(&driver.project())).collect();
    assert_eq!(titles, ["drop / fall"]);
}

#[test]
fn frames_go_on_with_the_last_bake_until_a_slow_one_is_swapped_in() {
    let mut project = crate::project::starter();
    let selection = Selection::default();
    let host = Host {
        bake_timeout: std::time::Duration::ZERO,
        ..host_in(std::path::Path::new(""))
    };
    let mut preview = Preview::new(&egui::Context::default(), &host);
    let fonts = SharedFonts::default();
    let mut shown = Vec::new();
    for words in [1, 4000] {
        project.scenes[0].text = "word ".repeat(words);
        let project = std::sync::Arc::new(project.clone());
        while shown.last().is_none_or(|(glyphs, _)| *glyphs != 5 * words) {
            preview.update(&project, &selection, &fonts, None, None);
            assert!(preview.error().is_none());
            shown.push((
                preview.baked().map_or(0, |baked| baked.glyph_count()),
                preview.is_baking(),
            ));
            std::thread::sleep(std::time::Duration::from_millis(1));
        }
    }
    shown.dedup();
    assert!(shown.ends_with(&[(5, true), (20_000, false)]), "{shown:?}");
}

#[test]
fn the_picture_matches_the_playhead_at_a_page_s_wait_and_after_the_text_is_replaced() {
    let assert_matched = |driver: &Driver| {
        let time = driver.preview().time();
        let at_playhead = driver.values_at(time, Channel::Opacity);
        for (shown, wanted) in driver.values(Channel::Opacity).iter().zip(at_playhead) {
            assert!((shown - wanted).abs() < 0.01, "{shown} is not {wanted} at {time} s");
        }
    };
    for frames in [3, 120] {
        let mut driver = Driver::open(r#"{ "scenes": [{ "text": "ONE<page/>TWO", "effects": ["fade_in"] }] }"#);
        driver.press(Key::Space);
        for _ in 0..frames {
            driver.harness.step();
            assert_matched(&driver);
        }
        driver.press(Key::Space);
        assert!(driver.preview().time() > 0.1);
        driver.write("A much longer text, whose last letters come late");
        assert_matched(&driver);
    }
}
