//! Which uses of motion make a project version 2, and which names stay a project's own.

use std::path::Path;

use serde_json::{Value, json};

use crate::project::parse;

fn saved_version(project: &Value) -> u64 {
    let loaded = parse(&project.to_string(), Path::new("")).unwrap();
    assert_eq!(loaded.warnings, []);
    let saved: Value = serde_json::from_str(&loaded.project.to_text()).unwrap();
    saved["version"].as_u64().unwrap()
}

#[test]
fn newer_keys_nodes_and_pins_need_version_2() {
    let keyed = |key: Value| json!({ "animations": [{ "name": "a", "channels": { "opacity": [key] } }] });
    let reading = |source: &str, pin: &str| json!({ "graph": { "a": { "type": source }, "b": { "type": "math", "a": { "from": "A", "pin": pin } } } });
    for (blueprint, version) in [
        (keyed(json!({ "t": 0, "v": 1, "interp": "cubic" })), 1),
        (keyed(json!({ "t": 0, "v": 1, "interp": "spring" })), 2),
        (reading("glyph", "size"), 1),
        (reading("split", "x"), 1),
        (reading("glyph", "x"), 2),
        (reading("timing", "delay"), 2),
        (json!({ "graph": { "a": { "type": "mask" } } }), 2),
        (json!({ "once": true }), 2),
    ] {
        let project = json!({ "blueprints": { "own": blueprint }, "scenes": [] });
        assert_eq!(saved_version(&project), version, "{project}");
    }
}

#[test]
fn a_newer_preset_needs_version_2_unless_the_name_is_the_projects_own() {
    let mut project = json!({ "scenes": [{ "text": "a", "effects": ["wave", "Shine"] }] });
    assert_eq!(saved_version(&project), 2);
    project["entries"] = json!({ "shine": { "blueprint": "shimmer" } });
    assert_eq!(saved_version(&project), 1);
    project["entries"] = json!({ "shine": { "blueprint": "flash" } });
    assert_eq!(saved_version(&project), 2);
    project["blueprints"] = json!({ "flash": {} });
    assert_eq!(saved_version(&project), 1);
}

#[test]
fn motion_blur_needs_version_2_and_has_limits() {
    let with_blur = |blur: Value| json!({ "canvas": { "motion_blur": blur }, "scenes": [] });
    assert_eq!(saved_version(&with_blur(json!({}))), 2);
    for (field, limit) in [("samples", "256"), ("shutter", "360")] {
        let project = with_blur(json!({ field: 1_000_000 })).to_string();
        let error = parse(&project, Path::new("")).err().unwrap().to_string();
        assert!(error.contains(&format!("canvas.motion_blur.{field}")), "{error}");
        assert!(error.contains(&format!("limit of {limit}")), "{error}");
    }
}
