use super::*;
use crate::bake::{VariableOverride, analyse, nodes};
use crate::project::node_types::{self, PinType};
use crate::runtime::{ProblemKind, Severity};

/// A project that plays `graph`, beside a layer `turn` that holds rotation at 0 and a `bake` that reads `last`.
fn with_graph(text: &str, mut graph: Value) -> Value {
    graph["turn"] = json!({ "type": "layer", "animation": "a" });
    graph["g"] = json!({ "type": "glyph" });
    graph["out"] = json!({ "type": "bake", "in": { "from": "last" } });
    let animations = json!([{ "name": "a", "channels": { "rotation": [{ "t": 0, "v": 0 }, { "t": 1, "v": 0 }] } }]);
    let scene = json!({ "text": text, "effects": ["x"], "anchors": { "beast": { "match": "cd" } } });
    json!({ "blueprints": { "x": { "animations": animations, "graph": graph } }, "scenes": [scene] })
}

/// Each glyph's state after `node`'s value is added to `property`.
fn added(text: &str, property: &str, node: Value) -> Vec<GlyphState> {
    let last = adding(property, json!({ "from": "n" }));
    first_states(&with_graph(text, json!({ "n": node, "last": last })))
}

/// A tweak of `turn`.
fn adding(property: &str, value: Value) -> Value {
    json!({ "type": "tweak", "in": { "from": "turn" }, "property": property, "op": "add", "value": value })
}

fn first_states(json: &Value) -> Vec<GlyphState> {
    states_at(&try_bake(json).unwrap().baked, 0.0)
}

fn numbers(text: &str, node: Value) -> Vec<f64> {
    let states = added(text, "rotation", node);
    rounded(states.iter().map(|state| f64::from(state.rotation)))
}

#[test]
fn each_type_of_node_has_one_computation() {
    let mut described: Vec<&str> = node_types::all().map(|node_type| node_type.name).collect();
    let mut computed: Vec<&str> = nodes::all().map(|computation| computation.type_name).collect();
    described.sort_unstable();
    computed.sort_unstable();
    assert_eq!(computed, described);
}

#[test]
fn a_node_that_feeds_nothing_may_be_unfinished() {
    let last = json!({ "type": "stagger", "in": { "from": "turn" } });
    let json = with_graph("cd", json!({ "last": last, "loose": { "type": "stagger" } }));
    let analysis = analyse("x", &project(&json).blueprints["x"].blueprint);
    let [problem] = &analysis.problems[..] else {
        panic!("{:?}", analysis.problems)
    };
    assert_eq!(problem.kind(), ProblemKind::UnfinishedNode);
    assert_eq!(problem.severity(), Severity::Warning);
    assert_eq!(analysis.output_type("last", 0), Some(PinType::Layer));
    assert_eq!(analysis.output_type("loose", 0), None);
    assert_eq!(try_bake(&json).unwrap().warnings, []);
}

#[test]
fn selectors_weigh_the_glyphs_that_they_name() {
    let range = |shape: &str| {
        numbers(
            "abcd",
            json!({ "type": "range", "start": 0.25, "end": 1, "shape": shape }),
        )
    };
    assert_eq!(range("square"), [0.0, 1.0, 1.0, 1.0]);
    assert_eq!(range("ramp"), [0.0, 0.167, 0.5, 0.833]);
    assert_eq!(range("triangle"), [0.0, 0.333, 1.0, 0.333]);
    assert_eq!(range("round"), [0.0, 0.745, 1.0, 0.745]);
    assert_eq!(range("smooth"), [0.0, 0.25, 1.0, 0.25]);
    assert_eq!(
        numbers("aBxab", json!({ "type": "match", "text": "Ab" })),
        [1.0, 1.0, 0.0, 1.0, 1.0]
    );
    assert_eq!(
        numbers("abcd", json!({ "type": "anchor", "name": "Beast" })),
        [0.0, 0.0, 1.0, 1.0]
    );
}

#[test]
fn values_map_mix_join_and_split() {
    let progress = json!({ "from": "g", "pin": "progress" });
    assert_eq!(
        numbers(
            "abc",
            json!({ "type": "remap", "value": progress, "out_min": 10, "out_max": 20, "ease": "in_quad" })
        ),
        [10.0, 12.5, 20.0]
    );
    let gradient = added(
        "abc",
        "color",
        json!({ "type": "gradient", "value": progress, "start": "red", "end": "#0000ff" }),
    );
    assert_eq!(gradient[1].color, [0.5, 0.0, 0.5, 1.0]);
    assert_eq!(
        added("a", "color", json!({ "type": "hsv", "hue": 180, "value": 0.5 }))[0].color,
        [0.0, 0.5, 0.5, 1.0]
    );
    assert_eq!(
        added("a", "translation", json!({ "type": "combine", "x": 3, "y": 4 }))[0].translation,
        [3.0, 4.0]
    );
    let last = adding("rotation", json!({ "from": "n", "pin": "y" }));
    let split = with_graph("a", json!({ "n": { "type": "split", "value": [5, 6] }, "last": last }));
    assert_eq!(first_states(&split)[0].rotation, 6.0);
    assert_eq!(
        numbers("a", json!({ "type": "math", "op": "mod", "a": -1, "b": 3 })),
        [2.0]
    );
}

/// Saved projects depend on these numbers. They were worked out apart from the engine, from
/// `docs/internals/random-draws.md`.
#[test]
fn random_values_never_change() {
    assert_eq!(
        numbers("abc", json!({ "type": "random", "seed": 1 })),
        [0.236, 0.227, 0.848]
    );
    assert_eq!(
        numbers("abc", json!({ "type": "noise", "seed": 1, "frequency": 0.5 })),
        [0.236, 0.231, 0.227]
    );
}

#[test]
fn a_group_pivots_about_its_word() {
    let json = with_graph(
        "ab cde",
        json!({ "last": { "type": "group", "in": { "from": "turn" } } }),
    );
    let pivots: Vec<f32> = first_states(&json).iter().map(|state| state.pivot[0]).collect();
    assert_eq!(pivots, [1.0, 0.0, -1.0, 1.5, 0.5, -0.5]);
}

#[test]
fn a_graph_in_error_names_the_node_and_the_input() {
    let stagger = |input: Value| json!({ "type": "stagger", "in": input });
    let cases = [
        (
            json!({ "last": stagger(json!({ "from": "b" })), "b": stagger(json!({ "from": "last" })) }),
            "graph.b.in: makes a cycle",
        ),
        (
            json!({ "last": stagger(json!({ "from": "tunr" })) }),
            "graph.last.in: links to \"tunr\", but no node has that name; did you mean \"turn\"",
        ),
        (
            json!({ "last": stagger(json!({ "from": "g", "pin": "index" })) }),
            "graph.last.in: takes a layer or a factory, but \"g\" gives a number",
        ),
        (json!({ "last": stagger(json!({ "from": "g" })) }), "several outputs"),
        (json!({ "last": { "type": "stagger" } }), "graph.last.in: is missing"),
        (
            json!({ "last": { "type": "staggr" } }),
            "graph.last.type: \"staggr\" is not a type of node; did you mean \"stagger\"",
        ),
        (
            json!({ "last": stagger(json!({ "from": "turn" })), "b": { "type": "bake", "in": { "from": "turn" } } }),
            "graph.out.stage: \"b\" already bakes",
        ),
        (
            json!({ "last": { "type": "tweak", "in": { "from": "turn" }, "property": "opacity", "value": [1, 2] } }),
            "graph.last.value: is a point",
        ),
    ];
    for (graph, expected) in cases {
        let error = try_bake(&with_graph("a", graph)).unwrap_err().to_string();
        assert!(error.contains(expected), "{error}");
    }
}

#[test]
fn mended_inputs_warn() {
    let nodes = [
        json!({ "type": "tweak", "property": "scale", "op": "divide", "value": 0 }),
        json!({ "type": "clip", "front": -1 }),
        json!({ "type": "play_mode", "loops": 1.4 }),
        json!({ "type": "play_mode", "speed": 0 }),
        json!({ "type": "stagger", "stpe": 1 }),
    ];
    for mut node in nodes {
        node["in"] = json!({ "from": "turn" });
        let output = try_bake(&with_graph("a", json!({ "last": node }))).unwrap();
        let about_node = output
            .warnings
            .iter()
            .filter(|warning| warning.to_string().contains("graph.last"));
        assert_eq!(about_node.count(), 1, "{node}");
        assert_eq!(states_at(&output.baked, 0.5), [GlyphState::IDENTITY]);
    }
}

#[test]
fn a_chain_of_9000_nodes_that_each_read_the_last_twice_bakes() {
    let mut graph = json!({ "n0": { "type": "math", "a": { "from": "g", "pin": "index" } } });
    for number in 1..9000 {
        let before = json!({ "from": format!("n{}", number - 1) });
        graph[format!("n{number}")] = json!({ "type": "math", "op": "max", "a": before, "b": before });
    }
    graph["last"] = json!({ "type": "start_delay", "in": { "from": "turn" }, "value": { "from": "n8999" } });
    assert_eq!(try_bake(&with_graph("abc", graph)).unwrap().baked.duration(), 3.0);
}

#[test]
fn overrides_go_by_priority_and_leave_the_blueprint_alone() {
    let mut json = with_graph(
        "a<loud>b</><loud=7>c</><loud intensity=inf>d</>",
        json!({
            "n": { "type": "variable", "name": "intensity" },
            "last": adding("rotation", json!({ "from": "n" })),
        }),
    );
    json["blueprints"]["x"]["variables"] = json!({ "Intensity": { "type": "int", "default": 1 } });
    json["entries"] = json!({ "loud": { "blueprint": "x", "overrides": { "intensity": 2.6 } } });
    let project = project(&json);
    let mut options = BakeOptions::default();
    let turns = |options: &BakeOptions| {
        let output = bake_with(&project, options).unwrap();
        assert!(output.warnings[0].message().starts_with("`intensity` is ignored"));
        let states = states_at(&output.baked, 0.0);
        states.iter().map(|state| state.rotation).collect::<Vec<_>>()
    };
    assert_eq!(turns(&options), [1.0, 4.0, 8.0, 4.0]);
    options.variables.push(VariableOverride {
        entry: None,
        name: "intensity".to_owned(),
        value: "10".into(),
    });
    assert_eq!(turns(&options), [10.0, 20.0, 17.0, 20.0]);
}

#[test]
fn the_timing_node_reads_back_what_modifiers_set() {
    let read = |source: &str, pin: &str| {
        let graph = json!({
            "spread": { "type": "stagger", "in": { "from": "turn" }, "step": 0.25 },
            "fast": { "type": "play_mode", "in": { "from": "spread" }, "speed": 4, "loops": 2 },
            "cut": { "type": "clip", "in": { "from": "fast" }, "front": 0.1 },
            "layer": { "type": "skip", "in": { "from": "cut" }, "value": { "from": "g", "pin": "whitespace" } },
            "endless": { "type": "play_mode", "in": { "from": "spread" }, "speed": 2, "loops": 0 },
            "stack": { "type": "factory", "layers": [{ "from": "layer" }, { "from": "spread" }] },
            "factory": { "type": "start_delay", "in": { "from": "stack" }, "value": 1 },
            "n": { "type": "timing", "in": { "from": source } },
            "last": adding("rotation", json!({ "from": "n", "pin": pin })),
        });
        let states = first_states(&with_graph("a b", graph));
        rounded(states.iter().map(|state| f64::from(state.rotation)))
    };
    assert_eq!(read("layer", "delay"), [0.0, 0.25, 0.5]);
    assert_eq!(read("layer", "length"), [0.4; 3]);
    assert_eq!(read("layer", "skipped"), [0.0, 1.0, 0.0]);
    assert_eq!(read("endless", "length"), [0.5; 3]);
    assert_eq!(read("factory", "delay"), [1.0, 1.25, 1.5]);
    assert_eq!(read("factory", "length"), [1.0; 3]);
    assert_eq!(read("factory", "skipped"), [0.0; 3]);
}
