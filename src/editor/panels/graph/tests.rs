//! The canvas, driven by mouse and keyboard alone.

use egui::{Key, Modifiers, PointerButton, Pos2, vec2};
use serde_json::json;

use crate::editor::tests::harness::Driver;
use crate::project::{Input, Link, Named, Node};
use crate::runtime::Channel;

const CHAIN: &str = r#"{ "scenes": [{ "text": "ab", "effects": ["x"] }], "blueprints": { "x": {
  "animations": [{ "name": "a", "channels": { "opacity": [{ "t": 0, "v": 0 }, { "t": 1, "v": 1 }] } }],
  "graph": {
    "one": { "type": "layer", "animation": "a" }, "two": { "type": "stagger", "in": { "from": "one" }, "step": 1 },
    "three": { "type": "clip", "in": { "from": "two" } }, "out": { "type": "bake", "in": { "from": "three" } },
    "sum": { "type": "math" } } } } }"#;

fn in_graph_mode(project: &str) -> Driver {
    let mut driver = Driver::open(project);
    driver.click("Graph");
    driver
}

fn graph_of(driver: &Driver) -> Named<Node> {
    driver.studio().open_blueprint().unwrap().blueprint.graph.clone()
}

fn sources(driver: &Driver, node: &str, input: &str) -> Vec<String> {
    graph_of(driver)[node]
        .inputs
        .get(input)
        .map_or(&[][..], Input::links)
        .iter()
        .map(|link| link.from.clone())
        .collect()
}

/// A corner of the canvas, which framing leaves empty.
fn empty_place(driver: &Driver) -> Pos2 {
    driver.rect("Node canvas").right_bottom() - vec2(5.0, 5.0)
}

fn drag_wire(driver: &mut Driver, from: &str, to: &str) {
    driver.drag(
        driver.center(&format!("{from} pin")),
        driver.center(&format!("{to} pin")),
    );
}

fn choose(driver: &mut Driver, field: &str, option: &str) {
    driver.tap(field);
    driver.click(option);
}

/// Adds a node by Shift+A, or by dropping a wire from `pin` on the canvas.
fn add_node(driver: &mut Driver, pin: Option<&str>, query: &str) {
    match pin {
        Some(pin) => driver.drag(driver.center(&format!("{pin} pin")), empty_place(driver)),
        None => driver.press_with(Modifiers::SHIFT, Key::A),
    }
    driver.type_text(query);
    driver.press(Key::Enter);
    driver.click("Tidy the layout");
}

fn key_track(driver: &mut Driver, track: &str, keys: &[(&str, &str)]) {
    driver.click_through(&["Add track", track]);
    for (time, value) in keys {
        driver.fill("Playhead", time);
        driver.fill(&format!("{track} value"), value);
    }
}

#[test]
fn a_drop_a_wave_and_a_fade_are_built_from_an_empty_blueprint() {
    let mut driver = in_graph_mode(r#"{ "scenes": [{ "text": "ab cd" }] }"#);
    driver.click_through(&["Start an empty blueprint", "Dope sheet"]);
    key_track(&mut driver, "Position Y", &[("0", "-80"), ("0.5", "0")]);
    driver.click_through(&["my_effect", "New animation"]);
    key_track(&mut driver, "Position Y", &[("0", "-1"), ("0.5", "1"), ("1", "-1")]);
    driver.click_through(&["my_effect", "New animation"]);
    key_track(&mut driver, "Opacity", &[("0", "1"), ("0.5", "0")]);
    driver.click_through(&["Add variable", "Number"]);
    driver.fill("amount default", "10");

    add_node(&mut driver, None, "layer");
    add_node(&mut driver, Some("layer out"), "stagger");
    choose(&mut driver, "stagger order", "Centre");
    add_node(&mut driver, Some("stagger out"), "skip");
    add_node(&mut driver, None, "glyph");
    drag_wire(&mut driver, "glyph whitespace", "skip value");
    add_node(&mut driver, Some("skip out"), "factory");
    add_node(&mut driver, None, "layer");
    choose(&mut driver, "layer_2 blend", "Additive");
    add_node(&mut driver, Some("layer_2 out"), "play mode");
    driver.fill("play_mode loops", "0");
    add_node(&mut driver, Some("play_mode out"), "tweak");
    add_node(&mut driver, Some("tweak value"), "amount");
    drag_wire(&mut driver, "tweak out", "factory layers");
    add_node(&mut driver, Some("factory out"), "bake");
    add_node(&mut driver, None, "layer");
    add_node(&mut driver, Some("layer_3 out"), "bake");
    choose(&mut driver, "bake_2 stage", "Outro");
    assert_eq!(sources(&driver, "factory", "layers"), ["skip", "tweak"]);

    let mut json: serde_json::Value = serde_json::from_str(&driver.project().to_text()).unwrap();
    json["scenes"][0]["effects"] = json!([driver.studio().selection.blueprint()]);
    let baked = crate::Project::from_json(&json.to_string(), "")
        .unwrap()
        .bake(None)
        .unwrap();
    let heights = |time| {
        let frame = baked.frame_at(time);
        [0, 1, 2, 3, 4].map(|glyph| frame.glyph(glyph).get(Channel::TranslationY).round())
    };
    let opacity = |time| baked.frame_at(time).glyph(0).get(Channel::Opacity);
    // The outer letters are 0.3 and 0.4 of the way through a smooth drop. The wave is at 0, and is all the space has.
    assert_eq!(heights(0.25), [-63.0, -52.0, 0.0, -52.0, -63.0]);
    assert_eq!(heights(1.5), [10.0; 5]);
    assert_eq!(heights(2.0), [-10.0; 5]);
    assert_eq!(opacity(1.5), 1.0);
    assert_eq!(opacity(baked.duration()), 0.0);
}

#[test]
fn a_preset_is_applied_copied_changed_and_put_back_by_undo() {
    let mut driver = Driver::open(r#"{ "scenes": [{ "text": "ab" }] }"#);
    driver.click_through(&[
        "Presets panel",
        "Pop in preset",
        "More for Pop in",
        "Copy to project",
        "Graph",
    ]);
    let copied = driver.project();
    assert_eq!(copied.scenes[0].effects[0].0.blueprint.as_str(), "pop_in");
    assert_eq!(copied.blueprints.len(), 1);
    let canvas = driver.rect("Node canvas");
    assert!(
        graph_of(&driver)
            .keys()
            .all(|name| canvas.contains_rect(driver.rect(&format!("{name} node"))))
    );

    choose(&mut driver, "spread order", "Reverse");
    assert_eq!(
        graph_of(&driver)["spread"].inputs["order"],
        Input::Literal("reverse".into())
    );
    driver.ctrl(Key::Z);
    assert_eq!(driver.project(), copied);
}

#[test]
fn a_cycle_and_a_wrong_type_are_refused_with_their_reasons() {
    let mut driver = in_graph_mode(CHAIN);
    let before = driver.project();
    drag_wire(&mut driver, "three out", "two in");
    assert!(
        driver
            .message()
            .contains("makes a cycle, since \"three\" already depends on \"two\""),
        "{}",
        driver.message()
    );
    drag_wire(&mut driver, "sum out", "three in");
    assert!(
        driver
            .message()
            .contains("takes a layer or a factory, but \"sum\" gives a number"),
        "{}",
        driver.message()
    );
    assert_eq!(driver.project(), before);
    drag_wire(&mut driver, "sum out", "two step");
    assert_eq!(sources(&driver, "two", "step"), ["sum"]);
    driver.right_click_at(driver.center("two step pin"));
    assert_eq!(sources(&driver, "two", "step"), [""; 0]);
}

#[test]
fn deleting_a_modifier_reconnects_and_deleting_a_layer_keeps_the_last_good_preview() {
    let mut driver = in_graph_mode(CHAIN);
    let duration = |driver: &Driver| driver.baked().duration();
    driver.tap("three node");
    driver.press(Key::Delete);
    assert_eq!(sources(&driver, "out", "in"), vec!["two".to_owned()]);
    assert_eq!(duration(&driver), 2.0);
    driver.tap("one node");
    driver.press(Key::Delete);
    assert!(driver.message().contains("in use by two"));
    assert!(driver.shows("in: is missing"));
    assert_eq!(graph_of(&driver).len(), 3);
    assert_eq!(duration(&driver), 2.0);
}

#[test]
fn nodes_are_boxed_moved_as_one_step_copied_and_pasted() {
    let mut driver = in_graph_mode(CHAIN);
    let before = driver.project();
    let corner = driver.rect("Node canvas").min + vec2(4.0, 4.0);
    driver.drag(corner, driver.center("two node"));
    assert_eq!(
        *driver.studio().selection.nodes(),
        ["one", "two"].map(String::from).into()
    );
    driver.drag(driver.center("two node"), driver.center("two node") + vec2(0.0, -50.0));
    let graph = graph_of(&driver);
    assert!(graph["one"].pos.unwrap()[1] < -40.0);
    assert!(graph["one"].pos.unwrap()[1] == graph["two"].pos.unwrap()[1]);
    assert_eq!(graph["three"].pos.unwrap()[1], 0.0);
    driver.ctrl(Key::Z);
    assert_eq!(driver.project(), before);

    driver.hold_and_move(driver.center("two node"), corner);
    driver.press(Key::Escape);
    driver.button_up(corner, PointerButton::Primary);
    assert_eq!(driver.project(), before);

    driver.send(egui::Event::Copy);
    driver.settle();
    driver.send(egui::Event::Paste(driver.studio().clipboard.text().to_owned()));
    driver.settle();
    assert_eq!(sources(&driver, "two_2", "in"), vec!["one_2".to_owned()]);
    assert_eq!(graph_of(&driver).len(), 7);
}

#[test]
fn a_node_dropped_on_a_wire_goes_into_it_and_can_be_muted_and_previewed_alone() {
    let mut driver = in_graph_mode(CHAIN);
    add_node(&mut driver, None, "start delay");
    driver.fill("start_delay value", "3");
    let wire = driver.center("three out pin").lerp(driver.center("out in pin"), 0.5);
    driver.drag(driver.center("start_delay node"), wire - vec2(0.0, 20.0));
    assert_eq!(sources(&driver, "start_delay", "in"), vec!["three".to_owned()]);
    assert_eq!(sources(&driver, "out", "in"), vec!["start_delay".to_owned()]);
    assert!(!super::nodes_overlap(&driver.studio().open_blueprint().unwrap()));
    driver.click("Tidy the layout");
    assert!(driver.rect("Node canvas").contains_rect(driver.rect("out node")));

    let duration = |driver: &Driver| driver.baked().duration();
    assert_eq!(duration(&driver), 4.0);
    driver.tap("Mute start_delay");
    assert_eq!(duration(&driver), 2.0);
    driver.tap("Preview one alone");
    assert_eq!(duration(&driver), 1.0);
}

#[test]
fn the_plain_stack_becomes_nodes_and_every_type_can_be_added() {
    let mut driver = in_graph_mode(&CHAIN.replace("\"graph\"", "\"unused\""));
    driver.click("Make editable");
    assert_eq!(
        graph_of(&driver)["stack"].inputs["layers"],
        Input::Links(vec![Link {
            from: "layer_1".to_owned(),
            ..Link::default()
        }])
    );
    for kind in crate::project::node_types::all() {
        driver.click("Add node");
        driver.type_text(kind.name);
        driver.press(Key::Enter);
        assert_eq!(graph_of(&driver).last().unwrap().1.kind, kind.name);
    }
}

#[test]
fn a_wire_that_will_be_refused_says_why_while_it_hovers() {
    let mut driver = in_graph_mode(CHAIN);
    let [from, cycle, fine] = ["three out", "two in", "out in"].map(|pin| driver.center(&format!("{pin} pin")));
    driver.hold_and_move(from, cycle);
    driver.settle();
    assert!(driver.shows("It makes a cycle") && driver.message().is_empty());
    driver.move_to(fine);
    driver.settle();
    assert!(!driver.shows("makes a cycle"));
}

#[test]
fn an_input_is_exposed_as_a_slider_from_its_field() {
    let mut driver = in_graph_mode(CHAIN);
    let before = driver.baked().duration();
    driver.right_click_at(driver.center("two step"));
    driver.click("Expose as slider");
    assert_eq!(sources(&driver, "two", "step"), ["stagger"]);
    let open = driver.studio().open_blueprint().unwrap();
    let variable = &open.blueprint.variables["stagger"];
    assert_eq!((variable.min, variable.max), (Some(0.0), Some(5.0)));
    assert!(!super::nodes_overlap(&open));
    assert_eq!(driver.baked().duration(), before);
    driver.fill("stagger default", "3");
    assert_eq!(driver.baked().duration(), before + 2.0);
}

#[test]
fn an_exposed_speed_is_called_speed_as_a_presets_is() {
    let mut driver = in_graph_mode(&CHAIN.replace(r#""type": "clip""#, r#""type": "play_mode""#));
    driver.right_click_at(driver.center("three speed"));
    driver.click("Expose as slider");
    assert_eq!(sources(&driver, "three", "speed"), ["speed"]);
}

#[test]
fn the_glyph_node_is_found_by_the_name_that_it_shows() {
    let mut driver = in_graph_mode(CHAIN);
    add_node(&mut driver, None, "letter");
    assert_eq!(graph_of(&driver)["glyph"].kind, "glyph");
}

#[test]
fn pasted_nodes_bring_their_own_animation_where_its_name_is_taken() {
    let mut driver = in_graph_mode(CHAIN);
    driver.tap("one node");
    driver.send(egui::Event::Copy);
    driver.settle();
    let other = driver.studio().clipboard.text().replace("opacity", "rotation");
    for _ in 0..2 {
        driver.send(egui::Event::Paste(other.clone()));
        driver.settle();
    }
    let blueprint = driver.studio().open_blueprint().unwrap().blueprint;
    let played = ["one", "one_2", "one_3"].map(|node| blueprint.graph[node].inputs["animation"].clone());
    assert_eq!(played, ["a", "a_2", "a_2"].map(|name| Input::Literal(name.into())));
    assert_eq!(blueprint.animations.len(), 2);
    assert!(blueprint.animations[1].channels.tracks.contains_key(&Channel::Rotation));
}

#[test]
fn node_text_is_drawn_pixel_for_pixel_at_any_zoom() {
    let driver = in_graph_mode(CHAIN);
    let canvas = driver.rect("Node canvas");
    let zoom = driver.rect("two step pin").width() / super::pins::REACH;
    assert!(zoom < 0.95, "{zoom}");
    let mut count = 0;
    for clipped in &driver.harness.output().shapes {
        let egui::Shape::Text(text) = &clipped.shape else {
            continue;
        };
        let corners = text.galley.rows.iter().flat_map(|row| &row.visuals.mesh.vertices);
        if let [left, right, ..] = corners.collect::<Vec<_>>()[..]
            && canvas.contains(text.pos)
        {
            assert!((right.pos.x - left.pos.x - (right.uv.x - left.uv.x)).abs() < 0.01);
            count += 1;
        }
    }
    assert!(count > 10);
}
